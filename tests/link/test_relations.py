def test_a_stated_link_follows_both_ends_into_their_events(record):
    say = record.letter("2018-03-21")
    say("core biopsy", "2018-03-14", links=[("revealed", say("invasive ductal carcinoma", "noted 2018-03-21"))])
    say = record.letter("2018-04-10")
    say("mastectomy", "2018-04-10", links=[("indication", say("breast cancer"))])
    assert record.relations() == {
        ("core biopsy", "revealed", "invasive ductal carcinoma", "stated"),
        ("mastectomy", "indication", "invasive ductal carcinoma", "stated"),
    }
    assert record.event("invasive ductal carcinoma").start.iso == "2018-03-14"


def test_anticancer_treatment_is_inferred_to_be_for_the_cancer_of_its_time(record):
    record.coded("breast cancer", "2001-01-01")
    record.coded("doxorubicin", "2001-02-01")
    record.coded("colon cancer", "2010-01-01")
    record.coded("oxaliplatin", "2010-02-01")
    record.coded("tamoxifen", "2010-03-01")
    assert record.relations() == {
        ("doxorubicin", "indication", "breast cancer", "inferred"),
        ("oxaliplatin", "indication", "colon cancer", "inferred"),
        ("tamoxifen", "indication", "breast cancer", "inferred"),
    }


def test_a_toxicity_is_put_down_to_chemotherapy_only_while_it_was_given(record):
    say = record.letter("2020-01-01")
    say("FEC-T", "2018-05-24", "2018-09-06")
    say("alopecia", "2018-06-14")
    say("nausea", "2019-12-01")
    assert record.relations() == {("FEC-T", "caused", "alopecia", "inferred")}


def test_a_risk_named_at_consent_is_no_cause_of_what_came_later(record):
    say = record.letter("2018-03-21")
    say("mastectomy", status="planned", links=[("caused", say("seroma", status="hypothetical"))])
    say = record.letter("2018-05-15")
    say("mastectomy", "2018-04-10")
    say("seroma", "2018-05")
    chronicle = record.link()
    assert not [r for r in chronicle.relations if chronicle.by_id[r.target].real]


def test_a_problem_was_there_when_it_was_treated(record):
    say = record.letter("2021-09-17")
    say("levetiracetam", "2021-09-13", links=[("indication", say("seizure", "noted 2021-09-17"))])
    start = record.event("seizure").start
    assert (start.iso, start.basis) == ("2021-09-13", "noted")


def test_a_scan_years_after_the_diagnosis_reveals_the_relapse_and_not_the_primary(record):
    record.letter("2018-03-21")("breast cancer", "2018-03-14")
    say = record.letter("2022-06-09")
    say("bone metastases", "2022-06-09")
    say("MRI scan", "2022-06-09", links=[("revealed", say("breast cancer"))])
    assert {link for link in record.relations() if link[1] == "revealed"} == {
        ("MRI scan", "revealed", "bone metastases", "stated")
    }


def test_a_coded_reason_means_the_bout_of_its_own_time(record):
    bouts = [record.coded("acute bronchitis", f"{year}-04-01", f"{year}-04-09") for year in (1973, 1991)]
    for year in (1973, 1991):
        links = [("indication", bout) for bout in bouts]
        record.coded("paracetamol", f"{year}-04-01", status="ordered", state="stopped", links=links)
    chronicle = record.link()
    years = [tuple(chronicle.by_id[end].day.year for end in (r.source, r.target)) for r in chronicle.relations]
    assert years == [(1973, 1973), (1991, 1991)]
