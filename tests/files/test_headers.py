"""Every header here is invented."""

import json
from pathlib import Path

import pytest

from chronicle.core.errors import UnreadableError
from extract.letters.header import header
from extract.letters.splitting import parts_of

BODY = "\n\nShe has had a cough for some weeks and it is not getting any better with the treatment.\n"

# Each is about Ada Quill, born 23 June 1950, and was written on 14 May 2021.
STYLES = {
    "labels": "Patient Name: Ada Quill\nMRN: 4471902\nDate of Birth: 06/23/1950\nDate of Service: 05/14/2021",
    "surname first": "Patient: QUILL, Ada (Mrs)   Hospital No. 4471902   D.O.B. 23.06.50\nDate: 14.05.21",
    "capitals for the surname": "Re: QUILL Ada  URN 4471902  DOB 23/6/1950\n14 May 2021",
    "one space between fields": "Name: Ada Quill MRN: 4471902 DOB: 23-Jun-1950 Sex: F Date: 14-May-2021",
    "separate names": "Family name: QUILL\nGiven names: Ada\nUR No: 4471902\nBorn: 23 June 1950\nDated 14 May 2021",
    "bars": "QUILL, ADA | 4471902 | F | 23/06/1950\nSeen: 14/05/2021",
    "brackets": "14th May 2021\n\nDear Dr Marsh\n\nRe: Mrs Ada Quill (DOB 23/06/1950, Hosp No 4471902)",
    "dashes": "Ada Quill - MRN 4471902 - DOB 1950-06-23\nVisit date: 2021-05-14",
    "markdown": "# Oncology note\n**Patient:** Ada Quill\n**MRN:** 4471902\n**DOB:** 1950-06-23\n**Date:** 2021-05-14",
    "markdown table": "| Patient | Ada Quill |\n| MRN | 4471902 |\n| DOB | 23/06/1950 |\n| Date | 14/05/2021 |",
    "labels over values": "Name         MRN       DOB          Date\nAda Quill    4471902   23/06/1950   14/05/2021",
    "values below": "Patient name:\nAda Quill\nHospital number:\n4471902\n"
    "Date of birth:\n23/06/1950\nDate:\n14/05/2021",
    "tabs": "Patient\tAda Quill\nMRN\t4471902\nDOB\t23/06/1950\nDate\t14/05/2021",
    "address label": "Dr Owen Marsh\nThe Surgery\n\n14 May 2021\n\nDear Dr Marsh,\n"
    "\nMrs Ada Quill\n4 Mill Lane\nWexcombe"
    "\nDOB: 23/06/1950\nHospital No: 4471902",
    "after the staff": "Consultant: Dr Ines Roy   GP: Dr Owen Marsh\n"
    "GP Name: Owen Marsh\nPatient: Ada Quill\nMRN# 4471902"
    "\nDOB 23/06/1950\nPrinted: 02/02/2024\nClinic date: 14/05/2021\nTyped: 20/05/2021",
    "next of kin": "Name: Ada Quill   MRN: 4471902\nNext of kin: Bert Quill (husband) DOB 01/02/1948\nDOB: 23/06/1950"
    "\nDate: 14/05/2021\n\nEmergency contact\nName: Cora Vane\nDOB: 03/04/1975",
    "clinician's block": "Referring clinician\nName: Owen Marsh\nDate: 14/05/2021\n\nPatient details\nName: Ada Quill"
    "\nDOB: 23/06/1950\nUnit number: 4471902",
    "stay": "DISCHARGE SUMMARY\nAda Quill, MRN 4471902, DOB 6/23/1950\nDate of Admission: 5/2/2021\n"
    "Date of Discharge: 5/14/2021\nDictated: 5/17/2021\nFollow-up appointment: 6/20/2021",
    "specimen": "HISTOPATHOLOGY REPORT\nPatient: Quill, Ada\nMRN: 4471902  DOB: 23/06/1950\nLab No: 21-88123\n"
    "Date collected: 04/05/2021  Date received: 05/05/2021  Authorised: 14/05/2021",
    "scan": "CT CHEST\nPatient ID: 4471902  Patient Name: QUILL^ADA\nBirth Date: 19500623\nRequest date: 01/05/2021\n"
    "Study Date: 14/05/2021 09:12\nReport date: 17/05/2021\nComparison: 02/02/2020",
    "appointment to come": "Date: 14 May 2021\nAppointment date: 30 June 2021\n"
    "RE: ADA QUILL, DOB 23/06/1950, MRN 4471902",
    "old operation": "Friday 14 May 2021\nDear Dr Marsh\nRe: Ada Quill\nDOB: 23/06/1950  MRN: 4471902\n"
    "Date of surgery: 20/04/2021",
    "place and date": "Dublin, 14 May 2021\n\nDear Doctor,\n"
    "Re: Ada Quill, date of birth 23rd June 1950, Chart No. 4471902",
    "lower case": "patient: ada quill\nmrn: 4471902\ndob: 23/06/1950\ndate: 14 may 2021",
    "notice first": "This message is confidential and is intended only for the person to whom it is addressed.\n"
    "Pt Name: Ada Quill   Age/Sex: 70/F\nUHID: 4471902   DOB: 23-06-1950\nDate: 14-05-2021",
    "title and date": "Oncology Clinic - May 14, 2021\nQuill, Ada   MRN:4471902   DOB:06/23/1950 (70 y.o.)",
    "subject line": "Date: Fri, 14 May 2021 10:02\nFrom: Ines Roy\nTo: Owen Marsh\n"
    "Subject: Ada Quill DOB 23/06/1950 MRN 4471902",
}
STYLES |= dict(enumerate(Path(__file__).with_name("headers.txt").read_text().split("\n=====\n")))


@pytest.mark.parametrize("style", STYLES)
def test_every_style_of_header_gives_the_same_patient_and_date(style):
    found = header(STYLES[style] + BODY, "scan 2024-02-02.txt")
    person = found.person
    assert (person.name, person.id, person.birth_date.iso) == ("Ada Quill", "4471902", "1950-06-23")
    assert found.document.date.iso == "2021-05-14"
    assert len(parts_of(STYLES[style] + BODY)) == 1


@pytest.mark.parametrize(
    ("written", "name", "family"),
    [
        ("O'BRIEN, Siobhán", "Siobhán O'Brien", "O'Brien"),
        ("Mr Pieter van der Berg", "Pieter van der Berg", "van der Berg"),
        ("MCALLISTER, JEAN-PAUL R.", "Jean-Paul R McAllister", "McAllister"),
        ("GARCIA LOPEZ, Maria", "Maria Garcia Lopez", "Garcia Lopez"),
        ('Mrs Margaret "Peggy" Jones', "Margaret Jones", "Jones"),
        ("Dr Alan Ward", "Alan Ward", "Ward"),
        ("April May", "April May", "May"),
        ("Ada Quill, 4 Mill Lane", "Ada Quill", "Quill"),
        ("WARD, Alan", "Alan Ward", "Ward"),
        ("John Good Jr.", "John Good", "Good"),
        ("Mdm Siti binte Rahman", "Siti binte Rahman", "binte Rahman"),
        ("Lan Do", "Lan Do", "Do"),
        ("Wei He", "Wei He", "He"),
    ],
)
def test_names_are_made_fit_for_prose(written, name, family):
    person = header(f"Re: {written}\nMRN: 4471902{BODY}", "a.txt").person
    assert (person.name, person.family) == (name, family)


def test_a_national_number_has_its_issuer_and_settles_the_order():
    found = header(f"Re: Ada Quill  NHS No: 943 476 5919  Hospital No: K123456\nDate: 03/04/2021{BODY}", "a.txt")
    assert {(each.value, each.issuer) for each in found.person.identifiers} == {
        ("9434765919", "https://fhir.nhs.uk/Id/nhs-number"),
        ("K123456", None),
    }
    assert (found.person.id, found.document.date.iso, found.document.date_mdy) == ("K123456", "2021-04-03", None)


def test_an_open_order_keeps_both_readings():
    found = header(f"Patient: Ada Quill  DOB: 01/02/1950\nDate: 03/04/2021{BODY}", "a.txt")
    assert (found.document.date.iso, found.document.date_mdy.iso) == ("2021-04-03", "2021-03-04")
    assert (found.person.birth_date.iso, found.person.birth_date_mdy.iso) == ("1950-02-01", "1950-01-02")


def test_a_birth_date_is_never_the_documents():
    assert header(f"Patient: Ada Quill\nDOB: 23/06/1950{BODY}", "a.txt").document.date is None
    assert header(f"Quill, Ada | 4471902 | 23/06/1950{BODY}", "quill_23-06-1950.txt").document.date is None


def test_the_signature_dates_a_document_before_its_file_name_does():
    signed = f"Patient: Ada Quill{BODY}\nElectronically signed by Ines Roy, MD on 05/14/2021 16:02"
    assert header(signed, "2022-01-20.txt").document.date.iso == "2021-05-14"
    assert header(f"Patient: Ada Quill{BODY}", "letter_2022_01_20.txt").document.date.iso == "2022-01-20"


@pytest.mark.parametrize(
    "top",
    [
        "Dear Dr Marsh,\nRe: Breast Cancer Follow-up",
        "Re: Pulmonary Embolism",
        "Sample Name: Colon Polyp\nDrug name: Docetaxel",
        "Ines Roy, MD\nLicense No: 4471902",
        "Doctor: Hello.\nPatient: Good Morning.\nDoctor: Who is this?\nPatient: Ada Quill.",
        "Dear Miss Verghese,",
        "Patient: Unknown\nMRN: 0000000",
    ],
)
def test_authors_addressees_and_subjects_are_not_patients(top):
    assert header(top + BODY, "a.txt").person is None


@pytest.mark.parametrize(
    ("words", "sex"), [("Study: 18F PSMA PET", None), ("Tube: 16F Foley", None), ("S: 61F with pain", "female")]
)
def test_a_tracer_or_a_catheter_size_is_no_sex(words, sex):
    assert header(f"Patient: Ada Quill\n{words}", "a.txt").person.sex == sex


def test_a_letter_to_the_patient_is_theirs():
    text = (
        "Mrs Ada Quill\n4 Mill Lane\n\n14 May 2021\n\nDear Mrs Quill,\n"
        "\nYour scan was clear, and you need no more tests."
    )
    assert header(text, "a.txt").person.name == "Ada Quill"


def letter(name="Mrs Ada Quill", number="4471902", date="14 May 2021"):
    top = f"Wexcombe General Hospital\n{date}\n\nDear Dr Marsh,\n\nRe: {name}, MRN {number}"
    return f"{top}{BODY}\nYours sincerely,\n\nDr Ines Roy\nWexcombe Oncology Centre\n\n"


def test_a_file_of_letters_is_split_at_each_letterhead():
    letters = [letter(), letter(date="20 June 2021"), letter("Mr Bert Vane", "5550123", "21 June 2021")]
    text = "".join(letters)
    assert [(text[part.start : part.end], part.patient) for part in parts_of(text)] == [
        (letters[0], 0),
        (letters[1], 0),
        (letters[2], 1),
    ]


def test_a_page_header_does_not_split_a_letter():
    assert len(parts_of(letter() + "Ada Quill  MRN 4471902  14 May 2021  Page 2" + BODY)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Patient: Bert Vane  MRN: 5550123\n" + letter(),
        letter() + "Bert Vane  MRN 5550123  Page 1 of 1",
        letter() + "Patient: Bert Quill  MRN: 5550123" + BODY,
        letter("Mrs Ada Quill and Mr Bert Quill"),
        letter("Ada and Bert Quill"),
        letter().replace("She has", "I saw Mr Vane today. He has"),
    ],
)
def test_a_document_that_names_two_patients_is_refused(text):
    with pytest.raises(UnreadableError, match="more than one patient"):
        parts_of(text)


def test_every_casebook_document_is_its_patients_and_dated(examples):
    for case in (examples / "casebook" / "uk-breast", examples / "casebook" / "us-colon"):
        key = json.loads((case / "key.json").read_text())
        for path in (case / "records").iterdir():
            found = header(path.read_text(), "a.txt", key["date_order"])
            assert found.person.id == key["patient"]
            assert set(key["name"].split()) <= set(found.person.name.split())
            assert found.document.date.earliest.year >= 2018
            if path.stem[-4:].startswith("20"):
                assert f"{found.document.date.earliest:%m-%d-%Y}" == path.stem[-10:]
