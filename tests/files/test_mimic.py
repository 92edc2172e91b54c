"""The same six patients, read from FHIR and from OMOP. docs/tables.md explains where the two exports differ."""

import pytest

import chronicle

PATIENTS = ["10003046", "10005348", "10019777", "10021312", "10026255", "10032725"]


@pytest.fixture(scope="module")
def both(data):
    return [chronicle.read([data / "records" / folder]) for folder in ("mimic-fhir", "omop-mimic")]


def coded(records, patient, classes, wanted):
    """Each wanted code that an event of these classes rests on."""
    events = (each for each in records.history(patient).chronicle.events if each.real and classes & set(each.classes))
    return {code.code for event in events for code in event.codes if wanted(code.code)}


@pytest.mark.parametrize("patient", PATIENTS)
def test_both_exports_give_the_same_cancers(both, patient):
    # The OMOP subset lacks the table that holds "personal history of" codes, V10.
    fhir, omop = (coded(each, patient, {"cancer"}, lambda code: not code.startswith("V")) for each in both)
    assert fhir == omop != set()


def test_both_exports_give_the_same_procedures_where_both_have_the_codes(both):
    # The OMOP export has no ICD-9 procedure codes; this is the one patient coded in ICD-10-PCS.
    classes = {"surgery", "procedure", "biopsy", "endoscopy"}
    fhir, omop = (coded(each, "10021312", classes, lambda code: len(code) == 7) for each in both)
    assert fhir == omop != set()
