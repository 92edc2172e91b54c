"""How treatments bear on one another: drugs within regimens, replacements, and courses that must be over."""

import re
from collections.abc import Sequence

from chronicle.core.dates import PartialDate
from chronicle.link.knowledge import Knowledge
from chronicle.link.mentions import NEVER
from chronicle.link.threads import Thread

_CYCLE_DAYS = 28
_DAYS = {"day": 1, "week": 7, "month": 31, "year": 366}
_LENGTH = re.compile(r"(\d{1,3}) (day|week|month|year)s?")


def tie_to_regimens(courses: Sequence[Thread], know: Knowledge) -> None:
    """A drug given during a regimen that holds it, or during unnamed chemotherapy, is part of that."""
    wholes: dict[str, list[Thread]] = {}
    for thread in courses:
        for part in know.parts(thread.name):
            wholes.setdefault(part, []).append(thread)
    unnamed = [t for t in courses if t.kind == "intervention" and "chemotherapy" in t.classes]
    for thread in courses:
        if thread.kind != "drug":
            continue
        found = [whole for whole in wholes.get(thread.name, ())[-20:] if _during(thread, whole)]
        found = [whole for _, whole in thread.implied] or found
        if not found and "chemotherapy" in thread.classes and thread.dated:
            found = [whole for whole in unnamed[-20:] if whole.dated and _during(thread, whole)]
        if not found and "chemotherapy" in thread.classes and thread.mentions[0].written:
            told_in = {mention.document for mention in thread.mentions}
            found = [w for w in unnamed[-20:] if not w.dated and any(m.document in told_in for m in w.mentions)]
        if not found:
            continue
        whole = min(found, key=lambda each: abs(each.day - thread.day))
        thread.implied = [("part_of", whole)]
        began = thread.start if thread.start and thread.start.basis in ("began", "relative") else None
        if whole.generic and began and (whole.start is None or began.before(whole.start)):
            whole.start, whole.first = began, min(whole.first, thread.first)
        if whole.generic and thread.end and whole.state != "active" and not any(m.end for m in whole.mentions):
            whole.end = whole.last_confirmed = max(thread.end, whole.end or thread.end, key=lambda when: when.latest)
            whole.last = max(whole.last, thread.last)
        over = whole.end or whole.last_confirmed
        outlasts = over is not None and thread.dated and thread.last > over.latest.toordinal() + _CYCLE_DAYS
        if whole.state == "stopped" and not outlasts and "chemotherapy" in thread.classes:
            thread.state = "stopped"


def close_companions(courses: Sequence[Thread]) -> None:
    """An antibody begun with chemotherapy, and never heard of after it, is not known to go on."""
    finished = {t.first: t for t in courses if "chemotherapy" in t.classes and t.end and t.dated}
    for thread in courses:
        beside = finished.get(thread.first)
        if beside and thread.state == "active" and thread.classes & {"targeted", "immunotherapy"}:
            heard = thread.last_confirmed.latest.toordinal() if thread.last_confirmed else thread.last
            if heard <= beside.last + _CYCLE_DAYS:
                thread.state = "unknown"


def _during(drug: Thread, whole: Thread) -> bool:
    if not drug.dated or not whole.dated:
        return not whole.dated or whole.first <= drug.mentions[0].last
    reach = _CYCLE_DAYS if whole.end else 180
    lasts = 150 if whole.generic and drug.end is None and drug.mentions[0].written else _CYCLE_DAYS
    return drug.first <= whole.last + reach and whole.first <= drug.last + lasts


def stop_replaced(new: Thread, old: Thread) -> None:
    if not (new.real and old.real) or old.shape != "course":
        return
    if new.start and old.last_confirmed and old.state == "active" and _given_after(old, new.start):
        return
    old.state = "stopped"
    if old.end is None and new.start and not (old.start and new.start.before(old.start)):
        old.end = new.start if new.start.basis in ("began", "relative") else new.start.with_basis("by")
        old.last_confirmed = old.end


def _given_after(old: Thread, when: PartialDate) -> bool:
    day = when.latest.toordinal()
    return any(
        mention.first > day and (mention.firm or not mention.written) for mention in old.mentions if mention.dated
    )


def close_short_courses(courses: Sequence[Thread], as_of: PartialDate | None, know: Knowledge) -> None:
    """Antibiotics and chemotherapy do not go on for years because nobody wrote that they ended."""
    today = as_of.earliest.toordinal() if as_of else 0
    for thread in courses:
        gap = know.course_gap(thread.classes)
        heard = thread.last_confirmed.latest.toordinal() if thread.last_confirmed else NEVER
        if thread.end and as_of and thread.end.before(as_of):
            thread.state = "stopped"
        length = _LENGTH.fullmatch(thread.attributes.get("duration", ""))
        ran_out = length and today - heard > int(length[1]) * _DAYS[length[2]]
        if thread.state == "active" and (ran_out or (gap is not None and today - heard > gap * 2)):
            thread.state = "unknown"
        if thread.occurrences and thread.end is None and thread.state != "active":
            last = thread.occurrences[-1].date
            given = thread.status == "occurred" and not thread.mentions[0].written
            if given and last and last.latest.toordinal() >= thread.last:
                thread.end = last
