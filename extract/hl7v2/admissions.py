"""The patient, the visit, and the diagnoses, allergies, procedures and drugs that a message lists."""

from chronicle.core.person import Person
from extract.fhir.converted import STAMP, present, quantity, system_uri
from extract.fhir.elements import Json, label_of
from extract.fhir.patients import person_of
from extract.hl7v2.segments import Segment

_CLASSES = {"I": "IMP", "P": "IMP", "E": "EMER"}
_SEVERITIES = {"SV": "severe", "MO": "moderate", "MI": "mild"}
_GIVEN = {"RE": "not-done", "NA": "not-done"}


def patient(identities: list[Segment]) -> Person | None:
    """From a PID, or from several that repeat one patient."""
    numbers = [parts for pid in identities for field in (3, 2, 4) for parts in pid.repeats(field) if parts[0]]
    # A record number comes first, and a social security number serves only where there is nothing else.
    numbers = sorted([parts for parts in numbers if parts[4] != "SS"] or numbers, key=lambda parts: parts[4] != "MR")
    pid = identities[0]
    names = [
        {"use": "official" if parts[6] == "L" else None, "family": parts[0], "given": parts[1:3], "prefix": parts[4]}
        for parts in pid.repeats(5)
    ]
    # An authority's short name, such as "MRN" or "1", is local to its sender.
    identifiers = [
        {"value": parts[0], "system": system_uri(parts[3]) if ":" in system_uri(parts[3]) else None}
        for parts in numbers
    ]
    person = person_of(
        "",
        {
            "id": numbers[0][0] if numbers else None,
            "identifier": list({identifier["value"]: identifier for identifier in identifiers}.values()),
            "name": names[:1],
            "gender": pid.get(8),
            "birthDate": pid.date(7),
            "deceasedDateTime": pid.date(29),
            "deceasedBoolean": pid.get(30) == "Y",
        },
    )
    return person if person.id or person.name else None


def visit(header: Segment, segment: Segment, happened: str | None) -> Json | None:
    event = header.get(9, 2)
    start = segment.date(44) or (happened if event in ("A01", "A04", "A06") else None)
    end = segment.date(45) or (happened if event == "A03" else None)
    cancelled = event in ("A11", "A27", "A38")
    if not (start or end or (cancelled and segment.get(19))):
        return None
    planned = event in ("A05", "A14") or (segment.get(2) == "P" and event != "A01")
    return present(
        {
            "resourceType": "Encounter",
            "id": segment.get(19) and segment.get(19) + ("" if start or cancelled else "-end"),
            STAMP: header.get(7).ljust(14, "0")[:14],
            "status": "entered-in-error" if cancelled else "planned" if planned else "finished",
            "class": _CLASSES.get(segment.get(2), "AMB"),
            "period": present({"start": start, "end": end}),
        }
    )


def _named(segment: Segment, coded: int, described: int) -> Json:
    concept = segment.concept(coded)
    return concept if label_of(concept) else present(concept | {"text": segment.text(described)})


def listed(segment: Segment, sent: str | None) -> Json | None:
    """The resource for a segment that stands alone."""
    found: Json
    if segment.name == "DG1":
        found = {"resourceType": "Condition", "code": _named(segment, 3, 4), "recordedDate": segment.date(5) or sent}
        found["verificationStatus"] = "provisional" if segment.get(6) == "W" else None  # a working diagnosis
        if segment.get(21) == "D":
            return None
    elif segment.name == "PRB":
        found = {"resourceType": "Condition", "code": segment.concept(3), "onsetDateTime": segment.date(16)}
        found |= {"recordedDate": segment.date(7, 2) or sent, "abatementDateTime": segment.date(9)}
    elif segment.name in ("AL1", "IAM"):
        signs = [parts[1] or parts[0] for parts in segment.repeats(5) if parts[0] or parts[1]]
        found = {"resourceType": "AllergyIntolerance", "code": segment.concept(3), "recordedDate": sent}
        found["clinicalStatus"] = "inactive" if segment.name == "IAM" and segment.get(6) in ("D", "X") else "active"
        found["reaction"] = [present({"manifestation": signs, "severity": _SEVERITIES.get(segment.get(4))})]
    elif segment.name == "PR1":
        found = {"resourceType": "Procedure", "code": _named(segment, 3, 4), "performedDateTime": segment.date(5)}
    elif segment.name == "RXA":
        dose = quantity(segment.get(6), segment.get(7)) if segment.get(6) != "999" else None
        found = {"resourceType": "MedicationAdministration", "medicationCodeableConcept": segment.concept(5)}
        found |= {"effectiveDateTime": segment.date(3), "dosage": present({"dose": dose})}
        found["status"] = "entered-in-error" if segment.get(21) == "D" else _GIVEN.get(segment.get(20), "completed")
        found["statusReason"] = "refused" if segment.get(20) == "RE" else None
    elif segment.name == "RXE":
        found = {
            "resourceType": "MedicationRequest",
            "medicationCodeableConcept": segment.concept(2),
            "authoredOn": sent,
        }
        found["dosageInstruction"] = present({"doseQuantity": quantity(segment.get(3), segment.get(5))})
    else:
        return None
    return present(found)
