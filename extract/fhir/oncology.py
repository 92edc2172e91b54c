"""Observations that describe a cancer or the patient's state, as mCODE and its forerunners record them."""

import re
from collections import defaultdict
from dataclasses import replace

from chronicle.core.dates import PartialDate
from chronicle.core.statement import Link
from extract.fhir.elements import Json, codes_in, extension, first, label_of, many
from extract.fhir.record import Item, Record, Said
from extract.fhir.staging import categories, stage_attributes, stage_type
from extract.fhir.terms import Term
from grammars.units import number

# The name and class of the assessment that holds each attribute.
_HOLDERS = {
    "stage": ("stage", "stage"),
    "tnm": ("stage", "stage"),
    "grade": ("grade", "grade"),
    "gleason": ("Gleason score", "grade"),
    "histology": ("histology", "tumour"),
    "size": ("tumour size", "tumour"),
    "nodes_involved": ("nodal status", "tumour"),
    "nodes_examined": ("nodal status", "tumour"),
    "margins": ("margin status", "tumour"),
}


def describe(
    record: Record,
    item: Item,
    term: Term,
    role: str | None,
    marker: str | None,
    when: PartialDate | None,
    values: dict[str, str],
) -> bool:
    """Say what the observation means. False leaves it to be told as a plain result."""
    resource = item.resource
    concept = resource.get("valueCodeableConcept")
    value = values.get("value") or next(iter(codes_in(concept)), "")
    if role in ("smoking", "cause of death", "metastasis site"):
        return bool(value) and _other_event(record, item, term, role, when, value)
    if role in ("ECOG", "Karnofsky"):
        score = re.search(r"(?<![\w.-])\d{1,3}(?![\w.-])", value)
        attributes = {"value": f"{role} {score[0]}"} if score else {}
        name, kind = "performance status", "performance status"
    elif role == "disease status":
        attributes = {"value": record.rules.told(role, values["value"])} if "value" in values else {}
        name, kind = role, role
    elif role == "variant" or marker:
        marker, result = (marker, _marker_result(record, values)) if marker else _variant(record, resource, value)
        attributes = {f"marker:{marker}": result} if marker and result else {}
        name, kind = f"{marker} status", "marker"
    else:
        attributes = _tumour(record, resource, term, role or "", value, values)
        name, kind = _HOLDERS.get(next(iter(attributes), ""), ("", ""))
    if not attributes:
        return False
    said = record.say(item, Term("assessment", name, (kind,), codes=term.codes, label=term.label), start=when)
    said.attributes = attributes
    focus = resource.get("focus") or extension(resource, "related-condition", "relatedcancercondition-extension")
    for reference in many(focus):
        if (found := record.resolve(reference, item)) and found.resource["resourceType"] == "Condition":
            said.links.append(Link(type="describes", target=found.id))
    return True


def _tumour(
    record: Record, resource: Json, term: Term, role: str, value: str, values: dict[str, str]
) -> dict[str, str]:
    parts = many(resource.get("component"))
    if role.endswith("stage"):
        written = label_of(resource.get("valueCodeableConcept")) or value
        about = f"{role} {term.label} {label_of(resource.get('method'))}"
        coded = (stage_attributes(words, about) for words in (written, *codes_in(resource.get("valueCodeableConcept"))))
        return next(filter(None, coded), {})
    if role.endswith("category"):
        type = stage_type(f"{role} {term.label}")
        written = label_of(resource.get("valueCodeableConcept")) or resource.get("valueString") or ""
        found = categories(written) or categories(" ".join(codes_in(resource.get("valueCodeableConcept"))))
        tnm = " ".join(category if category[0].islower() else type[:1] + category for category in found.values())
        return ({"tnm": tnm} | ({"stage_type": type} if type else {})) if tnm else {}
    if role == "size":
        sizes = [part["valueQuantity"] for part in (resource, *parts) if "value" in part.get("valueQuantity", ())]
        scales = {"cm": 10, "centimeters": 10, "mm": 1, "millimeters": 1}
        lengths = [float(size["value"]) * scales.get(size.get("code") or size.get("unit"), 0) for size in sizes]
        longest = max(lengths, default=0)
        return {"size": f"{number(round(longest) if longest >= 5 else round(longest, 1))} mm"} if longest else {}
    if role.startswith("nodes "):
        counts = {role.replace(" ", "_"): value} if value.isdigit() else {}
        examined = record.rules.tables["roles"]["nodes examined"]["codes"]
        for part in parts:
            if "value" in part.get("valueQuantity", ()) and set(codes_in(part.get("code"))) & set(examined):
                counts["nodes_examined"] = number(part["valueQuantity"]["value"])
        return counts
    if role == "margins":
        return {role: words} if (words := record.rules.told(role, value)) in ("clear", "involved") else {}
    if role == "histology":
        return {role: name} if (name := record.histology(resource.get("valueCodeableConcept") or value)) else {}
    if role == "gleason":
        return (
            {role: score[0].replace(" ", "")}
            if (score := re.search(r"[3-5] ?\+ ?[3-5]|\b(?:10|[2-9])\b", value))
            else {}
        )
    if role == "grade" and (grade := re.search(r"\b(?:G|grade )?([1-4]|IV|I{1,3})\b|\b(low|high)", value, re.I)):
        return {role: {"I": "1", "II": "2", "III": "3", "IV": "4"}.get(grade[1], grade[1]) or grade[2].lower()}
    return {}


def _marker_result(record: Record, values: dict[str, str]) -> str:
    """A ratio or a level is left as a result: calling it positive would be the reader's own judgement."""
    value = values.get("value", "")
    if values.get("unit") == "%":
        return f"{value}%"
    verdict = re.search(record.rules.tables["patterns"]["marker result"], value, re.I)
    return verdict[0].lower() if verdict else ""


def _variant(record: Record, resource: Json, value: str) -> tuple[str | None, str]:
    wanted = record.rules.tables["components"]["gene"]
    genes = (
        part.get("valueCodeableConcept")
        for part in many(resource.get("component"))
        if set(codes_in(part.get("code"))) & set(wanted)
    )
    studied = first(list(genes))
    symbols = (record.rules.tables["genes"].get(code.removeprefix("HGNC:")) for code in codes_in(studied))
    gene = next(filter(None, symbols), label_of(studied).removesuffix(" gene"))
    result = {"present": "variant present", "positive": "variant present", "absent": "wild-type"}.get(value.lower(), "")
    return gene or None, result


def _other_event(record: Record, item: Item, term: Term, role: str, when: PartialDate | None, value: str) -> bool:
    concept = item.resource.get("valueCodeableConcept") or value
    if role == "smoking":
        habit = Term("investigation", "smoking status", ("screening", "routine"), codes=term.codes, label=term.label)
        if words := record.rules.told(role, value):
            record.say(item, habit, start=when).attributes["value"] = words
    elif role == "cause of death":
        died = record.person.death_date if record.person else None
        said = record.say(
            item,
            Term("death", "death", codes=term.codes, label=term.label),
            start=died or (when and when.with_basis("by")),
        )
        if not (cause := record.term("problem", concept)).nothing:
            said.attributes["cause"] = cause.phrase
    elif site := dict(record.term("site", concept).attributes).get("site"):
        spread = replace(record.term("problem", f"{site} metastases"), codes=term.codes, label=term.label)
        record.say(item, spread, start=when and when.with_basis("noted"))
    elif value.lower() == "none":
        spread = replace(record.term("problem", "metastatic disease"), codes=term.codes, label=term.label)
        record.say(item, spread, ("absent", "unknown", None), recorded=when)
    else:
        return False
    return True


def gather(record: Record) -> None:
    """Join the T, N and M of one staging, and the two counts of one node dissection, which come as separate results."""
    groups: dict[object, list[Said]] = defaultdict(list)
    for said in record.said:
        if (
            said.term.kind == "assessment"
            and "stage" not in said.attributes
            and said.term.name in ("stage", "nodal status")
        ):
            foci = tuple(sorted(link.target for link in said.links))
            groups[said.term.name, said.start, said.attributes.get("stage_type"), foci].append(said)
    dropped: set[int] = set()
    for group in groups.values():
        group.sort(key=lambda said: said.id)
        if group[0].term.name == "stage":
            found = [pair for said in group for pair in categories(said.attributes.get("tnm", "")).items()]
        else:
            found = [pair for said in group for pair in said.attributes.items()]
        parts = dict(found)
        together = len(parts) == len(set(found))  # two values for one part are a disagreement, and stay apart
        for said in group[:1] if together else group:
            if said.term.name == "nodal status":
                _count_nodes(said, parts if together else said.attributes)
            elif together and parts:
                said.attributes["tnm"] = " ".join(parts[axis] for axis in "TNM" if axis in parts)
        if together:
            group[0].also = tuple(said.evidence for said in group[1:])
            dropped.update(map(id, group[1:]))
    if dropped:
        record.said = [said for said in record.said if id(said) not in dropped]


def _count_nodes(said: Said, counts: dict[str, str]) -> None:
    involved, examined = counts.get("nodes_involved"), counts.get("nodes_examined")
    if involved is None:
        said.term = replace(said.term, kind="investigation", name="count of lymph nodes examined")
        said.classes, said.attributes = ("pathology",), {"value": examined or ""}
    else:
        said.attributes = {"nodes": f"{involved} of {examined}" if examined else involved}
