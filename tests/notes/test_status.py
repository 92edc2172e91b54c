import pytest

NOT_THE_PATIENTS = {
    "absent": [
        ("There is no nipple discharge and she has no cough.", "cough"),
        ("In general, he denies any change in vision or headache.", "headache"),
        ("She is not reporting fevers, chills, sweats, nausea, vomiting, constipation or diarrhoea.", "diarrhoea"),
        ("Liver metastasis has been excluded.", "metastasis"),
        ("We wondered about pneumonia, but this was ruled out.", "pneumonia"),
        ("Mucositis: none", "mucositis"),
        ("Nausea 0", "nausea"),
        ("Nausea (-) Fatigue (+)", "nausea"),
        ("Fever? No.", "fever"),
        ("[ ] Vomiting", "vomiting"),
        ("Perforation ........ Not identified", "perforation"),
        ("THE PATIENT HAS NO EVIDENCE OF METASTATIC DISEASE.", "metastatic"),
        (
            "On direct questioning today she told me that she has had no fever, cough or\nbreathlessness at all.",
            "breathl",
        ),
    ],
    "suspected": [
        ("Metastasis cannot be excluded.", "metastasis"),
        ("Known lung cancer. ?brain mets", "mets"),
        ("A fracture, concerning for underlying metastatic disease.", "metastatic"),
        ("Considered PE, heart failure, pneumonia.", "pneumonia"),
        ("MRI to rule out cord compression.", "compression"),
        ("Differential diagnosis:\n- lymphoma\n- sarcoidosis", "sarcoidosis"),
        ("The nodule is concerning for lung metastasis.", "metastasis"),
    ],
    "hypothetical": [
        ("Risks explained include bleeding, infection and lymphoedema.", "lymphoedema"),
        ("Side effects were discussed. These include fatigue and hypertension.", "hypertension"),
        ("I explained the side effects of chemotherapy:\n- nausea\n- neutropenic sepsis", "sepsis"),
        ("Toxicity: mild fatigue.\nLate effects discussed: pneumonitis.", "pneumonitis"),
        ("Please ring us if you have:\n* diarrhoea\n* bleeding", "bleeding"),
        ("We went over the chance that the tumour has spread to the bones.", "spread"),
        ("Tamoxifen is associated with endometrial cancer.", "endometrial"),
        ("Lymphoedema occurs in about 20% of cases.", "lymphoedema"),
        ("Instructed to seek care for chest pain.", "chest pain"),
        ("For discussion at the MDT regarding liver resection.", "resection"),
        ("We went over lymphoedema, numbness and bleeding.", "lymphoedema"),
        ("We weighed up adding enzalutamide.", "enzalutamide"),
        ("She was offered a mastectomy.", "mastectomy"),
        ("Docetaxel and abiraterone were discussed.", "docetaxel"),
        ("He is eligible for a trial that randomises between docetaxel and abiraterone.", "abiraterone"),
        ("Letrozole was prescribed rather than tamoxifen.", "tamoxifen"),
        ("Aciclovir is given to prevent shingles.", "shingles"),
        ("She is worried that the cancer has come back.", "come back"),
        ("Craniotomy was felt to carry too high a risk.", "craniotomy"),
        ("Prostate cancer.\nPlan: enzalutamide or abiraterone at progression.", "progression"),
        ("Takes ondansetron as needed for nausea.", "nausea"),
    ],
    "planned": [
        ("We plan to start FOLFOX.", "folfox"),
        ("Consent was taken for anterior resection.", "resection"),
        ("Mastectomy on 10 July 2024.", "mastectomy"),
        ("Plan:\n1. Radiotherapy\n2. Tamoxifen", "tamoxifen"),
        ("CT in three months.", "CT"),
    ],
    "declined": [
        ("He declines capecitabine.", "capecitabine"),
        ("I offered mastectomy, but she is keen to keep the breast and declined this.", "mastectomy"),
        ("I recommended chemotherapy. She declined.", "chemotherapy"),
        ("We plan radiotherapy. It halves the chance of trouble. His wife came. He has declined it.", "radiotherapy"),
        ("She is not keen on tamoxifen.", "tamoxifen"),
        ("Radiotherapy: declined", "radiotherapy"),
    ],
    "not_done": [
        ("Radiotherapy was not given.", "radiotherapy"),
        ("He is not a candidate for cisplatin.", "cisplatin"),
        ("The planned cystectomy was cancelled.", "cystectomy"),
    ],
    "family": [
        ("Her father died of bowel cancer at 74.", "bowel cancer"),
        ("Her mother had breast cancer. She was treated with tamoxifen.", "tamoxifen"),
        ("He cares for his wife, who has dementia.", "dementia"),
        ("Sister dx breast ca at 44, aunt d. ovarian ca.", "ovarian"),
        ("Her family history is positive for her mother having breast cancer.", "breast cancer"),
        ("Bríd (wife) phoned.\n\nBríd is just over a chest infection.", "infection"),
        ("Family history:\nMelanoma\nDiabetes", "diabetes"),
    ],
}


@pytest.mark.parametrize(
    ("status", "text", "words"), [(status, *case) for status, cases in NOT_THE_PATIENTS.items() for case in cases]
)
def test_what_did_not_happen_to_the_patient_is_not_asserted(read, status, text, words):
    assert read(text)[words].status == status


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("There is no change in her back pain.", "back pain"),
        ("She attended with her sister and reports back pain.", "back pain"),
        ("Her daughter, a nurse, is concerned about his confusion.", "confusion"),
        ("Her mother had breast cancer. She takes ramipril.", "ramipril"),
        ("No evidence of recurrence of her breast cancer.", "breast cancer"),
        ("No side effects from the letrozole.", "letrozole"),
        ("There are no lung metastases and the haemangioma is unchanged.", "haemangioma"),
        ("The plan was for mastectomy, however she had a wide local excision.", "excision"),
        ("Nausea (-) Fatigue (+)", "fatigue"),
        ("No vomiting but some nausea.", "nausea"),
        ("A non-obstructing mass was found.", "mass"),
        ("She has completed the radiotherapy that was planned.", "radiotherapy"),
        ("He underwent hepatectomy as scheduled.", "hepatectomy"),
        ("I would be grateful if you would see this man with haematuria.", "haematuria"),
        ("Risks were explained:\n- bleeding\n\nShe has mild nausea today.", "nausea"),
        ("FH: father prostate cancer\nHas COPD.", "COPD"),
        ("Plan: continue letrozole, consider denosumab.", "letrozole"),
    ],
)
def test_a_cue_stops_short_of_what_did_happen(read, text, words):
    assert read(text)[words].status == "occurred"


@pytest.mark.parametrize(
    "text",
    [
        "She met the breast cancer nurse specialist and was given the chemotherapy leaflet.",
        "Please check the digoxin level.",
        "Distant metastasis (pM): Not applicable",
        "Estimated blood loss was 50 mL.",
        "LUNGS: CTA, no problems.",
    ],
)
def test_names_and_idioms_are_no_events(read, text):
    assert not [s.name for s in read(text).statements if s.kind != "investigation" and s.status == "occurred"]


def test_a_doctors_question_is_settled_by_the_answer(read):
    talk = read(
        "Doctor: Do you have diabetes?\nPatient: Yes.\nDoctor: any fever or night sweats\nPatient: No.\n"
        "Doctor: Have you had chest pain?\nPatient: I have a cough.\nDoctor: I see.\nPatient: Is it cancer?"
    )
    statuses = [talk[words].status for words in ("diabetes", "fever", "chest pain", "cough", "cancer")]
    assert statuses == ["occurred", "absent", "hypothetical", "occurred", "hypothetical"]


def test_a_relatives_death_is_not_the_patients(read):
    assert read("Sadly, Mr Smith died on 2 June 2024.")["died"].start.iso == "2024-06-02"
    assert "death" not in read("His father had a stroke. He died in 1990.").asserted


def test_a_study_is_read_from_a_title_that_also_names_the_hospital(read):
    report = read("NORTH HOSPITAL - MRI REPORT\n\nFindings: A liver lesion.", type="radiology report")
    assert report["MRI"].status == "occurred"


def test_what_a_pathologist_only_describes_is_no_illness(read):
    text = "Microscopy: There is necrosis and fibrosis.\n\nConclusion: Invasive ductal carcinoma."
    assert len(read(text, type="histopathology report").asserted) == 1
    assert len(read(text).asserted) == 3


def test_a_drug_that_brings_on_hives_is_an_allergy(read):
    (allergy,) = read("Morphine makes her break out in hives.").statements
    assert (allergy.kind, allergy.name, "reaction" in allergy.attributes) == ("allergy", "morphine", True)


def test_a_patient_who_says_she_or_he_speaks_of_somebody_else(read):
    talk = read(
        "Doctor: Does anything run in the family?\nPatient: My mother had breast cancer. She also had asthma.\n"
        "Doctor: And what did your own doctor say?\nPatient: He is sure I have gout.\nDoctor: I see.\nPatient: Yes."
    )
    assert [talk[words].status for words in ("asthma", "gout")] == ["family", "occurred"]


def test_a_relative_named_after_an_illness_is_not_given_the_next(read):
    told = read("Family history: breast cancer in her mother and also gout, and melanoma in her sister.")
    assert [told[w].status for w in ("breast cancer", "gout", "melanoma")] == ["family"] * 3
    assert [told[w].attributes.get("relative") for w in ("breast cancer", "melanoma")] == ["mother", "sister"]
    assert told["gout"].attributes.get("relative") != "mother"


@pytest.mark.parametrize(
    "text", ["Her aunt had possible lymphoma.", "Family history: mesothelioma from possible asbestosis or lymphoma."]
)
def test_a_relatives_possible_illness_is_no_fact_about_anybody(read, text):
    assert read(text)["lymphoma"].status == "hypothetical"


def test_cva_tenderness_is_no_denied_stroke(read):
    assert not read("No CVA or flank tenderness.").all("CVA")
    assert read("She had a CVA in 2001.")["CVA"].name == "stroke"


def test_a_scan_keeps_its_last_site_before_a_verb(read):
    assert (
        read("CT scan of the neck, chest, and abdomen is negative.")["CT"].attributes["site"]
        == "neck, chest and abdomen"
    )


@pytest.mark.parametrize(
    "text",
    ["Clinic note\n\nKnown gout.", "Ward review\nKnown gout.", "Consultant:\nShe has gout.", "Ward:\n\nHe has gout."],
)
def test_a_title_or_blank_field_does_not_swallow_the_first_line(read, text):
    assert read(text).asserted == ["gout"]
