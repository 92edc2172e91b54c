import pytest

SNOMED, LOINC = "http://snomed.info/sct", "http://loinc.org"


def named(text):
    return {"text": text}


def coded(code, system="", display=None):
    return {"coding": [{"system": system, "code": code} | ({"display": display} if display else {})]}


def drug(name, **elements):
    return {"medicationCodeableConcept": named(name)} | elements


def result(code, **elements):
    return "Observation", {"status": "final", "code": coded(code, LOINC), "effectiveDateTime": "2020-02-03"} | elements


ASTHMA, MASTECTOMY = {"code": named("Asthma")}, {"code": named("Mastectomy")}


@pytest.mark.parametrize(
    ("type", "elements", "status"),
    [
        ("Condition", ASTHMA, "occurred"),
        ("Condition", ASTHMA | {"verificationStatus": coded("refuted")}, "absent"),
        ("Condition", ASTHMA | {"verificationStatus": "provisional"}, "suspected"),
        ("Condition", {"code": named("Suspected lung cancer (situation)")}, "suspected"),
        ("Condition", {"code": coded("160245001", SNOMED)}, "absent"),
        ("Procedure", MASTECTOMY | {"status": "not-done"}, "not_done"),
        ("Procedure", MASTECTOMY | {"status": "not-done", "statusReason": named("Patient refused")}, "declined"),
        ("Procedure", MASTECTOMY | {"status": "completed", "notDone": True}, "not_done"),
        ("Procedure", MASTECTOMY | {"status": "preparation"}, "planned"),
        ("ServiceRequest", MASTECTOMY | {"status": "active", "intent": "order"}, "ordered"),
        ("ServiceRequest", MASTECTOMY | {"status": "active", "doNotPerform": True}, "not_done"),
        ("ServiceRequest", MASTECTOMY | {"status": "revoked"}, "not_done"),
        ("ProcedureRequest", MASTECTOMY | {"status": "active", "intent": "plan"}, "planned"),
        ("MedicationRequest", drug("tamoxifen", status="active", intent="order"), "ordered"),
        ("MedicationRequest", drug("tamoxifen", status="active", doNotPerform=True), "not_done"),
        ("MedicationRequest", drug("tamoxifen", status="cancelled"), "not_done"),
        ("MedicationRequest", drug("tamoxifen", status="active", intent="proposal"), "planned"),
        ("MedicationOrder", drug("tamoxifen", status="completed", dateWritten="2018-12-12"), "ordered"),
        ("MedicationStatement", drug("tamoxifen", status="not-taken"), "not_done"),
        ("MedicationStatement", drug("tamoxifen", status="active", taken="n"), "not_done"),
        ("MedicationAdministration", drug("tamoxifen", status="completed"), "occurred"),
        ("MedicationAdministration", drug("tamoxifen", status="not-done"), "not_done"),
        ("MedicationDispense", drug("tamoxifen", status="completed"), "ordered"),
        ("Immunization", {"vaccineCode": named("Influenza vaccine"), "status": "not-done"}, "not_done"),
        ("AllergyIntolerance", {"code": named("Penicillin"), "verificationStatus": "unconfirmed"}, "occurred"),
        ("AllergyIntolerance", {"code": named("Penicillin"), "verificationStatus": coded("refuted")}, "absent"),
        ("FamilyMemberHistory", {"relationship": coded("MTH"), "condition": [ASTHMA]}, "family"),
        ("AdverseEvent", {"event": named("Rash"), "actuality": "potential"}, "hypothetical"),
    ],
)
def test_each_status_and_negation_is_kept(fhir, type, elements, status):
    assert [statement.status for statement in fhir((type, elements)).statements] == [status]


@pytest.mark.parametrize(
    "resource",
    [
        ("Condition", ASTHMA | {"verificationStatus": coded("entered-in-error")}),
        ("Procedure", MASTECTOMY | {"status": "Entered-In-Error"}),
        ("AllergyIntolerance", {"code": coded("no-allergy-info", display="No information about allergies")}),
        ("AllergyIntolerance", {"code": named("None recorded")}),
        ("Immunization", {"vaccineCode": named("No immunizations administered during visit")}),
    ],
)
def test_an_error_or_a_lack_of_information_is_no_statement(fhir, resource):
    assert fhir(resource).statements == ()


@pytest.mark.parametrize(
    ("type", "code", "name"),
    [
        ("AllergyIntolerance", coded("716186003", SNOMED), "allergies"),
        ("AllergyIntolerance", named("No known food allergy (situation)"), "food allergies"),
        ("AllergyIntolerance", named("NKDA"), "drug allergies"),
        ("Condition", named("No known drug allergies"), "drug allergies"),
    ],
)
def test_no_known_allergy_denies_only_its_own_sort(fhir, type, code, name):
    (said,) = fhir((type, {"code": code})).statements
    assert (said.kind, said.name, said.status) == ("allergy", name, "absent")


def test_a_code_that_nothing_names_is_kept_as_unnamed(fhir):
    (said,) = fhir(("Procedure", {"code": coded("Z-991", "urn:local")})).statements
    assert "unnamed" in said.classes
    assert "Z-991" in said.name


@pytest.mark.parametrize(
    "reference",
    [
        {"reference": "Condition/r0"},
        {"reference": "urn:uuid:url-r0"},
        {"reference": "https://example.org/fhir/Condition/r0/_history/3"},
        {"reference": "Condition?identifier=urn:ids%7C41"},
        {"identifier": {"system": "urn:ids", "value": "41"}},
    ],
)
def test_every_style_of_reference_finds_its_target(fhir, reference):
    problem = ASTHMA | {"identifier": [{"system": "urn:ids", "value": "41"}]}
    source = fhir(("Condition", problem), ("MedicationRequest", drug("salbutamol", reasonReference=[reference])))
    assert [(link.type, link.target) for link in source.statements[1].links] == [("indication", "Condition/r0")]
    assert source.notices == ()


def test_a_coded_reason_is_never_a_second_diagnosis(fhir):
    reason = {"reasonCode": [named("Malignant neoplasm of right breast")]}
    cancer, operation = fhir(
        ("Condition", {"code": named("Left breast cancer")}), ("Procedure", MASTECTOMY | reason)
    ).statements
    assert (cancer.attributes["laterality"], operation.links) == ("left", ())
    assert operation.attributes["reason"] == "right breast cancer"


def test_drugs_are_found_behind_references_and_a_missing_one_is_reported(fhir):
    contained = [{"resourceType": "Medication", "id": "inner", "code": named("Letrozole 2.5 MG Oral Tablet")}]
    named_by_identifier = {
        "code": coded("0064", "urn:ndc"),
        "identifier": [{"system": "urn:name", "value": "Cisplatin"}],
    }
    source = fhir(
        ("Medication", named_by_identifier),
        ("MedicationRequest", {"medicationReference": {"reference": "Medication/r0"}}),
        ("MedicationRequest", {"medicationReference": {"reference": "#inner"}, "contained": contained}),
        ("MedicationRequest", {"medicationReference": {"reference": "Medication/gone", "display": "Tamoxifen"}}),
        ("MedicationRequest", {"medicationReference": {"reference": "Medication/gone"}}),
    )
    assert [said.name for said in source.statements] == ["cisplatin", "letrozole", "tamoxifen", "unnamed drug"]
    assert "the drug is unnamed" in source.notices[0]


@pytest.mark.parametrize(
    ("dosage", "dose", "frequency"),
    [
        ({"doseAndRate": [{"doseQuantity": {"value": 20.0, "unit": "mg"}}]}, "20 mg", None),
        ({"timing": {"repeat": {"frequency": 2, "period": 1, "periodUnit": "d"}}}, None, "twice daily"),
        ({"timing": {"repeat": {"period": 3, "periodUnit": "wk"}}}, None, "every 3 weeks"),
        ({"doseQuantity": {"value": 1}, "asNeededBoolean": True}, None, "as needed"),
        ({"doseQuantity": {"value": 250, "unit": "mL"}, "route": named("Intravenous route")}, None, None),
        ({"text": "0.5mg by mouth bd"}, "0.5 mg", "twice daily"),
        ({"text": "10 mg daily then 20 mg twice daily"}, None, None),
    ],
)
def test_dosage_is_told_only_where_it_is_plain(fhir, dosage, dose, frequency):
    (said,) = fhir(("MedicationRequest", drug("tamoxifen", dosageInstruction=[dosage]))).statements
    assert (said.attributes.get("dose"), said.attributes.get("frequency")) == (dose, frequency)


def test_the_reason_for_stopping_links_to_its_problem(fhir):
    stopped = drug("letrozole", status="stopped", statusReason=[named("Asthma")], effectivePeriod={"end": "2020-05"})
    said = fhir(("Condition", ASTHMA), ("MedicationStatement", stopped)).statements[1]
    assert (said.action, said.end.iso, said.links[0].about_action) == ("stop", "2020-05", True)


@pytest.mark.parametrize(
    ("resources", "attributes"),
    [
        ([result("21908-9", valueCodeableConcept=named("Stage 2B (qualifier value)"))], {"stage": "IIB"}),
        ([result("21902-2", valueCodeableConcept=coded("3C"))], {"stage": "IIIC", "stage_type": "pathological"}),
        (
            [
                result("21906-3", valueCodeableConcept=named("N1 category (finding)")),
                result("21905-5", valueCodeableConcept=coded("cT3")),
            ],
            {"tnm": "cT3 cN1"},
        ),
        ([result("21893-3", valueInteger=2), result("21894-1", valueQuantity={"value": 9})], {"nodes": "2 of 9"}),
        ([result("21889-1", valueQuantity={"value": 3.604131, "code": "cm"})], {"size": "36 mm"}),
        ([result("48676-1", valueCodeableConcept=coded("260385009", SNOMED))], {"marker:HER2": "negative"}),
        ([result("89247-1", valueInteger=0)], {"value": "ECOG 0"}),
        ([result("97509-4", valueCodeableConcept=coded("271299001", SNOMED))], {"value": "progressing"}),
    ],
)
def test_what_describes_a_cancer_becomes_one_assessment(fhir, resources, attributes):
    (said,) = fhir(*resources).statements
    assert said.kind == "assessment"
    assert attributes.items() <= said.attributes.items()
    assert len(said.evidence) == len(resources)


def test_no_site_of_metastasis_is_no_metastasis(fhir):
    (said,) = fhir(result("44667-4", valueCodeableConcept=named("None (qualifier value)"))).statements
    assert said.status == "absent"


def test_radiotherapy_has_the_dose_of_its_main_volume(fhir):
    def volume(centigray, fractions):
        parts = [
            {"url": "totalDoseDelivered", "valueQuantity": {"value": centigray, "code": "cGy"}},
            {"url": "fractionsDelivered", "valueUnsignedInt": fractions},
        ]
        return {"url": "http://example.org/mcode-radiotherapy-dose-delivered-to-volume", "extension": parts}

    course = {"code": coded("USCRS-33529"), "extension": [volume(5000, 25), volume(6000, 30)]}
    (said,) = fhir(("Procedure", course)).statements
    assert (said.name, said.attributes["dose"], said.attributes["fractions"]) == ("radiotherapy", "60 Gy", "30")


def test_results_keep_their_comparator_and_pressures_are_paired(fhir):
    pressures = [
        {"code": coded("8462-4", LOINC), "valueQuantity": {"value": 79.6}},
        {"code": coded("8480-6", LOINC), "valueQuantity": {"value": 120}},
    ]
    low = {"value": 0.1, "comparator": "<", "unit": "ng/mL"}
    psa, pressure = fhir(result("2857-1", valueQuantity=low), result("85354-9", component=pressures)).statements
    assert (psa.attributes["comparator"], psa.attributes["value"], pressure.attributes["value"]) == (
        "<",
        "0.1",
        "120/80",
    )


def test_a_problem_without_an_onset_is_only_noted_at_its_visit(fhir):
    visit = {"class": {"code": "IMP"}, "period": {"start": "2128-09-05T23:30:00-04:00", "end": "2128-09-12"}}
    problem, admission = fhir(
        ("Encounter", visit), ("Condition", ASTHMA | {"encounter": {"reference": "Encounter/r0"}})
    ).statements
    assert (problem.start.iso, problem.start.basis, problem.encounter) == ("2128-09-05", "noted", admission.id)
    assert admission.classes == ("admission",)


def test_a_visit_across_the_clock_change_does_not_end_before_it_starts(fhir):
    period = {"start": "2022-11-06T01:52:00-04:00", "end": "2022-11-06T01:07:00-05:00"}
    (said,) = fhir(("Encounter", {"class": {"code": "AMB"}, "period": period})).statements
    assert (said.start.iso, said.end) == ("2022-11-06", None)


def test_billing_is_counted_and_what_it_contains_is_no_event(fhir):
    contained = [{"resourceType": "ServiceRequest", "id": "referral", "status": "completed"} | MASTECTOMY]
    source = fhir(("ExplanationOfBenefit", {"contained": contained}), ("Claim", {}))
    assert (source.statements, source.uncounted) == ((), {"billing entries": 2})


def test_an_unknown_modifier_withholds_its_resource_and_says_so(fhir):
    source = fhir(("Condition", ASTHMA | {"modifierExtension": [{"url": "urn:negated", "valueBoolean": True}]}))
    assert source.statements == ()
    assert "modifier" in source.notices[0]


def test_a_cancer_with_only_a_general_code_is_named_by_its_site(fhir):
    general = {"code": named("Malignant neoplastic disease (disorder)"), "bodySite": [named("Left breast structure")]}
    (said,) = fhir(("Condition", general)).statements
    assert (said.name, said.attributes["laterality"]) == ("breast cancer", "left")


def test_a_tnm_category_on_a_problem_list_is_a_stage(fhir):
    (said,) = fhir(("Condition", {"code": named("T3: Colon/rectum tumor invades the subserosa")})).statements
    assert (said.kind, said.attributes["tnm"]) == ("assessment", "T3")
