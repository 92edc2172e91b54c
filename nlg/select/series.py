"""Separate events that a reader takes as one thing repeated: 36 admissions, or three bouts of sinusitis."""

from collections import defaultdict
from collections.abc import Iterable

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from nlg.features import is_a

_TOLD_APART = ("cancer", "in situ", "metastasis", "relapse", "surgery", "radiotherapy", "anticancer")
_TOO_MANY_TO_TELL_APART = 4
_CROWD = 4


def series(events: Iterable[Event], chronicle: Chronicle) -> list[list[Event]]:
    """The events in groups that differ only in date. Most groups hold one."""
    groups: dict[object, list[Event]] = defaultdict(list)
    for event in events:
        groups[_likeness(event, chronicle)].append(event)
    found = []
    for group in groups.values():
        if is_a(group[0], *_TOLD_APART) and (len(group) < _TOO_MANY_TO_TELL_APART or group[0].kind == "problem"):
            found += [[event] for event in group]
        else:
            found.append(group)
    return found


def _likeness(event: Event, chronicle: Chronicle) -> object:
    has_story = any(c.reasons or c.action not in ("stop", "complete") for c in event.changes)
    if has_story or event.start is None or event.attributes.keys() & {"value", "cycles"} or event.derived:
        return event.id
    if event.kind == "drug" and chronicle.is_current(event):
        return event.id
    stated = frozenset(
        (r.type, _reason(chronicle.by_id[r.target]) if r.type == "indication" else (r.source, r.target))
        for r in chronicle.relations_of(event)
        if r.basis == "stated" and (r.source == event.id or r.type != "indication")
    )
    return event.kind, event.name, event.status, tuple(event.attributes.items()), stated


def _reason(problem: Event) -> str:
    """Bouts of one infection are one reason; two pregnancies or two cancers are not."""
    return problem.name if is_a(problem, "infection", "symptom") and not problem.attributes else problem.id


def crowded(events: Iterable[Event], chronicle: Chronicle) -> set[str]:
    """Minor events that are told by their month alone, because it holds many of their kind: a stay in hospital."""
    months: dict[object, list[str]] = defaultdict(list)
    for event in events:
        if event.start and event.start.days == 1 and _is_brief_and_minor(event, chronicle):
            months[event.kind, event.status, event.day.year, event.day.month].append(event.id)
    return {id for ids in months.values() if len(ids) >= _CROWD for id in ids}


def _is_brief_and_minor(event: Event, chronicle: Chronicle) -> bool:
    if event.kind != "drug" or not event.real or is_a(event, *_TOLD_APART) or chronicle.is_current(event):
        return False
    dates = (event.end, *(occurrence.date for occurrence in event.occurrences[-1:]))
    is_brief = all((date.middle - event.day).days <= 31 for date in dates if date) and event.state != "active"
    has_effects = any(r.type != "indication" for r in chronicle.relations_of(event))
    return is_brief and not has_effects and not any(c.reasons or "reason" in c.attributes for c in event.changes)
