"""The links between threads: those that a source states, and those that the record implies."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from chronicle.core.terms import RelationBasis, RelationType
from chronicle.link.cancers import MOST_CANCERS, SPREAD, cancer_at, is_primary, organ_of
from chronicle.link.knowledge import Knowledge, same_side
from chronicle.link.mentions import Mention
from chronicle.link.threads import NEIGHBOURS, Thread

_SEEN = frozenset({"cancer", "neoplasm"})  # what a test finds, as against what a patient reports
_TOXIC = frozenset({"chemotherapy", "immunotherapy", "targeted"})

Links = dict[tuple[Thread, RelationType, Thread], RelationBasis]


def stated_links(mentions: Sequence[Mention], know: Knowledge) -> Links:
    links: Links = {}
    for mention in mentions:
        for link, other in mention.targets:
            ends = (other, mention) if link.reverse else (mention, other)
            source, target = ends[0].thread, ends[1].thread
            if link.about_action or not source or not target or source is target:
                continue
            if link.type == "part_of" and ends[0].kind == "assessment" != source.kind:
                continue  # the stage was part of a panel; its cancer is not
            # A risk that was only named, or a finding that was only suspected, is not what later happened.
            doubted = link.type in ("caused", "revealed") and any(
                end.thread and end.thread.real and end.status not in ("occurred", "ordered") for end in ends
            )
            if doubted and (link.type == "caused" or ends[0].status != "occurred"):
                continue
            if link.type == "revealed" and ends[1].status == "suspected" and target.status == "absent":
                continue  # the test that raised the question did not reveal what was then ruled out
            if link.type == "caused" and ends[0].generic and _began_before(target, source):
                continue  # "chemotherapy" meant an earlier course
            if link.type == "indication" and "chemotherapy" in source.classes and "symptom" in target.classes:
                continue  # a symptom may hold chemotherapy up, but it is not what it is given for
            if link.type == "caused" and link.inferred and _is_reason(target, source, know):
                continue
            key = (source, link.type, target)
            if doubted or link.inferred or mention.unsure or other.unsure or mention.said.derived:
                links.setdefault(key, "inferred")
            else:
                links[key] = "stated"
    return links


def _is_reason(problem: Thread, treatment: Thread, know: Knowledge) -> bool:
    """ "Diabetes, on metformin" suggests no side effect."""
    treated = any(know.is_a(problem.name, name) for name in know.treats(treatment.name))
    past = problem.attributes.get("role") == "history"
    return treated or past or "cancer" in problem.classes or _began_before(problem, treatment)


def _began_before(one: Thread, other: Thread, days: int = 0) -> bool:
    if one.start is None or other.start is None or other.start.basis not in ("began", "relative"):
        return False
    return (other.start.earliest - one.start.latest).days > days


def follow_spread(links: Links, spread: Sequence[Thread], know: Knowledge) -> None:
    """A scan that shows "the cancer" years after its diagnosis reveals its return, not the primary."""
    for test, relation, cancer in list(links):
        if relation == "revealed" and is_primary(cancer) and _began_before(cancer, test, 365):
            basis = links.pop((test, relation, cancer))
            found = [thread for thread in spread if abs(thread.day - test.day) <= know.days["same_relapse"]]
            if len(found) == 1 and found[0] is not test:
                links.setdefault((test, relation, found[0]), basis)
        elif relation == "revealed" and links[test, relation, cancer] == "inferred" and _began_before(cancer, test, 45):
            del links[test, relation, cancer]  # it was known already


class Timeline:
    def __init__(self, threads: Sequence[Thread]) -> None:
        self._threads = sorted((thread for thread in threads if thread.start), key=lambda thread: thread.day)
        self._days = [thread.day for thread in self._threads]

    def between(self, first: int, last: int) -> list[Thread]:
        """The latest few that began in this period."""
        end = bisect_right(self._days, last)
        return self._threads[max(bisect_left(self._days, first), end - NEIGHBOURS) : end]


def infer_links(threads: Sequence[Thread], links: Links, know: Knowledge) -> None:
    real = [thread for thread in threads if thread.real]
    _settle_implied(real, links)
    explained = {(relation, target) for _, relation, target in links}
    described = {source for source, relation, _ in links if relation == "describes"}
    primaries = [thread for thread in real if is_primary(thread) and thread.kind == "problem"][:MOST_CANCERS]
    problems: dict[str, list[Thread]] = {}
    for thread in real:
        if thread.kind == "problem" and "cancer" not in thread.classes:
            for name in (thread.name, *know.broader(thread.name)):
                problems.setdefault(name, []).append(thread)
    wholes = {source for source, relation, _ in links if relation == "part_of"}
    tests = Timeline([t for t in real if t.shape == "occasion" and t.classes & {"biopsy", "imaging", "endoscopy"}])
    scans = Timeline([t for t in real if t.shape == "occasion" and "imaging" in t.classes])
    chemotherapy = Timeline([t for t in real if t.classes & _TOXIC and t not in wholes])
    reasons: dict[Thread, list[Thread]] = {}
    for source, relation, target in links:
        if relation == "indication":
            reasons.setdefault(source, []).append(target)
    for thread in real:
        found: Iterable[tuple[Thread, RelationType, Thread]] = ()
        if thread.kind in ("drug", "intervention") and thread not in reasons:
            shared = [reason for _, whole in thread.implied for reason in reasons.get(whole, ())]
            found = [(thread, "indication", reason) for reason in shared if "cancer" in reason.classes]
            found = found or _indications(thread, primaries, problems, know)
        elif thread.classes & _SEEN and thread.kind == "problem" and ("revealed", thread) not in explained:
            found = _discoveries(thread, tests, know)
        elif thread.classes & SPREAD and thread.start and thread.start.basis == "noted":
            found = _discoveries(thread, scans, know)  # a later biopsy only confirmed it
        elif "toxicity" in thread.classes and thread.kind == "problem" and ("caused", thread) not in explained:
            found = () if thread in wholes else _causes(thread, chemotherapy, know)
        elif "disease status" in thread.classes and thread not in described:
            cancer = cancer_at(thread.day, primaries, know)
            found = [(thread, "describes", cancer)] if cancer else []
        for link in found:
            links.setdefault(link, "inferred")
    _follow_relapses(real, links, know)


def _follow_relapses(real: Sequence[Thread], links: Links, know: Knowledge) -> None:
    """Treatment begun for a cancer after it came back is also for what came back."""
    relapses: dict[Thread, list[Thread]] = {}
    for thread in real:
        for relation, cancer in thread.implied:
            if relation == "relapse_of" and thread.start:
                relapses.setdefault(cancer, []).append(thread)
    for treatment, relation, cancer in list(links) if relapses else ():
        if relation == "indication" and treatment.classes & {"anticancer", "radiotherapy"} and treatment.start:
            before = [thread for thread in relapses.get(cancer, ()) if 0 <= treatment.day - thread.day <= 365]
            before = [thread for thread in before if know.same_place(treatment.site, thread.site)]
            if before and treatment.start.basis != "by":
                latest = max(before, key=lambda thread: (thread.day, "node" not in thread.name))
                links.setdefault((treatment, relation, latest), "inferred")


def _settle_implied(threads: Sequence[Thread], links: Links) -> None:
    for thread in threads:
        for relation, other in thread.implied:
            # A source's "metastasis from X" names the primary; it does not say that the cancer came back.
            named = links.pop((thread, "relapse_of", other), None) if relation == "part_of" else None
            links.setdefault((thread, relation, other), named or "inferred")


def _indications(
    treatment: Thread, primaries: Sequence[Thread], problems: dict[str, list[Thread]], know: Knowledge
) -> Iterator[tuple[Thread, RelationType, Thread]]:
    day, treats = treatment.day, know.treats(treatment.name)
    site = know.site(treatment.name) or treatment.site
    against_cancer = treatment.classes & {"anticancer", "radiotherapy", "surgery"}
    sided = [thread for thread in primaries if same_side(thread.side, treatment.side)] if against_cancer else []
    usual = [thread for thread in sided if any(know.is_a(thread.name, name) for name in treats)]
    cancer = None
    if treatment.start is None and len(primaries) > 1 and (told := _told_after(treatment, usual or sided)):
        cancer = told if usual or "surgery" not in treatment.classes else None
    elif treatment.classes & {"anticancer", "radiotherapy"}:
        cancer = cancer_at(day, usual, know, site) or cancer_at(day, sided, know, site)
    elif "surgery" in treatment.classes and treatment.start:
        reach = 3650 if treatment.attributes.get("intent") == "salvage" else 365
        local = [t for t in sided if site and (organ := organ_of(t, know)) and know.same_place(site, organ)]
        cancer = cancer_at(day, [thread for thread in usual or local if -60 <= day - thread.day <= reach], know)
    if cancer:
        yield treatment, "indication", cancer
        return
    for name in treats:
        near = [thread for thread in problems.get(name, ())[-NEIGHBOURS:] if _present(thread, treatment, know)]
        if near:
            yield treatment, "indication", max(near, key=lambda thread: thread.day)
            return


def _told_after(treatment: Thread, cancers: Sequence[Thread]) -> Thread | None:
    """With two cancers, undated treatment belongs to the one whose story it continues."""
    first = treatment.mentions[0]
    gaps = [
        (first.offset - mention.offset, index)
        for index, cancer in enumerate(cancers)
        for mention in cancer.mentions[:200]
        if first.written and mention.document == first.document and 0 < first.offset - mention.offset <= 300
    ]
    return cancers[min(gaps)[1]] if gaps else None


def _present(problem: Thread, treatment: Thread, know: Knowledge) -> bool:
    gap = know.episode_gap(problem.classes)
    lasting = gap is None or "chronic" in problem.classes
    if not problem.dated or not treatment.dated:
        return lasting
    if lasting:
        return problem.day <= treatment.last + 30 and (problem.ended is None or treatment.day <= problem.ended)
    return problem.day - 3 <= treatment.day <= problem.last + (31 if problem.state == "active" else 14)


def _discoveries(cancer: Thread, tests: Timeline, know: Knowledge) -> Iterator[tuple[Thread, RelationType, Thread]]:
    if cancer.start is None or cancer.start.days > 31 or cancer.attributes.get("role") == "history":
        return
    organ = organ_of(cancer, know) or cancer.site
    near = tests.between(cancer.day - know.days["work_up"], cancer.day + 14)
    first_told = min(cancer.mentions, key=lambda mention: mention.said_on)
    for test in sorted(near, key=lambda each: ("biopsy" not in each.classes, -each.day)):
        site = test.site or know.site(test.name)
        if test.attributes.get("interpretation") == "normal" or not same_side(test.side, cancer.side):
            continue
        if "biopsy" in test.classes:
            fits = know.same_place(site, organ) and "node" not in test.name
            fits = fits and ("cancer" in cancer.classes or bool(site and organ))
        else:
            # A scan does not prove a primary; it does show what its own report is the first to name.
            reported = first_told.written and any(m.document == first_told.document for m in test.mentions)
            incidental = "cancer" not in cancer.classes and not (site and organ and know.same_place(site, organ))
            fits = (
                reported and not is_primary(cancer) and not (incidental and site) and abs(test.day - cancer.day) <= 14
            )
        if fits:
            yield test, "revealed", cancer
            return


def _causes(effect: Thread, chemotherapy: Timeline, know: Knowledge) -> Iterator[tuple[Thread, RelationType, Thread]]:
    if effect.start is None or effect.start.days > 31 or effect.start.basis == "by":
        return
    courses = reversed(chemotherapy.between(effect.day - 730, effect.day - 1))
    for course in sorted(courses, key=lambda each: "chemotherapy" not in each.classes):
        if effect.day <= course.last + know.days["after_effect"]:
            yield course, "caused", effect
            return
