"""A diagnosis that one letter first raises and then denies was only ever a question."""

from collections import defaultdict
from collections.abc import Sequence

from chronicle.link.mentions import Mention


def doubt_denied(mentions: Sequence[Mention]) -> None:
    """Only where nothing else speaks for it: no other document, no detail, no test and no treatment."""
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
