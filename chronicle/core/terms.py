"""The closed sets of words that statements and events share, and their codes and evidence."""

from typing import Literal

from chronicle.core.model import Value

Status = Literal[
    "occurred", "ordered", "planned", "suspected", "absent", "declined", "not_done", "hypothetical", "family"
]
State = Literal["active", "stopped", "resolved", "unknown"]
# What a source says was done to a treatment.
Action = Literal["start", "continue", "stop", "complete", "hold", "reduce", "increase", "change"]
RelationType = Literal["revealed", "indication", "caused", "part_of", "relapse_of", "replaced", "describes"]
RelationBasis = Literal["stated", "inferred"]

REAL: frozenset[Status] = frozenset({"occurred", "ordered"})


class Code(Value):
    system: str  # the FHIR system URI, whatever format the code came in
    code: str


class Evidence(Value):
    """A place in a source: offsets into a text, or a pointer into structured data."""

    source: str
    start: int | None = None
    end: int | None = None
    quote: str | None = None  # in text, the words at those offsets; in structured data, the label as recorded
    pointer: str | None = None
