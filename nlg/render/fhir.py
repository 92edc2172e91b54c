"""A report as an International Patient Summary: a FHIR R4 document Bundle."""

import uuid
from collections.abc import Callable, Collection, Mapping, Sequence
from html import escape
from typing import Any

import orjson

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Report
from nlg.realise import dates
from nlg.realise.english import capitalised
from nlg.realise.phrases import dosage, noun_phrase
from nlg.render import fhir_entries as entries
from nlg.render.captions import period_words, status_words, told_events
from nlg.render.fhir_entries import Json, concept
from nlg.render.paged import FOOTER, Block, blocks, dated, legible

LOINC = "http://loinc.org"
Entry = Callable[[Event, Chronicle, Json], Json]
# By LOINC code: the title, the kind of entry and, for the three that are required, what to say when there is none.
SECTIONS: dict[str, tuple[str, Entry, str | None]] = {
    "11450-4": ("Problems", entries.condition, "No ongoing problem is listed."),
    "48765-2": ("Allergies and intolerances", entries.allergy, "No allergies are recorded."),
    "10160-0": ("Medication summary", entries.medication, "No current drug is listed."),
    "47519-4": ("History of procedures", entries.procedure, None),
    "11348-0": ("History of past illness", entries.condition, None),
}


def render(report: Report, chronicle: Chronicle, cite: bool, texts: Mapping[str, str]) -> bytes:
    """Ids come from the content and dates from the record, so the same report gives the same bytes."""
    story = _narrative([Block("text", legible(report.banner)), *blocks(report, chronicle, cite), Block("note", FOOTER)])
    document = uuid.uuid5(uuid.NAMESPACE_OID, story["div"] + chronicle.model_dump_json(include={"events"}))
    resources: list[Json] = []

    def add(key: str, resource: Json) -> Json:
        name = uuid.uuid5(document, key)
        resources.append({"fullUrl": name.urn, "resource": {"resourceType": None, "id": str(name), **resource}})
        return {"reference": name.urn}

    subject = add("patient", entries.patient(chronicle.patient))
    author = add("author", {"resourceType": "Device", "deviceName": [{"name": "Chronicle", "type": "model-name"}]})
    told = told_events(report, chronicle)
    listed: dict[str | None, list[Event]] = {}
    for event in chronicle.events:
        # What a referral withholds, such as abuse, must not travel in the entries beside it.
        if report.kind != "referral" or event.id in told or event.kind == "allergy":
            listed.setdefault(_section_of(event, chronicle, told), []).append(event)
    sections: list[Json] = [{"title": "Summary", "code": concept(LOINC, "11329-0"), "text": story}]
    for code, (title, entry, none) in SECTIONS.items():
        section: Json = {"title": title, "code": concept(LOINC, code)}
        if events := listed.get(code):
            found = [add(e.id, {**entry(e, chronicle, subject), "note": _doubts(e, report)}) for e in events]
            lines = [Block("item", legible(_line(event, chronicle))) for event in events]
            sections.append({**section, "text": _narrative(lines), "entry": found})
        elif none:
            # "nilknown" would claim that a clinician has looked and found none.
            reason = concept(f"{entries.TERMINOLOGY}/list-empty-reason", "unavailable")
            sections.append({**section, "text": _narrative([Block("text", none)]), "emptyReason": reason})
    composition = {
        "resourceType": "Composition",
        "text": _narrative([Block("title", "Patient summary"), Block("text", legible(report.banner))]),
        "status": "preliminary",
        "type": concept(LOINC, "60591-5"),
        "subject": subject,
        "date": dated(chronicle).date().isoformat(),
        "author": [author],
        "title": "International Patient Summary",
        "section": sections,
    }
    add("composition", composition)
    bundle = {
        "resourceType": "Bundle",
        "identifier": {"system": "urn:ietf:rfc:3986", "value": document.urn},
        "type": "document",
        "timestamp": dated(chronicle).isoformat(),
        "entry": [resources.pop(), *resources],  # the Composition must come first
    }
    return orjson.dumps(_pruned(bundle), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _section_of(event: Event, chronicle: Chronicle, told: Collection[str]) -> str | None:
    classes = set(event.classes)
    if event.kind == "allergy":
        return "48765-2" if event.real or event.status == "suspected" or "none known" in classes else None
    if event.kind == "drug":
        going_on = event.real and event.state == "active" and not chronicle.patient.deceased
        return "10160-0" if going_on and "vaccine" not in classes else None
    if event.id not in told and (classes & {"routine", "social", "generic", "finding"} or not event.real):
        return None
    if event.kind == "problem" and (event.real or event.status == "suspected"):
        if event.state == "resolved":
            return "11348-0"
        return "11450-4" if "symptom" not in classes or chronicle.is_current(event) else None
    return "47519-4" if event.kind == "intervention" and event.status == "occurred" else None


def _line(event: Event, chronicle: Chronicle) -> str:
    if "none known" in event.classes:
        return f"No known {noun_phrase(event, article=False)}"
    name = noun_phrase(event, article=False, detail=event.kind != "drug")
    stale = event.last_confirmed if event.state == "active" and not chronicle.is_current(event) else None
    details = [
        dosage(event) if event.kind == "drug" else "",
        status_words(event),
        period_words(event) if event.kind != "allergy" else "",
        f"last recorded {dates.at(stale)}" if stale and event.start else "",
    ]
    return "; ".join(filter(None, [capitalised(name), *details]))


def _doubts(event: Event, report: Report) -> list[Json]:
    return [{"text": f"To check: {conflict.text}"} for conflict in report.conflicts if event.id in conflict.events]


def _narrative(content: Sequence[Block]) -> Json:
    """XHTML of the few elements that FHIR allows."""
    parts = []
    for block in content:
        tag = {"title": "h1", "heading": "h2", "item": "li"}.get(block.kind, "p")
        words = (f"<b>{escape(block.label)}</b> " if block.label else "") + escape(block.text).replace("\n", "<br/>")
        parts.append(f"<ul><li>{words}</li></ul>" if tag == "li" else f"<{tag}>{words}</{tag}>")
    body = "".join(parts).replace("</ul><ul>", "")
    return {"status": "additional", "div": f'<div xmlns="http://www.w3.org/1999/xhtml">{body}</div>'}


def _pruned(value: Any) -> Any:
    """FHIR's JSON has no null, empty string, empty array or empty object."""
    if isinstance(value, dict):
        return {name: kept for name, each in value.items() if (kept := _pruned(each))}
    if isinstance(value, list):
        return [kept for each in value if (kept := _pruned(each))]
    return legible(value).strip() if isinstance(value, str) else value
