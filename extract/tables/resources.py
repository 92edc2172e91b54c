"""A row as a FHIR resource, so that tables are read by the same rules as every other coded record."""

import base64
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from extract.fhir.elements import Json
from extract.tables.cells import NUMBER, identifier, meaning_of, number_of
from extract.tables.codes import looks_coded, system_of
from extract.tables.rows import Fields
from grammars.concepts import lexicon
from grammars.naming import name_of
from grammars.units import frequency_name, number, unit_name

_SNOMED, _LOINC = "http://snomed.info/sct", "http://loinc.org"
_SIDES = {
    "l": "left",
    "lt": "left",
    "r": "right",
    "rt": "right",
    "b": "bilateral",
    "both": "bilateral",
    "7771000": "left",
    "24028007": "right",
    "51440002": "bilateral",
}


@dataclass(slots=True)
class Setting:
    """What a row cannot tell by itself."""

    mark: str | None = None  # its table's decimal mark
    editions: dict[str, str] = field(default_factory=dict)  # the ICD edition of each visit's codes
    treatments: dict[str, str] = field(default_factory=dict)  # references, by name


@lru_cache(maxsize=16384)
def _concept(name: str, code: str, system: str, source: str, family: str, edition: str | None) -> Json:
    if not code and family == "problem" and looks_coded(name):
        name, code = "", name.upper()
    if name == "Na":  # which would otherwise be taken for "not applicable"
        name = "sodium"
    if not name and (" " in source or source.isalpha()):
        name, source = source, ""
    pairs = ((identifier(code) or "", system), (source if source != code and " " not in source else "", ""))
    codings = [{"system": system_of(given, each, family, edition), "code": each} for each, given in pairs if each]
    # Without a name, a code of no known system is all that there is to tell.
    kept = [coding for coding in codings if coding["system"] or not name]
    return {"coding": kept, "text": name or None}


def _code(row: Fields, family: str, setting: Setting) -> Json:
    get = row.get
    edition = setting.editions.get(get("visit", "")) if family == "problem" else None
    return _concept(get("name", ""), get("code", ""), get("system", ""), get("source_code", ""), family, edition)


def _words(cell: str) -> Json:
    """A cell that may hold words or a SNOMED CT code."""
    return {"coding": [{"system": _SNOMED, "code": cell}]} if re.fullmatch(r"\d{6,18}", cell) else {"text": cell}


def _extension(name: str, value: Json) -> Json:
    return {"url": name, "valueReference" if "reference" in value else "valueCodeableConcept": value}


def _quantity(cell: str, unit: str, setting: Setting) -> Json | None:
    found = NUMBER.fullmatch(cell[:80])
    value = number_of(found["number"], setting.mark) if found else None
    if not found or value is None or (found["unit"] and (unit or len(found["unit"].split()) > 1)):
        return None
    quantity: Json = {"value": value, "unit": unit or found["unit"]}
    if found["comparator"]:
        quantity["comparator"] = found["comparator"].replace("≤", "<=").replace("≥", ">=")
    return quantity


def _placed(row: Fields) -> Json:
    return {"bodySite": [_words(row["site"])]} if "site" in row else {}


def _reasons(row: Fields) -> Json:
    """In a plain table, the reason on a row that was stopped is why it stopped, unless it is what the drug treats."""
    reason, stop = row.get("reason") or row.get("why"), row.get("stop_reason")
    meaning = meaning_of("statuses", row.get("status", "")) or ""
    if reason and "reason" not in row and not stop and meaning.endswith(("stop", "hold", "declined", "not_done")):
        problem, treatment = name_of("problem", reason), lexicon().find(row.get("name", ""))
        treated = treatment and any(lexicon().is_a(problem.name, each) for each in treatment.treats)
        reason, stop = (reason, None) if treated or "cancer" in problem.classes else (None, reason)
    found: Json = {"reasonCode": [_concept(reason, "", "", "", "problem", None)]} if reason else {}
    if stop:
        found |= {"statusReason": {"text": stop}, "status": "stopped"}
    if "about" in row:
        found["reasonReference"] = [{"reference": f"Condition/{row['about']}"}]
    if "intent" in row:
        found["extension"] = [_extension("treatment-intent", _words(row["intent"]))]
    return found


def _condition(row: Fields, setting: Setting) -> Json:
    resource: Json = {"resourceType": "Condition", "code": _code(row, "problem", setting), **_placed(row)}
    start, end = row.get("date"), row.get("end")
    if row.get("dating") == "noted" or row["kind"] == "finding":
        resource["recordedDate"] = start
    else:
        resource |= {"onsetDateTime": start, "recordedDate": row.get("recorded")}
        # Exports that must give an end repeat the start.
        resource["abatementDateTime"] = end if end and end[:10] != (start or "")[:10] else None
        course = row.get("status", "").lower()
        resource["clinicalStatus"] = (
            course if course in ("remission", "relapse", "recurrence") else "active" if "open" in row else None
        )
    value = row.get("value", "")
    if stages := [each for each in (row.get("stage"), row.get("tnm"), "stage" in value.lower() and value) if each]:
        resource["stage"] = [{"summary": {"text": each}} for each in stages]
    extensions = [_extension("histology-morphology-behavior", _words(row["histology"]))] if "histology" in row else []
    if cause := row.get("cause") or setting.treatments.get(row.get("why", "").casefold()):
        extensions.append(_extension("condition-dueto", {"reference": cause}))
    if severity := row.get("severity") or (re.fullmatch(r"(?i)mild|moderate|severe|grade [1-5]", value) and value):
        resource["severity"] = _words(severity.lower())
    return resource | {"extension": extensions} if extensions else resource


def _family(row: Fields, setting: Setting) -> Json:
    relative = {"text": row.get("relative") or row.get("value") or "relative"}
    conditions = [{"code": _code(row, "problem", setting)}]
    return {
        "resourceType": "FamilyMemberHistory",
        "relationship": relative,
        "condition": conditions,
        "date": row.get("date"),
    }


def _allergy(row: Fields, setting: Setting) -> Json:
    signs = filter(None, (row.get("reaction") or row.get("value") or row.get("why") or "").split("; "))
    reactions: list[Json] = [{"manifestation": [{"text": sign} for sign in signs]}]
    return {
        "resourceType": "AllergyIntolerance",
        "code": _code(row, "drug", setting),
        "type": row.get("category"),
        "clinicalStatus": "resolved" if "end" in row else "active",
        "recordedDate": row.get("date") or row.get("recorded"),
        "reaction": reactions + [{"severity": each} for each in row.get("severity", "").lower().split("; ")],
    }


def _period(row: Fields) -> Json:
    start, end = row.get("date"), row.get("end")
    return {"start": start, "end": end} if end and end[:10] != (start or "")[:10] else {"start": start}


def _procedure(row: Fields, setting: Setting) -> Json:
    code = _code(row, "intervention", setting)
    return {"resourceType": "Procedure", "code": code, "performedPeriod": _period(row), **_placed(row), **_reasons(row)}


def _drug(row: Fields, setting: Setting) -> Json:
    period = _period(row)
    name = row.get("name", "")
    is_an_order = " " in name and frequency_name(name.rpartition(" ")[2])  # "tamoxifen 20 mg od"
    dosage: Json = {"text": row.get("frequency") or (name if is_an_order else None)}
    if dose := row.get("dose") or row.get("value"):
        dosage["doseQuantity"] = _quantity(dose, row.get("unit", ""), setting)
        dosage["text"] = f"{'' if dosage['doseQuantity'] else dose} {row.get('frequency', '')}"
    if "route" in row:
        dosage["route"] = _words(row["route"])
    status = "completed" if "end" in period else "active" if "open" in row else "unknown"
    resource = {"medicationCodeableConcept": _code(row, "drug", setting), "status": status, **_reasons(row)}
    if row["kind"] == "drug":
        return resource | {
            "resourceType": "MedicationStatement",
            "effectivePeriod": period,
            "dosage": [dosage],
            "dateAsserted": row.get("recorded"),
        }
    return resource | {
        "resourceType": "MedicationRequest",
        "intent": row.get("category"),
        "authoredOn": period["start"],
        "dateEnded": period.get("end"),
        "dosageInstruction": [dosage],
    }


def _vaccine(row: Fields, setting: Setting) -> Json:
    return {
        "resourceType": "Immunization",
        "vaccineCode": _code(row, "drug", setting),
        "occurrenceDateTime": row.get("date"),
    }


def _observation(row: Fields, setting: Setting) -> Json:
    value = row.get("value")
    if value is None and "value_code" not in row:
        if row["kind"] == "finding":
            return _condition(row, setting)
        if row["kind"] == "investigation" or not row.keys() & {"code", "source_code"}:
            return _procedure(row, setting) | {
                "resourceType": "DiagnosticReport",
                "effectiveDateTime": row.get("date"),
                "result": [],
                "conclusion": row.get("flag"),
            }
    resource: Json = {
        "resourceType": "Observation",
        "code": _code(row, "result", setting),
        "effectiveDateTime": row.get("date") or row.get("recorded"),
    }
    category = row.get("category", "")
    if category == _SNOMED or "value_code" in row:
        resource["valueCodeableConcept"] = _words(row.get("value_code") or value or "") | (
            {"text": value} if "value_code" in row else {}
        )
    elif value is None:
        resource["dataAbsentReason"] = {"text": "unknown"}
    elif quantity := _quantity(row.get("comparator", "") + value, row.get("unit", ""), setting):
        resource["valueQuantity"] = quantity
        limits = {side: _quantity(row[side], "", setting) for side in ("low", "high") if side in row}
        if limits:
            resource["referenceRange"] = [limits]
    else:
        resource["valueString"] = f"{value} {unit_name(row['unit']) if 'unit' in row else ''}"
    if category:
        resource["category"] = category
    if "flag" in row:
        resource["interpretation"] = {"text": row["flag"]}
    if "about" in row:
        resource["focus"] = [{"reference": f"Condition/{row['about']}"}]
    return resource | _placed(row)


def _stage(row: Fields, setting: Setting) -> Json:
    words = " ".join(row[name] for name in ("stage", "tnm", "value", "name") if name in row).replace(";", "")
    label = f"{row.get('category', '')} stage group".strip()
    about = {name: row[name] for name in ("about", "date") if name in row}
    return _observation(about | {"kind": "result", "name": label, "value": words, "value_code": words}, setting)


def _encounter(row: Fields, setting: Setting) -> Json:
    name = row.get("name", "")
    kind = "admission" if re.search(r"(?i)admi(?:ssion|tted)|inpatient", name) and "id" not in row else row["kind"]
    period = {edge: row[each] for edge, each in (("start", "date"), ("end", "end")) if each in row}
    resource = {
        "resourceType": "Encounter",
        "class": {"admission": "imp", "emergency": "emer"}.get(kind, "amb"),
        "period": period,
    }
    # A stay that is listed under an illness was for that illness.
    reason = (
        {"why": name}
        if name and "id" not in row and (known := lexicon().find(name)) and known.kind == "problem"
        else {}
    )
    return resource | {"type": [{"text": name}], **_reasons(reason | row)}


def _death(row: Fields, setting: Setting) -> Json:
    named = row.get("name", "").lower() not in ("", "death", "died", "deceased") or "source_code" in row
    cause = _code(row, "problem", setting) if named else {"text": row.get("why") or row.get("value") or "unknown"}
    code = {"coding": [{"system": _LOINC, "code": "69453-9"}], "text": "Cause of death"}
    return {
        "resourceType": "Observation",
        "code": code,
        "valueCodeableConcept": cause,
        "effectiveDateTime": row.get("date"),
    }


def _note(row: Fields, setting: Setting) -> Json:
    text = row.get("text") or row.get("value") or row.get("name", "")
    return {
        "resourceType": "DocumentReference",
        "type": {"text": row.get("name")},
        "date": row.get("date"),
        "content": [{"attachment": {"data": base64.b64encode(text.encode()).decode()}}],
    }


BUILDERS: dict[str, Callable[[Fields, Setting], Json]] = {
    "problem": _condition, "adverse event": _condition, "finding": _observation, "family history": _family,
    "allergy": _allergy, "investigation": _observation, "result": _observation, "stage": _stage,
    "intervention": _procedure, "treatment": _procedure, "drug": _drug, "prescription": _drug, "vaccine": _vaccine,
    "admission": _encounter, "emergency": _encounter, "visit": _encounter, "death": _death, "note": _note,
}  # fmt: skip


def attributes_of(row: Fields, setting: Setting) -> dict[str, Any]:
    """What a row says that a resource has no plain place for."""
    found = {}
    side = row.get("side", "").lower()
    if (side := _SIDES.get(side, side)) in ("left", "right", "bilateral"):
        found["laterality"] = side
    if grade := row.get("grade", "").lower().removeprefix("grade").strip(" g"):
        found |= {"severity": f"grade {grade}"} if row["kind"] == "adverse event" else {"grade": grade.upper()}
    if row["kind"] == "intervention":
        dose = _quantity(row.get("dose") or row.get("value", ""), row.get("unit", ""), setting)
        if dose and dose["unit"] and dose["unit"].lower() in ("gy", "cgy"):
            found["dose"] = f"{number(dose['value'] / (100 if len(dose['unit']) == 3 else 1))} Gy"
        if row.get("fractions", "").isdigit():
            found["fractions"] = row["fractions"]
    return found
