import pytest


@pytest.mark.parametrize(
    ("text", "source", "type", "target"),
    [
        ("A core biopsy has unfortunately confirmed ductal carcinoma.", "biopsy", "revealed", "carcinoma"),
        ("Liver metastases were found on CT.", "CT", "revealed", "metastases"),
        ("She had an MRI. This showed bone metastases.", "MRI", "revealed", "metastases"),
        ("Treated with IV meropenem for neutropenic sepsis.", "meropenem", "indication", "sepsis"),
        ("He had diarrhoea. This was managed with loperamide.", "loperamide", "indication", "diarrhoea"),
        ("He was treated for pneumonia with co-amoxiclav.", "co-amoxiclav", "indication", "pneumonia"),
        ("Neuropathy secondary to docetaxel.", "docetaxel", "caused", "neuropathy"),
        ("She has cisplatin-induced tinnitus.", "cisplatin", "caused", "tinnitus"),
        ("She tolerated chemotherapy well apart from fatigue.", "chemotherapy", "caused", "fatigue"),
        ("On FOLFOX.\nToxicities: diarrhoea", "folfox", "caused", "diarrhoea"),
        ("Anastrozole was switched to exemestane.", "exemestane", "replaced", "anastrozole"),
        ("Bone metastases from her breast cancer.", "metastases", "relapse_of", "breast cancer"),
    ],
)
def test_stated_relations(read, text, source, type, target):
    assert [link.inferred for link in read(text).related(source, type, target)] == [False]


def test_a_hedged_cause_is_only_inferred(read):
    note = read("She has neuropathy, probably due to oxaliplatin.")
    assert [link.inferred for link in note.related("oxaliplatin", "caused", "neuropathy")] == [True]


def test_a_reason_to_change_is_not_a_reason_to_give(read):
    note = read("Cisplatin was replaced by carboplatin because of tinnitus.")
    assert note["cisplatin"].action == "stop"
    assert [link.about_action for link in note.related("cisplatin", "indication", "tinnitus")] == [True]
    assert not note.related("carboplatin", "indication", "tinnitus")


def test_a_test_does_not_reveal_what_it_rules_out(read):
    assert not read("CT showed no lung metastases.")["CT"].links


def test_a_reports_own_study_is_dated_and_reveals_its_conclusion(read):
    text = "Examination: MRI whole spine\nClinical details: Breast cancer. ?mets\nConclusion: New bone metastases."
    report = read(text, type="radiology report")
    assert report["MRI whole spine"].start.iso == "2024-06-20"
    assert report.related("MRI", "revealed", "bone metastases")
    assert not report.related("MRI", "revealed", "breast cancer")
