"""Treatments that run for a time: doses, sessions, stops and restarts become courses."""

from collections.abc import Sequence

from chronicle.link.cancers import MOST_CANCERS, is_primary
from chronicle.link.knowledge import Knowledge
from chronicle.link.mentions import Mention
from chronicle.link.threads import NEIGHBOURS, Register, Thread, likeliest, told_before

ENDINGS = ("stop", "complete")
_PAUSE_DAYS = 60  # a long-term drug that is taken up again this soon was only paused
_ONE_COURSE = 200  # unnamed treatment this close to unnamed treatment is the same
_CYCLE_DAYS = 35  # a four-weekly cycle, a little late
_MOST_PLANS = 200
_RENEWAL_DAYS = 400  # a yearly prescription, a little late


def merge_courses(mentions: Sequence[Mention], unreal: Sequence[Mention], register: Register) -> None:
    know = register.know
    plans = [m for m in unreal if m.status == "planned" and m.written and "anticancer" in m.classes]
    plans = [m for m in plans if m.said.action in (None, "start") and "cycle" not in m.attributes][-_MOST_PLANS:]

    def narrowest_first(mention: Mention) -> tuple[bool, int, int, str, bool, bool]:
        depth = len(know.broader(mention.name))
        return mention.generic, -depth, -len(know.parts(mention.name)), mention.name, not mention.dated, mention.vague

    regimens: list[Thread] = []
    for mention in sorted(mentions, key=narrowest_first):
        threads = [thread for thread in register.meant_by(mention) if thread.shape == "course"]
        if "radiotherapy" in mention.classes and "chemotherapy" not in mention.classes and _tells_more(mention):
            threads = [thread for thread in threads if "chemotherapy" not in thread.classes]
        if "regimen" in mention.classes:
            threads += [thread for thread in regimens[-20:] if _phase_of(mention, thread, know)]
        found = [thread for thread in threads if _continues(mention, thread, register)]
        if not found and (found := _half_a_year_off(mention, threads, register)):
            mention.date(None, None, mention.recorded)
        if mention.generic and not mention.dated:
            found = [thread for thread in found if not _planned_since(mention, thread, plans, know)]
        meant = _meant(mention, found, know)
        if len(meant) == 1:
            _extend(meant[0], mention)
            continue
        thread = register.begin(mention, "course")
        _note_end(thread, mention)
        if "regimen" in mention.classes:
            regimens.append(thread)
            _span_parts(thread, mention, register)
        for part in meant:
            if not part.implied and thread.kind == "intervention":
                part.implied.append(("part_of", thread))


def _half_a_year_off(mention: Mention, courses: Sequence[Thread], register: Register) -> list[Thread]:
    """ "Last winter" is July in Australia. A season alone does not make a second course."""
    seasonal = mention.start is not None and mention.start.label is not None and mention.vague and mention.end is None
    if not (seasonal and mention.written and mention.classes & {"anticancer", "radiotherapy"}):
        return []
    over = [t for t in register.in_place(mention, courses) if t.dated and t.last + 90 < mention.said_on]
    over = [t for t in over if t.distance(mention) <= 180 and not _other_purpose(mention, t)]
    return [thread for thread in over if not _came_after(mention, thread, register)]


def _span_parts(regimen: Thread, mention: Mention, register: Register) -> None:
    """A later letter's "carbo/taxol" is the carboplatin and the paclitaxel that began together."""
    if not (mention.written and mention.dated):
        return
    near = [
        next(
            (t for t in register.of_class(mention, part) if t.name == part and t.dated and not t.distance(mention)),
            None,
        )
        for part in register.know.parts(mention.name)
    ]
    parts = [part for part in near if part]
    if len(parts) == len(near) > 1 and len({part.first for part in parts}) == 1:
        regimen.first = min(regimen.first, parts[0].first)


def _tells_more(radiotherapy: Mention) -> bool:
    """Its dose and its effects are the radiotherapy's own, and not those of the chemotherapy given with it."""
    caused = any(link.type == "caused" for link, _ in radiotherapy.targets)
    return radiotherapy.written and (caused or radiotherapy.firm or "dose" in radiotherapy.attributes)


def _planned_since(mention: Mention, course: Thread, plans: Sequence[Mention], know: Knowledge) -> bool:
    """Chemotherapy that was already over in January is not the course that was first proposed in March."""
    return course.dated and any(
        mention.said_on <= plan.said_on <= course.first and know.akin(plan.name, course.name) for plan in plans
    )


def _phase_of(mention: Mention, thread: Thread, know: Knowledge) -> bool:
    """FEC is the first half of FEC-T, and a nurse's note names only the half that she gave."""
    shorter = mention.name != thread.name and mention.name in thread.name
    return shorter and set(know.parts(mention.name)) <= set(know.parts(thread.name))


def _meant(mention: Mention, found: list[Thread], know: Knowledge) -> list[Thread]:
    """The course that it tells of, or the several given together that it names as one."""
    same = [thread for thread in found if thread.name == mention.name]
    if len(same) > 1 and mention.dated and not mention.vague and "chemotherapy" in mention.classes:
        begun = max((thread.first for thread in same if thread.first <= mention.first), default=0)
        same = [thread for thread in same if thread.first >= begun]  # a new course closes the one before
    near = mention.dated and any(thread.dated and thread.distance(mention) <= _ONE_COURSE for thread in same)
    if same and (near or not mention.generic):
        return [likeliest(mention, same, know)]
    if not found or (not mention.written and not mention.generic and mention.kind != "drug"):
        return []
    # A regimen speaks for its drugs.
    parts = {part for thread in found for part in know.parts(thread.name)}
    found = [t for t in found if "regimen" in t.classes or parts.isdisjoint((t.name, *know.broader(t.name)))]
    if "radiotherapy" in mention.classes:  # it means the beam, before the brachytherapy or the drugs given with it
        beams = [t for t in found if "chemotherapy" not in t.classes and "brachy" not in t.name]
        found = [t for t in found if t in beams or not any(_given_together(t, beam) for beam in beams)]
    elif drugs := [thread for thread in found if thread.kind == "drug"]:
        found = [t for t in found if "radiotherapy" not in t.classes or not any(_given_together(t, d) for d in drugs)]
    if not mention.dated:
        found = [thread for thread in found if thread.dated or thread.mentions[0].day <= mention.last] or found
    elif not mention.vague:
        nearest = min(thread.distance(mention) for thread in found)
        found = [thread for thread in found if thread.distance(mention) <= nearest + 21 or not thread.dated]
    wholes = [whole for thread in found for _, whole in thread.implied if whole.name == mention.name]
    found = list(dict.fromkeys([*wholes, *(thread for thread in found if not thread.implied)])) or found
    chosen = likeliest(mention, found, know)
    together = [thread for thread in found if _given_together(thread, chosen)]
    if len(together) > 1 and chosen.name != mention.name and (mention.dated or mention.targets):
        mention.unsure = False
        return together
    return [chosen]


def _given_together(one: Thread, other: Thread) -> bool:
    if one.dated and other.dated:
        return one.first <= other.last + 31 and other.first <= one.last + 31
    return one.mentions[0].document == other.mentions[0].document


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
    if mention.generic and mention.said.action in ENDINGS and "anticancer" not in mention.classes and thread.dated:
        recent = mention.first - thread.last <= _RENEWAL_DAYS
        if not recent and all(each.said.state != "active" for each in thread.mentions[-NEIGHBOURS:]):
            return False  # "off analgesics" does not end the morphine of an operation years ago
    if (own := _regimens_of([mention])) and (theirs := _regimens_of(thread.mentions[:NEIGHBOURS])) and not own & theirs:
        return False  # the rituximab of R-GDP is not that of R-CHOP
    if not mention.dated:
        known = told_before(mention, register.in_place(mention, [thread]))
        return bool(known) and not _other_purpose(mention, thread) and not _came_after(mention, thread, register)
    if not thread.dated:
        late = _ONE_COURSE if mention.said.action in ENDINGS and "chemotherapy" in thread.classes else 0
        return thread.mentions[0].last + late >= mention.first and bool(register.in_place(mention, [thread]))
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
    if _begins_again(mention, thread):
        return False
    cycles = mention.attributes.get("cycle") or mention.attributes.get("cycles", "")
    if gap is not None and thread.ended is None and cycles.isdecimal() and mention.said.action != "start":
        gap = max(gap, (int(cycles) - 1) * _CYCLE_DAYS) if mention.written else gap  # the sixth comes months later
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


def _regimens_of(mentions: Sequence[Mention]) -> set[str]:
    wholes = (other for m in mentions if m.written for link, other in m.targets if link.type == "part_of")
    return {whole.name.partition("-T")[0] for whole in wholes if "regimen" in whole.classes}


def _begins_again(mention: Mention, course: Thread) -> bool:
    """A first cycle, or a span of its own after the end, is a new course however soon it comes."""
    if not (mention.written and mention.firm and mention.name == course.name and "chemotherapy" in course.classes):
        return False
    if mention.vague or mention.generic or "sequential" in course.classes:
        return False
    if mention.attributes.get("cycle") == "1":
        return mention.first - course.first > 42 and course.mentions[0].firm and not course.mentions[0].vague
    spans = mention.end is not None and "cycle" not in mention.attributes
    return spans and course.ended is not None and mention.first - course.ended > 42


def _cancers_treated(mention: Mention) -> list[Thread]:
    reasons = (other.thread for link, other in mention.targets if link.type == "indication" and other.thread)
    return [reason for reason in reasons if "cancer" in reason.classes]


def _other_purpose(mention: Mention, course: Thread) -> bool:
    """Adjuvant radiotherapy is not the palliative course, nor that of one cancer the course for another."""
    told = course.mentions[:NEIGHBOURS]
    intents = {each.attributes["intent"] == "palliative" for each in told if "intent" in each.attributes}
    if intents and "intent" in mention.attributes and (mention.attributes["intent"] == "palliative") not in intents:
        return True
    mine = [cancer for cancer in _cancers_treated(mention) if is_primary(cancer)]
    theirs = [cancer for each in told for cancer in _cancers_treated(each) if is_primary(cancer)]
    return bool(mine and theirs) and not any(cancer in theirs for cancer in mine)


def _came_after(mention: Mention, course: Thread, register: Register) -> bool:
    """Carboplatin "for her recurrence", or "second-line", is not the carboplatin given at diagnosis."""
    counts = {each.attributes.get(key) for each in course.mentions[-50:] for key in ("cycles", "cycle")}
    if course.ended is None or ("line" not in mention.attributes and mention.attributes.get("cycles", "") in counts):
        return False
    reasons = _cancers_treated(mention)
    if mention.attributes.get("line", "first").startswith(("second", "third", "fourth")):
        cancers = [thread for thread in register.threads[:MOST_CANCERS] if "cancer" in thread.classes]
        if all(course.first - thread.first <= 150 for thread in cancers):
            reasons += [thread for thread in cancers if thread.first <= mention.last]
    return any(reason.dated and course.ended + 31 < reason.first <= mention.last for reason in reasons)


def _for_one_problem(one: Mention, other: Mention) -> bool:
    """An inhaler prescribed now and then for one asthma is one treatment."""
    reasons = [{id(t.thread) for link, t in m.targets if link.type == "indication" and t.thread} for m in (one, other)]
    return not one.written and "anticancer" not in one.classes and bool(reasons[0] & reasons[1])
