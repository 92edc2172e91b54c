"""A symptom beside the disorder that it is a sign of: tingling in the weeks of a neuropathy."""

from collections.abc import Sequence

from chronicle.link.knowledge import Knowledge, same_side
from chronicle.link.relations import Links
from chronicle.link.threads import NEIGHBOURS, Thread

_SAME_TIME = 62


def tie_signs(threads: Sequence[Thread], links: Links, know: Knowledge) -> None:
    """The disorder was there when its sign was and, where one letter tells of both, has the same cause."""
    disorders: dict[str, list[Thread]] = {}
    problems = [thread for thread in threads if thread.shape == "problem" and thread.mentions[0].written]
    for thread in problems:
        for name in (thread.name, *know.broader(thread.name)):
            for symptom in know.rules.signs.get(name, ()):
                disorders.setdefault(symptom, []).append(thread)
    wholes: dict[Thread, Thread] = {}
    for sign in problems:
        near = [each for each in disorders.get(sign.name, ())[-NEIGHBOURS:] if same_side(each.side, sign.side)]
        near = [each for each in near if _told_together(sign, each) or _while_present(sign, each)]
        if not near:
            continue
        wholes[sign] = whole = min(near, key=lambda each: abs(sign.day - each.day))
        sign.implied.append(("part_of", whole))
        only_seen = whole.start is None or whole.start.basis in ("noted", "by")
        if only_seen and sign.start and 0 <= whole.day - sign.day <= 180 and _told_together(sign, whole):
            whole.start = sign.start
    for (cause, relation, sign), basis in list(links.items()):
        if relation == "caused" and sign in wholes and _told_together(sign, wholes[sign]):
            links.setdefault((cause, relation, wholes[sign]), basis)


def _while_present(sign: Thread, disorder: Thread) -> bool:
    lingers = 0 if disorder.state == "resolved" or "reaction" in disorder.name else 1095
    return -_SAME_TIME <= sign.day - disorder.day <= _SAME_TIME + lingers and sign.attributes.get("role") != "complaint"


def _told_together(one: Thread, other: Thread) -> bool:
    return one.mentions[0].document in {mention.document for mention in other.mentions[:NEIGHBOURS]}
