"""Treatments that run for a time: doses, sessions, stops and restarts become courses."""

from collections.abc import Sequence

from chronicle.link.knowledge import Knowledge
from chronicle.link.mentions import Mention
from chronicle.link.threads import Register, Thread, likeliest, told_before

ENDINGS = ("stop", "complete")
_PAUSE_DAYS = 60  # a long-term drug that is taken up again this soon was only paused
_ONE_COURSE = 200  # unnamed treatment this close to unnamed treatment is the same
_RENEWAL_DAYS = 400  # a yearly prescription, a little late


def merge_courses(mentions: Sequence[Mention], register: Register) -> None:
    know = register.know

    def narrowest_first(mention: Mention) -> tuple[bool, int, int, str, bool, bool]:
        depth = len(know.broader(mention.name))
        return mention.generic, -depth, -len(know.parts(mention.name)), mention.name, not mention.dated, mention.vague

    regimens: list[Thread] = []
    for mention in sorted(mentions, key=narrowest_first):
        threads = [thread for thread in register.meant_by(mention) if thread.shape == "course"]
        if "regimen" in mention.classes:
            threads += [thread for thread in regimens[-20:] if _phase_of(mention, thread, know)]
        found = [thread for thread in threads if _continues(mention, thread, register)]
        if thread := _choose(mention, found, know):
            _extend(thread, mention)
        else:
            thread = register.begin(mention, "course")
            _note_end(thread, mention)
            if "regimen" in mention.classes:
                regimens.append(thread)


def _phase_of(mention: Mention, thread: Thread, know: Knowledge) -> bool:
    """FEC is the first half of FEC-T, and a nurse's note names only the half that she gave."""
    shorter = mention.name != thread.name and mention.name in thread.name
    return shorter and set(know.parts(mention.name)) <= set(know.parts(thread.name))


def _choose(mention: Mention, found: list[Thread], know: Knowledge) -> Thread | None:
    same = [thread for thread in found if thread.name == mention.name]
    near = mention.dated and any(thread.dated and thread.distance(mention) <= _ONE_COURSE for thread in same)
    if not found or (same and (near or not mention.generic)):
        return likeliest(mention, same, know) if same else None
    if not mention.written and not mention.generic and mention.kind != "drug":
        return None
    # A regimen speaks for its drugs.
    parts = {part for thread in found for part in know.parts(thread.name)}
    found = [thread for thread in found if thread.name not in parts]
    if mention.dated and not mention.vague:
        nearest = min(thread.distance(mention) for thread in found)
        found = [thread for thread in found if thread.distance(mention) <= nearest + 21 or not thread.dated]
    if len(found) == 1:
        return found[0]
    if same := [thread for thread in found if thread.name == mention.name]:
        return likeliest(mention, same, know)
    together = any(a is not b and a.first <= b.last and b.first <= a.last for a in found for b in found)
    if together and (mention.dated or mention.targets):
        return None  # it means all of them, and so is none of them
    return likeliest(mention, found, know)


def _extend(thread: Thread, mention: Mention) -> None:
    if mention.unsure and mention.generic:
        thread.echo(mention)
        return
    if thread.ended is not None and mention.start and mention.first > thread.ended and _is_giving(mention):
        thread.ended = None
    thread.add(mention)
    _note_end(thread, mention)


def _note_end(thread: Thread, mention: Mention) -> None:
    if mention.end and (thread.ended is None or mention.end.days < 45):
        thread.ended = max(thread.ended or 0, mention.end.latest.toordinal())


def _is_giving(mention: Mention) -> bool:
    """Whether it says that the treatment was being given then, which a name in a letter need not."""
    said = mention.said
    if said.action in ENDINGS:
        return False
    return mention.firm or not mention.written or said.action is not None or "cycle" in mention.attributes


def _continues(mention: Mention, thread: Thread, register: Register) -> bool:
    know = register.know
    if not mention.dated:
        return bool(told_before(mention, register.in_place(mention, [thread])))
    if not thread.dated:
        return thread.mentions[0].last >= mention.first and bool(register.in_place(mention, [thread]))
    apart = thread.distance(mention)
    gap = know.course_gap(thread.classes)
    if "radiotherapy" in thread.classes and apart > 0 and not register.in_place(mention, [thread]):
        return apart <= 3
    if mention.last < thread.first:
        return apart <= (gap or _RENEWAL_DAYS) and (thread.name == mention.name or apart <= 31)
    if not mention.start or mention.said.action in ENDINGS:
        # An end is the end of what came before, unless that had already ended.
        if thread.ended is not None:
            return not mention.end or mention.end.basis in ("by", "noted") or apart <= (gap or _PAUSE_DAYS)
        return gap is None or apart <= max(gap * 3, 31)
    if gap is not None:
        if _is_giving(mention) and (mention.firm or not mention.written):
            restart = thread.ended is not None and mention.written and mention.said.action == "start"
            return apart <= (min(gap, 21) if restart else gap)
        if "anticancer" in thread.classes or "radiotherapy" in thread.classes:
            return not _is_giving(mention) or apart <= (gap if thread.ended is not None else _RENEWAL_DAYS)
        return apart <= gap * 2
    if thread.ended is not None:
        taken_again = _is_giving(mention) or (mention.said.state == "active" and "anticancer" not in thread.classes)
        return apart <= _PAUSE_DAYS or not taken_again
    if thread.name != mention.name:
        return apart <= _RENEWAL_DAYS or not mention.firm
    lapsed = thread.mentions[-1].said.state == "stopped" or (mention.firm and mention.said.action == "start")
    return apart <= _RENEWAL_DAYS or not lapsed or _for_one_problem(mention, thread.mentions[-1])


def _for_one_problem(one: Mention, other: Mention) -> bool:
    """An inhaler prescribed now and then for one asthma is one treatment."""
    reasons = [{id(t.thread) for link, t in m.targets if link.type == "indication" and t.thread} for m in (one, other)]
    return not one.written and "anticancer" not in one.classes and bool(reasons[0] & reasons[1])
