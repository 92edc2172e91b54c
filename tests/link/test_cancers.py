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
