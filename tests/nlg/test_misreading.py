"""Wording that is true word by word, but that a hurried reader would take wrongly."""

import pytest

from nlg.realise.phrases import noun_phrase


def flat(text):
    return " ".join(text.split())


def test_what_follows_an_attribution_is_not_blamed(build):
    events = [
        build.event("drug", "docetaxel", "2022-03", classes="anticancer"),
        *(build.event("problem", name, "2022-04", classes="toxicity") for name in ("neutropenia", "diarrhoea")),
    ]
    prose = build.prose(build.chronicle(events, [("docetaxel", "caused", "neutropenia")]), focus="problems")
    assert "neutropenia" in prose and "attributed to docetaxel." in prose and "diarrhoea" in prose


def test_a_marker_that_is_rising_again_is_not_said_to_have_fallen(build):
    readings = (("2019-03", "36"), ("2019-09", "4"), ("2021-10", "0.1"), ("2022-04", "1.1"), ("2023-01", "14"))
    days = tuple(build.occurrence(day, value=value, unit="ng/mL") for day, value in readings)
    psa = build.event("investigation", "PSA", "2019-03", classes="lab,tumour marker", occurrences=days)
    assert build.prose(build.chronicle([psa]), select=("investigation",)) == (
        "PSA was 36 ng/mL in March 2019, 0.1 in October 2021 and 14 in January 2023."
    )


def test_a_date_after_a_trend_has_its_year(build):
    readings = (("2019-03-07", "36"), ("2021-10", "0.1"), ("2023-01", "14"))
    days = tuple(build.occurrence(day, value=value) for day, value in readings)
    events = [
        build.event("investigation", "biopsy", "2019-03-06"),
        build.event("investigation", "PSA", "2019-03-07", classes="tumour marker", occurrences=days),
        build.event("investigation", "bone scan", "2019-03-18"),
    ]
    assert "18 March 2019" in build.prose(build.chronicle(events), select=("investigation",))


def test_the_treatments_of_several_problems_are_one_list(build):
    pairs = (("allopurinol", "gout"), ("ramipril", "hypertension"))
    events = [build.event("drug", drug, "2016-11") for drug, _ in pairs]
    events += [build.event("problem", problem, "2016-10", classes="chronic") for _, problem in pairs]
    chronicle = build.chronicle(events, [(drug, "indication", problem, "inferred") for drug, problem in pairs])
    assert build.prose(chronicle, focus="problems").count("She received") == 1


def test_the_heading_does_not_give_cleared_metastases_as_todays_disease(build):
    events = [
        build.event("problem", "colon cancer", "2021", classes="cancer"),
        build.event("problem", "liver metastases", "2022-11", classes="cancer,metastasis"),
        build.event("assessment", "no evidence of disease", "2023-10-05", classes="disease status"),
    ]
    assert "with liver metastases (November 2022); no evidence of disease in October 2023." in flat(
        build.text(build.chronicle(events))
    )


@pytest.mark.parametrize(
    ("name", "classes", "day"), [("bone metastases", "metastasis", "2020-08-19"), ("colon cancer", "cancer", "2022")]
)
def test_a_remission_is_not_the_present_state_beside_new_disease(build, name, classes, day):
    events = [
        build.event("assessment", "remission", "2020-08-19", classes="disease status"),
        build.event("problem", name, day, classes=classes),
    ]
    assert "emission" not in build.text(build.chronicle(events)).partition("Current drugs")[0]


def test_chemotherapy_not_heard_of_for_months_is_listed_but_not_as_current(build):
    going = {"state": "active", "seen": "2023-03-01"}
    events = [
        build.event("drug", "carboplatin", "2023-01-10", classes="anticancer,chemotherapy", **going),
        build.event("drug", "letrozole", "2023-01-10", classes="anticancer,endocrine", **going),
        build.event("problem", "cough", "2024-02-19"),
    ]
    current, unconfirmed, *_ = build.prose(build.chronicle(events), focus="drugs").splitlines()
    assert current.startswith("Letrozole")
    assert unconfirmed.startswith("Not confirmed as current")
    assert unconfirmed.partition("stop: ")[2] == "carboplatin (last recorded in March 2023)."


def test_two_grades_of_one_date_are_no_improvement(build):
    grades = tuple(build.occurrence("2023-03-07", severity=grade) for grade in ("grade 3", "grade 2"))
    fatigue = build.event("problem", "fatigue", "2023-03-07", classes="symptom", occurrences=grades)
    assert "improved" not in build.prose(build.chronicle([fatigue]))


def test_an_earlier_date_keeps_its_year(build):
    events = [
        build.event("problem", "arthritis", "2023-11-09", status="suspected"),
        build.event("assessment", "complete response", "2023-03-08", classes="disease status"),
    ]
    assert "recorded on 8 March 2023." in build.prose(build.chronicle(events))


def test_the_overview_keeps_its_opening_and_the_history_does_not_repeat_it(build):
    events = [
        build.event("problem", "rectal bleeding", "2020-11", classes="symptom", role="complaint"),
        build.event("problem", "colon cancer", "2021-02-04", classes="cancer"),
    ]
    prose = build.prose(build.chronicle(events))
    assert prose.startswith("In November 2020 she developed rectal bleeding.")
    assert prose.count("In November 2020 she developed") == 1


def test_a_drug_is_not_started_after_it_was_stopped(build):
    drug = build.event("drug", "prednisolone", "by 2022-11", "2022-09", state="stopped")
    assert build.prose(build.chronicle([drug]), select=("drug",)).startswith("By September 2022 she had")


def test_a_listed_condition_is_not_dated_by_the_letter_that_lists_it(build):
    events = [build.event("problem", name, seen="2023-04-10", classes="chronic") for name in ("gout", "hypertension")]
    assert build.prose(build.chronicle(events), focus="problems") == "Her history includes gout and hypertension."


@pytest.mark.parametrize(
    ("name", "classes", "place", "words"),
    [
        ("bone metastases", "metastasis", {"site": "spine", "laterality": "bilateral"}, "bone metastases in the spine"),
        ("bone metastases", "metastasis", {"site": "bone and para-aortic lymph node"}, "bone metastases"),
        ("bone metastases", "metastasis", {"site": "rib and pelvis"}, "bone metastases in the rib and pelvis"),
        ("leg swelling", "symptom", {"site": "calf", "laterality": "left"}, "left calf swelling"),
        ("rash", "symptom,toxicity", {"site": "chest", "laterality": "right"}, "rash in the right chest"),
    ],
)
def test_a_place_is_said_as_a_clinician_would(build, name, classes, place, words):
    assert noun_phrase(build.event("problem", name, classes=classes, **place), article=False) == words


def test_minor_omissions_are_one_figure(build):
    events = [
        build.event("investigation", "sodium", "2020", classes="routine"),
        build.event("problem", "cough", "2020", status="absent"),
        build.event("intervention", "surgery", "2020", classes="surgery"),
    ]
    chronicle = build.chronicle(events, uncounted={"billing entries": 40, "care plans": 2})
    assert "Not shown: 1 investigation and 43 other items, such as billing entries." in build.text(chronicle)


def test_six_cycles_are_not_given_on_one_day(build):
    drug = build.event("drug", "docetaxel", "2018-02-20", classes="anticancer", cycles="6")
    assert build.prose(build.chronicle([drug]), select=("drug",)) == (
        "From 20 February 2018 she received six cycles of docetaxel."
    )


def test_chemoradiotherapy_keeps_its_dose(build):
    events = [
        build.event("intervention", "chemoradiotherapy", "2019-05", classes="anticancer,chemotherapy,radiotherapy"),
        build.event("intervention", "radiotherapy", "2019-05", classes="radiotherapy", dose="50 Gy", fractions="25"),
        build.event("drug", "capecitabine", "2019-05", classes="anticancer"),
    ]
    relations = [(name, "part_of", "chemoradiotherapy") for name in ("radiotherapy", "capecitabine")]
    prose = build.prose(build.chronicle(events, relations), focus="interventions")
    assert "(capecitabine and radiotherapy, 50 Gy in 25 fractions)" in prose


def test_a_pause_on_the_day_of_the_stop_is_the_stop(build):
    changes = tuple(build.change(action, "2019-10-25") for action in ("hold", "stop"))
    drug = build.event("drug", "letrozole", "2019-04", classes="anticancer", changes=changes)
    assert build.prose(build.chronicle([drug]), select=("drug",)).endswith("letrozole. It was stopped on 25 October.")


def test_a_cancer_first_met_as_past_history_is_described_once(build):
    events = [
        build.event("problem", "colon cancer", "noted 2019-10-14", classes="cancer", role="history", stage="III"),
        build.event("intervention", "surgery", "2019-11-05", classes="surgery"),
    ]
    prose = build.prose(build.chronicle(events, [("surgery", "indication", "colon cancer")]), focus="interventions")
    assert prose.count("stage III") == 1 and "for the cancer" in prose


def test_one_ending_is_told_once(build):
    changes = (build.change("complete", "2019-10"), build.change("increase", None), build.change("stop", "by 2020"))
    drug = build.event("drug", "temozolomide", "2019-04", classes="anticancer", changes=changes)
    assert build.prose(build.chronicle([drug]), select=("drug",)) == (
        "In April 2019 she started temozolomide. It was completed in October."
    )


def test_what_goes_on_is_said_once_and_by_its_own_name(build):
    going = {"classes": "anticancer,endocrine", "state": "active", "seen": "2023-10-11"}
    events = [
        build.event("drug", "endocrine therapy", "2020-02", **going | {"classes": "anticancer,drug class"}),
        build.event("drug", "leuprolide", "2020-02", **going),
        build.event("drug", "letrozole", "2023-03", **going),
    ]
    chronicle = build.chronicle(events, [("leuprolide", "part_of", "endocrine therapy")])
    prose = build.prose(chronicle, focus="interventions")
    assert prose.endswith("She was still on leuprolide and letrozole at the last contact, on 11 October 2023.")
    assert prose.count("still on") == 1
    assert "ndocrine" not in build.text(chronicle, focus="drugs").partition("History")[0]
