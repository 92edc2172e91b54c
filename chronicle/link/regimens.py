"""How treatments bear on one another: drugs within regimens, companions and replacements."""

from collections.abc import Sequence
from operator import attrgetter

from chronicle.core.dates import PartialDate
from chronicle.link.knowledge import Knowledge
from chronicle.link.mentions import Mention
from chronicle.link.relations import Links
from chronicle.link.threads import Register, Thread

_CYCLE_DAYS = 28
_WEEKS = 63  # the longest course of radiotherapy
_MOST = 50


def share_dates(mentions: list[Mention]) -> list[Mention]:
    """In "FLAG-Ida (fludarabine, cytarabine) from 20 June", one date is the date of them all."""
    groups: dict[Mention, list[Mention]] = {}
    for mention in mentions:
        for link, whole in mention.targets if mention.written else ():
            if link.type == "part_of" and not link.reverse and whole.status == "occurred":
                groups.setdefault(whole, [whole]).append(mention)
    for whole, group in groups.items():
        dated = [mention for mention in group if mention.firm]
        if len({(each.start, each.end) for each in dated}) == 1 and "sequential" not in whole.classes:
            for mention in group:
                if not mention.dated:
                    mention.date(dated[0].start, dated[0].end, mention.recorded)
    return sorted(mentions, key=attrgetter("day")) if groups else mentions


def tie_radiotherapy(courses: Sequence[Thread]) -> None:
    """Radiotherapy is one half of chemoradiotherapy, and usually the half whose dates are known."""
    beams = [t for t in courses if "radiotherapy" in t.classes and "chemotherapy" not in t.classes][:_MOST]
    for whole in [t for t in courses if {"radiotherapy", "chemotherapy"} <= t.classes][:_MOST]:
        radical = [t for t in beams if t.attributes.get("intent") != "palliative" and not t.implied]
        if whole.dated:
            halves = [t for t in radical if not t.dated or whole.first - _WEEKS <= t.first <= whole.last + _CYCLE_DAYS]
        else:
            halves = [thread for thread in radical if thread.day <= whole.mentions[0].last]
        if not halves:
            continue
        half = min(halves, key=lambda thread: (not thread.dated, "brachy" in thread.name, thread.day))
        half.implied.append(("part_of", whole))
        if half.start and half.start.basis == "began" and _says_more(half.start, whole.start):
            whole.start, whole.first = half.start, half.first
        if half.end and _says_more(half.end, whole.end):
            whole.end = whole.last_confirmed = half.end
            whole.state, whole.last = half.state, half.last
        elif whole.end and half.end is None:
            half.end, half.state = whole.end, whole.state
        half.start = half.start or whole.start


def _says_more(when: PartialDate, known: PartialDate | None) -> bool:
    return known is None or known.basis != "began" or (when.days < known.days and when.overlaps(known))


def tie_to_regimens(courses: Sequence[Thread], know: Knowledge) -> None:
    """A drug given during a regimen that holds it, or during unnamed chemotherapy, is part of that."""
    wholes: dict[str, list[Thread]] = {}
    for thread in courses:
        for part in know.parts(thread.name):
            wholes.setdefault(part, []).append(thread)
    unnamed = [t for t in courses if t.kind == "intervention" and "chemotherapy" in t.classes]
    for thread in sorted(courses, key=lambda each: each.start is None):  # a regimen's dates are mended before use
        if thread.kind != "drug":
            continue
        holders = (whole for name in (thread.name, *know.broader(thread.name)) for whole in wholes.get(name, ())[-20:])
        found = [whole for whole in holders if whole is not thread and _during(thread, whole)]
        found = [whole for _, whole in thread.implied] or found
        if not found and "chemotherapy" in thread.classes and thread.dated:
            found = [whole for whole in unnamed[-20:] if whole.dated and _during(thread, whole)]
        if not found and "chemotherapy" in thread.classes and thread.mentions[0].written:
            told_in = {mention.document for mention in thread.mentions}
            found = [w for w in unnamed[-20:] if not w.dated and w.mentions[0].document in told_in]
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
        if not whole.generic and "sequential" not in whole.classes:
            _share_start(thread, whole)
            _share_end(thread, whole)
        over = whole.end or whole.last_confirmed
        outlasts = over is not None and thread.dated and thread.last > over.latest.toordinal() + _CYCLE_DAYS
        if whole.state == "stopped" and not outlasts and "chemotherapy" in thread.classes:
            thread.state = "stopped"
        elif whole.state == "stopped" and not outlasts and thread.state == "active" and "regimen" in whole.classes:
            thread.state = "unknown"  # its antibody or steroid may go on, but nothing says so
    _end_together(courses, know)


def fold_into_chemoradiotherapy(courses: Sequence[Thread], links: Links, register: Register) -> None:
    """Unnamed chemotherapy that ran only alongside the radiotherapy is the chemoradiotherapy."""
    combined = [t for t in courses if {"radiotherapy", "chemotherapy"} <= t.classes and t.start and t.end][:_MOST]
    unnamed = [t for t in courses if t.name == "chemotherapy" and t.start and t.mentions[0].written] if combined else []
    for thread in unnamed[:_MOST]:
        whole = next((t for t in combined if abs(thread.day - t.day) <= 7 and thread.last <= t.last + 7), None)
        if whole is None:
            continue
        for mention in (*thread.mentions, *thread.echoes):
            whole.echo(mention)
        for part in courses:
            part.implied = [(relation, whole if other is thread else other) for relation, other in part.implied]
        for source, relation, target in [key for key in links if thread in key]:
            basis = links.pop((source, relation, target))
            ends = [whole if end is thread else end for end in (source, target)]
            if ends[0] is not ends[1]:
                links.setdefault((ends[0], relation, ends[1]), basis)
        register.drop(thread)


def _end_together(courses: Sequence[Thread], know: Knowledge) -> None:
    """A regimen is over when all its drugs are, and drugs begun together end with the chemotherapy that they are."""
    parts: dict[Thread, list[Thread]] = {}
    for thread in courses:
        for _, whole in thread.implied if thread.kind == "drug" and thread.mentions[0].written else ():
            parts.setdefault(whole, []).append(thread)
    for whole, drugs in parts.items():
        ends = [drug.end for drug in drugs if drug.end]
        if whole.end is None and len(ends) == len(know.parts(whole.name)) == len(drugs):
            whole.end = whole.last_confirmed = max(ends, key=lambda when: when.latest)
            whole.state = "stopped"
        elif whole.generic and whole.end and "radiotherapy" not in whole.classes and not ends:
            began = {drug.start for drug in drugs}
            if len(began) == 1 and (start := began.pop()) and start.before(whole.end):
                whole.start = whole.start or start
                for drug in drugs:
                    drug.end, drug.state = whole.end, "stopped"


def _share_start(drug: Thread, regimen: Thread) -> None:
    """A regimen and its drugs begin together, so the better date serves for both."""
    own, shared = drug.start, regimen.start
    if own and shared and own.basis == "relative" and shared.basis == "began" and own.overlaps(shared):
        drug.start = shared
    elif own and own.basis in ("began", "relative"):
        if shared is None or (own.before(shared) and (shared.basis in ("noted", "by") or regimen.first == drug.first)):
            if "chemotherapy" in drug.classes:
                regimen.start, regimen.first = own, min(regimen.first, drug.first)
        elif "chemotherapy" in drug.classes and _dates_better(own, shared, regimen):
            regimen.start = own
    elif shared and shared.basis in ("began", "relative") and drug.mentions[0].written and drug.real:
        within = drug.mentions[0].day <= max(regimen.last, regimen.day + 180) or not drug.dated
        if within and not (own and own.before(shared)) and "anticancer" in drug.classes:
            drug.start = shared


def _dates_better(own: PartialDate, shared: PartialDate, regimen: Thread) -> bool:
    """A letter may speak of chemotherapy shortly before its first dose."""
    spoken_of = shared.basis == "by" and regimen.mentions[0].written and (own.earliest - shared.latest).days <= 45
    return spoken_of or (own.overlaps(shared) and own.days < shared.days)


def _share_end(drug: Thread, regimen: Thread) -> None:
    """A regimen ends with the last dose of its last cycle."""
    own, shared = drug.end, regimen.end
    if own and shared and own.basis == "began" and "regimen" in regimen.classes:
        sharper = own.days < shared.days and own.overlaps(shared)
        by_cycle = not any(mention.end for mention in regimen.mentions)
        if sharper or (by_cycle and 0 < (own.latest - shared.latest).days <= _CYCLE_DAYS):
            regimen.end = regimen.last_confirmed = own


def close_companions(courses: Sequence[Thread]) -> None:
    """An antibody begun with chemotherapy, and never heard of after it, is not known to go on."""
    finished = {t.first: t for t in courses if "chemotherapy" in t.classes and t.state == "stopped" and t.dated}
    begun = {t.first for t in courses if "chemotherapy" in t.classes and t.dated and "intent" not in t.attributes}
    for thread in courses:
        if (
            thread.attributes.get("intent") == "maintenance"
            and thread.first in begun
            and "chemotherapy" not in thread.classes
        ):
            del thread.attributes["intent"]  # it became maintenance only when the chemotherapy ended
        if thread.state != "active":
            continue
        beside = next((finished[day] for day in range(thread.first - 42, thread.first + 8) if day in finished), None)
        if beside and thread.classes & {"targeted", "immunotherapy"}:
            heard = thread.last_confirmed.latest.toordinal() if thread.last_confirmed else thread.last
            if heard <= beside.last + _CYCLE_DAYS and not _goes_on(thread, beside):
                thread.state = "unknown"


def _goes_on(drug: Thread, chemotherapy: Thread) -> bool:
    """Whether the letter that ends the chemotherapy says that the drug continues."""
    return any(
        mention.said.action == "continue" and mention.said_on >= chemotherapy.last and "cycle" not in mention.attributes
        for mention in (*drug.mentions, *drug.echoes)
    )


def _during(drug: Thread, whole: Thread) -> bool:
    if drug.dated and not whole.dated and "regimen" in whole.classes:
        told = whole.mentions[0]  # long after, only the letter that names both puts them together
        return told.last - drug.last <= 180 or any(mention.document == told.document for mention in drug.mentions[-20:])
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
