"""A document as lines of labelled fields: "DOB 14/02/1961", "Patient ID....123", a row of labels over its values."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache

from grammars.letters import letter_words, pattern

_GAP = re.compile(r"\t+| {2,}|\s*\|\s*")
_SEPARATOR = re.compile(
    r"(?: ?/ ?time| (?:and|&) time)?(?: ?\([dmy/.-]+\))?\**[ \t]*(?P<mark>[:#=]+\**|\.{2,}:?|[-|](?=\s))?[\s.:]*"
)
_WORD_START = re.compile(r"(?<![\w'/])[a-z]")
_IN_AND_OUT = re.compile(r"in \S+\s+out \d")
_PIECE = re.compile(r"[a-z']+|[#.)]|\d+")
_CELL_START = re.compile(r"(?:\A|\t|  |[|,;(\[*>•]|\s[-/]|\d)\s*\Z")
# Everyday words, which are labels only at the start of a cell and with a colon or the like after them.
_MARKED = frozenset("patient bare_name subject title bare_number relative staff clinical pronouns".split())
_LONGEST_LINE = 400


@dataclass(frozen=True, slots=True)
class Field:
    role: str  # a key of `labels` in letters.yaml; "" for words before the first label
    value: str  # up to the next label
    label: str = ""
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    start: int
    end: int
    text: str
    fields: tuple[Field, ...]
    prose: bool

    def has(self, *roles: str) -> bool:
        return any(field.role in roles for field in self.fields)


def cells(text: str) -> list[str]:
    return [cell for cell in _GAP.split(text.strip()) if cell]


@cache
def _labels() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{role}>{pattern(phrases)})" for role, phrases in letter_words().labels.items()))


@lru_cache(maxsize=8192)
def _role(label: str) -> str | None:
    found = _labels().fullmatch(label)
    return found.lastgroup if found else None


def role_of(words: str) -> str | None:
    """The role of words that are a label and nothing else."""
    return _role(words.lower().replace("’", "'").strip(" :*\t")) if len(words) < 44 else None


def _label_at(low: str, at: int) -> tuple[str, int, re.Match[str]] | None:
    """The longest label that starts here: its role, its end, and what parts it from its value."""
    ends = [word.end() for word in _PIECE.finditer(low, at, at + 48)][:7] if _labels().match(low, at) else []
    for end in reversed(ends):
        if (role := _role(low[at:end])) and (separator := _SEPARATOR.match(low, end)):
            return role, end, separator
    return None


def fields_of(text: str) -> tuple[Field, ...]:
    low = text.replace("İ", "I").replace("’", "'").replace("\xa0", " ").lower()
    found: list[tuple[str, int, int, int, bool]] = []
    for start in (place.start() for place in _WORD_START.finditer(low)):
        if (found and start < found[-1][3]) or not (label := _label_at(low, start)):
            continue
        role, end, separator = label
        marked = bool(separator["mark"]) or (role not in ("staff", "clinical") and bool(_GAP.match(low, end)))
        opens = bool(_CELL_START.search(low, max(0, start - 4), start)) if low[:start].strip() else True
        if role == "subject" and not low[:start].strip() and low[start:end] == "re":
            marked = True
        if role == "bare_number" and low[start:end] != "no":
            marked = opens = True
        if role in ("patient", "bare_name") and not (start or marked) and text[separator.end() :][:1].isupper():
            found.append((role, start, end, separator.end(), False))
            continue
        if (role in _MARKED and not marked) or (
            low[start:end] in ("in", "out") and not (separator["mark"] or _IN_AND_OUT.match(low))
        ):
            continue
        # "Sample Name" and "Accession No" are other labels, but a PDF may leave one space after the last value.
        if role in ("bare_name", "bare_number", "title", "subject", "dated") and not opens:
            after_name = found and found[-1][0] in ("name", "patient", "bare_name") and role != "bare_name"
            if not (after_name or (role == "dated" and text[start].isupper() and found)):
                role = "other_date" if role == "dated" else "other"
        found.append((role, start, end, separator.end(), marked))
    stops = [start for _, start, *_ in found] + [len(text)]
    lead = (Field("", text[: stops[0]].strip()),) if text[: stops[0]].strip(" \t*|#>-") else ()
    return lead + tuple(
        Field(role, text[value:stop].strip(), low[start:end], marked)
        for (role, start, end, value, marked), stop in zip(found, stops[1:], strict=True)
    )


def is_prose(text: str) -> bool:
    """Whether a line is running text, rather than a title, an address or a row of fields."""
    words = max((cell.split() for cell in re.split(r"[:|\t]| {2,}", text)), key=len)
    small = sum(word.lower() in _FUNCTION_WORDS for word in words)
    return (
        (len(words) >= 8 and small >= 3)
        or (len(words) >= 5 and small >= 2 and text.rstrip().endswith("."))
        or len(words) > 18
    )


_FUNCTION_WORDS = frozenset(
    "a an the this is was are were has have had with for to in on and she he her his i we you your no who by".split()
)
_WORTH_READING = re.compile(r"(?i)\d{4}|\d[./-]\d|name|\bre\b|patient|\bpt\b|dob|\bcase\b|\bkin\b|sex|gender")


def lines_of(text: str) -> list[Line]:
    lines: list[Line] = []
    for found in re.finditer(r"[^\n\f]*[\n\f]?", text):
        words = unicodedata.normalize("NFC", found[0].strip())
        prose = is_prose(words[:_LONGEST_LINE])
        # Far down a document only a new header matters, and a header has a name, a number or a date.
        skipped = not words or (len(lines) > 40 and (prose or (len(words) > 30 and not _WORTH_READING.search(words))))
        fields = () if skipped else fields_of(words[:_LONGEST_LINE])
        lines.append(Line(found.start(), found.end(), words[:_LONGEST_LINE], fields, prose))
    for index in range(len(lines) - 1):
        if 0 < len(lines[index].text) < 160 and lines[index].fields:
            _take_values_below(lines, index)
    return lines


def _take_values_below(lines: list[Line], index: int) -> None:
    line = lines[index]
    below = next((at for at in (index + 1, index + 2) if at < len(lines) and lines[at].text.strip("|-: ")), None)
    if below is None or lines[below].prose:
        return
    labels, values = cells(line.text), cells(lines[below].text)
    roles = [role_of(label) for label in labels]
    known = [role for role in roles if role and role not in ("clinical", "staff", "relative")]
    if len(labels) != len(values) or not known or any(role_of(value) or value.endswith(":") for value in values):
        return
    # A table of many rows under "Date" is a history, and a lone heading such as "Patient" has fields under it.
    if (len(labels) > 1 and len(known) < 2) or (
        len(labels) == 1 and any(f.role and f.marked for f in lines[below].fields)
    ):
        return
    fields = tuple(Field(role or "other", v, k.lower(), True) for role, k, v in zip(roles, labels, values, strict=True))
    lines[index] = Line(line.start, line.end, line.text, fields, False)
    lines[below] = Line(lines[below].start, lines[below].end, lines[below].text, (), False)
