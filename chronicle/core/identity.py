"""Which sources are about one patient. The wrong patient is the worst fault, so doubt keeps them apart."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from chronicle.core.dates import PartialDate
from chronicle.core.model import Value
from chronicle.core.person import Identifier, Person

T = TypeVar("T")

UNNAMED = "urn:chronicle:unnamed"  # the issuer of an id made up for files that give no number
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "mx", "dr", "prof", "sir", "jr", "sr"})
_PLACEHOLDER = re.compile(r"0*|9{6,}|x+|unk(?:nown)?|none|null|na|tbc|pending")


class Identity(Value):
    """Whom one source names, and where it came from."""

    person: Person
    origin: str = ""
    letter: bool = False  # hospitals and practices head their letters with different numbers

    @property
    def weak(self) -> bool:
        """A name alone, or not even that, which joins no other record."""
        person = self.person
        return has_made_up_id(person) or not (person.id or _numbers(person) or person.birth_date)

    @property
    def doubtful(self) -> bool:
        """Too little to be sure of joining the patient's other sources."""
        return self.weak or (self.letter and not (self.person.name and _numbers(self.person)))


def _plain(value: str) -> str:
    return re.sub(r"[\s/.-]", "", value).casefold()


def _words(name: str | None) -> list[str]:
    letters = unicodedata.normalize("NFKD", name or "").casefold()
    letters = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return [word for word in re.findall(r"[^\W\d_]+", letters) if word not in _TITLES]


def _numbers(person: Person) -> set[tuple[str | None, str]]:
    numbers = {(each.issuer, _plain(each.value)) for each in person.identifiers}
    if person.id and all(value != _plain(person.id) for _, value in numbers):
        numbers.add((None, _plain(person.id)))
    return {(issuer, value) for issuer, value in numbers if not _PLACEHOLDER.fullmatch(value)}


def _births(person: Person) -> list[PartialDate]:
    return [each for each in (person.birth_date, person.birth_date_mdy) if each]


def _birthdays(person: Person) -> set[str]:
    return {each.iso for each in _births(person) if each.precision == "day"}


def names_agree(a: Person, b: Person) -> bool:
    """The same family name, and given names that do not differ: "H Penhallow" agrees with "Hilary Penhallow"."""
    short, long = sorted((_words(a.name), _words(b.name)), key=len)
    shared = {word for word in short if len(word) > 1} & set(long)
    fits = all(any(word.startswith(other) or other.startswith(word) for other in long) for word in short)
    return bool(shared) and fits


def strangers(a: Person, b: Person) -> bool:
    if _births(a) and _births(b) and not any(x.overlaps(y) for x in _births(a) for y in _births(b)):
        return True
    first, second = ({word for word in _words(person.name) if len(word) > 1} for person in (a, b))
    return bool(first and second and not first & second)


def may_be(doubtful: Person, known: Person) -> bool:
    """Whether nothing that is known of the one speaks against being the other."""
    mine, theirs = ({value for issuer, value in _numbers(each) if issuer != UNNAMED} for each in (doubtful, known))
    if doubtful.name and known.name:
        return names_agree(doubtful, known) and not strangers(doubtful, known)
    return not strangers(doubtful, known) and (not mine or bool(mine & theirs))


def named_in(text: str, person: Person) -> bool:
    """Whether the text holds their family name, with their given name or its initial."""
    words, name = set(_words(text)), _words(person.name)
    family = _words(person.family) or name[-1:]
    return bool(name) and words.issuperset(family) and bool(words & {name[0], name[0][0]})


def _share_a_number(a: Identity, b: Identity) -> bool:
    if a.person.id and a.origin and (a.person.id, a.origin) == (b.person.id, b.origin):
        return True
    pairs = [(i, j) for i, x in _numbers(a.person) for j, y in _numbers(b.person) if x == y]
    if any(i and i == j for i, j in pairs):
        return True
    agree = names_agree(a.person, b.person) or bool(_birthdays(a.person) & _birthdays(b.person))
    return agree and any(not i or not j for i, j in pairs) and not _numbered_apart(a.person, b.person)


def _numbered_apart(a: Person, b: Person) -> bool:
    """One issuer knows them by different numbers."""
    first, second = _numbers(a), _numbers(b)
    issuers = {issuer for issuer, _ in first if issuer} & {issuer for issuer, _ in second}
    return any(all(shared != issuer for shared, _ in first & second) for issuer in issuers)


def _share_name_and_birthday(a: Identity, b: Identity) -> bool:
    if a.weak and b.weak:
        return a.origin == b.origin and names_agree(a.person, b.person)
    same_day = bool(_birthdays(a.person) & _birthdays(b.person))
    return (a.letter or b.letter) and same_day and names_agree(a.person, b.person)


def keys(identity: Identity) -> tuple[set[str], set[str]]:
    """Keys to file an identity under, and keys under which to seek those that it might join or clash with."""
    person = identity.person
    numbers = {f"number {value}" for _, value in _numbers(person)}
    if person.id:
        numbers.add(f"number {_plain(person.id)}")
    words = [word for word in _words(person.name) if len(word) > 1]
    if identity.weak:
        numbers |= {f"name {identity.origin} {word}" for word in words}
    born = {f"{day} {word}" for day in _birthdays(person) for word in words}
    letters, records = {f"letter {key}" for key in born}, {f"record {key}" for key in born}
    if identity.letter:
        return numbers | letters, numbers | letters | records
    return numbers | records, numbers | letters


def _groups(identities: Sequence[Identity]) -> list[list[Identity]]:
    groups = [[identity] for identity in identities]

    def clash(a: list[Identity], b: list[Identity], numbered: bool) -> bool:
        pairs = ((x.person, y.person) for x in a for y in b)
        return any(strangers(x, y) or (numbered and _numbered_apart(x, y)) for x, y in pairs)

    for joins, numbered in ((_share_a_number, False), (_share_name_and_birthday, True)):
        done: list[list[Identity]] = []
        torn: list[list[Identity]] = []
        while groups:
            group = groups.pop(0)
            near = [
                other
                for other in groups + done
                if any(joins(a, b) for a in group for b in other) and not clash(group, other, numbered)
            ]
            full = any(each.person.name and each.person.birth_date and not numbered for each in group)
            if not near:
                done.append(group)
            elif not full and any(clash(a, b, numbered) for a, b in combinations(near, 2)):
                torn.append(group)  # a source that could be either of two strangers' is neither's
            else:
                groups = [[*group, *near[0]], *(other for other in groups if other is not near[0])]
                done = [other for other in done if other is not near[0]]
        groups = done + torn
    return groups


def _commonest(values: Iterable[T | None]) -> T | None:
    counts = Counter(value for value in values if value)
    return min(counts, key=lambda value: (-counts[value], str(value)), default=None)


def _fingerprint(group: Sequence[Identity]) -> str:
    person = _merged(group)
    birth = person.birth_date.iso if person.birth_date else ""
    numbers = sorted(map(str, _numbers(person)))
    origin = "" if birth and person.name else min(identity.origin for identity in group)
    return hashlib.sha256(f"{person.name}|{birth}|{numbers}|{origin}".encode()).hexdigest()[:6]


def _merged(group: Sequence[Identity]) -> Person:
    people = [identity.person for identity in group]
    spellings = Counter(person.name for person in people)

    def fitness(person: Person) -> tuple[bool, bool, int, str]:
        spelt_out = sum(len(word) > 1 for word in _words(person.name)) > 1
        return spelt_out, bool(person.family), spellings[person.name] if person.name else 0, person.name or ""

    fullest = max(people, key=fitness)
    born = [person for person in people if person.birth_date]
    shared = set.intersection(*(_birthdays(p) for p in born if _birthdays(p))) if any(map(_birthdays, born)) else set()
    births = sorted(
        {b for p in born for b in _births(p) if not shared or b.iso in shared}, key=lambda b: (b.days, b.iso)
    )
    unsettled = next((p for p in born if p.birth_date_mdy), None) if len(shared) > 1 else None
    own = _commonest(i.person.id for i in group if not i.letter) or _commonest(p.id for p in people)
    numbers = [each for person in people for each in person.identifiers]
    numbers += [Identifier(value=person.id) for person in people if person.id and person.id != own]
    by_value = {_plain(each.value): each for each in sorted(numbers, key=lambda each: bool(each.issuer))}
    return Person(
        id=own or _commonest(each.value for each in numbers),
        identifiers=tuple(by_value[value] for value in dict.fromkeys(_plain(each.value) for each in numbers) if value),
        name=fullest.name,
        family=fullest.family,
        title=_commonest(person.title for person in people),
        sex=_commonest(person.sex for person in people),
        pronoun=_commonest(person.pronoun for person in people),
        birth_date=unsettled.birth_date if unsettled else next(iter(births), None),
        birth_date_mdy=unsettled.birth_date_mdy if unsettled else None,
        deceased=any(person.deceased or person.death_date for person in people),
        death_date=_commonest(person.death_date for person in people),
    )


def patients(identities: Iterable[Identity]) -> list[tuple[Person, list[Identity]]]:
    """Join identities into patients with distinct ids. The order in which they are given changes nothing."""
    # The barest go first, while every stranger that they might belong to still stands apart.
    ordered = sorted(identities, key=lambda i: (bool(i.person.name), bool(i.person.birth_date), i.model_dump_json()))
    groups = [sorted(group, key=ordered.index) for group in _groups(ordered)]
    people = [_merged(group) for group in groups]
    taken = Counter(person.id for person in people)
    found = []
    for person, group in zip(people, groups, strict=True):
        if not person.id or taken[person.id] > 1:
            stem = person.id or "-".join(_words(person.name)) or "unnamed"
            known = person.id and all(each.value != person.id for each in person.identifiers)
            numbers = (*person.identifiers, Identifier(value=stem)) if known else person.identifiers
            made = f"{stem}-{_fingerprint(group)}"
            numbers = numbers if person.id else (Identifier(value=made, issuer=UNNAMED),)
            person = person.model_copy(update={"id": made, "identifiers": numbers})
        found.append((person, group))
    return found


def has_made_up_id(person: Person) -> bool:
    return any(each.issuer == UNNAMED for each in person.identifiers)


def search_terms(person: Person) -> set[str]:
    return {_plain(person.id or ""), *(_plain(each.value) for each in person.identifiers), *_words(person.name)}


def query_terms(query: str) -> set[str]:
    """A patient who matches the query has one of these among their search terms."""
    return {_plain(query), *sorted(_words(query), key=len)[-1:]}


def matching(people: Iterable[Person], query: str) -> list[Person]:
    """Those with this id or identifier or, failing that, this name."""
    people, wanted, words = list(people), _plain(query), set(_words(query))
    numbered = [p for p in people if wanted in (_plain(p.id or ""), *(_plain(each.value) for each in p.identifiers))]
    exact = [person for person in numbered if person.id == query]
    if len(numbered) > 1 and exact and all(each.value != query for p in numbered for each in p.identifiers):
        return exact
    is_name = words and not re.search(r"(?<![^\W\d_])(?<!\d)\d", query)
    return numbered or [person for person in people if is_name and words <= set(_words(person.name))]
