"""Where an event lies on the timeline. Days are counted from 1970, as the browser counts them."""

from datetime import date
from typing import Any

from chronicle.core.dates import PartialDate
from chronicle.core.event import Event
from chronicle.core.graph import Chronicle

LANES = {"problem": "Problems", "investigation": "Investigations", "intervention": "Treatments", "drug": "Drugs"}
MAJOR = frozenset({"cancer", "anticancer", "surgery", "radiotherapy", "biopsy", "tumour marker"})
MINOR = frozenset({"lab", "vital", "routine", "social", "vaccine", "perioperative"})
MAX_TICKS = 60
_EPOCH = date(1970, 1, 1)


def day(when: PartialDate) -> int:
    return (when.middle - _EPOCH).days


def mark(event: Event, chronicle: Chronicle) -> dict[str, Any] | None:
    """A point, a bar or a run of repeats. A bar never reaches past the last day that a source vouches for."""
    if not event.real or event.kind not in LANES:
        return None
    if _is_minor(event) and any(whole.kind == event.kind for whole in chronicle.targets(event, "part_of")):
        return None  # its panel stands for it
    repeats = sorted({day(each.date) for each in event.occurrences if each.date})
    last = event.end or (event.last_confirmed if event.state == "active" else None)
    days = [*repeats, *(day(when) for when in (event.start, last) if when)]
    if not days and event.last_confirmed:
        days = [day(event.last_confirmed)]
    if not days:
        return None
    ticks = repeats[:: 1 + len(repeats) // MAX_TICKS] if event.kind != "problem" else []
    return {
        "from": min(days),
        "to": max(days),
        "ticks": ticks,
        "shape": "point" if min(days) == max(days) else "repeats" if event.kind == "investigation" else "bar",
        "current": chronicle.is_current(event),
        "fading": event.state == "active" and not event.end and not chronicle.is_current(event),
        "tentative": event.status == "ordered",
        "rank": 0 if MAJOR.intersection(event.classes) else 2 if _is_minor(event) else 1,  # who gets a row first
    }


def _is_minor(event: Event) -> bool:
    return "tumour marker" not in event.classes and bool(MINOR.intersection(event.classes))
