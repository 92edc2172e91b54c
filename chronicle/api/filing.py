"""Filing slices under patients, with those that do not say clearly whose they are left until last."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from chronicle.core.identity import UNNAMED, Identity, may_be, named_in, names_agree
from chronicle.core.person import Identifier, Person
from chronicle.core.source import Failure, Slice

GIVEN = "urn:chronicle:given"  # the issuer of an id that the user, not a record, supplied
_NUMBER = re.compile(r"\b\d{3} \d{3} \d{4}\b|\b(?=[\w-]{4})[A-Za-z]*-?\d[\w-]*")

Search = Callable[[str], list[Person]]


def _identity(piece: Slice) -> Identity:
    return Identity(person=piece.person or Person(), origin=piece.origin, letter=piece.format == "letters")


def _recognised(piece: Slice, search: Search) -> Slice:
    """A letter whose header has an unfamiliar layout, but holds a known patient's number and name."""
    if piece.format != "letters":
        return piece
    from extract.letters import opening

    head, own = opening(piece), piece.person or Person()
    found = {
        known.id: (known, number)
        for number in _NUMBER.findall(head)
        for known in search(number)
        if named_in(head, known) and may_be(own, known)
    }
    if len(found) != 1:
        return piece
    [(known, number)] = found.values()
    added = {"identifiers": (*own.identifiers, Identifier(value=number)), "name": known.name, "family": known.family}
    return replace(piece, person=own.model_copy(update=added))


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
