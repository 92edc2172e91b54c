import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronicle.core.terms import Code
from grammars.naming import guess, name_of

ICD9, ICD10 = "http://hl7.org/fhir/sid/icd-9-cm", "http://hl7.org/fhir/sid/icd-10-cm"

# The label, its name, and its attributes.
PROBLEMS = [
    ("Primary malignant neoplasm of female left breast (disorder)", "breast cancer", {"laterality": "left"}),
    ("Malignant neoplasm of overlapping sites of right female breast", "breast cancer", {"laterality": "right"}),
    ("Malignant neoplasm of unspecified part of unspecified bronchus or lung", "lung cancer", {}),
    ("Malignant neoplasm of neck of bladder", "bladder cancer", {}),
    ("Malignant neoplasm of skin of breast", "skin cancer", {"site": "breast"}),
    ("Adenocarcinoma of stomach", "gastric cancer", {"histology": "adenocarcinoma"}),
    ("Non-small cell carcinoma of lung, TNM stage 1 (disorder)", "non-small cell lung cancer", {"stage": "I"}),
    ("Secondary malignant neoplasm of bone and bone marrow", "bone metastases", {"site": "bone"}),
    ("Malignant neoplasm of liver, secondary", "liver metastases", {"site": "liver"}),
    ("Metastasis from malignant tumor of prostate (disorder)", "metastatic prostate cancer", {}),
    ("Breast cancer metastasized to bone (HCC)", "metastatic breast cancer", {"site": "bone"}),
    ("Adenocarcinoma of prostate, Gleason 7", "prostate cancer", {"histology": "adenocarcinoma", "gleason": "7"}),
    ("Varices of other sites", "varices", {}),
    ("HTN (hypertension)", "hypertension", {}),
    ("Intrahepatic cholangiocarcinoma (HCC)", "intrahepatic cholangiocarcinoma", {}),
    ("Diffuse large B-cell lymphoma, lymph nodes of multiple sites", "diffuse large B-cell lymphoma", {}),
    ("Personal history of malignant neoplasm of prostate", "prostate cancer", {"role": "history"}),
    (
        "Diabetes mellitus without mention of complication, type II or unspecified type, not stated as uncontrolled",
        "type 2 diabetes",
        {},
    ),
    ("Fracture of left clavicle", "clavicle fracture", {"laterality": "left"}),
    ("Familial Alzheimer's disease of early onset", "familial Alzheimer's disease of early onset", {}),
    ("Left ventricular aneurysm", "left ventricular aneurysm", {}),
]
DRUGS = [
    ("1 ML DOCEtaxel 20 MG/ML Injection", "docetaxel"),
    ("CARBOplatin (PARAPLATIN) 450 mg in sodium chloride 0.9 % 250 mL chemo infusion", "carboplatin"),
    ("fam-trastuzumab deruxtecan-nxki 100 MG Injection", "trastuzumab deruxtecan"),
    ("5 ML hyaluronidase-oysk 2000 UNT/ML / trastuzumab 120 MG/ML Injection", "trastuzumab"),
    ("Product containing anastrozole (medicinal product)", "anastrozole"),
    ("Letrozole 2.5mg tablets (Accord Ltd)", "letrozole"),
    ("Tamoxifen 20mg daily with food", "tamoxifen"),
    ("Amoxicillin 250 MG / Clavulanate 125 MG Oral Tablet", "co-amoxiclav"),
    ("Enalapril Maleate 10 MG / Hydrochlorothiazide 25 MG Oral Tab", "enalapril with hydrochlorothiazide"),
    ("Magnesium Sulfate 50 mL Bag", "magnesium sulfate"),
    ("Acetaminophen 325 MG Oral Tablet", "acetaminophen"),
    ("Td (adult), 5 Lf tetanus toxoid, preservative free, adsorbed", "tetanus and diphtheria vaccine"),
]


@pytest.mark.parametrize(("label", "name", "attributes"), PROBLEMS)
def test_a_problem_reads_as_clinical_english(label, name, attributes):
    named = name_of("problem", label)
    assert (named.name, named.attributes, named.status) == (name, attributes, None)


@pytest.mark.parametrize(("label", "name"), DRUGS)
def test_a_product_is_named_for_its_ingredients(label, name):
    assert name_of("drug", label).name == name


@pytest.mark.parametrize(
    ("kind", "label", "name", "status"),
    [
        ("problem", "Suspected lung cancer (situation)", "lung cancer", "suspected"),
        ("problem", "Family history of malignant neoplasm of breast", "breast cancer", "family"),
        ("problem", "Breast cancer in mother", "breast cancer", "family"),
        ("problem", "Lung cancer cannot be ruled out", "lung cancer", "suspected"),
        ("problem", "No history of diabetes mellitus", "diabetes", "absent"),
        ("problem", "Awaiting transplantation of kidney (situation)", "kidney transplant", "planned"),
        ("intervention", "Mastectomy declined", "mastectomy", "declined"),
        ("allergy", "No known food allergy (situation)", "food allergies", "absent"),
    ],
)
def test_a_label_that_asserts_nothing_says_so(kind, label, name, status):
    named = name_of(kind, label)
    assert (named.name, named.status) == (name, status)


@pytest.mark.parametrize(
    "label",
    [
        "Screening for malignant neoplasm of colon",
        "Encounter for screening mammogram for malignant neoplasm of breast",
        "Cancer associated pain",
        "Anemia in neoplastic disease",
        "Fear of cancer",
        "At high risk for breast cancer",
        "Genetic susceptibility to malignant neoplasm of ovary",
        "No family history of breast cancer",
        "Benign carcinoid tumor of the kidney",
        "Neoplasm of uncertain behavior of tongue",
        "Hypertension (CMS/HCC)",
    ],
)
def test_cancer_words_are_not_always_a_cancer(label):
    assert "cancer" not in name_of("problem", label).classes


@pytest.mark.parametrize(
    ("label", "anticancer"),
    [
        ("newsertinib 80 MG Oral Tablet", True),
        ("zanidatamab-hrii 300 MG Injection", True),
        ("methotrexate 2.5 MG Oral Tablet", False),
        ("fluorouracil 50 MG/ML Topical Cream", False),
        ("aspirin 81 mg EC", False),
        ("insulin lispro 5 units AC", False),
        ("Guaifenesin AC", False),
        ("tofacitinib 5 MG Oral Tablet", False),
    ],
)
def test_anticancer_drugs_are_known_by_name_or_stem(label, anticancer):
    assert ("anticancer" in name_of("drug", label).classes) is anticancer


@pytest.mark.parametrize(
    ("kind", "label", "becomes", "name"),
    [
        ("intervention", "High resolution computed tomography of chest without contrast", "investigation", "CT scan"),
        ("intervention", "Biopsy of breast using ultrasonographic guidance (procedure)", "investigation", "biopsy"),
        ("intervention", "Mastectomy with core biopsy", "intervention", "mastectomy with core biopsy"),
        ("intervention", "Subcutaneous immunotherapy", "intervention", "allergen immunotherapy"),
        ("investigation", "Stage group.clinical Cancer", "assessment", "clinical stage"),
        ("investigation", "Hemoglobin [Mass/volume] in Blood", "investigation", "haemoglobin"),
        ("investigation", "Glucose [Presence] in Urine by Test strip", "investigation", "urine glucose"),
        ("investigation", "CREATININE:MCNC:PT:BLD:QN:", "investigation", "creatinine"),
        ("problem", "History of appendectomy", "intervention", "appendectomy"),
        ("problem", "H/O: warfarin allergy", "allergy", "warfarin"),
    ],
)
def test_the_kind_follows_the_label(kind, label, becomes, name):
    named = name_of(kind, label)
    assert (named.kind, named.name) == (becomes, name)


@pytest.mark.parametrize(
    ("kind", "label", "has", "lacks"),
    [
        ("problem", "Full-time employment (finding)", "social", "disorder"),
        ("problem", "Victim of intimate partner abuse (finding)", "sensitive", "disorder"),
        ("intervention", "Referral to transplant surgeon (procedure)", "routine", "surgery"),
        ("intervention", "Depression screening (procedure)", "routine", "procedure"),
        ("intervention", "Transplantation of kidney regime (regime/therapy)", "routine", "surgery"),
        ("intervention", "Total ureterectomy", "surgery", "routine"),
    ],
)
def test_things_are_classed(kind, label, has, lacks):
    classes = name_of(kind, label).classes
    assert has in classes and lacks not in classes


@pytest.mark.parametrize(
    ("kind", "system", "code", "name"),
    [
        ("problem", ICD9, "1571   ", "pancreatic cancer"),
        ("problem", ICD9, "197.7", "liver metastases"),
        ("problem", ICD10, "C50.912", "breast cancer"),
        ("problem", "http://hl7.org/fhir/sid/icd-10", "C50.9", "breast cancer"),
        ("intervention", ICD9, "42.42", "total oesophagectomy"),
        ("investigation", "http://loinc.org", "89247-1", "ECOG performance status"),
        ("problem", "http://snomed.info/sct", "1234567", "unnamed problem (SNOMED CT code 1234567)"),
    ],
)
def test_a_bare_code_is_named(kind, system, code, name):
    assert name_of(kind, None, [Code(system=system, code=code)]).name == name


def test_a_label_outranks_a_vaguer_code():
    assert name_of("problem", "Breast Cancer", [Code(system="http://snomed.info/sct", code="363346000")]).name == (
        "breast cancer"
    )


@pytest.mark.parametrize(
    ("words", "kind"),
    [("ureterectomy", "intervention"), ("newzumab", "drug"), ("sialadenitis", "problem"), ("thymus cancer", "problem")],
)
def test_an_unknown_word_is_guessed_from_its_form(words, kind):
    assert guess(words).kind == kind


@pytest.mark.parametrize("word", ["diagnosis", "anatomy", "April", "Oklahoma", "microscopy", "sympathy"])
def test_ordinary_words_are_not_guessed(word):
    assert guess(word) is None


def test_a_caller_cannot_spoil_the_next_answer():
    name_of("problem", "Malignant neoplasm of left breast").attributes.clear()
    assert name_of("problem", "Malignant neoplasm of left breast").attributes == {"laterality": "left"}


PIECES = ["of", "left", "cancer", "History of", "no", "(", ")", "[", ",", "/", "5 mg", "-", "CT", "other", "liver", "§"]


@given(
    st.sampled_from(["problem", "drug", "intervention", "investigation", "allergy", "encounter", "assessment"]),
    st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join),
)
def test_any_label_gets_a_name(kind, label):
    assert name_of(kind, label).name.strip()
