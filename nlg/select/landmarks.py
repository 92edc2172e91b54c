"""The few events that every reader asks about: the main diagnosis and how the patient is now."""

from collections.abc import Iterable

from chronicle.core.dates import PartialDate
from chronicle.core.event import Event
from chronicle.core.graph import CURRENT_DAYS, Chronicle
from nlg.features import is_a, is_primary_cancer, is_spread
from nlg.select.ranking import WORTH_TELLING, salience, weight

_MAIN_CONDITION = 5  # the salience from which a problem may head a report
_GRAVE = 7  # from which it may do so however long ago it was, as a stroke may
_MOST_COMPLAINTS = 4
_MOST_CONDITIONS = 8
_MOST_PLANS = 3
_STILL_OPEN = 60  # days
_CLEAR = ("remission", "no evidence of", "complete response", "complete metabolic response", "disease-free")


def main_diagnoses(chronicle: Chronicle) -> list[Event]:
    """The primary cancers in time order; failing those, metastatic disease, or up to three other conditions."""
    problems = [event for event in chronicle.events if event.kind == "problem" and event.status == "occurred"]
    for found in (list(filter(is_primary_cancer, problems)), list(filter(is_spread, problems))):
        if found:
            return [event for event in found if not is_a(event, "generic")] or found
    lasting = [
        event
        for event in problems
        if event.state != "resolved"
        and not is_a(event, "symptom", "finding", "social", "sensitive", "routine", "unnamed")
        and (is_a(event, "chronic", "neoplasm") or is_recent(last_seen(event), chronicle) or weight(event) >= _GRAVE)
    ]
    lasting = [
        event for event in lasting if not is_a(event, "infection", "injury") or is_a(event, "chronic")
    ] or lasting
    ranked = sorted(((salience(event, chronicle), event) for event in lasting), key=lambda pair: -pair[0])
    chosen = {event.id for score, event in ranked[:3] if score >= _MAIN_CONDITION} or {e.id for _, e in ranked[:1]}
    return [event for event in lasting if event.id in chosen]


def long_term_conditions(events: Iterable[Event], chronicle: Chronicle) -> list[Event]:
    """The weightiest chronic illnesses other than cancer."""
    found = [
        event
        for event in events
        if event.kind == "problem" and event.status == "occurred" and event.state != "resolved"
        if is_a(event, "chronic") and not is_a(event, "cancer", "metastasis", "relapse", "routine")
    ]
    return sorted(found, key=lambda event: -salience(event, chronicle))[:_MOST_CONDITIONS]


def spread(chronicle: Chronicle) -> list[Event]:
    """Metastases, recurrences and progressions, in time order."""
    return [event for event in chronicle.events if event.status == "occurred" and is_spread(event)]


def last_seen(event: Event) -> PartialDate | None:
    dates = (event.start, event.last_confirmed, *(occurrence.date for occurrence in event.occurrences[-1:]))
    return max((date for date in dates if date), key=lambda date: (date.middle, -date.days), default=None)


def is_recent(date: PartialDate | None, chronicle: Chronicle) -> bool:
    return bool(date and chronicle.as_of and (chronicle.as_of.earliest - date.latest).days <= CURRENT_DAYS)


def latest_complaints(chronicle: Chronicle) -> list[Event]:
    """The symptoms of the latest day on which any was recorded: the complaints, or else those that were new."""
    symptoms = [
        (date, event)
        for event in chronicle.events
        if event.kind == "problem" and event.status == "occurred" and not is_a(event, "social", "routine")
        if is_a(event, "symptom") or (event.attributes.get("role") == "complaint" and not is_a(event, "cancer"))
        if (date := complained(event))
    ]
    if not symptoms:
        return []
    last = max(date.middle for date, _ in symptoms)
    latest = [event for date, event in symptoms if date.middle == last]
    troubling = [event for event in latest if control(event) not in ("improved", "controlled", "stable")] or latest
    troubling = [event for event in troubling if event.attributes.get("role") == "complaint"] or troubling
    newest = max(event.day for event in troubling)
    fresh = [event for event in troubling if (newest - event.day).days <= 90]
    return sorted(fresh, key=lambda event: -salience(event, chronicle))[:_MOST_COMPLAINTS]


def complained(event: Event) -> PartialDate | None:
    """When a symptom was last said to be there. The note that it has gone is no complaint."""
    if event.state == "resolved":
        return (event.occurrences[-1].date if event.occurrences else None) or event.start
    return last_seen(event)


def control(event: Event) -> str:
    latest = event.occurrences[-1].attributes if event.occurrences else event.attributes
    return latest.get("control", "")


def latest(chronicle: Chronicle, name: str) -> Event | None:
    """The assessment of this class that was made last."""
    found = [event for event in chronicle.events if event.status == "occurred" and name in event.classes]
    return max(
        reversed(found), key=lambda event: date.middle.toordinal() if (date := assessed(event)) else 0, default=None
    )


def assessed(event: Event) -> PartialDate | None:
    return (event.occurrences[-1].date if event.occurrences else None) or event.start or event.last_confirmed


def is_overtaken(status: Event, chronicle: Chronicle) -> bool:
    """A remission is not how the disease stands once a relapse or a new cancer has been found."""
    date = assessed(status)
    if not date or not is_a(status, "disease status"):
        return False
    if any(e.start and date.before(e.start) and e.real and is_primary_cancer(e) for e in chronicle.events):
        return True
    starts = [event.start for event in spread(chronicle) if event.start]
    return any(date.before(start) or (is_clear(status) and not start.before(date)) for start in starts)


def is_clear(status: Event) -> bool:
    """Whether a disease status says that no cancer is left."""
    words = f"{status.name} {status.attributes.get('value', '')}".lower()
    return any(word in words for word in _CLEAR) and not any(word in words for word in ("partial", "not "))


def suspicions(chronicle: Chronicle) -> list[Event]:
    """What was suspected at the end of the record, and not yet settled."""
    if chronicle.patient.deceased or chronicle.as_of is None:
        return []
    found = [
        event
        for event in chronicle.events
        if event.status == "suspected" and event.kind == "problem" and event.state != "resolved"
        if not is_a(event, "symptom")
        if (date := last_seen(event)) and (chronicle.as_of.earliest - date.latest).days <= _STILL_OPEN
    ]
    return sorted(found, key=lambda event: -salience(event, chronicle))[:_MOST_PLANS]


def pending(chronicle: Chronicle) -> list[Event]:
    """What was planned at the end of the record."""
    if chronicle.patient.deceased or chronicle.as_of is None:
        return []
    plans = [
        event
        for event in chronicle.events
        if event.status == "planned" and event.kind in ("investigation", "intervention", "drug")
        if (date := last_seen(event)) and (chronicle.as_of.earliest - date.latest).days <= 14
        if not (event.start and event.start.basis == "began" and event.start.before(chronicle.as_of))
    ]
    ranked = sorted(plans, key=lambda event: -salience(event, chronicle))
    return [event for event in ranked[:_MOST_PLANS] if salience(event, chronicle) >= WORTH_TELLING]
