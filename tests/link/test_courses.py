def test_cycles_become_one_course_and_a_phase_joins_its_regimen(record):
    say = record.letter("2018-09-06")
    say("FEC-T", "2018-05-24")
    say("FEC", "2018-05-24", cycle="1")
    say("FEC", "2018-06-14", cycle="2")
    say("docetaxel", "2018-07-26", cycle="4", dose="100 mg/m²")
    say("chemotherapy", end="2018-09-06", action="complete")
    record.letter("2020-09-09")("FEC-T", end="2018", action="complete", cycles="6")
    assert record.told() == ["FEC-T 2018-05-24..2018-09-06", "docetaxel 2018-07-26"]
    assert record.event("FEC-T").attributes["cycles"] == "6"
    assert record.event("docetaxel").state == "stopped"
    assert ("docetaxel", "part_of", "FEC-T", "inferred") in record.relations()


def test_a_regimen_is_not_stretched_by_a_drug_that_goes_on(record):
    record.letter("2021-10-12")("FOLFOX", "2021-04-06", "2021-09-14")
    for day in ("2021-08-03", "2021-10-26", "2021-12-21"):
        record.letter(day)("fluorouracil", day, state="active")
    assert record.event("FOLFOX").end.iso == "2021-09-14"
    assert record.event("fluorouracil").state == "active"


def test_a_drug_started_again_after_a_gap_is_a_new_course(record):
    record.letter("2019-08-01")("carboplatin", "2019-02-01", "2019-06-01")
    record.letter("2021-03-02")("carboplatin", "2021-03-02", action="start")
    record.letter("2022-01-01")("carboplatin")
    assert record.told() == ["carboplatin 2019-02-01..2019-06-01", "carboplatin 2021-03-02"]


def test_radiotherapy_to_another_site_is_a_new_course(record):
    record.letter("2022-06-23")("radiotherapy", "2022-06-23", site="spine")
    record.letter("2022-07-20")("radiotherapy", "2022-07-20", site="brain")
    record.letter("2023-01-01")("radiotherapy", site="spine", dose="8 Gy")
    first, second = record.link().events
    assert (first.attributes, second.attributes) == ({"dose": "8 Gy", "site": "spine"}, {"site": "brain"})


def test_a_change_of_dose_keeps_the_first_dose_and_its_reason(record):
    record.letter("2018-07-26")("docetaxel", "2018-07-26", dose="100 mg/m²")
    say = record.letter("2018-08-16")
    sepsis = say("sepsis", "2018-08-02", kind="problem")
    say("docetaxel", "2018-08-16", action="reduce", dose="75 mg/m²", links=[("indication", sepsis, "about action")])
    record.letter("2018-09-06")("docetaxel", "2018-09-06", dose="75 mg/m²", cycle="6")
    docetaxel = record.event("docetaxel")
    (change,) = docetaxel.changes
    assert docetaxel.attributes["dose"] == "100 mg/m²"
    assert (change.action, change.date.iso, change.attributes) == ("reduce", "2018-08-16", {"dose": "75 mg/m²"})
    assert change.reasons == (record.event("sepsis").id,)
    assert ("docetaxel", "indication", "sepsis", "stated") not in record.relations()


def test_a_replaced_drug_is_stopped(record):
    record.letter("2018-11-07")("anastrozole", "2018-11-07", action="start", state="active")
    say = record.letter("2020-09-09")
    say("exemestane", "2020-03", action="start", links=[("replaced", say("anastrozole"))])
    assert record.told() == ["anastrozole 2018-11-07..2020-03", "exemestane 2020-03"]
    assert [event.state for event in record.link().events] == ["stopped", "active"]


def test_a_known_last_day_beats_stopped_by(record):
    record.letter("2020-03-02")("exemestane", "2020-03-02", action="start")
    record.letter("2022-07-12")("exemestane", end="by 2022-07-12", action="stop")
    assert record.event("exemestane").end.basis == "by"
    record.letter("2022-09-01")("exemestane", end="2022-06-20", action="stop")
    assert record.told() == ["exemestane 2020-03-02..2022-06-20"]


def test_chemotherapy_is_not_active_for_ever_but_a_long_term_drug_is(record):
    record.coded("docetaxel", "1982-05-01", status="ordered", state="active")
    record.coded("tamoxifen", "1982-05-01", status="ordered", state="active")
    record.coded("breast cancer", "1993-01-01")
    assert (record.event("docetaxel").state, record.event("tamoxifen").state) == ("unknown", "active")


def test_repeated_doses_are_one_course_with_occurrences(record):
    for day in ("1990-10-01", "1990-11-01", "1990-12-01"):
        record.coded("cisplatin", day)
    assert record.told() == ["cisplatin 1990-10-01..1990-12-01"]
    assert len(record.event("cisplatin").occurrences) == 3


def test_a_generic_mention_never_joins_two_precise_ones(record):
    record.letter("2021-10-12")("FOLFOX", "2021-04-06", "2021-09-14")
    record.letter("2023-02-28")("FOLFIRI", "2022-12-06", "2023-02-14")
    record.letter("2023-10-05")("chemotherapy")
    assert record.told() == ["FOLFOX 2021-04-06..2021-09-14", "FOLFIRI 2022-12-06..2023-02-14"]


def test_a_drug_of_two_uses_is_chemotherapy_only_where_there_is_cancer(record):
    record.coded("methotrexate", "2010-01-01", state="active")
    assert "chemotherapy" not in record.event("methotrexate").classes
    record.coded("lymphoma", "2009-12-01")
    assert "chemotherapy" in record.event("methotrexate").classes


def test_the_end_of_unnamed_chemotherapy_closes_the_drugs_that_began_it(record):
    say = record.letter("2019-04-16")
    say("carboplatin", "2019-02-05", state="active")
    say("paclitaxel", "2019-02-05", state="active")
    record.letter("2019-08-20")("chemotherapy", end="2019-07-01", action="complete")
    assert "chemotherapy 2019-02-05..2019-07-01" in record.told()
    assert {event.state for event in record.link().events} == {"stopped"}


def test_a_drug_that_is_held_is_not_current_until_it_is_resumed(record):
    record.letter("2021-10-21")("pembrolizumab", "2021-10-21", action="start")
    record.letter("2022-01-21")("pembrolizumab", "2021-12", action="hold")
    assert record.event("pembrolizumab").state == "unknown"
    record.letter("2022-05-18")("pembrolizumab", "2022-02-17", action="start")
    assert record.event("pembrolizumab").state == "active"


def test_a_course_of_a_stated_length_runs_out(record):
    record.letter("2023-04-10")("enoxaparin", "2023-04-10", state="active", duration="21 days")
    assert record.event("enoxaparin").state == "active"
    record.letter("2023-10-05")("cough", "2023-10-01")
    assert record.event("enoxaparin").state == "unknown"


def test_an_undated_drug_for_a_relapse_is_not_the_course_that_came_before_it(record):
    record.letter("2019-12-11")("carboplatin", "2019-06-05", "2019-11-06")
    say = record.letter("2022-09-28")
    say("carboplatin", links=[("indication", say("recurrence", "2022-03-15"))])
    assert record.told() == ["carboplatin 2019-06-05..2019-11-06", "recurrence 2022-03-15", "carboplatin"]


def test_unnamed_chemotherapy_stands_for_all_the_drugs_that_were_given_together(record):
    say = record.letter("2019-12-11")
    say("carboplatin", "2019-06-05", "2019-11-06")
    say("paclitaxel", "2019-06-05", "2019-11-06")
    say("chemotherapy", links=[("caused", say("anaemia", "2019-10"))])
    assert "chemotherapy 2019-06-05..2019-11-06" in record.told()
    assert record.relations() == {
        ("carboplatin", "part_of", "chemotherapy", "inferred"),
        ("paclitaxel", "part_of", "chemotherapy", "inferred"),
        ("chemotherapy", "caused", "anaemia", "stated"),
    }


def test_second_line_treatment_is_not_the_course_given_at_diagnosis(record):
    say = record.letter("2019-12-11")
    say("ovarian cancer", "2019-05-21")
    say("carboplatin", "2019-06-05", "2019-11-06")
    record.letter("2022-03-15")("recurrence", "2022-03-15")
    record.letter("2022-09-28")("carboplatin", line="second-line")
    assert [e.attributes for e in record.link().events if e.kind == "drug"] == [{}, {"line": "second-line"}]


def test_an_undated_adjuvant_course_is_not_the_palliative_one(record):
    record.letter("2022-06-23")("radiotherapy", "2022-06-23", intent="palliative")
    record.letter("2022-07-12")("radiotherapy", intent="adjuvant")
    assert record.told() == ["radiotherapy 2022-06-23", "radiotherapy"]


def test_an_end_in_the_year_9999_is_no_end(record):
    record.coded("tamoxifen", "2019-05-01", "9999-12-31", state="active")
    assert record.told() == ["tamoxifen 2019-05-01"]
