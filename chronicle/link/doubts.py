"""What the rest of the record shows to be a question, or a misreading, rather than a fact."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from chronicle.link.knowledge import Knowledge
from chronicle.link.mentions import NEVER, Mention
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


def doubt_relapse_in_remission(mentions: Sequence[Mention], know: Knowledge) -> None:
    """A bare "relapse" in the letter that reports a first remission is what is feared, not what has happened."""
    well = {
        m.document
        for m in mentions
        if m.status == "occurred" and any(know.is_a(m.name, name) for name in know.rules.words["free_of_disease"])
    }
    spread = [m for m in mentions if m.status == "occurred" and m.classes & {"relapse", "metastasis"}] if well else []
    bare = {m for m in spread if m.written and m.name == "recurrence" and m.document in well}
    bare = {m for m in bare if not m.firm or (m.vague and m.start and m.start.basis == "relative")}
    bare = {m for m in bare if not (m.site or m.found_by or m.attributes.get("role") == "history")}
    known = min((mention.first for mention in spread if mention not in bare), default=NEVER)
    treated = {other for m in mentions if bare and m.status == "occurred" for _, other in m.targets}
    for mention in bare - treated:
        if mention.said_on < known:
            mention.status = "hypothetical"


def without_homonyms(mentions: list[Mention], know: Knowledge) -> list[Mention]:
    """ "TC" is a regimen only in a record that counts its cycles or gives its purpose. Elsewhere it is a blood test."""
    names = set(know.rules.words["needs_cycles"])
    facts = {"cycle", "cycles", "cycles_planned", "intent", "line"}
    names -= {m.name for m in mentions if m.name in names and (not m.written or facts & m.attributes.keys())}
    return [mention for mention in mentions if mention.name not in names]


def trust_results(mentions: Sequence[Mention]) -> None:
    """A test that has a result was done, though an addendum dates it after the report."""
    for mention in mentions:
        if mention.status == "planned" and mention.kind == "investigation" and mention.written and mention.firm:
            found = (other for link, other in mention.targets if link.type == "revealed" and not link.reverse)
            if any(other.status == "occurred" and other.offset > mention.offset for other in found):
                mention.status = "occurred"


def without_stray_regimens(courses: Sequence[Mention], cancers: Sequence[Thread], know: Knowledge) -> list[Mention]:
    """A lone "RVD" beside a cancer of the cervix is retroviral disease, not the myeloma regimen."""
    counts = Counter(mention.name for mention in courses)

    def stray(mention: Mention) -> bool:
        if "regimen" not in mention.classes or counts[mention.name] > 1 or not mention.written:
            return False
        if not cancers and len(mention.name) > 4:
            return False
        treats = know.treats(mention.name)
        fits = any(know.akin(cancer.name, name) for cancer in cancers for name in treats)
        return bool(treats) and not (fits or mention.firm or mention.end or mention.attributes or mention.targets)

    return [mention for mention in courses if not stray(mention)]
