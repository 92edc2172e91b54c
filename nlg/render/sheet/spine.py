"""The spine and its related events, as the rows of a small diagram."""

from collections.abc import Collection
from dataclasses import dataclass

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle

# A relation as read from its source, and from its target.
WORDING = {
    "revealed": ("revealed", "revealed by"),
    "indication": ("for", "reason for"),
    "caused": ("caused", "caused by"),
    "part_of": ("part of", "includes"),
    "relapse_of": ("relapse of", "relapsed as"),
    "replaced": ("replaced", "replaced by"),
    "describes": ("describes", "described by"),
}


@dataclass(frozen=True, slots=True)
class Branch:
    wording: str
    event: Event
    inferred: bool


def rows(chronicle: Chronicle, spine: Collection[str], told: Collection[str]) -> list[tuple[Event, list[Branch]]]:
    """Each link is drawn once: from the spine, and between two spine events from the one that it starts at."""
    found = []
    for event in (event for event in chronicle.events if event.id in spine):
        branches = []
        for relation in chronicle.relations_of(event):
            inward = relation.target == event.id
            other = relation.source if inward else relation.target
            if other in told and not (inward and other in spine):
                wording = WORDING[relation.type][inward]
                branches.append(Branch(wording, chronicle.by_id[other], relation.basis == "inferred"))
        found.append((event, branches))
    return found
