"""A statement: one source says one thing."""

from pydantic import Field

from chronicle.core.dates import DateOrder, PartialDate
from chronicle.core.model import Value
from chronicle.core.terms import Action, Code, Evidence, RelationType, State, Status


class Link(Value):
    """A relation that the source states, from this statement to another."""

    type: RelationType
    target: str  # a statement's id; it may lie in another source of the same origin
    reverse: bool = False  # the relation runs from the target to this statement
    about_action: bool = False  # the target is the reason for stopping or changing, not for giving
    inferred: bool = False  # the source only suggests it: "a rash while on X"


class Statement(Value):
    id: str  # unique within the source's origin: "Condition/12", "letter.txt#7"
    kind: str
    name: str
    classes: tuple[str, ...] = ()
    status: Status = "occurred"
    state: State = "unknown"
    action: Action | None = None  # its date is `end` for stop and complete, and `start` for the others
    start: PartialDate | None = None
    end: PartialDate | None = None
    recorded: PartialDate | None = None  # when the source said so
    codes: tuple[Code, ...] = ()
    attributes: dict[str, str] = Field(default_factory=dict)
    links: tuple[Link, ...] = ()
    evidence: tuple[Evidence, ...]
    encounter: str | None = None  # the id of the visit's statement
    record: str | None = None  # the key in Source.versions that this was read from
    order: DateOrder | None = None  # set where it holds only under that day and month order
    derived: bool = False  # proposed by the summariser
