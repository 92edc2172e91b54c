import pytest

from chronicle.core.dates import PartialDate
from chronicle.core.person import Person


def test_a_miscopied_node_count_is_a_conflict_and_the_report_wins(record):
    record.letter("2018-04-10")("mastectomy", "2018-04-10")
    record.letter("2018-04-19", "histopathology report")("breast cancer", "2018-03", nodes="2 of 3")
    record.letter("2020-09-09")("breast cancer", nodes="1 of 3")
    assert record.conflicts() == [
        "The number of involved nodes in the breast cancer is given as 2 of 3 in the histopathology report of "
        "19 April 2018, but as 1 of 3 in the letter of 9 September 2020."
    ]
    assert record.event("breast cancer").attributes["nodes"] == "2 of 3"


@pytest.mark.parametrize(
    ("first", "second", "about"),
    [
        ({"stage": "IIB"}, {"stage": "IIIC"}, ["stage"]),
        ({"stage": "2"}, {"stage": "IIB"}, []),
        ({"stage": "IIB", "stage_type": "clinical"}, {"stage": "IIIA", "stage_type": "pathological"}, []),
        ({"tnm": "pT2 pN1"}, {"tnm": "pT2 pN1a M0"}, []),
        ({"tnm": "pT2 pN1"}, {"tnm": "pT3 pN1"}, ["tnm"]),
        ({"tnm": "cT3 cN1"}, {"tnm": "ypT1 ypN0"}, []),
        ({"grade": "2"}, {"grade": "3"}, ["grade"]),
        ({"gleason": "7"}, {"gleason": "4+3"}, []),
        ({"gleason": "3+4"}, {"gleason": "4+3"}, ["gleason"]),
        ({"marker_ER": "positive"}, {"marker_ER": "negative"}, ["marker:ER"]),
        ({"marker_HER2": "equivocal"}, {"marker_HER2": "negative"}, []),
        ({"laterality": "left"}, {"laterality": "right"}, ["laterality"]),
    ],
)
def test_only_findings_that_cannot_both_be_true_conflict(record, first, second, about):
    record.letter("2018-05-03")("breast cancer", "2018-03", **first)
    record.letter("2019-05-03")("breast cancer", **second)
    assert [conflict.about for conflict in record.link().conflicts] == about


def test_a_biopsy_and_a_resection_may_differ_and_a_letter_may_quote_either(record):
    record.letter("2018-03-21")("breast cancer", "2018-03-14", grade="2")
    record.letter("2018-04-10")("mastectomy", "2018-04-10")
    record.letter("2018-04-19")("breast cancer", grade="3")
    record.letter("2019-04-19")("breast cancer", grade="2")
    assert record.conflicts() == []
    assert record.event("breast cancer").attributes["grade"] == "3"


def test_receptors_may_change_at_relapse(record):
    record.letter("2018-03-21")("breast cancer", "2018-03-14", marker_ER="positive")
    say = record.letter("2022-07-01")
    say("liver metastases", "2022-06")
    say("breast cancer", marker_ER="negative")
    assert [conflict.about for conflict in record.link().conflicts] == ["marker:ER"]  # nothing was tested again
    say("biopsy", "2022-06-20", site="liver")
    assert record.conflicts() == []
    assert record.event("breast cancer").attributes["marker:ER"] == "positive"


def test_one_operation_under_two_dates_is_one_event_and_a_conflict(record):
    record.letter("2018-04-10", "operation note")("mastectomy", "2018-04-10", laterality="left")
    record.letter("2020-01-01")("mastectomy", "2018-06", laterality="left")
    assert record.told() == ["left mastectomy 2018-04-10"]
    assert record.conflicts() == [
        "The date of the mastectomy is given as 10 April 2018 in the operation note of 10 April 2018, "
        "but as June 2018 in the letter of 1 January 2020."
    ]


def test_an_operation_on_the_other_side_from_its_cancer(record):
    record.letter("2018-03-21")("breast cancer", "2018-03-14", laterality="left")
    record.letter("2018-04-10")("mastectomy", "2018-04-10", laterality="right")
    assert [conflict.about for conflict in record.link().conflicts] == ["laterality"]


def test_none_known_conflicts_only_with_an_allergy_that_was_already_known(record):
    denial = {"kind": "allergy", "classes": ["none known"], "status": "absent"}
    record.letter("2010-01-01")("allergies", **denial)
    record.letter("2015-01-01")("penicillin", kind="allergy")
    assert record.conflicts() == []
    record.letter("2018-01-01")("allergies", **denial)
    assert record.conflicts() == [
        "An allergy to penicillin is recorded in the letter of 1 January 2015, "
        "but the letter of 1 January 2018 has no known allergies."
    ]


def test_care_after_death(record):
    record.coded("cisplatin", "1993-11-01")
    patient = Person(id="1", deceased=True, death_date=PartialDate.of(1993, 9, 20))
    (conflict,) = record.link(patient).conflicts
    assert conflict.text == (
        "Death is recorded on 20 September 1993, but care is dated after it: cisplatin on 1 November 1993."
    )


def test_an_end_before_the_start(record):
    record.coded("tamoxifen", "2019-05-01", "2018-05-01")
    assert [conflict.about for conflict in record.link().conflicts] == ["dates"]
