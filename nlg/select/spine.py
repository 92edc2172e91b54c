"""The spine of a report, and the events within its depth."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from chronicle.core.errors import UsageError
from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Focus, Request
from grammars.concepts import lexicon
from nlg.features import is_a, is_umbrella
from nlg.select.landmarks import long_term_conditions
from nlg.select.period import in_period
from nlg.select.ranking import ESSENTIAL, WORTH_TELLING, salience
from nlg.select.series import series

# How many events a report has room for: on the spine, and at each step away from it.
_SPINE: dict[Focus, int] = {"all": 56, "problems": 16, "investigations": 16, "interventions": 10, "drugs": 16}
_STEP = 14
_MOST_CODES = 3
_NOTABLE = 5
_STATED = 2  # what a link that a source states adds to salience
_BETWEEN_COURSES = 120  # days, at most
_IN_COURSES = ("corticosteroid", "opioid", "antibiotic", "antiemetic")
_SHARES = {"result": 8, "drug": 8}  # these would otherwise crowd out all else
_KINDS = ("problem", "investigation", "intervention", "drug", "allergy", "assessment", "encounter", "death")

_FOCUS: dict[Focus, Callable[[Event], bool]] = {
    "all": lambda event: True,
    "problems": lambda event: event.kind == "problem" or is_a(event, "disease status"),
    "investigations": lambda event: event.kind == "investigation",
    "interventions": lambda event: event.kind == "intervention" or (event.kind == "drug" and is_a(event, "anticancer")),
    "drugs": lambda event: event.kind == "drug" or (is_a(event, "anticancer") and not is_a(event, "surgery")),
}


@dataclass(frozen=True, slots=True)
class Selection:
    spine: tuple[Event, ...]  # in time order
    distance: dict[str, int]  # of every selected event, by id
    anchor: dict[str, str]  # the spine event by way of which each was reached
    salience: dict[str, int]
    candidates: int  # how many events the focus holds, told or not


def select(chronicle: Chronicle, request: Request) -> Selection:
    """Choose the spine of focus events and whatever lies within `request.depth` of it."""
    scores = {
        event.id: salience(event, chronicle) for event in chronicle.events if in_period(event, chronicle, request)
    }
    wanted = _wanted(chronicle, request)
    candidates = [event for event in chronicle.events if event.id in scores and wanted(event)]
    if request.everything:
        spine = candidates
    elif request.select:
        spine = [event for event in candidates if event.status != "hypothetical"]
    else:
        spine = _most_salient(candidates, chronicle, scores, request.focus)

    distance = dict.fromkeys((event.id for event in spine), 0)
    anchor = {event.id: event.id for event in spine}
    edge, step = spine, 0
    # Each step is chosen without regard to those after it, so greater depth never loses an event.
    while edge and step < request.depth:
        step += 1
        reached: dict[str, str] = {}
        reasons = {reason for event in edge for change in event.changes for reason in change.reasons}
        for event in edge:
            for other in _neighbours(event, chronicle):
                if other in scores and other not in distance:
                    reached.setdefault(other, anchor[event.id])
        edge = [chronicle.by_id[other] for other in reached]
        if not request.everything:
            edge = _worth_adding(edge, chronicle, scores, reasons)
        distance |= {event.id: step for event in edge}
        anchor |= {event.id: reached[event.id] for event in edge}
    return Selection(tuple(spine), distance, anchor, scores, len(candidates))


def is_current_drug(event: Event, chronicle: Chronicle) -> bool:
    return is_ongoing(event, chronicle) and not is_lapsed(event, chronicle)


def is_ongoing(event: Event, chronicle: Chronicle) -> bool:
    is_drug = _FOCUS["drugs"](event) and not is_a(event, "vaccine", "radiotherapy")
    return is_drug and chronicle.is_current(event) and not is_umbrella(event, chronicle)


def is_lapsed(drug: Event, chronicle: Chronicle) -> bool:
    """Chemotherapy, a steroid or an opioid is given for weeks, so months of silence leave it unconfirmed."""
    seen, end = drug.last_confirmed, chronicle.as_of
    is_cyclic = is_a(drug, "chemotherapy") and not is_a(drug, "dual use") and drug.attributes.get("route") != "oral"
    is_brief = is_cyclic or (drug.status == "occurred" and is_a(drug, *_IN_COURSES) and not _is_inhaled(drug))
    return bool(is_brief and seen and end and (end.earliest - seen.latest).days > _BETWEEN_COURSES)


def _is_inhaled(drug: Event) -> bool:
    return is_a(drug, "respiratory") or drug.attributes.get("route") == "inhaled"


def _most_salient(events: list[Event], chronicle: Chronicle, scores: dict[str, int], focus: Focus) -> list[Event]:
    """The essential events and current drugs, and as many of the rest as there is room for."""
    room, shares = _SPINE[focus], dict(_SHARES if focus != "drugs" else {})
    chosen = {
        event.id
        for event in events
        if scores[event.id] >= ESSENTIAL or (focus in ("all", "drugs") and is_ongoing(event, chronicle))
    }
    rest = [event for event in events if event.id not in chosen and event.status != "hypothetical"]
    worthy = [event for event in rest if scores[event.id] >= WORTH_TELLING]
    if focus in ("all", "problems") and any(scores[e.id] >= ESSENTIAL and is_a(e, "cancer") for e in events):
        # Beside a cancer, an old sprain and its painkillers are only counted.
        worthy = [event for event in worthy if scores[event.id] >= _NOTABLE or not _is_long_over(event, chronicle)]
    if sum(is_a(event, "unnamed") for event in rest) > _MOST_CODES:  # a page of bare codes tells a reader nothing
        rest, worthy = ([event for event in found if not is_a(event, "unnamed")] for found in (rest, worthy))
    if not chosen and not worthy:  # minor events are better than an empty page
        worthy, room = [event for event in rest if event.real], room // 2
    room = max(room - len(chosen), room // 3)
    if focus in ("all", "problems"):  # whatever else there is, a reader needs to know of the diabetes
        chosen |= {event.id for event in long_term_conditions(worthy, chronicle)}
    groups = {group[-1].id: group for group in series((e for e in worthy if e.id not in chosen), chronicle)}
    for event in _ranked((group[-1] for group in groups.values()), scores):
        sort = "result" if "value" in event.attributes else event.kind
        if room and shares.get(sort) != 0:
            chosen.update(member.id for member in groups[event.id])
            room -= 1
            shares[sort] = shares.get(sort, -1) - 1
    return [event for event in events if event.id in chosen]


def _is_long_over(event: Event, chronicle: Chronicle) -> bool:
    is_over = event.state in ("resolved", "stopped") or (
        event.kind in ("drug", "intervention") and event.state != "active"
    )
    return (
        is_over and event.real and not (event.start and chronicle.as_of and event.start.overlaps(chronicle.as_of, 365))
    )


def _ranked(events: Iterable[Event], scores: dict[str, int]) -> list[Event]:
    """The most salient first and, among equals, the most recent."""
    return sorted(events, key=lambda event: (-scores[event.id], -event.day.toordinal(), event.id))


def _worth_adding(events: list[Event], chronicle: Chronicle, scores: dict[str, int], reasons: set[str]) -> list[Event]:
    def stated(event: Event) -> bool:
        relations = chronicle.relations_of(event)
        return event.id in reasons or any(r.basis == "stated" and r.type != "part_of" for r in relations)

    def worth(event: Event) -> bool:
        if event.kind == "problem" and event.status in ("occurred", "suspected", "absent"):
            return scores[event.id] >= WORTH_TELLING or stated(event)
        is_undated = event.start is None or event.start.basis in ("by", "noted")
        if event.kind == "drug" and is_undated and not is_a(event, "anticancer") and not stated(event):
            return False  # a line of a drug list, whose purpose is only guessed
        is_implied = any(is_a(whole, "regimen") and whole.id in ids for whole in chronicle.targets(event, "part_of"))
        return scores[event.id] >= WORTH_TELLING and (
            not is_implied or bool(chronicle.targets(event, "caused", "stated"))
        )

    ids = {event.id for event in events}
    ranked = _ranked(filter(worth, events), scores)
    # A problem that a source gives as a reason or an effect costs only its name.
    free = [event for event in ranked if scores[event.id] >= ESSENTIAL or (event.kind == "problem" and stated(event))]
    free_ids = {event.id for event in free}
    groups = series((event for event in ranked if event.id not in free_ids), chronicle)
    groups.sort(key=lambda group: -scores[group[0].id] - _STATED * stated(group[0]))
    return free + [event for group in groups[: max(_STEP - len(free), _STEP // 3)] for event in group]


def _neighbours(event: Event, chronicle: Chronicle) -> Iterator[str]:
    for relation in chronicle.relations_of(event):
        yield relation.target if relation.source == event.id else relation.source
    for change in event.changes:
        yield from change.reasons


def _wanted(chronicle: Chronicle, request: Request) -> Callable[[Event], bool]:
    if not request.select:
        return _FOCUS[request.focus]
    tests = [_chooser(text, chronicle) for text in request.select]
    return lambda event: any(test(event) for test in tests)


def _chooser(text: str, chronicle: Chronicle) -> Callable[[Event], bool]:
    """The test for one KIND:CLASS. The class may also be a name, a synonym or a broader concept."""
    kind, _, term = (part.strip() for part in text.partition(":"))
    kinds = dict.fromkeys((*_KINDS, *(event.kind for event in chronicle.events)))
    found = next((known for known in kinds if kind.lower() in (known, f"{known}s")), None)
    if found is None:
        raise UsageError(f"--select {text}: expected KIND:CLASS, where KIND is one of {', '.join(kinds)}")
    concept, word = lexicon().find(term) if term else None, term.casefold()

    def named(event: Event) -> bool:
        return (
            not term
            or any(word in (name.casefold(), f"{name.casefold()}s") for name in (event.name, *event.classes))
            or (concept is not None and lexicon().is_a(event.name, concept.name))
        )

    if term and concept is None and not any(map(named, chronicle.events)) and not _is_class(word):
        raise UsageError(f"--select {text}: no class or name {term!r} is known; try investigation:CT or drug:opioid")
    focus = next((test for name, test in _FOCUS.items() if name == f"{found}s" and name != "problems"), None)
    return lambda event: (focus(event) if focus else event.kind == found) and named(event)


def _is_class(word: str) -> bool:
    return any(word == name.casefold() for concept in lexicon().concepts.values() for name in concept.classes)
