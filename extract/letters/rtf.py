"""Rich Text files as text."""

import re
from itertools import groupby

from striprtf.striprtf import rtf_to_text

from chronicle.core.errors import UnreadableError
from extract.letters.grids import lines_of_table, spaced

_BRACE = re.compile(r"\\[\\{}]|([{}])")
_MARGIN = re.compile(r"\{\\(header|footer)[lrf]?\b")
_WITHDRAWN = re.compile(r"\{[^{}]{0,200}?\\(?:deleted|strike|v)(?![a-z0])[^{}]*\}")
_CELL = "\ue000"


def text_of_rtf(data: bytes) -> str:
    # RTF is ASCII with escapes; Latin-1 lets the few stray bytes through to the code page that the file declares.
    source = data.decode("cp1252", errors="replace")
    braces = [brace for brace in _BRACE.findall(source) if brace]
    if braces.count("{") > braces.count("}"):
        raise UnreadableError("the RTF file is cut short; ask for a fresh copy")
    source = re.sub(r"\\(?:nest)?cell(?![a-z]) ?", _CELL, _WITHDRAWN.sub("", source))
    # The library drops page headers and footers, which often hold the patient's name.
    margins: dict[str, list[str]] = {"header": [], "footer": []}
    for start in _MARGIN.finditer(source):
        if len(margins[start[1]]) < 6:
            margins[start[1]].append(_text(r"{\rtf1" + source[start.end() : _group_end(source, start.end())]).strip())
    return "\n\n".join(
        filter(None, (*dict.fromkeys(margins["header"]), _text(source), *dict.fromkeys(margins["footer"])))
    )


def _group_end(source: str, start: int) -> int:
    depth = 1
    for brace in _BRACE.finditer(source, start):
        depth += {"{": 1, "}": -1, None: 0}[brace[1]]
        if not depth:
            return brace.end()
    return len(source)


def _text(source: str) -> str:
    try:
        text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, OverflowError, TypeError) as error:
        raise UnreadableError("the RTF file is damaged; open it in a word processor and save it again") from error
    # RTF writes a character outside the basic plane as two halves.
    lines = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n")
    paragraphs: list[str] = []
    for in_table, group in groupby(lines, key=lambda line: _CELL in line):
        run = list(group)
        paragraphs += lines_of_table([line.removesuffix(_CELL).split(_CELL) for line in run]) if in_table else run
    return spaced(paragraphs)
