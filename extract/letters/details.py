"""A patient's details on one line of a document: name, numbers, birth date and sex."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from chronicle.core.person import Identifier
from extract.letters.fields import Field, Line, cells
from extract.letters.names import Name, has_credentials, name_at, proper, same_person
from extract.times import find_dates
from extract.times.values import Calendar
from grammars.concepts import lexicon
from grammars.letters import letter_words, pattern

_NAMING = ("name", "patient", "bare_name", "subject")
# Six figures however they are grouped, or letters and four; but no telephone number, span of years or laboratory case.
_GROUPED = r"(?=(?: ?\d){6})[1-9]\d{0,3}(?: \d{2,4}){1,3}(?![./:-]\d)"
_BARE_NUMBER = re.compile(
    r"(?i)(?<![\w/.-])(?<!\d\d\d )(?<!case )(?!\d{3}-\d{3}-\d{4}|(?:19|20)\d\d-(?:19|20)?\d\d\b|\d\d?-\d\d?-\d)"
    rf"(?:[a-z]{{1,4}}(?:-|\d\d?[-/])?\d{{4,10}}[a-z]{{0,2}}|(?="
    rf"(?:-?\d){{6}})\d(?:-?\d){{5,13}}(?:-?[a-z])?|{_GROUPED})"
    r"(?![\w-]|/\d)"
)
_NUMBER = re.compile(rf"(?i)(\d{{6}} \d{{4}}|{_GROUPED}|(?:[a-z]{{1,3}} (?=\d{{5}}))?[a-z\d][a-z\d/-]*)(?![\w.]*\w)")
_LEADS_TO_NUMBER = re.compile(r"(?i)[\s,.|/(\[#-]*(?:\d{1,3} ?[/ ]?[fm]\b[\s,]*|\d\d, )?(?:[a-z]+[.:]? ){0,2}")
_FILLER = re.compile(r"(?i)\b(?:mrs?|ms|miss|mx|aged?|y(?:ea)?rs?|[ap]m)\b|\d+ ?(?:y\.?/?o\.?|y)?|[\W_]")
_TIME = re.compile(r",?\s*(?:at )?(?:\d\d?:\d\d|\d{4}\b)")
_SEX = re.compile(r"(?i)(?<![\w.'’])(?:\d{1,3} ?(?:y/?o|yrs?|y)?[ /]?)?(f|m|female|male|woman|man)(?![\w.'’-])")
_GAP = re.compile(r"\s{2,}|\t|\s*\|\s*| [-–—·•/] |(?<=\d)[,;:)\]]? |: |\b(?:for|on|of|about|late|that) ")
_NUMBERING = ("number", "nhs", "chi", "nhi", "health_and_care")
_TOP = 14  # lines in which a header is expected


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
    if issuer:
        enough = 2 if field.role == "nhi" else 10
    else:
        enough = 1 if field.marked and field.role == "number" else 4 + (field.label in ("chart", "folder"))
    placeholder = not digits.strip("0") or (len(digits) > 5 and not digits.strip("9"))
    return None if len(digits) < enough or placeholder else Identifier(value=value, issuer=issuer)


def on_line(index: int, fields: list[Field], lines: Sequence[Line], spoken: bool) -> Identity:
    here = Identity(index, index)
    for each in fields:
        value = next(iter(cells(each.value)), "")
        if each.role == "number" or each.role in letter_words().issuers:
            here.numbers += filter(None, [number := _number(each)])
            here.labelled |= {each.label: number.value} if number else {}
        elif each.role == "bare_number":
            here.spare = here.spare or _number(each)
        elif each.role in ("subject", "our_reference") and each is not fields[0]:
            here.spare = here.spare or (_number(each) if _BARE_NUMBER.match(each.value) else None)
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
            # With no colon, "Patient Portal Message" is a title, whatever stands below it.
            below = below and (each.marked or bool(re.match(r"M[rsi]+\b|[\w'-]+,", each.value)))
            beside = bool(here.spare) or (not each.marked and bool(_BARE_NUMBER.search(each.value)))
            here.name = _labelled_name(each, vouched or beside or (below and not spoken), spoken)
    vouched_by_id = vouched or (here.spare is not None and fields[-1].label in ("id", "no.", "number"))
    for each in fields:
        # "Chart: QUILL, Ada" has a name where a number was expected, and "MRN 4471902  QUILL ADA" one after it.
        unused = each.role == "" or (each.label == "chart" and not each.value[:1].isdigit())
        unused = unused or (each.role in ("signed", "discharged", "admitted", "seen") and "for " in each.value[:20])
        text = each.value if unused else _after_value(each)
        if text and not (here.name or here.family) and (vouched_by_id or re.search(r"\d{4}|\d[./ -]\d", text)):
            here.name = _unlabelled_name(text, vouched_by_id, index < _TOP)
    here.firm = vouched or bool(
        here.family or (here.name and any(each.role in ("name", "patient", "subject") for each in fields))
    )
    if here.name or here.family:
        _beside_name(here, fields)
    elif fields[0].role == "patient" and _BARE_NUMBER.fullmatch(fields[0].value):
        here.numbers.append(Identifier(value=fields[0].value))
    return here


def _is_a_heading(name: Name) -> bool:
    """Whether it is really a document's title or a department, such as "Haemato-oncology MDT"."""
    words = letter_words()
    return bool(re.search(rf"(?i)\b(?:mdt|mdm|opd|{pattern(words.organisation)})\b", name.full))


def is_clinical(name: Name) -> bool:
    return any(lexicon().find(words) for words in (name.full, *([] if len(name.words) < 2 else name.words)))


def _labelled_name(field: Field, vouched: bool, spoken: bool) -> Name | None:
    value = re.sub(
        r"(?i)^(?:re:\s*|(?:the )?late |(?:your|our|my|the) "
        r"(?:mutual )?patient[,:]? |(?:\w+ )?(?:for|of|-) (?=m[rsi]))",
        "",
        field.value,
    )
    name = name_at(value, any_case=field.role == "name" or (value.islower() and (vouched or field.role == "bare_name")))
    if name is None or has_credentials(name.rest) or not (field.marked or field.role == "name" or vouched):
        return None
    if vouched or field.role == "name" or (name.title and field.role != "patient") or _details(name.rest):
        return name
    alone = not re.match(r"(?!and |& )[a-z?!]", name.rest) and not (spoken and value.rstrip().endswith((".", "?", "!")))
    return name if alone and (name.title or (name.given and not is_clinical(name))) else None


def _bare(text: str) -> tuple[list[str], list[Calendar], str | None, str]:
    """The numbers, untimed dates and sex in some words with no labels, and what else is there."""
    text = re.sub(r"(?<=\d{4}) / ", " | ", text)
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


def _number_follows(rest: str) -> bool:
    lead = _LEADS_TO_NUMBER.match(rest)
    return bool(lead and _BARE_NUMBER.match(rest, lead.end()))


def seems_a_birth(day: Calendar) -> bool:
    """With nothing to compare it with, last century's date by a name is far likelier a birth than a letter."""
    year = day.year or 0
    return year < 2005 if year > 99 else not 5 <= year <= 30


def _unlabelled_name(text: str, vouched: bool, at_top: bool) -> Name | None:
    """A name among other words, which the line's number or birth date shows to be a patient's."""
    text = re.sub(r"(?i)^\W*(?:dear (?=m[rsi])|(?:case|chart|record|file|for|about|note for)\b:? ?)", "", text)
    starts = [0, *(gap.end() for gap in _GAP.finditer(text))][:12]
    for start in starts:
        name = name_at(text[start:], any_case=vouched and text.islower())
        if not name or not (name.given or name.title) or has_credentials(name.rest):
            continue
        if (name.title or "").lower() in letter_words().staff_titles.split() or _is_a_heading(name):
            continue
        written, before = text[start : len(text) - len(name.rest)], text[:start]
        # Under a label that is not known, such as "Ordering MD:", a name is more often a clinician's.
        if before.endswith(": ") and (not name.title or re.search(r"(?i)(?:ing|by|md|dr|[eo]r|ist|ant):", before)):
            continue
        numbers, dates, _, others = _bare(name.rest)
        numbered = (numbers and not others) or (at_top and _number_follows(name.rest))
        numbered = numbered or (at_top and bool(_BARE_NUMBER.search(before)) and not others and not _bare(before)[3])
        # With only a date beside it, the name must be written as patients' are, or the date be long past.
        formal = name.title or "," in written.rstrip(", ") or name.family.upper() in written != written.upper()
        born = dates and not others and (formal or (at_top and seems_a_birth(dates[0])))
        closed = name.title or not re.match(r"[^\W\d]{2}", name.rest) or not others
        if (vouched and closed) or ((numbered or born) and not is_clinical(name)):
            return replace(name, rest=f"{name.rest} | {before}" if not _bare(before)[3] else name.rest)
    return None


def _after_value(field: Field) -> str:
    """What follows a number or a birth date, before the next label."""
    if field.role == "birth":
        return opening[1] if (opening := opening_date(field.value)) else ""
    return _NUMBER.sub("", field.value, 1) if field.role in _NUMBERING else ""


def _beside_name(here: Identity, fields: list[Field]) -> None:
    """Details with no label of their own: PENHALLOW, Hilary | RK447190 | F | 14/02/61."""
    rest = here.name.rest if here.name else ""
    if here.name and (joined := re.match(r"(?i)(?:and|&) ", rest)):
        here.other = name_at(rest[joined.end() :])
    for text in filter(None, (rest, *map(_after_value, fields))):
        # A date after a colon is under a label of its own. A long number there is still likely to be the patient's.
        numbers = _bare(text)[0]
        _, dates, sex, _ = _bare(re.split(r"[^\W\d][\w ]*[:#]", text)[0])
        here.sex, here.bare_date = here.sex or sex, here.bare_date or next(iter(dates), None)
        here.numbers = here.numbers or [Identifier(value=number.replace(" ", "")) for number in numbers[:1]]
