"""Keys that name what a user retracted by its place in a source, so that they outlast a new reading."""

from collections.abc import Collection

from chronicle.core.event import Event
from chronicle.core.statement import Statement
from chronicle.core.terms import Evidence


def retraction_keys(event: Event) -> list[str]:
    """One key for each place that the event rests on. Keys hold no word of the record."""
    return sorted({_key(event.kind, place) for place in event.evidence})


def _key(kind: str, place: Evidence) -> str:
    where = f"{place.start}-{place.end}" if place.start is not None else ""
    return "\t".join((kind, place.source, place.pointer or "", where))


class Retractions:
    def __init__(self, keys: Collection[str]) -> None:
        self._places: dict[tuple[str, str], list[tuple[str, int, int]]] = {}
        for key in keys:
            kind, rest = key.split("\t", 1)
            source, pointer, where = rest.rsplit("\t", 2)
            start, end = map(int, where.split("-")) if where else (0, 0)
            self._places.setdefault((source, pointer), []).append((kind, start, end))

    def __bool__(self) -> bool:
        return bool(self._places)

    def cover(self, statement: Statement) -> bool:
        # A better reader may take a word more or less, so offsets need only overlap.
        return any(
            _kinds_agree(kind, statement) and (place.start is None or (start < (place.end or 0) and place.start < end))
            for place in statement.evidence[:1]
            for kind, start, end in self._places.get((place.source, place.pointer or ""), ())
        )


def _kinds_agree(kind: str, statement: Statement) -> bool:
    # One place can hold two things (a procedure and its reason), but an event also takes in its neighbouring kinds.
    joined = {("problem", "assessment"), ("drug", "intervention"), ("intervention", "drug")}
    return kind == statement.kind or (kind, statement.kind) in joined
