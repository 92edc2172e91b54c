import pytest


@pytest.mark.parametrize(
    ("text", "words", "attributes"),
    [
        (
            "Left breast cancer, G3, 28 mm, ER+ PR- HER2 negative, 2/3 nodes, pT2 pN1a M0, stage 2B.",
            "breast cancer",
            {"laterality": "left", "grade": "3", "size": "28 mm", "nodes": "2 of 3", "tnm": "pT2 pN1a M0"}
            | {"stage": "IIB", "marker:ER": "positive", "marker:PR": "negative", "marker:HER2": "negative"},
        ),
        ("Gleason 4+3=7 prostate cancer, cT3aN0M0.", "prostate", {"gleason": "4+3", "tnm": "cT3a N0 M0"}),
        ("FIGO stage IIIC ovarian cancer.", "ovarian", {"stage": "IIIC", "stage_system": "FIGO"}),
        ("Colon cancer, KRAS G12D mutation detected, BRAF wild type.", "colon", {"marker:BRAF": "wild-type"}),
        ("She had radiotherapy, 4005 cGy in 15 fractions.", "radiotherapy", {"dose": "40.05 Gy", "fractions": "15"}),
        ("He received six cycles of adjuvant FOLFOX.", "folfox", {"cycles": "6", "intent": "adjuvant"}),
        ("We will give FOLFOX (oxaliplatin, 5-FU) x 12.", "folfox", {"cycles_planned": "12"}),
        ("Oxaliplatin was reduced from 85 to 65 mg/m2.", "oxaliplatin", {"dose": "65 mg/m²"}),
        ("Takes morphine (Zomorph 20 mg bd).", "morphine", {"dose": "20 mg", "frequency": "twice daily"}),
        ("Medication: oxycodone 5 mg q6h PRN", "oxycodone", {"frequency": "every 6 hours as needed"}),
        ("PSA rose from 0.2 to 4.6 ng/mL.", "PSA", {"value": "4.6", "unit": "ng/mL"}),
        ("Lactate 1.6. KM", "lactate", {"value": "1.6"}),
        ("Her performance status is 1.", "performance", {"value": "ECOG 1"}),
        ("c/o right hip pain, 6/10.", "hip pain", {"laterality": "right", "score": "6/10", "role": "complaint"}),
        ("Toxicities:\nFatigue  2\nNausea  0", "fatigue", {"severity": "grade 2"}),
        ("The constipation is well controlled.", "constipation", {"control": "controlled"}),
        ("Allergies: penicillin (rash), latex", "penicillin", {"reaction": "rash"}),
    ],
)
def test_attributes_go_to_their_mention(read, text, words, attributes):
    assert attributes.items() <= read(text)[words].attributes.items()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The cancer has spread to her liver and bones.", {"liver metastases", "bone metastases"}),
        ("CT shows liver and lung metastases.", {"liver metastases", "lung metastases"}),
        ("Sclerotic lesions in the spine and pelvis, consistent with metastases.", {"bone metastases"}),
        ("Liver biopsy confirmed metastatic adenocarcinoma.", {"liver metastases"}),
        ("Colorectal liver metastases.", {"liver metastases"}),
        ("Metastatic carcinoma in 3 of 19 lymph nodes.", set()),
        ("Breast cancer with axillary lymph node metastases.", set()),
        ("History of breast cancer. Her hernia has recurred.", set()),
    ],
)
def test_spread_is_named_by_its_organs_and_regional_nodes_are_no_relapse(read, text, names):
    assert {s.name for s in read(text).statements if {"metastasis", "relapse"} & set(s.classes)} == names


def test_a_stage_in_a_later_sentence_describes_the_cancer_above(read):
    report = read("Invasive ductal carcinoma. Two of three nodes are involved. pT2 pN1a.")
    assert report["nodes"].attributes == {"nodes": "2 of 3"}
    assert report.related("nodes", "describes", "carcinoma")
    assert report.related("pT2", "describes", "carcinoma")


def test_a_stage_of_kidney_disease_is_no_cancer_stage(read):
    assert not [s for s in read("Breast cancer and CKD stage 3.").statements if "stage" in s.attributes]


def test_a_specimen_gives_the_cancer_its_organ_and_side(read):
    report = read("FINAL DIAGNOSIS:\nLEFT BREAST, LUMPECTOMY:\n - INVASIVE CARCINOMA", type="histopathology report")
    assert (report["carcinoma"].name, report["carcinoma"].attributes["laterality"]) == ("breast cancer", "left")


def test_an_allergy_is_not_a_drug_taken_and_its_heading_ends_with_its_sentence(read):
    note = read("Allergies: codeine. She complains of fatigue. ECOG 2.")
    assert [s.kind for s in note.statements] == ["allergy", "problem", "assessment"]
    assert (read("NKDA")["NKDA"].name, read("NKDA")["NKDA"].status) == ("drug allergies", "absent")


def test_a_note_can_define_its_own_abbreviation(read):
    note = read("She has peripheral neuropathy (PNY). The PNY is worse.")
    assert note.all("PNY")[-1].name == note["neuropathy"].name


def test_an_unknown_drug_is_found_by_its_dose(read):
    drug = read("She takes Zorvex 20 mg daily.")["zorvex"]
    assert (drug.kind, drug.attributes["dose"]) == ("drug", "20 mg")


def test_headings_that_run_into_the_text_still_part_it(read):
    note = read("DIAGNOSES1. Asthma.2. Gout.ALLERGIES:  NONE.MEDICATIONS:1. Warfarin.2. Digoxin.FAMILY HISTORYStroke.")
    assert [(note[words].kind, note[words].status) for words in ("gout", "digoxin", "stroke")] == [
        ("problem", "occurred"),
        ("drug", "occurred"),
        ("problem", "family"),
    ]
