"""The places where a document says whose it is."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from extract.letters.details import Identity, is_clinical, on_line
from extract.letters.fields import Field, Line, role_of
from extract.letters.names import has_credentials, name_at
from grammars.letters import letter_words

_BEFORE_DETAILS = re.compile(
    r"(?:\A|(?:see|seeing|saw|referring|refer|reviewed|regarding|patient,?"
    r"|met) |(?=M[rsi]+\b))((?:[A-Z][\w'.-]* ?){2,4})[ ,(]*\Z"
)
_REACH = 8  # lines over which one patient's fields may be spread


def _own_fields(lines: Sequence[Line]) -> Iterator[tuple[int, list[Field]]]:
    """Each line's fields, less those that are a relative's or a clinician's."""
    others = None
    for index, line in enumerate(lines):
        heading = role_of(line.text) if line.text else None
        if heading in ("relative", "staff"):
            others = heading
        elif not line.text or heading in ("name", "patient") or line.has("name", "patient", "subject"):
            others = None
        kept, whose = [], others
        for each in line.fields:
            if each.role in ("relative", "name", "patient"):
                whose = "relative" if each.role == "relative" else None
            if whose is None or (whose == "staff" and each.role not in ("", "bare_name", "family", "given", "title")):
                kept.append(each)
        if kept and line.prose and not _opens_with_details(kept):
            kept = _in_a_sentence(kept)
        if kept:
            yield index, kept


def _opens_with_details(fields: list[Field]) -> bool:
    return fields[0].role in ("name", "subject", "number", "nhs") and fields[0].marked


def identities(lines: Sequence[Line], spoken: bool = False) -> list[Identity]:
    """In a `spoken` text, "Patient:" opens a turn."""
    found: list[Identity] = []
    for index, fields in _own_fields(lines):
        here = on_line(index, fields, lines, spoken)
        if here == Identity(index, index):
            continue
        last = found[-1] if found else None
        near = last and index - last.last <= _REACH and not any(line.prose for line in lines[last.last + 1 : index])
        if last and near and not last.differs(here) and not (here.family and last.family):
            _add(last, here)
        else:
            found.append(here)
    # A guess at a name gives way to a firm one just below it.
    sure = next((each for each in found[:3] if each.firm and each.named and each.first < 2 * _REACH), None)
    found = [each for each in found if not sure or each.firm or each.first > sure.first or not each.differs(sure)]
    kept: list[Identity] = []
    for each in found:
        named_above = any(block.named for block in kept[:3])
        if not each.named and (each.numbers or each.birth):
            _name_nearby(each, lines)
        if each.named and each.spare and not any(number.issuer is None for number in each.numbers):
            each.numbers.append(each.spare)
        firm = each.firm or (each.numbers and each.bare_date)
        if (each.anybody or each.birth or each.sex) and (firm or not named_above or not each.differs(kept[0])):
            kept.append(each)
    return kept


def _add(block: Identity, line: Identity) -> None:
    block.last = line.last
    block.labelled = line.labelled | block.labelled
    block.numbers += [number for number in line.numbers if number not in block.numbers]
    if line.name and (not block.name or len(line.name.words) > len(block.name.words)):
        block.name = line.name
    for detail in ("given", "family", "title", "birth", "bare_date", "sex", "pronouns", "other", "spare", "firm"):
        setattr(block, detail, getattr(block, detail) or getattr(line, detail))


def _in_a_sentence(fields: list[Field]) -> list[Field]:
    """From "Thank you for referring Mrs Ada Quill (DOB 23/06/1950, MRN 4471902)"."""
    named = _BEFORE_DETAILS.search(fields[0].value)
    if not (named and fields[0].role == "" and len(fields) > 1 and fields[1].role in ("birth", "number", "nhs", "chi")):
        return []
    return [Field("name", named[1], marked=True), *takewhile(lambda each: each.role != "relative", fields[1:4])]


def _name_nearby(block: Identity, lines: Sequence[Line]) -> None:
    """An address label puts the name on a line of its own, above the numbers."""
    for index in (*range(block.first - 1, max(-1, block.first - 7), -1), block.last + 1):
        if index >= len(lines) or lines[index].prose or (not lines[index].text and index < block.first - 1):
            return
        name = name_at(lines[index].text)
        if not name or not name.given or re.sub(r"(?i)\(\w+\)|[\s,.*]", "", name.rest) or is_clinical(name):
            continue
        staff = (name.title or "").lower() in letter_words().staff_titles.split()
        staff = staff or (index + 1 < len(lines) and has_credentials(lines[index + 1].text))
        # A town or a house has the look of a name, so one without a title must stand right by the numbers.
        marked = name.title or "," in lines[index].text
        above_address = index + 1 < block.first and lines[index + 1].text[:1].isdigit()
        in_address = index > 0 and lines[index - 1].text[:1].isdigit() and not marked
        if not staff and not in_address and (marked or above_address or index == block.first - 1):
            block.name, block.first = name, min(index, block.first)
            return
