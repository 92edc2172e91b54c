"""The places where a document says whose it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from chronicle.core.person import Identifier
from extract.letters.fields import Field, Line, cells, role_of
from extract.letters.names import Name, has_credentials, name_at, proper, same_person
from extract.times import find_dates
from extract.times.values import Calendar
from grammars.concepts import lexicon
from grammars.letters import letter_words

_NAMING = ("name", "patient", "bare_name", "subject")
_NUMBER = re.compile(
    r"(?i)(\d{3}[ -]\d{3}[ -]\d{4}|\d{6} \d{4}|\d{3,4}(?: \d{3}){2}|"
    r"(?:[a-z]{1,3} (?=\d{5}))?[a-z\d][a-z\d/-]*)(?![\w.]*\w)"
)
_BARE_NUMBER = re.compile(r"(?i)(?<![\w/.-])(?<!\d )(?:[a-z]{1,4}-?\d{5,10}[a-z]?|\d{6,10}|\d\d?-\d{5,7})(?![\w-])")
_FILLER = re.compile(r"(?i)\b(?:mrs?|ms|miss|mx|aged?|y(?:ea)?rs?|[ap]m)\b|\d+ ?(?:y\.?/?o\.?|y)?|[\W_]")
_BEFORE_DETAILS = re.compile(
    r"(?:\A|(?:see|seeing|saw|referring|refer|reviewed|regarding|patient,?|met) )((?:[A-Z][\w'.-]* ?){2,4})[ ,(]*\Z"
)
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
    labelled: dict[str, str] = field(default_factory=dict)  # the numbers, by their labels
    spare: Identifier | None = None  # under a label that may not mean the patient's number
    firm: bool = False  # a label says that this is a patient, as none would beside a signature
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
        if ours & others:
            return False
        if {issuer for issuer, _ in ours if issuer} & {issuer for issuer, _ in others}:
            return True
        # One patient has several local numbers, but only one under each label.
        return not (mine and theirs) and bool(self.labelled.keys() & other.labelled.keys())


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
    enough = (
        10
        if issuer and field.role != "nhi"
        else 1
        if field.marked and field.role == "number"
        else 4 + (field.label == "chart")
    )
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
        here = _on_line(index, fields, lines, spoken)
        if here == Identity(index, index):
            continue
        last = found[-1] if found else None
        near = last and index - last.last <= _REACH and not any(line.prose for line in lines[last.last + 1 : index])
        if last and near and not last.differs(here) and not (here.family and last.family):
            _add(last, here)
        else:
            found.append(here)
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


def _on_line(index: int, fields: list[Field], lines: Sequence[Line], spoken: bool) -> Identity:
    here = Identity(index, index)
    for each in fields:
        value = next(iter(cells(each.value)), "")
        if each.role == "number" or each.role in letter_words().issuers:
            here.numbers += filter(None, [number := _number(each)])
            here.labelled |= {each.label: number.value} if number else {}
        elif each.role == "bare_number":
            here.spare = here.spare or _number(each)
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
        elif each.role == "" and (vouched or here.spare or re.search(r"\d{4}|\d[./-]\d", each.value)):
            here.name = _unlabelled_name(each.value, vouched or (here.spare is not None and fields[-1].label == "id"))
    here.firm = vouched or bool(
        here.family or (here.name and any(each.role in ("name", "patient", "subject") for each in fields))
    )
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
    if name is None or has_credentials(name.rest) or not (field.marked or field.role == "name" or vouched):
        return None
    if vouched or field.role == "name" or (name.title and field.role != "patient") or _details(name.rest):
        return name
    alone = not re.match(r"(?!and |& )[a-z?!]", name.rest) and not (spoken and value.rstrip().endswith((".", "?", "!")))
    return name if alone and (name.title or (name.given and not _is_clinical(name))) else None


def _bare(text: str) -> tuple[list[str], list[Calendar], str | None, str]:
    """The numbers, untimed dates and sex in some words with no labels, and what else is there."""
    dates = []
    for found in reversed(find_dates(text)):
        if isinstance(found.meaning, Calendar) and found.meaning.day and found.meaning.year is not None:
            dates += [] if _TIME.match(text, found.end) else [found.meaning]
            text = f"{text[: found.start]} | {text[found.end :]}"
    sex = _SEX.search(text)
    rest = _FILLER.sub("", _BARE_NUMBER.sub("", _SEX.sub("", text)))
    return _BARE_NUMBER.findall(text), dates[::-1], sex[1] if sex else None, rest


def _details(text: str) -> bool:
    numbers, dates, _, rest = _bare(text)
    return bool(numbers or dates) and not rest


def _unlabelled_name(text: str, vouched: bool) -> Name | None:
    for piece in cells(re.sub(r" [-–—·•] ", "  ", text)):
        name = name_at(piece, any_case=vouched and text.islower())
        if not name or not (name.given or name.title) or has_credentials(name.rest):
            continue
        rest = text[text.find(piece) + len(piece) - len(name.rest) :]
        if (name.title or "").lower() in letter_words().staff_titles.split():
            continue
        # With only a date beside it, a name must be written as patients' are: with a title, a comma or capitals.
        formal = (
            name.title or "," in piece[: len(piece) - len(name.rest)] or name.family.upper() in piece != piece.upper()
        )
        detailed = _details(rest) and (formal or _BARE_NUMBER.search(rest)) and not _is_clinical(name)
        if detailed or (vouched and (not re.match(r"[^\W\d]{2}", name.rest) or not _bare(name.rest)[3])):
            return replace(name, rest=rest)
    return None


def _beside_name(here: Identity, fields: list[Field]) -> None:
    """Details with no label of their own: PENHALLOW, Hilary | RK447190 | F | 14/02/61."""
    rest = here.name.rest if here.name else ""
    if here.name and (joined := re.match(r"(?i)(?:and|&) ", rest)):
        here.other = name_at(rest[joined.end() :])
    after_numbers = [_NUMBER.sub("", each.value, 1) for each in fields if each.role in ("number", "nhs", "chi")]
    for text in (rest, *after_numbers):
        # What follows a colon is under a label of its own.
        numbers, dates, sex, _ = _bare(re.split(r"[^\W\d][\w ]*[:#]", text)[0])
        here.sex, here.bare_date = here.sex or sex, here.bare_date or next(iter(dates), None)
        here.numbers = here.numbers or [Identifier(value=number) for number in numbers[:1]]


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
