"""Dates that follow from links: a problem was there when it was found or treated, and came after its cause."""

from collections.abc import Sequence

from chronicle.core.dates import PartialDate
from chronicle.link.cancers import SPREAD
from chronicle.link.claims import in_words
from chronicle.link.courses import ENDINGS
from chronicle.link.date_order import agreed
from chronicle.link.relations import Links
from chronicle.link.threads import Thread

_SENTENCES = 200  # characters within which a treatment is told as part of its problem's story


def date_by_links(links: Links) -> None:
    stated = [key for key, basis in links.items() if basis == "stated" and key[0].real and key[2].real]
    for source, relation, problem in stated:
        if problem.shape == "problem" and source.start and source.start.basis != "by":
            if relation == "revealed" and source.shape == "occasion":
                _found(problem, source.start)
            elif relation == "indication" and source.shape != "series" and source.start.basis != "noted":
                _treated(problem, source.start)
    for source, relation, problem in [key for key in links if key[0].real and key[2].real]:
        if relation == "caused" and problem.start is None and source.start and source.start.basis != "by":
            _followed(problem, source)
        elif relation == "indication" and source.start is None and _told_as_one(source, problem):
            assert problem.start is not None
            month = problem.start.middle
            _place(source, PartialDate.of(month.year, month.month, basis="relative"))


def _place(thread: Thread, when: PartialDate) -> None:
    thread.start = when
    if when.basis != "by":
        thread.first = min(thread.first, when.earliest.toordinal())
        thread.last = max(thread.last, when.latest.toordinal())


def _found(problem: Thread, when: PartialDate) -> None:
    known, cancer = problem.start, "cancer" in problem.classes
    if known and (known.before(when) or (cancer and known.basis == "began" and known.days == 1)):
        return
    if known is None or known.basis in ("noted", "by") or when.days < known.days or when.before(known):
        # A cancer dates from its diagnosis; anything else was there before the test saw it.
        _place(problem, when if cancer else when.with_basis("noted"))


def _treated(problem: Thread, when: PartialDate) -> None:
    known = problem.start
    if known is None or (known.basis in ("noted", "by") and when.before(known)):
        lasting = problem.classes & {"cancer", "chronic"}
        _place(problem, when.with_basis("by" if lasting else "noted"))


def _followed(effect: Thread, cause: Thread) -> None:
    """An undated effect lies between its cause and the first word of it."""
    told = min((m.recorded for m in effect.mentions if m.recorded), key=lambda when: when.latest, default=None)
    if told and cause.start and not told.before(cause.start):
        between = agreed(cause.start.with_basis("relative"), told.with_basis("relative"))
        _place(effect, between if between and between.precision != "year" else told.with_basis("by"))


def _told_as_one(treatment: Thread, problem: Thread) -> bool:
    """ "Pneumonia in November, treated with amoxicillin" dates both."""
    if problem.start is None or problem.start.days > 31 or problem.classes & {"cancer", "chronic"}:
        return False
    if treatment.state == "active" and "toxicity" not in problem.classes:
        return False
    return any(
        other.firm and other.thread is problem and 0 < mention.offset - (other.said.evidence[0].end or 0) < _SENTENCES
        for mention in treatment.mentions
        for _, other in mention.targets
    )


def date_by_inference(links: Links) -> None:
    """An inferred link dates a problem only where one document tells of both ends."""
    for (source, relation, problem), basis in links.items():
        began, known, told = source.start, problem.start, problem.mentions[0]
        if basis == "stated" or not (began and known and told.written) or began.basis != "began":
            continue
        if all(mention.document != told.document for mention in source.mentions[:20]):
            continue
        if relation == "revealed" and problem.classes & SPREAD and known.basis == "noted" and not known.before(began):
            problem.start = began
        elif relation == "indication" and source.kind == "drug" and "cancer" not in problem.classes:
            # Hypothyroidism, and levothyroxine since January: it was there by January.
            problem.start = began.with_basis("by") if known.basis == "by" and began.before(known) else known


def date_by_changes(courses: Sequence[Thread]) -> None:
    """The reason for stopping a drug, or for changing its dose, was there by then."""
    for course in courses:
        for mention in course.mentions:
            when = mention.end if mention.said.action in ENDINGS else mention.start
            for link, other in mention.targets if when and when.basis != "by" else ():
                if when and link.about_action and other.thread and other.thread.real and other.kind == "problem":
                    known = other.thread.start
                    if known is None or (known.basis in ("noted", "by") and when.before(known)):
                        _place(other.thread, when.with_basis("by"))


def date_by_plans(threads: Sequence[Thread]) -> None:
    """What was booked for a day, and is later told as done with no date of its own, took place about then."""
    for thread in threads:
        if thread.shape not in ("course", "occasion") or (thread.start and thread.start.basis in ("began", "relative")):
            continue
        plans = [
            m for m in thread.echoes if m.status == "planned" and not m.unsure and m.said.action in (None, "start")
        ]
        told = min(mention.last for mention in thread.mentions)
        plans = [plan for plan in plans if plan.said_on < told]
        if not plans or any(mention.attributes.get("cycle") == "1" for mention in thread.mentions):
            continue
        last = max(plans, key=lambda plan: (plan.said_on, plan.start is not None))
        known = min(thread.mentions, key=lambda mention: mention.last).recorded
        if last.start and last.firm and not last.vague and last.last <= told and "cycle" not in last.attributes:
            due = last.start.middle  # bookings slip, so it is never told to the day
            about = PartialDate.of(due.year, due.month, basis="relative")
            _place(thread, about.model_copy(update={"label": f"about {in_words(about)}"}))
        elif thread.start is None and known and (thread.end is None or known.before(thread.end)):
            thread.start = known.with_basis("by")


def date_by_telling(threads: Sequence[Thread]) -> None:
    """A test or a cancer that a letter tells of had happened by then. Past history stays undated."""
    for thread in threads:
        if thread.start or not (thread.kind == "investigation" or thread.classes & {"cancer", "toxicity"}):
            continue
        told = min(thread.mentions, key=lambda mention: mention.said_on)
        if told.written and told.recorded and told.attributes.get("role") != "history":
            thread.start = told.recorded.with_basis("by")
