"""Notes that travel inside resources."""

import base64
import binascii
import re
from dataclasses import replace

from chronicle.core.dates import PartialDate
from chronicle.core.errors import UnreadableError
from chronicle.core.source import Document, Source
from chronicle.core.text import decode
from extract.context import Context
from extract.fhir import templated
from extract.fhir.converted import POINTER
from extract.fhir.elements import Json, day, label_of, many, plain, span
from extract.fhir.patients import differ
from extract.fhir.record import Item, Note, Record

_SUFFIXES = {"pdf": ".pdf", "html": ".html", "rtf": ".rtf", "word": ".docx"}


def narrate(record: Record, item: Item, text: str, type: str, when: PartialDate | None) -> None:
    if text.strip():
        record.notes.append(Note(item, text.replace("\r\n", "\n"), type, when))


def note(record: Record, item: Item) -> None:
    """Free text from a document or message of another format."""
    resource = item.resource
    if resource.get("text"):
        record.notes.append(
            Note(item, resource["text"], resource["type"], day(resource.get("date")), resource.get("order"))
        )


def impression(record: Record, item: Item) -> None:
    """A ClinicalImpression, whose summary is a clinician's own words."""
    when = span(item.resource, "effective")[0] or day(item.resource.get("date"))
    narrate(record, item, item.resource.get("summary") or item.resource.get("description") or "", "note", when)


def document_reference(record: Record, item: Item) -> None:
    resource = item.resource
    period = resource.get("context", {}).get("period", {})
    attachments = [content.get("attachment") or {} for content in many(resource.get("content"))]
    written = (
        period.get("start")
        or resource.get("created")
        or next((a["creation"] for a in attachments if "creation" in a), None)
    )
    when = day(written or resource.get("date") or resource.get("indexed"))
    label = plain(label_of(resource.get("type"))).lower()
    type = label if len(label) < 40 and re.search(r"(?:note|summary|letter|report)$", label) else "note"
    # Several contents are one document in several forms, so the first that can be read is enough.
    gaps = {kind: list(pointers) for kind, pointers in record.gaps.items()} if len(attachments) > 1 else None
    for attachment in sorted(
        attachments, key=lambda part: ("data" not in part, "plain" not in part.get("contentType", ""))
    ):
        if attach(record, item, attachment, type, when):
            if gaps is not None:
                record.gaps.clear()
                record.gaps.update(gaps)
            return


def attach(record: Record, item: Item, attachment: Json, type: str, when: PartialDate | None) -> bool:
    """Keep an attachment's text, or a note of why there is none. No address is ever fetched."""
    pointer = item.resource.get(POINTER, item.id)
    if not attachment.get("data"):
        binary = record.resolve(attachment.get("url"), item)
        if not binary or not (binary.resource.get("data") or binary.resource.get("content")):
            record.gaps["linked note" if attachment.get("url") else "unread note"].append(pointer)
            return False
        attachment = attachment | binary.resource | {"data": binary.resource.get("data") or binary.resource["content"]}
    try:
        text = _text(base64.b64decode(attachment["data"]), attachment.get("contentType") or "text/plain")
    except (binascii.Error, UnreadableError):
        record.gaps["unread note"].append(pointer)
        return False
    narrate(record, item, text, type, when)
    return True


def _text(data: bytes, media_type: str) -> str:
    if media_type.startswith("text/plain"):
        return data.decode() if data.isascii() and b"\0" not in data else decode(data)
    suffix = next((suffix for word, suffix in _SUFFIXES.items() if word in media_type), None)
    if not suffix and (not media_type.startswith("text/") or "xml" in media_type):
        raise UnreadableError("it is not a document")
    from extract.letters import text_of

    return text_of(data, "attachment" + (suffix or ".txt"))


def read_notes(record: Record, context: Context) -> list[Source]:
    """Each note once, however many resources carry it."""
    distinct: dict[tuple[str, str], Note] = {}
    documents_first = sorted(
        record.notes, key=lambda n: (n.item.resource["resourceType"] != "DocumentReference", n.item.id, n.text)
    )
    dated: dict[str, str] = {}
    for note in documents_first:
        words = " ".join(note.text.split())
        # A whole letter filed twice is one letter; the same two words on two days are two reports.
        when = note.date.iso if note.date else ""
        distinct.setdefault((words, dated.setdefault(words, when) if len(words) > 200 else when), note)
    sources, names, printed = [], set(), []
    for note in distinct.values():
        name = f"{note.item.source}#{note.item.resource.get(POINTER, note.item.id)}"
        while name in names:
            name += "+"
        names.add(name)
        text = note.text
        if templated.is_templated(text) and not (text := templated.additions(record, text)).strip():
            printed.append((note.date.iso if note.date else "", name, note))
        else:
            # A pathology report is filed under the day on which its specimen was taken.
            collected = note.date if note.type == "histopathology report" else None
            document = Document(name=name, type=note.type, date=note.date, collected=collected)
            sources.append(_free_text(record, replace(note, text=text), document, context, note.text))
    if printed:
        _, name, note = max(printed, key=lambda found: found[:2])
        record.uncounted["notes that repeat coded entries"] += len(printed)
        sources += templated.allergy_status(record, note, Document(name=name, type=note.type, date=note.date))
    return sources


def _free_text(record: Record, note: Note, document: Document, context: Context, original: str) -> Source:
    from extract.letters.header import header
    from extract.notes.reading import read_note

    head = header(note.text, document.name)
    if record.person and head.person and differ(record.person, head.person):
        record.gaps["stranger's note"].append(note.item.resource.get(POINTER, note.item.id))
        return Source(name=document.name)
    if not document.date:
        document = document.model_copy(update={"date": head.document.date, "date_mdy": head.document.date_mdy})
    source = read_note(document, note.text, context, record.person, order=note.order)
    statements = tuple(said.model_copy(update={"record": note.item.record}) for said in source.statements)
    # A note's name is a pointer, which means nothing to a report's reader.
    notices = tuple(notice.replace(document.name, f"a note in {note.item.source}") for notice in source.notices)
    notices = tuple(notice[0].upper() + notice[1:] for notice in notices)
    return source.model_copy(update={"statements": statements, "texts": {document.name: original}, "notices": notices})
