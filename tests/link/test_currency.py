import pytest


@pytest.mark.parametrize(
    ("drug", "facts", "state"),
    [
        ("pegfilgrastim", {}, "unknown"),
        ("bicalutamide", {"duration": "four weeks"}, "unknown"),
        ("prednisolone", {"duration": "6 weeks"}, "unknown"),
        ("corticosteroid", {}, "unknown"),
        ("docetaxel", {}, "unknown"),
        ("hydroxycarbamide", {}, "active"),
        ("tamoxifen", {"duration": "five years"}, "active"),
        ("ramipril", {}, "active"),
    ],
)
def test_only_long_term_drugs_go_on_without_being_heard_of(record, drug, facts, state):
    record.letter("2022-01-10")(drug, "2022-01-10", state="active", action="start", **facts)
    record.letter("2022-07-01")("cough", "noted 2022-07-01")
    assert record.event(drug).state == state


def test_a_drug_for_a_passing_trouble_passes_with_it(record):
    say = record.letter("2021-09-29")
    say("olanzapine", "2021-09-29", state="active", links=[("indication", say("nausea", "noted 2021-09-29"))])
    say("levothyroxine", "2021-09-29", state="active", links=[("indication", say("hypothyroidism", "2021-09"))])
    record.letter("2022-08-01")("cough", "noted 2022-08-01")
    assert [record.event(name).state for name in ("olanzapine", "levothyroxine")] == ["unknown", "active"]


def test_a_new_line_after_progression_closes_the_old_but_not_castration(record):
    say = record.letter("2020-03-01")
    say("prostate cancer", "2018-01-01")
    say("enzalutamide", "2020-03-01", state="active")
    say("goserelin", "2020-03-01", state="active")
    say = record.letter("2021-02-01")
    say("disease progression", "2021-01-10")
    say("olaparib", "2021-02-01", state="active")
    states = [record.event(name).state for name in ("enzalutamide", "goserelin", "olaparib")]
    assert states == ["unknown", "active", "active"]


def test_a_drug_that_is_withheld_is_not_current(record):
    record.letter("2022-01-21")("amiodarone", "2022-01-21", state="active")
    record.letter("2022-02-01")("amiodarone", status="not_done")
    assert [event.state for event in record.link().events if event.real] == ["unknown"]


def test_a_dose_that_is_due_confirms_the_drug(record):
    record.letter("2023-03-08")("pembrolizumab", "2022-06-23", state="active")
    record.letter("2023-11-14")("pembrolizumab", status="planned")
    assert record.event("pembrolizumab").last_confirmed.iso == "2023-11-14"


def test_the_last_planned_cycle_ends_the_course(record):
    record.letter("2022-02-11")("R-CHOP", status="planned", cycles_planned="6")
    record.letter("2022-02-16")("R-CHOP", "2022-02-16", cycle="1", state="active")
    record.letter("2022-04-20")("R-CHOP", "2022-04-20", cycle="4", state="active")
    assert record.event("R-CHOP").state == "active"
    record.letter("2022-06-01")("R-CHOP", "2022-06-01", cycle="6", state="active")
    assert record.told() == ["R-CHOP 2022-02-16..2022-06-01"]
    assert record.event("R-CHOP").state == "stopped"
