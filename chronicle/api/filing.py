"""Filing slices under patients, with those that name nobody left until last."""

import hashlib
from collections.abc import Callable, Iterable, Iterator

from chronicle.core.identity import UNNAMED, Identity, names_agree
from chronicle.core.person import Identifier, Person
from chronicle.core.source import Failure, Slice

GIVEN = "urn:chronicle:given"  # the issuer of an id that the user, not a record, supplied


class Intake:
    """Sorts the slices of one delivery. Use up `named` before asking for `doubtful`."""

    def __init__(self, pieces: Iterable[Slice | Failure]) -> None:
        self._pieces = pieces
        self._waiting: list[Slice] = []
        self.failures: list[Failure] = []

    @staticmethod
    def _identity(piece: Slice) -> Identity:
        return Identity(person=piece.person or Person(), origin=piece.origin, letter=piece.format == "letters")

    def named(self) -> Iterator[tuple[Slice, Identity]]:
        for piece in self._pieces:
            if isinstance(piece, Failure):
                self.failures.append(piece)
            elif (identity := self._identity(piece)).weak:
                self._waiting.append(piece)
            else:
                yield piece, identity

    def doubtful(
        self, patient: str | None, find: Callable[[str], tuple[Person, Identity] | None]
    ) -> Iterator[tuple[Slice, Identity]]:
        """Slices with no number or birth date. Only the user can say that they are a known patient's."""
        owner = find(patient) if patient and self._waiting else None
        nameless = [piece for piece in self._waiting if not (piece.person and piece.person.name)]
        called = [p for p in self._waiting if p.person and patient and names_agree(p.person, Person(name=patient))]
        if owner:
            shared = owner[1]
        elif called:
            shared = self._identity(min(called, key=lambda piece: piece.name))
        else:
            digests = sorted(hashlib.sha256(piece.content).digest() for piece in nameless)
            own = patient or f"unnamed-{hashlib.sha256(b''.join(digests)).hexdigest()[:6]}"
            people = [piece.person for piece in nameless if piece.person]
            sexes = {person.sex for person in people if person.sex}
            numbers = (Identifier(value=own, issuer=GIVEN if patient else UNNAMED),)
            shared = Identity(person=Person(id=own, identifiers=numbers, sex=sexes.pop() if len(sexes) == 1 else None))
        for piece in self._waiting:
            anonymous = not (piece.person and piece.person.name)
            theirs = owner and piece.person and names_agree(piece.person, owner[0])
            yield piece, shared if anonymous or theirs else self._identity(piece)
