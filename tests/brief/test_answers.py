import pytest

from chronicle.core.dates import PartialDate
from nlg.brief import brief
from nlg.brief.answers import QUESTIONS

CANCER = ("breast cancer", "2018-03-14", {"attributes": {"stage": "IIB"}})
COMPLAINT = {"attributes": {"role": "complaint"}}


def test_what_the_record_does_not_say_is_not_recorded(history):
    answers = brief(history([("breast cancer", "2018")])).answers
    assert list(answers) == list(QUESTIONS)
    assert {(answer.text, answer.events) for answer in answers.values()} == {("Not recorded.", ())}


def test_the_presenting_complaint_is_the_one_that_led_to_the_diagnosis(history):
    events = [("cough", "2012-01", COMPLAINT), ("breast lump", "2018-02", COMPLAINT), ("back pain", "2020", COMPLAINT)]
    answers = brief(history([CANCER, *events])).answers
    assert answers["presenting_complaint"].text == "Breast lump (February 2018)."
    assert answers["last_complaint"].events == ("back pain",)


def test_surgery_is_what_was_done_for_the_cancer(history):
    events = [
        ("appendicectomy", "1970"),
        ("wide local excision", "2018-04-10"),
        ("mastectomy", "2018-03-20", {"status": "declined"}),
        ("oophorectomy", "2018-09-01", {"status": "planned"}),
    ]
    assert brief(history([CANCER, *events])).answers["surgery"].text == "Wide local excision (10 April 2018)."


def test_a_regimens_drugs_are_no_courses_of_their_own(history):
    events = [
        ("FEC-T", "2018-05-24", {"end": "2018-09-06"}),
        ("docetaxel", "2018-07-26"),
        ("capecitabine", "2021-02-01", {"status": "ordered"}),
    ]
    answers = brief(history([CANCER, *events], [("docetaxel", "part_of", "FEC-T", "stated")])).answers
    assert answers["chemotherapy_dates"].events == ("FEC-T", "capecitabine")
    assert "(24 May to 6 September 2018)" in answers["chemotherapy_dates"].text
    assert "(prescribed on 1 February 2021)" in answers["chemotherapy_dates"].text
    assert "capecitabine" not in answers["first_regimen"].text


def test_spread_at_diagnosis_is_no_relapse(history):
    events = [("liver metastases", "2018-03-20"), ("bone metastases", "2022-06-09")]
    relations = [
        ("liver metastases", "part_of", "breast cancer", "inferred"),
        ("bone metastases", "relapse_of", "breast cancer", "inferred"),
    ]
    answers = brief(history([CANCER, *events], relations)).answers
    assert (answers["relapse_date"].text, answers["relapse_site"].text) == ("June 2022.", "Bone metastases.")
    assert answers["stage_at_diagnosis"].text == "Stage IIB; liver metastases at diagnosis."


def test_only_a_stated_effect_of_chemotherapy_is_told_without_a_hedge(history):
    events = [(name, "2018-06") for name in ("docetaxel", "anastrozole", "nausea", "fatigue", "arthralgia")]
    relations = [
        ("docetaxel", "caused", "nausea", "stated"),
        ("docetaxel", "caused", "fatigue", "inferred"),
        ("anastrozole", "caused", "arthralgia", "stated"),
    ]
    answer = brief(history([CANCER, *events], relations)).answers["chemotherapy_adverse_effects"]
    assert answer.text == "Nausea; also noted during chemotherapy, with no cause stated: fatigue."


def test_a_patient_without_cancer_gets_a_general_brief(history):
    report = brief(history([("rheumatoid arthritis", "2015"), ("methotrexate", "2016", {"state": "active"})]))
    titles = [section.title for section in report.sections]
    assert "History" in titles
    assert "Key questions" not in titles
    assert not report.answers["first_regimen"].events
    assert not report.omitted


def said(report):
    return "\n".join(f"{p.label}: {p.text}" for section in report.sections for p in section.paragraphs)


@pytest.mark.parametrize("name", ["caesarean section", "cholecystectomy", "coronary artery bypass graft"])
def test_an_operation_for_something_else_is_not_the_cancers_surgery(history, name):
    report = brief(history([CANCER, ("mastectomy", "2018-04-10"), (name, "2018-09-01")]))
    assert report.answers["surgery"].events == ("mastectomy",)
    assert f"Other operations: {name.capitalize()} (September 2018)." in said(report)


def test_what_was_removed_at_the_same_operation_is_part_of_it(history):
    events = [("cholecystectomy", "2018-04-10"), ("liver resection", "2018-04-10")]
    answer = brief(history([CANCER, *events])).answers["surgery"]
    assert answer.text == "Liver resection and cholecystectomy (10 April 2018)."


def test_chemoradiotherapy_is_told_once_with_its_drugs(history):
    events = [("chemoradiotherapy", "2018-05-01", {"end": "2018-06-12"}), ("cisplatin", "2018-05-01")]
    report = brief(history([CANCER, *events], [("cisplatin", "part_of", "chemoradiotherapy", "inferred")]))
    assert report.answers["chemotherapy_dates"].text == "Chemoradiotherapy (1 May to 12 June 2018), with cisplatin."
    assert report.answers["first_regimen"].text == "Chemoradiotherapy with cisplatin."
    assert "Other cancer treatment" not in said(report)


def test_a_coded_symptom_before_the_diagnosis_is_offered_with_a_hedge(history):
    answer = brief(history([CANCER, ("cough", "2017-01"), ("breast lump", "2018-02")])).answers["presenting_complaint"]
    assert answer.text == "None is stated; symptoms shortly before the diagnosis: breast lump (February 2018)."


def test_a_relapse_that_was_only_noted_is_not_given_as_its_date(history):
    noted = {"start": PartialDate.of(2022, 6, 9, basis="noted")}
    chronicle = history(
        [CANCER, ("bone metastases", "2022-06-09", noted)], [("bone metastases", "relapse_of", CANCER[0], "inferred")]
    )
    assert brief(chronicle).answers["relapse_date"].text == "By June 2022."


def test_the_brief_gives_receptors_grave_illnesses_and_suspicions_and_the_complaint_once(history):
    events = [
        ("breast cancer", "2018", {"attributes": {"stage": "IIB", "marker:ER": "positive"}}),
        ("stroke", "2015", {"state": "resolved"}),
        ("radiotherapy", "2018-10-08"),
        ("leg swelling", "2023-02-07", COMPLAINT),
        ("deep vein thrombosis", "2023-02-07", {"status": "suspected"}),
    ]
    text = said(brief(history(events)))
    for words in ("Pathology: ER positive.", "conditions: Stroke.", "thrombosis was suspected", "(October 2018)."):
        assert words in text
    assert text.lower().count("leg swelling") == 1


def test_a_stage_after_treatment_does_not_pass_for_the_stage_at_diagnosis(history):
    answers = brief(history([("rectal cancer", "2019", {"attributes": {"tnm": "ypT3 N1b"}})])).answers
    assert answers["stage_at_diagnosis"].text == "ypT3 N1b, staged after the first treatment."


def test_a_grade_is_no_stage(history):
    report = brief(history([("glioblastoma", "2022", {"attributes": {"grade": "4"}})]))
    assert not report.answers["stage_at_diagnosis"].events
    assert "Pathology: Grade 4." in said(report)


def test_an_undated_regimen_takes_the_dates_of_the_chemotherapy_that_it_was(history):
    events = [("chemotherapy", "2018-05", {"end": "2018-09"}), ("FEC-T", None)]
    answers = brief(history([CANCER, *events], [("FEC-T", "part_of", "chemotherapy", "stated")])).answers
    assert answers["chemotherapy_dates"].text == "FEC-T chemotherapy (May to September 2018)."


def test_a_drug_that_the_regimens_name_says_is_not_told_again(history):
    events = [(name, "2018-05") for name in ("R-CHOP", "rituximab")]
    assert "Other cancer" not in said(brief(history([CANCER, *events], [("rituximab", "part_of", "R-CHOP", "stated")])))


def test_unnamed_chemotherapy_for_another_cancer_is_a_course_of_its_own(history):
    events = [("colon cancer", "2001"), ("chemotherapy", None), ("docetaxel", "2018-05")]
    relations = [
        ("chemotherapy", "indication", "colon cancer", "stated"),
        ("docetaxel", "indication", CANCER[0], "stated"),
    ]
    answer = brief(history([CANCER, *events], relations)).answers["chemotherapy_dates"]
    assert set(answer.events) == {"chemotherapy", "docetaxel"}


def test_the_effects_of_chemotherapy_are_those_of_its_drugs(history):
    given = ("chemoradiotherapy", "radiotherapy", "VCD", "bortezomib", "dry mouth", "neuropathy", "numbness")
    relations = [
        ("radiotherapy", "part_of", "chemoradiotherapy", "stated"),
        ("bortezomib", "part_of", "VCD", "stated"),
        ("numbness", "part_of", "neuropathy", "inferred"),
        *((cause, "caused", "dry mouth", "stated") for cause in ("radiotherapy", "chemoradiotherapy")),
        *(("bortezomib", "caused", effect, "stated") for effect in ("neuropathy", "numbness")),
    ]
    report = brief(history([CANCER, *((name, "2018-05") for name in given)], relations))
    assert report.answers["chemotherapy_adverse_effects"].text == "Neuropathy."
    assert "Effects of other treatment: Dry mouth." in said(report)


def test_a_drug_that_ended_before_its_chemoradiotherapy_has_its_own_dates(history):
    events = [("chemoradiotherapy", "2018-05", {"end": "2018-07"}), ("cisplatin", "2018-05", {"end": "2018-06"})]
    answers = brief(history([CANCER, *events], [("cisplatin", "part_of", "chemoradiotherapy", "stated")])).answers
    assert answers["chemotherapy_dates"].text.endswith("with cisplatin (May to June 2018).")


def test_a_stage_that_is_a_word_comes_before_the_noun(history):
    cancer = ("small cell lung cancer", "2022", {"attributes": {"stage": "limited"}})
    assert brief(history([cancer])).answers["stage_at_diagnosis"].text == "Limited stage."
