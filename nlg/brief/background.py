"""What a brief or referral tells of any patient, with or without a cancer."""

from collections.abc import Iterable

from chronicle.core.event import Event
from chronicle.core.report import Sentence
from nlg.brief.course import Course, has
from nlg.brief.wording import dated, names, sentence
from nlg.realise import dates
from nlg.realise.phrases import noun_phrase, result
from nlg.select import salience
from nlg.select.landmarks import assessed, is_recent, last_seen

MOST = 8
MOST_RESULTS = 5
_RESULTS = ("imaging", "lab", "tumour marker", "function", "endoscopy", "biopsy")
_MINOR = ("cancer", "in situ", "metastasis", "relapse", "social", "routine", "generic", "symptom", "finding", "unnamed")


def _weightiest(course: Course, events: Iterable[Event], most: int) -> list[Event]:
    """The latest of each name, the most salient of those, in time order."""
    latest = {(event.name, event.attributes.get("site")): event for event in events}.values()
    ranked = sorted(latest, key=lambda event: (-salience(event, course.chronicle), -event.day.toordinal()))
    return sorted(ranked[:most], key=lambda event: event.day)


def _is_lasting(event: Event) -> bool:
    return event.state != "resolved" and (has(event, "chronic") or event.attributes.get("role") == "history")


def conditions(course: Course) -> list[Event]:
    return _weightiest(course, (e for e in course.problems if not has(e, *_MINOR) and _is_lasting(e)), MOST)


def episodes(course: Course) -> list[Event]:
    passing = [event for event in course.problems if not has(event, *_MINOR) and not _is_lasting(event)]
    return _weightiest(course, passing[-3 * MOST :], MOST // 2)


def admissions(course: Course) -> list[Event]:
    return [event for event in course.real if has(event, "admission") and event.start][-1:]


def _open(course: Course, *statuses: str) -> list[Event]:
    """What was still open at the end of the record."""
    chronicle = course.chronicle
    found = [e for e in chronicle.events if e.status in statuses and not has(e, "routine") and e.state != "resolved"]
    last = chronicle.as_of.earliest if chronicle.as_of and not chronicle.patient.deceased else None
    return [e for e in found if last and (seen := last_seen(e)) and (last - seen.latest).days <= 60]


def plans(course: Course) -> Sentence:
    planned = _weightiest(course, (e for e in _open(course, "planned") if e.kind != "encounter"), MOST // 2)
    fixed = [event for event in planned if event.start and not dates.is_bound(event.start)]
    parts = (dated(fixed), names(event for event in planned if event not in fixed))
    return sentence("; ".join(filter(None, parts)), planned)


def suspicions(course: Course) -> Sentence:
    suspected = _weightiest(course, (e for e in _open(course, "suspected") if e.kind == "problem"), MOST // 2)
    return sentence(names(suspected), suspected)


def results(course: Course) -> list[Sentence]:
    """The latest tests that gave a value or showed something, the recent ones first among equals."""
    chronicle = course.chronicle

    def shown(test: Event) -> list[Event]:
        return [found for found in chronicle.targets(test, "revealed", "stated") if found.real]

    def telling(test: Event) -> bool:
        abnormal = test.attributes.get("interpretation", "normal") != "normal"
        worthy = has(test, *_RESULTS) and (abnormal or not has(test, "routine"))
        return bool(shown(test) or (worthy and result(test.attributes))) and not has(test, "unnamed")

    tests = [e for e in course.real if e.kind == "investigation" and e.status == "occurred" and telling(e)]
    recent = [test for test in tests if is_recent(assessed(test), chronicle)] or tests[-MOST_RESULTS:]
    said = []
    for test in _weightiest(course, recent, MOST_RESULTS):
        # What a repeated test revealed may belong to any of its days.
        found = [] if test.occurrences and result(test.attributes) else shown(test)
        when = dates.span(test.start, test.end) if found and test.occurrences else dates.on(assessed(test))
        what = f"showed {names(found)}" if found else result(test.attributes)
        said.append(
            sentence(
                f"{noun_phrase(test, article=False)} {when}".strip() + f"{'' if found else ':'} {what}", [test, *found]
            )
        )
    return said
