"""Observations and the reports that gather them."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from chronicle.core.dates import PartialDate
from chronicle.core.statement import Link
from extract.fhir.attachments import attach, narrate
from extract.fhir.converted import POINTER
from extract.fhir.elements import (
    Json,
    amount,
    code_in,
    codes_in,
    day,
    extension,
    first,
    label_of,
    many,
    plain,
    span,
    unit_of,
)
from extract.fhir.oncology import describe
from extract.fhir.record import Item, Record, Said, status_of
from extract.fhir.terms import Term
from grammars.records import rules
from grammars.units import number

SHORT_VALUE = 60  # characters
_SENSITIVITIES = ("susceptible", "resistant", "intermediate", "indeterminate")


@lru_cache(maxsize=8192)
def _unit(written: str | None, site: str) -> str:
    return unit_of({"unit": written})


@lru_cache(maxsize=8192)
def _role(term: Term, site: str) -> tuple[str | None, str | None]:
    table, label, codes = rules(site), term.label or "", tuple(code.code for code in term.codes)
    role = table.entry("roles", label, codes)
    return role, None if role else table.entry("markers", label, codes)


def when_of(record: Record, item: Item) -> PartialDate | None:
    resource = item.resource
    start, end = span(resource, "effective")
    return start or end or day(resource.get("issued"), "noted") or record.visit_day(item)


def _categorise(record: Record, said: Said) -> None:
    if said.term.known and "vital" not in said.classes:
        return
    table = record.rules.tables["categories"]
    for code in codes_in(said.item.resource.get("category")):
        for name in table.get(code.lower(), ()):
            if name not in said.classes and (name == "routine" or not said.term.known):
                said.classes += (name,)


def value_of(record: Record, holder: Json) -> dict[str, str]:
    """The attributes of a value[x], with its interpretation."""
    found: dict[str, str] = {}
    quantity = holder.get("valueQuantity")
    if quantity and quantity.get("value") is not None:
        found["value"] = number(quantity["value"])
        if unit := _unit(quantity.get("unit") or quantity.get("code"), record.site):
            found["unit"] = unit
        if "comparator" in quantity:
            found["comparator"] = quantity["comparator"]
    elif words := _other_value(record, holder):
        found["value"] = words
    if "interpretation" in holder or "referenceRange" in holder:
        table = record.rules.tables["interpretations"]
        flags = (
            table.get(code.upper())
            for code in (*codes_in(holder.get("interpretation")), label_of(holder.get("interpretation")))
        )
        if interpretation := next(filter(None, flags), None) or _against_range(
            quantity, many(holder.get("referenceRange"))
        ):
            found["interpretation"] = interpretation
    return found


def _other_value(record: Record, holder: Json) -> str:
    if concept := holder.get("valueCodeableConcept"):
        return re.sub(r"^.* result (normal|abnormal)$", r"\1", record.words(concept))
    if (text := holder.get("valueString")) is not None:
        return plain(text).rstrip(".")
    if (count := holder.get("valueInteger")) is not None:
        return number(count)
    if (answer := holder.get("valueBoolean")) is not None:
        return "yes" if answer else "no"
    if ratio := holder.get("valueRatio"):
        return f"{amount(ratio.get('numerator'))}:{amount(ratio.get('denominator'))}"
    return amount(holder.get("valueRange"))


def _against_range(quantity: Json | None, ranges: list[Json]) -> str | None:
    """Only where one range, in the same unit, leaves no doubt."""
    if len(ranges) != 1 or not quantity or "comparator" in quantity or quantity.get("value") is None:
        return None
    low, high = (ranges[0].get(side) or {} for side in ("low", "high"))
    if any(limit and unit_of(limit) not in ("", unit_of(quantity)) for limit in (low, high)):
        return None
    if float(quantity["value"]) < float(low.get("value", "-inf")):
        return "low"
    if float(quantity["value"]) > float(high.get("value", "inf")):
        return "high"
    return "normal" if "value" in low or "value" in high else None


def observation(record: Record, item: Item) -> None:
    resource = item.resource
    term = record.term("investigation", resource.get("code"))
    when = when_of(record, item)
    role, marker = _role(term, record.site)
    meaning = record.rules.meaning("result", status_of(resource))
    values = value_of(record, resource)
    if (role or marker) and meaning[0] == "occurred" and describe(record, item, term, role, marker, when, values):
        return
    if term.nothing:
        record.unnamed(item)
        return
    parts = resource.get("component")
    if not values and not parts and not resource.get("hasMember") and not resource.get("related"):
        _without_value(record, item, term, when)
        return
    said = record.say(item, term, meaning, when)
    _categorise(record, said)
    if len(values.get("value", "")) > SHORT_VALUE:
        _long_value(record, said, values)
    if marker and re.search(r"\bF?ISH\b", term.label or ""):
        said.term = replace(term, name=f"{marker} FISH ratio")
    elif role == "node count" and not values.get("value", "").isdigit():
        said.classes += ("routine",)  # a fraction of a node is no finding to tell
    elif "derivedFrom" in resource and values.get("value") in _SENSITIVITIES:
        said.term, said.classes = replace(term, name=f"{term.name} sensitivity"), ("lab", "routine")
    said.attributes |= values
    if "bodySite" in resource:
        record.place(said, resource["bodySite"])
    if members := resource.get("hasMember") or [
        r["target"] for r in many(resource.get("related")) if r.get("type") == "has-member"
    ]:
        record.link(said, "part_of", members, reverse=True)
    if parts and role == "comorbidities":
        _comorbidities(record, said, parts)
    elif parts and role != "genes studied":
        _components(record, said, parts)


def _long_value(record: Record, said: Said, values: dict[str, str]) -> None:
    """A report is read as a note. A laboratory's comment is mostly small print, so only its first sentence is kept."""
    whole = values.pop("value")
    opening = whole.partition(". ")[0]
    if {"imaging", "pathology"} & set(said.classes) or record.rules.says("report", said.term.label or ""):
        narrate(record, said.item, said.item.resource.get("valueString") or "", _report_type(said.classes), said.start)
    elif len(opening) <= 2 * SHORT_VALUE:
        values["value"] = opening


def _report_type(classes: Collection[str]) -> str:
    return (
        "histopathology report" if "pathology" in classes else "radiology report" if "imaging" in classes else "report"
    )


def _comorbidities(record: Record, whole: Said, parts: list[Json]) -> None:
    """A checklist: what is ticked is a problem, unless the Condition that it points to says so already."""
    whole.classes = ("screening", "routine")
    for place, part in enumerate(parts):
        present = record.words(part.get("valueCodeableConcept")) == "present"
        if present and not record.resolve(extension(part, "condition-reference"), whole.item):
            checked = record.term("investigation", part.get("code"))
            if "unnamed" not in checked.classes:
                problem = record.term("problem", checked.name.rpartition(": ")[2])
                record.say(whole.item, problem, start=whole.start and whole.start.with_basis("noted"), part=f"#{place}")


def _without_value(record: Record, item: Item, term: Term, when: PartialDate | None) -> None:
    resource = item.resource
    meaning = record.rules.meaning("result", status_of(resource))
    if meaning[0] == "occurred" and ("dataAbsentReason" in resource or "valueDateTime" in resource):
        record.uncounted["observations without a result"] += 1
    elif "category" in resource or any("loinc" in code.system for code in term.codes):
        _categorise(record, record.say(item, term, meaning, when))
    elif record.rules.says("note type", term.label or ""):
        narrate(record, item, resource.get("comment") or label_of(resource.get("note")), "note", when)
    elif not (term := record.term("problem", resource["code"])).nothing:
        # General practice files any clinical term, from a diagnosis to an occupation, as an observation.
        said = record.say(item, term, meaning, when and when.with_basis("by" if term.past else "noted"))
        if not term.known and term.classes == ("disorder",):
            said.classes = ("finding", "routine")
        if term.status == "family" and (member := re.match(r"Family member ?: ?(\w+)", resource.get("comment", ""))):
            said.attributes["relative"] = member[1].lower()


def _components(record: Record, whole: Said, parts: list[Json]) -> None:
    known = record.rules.tables["components"]
    pressures = {
        side: value_of(record, part).get("value")
        for part in parts
        for side in ("systolic", "diastolic")
        if any(code in known[side] for code in codes_in(part.get("code")))
    }
    if pressures.get("systolic") and pressures.get("diastolic"):
        name = record.term("investigation", "blood pressure")
        whole.term = replace(name, codes=whole.term.codes, label=whole.term.label)
        whole.classes = tuple(dict.fromkeys((*name.classes, "vital", "routine")))
        systolic, diastolic = (round(float(pressures[side] or 0)) for side in ("systolic", "diastolic"))
        whole.attributes = {"value": f"{systolic}/{diastolic}", "unit": "mmHg"}
    elif "routine" not in whole.classes:  # a questionnaire is one event, however many questions it asks
        for place, part in enumerate(parts):
            term, values = record.term("investigation", part.get("code")), value_of(record, part)
            role, marker = _role(term, record.site)
            inner = Item(
                f"{whole.id}#{place}",
                part | {POINTER: whole.evidence.pointer},
                whole.item.source,
                whole.item.record,
            )
            if (role or marker) and describe(record, inner, term, role, marker, whole.start, values):
                continue
            if (
                values
                and not term.nothing
                and "unnamed" not in term.classes
                and len(values.get("value", "")) <= SHORT_VALUE
            ):
                said = record.say(inner, term, start=whole.start)
                said.attributes |= values
                said.links.append(Link(type="part_of", target=whole.id))


def report(record: Record, item: Item) -> None:
    resource = item.resource
    term = record.term("investigation", resource.get("code"))
    when = when_of(record, item)
    label = term.label or ""
    if record.rules.says("death certificate", label):
        record.uncounted["death certificates"] += 1
        return
    categories = record.rules.tables["categories"]
    is_note = not resource.get("result") and (term.nothing or record.rules.says("note type", label))
    meaning = record.rules.meaning("result", status_of(resource))
    classes = {
        *term.classes,
        *(c for code in codes_in(resource.get("category")) for c in categories.get(code.lower(), ())),
    }
    type = "note" if is_note else _report_type(classes)
    if "pathology" in classes and not term.known and re.search(r"report|study|panel|narrative", term.name):
        term = replace(record.term("investigation", "histology"), codes=term.codes, label=term.label)
    if meaning[0] == "occurred":
        for attachment in many(resource.get("presentedForm")):
            attach(record, item, attachment, type, when)
    conclusion = " ".join((resource.get("conclusion") or "").split())
    if len(conclusion.split()) > 1:
        narrate(record, item, resource["conclusion"], type, when)
    if is_note:
        return
    said = record.say(item, term, meaning, when)
    _categorise(record, said)
    if conclusion.lower().rstrip(".") in ("normal", "abnormal"):
        said.attributes["interpretation"] = conclusion.lower().rstrip(".")
    record.link(said, "part_of", resource.get("result"), reverse=True)
    for place, concept in enumerate(many(resource.get("conclusionCode") or resource.get("codedDiagnosis"))):
        finding = record.term("problem", concept)
        if code_in(first(concept)) == "17621005" or finding.name in ("normal", "negative"):  # SNOMED CT: normal
            said.attributes["interpretation"] = "normal"
        elif not finding.nothing:
            found = record.say(item, finding, start=when and when.with_basis("noted"), recorded=when, part=f"#{place}")
            said.links.append(Link(type="revealed", target=found.id))
