"""Filing slices under patients, with those that do not say clearly whose they are left until last."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from chronicle.core.dates import DateOrder
from chronicle.core.identity import UNNAMED, Identity, may_be, named_in, names_agree
from chronicle.core.person import Identifier, Person
from chronicle.core.source import Failure, Slice

GIVEN = "urn:chronicle:given"  # the issuer of an id that the user, not a record, supplied
_NUMBER = re.compile(r"\b\d{2,4}(?: \d{3,5}){1,3}\b|\b(?=[\w-]{4})[A-Za-z]*-?\d[\w-]*")
_NAME = re.compile(r"\b(?=([A-Z][\w'-]+,? [A-Z][\w'-]+))")

Search = Callable[[str], list[Person]]


def _identity(piece: Slice) -> Identity:
    return Identity(person=piece.person or Person(), origin=piece.origin, letter=piece.format == "letters")


def _holds_birthday(text: str, person: Person) -> bool:
    from extract.times import find

    orders: tuple[DateOrder, ...] = ("dmy", "mdy")
    read = (found.resolve(None, order)[0] for found in find(text) if found.type == "date" for order in orders)
    # Without the century, which "21.7.54" does not give.
    days = {each.iso[2:] for each in read if each and each.precision == "day"}
    return person.birth_date is not None and person.birth_date.iso[2:] in days


def _recognised(piece: Slice, search: Search) -> Slice:
    """A letter whose header is unfamiliar, but holds a known patient's name with their number or birthday."""
    if piece.format != "letters":
        return piece
    from extract.letters import opening

    head, own = opening(piece), piece.person or Person()
    found: dict[str | None, Person] = {}
    for words in dict.fromkeys(_NAME.findall(head)) if not own.birth_date else ():
        for known in search(words):
            if named_in(head, known) and may_be(own, known) and _holds_birthday(head, known):
                found[known.id] = own.model_copy(
                    update=known.model_dump(include={"name", "family"}) | {"birth_date": known.birth_date}
                )
    for number in _NUMBER.findall(head):
        for known in search(number):
            if named_in(head, known) and may_be(own, known):
                numbers = {"identifiers": (*own.identifiers, Identifier(value=number))}
                found[known.id] = own.model_copy(update=known.model_dump(include={"name", "family"}) | numbers)
    return replace(piece, person=found.popitem()[1]) if len(found) == 1 else piece


def _unnamed(pieces: Sequence[Slice], patient: str | None) -> Identity:
    """The one patient of files that name nobody."""
    digests = sorted(hashlib.sha256(piece.content).digest() for piece in pieces)
    own = patient or f"unnamed-{hashlib.sha256(b''.join(digests)).hexdigest()[:6]}"
    sexes = {piece.person.sex for piece in pieces if piece.person and piece.person.sex}
    numbers = (Identifier(value=own, issuer=GIVEN if patient else UNNAMED),)
    return Identity(person=Person(id=own, identifiers=numbers, sex=sexes.pop() if len(sexes) == 1 else None))


class Intake:
    """Sorts the slices of one delivery. File what each method gives before asking the next."""

    def __init__(self, pieces: Iterable[Slice | Failure]) -> None:
        self._pieces = pieces
        self._waiting: list[Slice] = []
        self.failures: list[Failure] = []

    def named(self) -> Iterator[tuple[Slice, Identity]]:
        for piece in self._pieces:
            if isinstance(piece, Failure):
                self.failures.append(piece)
            elif (identity := _identity(piece)).doubtful:
                self._waiting.append(piece)
            else:
                yield piece, identity

    def partly_named(self, search: Search) -> Iterator[tuple[Slice, Identity]]:
        pieces = [_recognised(piece, search) for piece in self._waiting]
        self._waiting = [piece for piece in pieces if _identity(piece).weak]
        return ((piece, identity) for piece in pieces if not (identity := _identity(piece)).weak)

    def rest(self, patient: str | None, find: Callable[[str], Identity | None]) -> Iterator[tuple[Slice, Identity]]:
        """Slices with no number or birth date. Only the user can say that they are a known patient's."""
        owner = find(patient) if patient and self._waiting else None
        nameless = [piece for piece in self._waiting if not (piece.person and piece.person.name)]
        called = [p for p in self._waiting if p.person and patient and names_agree(p.person, Person(name=patient))]
        shared = owner or (_identity(min(called, key=lambda p: p.name)) if called else _unnamed(nameless, patient))
        for piece in self._waiting:
            anonymous = not (piece.person and piece.person.name)
            theirs = owner and piece.person and names_agree(piece.person, owner.person)
            yield piece, shared if anonymous or theirs else _identity(piece)
