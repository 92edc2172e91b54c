"""Whose a document is, what it is, and when it was written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from chronicle.core.dates import DateOrder
from chronicle.core.person import Person
from chronicle.core.source import Document
from chronicle.core.turns import turns
from extract.letters import dating
from extract.letters.details import Identity, seems_a_birth
from extract.letters.fields import Line, lines_of
from extract.letters.identity import identities
from extract.letters.person import person_of
from extract.times import order_of
from extract.times.values import Calendar

_YEAR = 366


@dataclass(frozen=True, slots=True)
class Header:
    person: Person | None
    document: Document
    order: DateOrder | None  # what the text proves
    end: int  # nothing clinical stands before this offset


def is_spoken(text: str) -> bool:
    roles = [turn.role for turn in turns(text[:6000])]
    return (
        len(roles) >= 3
        and min(roles.count("clinician"), roles.count("patient")) >= 1
        and roles.count("patient") + roles.count("clinician") >= 4
    )


@lru_cache(maxsize=4)  # a document is asked about when it is filed, and again when it is read
def header(text: str, name: str, order: DateOrder | None = None) -> Header:
    """`order` is used where the text proves none. Details of any second patient are left out."""
    lines, spoken = lines_of(text), is_spoken(text)
    blocks = identities(lines, spoken)
    blocks = [block for block in blocks if not block.differs(blocks[0])]
    head = dating.header_lines(lines, blocks[0].last if blocks and not lines[blocks[0].last].prose else 0)
    type = "transcript" if spoken else dating.type_of(head, text, name)
    dates = dating.labelled_dates(head, {day for block in blocks for day in (block.birth, block.bare_date)})
    day = _own_date(dates, type, blocks, lines, text, name)
    proved = order_of(text) or _national_order(blocks)
    written, written_mdy = dating.readings(day, proved or order)
    collected, collected_mdy = dating.readings(dates.get("collected"), proved or order)
    admitted, admitted_mdy = dating.readings(dates.get("admitted"), proved or order)
    document = Document(
        name=name,
        type=type,
        date=written,
        date_mdy=written_mdy,
        collected=collected,
        collected_mdy=collected_mdy,
        admitted=admitted,
        admitted_mdy=admitted_mdy,
    )
    return Header(person_of(blocks, lines, text, written, proved or order), document, proved, _end(head, blocks))


def _own_date(
    dates: dict[str, Calendar], type: str, blocks: list[Identity], lines: Sequence[Line], text: str, name: str
) -> Calendar | None:
    """The document's date. A date that stands unlabelled by the name is settled as that or as the birth date."""
    bare = next((block.bare_date for block in blocks if block.bare_date), None)
    births = {block.birth for block in blocks}
    day = dating.own_date(dates, type) or dating.fallback_date(lines, text, name)
    day = None if day in births or (day == bare and not dates) else day
    if bare is None:
        return day
    weak = dates.keys() <= {"cued", "any"}  # a date by the name outranks those under unknown labels
    if weak and day and bare not in births and not dating.is_long_before(bare, day, _YEAR):
        return bare
    if births != {None}:
        return day or (None if bare in births else bare)
    is_birth = dating.is_long_before(bare, day, _YEAR) if day else seems_a_birth(bare)
    blocks[0] = replace(blocks[0], birth=bare) if is_birth else blocks[0]
    return day if is_birth else day or bare


def _national_order(blocks: Sequence[Identity]) -> DateOrder | None:
    """Every country whose health numbers are known here puts the day first."""
    return "dmy" if any(number.issuer for block in blocks for number in block.numbers) else None


def _end(head: Sequence[Line], blocks: Sequence[Identity]) -> int:
    end = 0
    details = range(blocks[0].first, blocks[0].last + 1) if blocks else ()
    for index, line in enumerate(head):
        if line.has("clinical") or line.prose:
            break
        dated = line.has("seen", "done", "dated", "signed", "collected", "admitted") and re.search(r"\d", line.text)
        if index in details or (dated and line.fields[-1].marked) or dating.GREETING.match(line.text):
            end = line.end
    return end
