"""What did not simply happen: plans and suspicions meet their outcome, and the rest is told once each."""

from collections.abc import Sequence

from chronicle.link.cancers import MOST_CANCERS, SPREAD, is_primary, organ_of
from chronicle.link.knowledge import Knowledge, same_side
from chronicle.link.mentions import NEVER, Mention
from chronicle.link.threads import NEIGHBOURS, Register, Thread, likeliest

_SOON = 45  # days after a plan was due within which unnamed treatment is that plan
_CLOSED_BY = {"planned": ("declined", "not_done"), "ordered": ("declined", "not_done"), "suspected": ("absent",)}


def resolve(mentions: Sequence[Mention], register: Register) -> list[Thread]:
    """Give each plan or suspicion to the real event that confirms it. Returns threads for all the others."""
    know = register.know
    closed: dict[tuple[str, str], list[Mention]] = {}
    for mention in mentions:
        if mention.status in ("absent", "declined", "not_done"):
            for name in (mention.name, *(know.broader(mention.name) if "cancer" in mention.classes else ())):
                closed.setdefault((mention.status, name), []).append(mention)
    regimens: dict[str, list[Thread]] = {}
    for thread in register.threads:
        for part in know.parts(thread.name):
            regimens.setdefault(part, []).append(thread)
    remarks: dict[tuple[str | None, ...], Thread] = {}
    waiting: list[tuple[Mention, Mention]] = []
    for mention in mentions:
        if mention.status in _CLOSED_BY:
            outcome = _confirmation(mention, register, regimens.get(mention.name, []))
            closing = _closing(mention, closed, know)
            if closing and (outcome is None or closing.said_on < outcome.first - 1):
                waiting.append((mention, closing))
                continue
            if outcome:
                outcome.echo(mention)
                _note_next_dose(outcome, mention)
                continue
            if mention.status == "planned" and _carried_out(mention, register):
                continue
        elif mention.status == "absent":
            _mark_gone(mention, register)
        elif mention.status == "hypothetical" and (taken := _option_taken(mention, register)):
            taken.echo(mention)
            continue
        elif mention.status in ("not_done", "declined"):
            _mark_withheld(mention, register)
        key = _identity(mention)
        if key in remarks:
            remarks[key].add(mention)
        else:
            remarks[key] = Thread(mention, "remark")
    for mention, closing in waiting:
        assert closing.thread is not None
        closing.thread.echo(mention)
    return _without_vaguer(list(remarks.values()), know)


def _identity(mention: Mention) -> tuple[str | None, ...]:
    # A plan or an order made years after another is a new one.
    year = str(mention.day // 365) if mention.status == "ordered" else None
    site = mention.site if mention.kind == "investigation" or mention.generic else None
    return mention.kind, mention.name, mention.status, mention.side, site, mention.attributes.get("relative"), year


def _closing(mention: Mention, closed: dict[tuple[str, str], list[Mention]], know: Knowledge) -> Mention | None:
    # "No metastases" answers "?liver metastasis", but to refuse "surgery" is not to cancel every operation.
    wider = know.broader(mention.name)
    soon = know.days["suspicion"] if mention.status == "suspected" else 0
    later = (
        other
        for status in _CLOSED_BY[mention.status]
        for name in (mention.name, *wider)
        for other in closed.get((status, name), ())[-NEIGHBOURS:]
        if other.kind in (mention.kind, "intervention") and same_side(other.side, mention.side)
        if _follows(other, mention)
        if name == mention.name or (other.name == name and other.said_on - mention.said_on <= soon)
        if name == mention.name or other.status != "not_done"
        if know.same_place(other.site, mention.site or know.site(mention.name))
    )
    return min(later, key=lambda other: (other.name != mention.name, other.said_on), default=None)


def _follows(other: Mention, mention: Mention) -> bool:
    if other.document == mention.document and other.written and other.said_on == mention.said_on:
        return other.offset > mention.offset
    return other.said_on != NEVER and other.said_on > mention.said_on


def _confirmation(mention: Mention, register: Register, regimens: list[Thread]) -> Thread | None:
    know = register.know
    made = mention.recorded.earliest.toordinal() if mention.recorded else mention.first
    threads = register.meant_by(mention, made)
    if mention.status != "suspected":
        threads += [thread for thread in register.wider_than(mention) if not thread.generic]
        if "biopsy" in mention.classes:  # a plan says how, and the report says where
            threads += [t for t in register.of_class(mention, "biopsy") if 0 <= t.day - made <= _SOON]
        threads = list(dict.fromkeys(threads))
    elif mention.generic and mention.classes & SPREAD:
        threads = list(dict.fromkeys(t for name in sorted(SPREAD) for t in register.of_class(mention, name)))
    elif is_primary(mention) and (organ := organ_of(mention, know)):
        threads += [t for t in register.threads[:MOST_CANCERS] if is_primary(t) and organ_of(t, know) == organ]
    if not is_primary(mention) or mention.side:
        threads = register.in_place(mention, threads)
    elif mention.status == "suspected":
        threads = [thread for thread in threads if is_primary(thread)]
    found = [thread for thread in threads if _confirms(thread, mention, made, know)]
    found = found or [thread for thread in regimens if _confirms(thread, mention, made, know)]
    if not found and mention.status == "planned" and know.parts(mention.name):
        return _given_as_parts(mention, made, register)
    if len(found) < 2:
        return found[0] if found else None
    parts = {part for thread in found for part in know.parts(thread.name)}
    found = [thread for thread in found if thread.name not in parts or thread.name == mention.name]
    coming = [thread for thread in found if thread.dated and thread.first >= made]
    if coming and not mention.dated:
        found = [thread for thread in coming if thread.first == min(each.first for each in coming)]
    return likeliest(mention, found, know)


def _given_as_parts(regimen: Mention, made: int, register: Register) -> Thread | None:
    """A plan for "gem/cis" is confirmed by gemcitabine and cisplatin."""
    given = [
        next((t for t in register.of_class(regimen, part) if _confirms(t, regimen, made, register.know)), None)
        for part in register.know.parts(regimen.name)
    ]
    return given[0] if all(given) else None


def _confirms(thread: Thread, mention: Mention, made: int, know: Knowledge) -> bool:
    days = know.days["suspicion" if mention.status == "suspected" else "plan"]
    if made == NEVER:
        return thread.shape != "series"
    due = max(made, mention.last if mention.dated else made)
    if not thread.dated:
        return thread.mentions[-1].said_on >= made
    if thread.shape == "series":
        later = made + 1 if mention.written else made
        return thread.last >= later and thread.first <= due + days
    if thread.shape == "occasion":
        same_note = mention.written and thread.mentions[0].document == mention.document and thread.first <= made
        return thread.last >= made and thread.first <= due + days and (not same_note or "surgery" in thread.classes)
    if thread.first > made:
        if thread.shape == "course" and mention.written and not any(each.firm for each in thread.mentions[:NEIGHBOURS]):
            days *= 1 if mention.generic else 6  # a tablet taken for years may next be heard of when it is stopped
        return thread.first <= due + days
    if mention.status == "suspected":
        lasting = "cancer" in thread.classes and (
            thread.name == mention.name or (is_primary(thread) and not mention.generic)
        )
        return thread.last >= made - (3650 if lasting else 30)
    # A change that is only intended stays a plan until the treatment is heard of again.
    if mention.said.action not in (None, "start", "continue"):
        return thread.last > made
    heard = max(thread.last, thread.last_confirmed.latest.toordinal() if thread.last_confirmed else 0)
    return thread.last >= made or (thread.state == "active" and made - heard <= days)


def _carried_out(plan: Mention, register: Register) -> bool:
    """ "Her surgery went well" confirms the operation that she was listed for, and gives it its name."""
    if plan.generic or not plan.written or plan.said_on == NEVER or plan.said.action not in (None, "start"):
        return False
    due = max(plan.said_on, plan.last if plan.dated else 0) + _SOON
    for thread in register.in_place(plan, register.wider_than(plan)):
        begins = thread.start is not None and thread.start.basis != "by" and thread.shape != "series"
        if not (thread.generic and begins and plan.said_on <= thread.day <= due):
            continue
        if plan.kind == "drug" and "regimen" not in plan.classes:
            if not (plan.dated or thread.end):
                continue  # it may be the drug of a later phase
            given = Mention(plan.said, plan.origin)
            given.status, given.attributes = "occurred", {}
            given.date(None, None, thread.start)
            part = register.begin(given, "course")
            part.last_confirmed = thread.start
            part.implied.append(("part_of", thread))
            part.echo(plan)
        else:
            thread.rename(plan)
            thread.echo(plan)
            register.file(thread)
        return True
    return False


def _note_next_dose(course: Thread, plan: Mention) -> None:
    """To have a dose due is to be on the drug."""
    going = course.shape == "course" and course.state == "active" and plan.name == course.name
    if (
        going
        and plan.written
        and plan.recorded
        and course.last_confirmed
        and course.last_confirmed.before(plan.recorded)
    ):
        course.last_confirmed = plan.recorded


def _option_taken(option: Mention, register: Register) -> Thread | None:
    """A treatment that was weighed up and then given is no longer a mere possibility."""
    if option.kind not in ("drug", "intervention") or option.generic or option.said_on == NEVER:
        return None
    named = [thread for thread in register.in_place(option, register.meant_by(option)) if thread.name == option.name]
    taken = [thread for thread in named if thread.dated and 0 <= thread.first - option.said_on <= 2 * _SOON]
    return taken[0] if taken else None


def _mark_withheld(mention: Mention, register: Register) -> None:
    """A drug that is withheld or refused after it was last heard of is not known to go on."""
    if mention.kind != "drug" or not mention.written or mention.said_on == NEVER or "cycle" in mention.attributes:
        return
    for thread in register.meant_by(mention):
        going = thread.name == mention.name and thread.state == "active"
        if going and all(_follows(mention, other) for other in thread.mentions[-NEIGHBOURS:]):
            thread.state = "unknown"


def _mark_gone(mention: Mention, register: Register) -> None:
    """A symptom that is denied after it was last reported has gone."""
    if "symptom" not in mention.classes or mention.said_on == NEVER or mention.said.derived:
        return
    for thread in register.in_place(mention, register.meant_by(mention)):
        heard = thread.last_confirmed.latest.toordinal() if thread.last_confirmed else NEVER
        if thread.name == mention.name and heard < mention.said_on and mention.first >= heard:
            thread.state = "resolved"


def _without_vaguer(remarks: list[Thread], know: Knowledge) -> list[Thread]:
    """ "Surgery is planned" adds nothing to "a hepatectomy is planned"."""
    precise: dict[tuple[str, str], Thread] = {}
    for thread in remarks:
        if not thread.generic and thread.status in ("planned", "suspected"):
            for name in (*know.broader(thread.name), *thread.classes):
                precise[thread.status, name] = thread
    kept = []
    for thread in remarks:
        other = precise.get((thread.status, thread.name)) if thread.generic else None
        if other and abs(other.mentions[-1].said_on - thread.mentions[-1].said_on) <= know.days["plan"]:
            for mention in (*thread.mentions, *thread.echoes):
                other.echo(mention)
        else:
            kept.append(thread)
    return kept


def settle_remark(thread: Thread) -> None:
    """A plan has its latest date; a denial, refusal or suspicion has its first."""
    told = sorted(thread.mentions, key=lambda mention: mention.said_on)
    dated = [mention for mention in told if mention.start]
    speaker = dated[-1 if thread.status == "planned" else 0] if dated else told[0]
    thread.start, thread.end = speaker.start, speaker.end
    thread.last_confirmed = told[-1].recorded or (told[-1].start if thread.status != "planned" else None)
    thread.state = speaker.said.state if thread.status == "ordered" else "unknown"
    for mention in told:
        thread.attributes.update(mention.attributes)
