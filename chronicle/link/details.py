"""A thread's attributes and occurrences, from all that its mentions say."""

import re

from chronicle.core.dates import PartialDate
from chronicle.core.event import Occurrence
from chronicle.link.courses import ENDINGS
from chronicle.link.knowledge import Knowledge
from chronicle.link.mentions import NEVER, Mention
from chronicle.link.threads import Thread
from chronicle.link.timing import witnesses

_LIST = re.compile(", | and ")
CHANGES = ("hold", "reduce", "increase", "change")
DOSING = ("dose", "frequency", "route", "strength")
_COURSE = ("severity", "score", "control")  # of a problem: they change without anybody being wrong


def settle_details(thread: Thread, know: Knowledge) -> None:
    told = witnesses(thread)
    if len(told) == 1 and not (thread.shape == "course" and told[0].attributes):
        thread.attributes = dict(told[0].attributes)
    elif thread.shape == "series":
        _settle_series(thread, told)
    else:
        thread.attributes = _agreed(thread, told, know)
        if thread.shape == "course":
            _settle_course(thread, told)
        elif thread.kind == "problem":
            _settle_problem(thread, told)
    for plan in thread.echoes:
        if plan.status == "planned" and not plan.unsure and (plan.name == thread.name or plan.generic):
            if "intent" in plan.attributes:
                thread.attributes.setdefault("intent", plan.attributes["intent"])
            if cycles := plan.attributes.get("cycles_planned") or plan.attributes.get("cycles"):
                thread.attributes.setdefault("cycles_planned", cycles)
    if thread.shape == "course" and "chemotherapy" in thread.classes:
        _end_with_last_cycle(thread, told)


def _end_with_last_cycle(course: Thread, told: list[Mention]) -> None:
    """Cycle 6 of six ends the course, and says more than "ended last summer" does."""
    numbered = [m for m in told if m.dated and m.status == "occurred" and m.attributes.get("cycle", "").isdecimal()]
    last = max(
        numbered, key=lambda mention: (mention.first, int(mention.attributes["cycle"]), mention.firm), default=None
    )
    total = course.attributes.get("cycles") or course.attributes.get("cycles_planned")
    if last is None or last.vague or last.start is None or last.attributes["cycle"] != total:
        return
    logged = last.firm or len({mention.first for mention in numbered}) > 1  # a log is written on the day
    day = last.start.with_basis("began") if logged and last.start.basis == "noted" else last.start
    if course.end:
        if logged and (course.end.basis in ("by", "noted") or (course.end.days > 1 and course.end.overlaps(day))):
            course.end = course.last_confirmed = day
        return
    if total != course.attributes.get("cycles_planned"):
        return  # so many cycles so far
    # Four cycles of a first phase, or a pause, end nothing.
    if course.last - last.first <= 28 and last.said.action != "hold" and "sequential" not in course.classes:
        course.end = course.last_confirmed = day
        course.state = "stopped"
        course.attributes.setdefault("cycles", last.attributes["cycle"])


def _agreed(thread: Thread, told: list[Mention], know: Knowledge) -> dict[str, str]:
    """For each attribute, what most documents say; the earliest where they are as many."""
    support: dict[str, dict[str, set[str]]] = {}
    for mention in told:
        if mention.unsure and len(told) > 1:
            continue
        for key, value in mention.attributes.items():
            support.setdefault(key, {}).setdefault(value, set()).add(mention.document)
    agreed = {key: max(values, key=lambda value: len(values[value])) for key, values in support.items()}
    if thread.side and "laterality" in agreed and thread.classes & {"cancer", "surgery"}:
        agreed["laterality"] = thread.side
    if len(sites := support.get("site", ())) > 1:
        fuller = [site for site in sites if know.same_place(site, agreed["site"])]
        if organ := know.site(thread.name):  # a relapse "in bone and nodes" does not put bone metastases in the nodes
            fuller = [
                site for site in fuller if all(know.same_place(one, organ) for one in know.places(site))
            ] or fuller
        agreed["site"] = max(fuller, key=lambda site: (len(know.places(site)), site == agreed["site"]))
        if "metastasis" in thread.classes and organ:
            within = [
                one for site in sites for one in _LIST.split(site) if one != organ and know.same_place(one, organ)
            ]
            if len(apart := _distinct(within, know)) > 1:
                agreed["site"] = f"{', '.join(apart[:-1])} and {apart[-1]}"
                agreed.pop("laterality", None)
    return agreed


def _distinct(places: list[str], know: Knowledge) -> list[str]:
    """The first few that do not lie within one another."""
    kept: list[str] = []
    for place in places:
        if len(kept) < 4 and not any(know.same_place(place, other) for other in kept):
            kept.append(place)
    return kept


def _occurrences(dated: list[tuple[PartialDate | None, dict[str, str]]]) -> tuple[Occurrence, ...]:
    """In time order and once each: a result that a letter quotes is not a second result."""
    kept: list[tuple[PartialDate | None, dict[str, str]]] = []
    for when, attributes in dated:
        previous = kept[-1][0] if kept else None
        if when and previous and previous.latest < when.earliest:
            kept.append((when, attributes))
            continue
        for index in range(len(kept) - 1, max(len(kept) - 9, -1), -1):
            then, others = kept[index]
            if then and when and not then.overlaps(when):
                continue
            if all(others.get(key, value) == value for key, value in attributes.items()):
                kept[index] = (then if then and (not when or then.days <= when.days) else when, others | attributes)
                break
        else:
            kept.append((when, attributes))
    return tuple(Occurrence(date=when, attributes=attributes) for when, attributes in kept)


def _settle_series(thread: Thread, told: list[Mention]) -> None:
    results: list[Mention] = []
    for mention in told:
        value = mention.attributes.get("value")
        quoted = mention.written and not mention.firm and value is not None
        if quoted and any(m.attributes.get("value") == value and mention.day - m.day <= 30 for m in results[-3:]):
            continue
        if mention.start or (value is not None and not mention.written):
            results.append(mention)
    occurrences = _occurrences([(mention.start, mention.attributes) for mention in results])
    measured = [each for each in occurrences if each.date and "value" in each.attributes]
    measured = measured or [each for each in occurrences if each.attributes]
    valued = [mention for mention in told if "value" in mention.attributes] or told
    thread.attributes = dict(measured[-1].attributes if measured else valued[-1].attributes)
    thread.occurrences = occurrences if len(occurrences) > 1 else ()
    dates = [each.date for each in occurrences if each.date]
    if dates:
        thread.start, thread.last_confirmed = dates[0], dates[-1]
        thread.end = dates[-1] if dates[0].before(dates[-1]) else None


def _settle_course(thread: Thread, told: list[Mention]) -> None:
    attributes = thread.attributes
    attributes.pop("cycle", None)
    if len(told) > 1:
        # The dose at the start. What a change brought belongs to the change.
        changed = min((m.first for m in told if m.said.action in CHANGES and m.dated), default=None)
        early = [m for m in told if m.said.action not in CHANGES and (changed is None or m.first < changed)]
        for key in DOSING:
            first = next((m.attributes[key] for m in early if key in m.attributes and not m.unsure), None)
            attributes.pop(key, None)
            if first:
                attributes[key] = first
        if "radiotherapy" in thread.classes:
            whole = [m for m in told if "dose" in m.attributes and "fractions" in m.attributes]
            attributes.update({key: whole[-1].attributes[key] for key in ("dose", "fractions")} if whole else {})
    elif told[0].said.action in CHANGES:
        for key in DOSING:
            attributes.pop(key, None)
    attributes.pop("stop_reason", None)
    if any(m.written and m.said.action in (*CHANGES, *ENDINGS) and "reason" in m.attributes for m in told):
        attributes.pop("reason", None)
    counts = [int(m.attributes["cycles"]) for m in told if m.attributes.get("cycles", "").isdecimal()]
    if counts:
        # Counts grow while it is given. Once it is over, the first to count saw the chart.
        over = thread.end.earliest.toordinal() if thread.end else NEVER
        totals = [m for m in told if m.said_on >= over and m.attributes.get("cycles", "").isdecimal()]
        totals = [mention for mention in totals if mention.name == thread.name and "sequential" not in thread.classes]
        first_count = min(totals, key=lambda m: (m.said_on, -int(m.attributes["cycles"])), default=None)
        attributes["cycles"] = first_count.attributes["cycles"] if first_count else str(max(counts))
    elif thread.state == "stopped":
        final = [m.attributes["cycle"] for m in told if m.said.action == "complete" and "cycle" in m.attributes]
        attributes.update({"cycles": final[-1]} if final else {})
    sessions = [m for m in told if m.start and m.start.days == 1 and (not m.written or "cycle" in m.attributes)]
    if given := [mention for mention in sessions if mention.status == "occurred"]:
        sessions = given
    if len(sessions) > 1:
        kept = ("cycle", *DOSING)
        days = {m.first: (m.start, {k: m.attributes[k] for k in kept if k in m.attributes}) for m in sessions}
        if len(days) > 1:
            thread.occurrences = tuple(Occurrence(date=when, attributes=each) for when, each in days.values())


def _settle_problem(thread: Thread, told: list[Mention]) -> None:
    graded = [mention for mention in told if any(key in mention.attributes for key in _COURSE)]
    graded.sort(key=lambda mention: (mention.said_on, mention.document, mention.offset))
    occurrences = _occurrences(
        [(m.recorded or m.start, {key: m.attributes[key] for key in _COURSE if key in m.attributes}) for m in graded]
    )
    if len({tuple(each.attributes.items()) for each in occurrences}) > 1:
        thread.occurrences = occurrences
        for key in _COURSE:
            thread.attributes.pop(key, None)
        worst = [each.attributes["severity"] for each in occurrences if "severity" in each.attributes]
        thread.attributes.update({"severity": worst[0]} if len(set(worst)) == 1 else {})
        thread.attributes.update(occurrences[-1].attributes)
    roles = {mention.attributes.get("role") for mention in told}
    if "complaint" in roles:
        thread.attributes["role"] = "complaint"
    elif told[0].attributes.get("role") != "history":
        thread.attributes.pop("role", None)
