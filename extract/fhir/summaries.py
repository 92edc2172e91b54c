"""What a patient summary's Composition, and a general practice's Lists, say beyond their entries."""

import base64
import html
import re

from extract.fhir.attachments import attach
from extract.fhir.converted import POINTER
from extract.fhir.elements import Json, code_in, codes_in, day, label_of, many
from extract.fhir.problems import allergy
from extract.fhir.record import Item, Record
from extract.fhir.terms import Term

_ALLERGY_SECTIONS = {"48765-2", "886921000000105"}


def composition(record: Record, item: Item) -> None:
    resource = item.resource
    written = day(resource.get("date"))
    if written and not (record.written and written.before(record.written)):
        record.written = written
    sections = many(resource.get("section"))
    for place, section in enumerate(sections):
        sections += many(section.get("section"))
        _nil_known(record, item, section, f"#{place}")
        div = section.get("text", {}).get("div")
        if div and not any(key in section for key in ("entry", "emptyReason", "section")):
            kind = record.rules.entry("sections", section.get("title") or "", tuple(codes_in(section.get("code"))))
            words = " ".join(re.sub(r"<[^<>]*>", " ", div).split())
            if kind in ("plan", "instructions"):
                record.uncounted["sections of advice or administration"] += 1
            elif len(words) > 150 or not re.search(record.rules.tables["narrative"]["nothing"], words, re.I):
                _read_narrative(record, item, section, div)


def _read_narrative(record: Record, item: Item, section: Json, div: str) -> None:
    title = html.escape(section.get("title") or label_of(section.get("code")))
    page = f"<html><body><p>{title}:</p>{div}</body></html>"
    attach(
        record, item, {"contentType": "text/html", "data": base64.b64encode(page.encode())}, "summary", record.written
    )


def listing(record: Record, item: Item) -> None:
    """GP Connect keeps ended allergies inside their List, and nowhere else."""
    _nil_known(record, item, item.resource, "")
    for inner in many(item.resource.get("contained")):
        if inner.get("resourceType") == "AllergyIntolerance":
            allergy(record, Item(f"{item.id}#{inner.get('id')}", inner | {POINTER: item.id}, item.source, item.record))


def _nil_known(record: Record, item: Item, section: Json, part: str) -> None:
    """Only "nil known" denies; "unavailable" and "not asked" say nothing."""
    if code_in(section.get("emptyReason")) == "nilknown" and _ALLERGY_SECTIONS & set(codes_in(section.get("code"))):
        term = Term("allergy", "allergies", ("none known",), label="nil known")
        record.say(item, term, ("absent", "active", None), recorded=day(item.resource.get("date")), part=part)
