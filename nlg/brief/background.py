"""What a brief or referral tells of any patient, with or without a cancer."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby

from chronicle.core.event import Event
from chronicle.core.report import Sentence
from grammars.concepts import lexicon
from nlg.brief.wording import dated, names, sentence
from nlg.features import is_a
from nlg.realise import dates
from nlg.realise.phrases import listed, noun_phrase, result
from nlg.realise.referring import bracketed
from nlg.select import salience
from nlg.select.course import Course
from nlg.select.landmarks import assessed, is_recent, last_seen, main_diagnoses
from nlg.select.ranking import is_next_dose, weight

MOST = 8
MOST_RESULTS = 5
_GRAVE = 6
_RESULTS = ("imaging", "lab", "tumour marker", "function", "endoscopy", "biopsy")
_MINOR = ("cancer", "in situ", "metastasis", "relapse", "social", "routine", "generic", "symptom", "finding", "unnamed")


def _weightiest(course: Course, events: Iterable[Event], most: int) -> list[Event]:
    """The latest of each name, the most salient of those, in time order."""
    latest = {(event.name, event.attributes.get("site")): event for event in events}.values()
    ranked = sorted(latest, key=lambda event: (-salience(event, course.chronicle), -event.day.toordinal()))
    return sorted(ranked[:most], key=lambda event: event.day)


def _is_lasting(event: Event) -> bool:
    """A stroke or a pulmonary embolism matters for good, as a chronic illness does."""
    if weight(event) >= _GRAVE and not is_a(event, "infection", "toxicity"):
        return True
    return event.state != "resolved" and (is_a(event, "chronic") or event.attributes.get("role") == "history")


def conditions(course: Course) -> list[Event]:
    """The weightiest first."""
    main = {event.id for event in main_diagnoses(course.chronicle)}
    found = (e for e in course.problems if not is_a(e, *_MINOR) and (_is_lasting(e) or e.id in main))
    return sorted(_weightiest(course, found, MOST), key=lambda event: -weight(event))


def episodes(course: Course) -> list[Event]:
    """Other illnesses that are recent, or not recorded as over."""
    told = {event.name for event in conditions(course)}
    passing = [
        event
        for event in course.problems
        if not is_a(event, *_MINOR) and not _is_lasting(event) and event.name not in told
        if event.state == "active" or is_recent(last_seen(event), course.chronicle)
    ]
    return _weightiest(course, passing[-3 * MOST :], MOST // 2)


def admissions(course: Course) -> list[Event]:
    return [event for event in course.real if is_a(event, "admission") and event.start][-1:]


def _open(course: Course) -> list[Event]:
    """What was still planned at the end of the record."""
    chronicle = course.chronicle
    found = [e for e in chronicle.events if e.status == "planned" and not is_a(e, "routine") and e.state != "resolved"]
    last = chronicle.as_of.earliest if chronicle.as_of and not chronicle.patient.deceased else None
    # A day that has passed with no word of it is no plan.
    found = [e for e in found if not (last and e.start and e.start.basis == "began" and e.start.latest < last)]
    return [e for e in found if last and (seen := last_seen(e)) and (last - seen.latest).days <= 60]


def plans(course: Course) -> Sentence:
    planned = _weightiest(
        course, (e for e in _open(course) if e.kind != "encounter" and not is_next_dose(e, course.chronicle)), MOST // 2
    )
    planned = [event for event in planned if not is_a(event, "generic") or event.kind != "investigation"]
    fixed = [event for event in planned if event.start and not dates.is_bound(event.start)]
    parts = (dated(fixed), names(event for event in planned if event not in fixed))
    return sentence("; ".join(filter(None, parts)), planned)


def refusals(course: Course) -> Sentence:
    """Each with its year, since "chemotherapy" may have been declined once and had at another time."""
    declined = course.declined()
    years = groupby(declined, lambda event: "" if event.day == date.max else str(event.day.year))
    return sentence("; ".join(bracketed(names(run), year and f"recorded {year}") for year, run in years), declined)


def markers(course: Course) -> Sentence:
    """The last value of each tumour marker that has been followed."""
    followed = [
        e for e in course.real if is_a(e, "tumour marker") and len(e.occurrences) > 1 and "value" in e.attributes
    ]
    recent = _weightiest(course, (e for e in followed if is_recent(assessed(e), course.chronicle)), 2)
    return sentence("; ".join(f"{_reading(test)} {_tested(test)}" for test in recent), recent)


def _reading(test: Event) -> str:
    return f"{noun_phrase(test, article=False)} {result(test.attributes)}"


def _tested(test: Event) -> str:
    day = assessed(test)
    return f"({'recorded ' if dates.is_bound(day) else ''}{dates.plain(day)})" if day else "(undated)"


def results(course: Course) -> list[Sentence]:
    """The latest tests that gave a value or showed something, the recent ones first among equals."""
    chronicle = course.chronicle

    def shown(test: Event) -> list[Event]:
        return [found for found in chronicle.targets(test, "revealed", "stated") if found.real]

    def telling(test: Event) -> bool:
        abnormal = test.attributes.get("interpretation", "normal") != "normal"
        is_known = lexicon().get(test.name) is not None and not is_a(test, "routine")
        worthy = is_a(test, *_RESULTS) and (abnormal or is_known)
        return bool(shown(test) or (worthy and result(test.attributes))) and not is_a(test, "unnamed")

    tests = [e for e in course.real if e.kind == "investigation" and e.status == "occurred" and telling(e)]
    recent = [test for test in tests if is_recent(assessed(test), chronicle)] or tests[-MOST_RESULTS:]
    said = []
    values: dict[str, list[Event]] = {}  # by their day
    for test in _weightiest(course, recent, MOST_RESULTS):
        # What a repeated test revealed may belong to any of its days.
        found = [] if test.occurrences and result(test.attributes) else shown(test)
        if found:
            when = f"({dates.span(test.start, test.end)})" if test.occurrences and test.start else _tested(test)
            said.append(sentence(f"{noun_phrase(test, article=False)} {when}: {names(found)}", [test, *found]))
        else:
            values.setdefault(_tested(test), []).append(test)
    said += [sentence(f"{listed(map(_reading, same))} {day}", same) for day, same in values.items()]
    return sorted(said, key=lambda line: day.middle if (day := assessed(chronicle.by_id[line.events[0]])) else date.max)
