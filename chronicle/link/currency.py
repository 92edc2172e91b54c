"""Whether a treatment that nobody ended can still be taken to go on."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from chronicle.core.dates import PartialDate
from chronicle.link.knowledge import Knowledge
from chronicle.link.mentions import NEVER
from chronicle.link.relations import Links
from chronicle.link.threads import Thread

_CYCLE_DAYS = 28
_DAYS = {"day": 1, "week": 7, "fortnight": 14, "month": 31, "year": 366}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
_LENGTH = re.compile(r"(\w{1,6})[ -](day|week|fortnight|month|year)s?")
_SYSTEMIC = frozenset({"chemotherapy", "endocrine", "targeted", "immunotherapy"})


def close_lapsed(threads: Sequence[Thread], links: Links, as_of: PartialDate | None, know: Knowledge) -> None:
    """Antibiotics and chemotherapy do not go on for years because nobody wrote that they ended."""
    today = as_of.earliest.toordinal() if as_of else 0
    courses = [thread for thread in threads if thread.shape == "course"]
    for thread in courses:
        if thread.end and as_of and thread.end.before(as_of):
            thread.state = "stopped"
        if thread.state == "active" and _ran_out(thread, today, know):
            thread.state = "unknown"
    _close_remedies(links, today, know)
    _close_earlier_lines(threads, know)
    for thread in courses:
        if thread.occurrences and thread.end is None and thread.state != "active":
            last = thread.occurrences[-1].date
            given = thread.status == "occurred" and not thread.mentions[0].written
            if given and last and last.latest.toordinal() >= thread.last:
                thread.end = last


def _heard(thread: Thread) -> int:
    return thread.last_confirmed.latest.toordinal() if thread.last_confirmed else NEVER


def _ran_out(course: Thread, today: int, know: Knowledge) -> bool:
    heard, lapse = _heard(course), know.lapse(course.classes)
    if course.generic and course.classes & {"corticosteroid", "supportive"}:
        lapse = lapse or know.lapse(frozenset({"short course"}))  # "steroid premedication"
    if lapse is not None and today - heard > lapse:
        return True
    length = _days_in(course.attributes.get("duration", ""))
    if length is None:
        return False
    # "For six weeks" runs from the start, unless the drug is known to have outlasted that.
    due = course.start.latest.toordinal() + length if course.start else 0
    outlasted = any(m.dated and m.said.state == "active" and m.first > due for m in course.mentions)
    return today > (heard + length if outlasted or not due else due)


def _days_in(duration: str) -> int | None:
    match = _LENGTH.fullmatch(duration.lower())
    if not match:
        return None
    word = "one" if match[1] == "a" else match[1]
    count = int(word) if word.isdecimal() else _NUMBERS.index(word) + 1 if word in _NUMBERS else None
    return count * _DAYS[match[2]] if count else None


def _close_remedies(links: Links, today: int, know: Knowledge) -> None:
    """A drug that a letter starts for a passing trouble, and that nobody mentions again, passed with it."""
    reasons: dict[Thread, list[Thread]] = {}
    for (drug, relation, problem), basis in links.items():
        if relation == "indication" and basis == "stated" and drug.shape == "course" and drug.state == "active":
            reasons.setdefault(drug, []).append(problem)
    for drug, problems in reasons.items():
        if drug.classes & {"anticancer", "hormone", "anticoagulant"} or not drug.mentions[0].written:
            continue
        passing = all(
            problem.state == "resolved" or (know.episode_gap(problem.classes) or NEVER) <= 365 for problem in problems
        )
        if passing and _heard(drug) - drug.day < know.days["remedy"] < today - _heard(drug):
            drug.state = "unknown"


def _close_earlier_lines(threads: Sequence[Thread], know: Knowledge) -> None:
    """A drug on which the cancer grew, and that is not heard of once another is begun, is not known to go on."""
    setbacks = sorted(t.day for t in threads if t.start and any(r == "relapse_of" for r, _ in t.implied))
    drugs = [t for t in threads if t.real and t.kind == "drug" and t.classes & _SYSTEMIC]
    starts = sorted(t.day for t in drugs if t.start and t.start.basis != "by")
    for drug in drugs:
        if drug.state != "active" or "backbone" in drug.classes or drug.day == NEVER:
            continue
        setback = bisect_right(setbacks, max(drug.day + _CYCLE_DAYS, _heard(drug) - know.days["same_relapse"]))
        if setback < len(setbacks) and starts and starts[-1] >= max(setbacks[setback], _heard(drug) + 1):
            drug.state = "unknown"
