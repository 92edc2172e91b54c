"""Rhetorical structure trees, whose leaves are messages about events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from chronicle.core.dates import PartialDate
from chronicle.core.event import Event
from grammars.clinical import ClauseRule, clinical
from nlg.features import features

DATES_LISTED = 3  # more occasions than this are counted


@dataclass(frozen=True, eq=False)
class Message:
    """One thing to say, in one clause, about one event or about several that are alike."""

    act: str  # "happened" tells an event for the first time; the grammar has a clause for each act
    events: tuple[Event, ...]
    others: tuple[Event, ...] = ()
    start: PartialDate | None = None
    end: PartialDate | None = None
    days: tuple[PartialDate, ...] = ()  # separate occasions, from the start to the end
    facts: dict[str, str] = field(default_factory=dict)
    marks: frozenset[str] = frozenset()  # features beyond the first event's own
    parts: tuple[Event, ...] = ()  # named in brackets, as a regimen's drugs are

    @cached_property
    def rule(self) -> ClauseRule:
        marks = {self.start.basis if self.start else "undated", *(f"has {name}" for name in self.facts)}
        if self.days:
            marks.add("repeats")
        elif self.end:
            marks.add("span")
        if self.others and all(other.kind == "drug" for other in self.others):
            marks.add("only drugs")
        if len({event.name for event in self.events}) > 1:
            marks.add("several")
        own = features(self.events[0])
        if self.act != "happened":  # a later message has attributes of its own
            own = frozenset(mark for mark in own if not mark.startswith(("has ", "control ")))
        return clinical().clause(self.act, own | marks | self.marks)


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    """Events that are only named, as a purpose or a cause is. `words` stand in for a reason that is no event."""

    events: tuple[Event, ...]
    words: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Span:
    """A nucleus with its satellite, or the several nuclei of a "sequence" or a "joint"."""

    rhetoric: str
    nuclei: tuple["Tree", ...]
    satellite: "Tree | Mention | None" = None


Tree = Message | Span


def attach(rhetoric: str, nucleus: Tree, satellite: Tree | Mention) -> Tree:
    return Span(rhetoric, (nucleus,), satellite)


def several(rhetoric: str, trees: Iterable[Tree]) -> Tree:
    nuclei = tuple(trees)
    return nuclei[0] if len(nuclei) == 1 else Span(rhetoric, nuclei)


def outline(tree: Tree | Mention, role: str = "", depth: int = 0) -> Iterator[str]:
    """The tree as indented lines, for --explain."""
    head = f"{'  ' * depth}{role}"
    if isinstance(tree, Span):
        yield f"{head}{tree.rhetoric.upper()}"
        for nucleus in tree.nuclei:
            yield from outline(nucleus, "nucleus: ", depth + 1)
        if tree.satellite:
            yield from outline(tree.satellite, "satellite: ", depth + 1)
    elif isinstance(tree, Mention):
        yield f"{head}{_named(tree.events) or tree.words}"
    else:
        others = f"; {_named(tree.others + tree.parts)}" if tree.others or tree.parts else ""
        yield f"{head}{tree.act}({_named(tree.events)}{others}){f' {tree.start.iso}' if tree.start else ''}"


def _named(events: Iterable[Event]) -> str:
    return ", ".join(f"{event.name} [{event.id}]" for event in events)
