"""What the rest of the record shows to be a question, or a misreading, rather than a fact."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from chronicle.link.knowledge import Knowledge
from chronicle.link.mentions import Mention
from chronicle.link.threads import Thread


def doubt_denied(mentions: Sequence[Mention]) -> None:
    """A diagnosis that one letter raises and then denies, and that nothing else speaks for, was a question."""
    asserted: defaultdict[str, list[Mention]] = defaultdict(list)
    denied: dict[tuple[str, str], Mention] = {}
    linked: set[Mention] = set()
    for mention in mentions:
        if not mention.written:
            if mention.kind == "problem":
                asserted[mention.name].append(mention)
            continue
        linked.update(other for _, other in mention.targets if mention.status == "occurred")
        if mention.kind == "problem" and mention.status == "occurred":
            asserted[mention.name].append(mention)
        elif mention.status == "absent" and not mention.attributes:
            denied[mention.document, mention.name] = mention
    for (document, name), denial in denied.items():
        claims = asserted.get(name, [])
        if not denial.classes & {"disorder", "relapse"} or len(claims) > 2:
            continue
        if all(m.document == document and m not in linked and _is_bare(m) and _precedes(m, denial) for m in claims):
            for mention in claims:
                mention.status = "suspected"


def _is_bare(mention: Mention) -> bool:
    present = mention.start is not None and mention.start.basis == "noted" and mention.end is None
    return present and not (mention.attributes or mention.targets)


def _precedes(one: Mention, other: Mention) -> bool:
    """Within one entry: a later entry of a running note may find that the thing has gone."""
    return one.said_on == other.said_on and one.offset < other.offset


def without_stray_regimens(courses: Sequence[Mention], cancers: Sequence[Thread], know: Knowledge) -> list[Mention]:
    """A lone "RVD" beside a cancer of the cervix is retroviral disease, not the myeloma regimen."""
    counts = Counter(mention.name for mention in courses)

    def stray(mention: Mention) -> bool:
        if "regimen" not in mention.classes or counts[mention.name] > 1 or not mention.written or not cancers:
            return False
        treats = know.treats(mention.name)
        fits = any(know.akin(cancer.name, name) for cancer in cancers for name in treats)
        return bool(treats) and not (fits or mention.firm or mention.end or mention.attributes or mention.targets)

    return [mention for mention in courses if not stray(mention)]
