"""The documents in one file, and the refusal of a document that names two patients."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from chronicle.core.errors import UnreadableError
from extract.letters import dating
from extract.letters.details import Identity
from extract.letters.fields import Line, lines_of
from extract.letters.header import is_spoken
from extract.letters.identity import identities
from extract.letters.names import same_person
from extract.letters.person import introduced
from extract.times.values import Calendar
from grammars.letters import letter_words, pattern

TWO_PATIENTS = "it names more than one patient, so it was filed under neither; correct it, or split it by patient"

_RULE = re.compile(r"[-=_*#~ ]{8,}|[-=*#]{3,}.{0,60}[-=*#]{3,}")
_LIST = re.compile(r"(?i)\b(?:mdt|mdm|tumou?r board|multidisciplinary|handover|ward round|list)\b")
_LETTERHEAD_LINES = 25


@dataclass(frozen=True, slots=True)
class Part:
    start: int
    end: int
    patient: int  # parts with the same number are about one patient
    listed: bool = False  # one case of a meeting, which has the date at the top of the file


@cache
def _cues() -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = letter_words()
    return re.compile(rf"(?i)\W*{pattern(words.closing)}\b"), re.compile(rf"(?i)\b{pattern(words.organisation)}\b")


def _top(lines: Sequence[Line], text: str, first: int, floor: int) -> int:
    """The line on which the letterhead above a patient's details starts."""
    closing, organisation = _cues()
    top, unknown = first, 0
    for index in range(first - 1, max(floor, first - _LETTERHEAD_LINES), -1):
        line = lines[index]
        if text[line.end - 1 : line.end] == "\f":
            return index + 1
        if closing.match(line.text):
            # What follows "Yours sincerely" is a signature, up to the next gap.
            signed = next((at for at in range(index + 1, first) if lines[at].text), first)
            gap = next((at for at in range(signed, first) if not lines[at].text), top)
            return next(at for at in range(max(top, gap), first + 1) if lines[at].text)
        if (
            line.prose
            or (line.text.endswith(".") and len(line.text.split()) > 3)
            or re.match(r"[-•*] |\d\d?[.)] ", line.text)
        ):
            break
        dated = dating.labelled_dates([line])
        is_title = dating.titled(line.text) and (line.text.isupper() or line.text.istitle())
        if (
            dated
            or is_title
            or organisation.search(line.text)
            or line.has("our_reference")
            or dating.GREETING.match(line.text)
            or _RULE.fullmatch(line.text)
        ):
            top, unknown = index, 0
            if _RULE.fullmatch(line.text) and not (index and lines[index - 1].text.isupper()):
                break
        elif line.text and (unknown := unknown + 1) > 6:
            break
    return top


def _date(lines: Sequence[Line], top: int, block: Identity) -> Calendar | None:
    head = dating.header_lines(lines[top : block.last + 12], block.last - top)
    dates = dating.labelled_dates(head, (block.birth, block.bare_date))
    return dating.own_date(dates, dating.type_of(head, "", ""))


def _has_body(lines: Sequence[Line]) -> bool:
    return any(
        line.prose or line.has("clinical") or (len(line.text.split()) > 5 and line.text.endswith(".")) for line in lines
    )


def parts_of(text: str) -> list[Part]:
    """A header starts a new document if it has a date of its own; otherwise it heads another page of the same one."""
    lines = lines_of(text)
    blocks = [block for block in identities(lines, is_spoken(text)) if block.anybody]
    if any(block.other for block in blocks):
        raise UnreadableError(TWO_PATIENTS)
    if not blocks:
        return [Part(0, len(text), 0)]
    is_list = bool(_LIST.search(text, 0, lines[blocks[0].first].start))
    starts, opening, day = [(0, blocks[0], False)], blocks[0], _date(lines, 0, blocks[0])
    for previous, block, following in zip(blocks, blocks[1:], [*blocks[2:], None], strict=False):
        top = _top(lines, text, block.first, previous.last)
        own = _date(lines, top, block)
        bodies = _has_body(lines[opening.last + 1 : top]) and _has_body(
            lines[block.last + 1 : following.first if following else None]
        )
        greeted = any(dating.GREETING.match(line.text) for line in lines[top : block.last + 4])
        other = _is_another(block, opening)
        if bodies and ((own and (other or not day or _another_day(own, day))) or greeted or (other and is_list)):
            starts.append((lines[top].start, block, is_list and not own))
            opening, day = block, own
        elif other:
            raise UnreadableError(TWO_PATIENTS)
    ends = [start for start, *_ in starts[1:]] + [len(text)]
    patients: dict[object, int] = {}
    parts = []
    for (start, block, listed), end in zip(starts, ends, strict=True):
        _check_the_body(text[start:end], block)
        # Only identical details share a slice. Whether others are one patient is decided with the whole record.
        key = (block.named and block.named.full.casefold(), tuple(block.numbers[:1]), block.birth)
        parts.append(Part(start, end, patients.setdefault(key, len(patients)), listed))
    return parts


def _is_another(first: Identity, second: Identity) -> bool:
    """A slip in a birth date, or a second number, is too little to refuse a letter for."""
    if not (first.named and second.named and first.differs(second)):
        return False
    renumbered = first.numbers and second.numbers and not set(first.numbers) & set(second.numbers)
    return bool(renumbered) or not same_person(first.named, second.named)


def _another_day(first: Calendar, second: Calendar) -> bool:
    return ((first.year or 0) % 100, {first.month, first.day}) != ((second.year or 0) % 100, {second.month, second.day})


def _check_the_body(text: str, block: Identity) -> None:
    """A letter typed over another's keeps the old header, and speaks of somebody else."""
    seen, named = introduced(text), block.named
    if not (seen and named) or same_person(seen, named) or seen.words & named.words:
        return
    if not re.search(rf"(?i)\b(?:mrs?|ms|miss|mx)\.? {re.escape(named.family)}\b", text):
        raise UnreadableError(TWO_PATIENTS)
