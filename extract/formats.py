"""Which format a file is in, going by its content, and which package reads it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from chronicle.core.errors import UnreadableError
from chronicle.core.source import Failure, Slice, Source
from extract.context import Context

if TYPE_CHECKING:
    from extract.inputs.file import File

FORMATS = ("ccda", "fhir", "hl7v2", "letters", "tables")

_JSON_SUFFIXES = (".json", ".ndjson", ".jsonl")
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SCAN = "it is an image, and was not read; run text recognition (OCR) on it first"
_ARCHIVE = "only zip and gzip archives are read; unpack it first"
_REFUSED = {
    b"\x89PNG": _SCAN,
    b"\xff\xd8\xff": _SCAN,
    b"II*\x00": _SCAN,
    b"MM\x00*": _SCAN,
    b"GIF8": _SCAN,
    b"7z\xbc\xaf": _ARCHIVE,
    b"Rar!": _ARCHIVE,
    b"BZh9": _ARCHIVE,
    b"\xfd7zXZ": _ARCHIVE,
    b"\x1f\x8b": _ARCHIVE,
    b"PAR1": "it is a Parquet table; save it as CSV",
    b"SQLite format 3": "it is a database; save its tables as CSV",
}


class Reader(Protocol):
    def slices(self, files: Sequence["File"], context: Context) -> Iterator[Slice | Failure]: ...

    def read(self, slice: Slice, context: Context) -> Source: ...


def reader(format: str) -> Reader:
    if format not in FORMATS:
        raise UnreadableError(f"this version does not read the format {format!r}; upgrade Chronicle")
    return cast(Reader, import_module(f"extract.{format}"))


def read(slice: Slice, context: Context) -> Source:
    return reader(slice.format).read(slice, context)


def recognise(file: "File") -> str | None:
    """A file's format; None for clutter. Raises UnreadableError for a record that no reader takes."""
    from extract.inputs.clutter import is_clutter

    # Without its byte order mark and zeros, the ASCII in any Unicode encoding reads alike.
    head = file.head.replace(b"\x00", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n\x0b")
    is_json = re.match(rb'(?:\[\s*)?\{\s*["}]', head)
    if is_json and b'"resourceType"' in head and file.basename != "log.ndjson":
        return "fhir"
    if re.search(rb"(?:\A|[\r\n\x0b])(?:MSH|FHS|BHS)[|#!*][\^~\\&$]{2}", head[:600]):
        return "hl7v2"
    if re.search(rb"<(?:\w+:)?ClinicalDocument\b", head) and head.startswith(b"<"):
        return "ccda"
    if is_clutter(file) and file.suffix not in _TABLE_SUFFIXES:  # a table is known by its columns
        return None
    if not head and file.size <= len(file.head):
        if file.suffix == ".ndjson":  # servers write one for each type that has no resources
            return None
        raise UnreadableError("it is empty; ask for a fresh copy" if b"\0\0\0\0" not in file.head else _binary(file))
    if is_json or file.suffix in _JSON_SUFFIXES:
        return _json(file, head)
    if file.head.startswith((b"PK\x03\x04", _OLD_OFFICE)):
        return _office(file)
    if b"%PDF-" in head[:1024] or head.startswith(b"{\\rtf"):
        return "letters"
    if file.head.startswith(tuple(_REFUSED)) or file.head[257:262] == b"ustar" or file.head[128:132] == b"DICM":
        raise UnreadableError(_binary(file))
    if head.startswith(b"<"):
        return _markup(file, head)
    if file.suffix == ".hl7":
        return "hl7v2"
    return "tables" if file.suffix in _TABLE_SUFFIXES or _is_table(head) else "letters"


def _binary(file: "File") -> str:
    known = next((cause for magic, cause in _REFUSED.items() if file.head.startswith(magic)), None)
    tar = _ARCHIVE if file.head[257:262] == b"ustar" else None
    return known or tar or "it is binary data, not text; save it as text, PDF or Word"


def _json(file: "File", head: bytes) -> str | None:
    """JSON that does not open as FHIR: it may be FHIR with its keys sorted, damaged FHIR, or an export's own notes."""
    import orjson

    with file.open() as stream:
        blocks = iter(partial(stream.read, 1 << 20), b"")
        if any(b'"resourceType"' in block.replace(b"\x00", b"") for block in blocks):
            return "fhir"
    if re.search(rb'"(?:exportId|transactionTime)"', head):
        return None
    try:
        orjson.loads(head.partition(b"\n")[0] if file.suffix in _JSON_SUFFIXES[1:] else file.read())
    except orjson.JSONDecodeError:
        return "fhir"  # whose reader says where the damage is
    if re.search(rb"(?i)patient|diagnos|medicat|\"(?:mrn|note|dob|entry)\"", head):
        raise UnreadableError("it is JSON but not FHIR, having no resourceType; export it as FHIR or as a table")
    return None


def _office(file: "File") -> str:
    if file.head.startswith(_OLD_OFFICE):
        if file.suffix == ".xls":
            return "tables"
        raise UnreadableError("it is an old or password-protected Office file; save it as .docx, .xlsx or PDF")
    from extract.inputs.archives import office_kind

    return "tables" if office_kind(file) == "workbook" else "letters"


def _markup(file: "File", head: bytes) -> str | None:
    if re.search(rb"(?i)<(?:!doctype html|html|body)\b", head) or file.suffix in (".html", ".htm", ".xhtml"):
        return "letters"
    if re.search(rb"<\w+\s[^>]*xmlns=.http://hl7.org/fhir", head):
        raise UnreadableError("it is FHIR in XML; export it as FHIR JSON")
    if re.search(rb"<(?:xsl:stylesheet|(?:\w+:)?SubmitObjectsRequest)\b", head):
        return None
    is_xml = head.startswith((b"<?xml", b"<!--")) or file.suffix in (".xml", ".ccd", ".cda", ".ccda")
    return "ccda" if is_xml or b"<templateId" in head else "letters"


def _is_table(head: bytes) -> bool:
    """Whether nearly every line has as many cells as a header of short labels."""
    lines = [re.sub(rb'"[^"]*"', b"", line) for line in head.splitlines()[:40] if line.strip() and line[:1] != b"#"]
    for separator in (b"\t", b",", b";", b"|"):
        counts = Counter(line.count(separator) for line in lines)
        width, rows = max(counts.items(), key=lambda pair: (pair[1], pair[0]), default=(0, 0))
        if width >= 2 and rows >= max(2, 0.75 * (len(lines) - 2)):
            labels = next(line for line in lines if line.count(separator) == width).split(separator)
            if all(len(label.split()) <= 4 and b":" not in label for label in labels):
                return True
    return False
