"""The rows of words on a PDF's pages, with their places."""

import ctypes
import re
import threading
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as raw

from chronicle.core.errors import UnreadableError
from extract.inputs.limits import DOCUMENT_CHARACTERS, DOCUMENT_PAGES

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe in threads
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")
_STAMP = 200  # characters that a fax line or a stamp may put on a scanned page
CELL_GAP = "    "


@dataclass(slots=True)
class Row:
    text: str
    left: float
    right: float
    base: float
    height: float
    first_word: float  # its width


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Row]
    height: float
    scanned: bool


def pages_of(data: bytes) -> list[Page]:
    with _ONE_AT_A_TIME:
        try:
            document = pypdfium2.PdfDocument(data)
            try:
                return _pages(document)
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            locked = "password" in str(error).lower()
            cause = (
                "is protected by a password; save a copy without it" if locked else "is damaged; ask for a fresh copy"
            )
            raise UnreadableError(f"the PDF {cause}") from error


def _pages(document: pypdfium2.PdfDocument) -> list[Page]:
    if len(document) > DOCUMENT_PAGES:
        raise UnreadableError(f"it has over {DOCUMENT_PAGES:,} pages, past the limit; split it into smaller files")
    pages, characters = [], 0
    for page in document:
        words = page.get_textpage()
        count = words.count_chars()
        if (characters := characters + count) > DOCUMENT_CHARACTERS:
            raise UnreadableError(f"it has over {DOCUMENT_CHARACTERS:,} characters, past the limit; split it")
        scanned = count < _STAMP and any(
            not count or _area(image.get_bounds()) > _area(page.get_bbox()) / 2
            for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])
        )
        pages.append(Page([] if scanned else _rows(words, count), page.get_height(), scanned))
        page.close()
    return pages


def _area(box: tuple[float, float, float, float]) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _rows(words: pypdfium2.PdfTextPage, count: int) -> list[Row]:
    """In the order in which they were drawn, which keeps columns and table cells whole."""
    codes = (raw.FPDFText_GetUnicode(words.raw, index) for index in range(count))
    text = "".join(chr(code) if 0 < code < 0xD800 or 0xDFFF < code < 0x110000 else "\ufffd" for code in codes)
    rows: list[Row] = []
    first, last = raw.FS_RECTF(), raw.FS_RECTF()
    previous = 0
    for word in _WORD.finditer(text):
        raw.FPDFText_GetLooseCharBox(words.raw, word.start(), ctypes.byref(first))
        raw.FPDFText_GetLooseCharBox(words.raw, word.end() - 1, ctypes.byref(last))
        height = max(first.top - first.bottom, 1)
        spelled = re.sub(r"[\x02\ufffe]", "-", word[0])
        row = rows[-1] if rows else None
        if row and abs(first.bottom - row.base) < 0.6 * row.height and first.left > row.right - row.height:
            gap = first.left - row.right
            wide = gap > 1.2 * row.height or (gap > 0.6 * row.height and word.start() - previous > 1)
            row.text += (CELL_GAP if wide else " " if gap > 0.08 * row.height else "") + spelled
            row.right = last.right
        else:
            rows.append(Row(spelled, first.left, last.right, first.bottom, height, last.right - first.left))
        previous = word.end()
    return _with_values(rows)


def _with_values(rows: list[Row]) -> list[Row]:
    """A form draws its labels first and their values afterwards: put each value by its label."""
    kept: list[Row] = []
    labels: dict[int, list[Row]] = {}
    for row in rows:
        level = round(row.base)
        beside = [
            each for near in range(level - 2, level + 3) for each in labels.get(near, ()) if each.right < row.left
        ]
        label = max(beside, key=lambda each: each.right, default=None)
        if label and label.text.endswith(":") and not row.text.endswith(":"):
            label.text, label.right = f"{label.text} {row.text}", row.right
            continue
        kept.append(row)
        if row.text.endswith(":"):
            labels.setdefault(level, []).append(row)
    return kept
