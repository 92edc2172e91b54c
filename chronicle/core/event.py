"""Events, and the relations and conflicts between them."""

from datetime import date

from pydantic import Field

from chronicle.core.dates import PartialDate
from chronicle.core.model import Value
from chronicle.core.terms import REAL, Action, Code, Evidence, RelationBasis, RelationType, State, Status


class Occurrence(Value):
    """One session of a course, or one result of a trend."""

    date: PartialDate | None = None
    attributes: dict[str, str] = Field(default_factory=dict)


class Change(Value):
    """A stop, pause or change of dose within a treatment."""

    action: Action
    date: PartialDate | None = None
    attributes: dict[str, str] = Field(default_factory=dict)
    reasons: tuple[str, ...] = ()  # event ids; only what a source states


class Event(Value):
    """One thing in the patient's life, merged from every statement about it."""

    id: str
    kind: str
    name: str
    classes: tuple[str, ...] = ()
    status: Status = "occurred"
    state: State = "unknown"
    start: PartialDate | None = None
    end: PartialDate | None = None
    last_confirmed: PartialDate | None = None
    codes: tuple[Code, ...] = ()
    attributes: dict[str, str] = Field(default_factory=dict)
    occurrences: tuple[Occurrence, ...] = ()  # in time order; empty for a thing that happened once
    changes: tuple[Change, ...] = ()
    evidence: tuple[Evidence, ...]
    derived: bool = False  # rests only on the summariser

    @property
    def real(self) -> bool:
        """Whether it belongs to the patient's own history."""
        return self.status in REAL

    @property
    def day(self) -> date:
        """Its place in time order; undated events come last."""
        when = self.start or self.end or self.last_confirmed
        return when.middle if when else date.max


class Relation(Value):
    source: str
    type: RelationType
    target: str
    basis: RelationBasis = "stated"


class Claim(Value):
    """One side of a conflict."""

    value: str
    where: str = ""  # "the histopathology report of 19 April 2018"
    evidence: tuple[Evidence, ...] = ()


class Conflict(Value):
    events: tuple[str, ...]
    about: str  # the attribute, or "allergy", "death", "dates"
    text: str  # a whole sentence that gives both values
    claims: tuple[Claim, ...] = ()
