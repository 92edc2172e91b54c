"""Any document's bytes as text."""

import re
from dataclasses import dataclass

from chronicle.core.errors import UnreadableError
from chronicle.core.text import decode
from extract.inputs.file import File
from extract.inputs.limits import DOCUMENT_CHARACTERS

_HTML = re.compile(
    r"(?is)\s*<(?:!doctype html|html|head|body|meta|div|p|h[1-6]|table"
    r"|pre|span|br|\?xml.{0,500}<html|!--.{0,2000}<html)\b"
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]")


@dataclass(frozen=True, slots=True)
class Converted:
    text: str
    unread_pages: tuple[int, ...] = ()


def convert(data: bytes, name: str) -> Converted:
    unread: tuple[int, ...] = ()
    if b"%PDF-" in data[:1024]:
        text, unread = _pdf(data)
    elif data.startswith(b"PK\x03\x04"):
        text = _word(data, name)
    elif data[:64].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        from extract.letters.rtf import text_of_rtf

        text = text_of_rtf(data)
    else:
        text = _plain(data, name)
    if len(text) > DOCUMENT_CHARACTERS:
        raise UnreadableError(f"it has over {DOCUMENT_CHARACTERS:,} characters, past the limit; split it")
    if len(_CONTROL.findall(text)) > 2 + len(text) / 30:
        raise UnreadableError("it is binary data or unreadable glyphs, not text; save it as text, PDF or Word")
    if not re.search(r"\w", text):
        raise UnreadableError("it is empty, or holds only pictures; if it is a scan, run text recognition (OCR) on it")
    return Converted(text, unread)


def _pdf(data: bytes) -> tuple[str, tuple[int, ...]]:
    from extract.letters.pdf import pages_of
    from extract.letters.reflow import text_of_pages

    pages = pages_of(data)
    if not any(page.rows for page in pages):
        raise UnreadableError("it is a scanned PDF with no text, and was not read; run text recognition (OCR) on it")
    return text_of_pages(pages), tuple(number for number, page in enumerate(pages, 1) if page.scanned)


def _word(data: bytes, name: str) -> str:
    from extract.inputs.archives import office_kind
    from extract.letters.word import text_of_word

    if office_kind(File.of(name, data)) != "word":  # which also refuses one that expands past the limit
        raise UnreadableError("it is a zip file or a workbook, not a document; give the documents inside it")
    return text_of_word(data)


def _plain(data: bytes, name: str) -> str:
    text = decode(data).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if _HTML.match(text) or (name.lower().endswith((".html", ".htm", ".xhtml")) and "<" in text):
        from extract.letters.html import text_of_html

        return text_of_html(text)
    if name.lower().endswith((".pdf", ".docx")) and len(text.split()) < 20:
        raise UnreadableError("it is not the PDF or Word file that its name says; ask for a fresh copy")
    return text


def text_of(data: bytes, name: str) -> str:
    return convert(data, name).text
