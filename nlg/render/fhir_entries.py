"""The patient and their events as FHIR R4 resources. A field that the record does not settle is left out."""

import re
from typing import Any

from chronicle.core.dates import PartialDate
from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.person import Person
from nlg.realise.phrases import dosage
from nlg.render.captions import caption

Json = dict[str, Any]

TERMINOLOGY = "http://terminology.hl7.org/CodeSystem"
UNKNOWN = {"extension": [{"url": "http://hl7.org/fhir/StructureDefinition/data-absent-reason", "valueCode": "unknown"}]}
NONE_KNOWN = {"allergies": "716186003", "drug allergies": "409137002", "food allergies": "429625007"}


def concept(system: str, code: str) -> Json:
    return {"coding": [{"system": system, "code": code}]}


def patient(person: Person) -> Json:
    given = person.name.removesuffix(person.family).split() if person.name and person.family else None
    return {
        "resourceType": "Patient",
        **({"id": person.id} if re.fullmatch(r"[A-Za-z0-9.-]{1,64}", person.id or "") else {}),
        "identifier": [{"system": _uri(each.issuer), "value": each.value} for each in person.identifiers],
        "name": [{"text": person.name, "family": person.family, "given": given} if person.name else UNKNOWN],
        "gender": person.sex,
        **({"birthDate": person.birth_date.iso} if person.birth_date else {"_birthDate": UNKNOWN}),
        "deceasedDateTime": _began(person.death_date),
        "deceasedBoolean": (person.deceased and not _began(person.death_date)) or None,
    }


def condition(event: Event, chronicle: Chronicle, subject: Json) -> Json:
    status = "active" if chronicle.is_current(event) else "resolved" if event.state == "resolved" else None
    doubt = "provisional" if event.status == "suspected" else "unconfirmed" if event.derived else None
    return {
        "resourceType": "Condition",
        "clinicalStatus": status and concept(f"{TERMINOLOGY}/condition-clinical", status),
        "verificationStatus": doubt and concept(f"{TERMINOLOGY}/condition-ver-status", doubt),
        "code": _code(event),
        "subject": subject,
        "onsetDateTime": _began(event.start),
        "abatementDateTime": _began(event.end) if status == "resolved" else None,
        "recordedDate": event.start.iso if event.start and event.start.basis == "noted" else None,
    }


def allergy(event: Event, chronicle: Chronicle, subject: Json) -> Json:
    code, reaction = _code(event), event.attributes.get("reaction")
    if "none known" in event.classes:
        known = concept("http://snomed.info/sct", NONE_KNOWN[event.name]) if event.name in NONE_KNOWN else {}
        code = {**known, "text": f"No known {event.name}"}
    status = {"resolved": "resolved", "stopped": "inactive"}.get(event.state, "active")
    doubtful = event.status == "suspected" or event.derived
    severity = event.attributes.get("severity")
    return {
        "resourceType": "AllergyIntolerance",
        "clinicalStatus": concept(f"{TERMINOLOGY}/allergyintolerance-clinical", status),
        "verificationStatus": concept(f"{TERMINOLOGY}/allergyintolerance-verification", "unconfirmed")
        if doubtful
        else None,
        "type": "intolerance" if event.attributes.get("type") == "intolerance" else None,
        "code": code,
        "patient": subject,
        "reaction": reaction
        and [
            {
                "manifestation": [{"text": reaction}],
                "severity": severity if severity in ("mild", "moderate", "severe") else None,
            }
        ],
    }


def medication(event: Event, chronicle: Chronicle, subject: Json) -> Json:
    """An order stays an order: it is not evidence that the drug is taken."""
    common = {
        "status": "active" if chronicle.is_current(event) else "unknown",
        # After a change of dose, a product's code would name the old strength.
        "medicationCodeableConcept": {"text": caption(event)} if event.changes else _code(event),
        "subject": subject,
    }
    instructions = [{"text": dosage(event)}]
    if event.status == "ordered":
        order = {"intent": "order", "authoredOn": _began(event.start), "dosageInstruction": instructions}
        return {"resourceType": "MedicationRequest", **common, **order}
    since = {"effectivePeriod": {"start": _began(event.start)}} if _began(event.start) else {}
    return {
        "resourceType": "MedicationStatement",
        **common,
        **(since or {"_effectiveDateTime": UNKNOWN}),
        "dateAsserted": event.last_confirmed and event.last_confirmed.iso,
        "dosage": instructions,
    }


def procedure(event: Event, chronicle: Chronicle, subject: Json) -> Json:
    start, end = _began(event.start), _began(event.end)
    performed: Json = {"performedDateTime": start} if start else {"_performedDateTime": UNKNOWN}
    if start and end and start < end:
        performed = {"performedPeriod": {"start": start, "end": end}}
    status = "in-progress" if chronicle.is_current(event) else "unknown" if event.state == "active" else "completed"
    return {"resourceType": "Procedure", "status": status, "code": _code(event), "subject": subject, **performed}


def _code(event: Event) -> Json:
    codings = [{"system": _uri(code.system), "code": " ".join(code.code.split())} for code in event.codes]
    return {"coding": [coding for coding in codings if coding["system"]], "text": caption(event)}


def _began(when: PartialDate | None) -> str | None:
    """FHIR's dates cannot say "by" or "spring", so a bound is left out and a loose date loses precision."""
    if when is None or when.basis in ("noted", "by"):
        return None
    first, last = when.earliest.isoformat(), when.latest.isoformat()
    return next((first[:length] for length in (10, 7, 4) if first[:length] == last[:length]), None)


def _uri(name: str | None) -> str | None:
    if name and re.fullmatch(r"[0-2](\.\d+)+", name):
        return f"urn:oid:{name}"
    return name if name and re.fullmatch(r"[a-z][a-z\d+.-]*:\S+", name) else None
