"""Word files as text: page headers first, tracked changes accepted, struck and hidden words left out."""

import io
import zipfile
import zlib
from collections.abc import Iterator

import docx
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree

from chronicle.core.errors import UnreadableError
from extract.letters.grids import lines_of_table, spaced

_MARKS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-", qn("w:ptab"): "\t"}
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_SKIPPED = {qn("w:del"), qn("w:moveFrom"), qn("w:pPr"), qn("w:rPr"), _FALLBACK}
_PARAGRAPH, _TABLE, _TEXT, _RUN, _BOX = map(qn, ("w:p", "w:tbl", "w:t", "w:r", "w:txbxContent"))
_DAMAGE = (
    OpcError,
    zipfile.BadZipFile,
    zlib.error,
    etree.LxmlError,
    KeyError,
    ValueError,
    EOFError,
    OSError,
    AttributeError,
    RuntimeError,
    TypeError,
)


def text_of_word(data: bytes) -> str:
    try:
        document = docx.Document(io.BytesIO(data))
        related = [
            (each.reltype.rpartition("/")[2], each) for each in document.part.rels.values() if not each.is_external
        ]
        around = {
            kind: dict.fromkeys(
                "\n".join(_blocks(parse_xml(each.target_part.blob))).strip() for type, each in related if type == kind
            )
            for kind in ("header", "footnotes", "footer")
        }
        body = spaced(list(_blocks(document.element.body)))
    except _DAMAGE as error:
        raise UnreadableError("the Word file is damaged; open it in Word and save it again") from error
    return "\n\n".join(filter(None, (*around["header"], body, *around["footnotes"], *around["footer"])))


def _blocks(parent: etree._Element) -> Iterator[str]:
    for element in parent:
        if element.tag == _PARAGRAPH:
            text = "".join(_words(element))
            style = element.find(f"{qn('w:pPr')}/{qn('w:pStyle')}")
            listed = element.find(f"{qn('w:pPr')}/{qn('w:numPr')}") is not None
            listed = listed or (
                style is not None and style.get(qn("w:val"), "").startswith(("ListBullet", "ListNumber"))
            )
            yield f"- {text}" if listed and text else text
        elif element.tag == _TABLE:
            rows = [row for row in _within(element, qn("w:tr")) if row.find(f"{qn('w:trPr')}/{qn('w:del')}") is None]
            yield from lines_of_table([["\n".join(_blocks(cell)) for cell in _within(row, qn("w:tc"))] for row in rows])
        elif element.tag not in _SKIPPED:
            yield from _blocks(element)


def _within(parent: etree._Element, tag: str) -> Iterator[etree._Element]:
    """The nearest descendants with a tag, through the content controls that may wrap them."""
    for element in parent:
        yield from [element] if element.tag == tag else _within(element, tag)


def _words(parent: etree._Element) -> Iterator[str]:
    for element in parent:
        if element.tag == _TEXT:
            yield element.text or ""
        elif element.tag in _MARKS:
            yield _MARKS[element.tag]
        elif element.tag == _BOX:
            yield "\n".join(("", *_blocks(element), ""))
        elif element.tag not in _SKIPPED and not (element.tag == _RUN and _is_withdrawn(element)):
            yield from _words(element)


def _is_withdrawn(run: etree._Element) -> bool:
    marks = (run.find(f"{qn('w:rPr')}/{qn(mark)}") for mark in ("w:vanish", "w:strike", "w:dstrike"))
    return any(mark is not None and mark.get(qn("w:val")) not in ("0", "false", "off") for mark in marks)
