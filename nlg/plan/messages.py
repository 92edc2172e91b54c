"""What there is to say of one event: that it happened, and what became of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from chronicle.core.dates import PartialDate
from chronicle.core.event import Change, Event
from nlg.features import is_a
from nlg.plan.results import is_assessed, result_message
from nlg.plan.trees import DATES_LISTED, Message
from nlg.realise import dates
from nlg.realise.phrases import dose_of, is_countable

_ENDINGS = ("stop", "complete")
_DOSING = frozenset({"dose", "route", "frequency", "strength"})
_MOST_CHANGES = 4


def opening(event: Event, replaced: bool = False) -> Message:
    """The message that first tells an event. It gives the end too, unless the end needs a sentence of its own."""
    if event.status == "occurred" and event.kind != "problem" and (message := result_message(event)):
        return message
    event, start = _as_at_first(event), began(event)
    facts: dict[str, str] = {
        key: event.attributes[key] for key in ("relative", "cycles", "cause") if key in event.attributes
    }
    given, planned = facts.get("cycles", ""), event.attributes.get("cycles_planned", "")
    if given.isdecimal() and planned.isdecimal() and int(given) < int(planned):
        facts["planned"] = f"{planned} planned"
    if not event.real:
        return Message("happened", (event,), start=start, facts=facts)
    days = list(dict.fromkeys(occurrence.date for occurrence in event.occurrences if occurrence.date))
    if len(days) > 1 and not is_assessed(event) and not event.attributes.keys() & {"cycles", "fractions"}:
        return _on_days((event,), days, facts)
    has_own_ending = replaced or (
        "cycles" not in facts and any(c.action in _ENDINGS and is_explained(c) for c in event.changes)
    )
    end = event.end if _spans(event) and not has_own_ending else None
    if end and start and (dates.same(start, end) or _is_overnight(event)):
        end = None
    goes_on = end is None and (bool(event.changes) or (event.end is not None and not _spans(event)) or replaced)
    goes_on = goes_on and not _is_short_course(event)
    marks = frozenset({"continued"} if goes_on else ())
    if end is None and any(event.attributes.get(name, "1") != "1" for name in ("cycles", "fractions")):
        marks |= {"many days"}
    return Message("happened", (event,), start=start, end=end, facts=facts, marks=marks)


def _is_overnight(event: Event) -> bool:
    """A test or an operation that ran past midnight is told by its first day."""
    is_one_off = event.kind == "investigation" or is_a(event, "surgery", "emergency")
    return bool(is_one_off and event.start and event.end and event.start.overlaps(event.end, 1))


def _as_at_first(event: Event) -> Event:
    """The event without attributes that were not true of its start, or not of the whole of a minor course."""
    if is_assessed(event):
        first = event.occurrences[0]
        is_first = not (first.date and event.start) or (first.date.middle - event.day).days <= 92
        return _without(event, ("severity", "score"), first.attributes if is_first else {})
    is_varied = any(change.attributes.keys() & _DOSING for change in event.changes) and _is_short_course(event)
    is_repeated = bool(event.occurrences) or bool(event.start and event.end and event.start.before(event.end))
    if is_varied or (is_repeated and event.attributes.get("frequency") == "once"):
        return _without(event, _DOSING)
    return event


def _without(event: Event, names: Collection[str], instead: Mapping[str, str] | None = None) -> Event:
    kept = {name: value for name, value in event.attributes.items() if name not in names}
    return event.model_copy(update={"attributes": kept | dict(instead or {})})


def _is_short_course(event: Event) -> bool:
    """An ordinary drug that was given for a few weeks, and never changed for a stated reason."""
    if event.kind != "drug" or is_a(event, "anticancer") or any(map(is_explained, event.changes)):
        return False
    return bool(event.start and event.end and (event.end.earliest - event.start.latest).days <= 42)


def in_its_month(event: Event) -> Message:
    return Message("happened", (_without(event, _DOSING),), start=event.start and dates.to_month(event.start))


def repeated(events: Sequence[Event]) -> Message:
    """One message for a series of like events."""
    found = (date for e in events for date in (e.start, *(o.date for o in e.occurrences if not is_assessed(e))) if date)
    days = sorted({date.with_basis("began") for date in found}, key=lambda date: (date.earliest, date.latest, date.iso))
    if len(days) < 2:
        return replace(opening(events[0]), events=tuple(events))
    return _on_days(tuple(events), days, {})


def _on_days(events: tuple[Event, ...], days: list[PartialDate], facts: dict[str, str]) -> Message:
    event, start, end = events[0], days[0], days[-1]
    is_many = len(days) > DATES_LISTED
    if event.kind == "drug" and not is_a(event, "anticancer", "vaccine") and (is_many or event.status == "occurred"):
        # Neither a drug chart's days nor repeat prescriptions are a count of doses.
        start, end = (start, end) if start.overlaps(end, 7) else (dates.to_month(start), dates.to_month(end))
    elif is_many and event.kind == "intervention" and event.status == "occurred" and not is_countable(event):
        facts = facts | {"sessions": str(len(days))}
    else:
        return Message("happened", events, start=start, end=end, days=tuple(days), facts=facts)
    return Message("happened", events, start=start, end=end, facts=facts, marks=frozenset({"now and then"}))


def began(event: Event) -> PartialDate | None:
    """Its start or, for want of one, the day by which it had happened."""
    if event.start and event.end and dates.is_bound(event.start) and event.end.middle < event.start.middle:
        return event.end.with_basis("by")  # it had begun by the time that it ended
    known = event.start or event.end or event.last_confirmed
    return event.start or (known.with_basis("by") if known else None)


def is_explained(change: Change) -> bool:
    return bool(change.reasons or "reason" in change.attributes)


def _spans(event: Event) -> bool:
    """Whether "from ... to ..." tells the truth about it."""
    if event.start is None or event.end is None or is_a(event, "cancer", "metastasis", "in situ"):
        return False
    return dates.same(event.start, event.end) or not (dates.is_bound(event.start) or dates.is_bound(event.end))


def sequels(event: Event, told: Message) -> list[tuple[Message, Change | None]]:
    """Changes of dose, pauses and the end, each with the change that it tells."""
    found: list[tuple[Message, Change | None]] = []
    if not event.real or _is_short_course(event):
        return found
    paused = False
    for change in event.changes:
        resumed = change.action in ("start", "continue")
        if resumed and not paused:
            continue
        if change.action == "hold" and paused and not is_explained(change):  # what has ended is not then paused
            continue
        paused = change.action in ("hold", *_ENDINGS)
        explained = is_explained(change)
        is_last = change.action in _ENDINGS and change is event.changes[-1]
        date = change.date or (event.end if is_last else None)
        if change.action in _ENDINGS and not is_last and not explained and not is_a(event, "anticancer"):
            paused = False
            continue
        if is_last and (told.end or _ends_at_once(event)):
            if not explained:
                continue
            date = None if told.end else date
        if change.action in _ENDINGS and date is None and not explained:
            paused = not is_last
            continue
        is_vague = not explained and not change.attributes.keys() & {"dose", "frequency", "cycle"}
        if is_vague and (change.action == "change" or (date is None and change.action in ("increase", "reduce"))):
            continue
        if change.action in _ENDINGS and found and found[-1][0].act in _ENDINGS:  # one ending, told twice
            if not explained:
                continue
            earlier = found[-1][1]
            found = found if earlier and is_explained(earlier) else found[:-1]
        if change.action in _ENDINGS and found and (pause := found[-1][1]) and pause.action == "hold":
            found = found[:-1] if pause.date == change.date and not is_explained(pause) else found
        facts = {"dosage": dose_of(change.attributes), "cycle": change.attributes.get("cycle", "")}
        found.append((Message("start" if resumed else change.action, (event,), start=date, facts=facts), change))
    if len(found) > _MOST_CHANGES:  # a drug that is adjusted daily: what has a reason, and how it was left
        found = [item for item in found if item in found[-2:] or (item[1] and item[1].reasons)]
    if not paused and not told.end and event.end and not _ends_at_once(event) and not told.facts.get("result"):
        found.append((Message("stop", (event,), start=event.end), None))
    elif not paused and not event.end and event.state == "stopped" and is_a(event, "endocrine") and not told.days:
        found.append((Message("lapse", (event,)), None))
    return found


def _ends_at_once(event: Event) -> bool:
    """A thing that is over when it is done has no end worth telling."""
    if event.kind not in ("problem", "drug", "allergy") and not is_a(event, "anticancer", "radiotherapy", "therapy"):
        return True
    start = began(event)
    if not start or not event.end or not start.overlaps(event.end):
        return False
    return not dates.is_bound(start) or "cycles" in event.attributes or event.kind == "intervention"
