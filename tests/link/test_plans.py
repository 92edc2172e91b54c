def test_a_confirmed_plan_lends_neither_its_date_nor_its_cycles(record):
    record.letter("2021-03-24")("FOLFOX", "2021-04-06", status="planned", cycles="12", intent="adjuvant")
    record.letter("2021-04-13")("FOLFOX", "2021-04-13", cycle="1")
    assert record.told() == ["FOLFOX 2021-04-13"]
    assert record.event("FOLFOX").attributes == {"cycles_planned": "12", "intent": "adjuvant"}


def test_a_plan_that_nothing_confirms_stays_a_plan(record):
    record.letter("2022-06-16")("CT scan", "2022-06-16")
    record.letter("2022-07-12")("CT scan", "2022-10", status="planned")
    assert record.told() == ["CT scan 2022-06-16", "planned CT scan 2022-10"]
    assert record.link().as_of.iso == "2022-07-12"


def test_the_planned_drugs_of_a_regimen_that_was_given_are_not_left_as_plans(record):
    record.letter("2018-05-15")("epirubicin", status="planned")
    record.letter("2018-05-24")("FEC-T", "2018-05-24")
    assert record.told() == ["FEC-T 2018-05-24"]


def test_a_plan_that_was_then_refused_is_declined(record):
    record.letter("2018-03-01")("mastectomy", status="planned")
    record.letter("2018-03-21")("mastectomy", status="declined")
    assert record.told() == ["declined mastectomy"]


def test_a_suspicion_that_was_ruled_out_is_not_the_start_of_a_later_relapse(record):
    record.letter("2021-10-12")("lung metastases", "2021-10-05", status="suspected")
    record.letter("2021-12-08")("lung metastases", status="absent")
    record.letter("2022-05-01")("lung metastases", "2022-04-20")
    assert record.told() == ["absent lung metastases", "lung metastases 2022-04-20"]


def test_a_confirmed_suspicion_is_dated_by_its_confirmation(record):
    record.letter("2018-03-05")("breast cancer", "noted 2018-03-05", status="suspected")
    record.letter("2018-03-21")("invasive ductal carcinoma", "2018-03-14")
    assert record.told() == ["invasive ductal carcinoma 2018-03-14"]


def test_a_risk_a_refusal_and_a_relative_never_join_what_happened(record):
    say = record.letter("2018-03-21")
    say("breast cancer", "2018-03-14")
    say("breast cancer", status="family", relative="mother")
    say("seroma", status="hypothetical")
    say("tamoxifen", status="declined")
    say = record.letter("2018-05-15")
    say("seroma", "2018-04")
    say("tamoxifen", "2018-05-15")
    assert len(record.link().events) == 6
    assert all(len(event.evidence) == 1 for event in record.link().events)


def test_a_request_joins_the_test_that_answered_it(record):
    record.coded("CT scan", "2020-01-01", status="ordered")
    record.coded("CT scan", "2020-01-20")
    assert record.told() == ["CT scan 2020-01-20"]


def test_unnamed_treatment_soon_after_a_named_plan_is_that_plan(record):
    record.letter("2018-03-21")("wide local excision", "2018-04-10", status="planned")
    record.letter("2018-05-15")("surgery", "2018-04-12")
    assert record.told() == ["wide local excision 2018-04-12"]


def test_chemotherapy_that_has_only_begun_does_not_confirm_a_drug_of_a_later_phase(record):
    record.letter("2018-03-21")("paclitaxel", status="planned")
    record.letter("2018-04-15")("chemotherapy", "2018-04-12")
    assert record.told() == ["planned paclitaxel", "chemotherapy 2018-04-12"]


def test_a_wider_denial_answers_a_suspicion(record):
    record.letter("2018-04-27")("liver metastases", status="suspected")
    record.letter("2018-05-03")("metastatic disease", status="absent")
    assert record.told() == ["absent metastatic disease"]
