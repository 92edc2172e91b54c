"""The places where a document says whose it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from chronicle.core.person import Identifier
from extract.letters.fields import Field, Line, cells, role_of
from extract.letters.names import Name, has_credentials, name_at, proper, same_person
from extract.times import find_dates
from extract.times.values import Calendar
from grammars.concepts import lexicon
from grammars.letters import letter_words

_NAMING = ("name", "patient", "bare_name", "subject")
_NUMBER = re.compile(
    r"(?i)(\d{3}[ -]\d{3}[ -]\d{4}|\d{6} \d{4}|(?:[a-z]{1,3} (?=\d{5}))?[a-z\d][a-z\d/-]*)(?![\w.]*\w)"
)
_BARE_NUMBER = re.compile(r"(?i)[a-z]{1,4}-?\d{5,10}[a-z]?|\d{6,10}")
_TIME = re.compile(r",?\s*(?:at )?(?:\d\d?:\d\d|\d{4}\b)")
_SEX = re.compile(r"(?i)(?<![\w.'’])(?:\d{1,3} ?(?:y/?o|yrs?|y)?[ /]?)?(f|m|female|male|woman|man)(?![\w.'’-])")
_REACH = 8  # lines over which one patient's fields may be spread


@dataclass(slots=True)
class Identity:
    """The details in one block of lines."""

    first: int  # line numbers
    last: int
    name: Name | None = None
    given: str | None = None
    family: str | None = None
    title: str | None = None
    numbers: list[Identifier] = field(default_factory=list)
    birth: Calendar | None = None
    bare_date: Calendar | None = None  # beside the name with no label: the birth date, or else the document's
    sex: str | None = None
    pronouns: str | None = None
    other: Name | None = None  # "Re: John and Mary Smith"

    @property
    def named(self) -> Name | None:
        if self.family:
            return Name(tuple((self.given or "").split()), self.family, self.title)
        return replace(self.name, title=self.name.title or self.title) if self.name else None

    @property
    def anybody(self) -> bool:
        return bool(self.named or self.numbers)

    def differs(self, other: "Identity") -> bool:
        mine, theirs = self.named, other.named
        if self.birth and other.birth and _birthday(self.birth) != _birthday(other.birth):
            return True
        ours, others = ({(n.issuer, n.value.upper()) for n in each.numbers} for each in (self, other))
        if mine and theirs and not same_person(mine, theirs):
            # One number under a shortened or married name is still one patient.
            return not (ours & others and mine.words & theirs.words)
        clash = {issuer for issuer, _ in ours} & {issuer for issuer, _ in others} if not ours & others else set()
        return bool(clash - {None}) or (bool(clash) and not (mine and theirs))


def _birthday(birth: Calendar) -> tuple[int, set[int | None]]:
    return (birth.year or 0) % 100, {birth.month, birth.day}


def opening_date(value: str) -> tuple[Calendar, str] | None:
    """The date with a year that opens a field, and the words after it."""
    padded = f"on {value[:80]}"
    for found in find_dates(padded)[:1]:
        lead = re.fullmatch(
            r"(?i)on [\s(*|]*(?:on )?(?:\d\d?:\d\d\S* )?(?:[a-z]{3}(?:\w*day|s|rs?)?\.?,? )?(?:the )?",
            padded[: found.start],
        )
        meaning = found.until or found.meaning
        if lead and isinstance(meaning, Calendar) and meaning.year is not None:
            return meaning, padded[found.end :]
    return None


def _number(field: Field) -> Identifier | None:
    found = _NUMBER.match(field.value.lstrip("*( "))
    value = found[1].replace(" ", "").strip("-/") if found else ""
    issuer = letter_words().issuers.get(field.role)
    value = value.replace("-", "").upper() if issuer else value
    digits = re.sub(r"\D", "", value)
    enough = 10 if issuer and field.role != "nhi" else 1 if field.marked and field.role == "number" else 4
    placeholder = not digits.strip("0") or (len(digits) > 5 and not digits.strip("9"))
    return (
        None
        if len(digits) < min(enough, 2 if field.role == "nhi" else 10) or placeholder
        else Identifier(value=value, issuer=issuer)
    )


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
        if kept and not (line.prose and not _opens_with_details(kept)):
            yield index, kept


def _opens_with_details(fields: list[Field]) -> bool:
    return fields[0].role in ("name", "subject", "number", "nhs") and fields[0].marked


def identities(lines: Sequence[Line], spoken: bool = False) -> list[Identity]:
    """In a `spoken` text, "Patient:" opens a turn."""
    found: list[Identity] = []
    for index, fields in _own_fields(lines):
        here = _on_line(index, fields, lines, spoken)
        if here == Identity(index, index):
            continue
        last = found[-1] if found else None
        near = last and index - last.last <= _REACH and not any(line.prose for line in lines[last.last + 1 : index])
        if last and near and not last.differs(here) and not (here.family and last.family):
            _add(last, here)
        else:
            found.append(here)
    for each in found:
        if not each.named and (each.numbers or each.birth):
            _name_nearby(each, lines)
    return [each for each in found if each.anybody or each.birth or each.sex]


def _add(block: Identity, line: Identity) -> None:
    block.last = line.last
    block.numbers += [number for number in line.numbers if number not in block.numbers]
    if line.name and (not block.name or len(line.name.words) > len(block.name.words)):
        block.name = line.name
    for detail in ("given", "family", "title", "birth", "bare_date", "sex", "pronouns", "other"):
        setattr(block, detail, getattr(block, detail) or getattr(line, detail))


def _on_line(index: int, fields: list[Field], lines: Sequence[Line], spoken: bool) -> Identity:
    here = Identity(index, index)
    for each in fields:
        value = next(iter(cells(each.value)), "")
        if each.role == "number" or each.role in letter_words().issuers:
            here.numbers += filter(None, [_number(each)])
        elif each.role == "birth" and (opening := opening_date(each.value)):
            here.birth = here.birth or opening[0]
        elif each.role in ("family", "given") and (name := name_at(value, any_case=True)):
            words = value[: len(value) - len(name.rest)].replace(",", " ").split()
            kept = [proper(word, len(words) == 1) for word in words if proper(word.strip(".")) != name.title]
            setattr(here, each.role, " ".join(kept))
        elif each.role == "title" and value.lower().strip(".") in letter_words().titles:
            here.title = proper(value.strip("."))
        elif each.role == "sex" and (sex := _SEX.search(value)):
            here.sex = sex[1]
        elif each.role == "pronouns":
            here.pronouns = value
    vouched = bool(here.numbers or here.birth)
    for each in fields:
        if each.role in _NAMING and not here.name:
            below = any(line.has("birth", "number", "nhs", "chi") for line in lines[index + 1 : index + 4])
            here.name = _labelled_name(each, vouched or (below and not spoken), spoken)
        elif each.role == "" and (vouched or len(cells(each.value)) > 1 or fields[-1].role == "bare_number"):
            here.name = _unlabelled_name(each.value, vouched or fields[-1].role == "bare_number")
    if here.name or here.family:
        _beside_name(here, fields)
    elif fields[0].role == "patient" and _BARE_NUMBER.fullmatch(fields[0].value):
        here.numbers.append(Identifier(value=fields[0].value))
    return here


def _is_clinical(name: Name) -> bool:
    return any(lexicon().find(words) for words in (name.full, *([] if len(name.words) < 2 else name.words)))


def _labelled_name(field: Field, vouched: bool, spoken: bool) -> Name | None:
    value = re.sub(
        r"(?i)^(?:re:\s*|(?:your|our|my|the) (?:mutual )?patient[,:]? |(?:\w+ )?(?:for|of|-) (?=m[rsi]))",
        "",
        field.value,
    )
    name = name_at(value, any_case=field.role == "name" or (value.islower() and (vouched or field.role == "bare_name")))
    if name is None or has_credentials(name.rest):
        return None
    if vouched or field.role == "name" or (name.title and field.role != "patient") or _details(name.rest):
        return name
    alone = not re.match(r"(?!and |& )[a-z?!]", name.rest) and not (spoken and value.rstrip().endswith((".", "?", "!")))
    return name if alone and (name.title or (name.given and not _is_clinical(name))) else None


def _pieces(text: str) -> list[str]:
    return [piece for piece in re.split(r"\s*[|()\[\];\t]\s*|\s+[-–—/·•]\s+|,\s+(?!\d{4}\b)|\s{2,}", text) if piece]


def _details(text: str) -> bool:
    return any(_BARE_NUMBER.fullmatch(piece) for piece in _pieces(text))


def _unlabelled_name(text: str, vouched: bool) -> Name | None:
    for piece in cells(re.sub(r" [-–—·•] ", "  ", text)):
        name = name_at(piece, any_case=vouched and text.islower())
        if (
            not name
            or not (name.given or name.title)
            or has_credentials(name.rest)
            or re.match(r"[^\W\d]{2}", name.rest)
            and not _details(name.rest)
        ):
            continue
        if (name.title or "").lower() not in letter_words().staff_titles.split() and (
            vouched or (_details(text) and not _is_clinical(name))
        ):
            return replace(name, rest=text[text.find(piece) + len(piece) - len(name.rest) :])
    return None


def _beside_name(here: Identity, fields: list[Field]) -> None:
    """Details with no label of their own: PENHALLOW, Hilary | RK447190 | F | 14/02/61."""
    rest = here.name.rest if here.name else ""
    if here.name and (joined := re.match(r"(?i)(?:and|&) ", rest)):
        here.other = name_at(rest[joined.end() :])
    here.numbers += filter(None, (_number(each) for each in fields if each.role == "bare_number"))
    after_numbers = [_NUMBER.sub("", each.value, 1) for each in fields if each.role in ("number", "nhs", "chi")]
    for piece in (piece for text in (rest, *after_numbers) for piece in _pieces(text.strip(" /,"))):
        if sex := _SEX.match(piece):
            here.sex, piece = here.sex or sex[1], piece[sex.end() :].strip()
        if (opening := opening_date(piece)) and opening[0].day and not _BARE_NUMBER.fullmatch(piece):
            here.bare_date = here.bare_date or (None if _TIME.match(opening[1]) else opening[0])
        elif _BARE_NUMBER.fullmatch(piece) and not here.numbers:
            here.numbers.append(Identifier(value=piece))


def _name_nearby(block: Identity, lines: Sequence[Line]) -> None:
    """An address label puts the name on a line of its own, above the numbers."""
    for index in (*range(block.first - 1, max(-1, block.first - 7), -1), block.last + 1):
        if index >= len(lines) or lines[index].prose or (not lines[index].text and index < block.first - 1):
            return
        name = name_at(lines[index].text)
        if not name or not name.given or re.sub(r"(?i)\(\w+\)|[\s,.*]", "", name.rest) or _is_clinical(name):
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
