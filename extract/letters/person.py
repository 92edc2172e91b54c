"""One document's patient: the header's details, with what its wording adds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from chronicle.core.dates import DateOrder, PartialDate
from chronicle.core.person import Identifier, Person
from extract.letters.dating import readings
from extract.letters.details import Identity
from extract.letters.fields import Line
from extract.letters.names import Name, name_at, same_person
from extract.times.values import Calendar
from grammars.letters import letter_words

Sex = Literal["female", "male"]

_TITLED = r"(?:mrs?|ms|miss|mx)\.? "
_INTRODUCED = re.compile(
    rf"(?i)\b(?:(?:i|we) (?:saw|reviewed|met(?: with)?|assessed)|(?:for|of) (?:seeing|referring|reviewing|meeting)"
    rf"|(?:me|us) to see|to (?:see|review|meet)(?= {_TITLED}[^.\n]{{2,30}} (?:today|in (?:the |my )?clinic)))"
    rf"(?: your patient,?)? (?={_TITLED})|(?:\A|(?<=[.:\n]))\s?"
    rf"(?={_TITLED}[\w' -]{{2,40}},? (?:is )?an? (?:\w+ ){{0,2}}\d+[- ]y)"
)
_DESCRIBED = re.compile(
    r"(?i)(?:\b(?:this|is an?|patient:?|:)|\A|\n|\.)\s?(?:an? )?"
    r"(?:\w+,? ){0,2}?\d{1,3}[- ]?(?:(?:years?|yrs?)[- ]old|y\.?/?o\.?),? "
    r"(?:[\w-]+,? ){0,3}?(woman|lady|female|girl|man|gentleman|male|boy|f|m)\b|\b(?:this (?:\w+ )?)(lady|gentleman)\b"
    r"|(?:\n|: )(?!18F [A-Z])\d\d ?((?-i:[FM]))[ ,](?!fol|cath|drain|chest|psma|fdg|fl|chol)"
)
_RELATIVE = re.compile(r"(?i)\b(?:his|her|their|whose|donor|family)\b")
_PRONOUN = re.compile(r"(?i)\b(?:(she|her)|(he|his|him)|(your?))\b")
_DEAR = re.compile(r"(?i)dear (.+)")


def _sex(word: str | None) -> Sex | None:
    return None if not word else "female" if word.lower() in ("f", "female", "woman", "lady", "girl") else "male"


def introduced(text: str) -> Name | None:
    """Whom the first lines say was seen."""
    found = _INTRODUCED.search(text, 0, 3000)
    name = name_at(text[found.end() : found.end() + 80].replace("\n", " ")) if found else None
    return name if name and not name.rest.startswith(("'", "’")) else None


def _addressee(lines: Sequence[Line], pronouns: Counter[int | None]) -> Name | None:
    """The person greeted, in a letter that speaks to the patient."""
    greeted = next((name_at(dear[1]) for line in lines[:60] if (dear := _DEAR.match(line.text))), None)
    if not greeted or pronouns[3] < 2 or pronouns[3] <= 2 * (pronouns[1] + pronouns[2]):
        return None
    if (greeted.title or "").lower() in letter_words().staff_titles.split():
        return None
    above = (name_at(line.text) for line in lines[:40] if not line.prose)
    whole = next((name for name in above if name and name.given and greeted.words <= name.words), None)
    return whole or (greeted if greeted.title else None)


def _family_first(name: Name, text: str) -> Name:
    """Settle a name in capitals by "Mrs Penhallow" in the text."""
    for index, word in enumerate((*name.given, name.family)) if name.given else ():
        if re.search(rf"(?i)\b{_TITLED}{re.escape(word)}\b(?! {re.escape(name.family)})", text) and len(word) > 1:
            turned = Name((*name.given[1:], name.family), word, name.title) if index == 0 else name
            return replace(turned, certain=True)
    return name


def _our_reference(lines: Sequence[Line]) -> list[Identifier]:
    """Secretaries write the author, the typist and the hospital number: FAR/jm/RK447190."""
    values = (field.value for line in lines[:40] for field in line.fields if field.role == "our_reference")
    found = (re.match(r"(?i)(?:[a-z]{1,4}/){1,3}([a-z]{0,3}\d{6,8})(?![\w/])", value) for value in values)
    return [Identifier(value=each[1]) for each in found if each][:1]


def _born(birth: Calendar | None, written: PartialDate | None) -> Calendar | None:
    if birth is None or birth.year is None or birth.year > 99:
        return birth
    latest = written.latest.year if written else 2026
    return replace(birth, year=latest - (latest - birth.year) % 100)


def person_of(
    blocks: Sequence[Identity], lines: Sequence[Line], text: str, written: PartialDate | None, order: DateOrder | None
) -> Person | None:
    pronouns = Counter(found.lastindex for found in _PRONOUN.finditer(text))
    names = [name for block in blocks if (name := block.named)]
    name = max(names, key=lambda name: (name.certain, len(name.words)), default=None)
    spoken_of = introduced(text) or _addressee(lines, pronouns)
    name = name or spoken_of
    name = _family_first(name, text) if name and not name.certain else name
    numbers = list(dict.fromkeys(number for block in blocks for number in block.numbers))
    if name and not any(number.issuer is None for number in numbers):
        numbers += _our_reference(lines)
    if not (name or numbers):
        return None
    titles = (each.title for each in (*names, spoken_of) if each and name and same_person(each, name))
    title = next(filter(None, titles), None)
    sex = next((_sex(block.sex) for block in blocks if block.sex), None)
    sex = sex or letter_words().titles.get((title or "").lower()) or described_sex(text)
    born, born_mdy = readings(_born(next((block.birth for block in blocks if block.birth), None), written), order)
    return Person(
        id=min(numbers, key=lambda number: number.issuer is not None).value if numbers else None,
        identifiers=tuple(numbers),
        name=name.full if name else None,
        family=name.family if name and name.certain else None,
        title=title,
        sex=sex,
        pronoun=_pronoun(blocks, title, sex, pronouns),
        birth_date=born,
        birth_date_mdy=born_mdy,
    )


def described_sex(text: str) -> Sex | None:
    found = _DESCRIBED.search(text, 0, 4000)
    if not found or _RELATIVE.search(text, max(0, found.start() - 20), found.end()):
        return None
    return _sex(found[found.lastindex or 0])


def _pronoun(
    blocks: Sequence[Identity], title: str | None, sex: Sex | None, counts: Counter[int | None]
) -> Literal["she", "he", "they"] | None:
    stated = next((block.pronouns.lower() for block in blocks if block.pronouns), "they" if title == "Mx" else "")
    if stated.startswith(("she", "he", "they")):
        return "she" if stated.startswith("she") else "he" if stated.startswith("he") else "they"
    if sex or max(counts[1], counts[2]) < 3 + 4 * min(counts[1], counts[2]):
        return None
    return "she" if counts[1] > counts[2] else "he"
