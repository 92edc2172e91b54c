"""Notes that Synthea prints from the coded record.

Their lists retell every past problem and drug without dates or status, so reading them as prose would date old events
anew. Only what the codes lack is taken: the complaints, and any line that a person added.
"""

import re

from chronicle.core.source import Document, Source
from chronicle.core.statement import Statement
from chronicle.core.terms import Evidence
from extract.fhir.record import Note, Record

_COMPLAINTS = r"# Chief Complaint\n((?:- .*\n)+)"
_NO_ALLERGIES = "No Known Allergies"


def is_templated(text: str) -> bool:
    return "# Chief Complaint\n" in text[:40] and "# Assessment and Plan\n" in text and "\n## Plan" in text


def read(record: Record, note: Note, document: Document) -> tuple[Source, str]:
    """The note's complaints, and its text with all that the template wrote blanked out."""
    text, statements = note.text, []

    def said(kind: str, words: str, place: int, **fields: object) -> Statement:
        evidence = Evidence(source=document.name, start=place, end=place + len(words), quote=words)
        common = {"id": f"{document.name}#at{place}", "kind": kind, "recorded": note.date, "record": note.item.record}
        return Statement.model_validate(common | fields | {"evidence": (evidence,)})

    block = re.search(_COMPLAINTS, text)
    for line in re.compile(r"- (.+)").finditer(text, *block.span(1)) if block else ():
        term = record.term("problem", line[1])
        if term.kind == "problem" and not term.nothing:
            attributes = dict(term.attributes) | {"role": "complaint"}
            classes = term.classes if term.known else (*term.classes, "symptom")
            when = note.date and note.date.with_basis("noted")
            statements.append(
                said(
                    "problem",
                    line[1],
                    line.start(1),
                    name=term.name,
                    classes=classes,
                    start=when,
                    attributes=attributes,
                )
            )
    if (place := text.find(_NO_ALLERGIES)) >= 0:
        statements.append(
            said("allergy", _NO_ALLERGIES, place, name="allergies", classes=("none known",), status="absent")
        )
    template = "|".join(record.rules.tables["template"])
    rest = re.sub(template, lambda match: " " * len(match[0]), text, flags=re.M)
    source = Source(
        name=document.name, statements=tuple(statements), documents=(document,), texts={document.name: text}
    )
    return source, rest


def with_latest_allergy_status(record: Record, sources: list[Source]) -> list[Source]:
    """The template's "No Known Allergies" stands once, and only where the codes say nothing about allergies."""

    def templated(statement: Statement) -> bool:
        return statement.kind == "allergy" and "#at" in statement.id

    denials = [statement for source in sources for statement in source.statements if templated(statement)]
    if not denials:
        return sources
    coded = any(said.term.kind == "allergy" for said in record.said)
    latest = None if coded else max(denials, key=lambda said: (said.recorded.iso if said.recorded else "", said.id))
    kept = []
    for source in sources:
        statements = tuple(said for said in source.statements if said is latest or not templated(said))
        if statements or not source.statements:
            kept.append(source.model_copy(update={"statements": statements}))
        else:
            record.uncounted["notes that repeat coded entries"] += 1
    return kept
