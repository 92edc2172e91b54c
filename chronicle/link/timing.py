"""A thread's dates and state, from all that its mentions say."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from chronicle.core.dates import PartialDate
from chronicle.core.terms import State
from chronicle.link.courses import ENDINGS
from chronicle.link.mentions import VAGUE_DAYS, Mention
from chronicle.link.threads import Thread


def witnesses(thread: Thread) -> list[Mention]:
    """The mentions that may speak for it, in time order: the summariser's only where there is no other."""
    if len(thread.mentions) == 1:
        return thread.mentions
    if thread.witnesses is None:
        own = [mention for mention in thread.mentions if not mention.said.derived]
        thread.witnesses = sorted(own or thread.mentions, key=attrgetter("day"))
    return thread.witnesses


def settle_dates(thread: Thread) -> None:
    told = witnesses(thread)
    if thread.real:
        thread.status = "occurred" if any(mention.status == "occurred" for mention in told) else "ordered"
    if len(told) == 1:
        _take_dates(thread, told[0])
    elif thread.shape == "series":
        dates = [mention.start for mention in told if mention.start]
        thread.start, thread.last_confirmed = (dates[0], dates[-1]) if dates else (None, told[-1].recorded)
        thread.end = dates[-1] if dates and dates[0].before(dates[-1]) else None
    elif thread.shape == "occasion":
        thread.start = most_precise([mention.start for mention in told if mention.start])
        thread.end = most_precise([mention.end for mention in told if mention.end])
        thread.last_confirmed = thread.end or thread.start or told[0].recorded
    else:
        thread.start = _beginning(thread, told)
        _settle_state(thread, told)
    if thread.start and thread.end and thread.start.basis in ("by", "noted") and thread.end.before(thread.start):
        thread.start = thread.end.with_basis("by") if told[0].written else thread.start
    if thread.shape == "occasion" and thread.start and thread.end and thread.kind != "encounter":
        thread.end = thread.end if thread.end.basis == "began" else None  # an operation is not "over by" a later year
    if thread.shape == "occasion" and thread.start is None:
        thread.start, thread.end = thread.end, None
    elif thread.shape == "occasion" and thread.end == thread.start:
        thread.end = None


def _take_dates(thread: Thread, mention: Mention) -> None:
    thread.start, thread.end = mention.start, mention.end
    if thread.shape in ("course", "problem"):
        thread.state = _state_of(mention, thread)
        if mention.said.action not in (None, "start", *ENDINGS) and mention.start and mention.firm:
            thread.start = mention.start.with_basis("by")  # a change of dose dates the change, not the treatment
    thread.last_confirmed = _confirmed(mention)


def _confirmed(mention: Mention) -> PartialDate | None:
    """The last day on which this mention vouches for the thing."""
    one_cycle = mention.firm and "cycle" in mention.attributes
    fresh = mention.attributes.get("role") == "complaint" and mention.written and mention.said_on - mention.last <= 31
    going = mention.said.state == "active" or (fresh and mention.said.state == "unknown")
    if going and mention.recorded and not mention.end and not one_cycle:
        return mention.start if mention.start and mention.recorded.before(mention.start) else mention.recorded
    return mention.end or mention.start or mention.recorded


def most_precise(dates: Sequence[PartialDate]) -> PartialDate | None:
    if len(dates) < 2:
        return dates[0] if dates else None
    votes = Counter(when.earliest for when in dates)
    rank = {"began": 0, "relative": 10, "noted": 400, "by": 800}
    return min(dates, key=lambda when: (when.days + rank[when.basis], -votes[when.earliest], when.earliest))


def _opens(mention: Mention) -> bool:
    """Whether its date can be the day on which the thing began."""
    later_cycle = mention.attributes.get("cycle", "1") != "1"
    return mention.firm and not later_cycle and mention.said.action in (None, "start", *ENDINGS)


def _beginning(thread: Thread, told: list[Mention]) -> PartialDate | None:
    if thread.status == "occurred":
        # An order comes a little before the first dose, and the dose is the start.
        given = next((mention for mention in told if mention.status == "occurred" and mention.firm), None)
        if given:
            told = [m for m in told if m.status == "occurred" or not 0 <= given.first - m.first <= VAGUE_DAYS]
    firm = [mention.start for mention in told if mention.start and _opens(mention)]
    seen = [m.start.with_basis("by") if m.firm else m.start for m in told if m.start and not _opens(m)]
    noted = min(seen, key=lambda when: (when.latest, when.basis == "by"), default=None)
    if not firm:
        told_first = min((m.recorded for m in told if m.recorded), key=lambda when: when.latest, default=None)
        if noted and told_first and told_first.before(noted):
            return told_first.with_basis("by")
        return noted
    earliest = min(firm, key=lambda when: when.latest)
    slack = 14 if earliest.basis == "relative" else 0
    began = most_precise([when for when in firm if when.overlaps(earliest, slack) and not earliest.before(when)])
    if slack:
        began = most_precise([when for when in firm if when.overlaps(earliest, slack)])
    assert began is not None
    if noted and noted.days <= VAGUE_DAYS:
        # A letter may speak of a thing shortly before it happens, but nobody anticipates a relapse.
        foreseen = VAGUE_DAYS if told[0].written and not thread.classes & {"metastasis", "relapse"} else 0
        if (began.earliest - noted.latest).days > foreseen:
            return noted
        # "April" says less than the day in April on which the first cycle was noted.
        first_cycle = any(m.start == noted and m.attributes.get("cycle") == "1" for m in told)
        if first_cycle and began.days > noted.days and began.overlaps(noted):
            return noted.with_basis("began")
        # "2021" says less than a note of February 2021 that has just found it.
        if began.days > VAGUE_DAYS and began.overlaps(noted) and _is_news(noted, told):
            return noted
    return began


def _is_news(noted: PartialDate, told: list[Mention]) -> bool:
    """Whether the thing was noted before any letter that looks back on it with a vague date."""
    return all(mention.said_on > noted.latest.toordinal() for mention in told if mention.firm)


def _state_of(mention: Mention, thread: Thread) -> State:
    said = mention.said
    if said.action in ENDINGS or (mention.end and said.state == "unknown" and mention.last <= mention.said_on):
        return "resolved" if thread.kind == "problem" else "stopped"
    if said.state == "unknown" and said.action and said.action != "hold":
        return "active"
    return said.state


def _settle_state(thread: Thread, told: list[Mention]) -> None:
    ends = [mention.end for mention in told if mention.end]
    end = None
    if ends:
        # "Stopped by July" and "completed last autumn" give way to a known last day.
        last = max([when for when in ends if when.basis in ("began", "relative")] or ends, key=lambda w: w.earliest)
        exact = last.basis in ("began", "relative")
        close = [when for when in ends if when.overlaps(last, 14 if last.basis == "relative" else 0)]
        end = most_precise(close) if exact else min(ends, key=lambda when: when.latest)
    states = [(_spoke_of(m, state), state != "active", state) for m in told if (state := _state_of(m, thread))]
    states = [each for each in states if each[2] != "unknown"]
    thread.state = max(states)[2] if states else "unknown"
    held = max((mention.said_on for mention in told if mention.said.action == "hold"), default=0)
    going = (m for m in told if m.said.action != "hold" and _state_of(m, thread) == "active")
    if held and thread.state == "active" and not any(mention.said_on >= held for mention in going):
        thread.state = "unknown"
    confirmed = [when for m in told if (m.dated or m.said.state == "active") and (when := _confirmed(m))]
    precise = [when for when in confirmed if when.days <= VAGUE_DAYS] or confirmed
    # Copying past cancer treatment from letter to letter does not make it any more recent.
    copied = told[0].written and bool(thread.classes & {"anticancer", "radiotherapy"})
    latest = max(precise, key=lambda when: when.earliest, default=told[0 if copied else -1].recorded)
    if end:
        after = [m for m in told if m.start and end.before(m.start) and not m.end and _resumes(m, thread)]
        # The letter that gives the last dose may still head itself "Protocol: carboplatin".
        closing = {(m.document, m.said_on) for m in told if m.end and m.written}
        after = [m for m in after if m.firm or (m.document, m.said_on) not in closing]
        if not after:
            thread.state = "resolved" if thread.kind == "problem" else "stopped"
            latest = end
            if end.basis == "by" and "chemotherapy" in thread.classes and _long_over(thread, told, end):
                end, latest = None, thread.start
        else:
            end = None
    thread.end, thread.last_confirmed = end, latest


def _long_over(course: Thread, told: list[Mention], end: PartialDate) -> bool:
    """ "On no treatment", a year on, says nothing of when a course of chemotherapy ended."""
    unnamed = all(mention.generic for mention in told if mention.end) and not course.generic
    return unnamed and course.dated and end.earliest.toordinal() - course.last > 270


def _spoke_of(mention: Mention, state: State) -> int:
    """The day for which a mention gives the state. An old start, told again, says nothing about today."""
    if mention.said.state == "unknown" and state == "active":
        return mention.first
    return max(mention.said_on, mention.end.latest.toordinal()) if mention.end else mention.said_on


def _resumes(mention: Mention, thread: Thread) -> bool:
    if mention.said.action in ENDINGS or mention.said.state in ("stopped", "resolved"):
        return not mention.written
    told = mention.firm and not mention.generic  # "specimen after chemotherapy, 18 January" gives no more of it
    given = told or not mention.written or mention.said.action is not None
    return given or (mention.said.state == "active" and not thread.classes & {"anticancer", "radiotherapy"})
