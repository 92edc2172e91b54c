"""Sources: what was received about one patient, before and after reading."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import Field

from chronicle.core.dates import DateOrder, PartialDate
from chronicle.core.model import Value
from chronicle.core.person import Person
from chronicle.core.statement import Statement


@dataclass(frozen=True, slots=True)
class Slice:
    """One patient's share of a file or export. `content` alone is enough to read it again."""

    name: str  # the file's or export's name, relative to the folder that the user gave
    format: str
    content: bytes
    person: Person | None  # None where it names nobody
    origin: str = ""  # the system or export within which its ids are unique
    parsed: Any = field(default=None, compare=False, repr=False)  # spares a second parse; never stored


@dataclass(frozen=True, slots=True)
class Failure:
    """A file, or part of one, that could not be read."""

    name: str
    cause: str  # with the remedy, and without patient text

    def __str__(self) -> str:
        return f"{self.name}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Draft:
    """A checked sentence from the summariser, with the places in the original that support it."""

    text: str
    spans: tuple[tuple[int, int], ...]
    heading: str = ""


class Document(Value):
    """A letter, report or note. Evidence in its text has `name` as its source."""

    name: str
    type: str = "document"  # as a noun for prose: "letter", "histopathology report"
    date: PartialDate | None = None
    date_mdy: PartialDate | None = None  # the other reading, where the document does not settle the order
    collected: PartialDate | None = None  # when the specimen that it reports was taken
    collected_mdy: PartialDate | None = None
    admitted: PartialDate | None = None  # the start of the stay that it describes
    admitted_mdy: PartialDate | None = None


class Source(Value):
    """What one slice says."""

    name: str
    origin: str = ""
    person: Person | None = None
    statements: tuple[Statement, ...] = ()
    documents: tuple[Document, ...] = ()
    texts: dict[str, str] = Field(default_factory=dict)  # by document name
    # Record key to a stamp that sorts in time order. A later stamp replaces the record's statements,
    # even with none, as when it was entered in error.
    versions: dict[str, str] = Field(default_factory=dict)
    order: DateOrder | None = None  # what its own dates prove
    uncounted: dict[str, int] = Field(default_factory=dict)  # what is no event, such as billing, by plural noun
    notices: tuple[str, ...] = ()  # whole sentences for the report


def joined(first: Source, *others: Source) -> Source:
    """A source with the notes that were found inside it."""
    parts = (first, *others)
    return first.model_copy(
        update={
            "statements": tuple(statement for part in parts for statement in part.statements),
            "documents": tuple(document for part in parts for document in part.documents),
            "texts": {name: text for part in parts for name, text in part.texts.items()},
            "order": next((part.order for part in parts if part.order), None),
            "notices": tuple(dict.fromkeys(notice for part in parts for notice in part.notices)),
        }
    )
