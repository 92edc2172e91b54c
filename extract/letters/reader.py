"""Files of documents into slices, and slices into statements."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import orjson

from chronicle.core.dates import DateOrder
from chronicle.core.errors import UnreadableError
from chronicle.core.person import Person
from chronicle.core.source import Document, Failure, Slice, Source, joined
from chronicle.core.terms import Evidence
from extract.context import Context
from extract.inputs.file import File
from extract.inputs.limits import DOCUMENT_FILE
from extract.letters import transcripts
from extract.letters.conversion import convert
from extract.letters.header import header
from extract.letters.person import described_sex
from extract.letters.splitting import parts_of
from extract.times import order_of

# What is kept where a slice is not one whole file: one patient's documents, or the files of one conversation.
_PIECES, _SPEAKERS = b"\x00pieces\n", b"\x00speakers\n"
_PADDING = 20_000_000  # characters that may be spent on keeping offsets true to a file of many documents
_LICENCE = re.compile(
    r"(?i)permission is hereby granted|apache license|creative commons|general public license|open database license"
)
_LOG_LINE = re.compile(r"(?m)^\W?\d{4}-\d\d-\d\d[ T][\d:.,+Z-]+\W+(?:INFO|DEBUG|WARN|ERROR|TRACE)")


@dataclass(frozen=True, slots=True)
class Piece:
    """One document of a file."""

    name: str
    text: str
    offset: int = 0  # where it starts in the file's text
    heading: str = ""  # the top of the list that it is one case of
    order: DateOrder | None = None  # what the whole file proves
    unread_pages: Sequence[int] = ()


def slices(files: Sequence[File], context: Context) -> Iterator[Slice | Failure]:
    conversations: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for file in files:
        try:
            data = file.read(DOCUMENT_FILE)
            converted = convert(data, file.name)
            if transcripts.is_timed(converted.text):
                conversations[transcripts.conversation_of(file.name)][file.name] = converted.text
                continue
            patients = _pieces(file.name, converted.text, converted.unread_pages)
        except UnreadableError as error:
            yield Failure(file.name, str(error))
            continue
        for pieces in patients:
            person = _person(pieces, context)
            if person or not _is_clutter(converted.text):
                content = data if len(patients) == 1 else _PIECES + orjson.dumps(pieces)
                yield Slice(file.name, "letters", content, person, parsed=pieces)
    for texts in conversations.values():
        if transcripts.merged(texts).text.strip():
            yield Slice(min(texts), "letters", _SPEAKERS + orjson.dumps(texts), None)
        else:
            yield Failure(min(texts), "the transcript holds no words; ask for a fresh copy")


def opening(slice: Slice) -> str:
    """The top of a fresh slice's first document, where its patient is named."""
    return str(slice.parsed[0].text[:500]) if slice.parsed else ""


def _is_clutter(text: str) -> bool:
    return bool(_LICENCE.search(text, 0, 400)) or len(_LOG_LINE.findall(text[:2000])) * 2 > text[:2000].count("\n") > 0


def _pieces(name: str, text: str, unread_pages: Sequence[int]) -> list[list[Piece]]:
    """Each patient's documents."""

    parts = parts_of(text)
    if len(parts) == 1:
        return [[Piece(name, text, unread_pages=unread_pages)]]

    padded, order = len(parts) * len(text) <= _PADDING, order_of(text)
    first = header(text[: parts[0].end], name, order).document
    heading = _heading(first)
    patients = defaultdict(list)
    for number, part in enumerate(parts, 1):
        words, offset = text[part.start : part.end], part.start * padded
        piece = Piece(f"part {number}/{name}", words, offset, heading * part.listed, order, unread_pages)
        patients[part.patient].append(piece)
    return list(patients.values())


def _heading(document: Document) -> str:
    return document.model_dump_json(include={"name", "type", "date", "date_mdy"})


def _person(pieces: Sequence[Piece], context: Context) -> Person | None:

    named = header(pieces[0].text, pieces[0].name, pieces[0].order or context.date_order).person
    return named or (Person(sex=sex) if (sex := described_sex(pieces[0].text)) else None)


def read(slice: Slice, context: Context) -> Source:
    if slice.content.startswith(_SPEAKERS):
        return _conversation(slice, orjson.loads(slice.content[len(_SPEAKERS) :]), context)
    pieces = slice.parsed
    if pieces is None and slice.content.startswith(_PIECES):
        pieces = [Piece(**piece) for piece in orjson.loads(slice.content[len(_PIECES) :])]
    elif pieces is None:
        converted = convert(slice.content, slice.name)
        pieces = [piece for each in _pieces(slice.name, converted.text, converted.unread_pages) for piece in each]
    person = _person(pieces, context) or slice.person
    notices: tuple[str, ...] = ()
    if pages := pieces[0].unread_pages:
        which = (
            f"Page {pages[0]} of {slice.name} is a scan"
            if len(pages) == 1
            else f"{len(pages)} pages of {slice.name} are scans"
        )
        notices = (f"{which} with no text, and could not be read.",)
    whole = Source(name=slice.name, origin=slice.origin, person=person, notices=notices)
    return joined(whole, *(_note(piece, person, context) for piece in pieces))


def _note(piece: Piece, person: Person | None, context: Context) -> Source:
    from extract.notes.reading import read_note

    found = header(piece.text, piece.name, piece.order or context.date_order)
    document, order = found.document, found.order or piece.order
    if piece.heading:
        document = Document.model_validate_json(piece.heading).model_copy(update={"name": piece.name})
    source = read_note(document, piece.text, context, person, found.end, order)
    source = source.model_copy(update={"order": source.order or order})
    if not piece.offset:
        return source
    texts = {piece.name: " " * (piece.offset - 1) + "\n" + piece.text}
    return _moved(source, lambda place: _shifted(place, piece.offset)).model_copy(update={"texts": texts})


def _shifted(place: Evidence, offset: int) -> Evidence:
    if place.start is None or place.end is None:
        return place
    return place.model_copy(update={"start": place.start + offset, "end": place.end + offset})


def _moved(source: Source, move: Callable[[Evidence], Evidence]) -> Source:
    statements = (each.model_copy(update={"evidence": tuple(map(move, each.evidence))}) for each in source.statements)
    return source.model_copy(update={"statements": tuple(statements)})


def _conversation(slice: Slice, texts: dict[str, str], context: Context) -> Source:
    from extract.notes.reading import read_note

    conversation = transcripts.merged(texts)
    document = header("", slice.name, context.date_order).document.model_copy(update={"type": "transcript"})
    source = read_note(document, conversation.text, context, slice.person)
    documents = tuple(document.model_copy(update={"name": name}) for name in texts)
    moved = _moved(source, lambda place: conversation.original(place, texts))
    return moved.model_copy(update={"name": slice.name, "person": slice.person, "documents": documents, "texts": texts})
