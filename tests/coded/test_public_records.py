"""Whole reports from the public records."""

import re
import runpy

import pytest

import chronicle

FOCI = ("all", "problems", "investigations", "interventions", "drugs")


def prose(history, focus):
    return history.render(history.report(focus=focus), "text").decode()


def history_of(data, pattern):
    (path,) = (data / "records").glob(pattern)
    records = chronicle.read([path])
    assert not records.failures
    return records.history()


@pytest.mark.parametrize(
    "pattern",
    [
        "synthea-bundles/Vernon*",
        "synthea-bundles/*mCODECQL*",
        "mcode/jenny*",
        "mcode/mcode-extraction*",
        "ips/IPS_IG-bundle-01.json",
        "epic/*emptyReason.json",
        "gp-connect/*.json",
        "ccda/greenway/*",
        "ccda/kareo/*",
        "hl7v2/LRI*",
    ],
)
def test_all_five_reports_are_free_of_mechanical_faults(data, pattern):
    checker = data.parent / "tools" / "check-prose"
    if not checker.exists():
        pytest.skip("the prose checker is not beside the public data")
    history, faults = history_of(data, pattern), runpy.run_path(str(checker))["faults"]
    assert [fault for focus in FOCI for fault in faults(prose(history, focus))] == []


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("mcode/jenny*", "breast mastectomy doxorubicin cyclophosphamide paclitaxel anastrozole radiotherapy"),
        ("synthea-bundles/Noella*", "breast lumpectomy sentinel paclitaxel anastrozole"),
        ("synthea-bundles/Vernon*", "prostate lung docetaxel leupro cisplatin paclitaxel cholecystectomy"),
        ("synthea-bundles/Henry*", "prostate prostatectomy docetaxel leupro"),
    ],
)
def test_an_interventions_report_names_the_cancer_and_its_every_treatment_in_400_words(data, pattern, words):
    text = prose(history_of(data, pattern), "interventions")
    assert [word for word in words.split() if word not in text.lower()] == []
    assert len(text.split()) <= 400


def test_a_cancer_that_is_only_in_a_narrative_table_is_found(data):
    assert re.search("breast cancer", prose(history_of(data, "ccda/greenway/*"), "problems"), re.I)


def test_a_bulk_export_gives_each_of_its_patients(data):
    assert len(chronicle.read([data / "records" / "mimic-fhir"]).patients()) == 6
