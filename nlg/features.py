"""The features of an event, on which every grammar rule's `when` is tested."""

from functools import lru_cache

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from grammars.concepts import lexicon

_TOLD_BY_VALUE = ("role", "interpretation", "control", "type", "relative", "frequency")


def features(event: Event) -> frozenset[str]:
    """Its kind, classes, status and state, "name NAME", and "has ATTRIBUTE" for each attribute."""
    found = {event.kind, event.status, event.state, f"name {event.name}", *event.classes}
    for name, value in event.attributes.items():
        found.add(f"has {name}")
        if name in _TOLD_BY_VALUE:
            found.add(f"{name} {value}")
    return frozenset(found)


def is_primary_cancer(event: Event) -> bool:
    return event.kind == "problem" and is_a(event, "cancer", "in situ") and not is_spread(event)


def is_umbrella(event: Event, chronicle: Chronicle) -> bool:
    """ "Endocrine therapy" adds nothing where its drugs are known, nor "radiotherapy" beside a kind of it."""
    parts = [part for part in chronicle.sources(event, "part_of") if part.real and part.kind != "problem"]
    is_vague = is_a(event, "generic", "drug class")
    return any(is_vague or (part.name != event.name and lexicon().is_a(part.name, event.name)) for part in parts)


def is_spread(event: Event) -> bool:
    return event.kind == "problem" and is_a(event, "metastasis", "relapse")


def is_a(event: Event, *classes: str) -> bool:
    return not _as_set(event.classes).isdisjoint(classes)


@lru_cache(maxsize=4096)
def _as_set(classes: tuple[str, ...]) -> frozenset[str]:
    return frozenset(classes)
