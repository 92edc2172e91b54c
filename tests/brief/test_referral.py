import zipfile
from io import BytesIO

import pytest

import chronicle

ABUSE = {"kind": "problem", "classes": ("social", "sensitive")}
EVENTS = [
    ("breast cancer", "2018-03-14"),
    ("tamoxifen", "2019-01-05", {"state": "active", "attributes": {"dose": "20 mg", "frequency": "daily"}}),
    ("penicillin", "2001", {"kind": "allergy", "classes": ()}),
    ("domestic abuse", "2018-12", ABUSE),
    ("depression", "2018-12"),
]


@pytest.fixture
def patient(history):
    return chronicle.History(history(EVENTS, [("domestic abuse", "caused", "depression", "stated")]))


def text(patient, **given):
    return patient.render(patient.referral(**given)).decode()


def test_it_gives_who_the_record_date_drugs_and_allergies(patient):
    written = text(patient)
    for fact in ("Ada Marsh", "21 March 1950", "RK1", "runs to 5 January 2019", "Tamoxifen 20 mg daily", "penicillin"):
        assert fact in written


def test_what_the_clinician_does_not_give_is_a_visible_blank(patient):
    lines = text(patient, to="Cardiology").splitlines()
    assert "Referral to: Cardiology" in lines
    assert "Reason for referral: [to be completed]" in lines
    assert "Urgency: [to be completed]" in lines


@pytest.mark.parametrize("format", ["text", "markdown", "html", "json", "fhir", "docx"])
def test_sensitive_findings_stay_out_unless_asked_for(patient, format):
    def written(**given):
        content = patient.render(patient.referral(**given), format, cite=True)
        return zipfile.ZipFile(BytesIO(content)).read("word/document.xml") if format == "docx" else content

    assert b"abuse" not in written()
    assert b"abuse" in written(sensitive=True)


def test_a_sites_template_is_filled_and_given_text_stays_text(patient, examples):
    written = text(patient, reason="{{ 7 * 7 }}", template=(examples / "referral.txt.j2").read_text())
    assert written.startswith("Dear [to be completed],")
    assert "{{ 7 * 7 }}" in written
    assert "Tamoxifen 20 mg daily" in written
    assert "draft" in written


@pytest.mark.parametrize("template", ["{{ nothing }}", "{% if %}", "{{ patient.__class__.__mro__ }}"])
def test_a_faulty_template_gets_a_message_that_lists_the_variables(patient, template):
    with pytest.raises(chronicle.UsageError, match="it may use allergies, drugs"):
        patient.referral(template=template)


def test_allergies_and_plans_are_given_once(history):
    written = text(chronicle.History(history([*EVENTS, ("mastectomy", "2019-01-20", {"status": "planned"})])))
    assert written.count("penicillin") == written.lower().count("mastectomy") == 1
