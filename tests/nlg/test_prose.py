"""What reports say, and how."""

import pytest

from chronicle.core.event import Claim, Conflict
from chronicle.core.person import Identifier, Person
from nlg.realise import dates
from nlg.reports.heading import banner


def test_the_papers_biopsy_cancer_and_chemotherapy_paragraph(build):
    events = [
        build.event("investigation", "biopsy", "2003-10-15", classes="biopsy", site="breast", laterality="left"),
        build.event("problem", "cancer", "2003-10-15", classes="cancer"),
        build.event("intervention", "chemotherapy", "2003-12-01", classes="anticancer,chemotherapy", state="active"),
    ]
    relations = [("biopsy", "revealed", "cancer"), ("chemotherapy", "indication", "cancer")]
    chronicle = build.chronicle(events, relations, Person(id="1"))
    assert build.prose(chronicle, select=("investigation:biopsy", "intervention:chemotherapy")) == (
        "On 15 October 2003 the patient had a biopsy of the left breast, which revealed cancer. "
        "The patient started chemotherapy on 1 December for the cancer."
    )


@pytest.mark.parametrize(
    "words",
    [
        "From 24 May to 6 September 2018 she received six cycles of adjuvant FEC-T chemotherapy",
        "which caused nausea and alopecia",
        "Docetaxel caused neutropenic sepsis|Docetaxel was reduced to 75 mg/m² from cycle 5 because of neutropenic",
        "It was changed to exemestane in March 2020 because of arthralgia",
        "Exemestane had been stopped by 12 July 2022",
        "palliative radiotherapy to T8-T9 (8 Gy in one fraction) for back pain, which had improved from 8/10 to 2/10",
        "had declined a mastectomy",
        "still on fulvestrant and palbociclib at the last contact, on 7 February 2023|"
        "still on palbociclib and fulvestrant at the last contact, on 7 February 2023",
    ],
)
def test_the_interventions_report_tells_what_was_done_when_and_why(build, relapsed, words):
    prose = build.prose(relapsed, focus="interventions")
    assert any(option in prose for option in words.split("|"))


def test_the_heading_gives_the_diagnosis_its_spread_and_allergies(build, relapsed):
    text = " ".join(build.text(relapsed, focus="investigations").split())
    assert "stage IIB (2018), with bone metastases since June 2022. Allergic to penicillin (rash)." in text


def test_the_longitudinal_report_says_how_the_patient_is_now(build, relapsed):
    prose = build.prose(relapsed)
    assert "Her latest complaint, recorded on 7 February 2023, was right hip pain." in prose
    assert "Palbociclib 100 mg daily, for bone metastases (since July 2022)." in prose
    assert "no recorded stop: omeprazole (last recorded in 2018)" in prose
    assert prose.count("ECOG 1") == prose.count("8/10 to 2/10") == 1


def test_a_symptom_begins_at_its_first_score(build, relapsed):
    assert "developed back pain (8/10)" in build.prose(relapsed)


def test_a_trend_shows_its_nadir(build, relapsed):
    assert "fell from 13.1 to 9.4 g/dL between May and September 2018 (lowest 7.2 in August 2018)" in build.prose(
        relapsed, select=("investigation:haemoglobin",)
    )


@pytest.mark.parametrize(
    ("status", "start", "said"),
    [
        ("occurred", "2018-04-10", "On 10 April 2018 she received docetaxel."),
        ("occurred", "by 2018-04", "By April 2018 she had received docetaxel."),
        ("occurred", None, "She received docetaxel (date not recorded)."),
        ("ordered", "2018", "In 2018 she was prescribed docetaxel."),
        ("declined", "2018", "In 2018 she declined docetaxel."),
        ("planned", "2018", "Docetaxel was planned for 2018."),
        ("not_done", "2018", "Docetaxel was not given in 2018."),
    ],
)
def test_the_verb_carries_the_status_and_the_dates_basis(build, status, start, said):
    chronicle = build.chronicle([build.event("drug", "docetaxel", start, status=status, classes="anticancer")])
    assert build.prose(chronicle, select=("drug",)) == said


@pytest.mark.parametrize("focus", ["all", "problems", "interventions"])
def test_an_inferred_link_is_never_worded_as_a_cause(build, focus):
    events = [
        build.event("problem", "melanoma", "2018-01", classes="cancer"),
        build.event("drug", "nivolumab", "2018-02", classes="anticancer"),
        build.event("problem", "colitis", "2018-03", classes="disorder"),
    ]
    relations = [("nivolumab", "indication", "melanoma", "inferred"), ("nivolumab", "caused", "colitis", "inferred")]
    prose = build.prose(build.chronicle(events, relations), focus=focus)
    assert "nivolumab" in prose and "colitis" in prose.lower()
    assert not any(word in prose for word in (" for ", "because", "caused", "attributed", "treated"))


def test_a_purpose_never_seems_to_cover_a_neighbour(build):
    events = [build.event("drug", name, "2018-02-01") for name in ("aspirin", "salbutamol")]
    chronicle = build.chronicle([*events, build.event("problem", "asthma")], [("salbutamol", "indication", "asthma")])
    assert "salbutamol for asthma, and aspirin" in build.prose(chronicle, select=("drug",))


def test_one_occasions_reason_is_not_given_to_a_whole_series(build):
    days = tuple(build.occurrence(f"{year}-05-01") for year in range(2001, 2008))
    events = [
        build.event("encounter", "admission", "2001-05-01", classes="admission", occurrences=days),
        build.event("problem", "sepsis", "2001-05-01", "2001-05-09"),
    ]
    prose = build.prose(build.chronicle(events, [("admission", "indication", "sepsis")]), select=("encounter",))
    assert "admitted to hospital seven times between May 2001 and May 2007." in prose


def test_repeats_become_a_course(build):
    days = tuple(build.occurrence(f"{1990 + month // 12}-{month % 12 + 1:02}-15") for month in range(9, 45))
    chronicle = build.chronicle(
        [build.event("intervention", "radiotherapy", "1990-10-15", classes="radiotherapy", occurrences=days)]
    )
    assert build.prose(chronicle, focus="interventions") == (
        "Between October 1990 and September 1993 she had 36 sessions of radiotherapy."
    )


def test_a_hospital_stays_drugs_are_told_by_the_month(build):
    names = ("fentanyl", "heparin", "midazolam", "vancomycin")
    events = [build.event("drug", name, f"2018-02-1{day}", "2018-02-20", dose="2 mg") for day, name in enumerate(names)]
    prose = build.prose(build.chronicle(events), select=("drug",))
    assert prose.startswith("In February 2018 she received") and prose.count(".") == 1 and "mg" not in prose


def test_the_cancer_is_said_only_where_there_is_one(build):
    events = [
        build.event("problem", "breast cancer", "2001", classes="cancer"),
        build.event("problem", "colon cancer", "2005", classes="cancer"),
        build.event("intervention", "surgery", "2006", classes="surgery"),
    ]
    chronicle = build.chronicle(events, [("surgery", "indication", "breast cancer")])
    assert "for the breast cancer" in build.prose(chronicle, focus="interventions")


@pytest.mark.parametrize(
    ("patient", "words"),
    [
        (Person(sex="male"), "he was"),
        (Person(sex="female", pronoun="they"), "they were"),
        (Person(), "the patient was"),
    ],
)
def test_the_recorded_pronoun_is_used(build, patient, words):
    chronicle = build.chronicle([build.event("drug", "aspirin", "2018", status="ordered")], patient=patient)
    assert build.prose(chronicle, select=("drug",)) == f"In 2018 {words} prescribed aspirin."


def test_none_recorded_is_not_none_known(build):
    none_known = build.event("allergy", "drug allergies", "2018", status="absent", classes="none known")
    assert "No allergies are recorded." in build.text(build.chronicle([]))
    text = build.text(build.chronicle([none_known]))
    assert "No known drug allergies." in text and "No allergies are recorded" not in text


def test_the_dead_have_no_current_drugs(build):
    patient = Person(deceased=True, death_date=build.date("1993-10-14"))
    text = build.text(build.chronicle([build.event("drug", "aspirin", "1993", state="active")], patient=patient))
    assert "Died on 14 October 1993." in text and "Current drugs" not in text


def test_a_disputed_stage_is_never_stated_alone(build):
    conflict = Conflict(
        events=("cancer",), about="stage", text="It differs.", claims=(Claim(value="IIB"), Claim(value="IIIC"))
    )
    chronicle = build.chronicle(
        [build.event("problem", "cancer", "2018", classes="cancer", stage="IIIC")], conflicts=(conflict,)
    )
    text = " ".join(build.text(chronicle).split())
    assert text.count("IIIC") == text.count("stage IIB or IIIC") > 1


def test_a_remission_before_a_relapse_is_not_the_present_state(build):
    events = [
        build.event("assessment", "complete response", "2020", classes="disease status"),
        build.event("problem", "bone metastases", "2022", classes="metastasis"),
    ]
    present = build.text(build.chronicle(events)).partition("Present state")[2].partition("Current drugs")[0]
    assert "is recorded" in present and "response" not in present


def test_the_banner_prefers_a_hospital_number_to_a_key_and_never_shows_a_social_security_number():
    ssn = Identifier(value="999-12-3456", issuer="http://hl7.org/fhir/sid/us-ssn")
    patient = Person(id="k" * 36, name="Ann Lee", identifiers=(ssn, Identifier(value="H123", issuer="urn:hospital")))
    assert banner(patient) == "Ann Lee, H123"


@pytest.mark.parametrize(
    ("start", "end", "words"),
    [
        ("2018-10-08", "2018-10-26", "from 8 to 26 October 2018"),
        ("2018-05-24", "2018-09-06", "from 24 May to 6 September 2018"),
        ("2018-11-07", "2020-03", "from 7 November 2018 to March 2020"),
        ("2020-03", "by 2022-07", "from March 2020, ending by July 2022"),
        ("noted 2018-03-05", None, "by 5 March 2018"),
        (None, "2019", "until 2019"),
    ],
)
def test_a_period_is_as_exact_as_the_record(build, start, end, words):
    assert dates.period(build.date(start), build.date(end)) == words
