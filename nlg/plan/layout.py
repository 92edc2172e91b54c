"""Document structure: paragraphs along the spine, or periods of time grouped by kind."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from grammars.clinical import Group, clinical
from grammars.rules import Condition, first
from nlg.features import features, is_a, is_umbrella
from nlg.plan.ledger import Ledger
from nlg.plan.messages import opening
from nlg.plan.packaging import package
from nlg.plan.results import is_assessed
from nlg.plan.stories import Planner, Story
from nlg.plan.trees import Message, Tree, several
from nlg.realise.dates import is_bound
from nlg.select import Selection
from nlg.select.ranking import ESSENTIAL

_SHORT_PARAGRAPH = 4  # sentences
_LONG_PARAGRAPH = 8  # trees
_FULL_PERIOD = 6  # trees
_ONE_EPISODE = 60  # days
_LONG_TREND = 183
_LONG_SERIES = 366


@dataclass(frozen=True, slots=True)
class Block:
    """One planned paragraph."""

    tree: Tree
    section: str = ""
    label: str | None = None


def group_of(event: Event) -> Group:
    return first(clinical().groups, features(event)) or Group(Condition.of(()), "Other", event.kind)


def along_spine(
    chronicle: Chronicle, selection: Selection, told: Collection[str] = (), listed: bool = False
) -> list[Block]:
    """A paragraph for each spine event, with what elaborates it. Minor neighbours share one.

    `listed` says that the report has a list of current drugs, and `told` what that list has said in full.
    """
    ledger = Ledger(chronicle, selection.distance, selection.spine)
    ledger.told.update(told)
    # The day on which a letter happened to list an old condition is no part of the story.
    background = [
        event
        for event in selection.spine
        if is_background(event, chronicle) and event.id not in told
        if not any(
            r.source in selection.distance and r.target in selection.distance for r in chronicle.relations_of(event)
        )
    ]
    ledger.told.update(event.id for event in background)
    planner = Planner(ledger, full=False)
    stories = planner.stories(selection.spine)
    home = {event.id: story for story in stories for event in story.events}
    # What the list of drugs does not give as a reason, since no source does, is named at the end.
    reasons = [e for e in chronicle.events if ledger.is_new(e) and selection.anchor[e.id] in told and _is_condition(e)]
    ledger.told.update(event.id for event in reasons)
    for leftover in _leftovers(planner, ledger):
        story = home.get(selection.anchor[leftover.events[0].id])
        if story and story.events[0].status != "family" and 0 <= (leftover.day - story.day).days <= _ONE_EPISODE:
            story.sequels += [(leftover.day, leftover.opening), *leftover.sequels]
        else:
            stories.append(leftover)

    family = [story.opening for story in stories if story.events[0].status == "family"]
    stories = [story for story in stories if story.events[0].status != "family"]
    going = {e.id: e for story in stories for e in story.events if not listed and _goes_on(e, chronicle)}
    to_the_end = {
        id: e
        for id, e in going.items()
        if e.status == "occurred"
        and chronicle.as_of
        and e.last_confirmed
        and e.last_confirmed.overlaps(chronicle.as_of)
    }
    paragraphs: list[list[Tree]] = []
    room, was_major, last_day = 0, False, date.min
    for story in _by_day(stories):
        trees = [story.opening, *(tree for _, tree in sorted(story.sequels, key=lambda sequel: sequel[0]))]
        trees += _last_heard_of([e for e in story.events if e.id in going and e.id not in to_the_end])
        length = sum(len(package(tree)) for tree in trees)
        is_major = any(selection.salience[event.id] >= ESSENTIAL for event in story.events)
        belongs = (story.day - last_day).days <= _ONE_EPISODE or not (is_major or was_major)
        if length <= room and belongs and not (is_major and length > 2):
            paragraphs[-1] += trees
            room, was_major = room - length, was_major or is_major
        else:
            paragraphs.append(trees)
            room, was_major = _SHORT_PARAGRAPH - length - is_major, is_major
        last_day = story.day
    if to_the_end:
        still = tuple(to_the_end.values())
        paragraphs[-1].append(Message("continue", still, start=chronicle.as_of, marks=frozenset({"last contact"})))
    listing: list[Tree] = [Message("also has", (*background, *reasons))] if background or reasons else []
    paragraphs.append(listing + family)
    return [Block(several("sequence", part)) for trees in paragraphs for part in chunks(trees)]


def _by_day(stories: list[Story]) -> Iterator[Story]:
    """All that began on one day is told before anything that followed."""
    for day, group in groupby(sorted(stories, key=lambda story: story.day), key=lambda story: story.day):
        same = list(group)
        openings = several("sequence", (story.opening for story in same))
        yield Story([e for s in same for e in s.events], openings, day, [sequel for s in same for sequel in s.sequels])


def is_background(event: Event, chronicle: Chronicle) -> bool:
    """A lasting condition that the record lists, but neither dates, explains nor follows."""
    start, since = event.start, chronicle.since
    is_listed = start is None or (
        is_bound(start) and (event.attributes.get("role") == "history" or bool(since and start.overlaps(since)))
    )
    has_story = event.end or event.occurrences or any(r.type != "indication" for r in chronicle.relations_of(event))
    return _is_condition(event) and is_a(event, "chronic") and is_listed and not has_story


def _is_condition(event: Event) -> bool:
    return event.kind == "problem" and event.status == "occurred" and not is_a(event, "cancer", "metastasis")


def _leftovers(planner: Planner, ledger: Ledger) -> list[Story]:
    """Selected events that no relation has brought in."""
    ledger.leads.clear()
    return planner.stories(ledger.chronicle.events)


def _goes_on(event: Event, chronicle: Chronicle) -> bool:
    """Whether it is a cancer treatment that was never stopped, and was heard of after all that has been told."""
    seen = event.last_confirmed
    if not (seen and event.real and event.state == "active" and is_a(event, "anticancer")) or opening(event).end:
        return False
    days = (event.day, *(change.date.middle for change in event.changes if change.date))
    return seen.middle > max(days) and not is_umbrella(event, chronicle)


def _last_heard_of(events: Iterable[Event]) -> list[Tree]:
    by_date = defaultdict(list)
    for event in events:
        by_date[event.last_confirmed, event.status].append(event)
    return [Message("continue", tuple(alike), start=seen) for (seen, _), alike in by_date.items()]


def through_time(
    chronicle: Chronicle, selection: Selection, told: Collection[str], assessed: Collection[str]
) -> list[Block]:
    """A section for each year, or run of quiet years, with a paragraph for each kind of event."""
    events = [event for event in chronicle.events if event.id in selection.distance]
    leads = [event for event in events if not _is_only_a_finding(event, chronicle, selection)]
    ledger = Ledger(chronicle, selection.distance, leads)
    ledger.told.update(told)
    ledger.assessed.update(assessed)
    planner = Planner(ledger, full=True)
    years: dict[int, list[tuple[date, str, Tree]]] = defaultdict(list)
    apart: dict[str, list[Tree]] = {"Repeated over the years": [], "Results over time": [], "Family history": []}
    for story in planner.stories(leads) + _leftovers(planner, ledger):
        title = group_of(story.events[0]).title
        if story.events[0].status == "family":
            apart["Family history"].append(story.opening)
            continue
        if all(map(_is_long_trend, story.events)):
            apart["Results over time"].append(story.opening)
            continue
        if _runs_for_years(story) and all(selection.salience[event.id] < ESSENTIAL for event in story.events):
            apart["Repeated over the years"] += [story.opening, *(tree for _, tree in story.sequels)]
            continue
        for day, tree in [(story.day, story.opening), *story.sequels]:
            years[day.year].append((day, title, tree))

    blocks = []
    titles = list(dict.fromkeys(group.title for group in reversed(clinical().groups)))[::-1]
    for run in _periods({year: len(trees) for year, trees in years.items()}):
        section = "Undated" if run[0] == date.max.year else " to ".join(map(str, dict.fromkeys((run[0], run[-1]))))
        kinds = defaultdict(list)
        for _, title, tree in sorted((item for year in run for item in years[year]), key=lambda item: item[0]):
            kinds[title].append(tree)
        for title in sorted(kinds, key=lambda title: titles.index(title) if title in titles else len(titles)):
            for number, part in enumerate(chunks(kinds[title])):
                blocks.append(Block(several("sequence", part), section, None if number else title))
    return blocks + [
        Block(several("sequence", part), title) for title, trees in apart.items() for part in chunks(trees)
    ]


def _runs_for_years(story: Story) -> bool:
    """A series that would run far past the heading of the period in which it began."""
    first = story.events[0]
    days = [e.day for e in story.events if e.name == first.name and e.start]
    days += [] if is_assessed(first) else [o.date.middle for o in first.occurrences if o.date]
    return len(days) > 1 and (max(days) - min(days)).days > _LONG_SERIES


def _is_long_trend(event: Event) -> bool:
    """It belongs to no one period."""
    last = event.occurrences[-1].date if event.occurrences else None
    is_long = last is not None and last.middle.year > event.day.year and (last.middle - event.day).days > _LONG_TREND
    return is_long and "value" in event.attributes


def _is_only_a_finding(event: Event, chronicle: Chronicle, selection: Selection) -> bool:
    """What a test showed, and nothing more, is told with the test."""
    tests = [test for test in chronicle.sources(event, "revealed", "stated") if test.id in selection.distance]
    if event.status == "absent":
        return bool(tests)
    return selection.salience[event.id] < ESSENTIAL and any(abs((test.day - event.day).days) <= 7 for test in tests)


def _periods(sizes: dict[int, int]) -> list[list[int]]:
    runs: list[list[int]] = []
    size = _FULL_PERIOD
    for year in sorted(sizes):
        if size >= _FULL_PERIOD or sizes[year] >= _FULL_PERIOD or year == date.max.year:
            runs.append([])
            size = 0
        runs[-1].append(year)
        size += sizes[year]
    return runs


def chunks(trees: list[Tree]) -> Iterable[list[Tree]]:
    parts = -(-len(trees) // _LONG_PARAGRAPH)
    return (trees[len(trees) * part // parts : len(trees) * (part + 1) // parts] for part in range(parts))
