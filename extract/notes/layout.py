"""Text into lines and sentences, by rules for wrapping, lists, tables and headings that run into text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from chronicle.core.turns import Turn, turns
from extract.notes.model import Note, Sentence, phrase

LONGEST_SENTENCE = 1200  # characters; ConText's time grows with the square of a sentence's length

_PLAIN = str.maketrans(
    dict.fromkeys("’‘`´", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\r\xa0\u2009\u202f\u200b\ufeff\xad", " ")
    | dict.fromkeys("\f\v\u2028\u2029\x85", "\n")
    | {"×": "x", "İ": "I", "→": ">"}
)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_BULLET = re.compile(
    r"[ \t]*(?:[-*+o>]+[ \t]+|[•·▪◦●○■‣#]+[ \t]*|-(?!ve\b)(?=[A-Za-z])|\(?(?:\d{1,2}|[A-Ha-h]|[ivx]{2,4})[.)][ \t]+)"
)
_LABEL = re.compile(r"[*_]*([A-Za-z][\w /&'().,#-]{0,60}?)[*_ ]*(?::(?!\d\d\b)|\.{4,})[*_]*[ \t.]*")
_DATED = re.compile(r"\s*(?:\d{1,4}[/.-]\d|(?:\d{1,2} )?[A-Z][a-z]{2,8} \d{4}\s*[:-]|\d{4}\s*[:-])")
_COLUMNS = re.compile(r"\S\t+\S|\||\S {3,}\S|\.{4}|^\s*[\[☐☑☒]")
_BREAK = re.compile(
    r"(?<=[^\s.])[.!?]+[\"')]?(?: +|\t+|(?<=[a-z)\d%]\.)(?=[A-Z][A-Za-z]|A |I )"
    r"|(?:(?<=[A-Za-z)]\.)|(?<=\d{4}\.))(?=\d{1,2}[.:] )|(?<=[A-Z]\.)(?=[A-Z][A-Z /&-]{3,40}(?::|\d\.|[a-z])|The ))"
    r"| \. +|(?:(?<! ) {2,}|\t| \| )(?=[A-Z][\w/ -]{1,30}:\s)|(?<=[a-z\d)]) ?(?=[A-Z][A-Z /&]{4,40}:)"
)
_CAPITALS = re.compile(r"[A-Z][A-Z /&-]{1,50}?(?=[A-Z][a-z]|\d{1,2}\.(?: |\Z)|A \d)")
_DASHED = re.compile(r"([A-Za-z][A-Za-z /&]{1,40}?)(?: +- +|\t+| *\| *| {3,}|; )")
_SHORTHAND = re.compile(r"(O/E|PMHx?|HPC|DHx?|FHx?|SHx?) +(?=\w)")
_LAST_WORD = re.compile(r"[\w./]*\Z")


@dataclass(slots=True)
class _Line:
    start: int
    end: int
    paragraph: int


def lay_out(original: str, is_heading: Callable[[str], bool]) -> Note:
    text = original.translate(_PLAIN)
    spoken = turns(original)
    if len(spoken) >= 4 and sum(turn.role != "other" for turn in spoken) * 2 > len(spoken) and _talk(text, spoken):
        text = text.replace("\n", " ")
        sentences = []
        for number, turn in enumerate(spoken):
            for start, end in _sentences(text, turn.start, turn.end):
                sentences.append(Sentence(start, end, number, number, speaker=turn.role))
        return Note(text, text.lower(), sentences, conversation=True)
    lines = _unwrapped(text)
    parts, done = [], 0
    for line in lines:
        parts += [text[done : line.start], text[line.start : line.end].replace("\n", " ")]
        done = line.end
    text = "".join(parts) + text[done:]
    sentences = [one for number, line in enumerate(lines) for one in _line(text, line, number, is_heading)]
    return Note(text, text.lower(), sentences)


def _talk(text: str, spoken: list[Turn]) -> bool:
    """The labels "Patient:" and "A:" are headings too; in a conversation few speakers take many turns."""
    return len({turn.speaker.lower() for turn in spoken}) * 2 <= len(spoken) and bool(
        re.search(r"\byour?\b", text, re.I) and sum(turn.role != "other" for turn in spoken[:6]) >= 3
    )


def _unwrapped(text: str) -> list[_Line]:
    rows = [(match.start(), match[0].rstrip()) for match in _LINE.finditer(text)]
    lengths = sorted(len(row) for _, row in rows if row)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    # Only where some lines plainly break in mid-sentence is a full line taken to run on into a capital.
    full = [(above, row) for (_, above), (_, row) in pairwise(rows) if row and 45 <= len(above) >= width * 0.7]
    broken = sum(row.lstrip()[0].islower() or (above.isupper() and above[-1].isalpha()) for above, row in full)
    wrapped = broken * 4 >= len(full) > 0 and width <= 135
    lines: list[_Line] = []
    above, blanks, paragraph = "", 0, 0
    for start, row in rows:
        if not any(map(str.isalnum, row)):
            blanks += 1
            continue
        if lines and _continues(above, row, blanks, width, wrapped):
            lines[-1].end = start + len(row)
        else:
            paragraph += bool(blanks)
            lines.append(_Line(start, start + len(row), paragraph))
        above, blanks = row, 0
    return lines


def _continues(above: str, row: str, blanks: int, width: int, wrapped: bool) -> bool:
    words = row.lstrip()
    full = len(above) >= 30 and len(above) + 1 + len(words.split(" ", 1)[0]) >= width * 0.82
    hanging = above.endswith((",", "&", "+", "/", "(")) or bool(phrase("hanging").ends(above.lower()))
    if blanks:
        return blanks == 1 and full and words[0].islower() and above[-1] not in ".:!?" and not _BULLET.match(row)
    if _BULLET.match(row) and not (hanging and full and words[0].isdigit()):
        return False
    label = _LABEL.match(words)
    if (label and label[1].count(" ") < 4 and words[0].isupper() and not (hanging and full)) or "|" in row:
        return False
    if hanging:
        return not above.lower().startswith(("dear ", "yours ", "kind ", "with "))
    if above.endswith(":") or _COLUMNS.search(above.strip()) or _COLUMNS.search(words) or _DATED.match(row):
        return False
    if words[0].islower():
        return full or len(above) >= 55 or (row[0] == " " and bool(_BULLET.match(above)))
    if _BULLET.match(above) and row[0] != " ":
        return False
    # A title in capitals is no part of the text below it.
    return full and wrapped and len(above) >= 45 and (words.isupper() or not above.isupper())


def _line(text: str, line: _Line, number: int, is_heading: Callable[[str], bool]) -> Iterator[Sentence]:
    bullet = _BULLET.match(text, line.start, line.end)
    row = text[line.start : line.end]
    indent = len(row) - len(row.lstrip())
    item, opening = bool(bullet), True
    for start, end in _sentences(text, bullet.end() if bullet else line.start + indent, line.end):
        while True:
            heading, label, body = _opening(text, start, end, opening, is_heading)
            if heading and (inner := _BULLET.match(text, body, end)):
                body, item = inner.end(), True
            # "PHYSICAL EXAMINATIONVITAL SIGNS: ..." and "Plan: Medications: ..." open two sections.
            nested = heading and body < end and _opening(text, body, end, False, is_heading)[0]
            stop = body if nested else end
            yield Sentence(body, stop, number, line.paragraph, item, indent, "", heading, start, label, opening)
            if not nested:
                break
            start = body
        opening = False


def _opening(
    text: str, start: int, end: int, opens_line: bool, is_heading: Callable[[str], bool]
) -> tuple[str, tuple[int, int] | None, int]:
    """The sentence's heading or other label, and where its own words start."""
    label = _LABEL.match(text, start, end)
    if label and is_heading(label[1].lower()):
        return label[1].lower(), None, label.end()
    if (
        opens_line
        and end - start <= 60
        and is_heading(whole := text[start:end].strip("*_=-#: ").lower())
        and not whole.endswith(".")
        and not phrase("negative_start").starts(whole)
    ):
        return whole, None, end
    capitals = _CAPITALS.match(text, start, end) or (label if label and label[1].isupper() else None)
    if capitals and text[start : start + 4].isupper():
        for stop in range(min(capitals.end(), start + 50), start + 3, -1):
            title = text[start:stop].lower()
            run_in = stop == capitals.end() or (stop - start > 8 and text[stop - 4 : stop + 2].isalpha())
            if run_in and title[-1].isalpha() and not phrase("heading_word").within(title[:-9]) and is_heading(title):
                return title, None, stop
    dashed = (_DASHED.match(text, start, end) if opens_line else None) or _SHORTHAND.match(text, start, end)
    if dashed and len(dashed[1]) > 1 and is_heading(dashed[1].lower()):
        return dashed[1].lower(), None, dashed.end()
    return "", label.span(1) if label and label[1].count(" ") < 6 else None, start


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for mark in _BREAK.finditer(text, start, end):
        if mark.end() >= end:
            break
        if mark[0].startswith("."):
            word = _LAST_WORD.search(text, max(start, mark.start() - 12), mark.start())
            last = word[0] if word else ""
            if last.isdigit() and mark.start() - start <= 2:  # the number of an item in a run-in list
                start = mark.end()
                continue
            following = text[mark.end() : mark.end() + 2]
            if phrase("abbreviated").whole(last.lower()) or (len(last) == 1 and last.isupper() and following.islower()):
                continue
            if (
                mark[0] != "."
                and not following[0].isupper()
                and (phrase("abbreviated_last").whole(last.lower()) or "." in last[1:-1:1][-1:])
            ) and not last[-1].isdigit():
                continue
        elif mark[0].startswith("?") and text[mark.end()].islower() and "you" not in text[start : mark.start()]:
            continue
        yield from _bounded(text, start, mark.start() + len(mark[0].rstrip(" \t|")))
        start = mark.end()
    yield from _bounded(text, start, end)


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > LONGEST_SENTENCE:
        window = (start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE)
        cut = next((at + 1 for mark in ";, " if (at := text.rfind(mark, *window)) > 0), window[1])
        yield start, cut
        start = cut
    if end > start:
        yield start, end
