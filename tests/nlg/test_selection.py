"""What a report chooses to say."""

import pytest

from chronicle.core.errors import UsageError
from chronicle.core.report import Request
from nlg.reports import explain, report
from nlg.select import latest_complaints, main_diagnoses, select


def spine(chronicle, **request):
    return {event.id for event in select(chronicle, Request(**request)).spine}


def chosen(chronicle, **request):
    return set(select(chronicle, Request(**request)).distance)


def test_interventions_include_anticancer_drugs_and_no_others(relapsed):
    found = spine(relapsed, focus="interventions")
    assert {"wide local excision", "radiotherapy", "FEC-T", "anastrozole", "palbociclib"} <= found
    assert not found & {"meropenem", "levothyroxine"}


def test_each_depth_adds_one_relation(relapsed):
    steps = [chosen(relapsed, select=("drug:docetaxel",), depth=depth) for depth in range(3)]
    assert steps[0] == {"docetaxel"}
    assert steps[1] - steps[0] == {"FEC-T", "neutropenic sepsis"}
    assert "meropenem" in steps[2]


def test_depth_zero_names_no_reason(build, relapsed):
    prose = build.prose(relapsed, focus="interventions", depth=0)
    assert "docetaxel" in prose and not any(word in prose for word in ("sepsis", "carcinoma", "arthralgia"))


def test_a_user_defined_report_takes_classes_of_several_kinds(relapsed):
    found = spine(relapsed, select=("investigation:ct", "Interventions:surgery"))
    assert found == {"CT scan", "mastectomy", "wide local excision", "sentinel lymph node biopsy"}


@pytest.mark.parametrize("text", ["scan:CT", "investigation:xyzzy"])
def test_a_mistyped_selection_is_refused(relapsed, text):
    with pytest.raises(UsageError, match=f"--select {text}"):
        spine(relapsed, select=(text,))


def test_a_period_keeps_what_began_earlier_and_goes_on(build, relapsed):
    found = spine(relapsed, since=build.date("2021"), until=build.date("2021"), everything=True)
    assert {"hypothyroidism", "exemestane", "levothyroxine"} <= found
    assert not found & {"wide local excision", "nausea", "fulvestrant", "anastrozole"}


def test_routine_care_is_counted_until_everything_is_asked_for(build):
    events = [
        build.event("intervention", "medication review", str(year), id=str(year), classes="routine")
        for year in (2001, 2002)
    ]
    chronicle = build.chronicle([*events, build.event("intervention", "surgery", "2003", classes="surgery")])
    assert "Not shown: 2 other interventions." in build.text(chronicle, focus="interventions")
    assert not report(chronicle, Request(focus="interventions", everything=True)).omitted


def test_no_operation_or_current_drug_is_cut_for_length(build):
    operations = [build.event("intervention", f"operation {n}", f"{1950 + n}", classes="surgery") for n in range(70)]
    drugs = [
        build.event("drug", f"drug {n}", "1950", seen="2020", state="active", classes="routine") for n in range(70)
    ]
    chronicle = build.chronicle(operations + drugs)
    assert not report(chronicle, Request()).omitted
    assert "drug" not in report(chronicle, Request(focus="drugs")).omitted


def test_the_main_diagnosis_is_the_patients_own_primary(relapsed):
    assert [event.name for event in main_diagnoses(relapsed)] == ["invasive ductal carcinoma"]


def test_the_latest_complaint_is_the_latest(relapsed):
    assert [event.name for event in latest_complaints(relapsed)] == ["hip pain"]


def test_explain_shows_the_selection_and_the_trees(relapsed):
    text = explain(relapsed, Request(focus="interventions"))
    assert "nausea [nausea]: problem, occurred, 2018-05" in text and "1 from [FEC-T]" in text
    assert "RESULT\n" in text and "satellite: caused(FEC-T [FEC-T]; nausea [nausea], alopecia [alopecia])" in text
