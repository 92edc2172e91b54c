"""The opening of the longitudinal report: the main illness and its treatment, in a few sentences."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from nlg.features import is_a, is_primary_cancer, is_spread
from nlg.plan.layout import Block, chunks
from nlg.plan.messages import began, opening
from nlg.plan.packaging import in_lists
from nlg.plan.trees import Message, Tree, several
from nlg.realise import dates
from nlg.select import Selection
from nlg.select.landmarks import main_diagnoses, spread
from nlg.select.ranking import ESSENTIAL, weight

_WORK_UP = 183  # days from a first complaint to the diagnosis


def overview(chronicle: Chronicle, selection: Selection) -> list[Block]:
    """Each diagnosis, and the major treatments until the next. Order alone connects them."""
    main = [event for event in main_diagnoses(chronicle) if event.id in selection.distance]
    firsts = {event.id for event in main}
    ids = firsts | {event.id for event in (*_presentation(chronicle, main), *spread(chronicle))}
    onsets = sorted(event.day.toordinal() for event in main if is_a(event, "cancer", "in situ", "metastasis"))
    events = [
        event
        for event in chronicle.events
        if event.id in selection.distance and (event.id in ids or _is_major(event, onsets, chronicle, selection))
    ]

    def place(event: Event) -> tuple[bool, date, bool, bool, int]:
        is_main = event.id in firsts  # one without a date opens the story
        return not is_main or began(event) is not None, event.day, event.kind != "problem", not is_main, -weight(event)

    events.sort(key=place)
    trees: list[Tree] = []
    for is_problem, run in groupby(events, key=lambda event: event.kind == "problem"):
        trees += (_by_month if is_problem else _treatments)(list(run))
    return [Block(several("sequence", part), "Overview") for part in chunks(trees)]


def _presentation(chronicle: Chronicle, main: Sequence[Event]) -> list[Event]:
    if not main or not is_primary_cancer(main[0]):
        return []
    return [
        event
        for event in chronicle.events
        if event.attributes.get("role") == "complaint"
        and event.status == "occurred"
        and is_a(event, "symptom", "finding")
        if 0 <= (main[0].day - event.day).days <= _WORK_UP
    ][:2]


def _is_major(event: Event, onsets: Sequence[int], chronicle: Chronicle, selection: Selection) -> bool:
    """`onsets` are the days on which the patient's cancers were diagnosed."""
    if event.kind not in ("drug", "intervention") or selection.salience[event.id] < ESSENTIAL:
        return False
    if onsets and not is_a(event, "anticancer", "radiotherapy", "transplant"):
        # An operation belongs to a cancer's story if it is linked to it, or falls in its first year.
        day = event.day.toordinal()
        is_near = bisect(onsets, day - 2 * _WORK_UP) < bisect(onsets, day + _WORK_UP)
        return is_near or any(is_primary_cancer(e) or is_spread(e) for e in chronicle.targets(event, "indication"))
    return not any(is_a(whole, "regimen") and whole.real for whole in chronicle.targets(event, "part_of"))


def _by_month(events: list[Event]) -> Iterator[Message]:
    marks = frozenset({"overview"})
    messages = (replace(m, start=m.start and dates.to_month(m.start), marks=marks) for m in map(opening, events))
    for _, alike in groupby(
        messages, key=lambda message: (message.rule, message.start, message.end, message.days, message.facts)
    ):
        first, *rest = alike
        yield replace(first, events=(*first.events, *(message.events[0] for message in rest)))


def _treatments(events: list[Event]) -> Iterator[Message]:
    marks: frozenset[str] = frozenset()
    for status, run in groupby(events, key=lambda event: event.status):
        alike = list(run)
        for part in in_lists(alike) if status == "occurred" else ():
            yield Message("also had", part, part, marks=marks)
            marks = frozenset({"later"})
        if status != "occurred":
            yield from _by_month(alike)
