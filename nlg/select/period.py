"""Which events overlap the period that was asked for."""

from datetime import date

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Request
from nlg.features import is_a


def in_period(event: Event, chronicle: Chronicle, request: Request) -> bool:
    """An undated event lies in no period; it is counted among the omissions."""
    if request.since is None and request.until is None:
        return True
    first = event.start or event.end or event.last_confirmed
    if first is None or (request.until and first.earliest > request.until.latest):
        return False
    return request.since is None or max(first.latest, _last_day(event, chronicle)) >= request.since.earliest


def _last_day(event: Event, chronicle: Chronicle) -> date:
    if event.end:
        return event.end.latest
    lasting = event.state == "active" or (event.state == "unknown" and is_a(event, "chronic", "cancer", "metastasis"))
    if chronicle.is_current(event) or (event.kind in ("problem", "allergy") and event.real and lasting):
        death = chronicle.patient.death_date
        return death.latest if death else date.max
    dates = [occurrence.date for occurrence in event.occurrences] + [change.date for change in event.changes]
    if event.kind in ("problem", "drug"):  # a letter that retells an operation does not prolong it
        dates.append(event.last_confirmed)
    return max((when.latest for when in dates if when), default=date.min)
