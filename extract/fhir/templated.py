"""Notes that Synthea prints from the coded record.

Their lists retell every past problem and drug without dates or status, and their complaints are those of the patient's
last years, whatever the note's date. Only the allergy status is taken, and any line that a person added.
"""

import re

from chronicle.core.source import Document, Source
from chronicle.core.statement import Statement
from chronicle.core.terms import Evidence
from extract.fhir.record import Note, Record

_NO_ALLERGIES = "No Known Allergies"


def is_templated(text: str) -> bool:
    return "# Chief Complaint\n" in text[:40] and "# Assessment and Plan\n" in text and "\n## Plan" in text


def additions(record: Record, text: str) -> str:
    """The text with all that the template wrote blanked out, so that offsets still hold."""
    return re.sub("|".join(record.rules.tables["template"]), lambda match: " " * len(match[0]), text, flags=re.M)


def allergy_status(record: Record, note: Note, document: Document) -> list[Source]:
    """The note's "No Known Allergies", where the codes say nothing about allergies."""
    place = note.text.find(_NO_ALLERGIES)
    if place < 0 or any(said.term.kind == "allergy" for said in record.said):
        return []
    denial = Statement(
        id=f"{document.name}#allergies",
        kind="allergy",
        name="allergies",
        classes=("none known",),
        status="absent",
        recorded=note.date,
        evidence=(Evidence(source=document.name, start=place, end=place + len(_NO_ALLERGIES), quote=_NO_ALLERGIES),),
        record=note.item.record,
    )
    return [Source(name=document.name, statements=(denial,), documents=(document,), texts={document.name: note.text})]
