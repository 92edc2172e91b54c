"""A report as a run of styled blocks, which Word, PDF and FHIR narrative each lay out in their own way."""

import re
import unicodedata
from datetime import UTC, datetime, time
from typing import Literal, NamedTuple

from chronicle.core.graph import Chronicle
from chronicle.core.report import Report
from nlg.render.citations import Citations
from nlg.render.text import checks, printable, words_of

INK, QUIET, ACCENT = (28, 40, 51), (83, 97, 110), (20, 88, 127)
FOOTER = "Written by Chronicle from the patient's record."
_NOT_XML = re.compile("[\ufffe\uffff]")


class Block(NamedTuple):
    kind: Literal["title", "heading", "text", "item", "line", "note"]
    text: str
    label: str = ""


def legible(text: str) -> str:
    return unicodedata.normalize("NFC", _NOT_XML.sub(" ", printable(text)))


def dated(chronicle: Chronicle) -> datetime:
    """A document bears its record's last date, never today's."""
    return (
        datetime.combine(chronicle.as_of.latest, time(), UTC) if chronicle.as_of else datetime(1970, 1, 1, tzinfo=UTC)
    )


def blocks(report: Report, chronicle: Chronicle, cite: bool) -> list[Block]:
    """All but the banner, which goes at the top of each page."""
    if report.text is not None:
        return [Block("line", legible(line)) for line in report.text.rstrip().splitlines()]
    citations = Citations(chronicle) if cite else None
    found = [Block("title", report.title)]
    for section in report.sections:
        if section.title:
            found.append(Block("heading", section.title))
        kind: Literal["item", "text"] = "item" if section.style == "list" else "text"
        found += [Block(kind, words_of(each, citations), _lead_in(each.label)) for each in section.paragraphs]
        found += [Block("line", remark) for remark in section.remarks]
    if report.conflicts:
        found.append(Block("heading", "To check"))
        found += [Block("item", line.removeprefix("To check: ")) for line in checks(report, citations)]
    found += [Block("note", notice) for notice in report.notices]
    if citations:
        found += [Block("heading", "Sources"), *(Block("note", line) for line in citations.references())]
    return [Block(block.kind, legible(block.text), legible(block.label)) for block in found]


def _lead_in(label: str | None) -> str:
    return f"{label}:" if label and not label.endswith(("?", ":")) else label or ""
