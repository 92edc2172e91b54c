"""Where an event lies on the timeline. Days are counted from 1970, as the browser counts them."""

from datetime import date
from typing import Any

from chronicle.core.dates import PartialDate
from chronicle.core.event import Event
from chronicle.core.graph import Chronicle

LANES = {"problem": "Problems", "investigation": "Investigations", "intervention": "Treatments", "drug": "Drugs"}
MAX_TICKS = 60
_EPOCH = date(1970, 1, 1)


def day(when: PartialDate) -> int:
    return (when.middle - _EPOCH).days


def mark(event: Event, chronicle: Chronicle) -> dict[str, Any] | None:
    """A point, a bar or a run of repeats. A bar never reaches past the last day that a source vouches for."""
    if not event.real or event.kind not in LANES:
        return None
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
        "tentative": event.status == "ordered",
    }
