"""The opening of the longitudinal report: the main illness and its treatment, in a few sentences."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from itertools import groupby

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from nlg.features import is_a
from nlg.plan.layout import Block, chunks
from nlg.plan.messages import began, opening
from nlg.plan.packaging import in_lists
from nlg.plan.trees import Message, Tree, several
from nlg.realise import dates
from nlg.select import Selection
from nlg.select.course import ONE_RELAPSE, Course, together
from nlg.select.landmarks import main_diagnoses, spread
from nlg.select.ranking import ESSENTIAL, weight

_MOST_COMPLAINTS = 3


def overview(chronicle: Chronicle, selection: Selection) -> list[Block]:
    """Each diagnosis, and the major treatments until the next. Order alone connects them."""
    main = [event for event in main_diagnoses(chronicle) if event.id in selection.distance]
    firsts = {event.id for event in main}
    course = Course(chronicle)
    operations = {event.id for event in course.operations()}
    complaints = {event.id for event in _presentation(course)}
    ids = firsts | complaints | {event.id for event in _spread(chronicle)}
    events = [
        event
        for event in chronicle.events
        if event.id in selection.distance and (event.id in ids or _is_major(event, operations, chronicle, selection))
    ]

    def place(event: Event) -> tuple[bool, date, bool, bool, int]:
        is_main = event.id in firsts  # one without a date opens the story
        day = event.start.earliest if is_main and event.start else event.day  # "January" precedes 8 January
        return not is_main or began(event) is not None, day, event.kind != "problem", not is_main, -weight(event)

    events.sort(key=place)
    if len(main) == 1:  # a diagnosis in "winter" must not come before January's complaint
        events.sort(key=lambda event: event.id not in complaints)
    trees: list[Tree] = []
    for is_problem, run in groupby(events, key=lambda event: event.kind == "problem"):
        trees += (_by_month if is_problem else _treatments)(list(run))
    return [Block(several("sequence", part), "Overview") for part in chunks(trees)]


def _presentation(course: Course) -> list[Event]:
    complaints = [e for e in course.presenting() if e.start and is_a(e, "symptom", "finding")]
    return complaints[:_MOST_COMPLAINTS]


def _spread(chronicle: Chronicle) -> list[Event]:
    """ "Disease progression" adds nothing to the metastases that were found at the time."""
    found = spread(chronicle)
    runs = together([e for e in found if e.start or is_a(e, "metastasis")] or found, ONE_RELAPSE)
    return [
        event
        for run in runs
        for event in [e for e in run if e.name.endswith(" metastases") or "site" in e.attributes] or run
    ]


def _is_major(event: Event, operations: Collection[str], chronicle: Chronicle, selection: Selection) -> bool:
    if event.kind not in ("drug", "intervention") or selection.salience[event.id] < ESSENTIAL:
        return False
    if not is_a(event, "anticancer", "radiotherapy", "transplant") and event.status == "occurred":
        return event.id in operations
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
