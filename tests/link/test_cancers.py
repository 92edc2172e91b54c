def test_one_cancer_under_many_names_is_one_primary(record):
    record.letter("2018-03-21")("invasive ductal carcinoma", "2018-03-14", laterality="left")
    say = record.letter("2018-04-10")
    say("breast cancer", "noted 2018-04-10")
    say("carcinoma", "noted 2018-04-10")
    say("tumour", "noted 2018-04-10")
    record.letter("2020-09-09")("breast cancer", "2018", laterality="left")
    assert record.told() == ["left invasive ductal carcinoma 2018-03-14"]
    assert len(record.event("invasive ductal carcinoma").evidence) == 5


def test_a_second_primary_is_another_event(record):
    record.coded("prostate cancer", "1982-05-01")
    record.coded("lung cancer", "1990-09-20", status="suspected")
    record.coded("non-small cell lung cancer", "1990-10-01")
    assert record.told() == ["prostate cancer 1982-05-01", "non-small cell lung cancer 1990-10-01"]


def test_a_cancer_of_the_other_side_with_its_own_date_is_another_event(record):
    record.letter("2010-03-01")("breast cancer", "2010-02", laterality="left")
    record.letter("2019-06-01")("breast cancer", "2019-05", laterality="right")
    assert record.told() == ["left breast cancer 2010-02", "right breast cancer 2019-05"]
    assert record.conflicts() == []


def test_in_situ_then_invasive_years_apart_are_two(record):
    record.letter("2010-03-01")("ductal carcinoma in situ", "2010-02", laterality="left")
    record.letter("2016-06-01")("invasive ductal carcinoma", "2016-05", laterality="left")
    assert record.told() == ["left ductal carcinoma in situ 2010-02", "left invasive ductal carcinoma 2016-05"]


def test_in_situ_disease_beside_an_invasive_cancer_is_one(record):
    say = record.letter("2016-06-01")
    say("ductal carcinoma in situ", "noted 2016-06-01", laterality="left")
    say("invasive ductal carcinoma", "2016-05", laterality="left")
    assert record.told() == ["left invasive ductal carcinoma 2016-05"]


def test_a_histology_joins_the_cancer_that_it_can_describe(record):
    record.letter("2005-01-10")("melanoma", "2004")
    say = record.letter("2021-02-11")
    say("colon cancer", "2021-02-04")
    record.letter("2021-03-08")("adenocarcinoma", "noted 2021-03-08")
    assert record.told() == ["melanoma 2004", "colon cancer 2021-02-04"]
    assert record.event("colon cancer").attributes["histology"] == "adenocarcinoma"


def test_later_spread_is_one_relapse_however_it_is_told(record):
    record.letter("2018-03-21")("breast cancer", "2018-03-14")
    record.letter("2022-06-09")("bone metastases", "2022-06-09")
    say = record.letter("2022-07-12")
    say("recurrence", "2022-06")
    say("metastatic breast cancer", "noted 2022-07-12")
    assert record.told() == ["breast cancer 2018-03-14", "bone metastases 2022-06-09"]
    assert record.relations() == {("bone metastases", "relapse_of", "breast cancer", "inferred")}


def test_metastases_present_at_diagnosis_are_no_relapse(record):
    say = record.letter("2020-02-01")
    say("lung cancer", "2020-01-10")
    say("liver metastases", "2020-01-20")
    assert record.relations() == {("liver metastases", "part_of", "lung cancer", "inferred")}


def test_a_metastatic_cancer_alone_gives_the_primary_and_its_spread(record):
    record.letter("2022-07-12")("metastatic breast cancer", "noted 2022-07-12")
    assert record.told() == ["breast cancer 2022-07-12", "metastatic disease 2022-07-12"]
    assert ("metastatic disease", "part_of", "breast cancer", "inferred") in record.relations()


def test_stage_and_markers_are_folded_into_their_cancer(record):
    record.coded("breast cancer", "2018-03-16")
    for kind, facts in [
        ("stage", {"stage": "II"}),
        ("stage", {"stage": "IIB"}),
        ("stage", {"tnm": "cT3"}),
        ("stage", {"tnm": "cN0"}),
        ("marker", {"marker_ER": "positive"}),
    ]:
        record.coded(kind, "2018-03-16", kind="assessment", classes=[kind], **facts)
    assert record.told() == ["breast cancer 2018-03-16"]
    assert record.event("breast cancer").attributes == {"marker:ER": "positive", "stage": "IIB", "tnm": "cT3 cN0"}
    assert record.conflicts() == []


def test_the_stage_after_relapse_is_not_the_stage_at_diagnosis(record):
    record.letter("2018-05-03")("breast cancer", "2018-03", stage="IIB")
    say = record.letter("2022-07-12")
    say("breast cancer", stage="IV")
    say("bone metastases", "2022-06")
    assert record.event("breast cancer").attributes["stage"] == "IIB"
    assert record.event("bone metastases").attributes["stage"] == "IV"
    assert record.conflicts() == []


def test_a_new_histology_is_not_given_to_a_cancer_of_long_ago(record):
    record.letter("2020-02-15")("breast cancer", "2008", laterality="left")
    say = record.letter("2020-03-13")
    say("adenocarcinoma", "2020-02-27")
    say("stage", kind="assessment", classes=["stage"], stage="IIA")
    record.letter("2020-08-28")("non-small cell lung cancer", "noted 2020-08-28")
    assert record.told() == ["left breast cancer 2008", "non-small cell lung cancer 2020-02-27"]
    assert record.event("non-small cell lung cancer").attributes["stage"] == "IIA"


def test_histology_outweighs_a_slip_of_the_side_where_each_side_has_a_cancer(record):
    record.letter("2010-01-23")("invasive ductal carcinoma", "2010-01-23", laterality="right")
    record.letter("2010-08-30")("invasive ductal carcinoma", "noted 2010-08-30", laterality="left")
    record.letter("2011-03-01")("invasive lobular carcinoma", "noted 2011-03-01", laterality="left")
    record.letter("2011-04-01")("invasive lobular carcinoma", laterality="left")
    assert record.told() == ["right invasive ductal carcinoma 2010-01-23", "left invasive lobular carcinoma 2011-03-01"]
    assert [conflict.about for conflict in record.link().conflicts] == ["laterality"]


def test_names_outside_the_lexicon_join_by_their_site(record):
    record.coded("neoplasm of the prostate", "2011-08-17", kind="problem", classes=["neoplasm"], site="prostate")
    in_situ = {"kind": "problem", "classes": ["cancer", "in situ"], "site": "prostate"}
    record.coded("carcinoma in situ of the prostate", "2011-08-17", **in_situ)
    record.coded("metastatic prostate cancer", "2011-12-15")
    assert record.told() == ["prostate cancer 2011-08-17", "metastatic disease 2011-12-15"]
    assert record.relations() == {("metastatic disease", "relapse_of", "prostate cancer", "inferred")}


def test_the_findings_of_in_situ_disease_are_not_those_of_the_invasive_cancer(record):
    say = record.letter("2010-07-10")
    say("ductal carcinoma in situ", "2010-07-10", grade="2", size="1 mm")
    say("invasive ductal carcinoma", "2010-07-10", grade="3")
    assert record.event("invasive ductal carcinoma").attributes == {"grade": "3", "site": "breast"}


def test_after_treatment_before_surgery_the_stage_at_diagnosis_is_the_clinical_one(record):
    say = record.letter("2010-01-31")
    say("breast cancer", "2010-01-23", tnm="T3 N1 M0")
    say("doxorubicin", "2010-01-31", intent="neoadjuvant")
    say = record.letter("2010-07-10")
    say("mastectomy", "2010-07-10")
    say("breast cancer", tnm="pT1 pN0")
    assert record.event("breast cancer").attributes["tnm"] == "T3 N1 M0"


def test_metastatic_to_the_nodes_and_then_staged_m0_is_no_distant_spread(record):
    record.letter("2010-01-23")("metastatic breast cancer", "2010-01-23")
    record.letter("2010-01-31")("breast cancer", tnm="T1 N2 M0")
    assert record.told() == ["breast cancer 2010-01-23"]


def test_a_recurrence_where_there_was_disease_at_diagnosis_is_a_relapse(record):
    say = record.letter("2019-01-29")
    say("ovarian cancer", "2019-01-18")
    say("peritoneal metastases", "2019-01-10")
    say = record.letter("2021-03-15")
    say("recurrence", "2021-03-08")
    say("peritoneal metastases", "2021-03-08")
    chronicle = record.link()
    tied = {(chronicle.by_id[r.source].start.iso, r.type) for r in chronicle.relations}
    assert tied == {("2019-01-10", "part_of"), ("2021-03-08", "relapse_of")}


def test_metastases_are_not_put_down_to_a_cancer_that_is_coded_only_as_history(record):
    record.coded("uterine cancer", recorded="2143-02-17", role="history")
    record.coded("adrenal metastases", recorded="2143-02-17")
    assert record.relations() == set()


def test_an_undated_stage_is_kept(record):
    record.coded("breast cancer", stage="IV")
    record.coded("bone metastases")
    assert record.event("breast cancer").attributes == {"stage": "IV"}
