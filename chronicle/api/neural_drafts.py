"""Machine drafts: SOAP notes, closing letters and summaries of long documents."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from chronicle.core.errors import UnreadableError
from chronicle.core.graph import Chronicle
from chronicle.core.source import Failure
from chronicle.core.text import decode
from extract.letters.conversion import Converted, convert
from neural import models
from neural.check.verdicts import Checker
from neural.conversation import audio, transcript
from neural.conversation import soap as notes
from neural.documents.summary import summary
from neural.generation.writer import Search, Writer, writer
from neural.letters import encounter
from neural.letters.epicrisis import epicrisis as letter
from neural.note import EXTRACTIVE, Note

__all__ = ["Note", "Search", "document", "epicrisis", "epicrisis_of", "soap", "summarise"]


def _writer(model: str | None, default: str) -> Writer | None:
    """A model that the user names must be there. The default gives way to quoting the source."""
    if model == EXTRACTIVE or (model is None and not models.ready()):
        return None
    return writer(model or default)


def _why_extractive(model: str | None) -> str:
    if model:
        return ""
    install = "" if models.extra_installed() else "install the neural extra and "
    return f"No model was used; for a written draft, {install}run: chronicle models download"


def _told(note: Note, *notices: str) -> Note:
    return replace(note, notices=(*note.notices, *filter(None, notices)))


def document(path: Path) -> Converted:
    """The text of a PDF, Word, RTF, HTML or text file."""
    try:
        return convert(path.read_bytes(), path.name)
    except UnreadableError as error:
        raise UnreadableError(f"{path}: {error}") from error


def soap(
    paths: Sequence[Path], model: str | None = None, retrieve: bool = True, listener: str = "listener"
) -> Iterator[Note | Failure]:
    """One note for each visit. A file that cannot be read does not stop the others."""
    for files in transcript.visits(paths):
        name = str(files[0])
        try:
            heard = any(map(audio.is_audio, files))
            texts = {
                str(path): audio.transcribe(path, listener) if audio.is_audio(path) else _transcript_text(path)
                for path in files
            }
            checker = Checker(transcript.visit_passages(texts))
        except (UnreadableError, OSError) as error:
            yield Failure(name, getattr(error, "strerror", None) or str(error))
            continue
        chosen = _writer(model, str(models.SOAP_ADAPTER))
        note = notes.checked(name, checker, chosen, retrieve) if chosen else notes.extractive(name, checker)
        yield _told(note, "" if chosen else _why_extractive(model), audio.NOTICE * heard)


def _transcript_text(path: Path) -> str:
    data = path.read_bytes()
    if not data.strip():
        return ""
    # Evidence points into a text file as it is, with its own line ends.
    return convert(data, path.name).text if data.startswith((b"%PDF", b"PK\x03", b"{\\rtf")) else decode(data)


def _letter(name: str, fields: list[encounter.Field], model: str | None, search: Search, system: str) -> Note | Failure:
    if all(field.label == "Patient" for field in fields):
        return Failure(name, "the encounter is empty, so there is no letter to write")
    chosen = _writer(model, "writer")
    return _told(letter(name, fields, chosen, search, system), "" if chosen else _why_extractive(model))


def epicrisis(path: Path, model: str | None, search: Search, system: str = "") -> Iterator[Note | Failure]:
    """One letter for each encounter in a file of fields."""
    found = encounter.read_encounters(path)
    for number, fields in enumerate(found, 1):
        yield _letter(f"{path}#{number}" if len(found) > 1 else str(path), fields, model, search, system)


def epicrisis_of(
    chronicle: Chronicle, which: str, model: str | None, search: Search, system: str = ""
) -> Note | Failure:
    """The letter for one of a Chronicle's encounters: an event's id, a day, or "last"."""
    return _letter(f"encounter {which}", encounter.of_chronicle(chronicle, which), model, search, system)


def summarise(paths: Sequence[Path], model: str | None, words: int) -> Iterator[Note | Failure]:
    for path in paths:
        try:
            read = convert(path.read_bytes(), path.name)
        except UnreadableError as error:
            yield Failure(str(path), str(error))
            continue
        chosen = _writer(model, "writer")
        scans = f"Scanned pages were not read: {', '.join(map(str, read.unread_pages))}." * bool(read.unread_pages)
        yield _told(summary(str(path), read.text, chosen, words), "" if chosen else _why_extractive(model), scans)
