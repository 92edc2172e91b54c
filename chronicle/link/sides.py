"""Which side a mention means, where it names none or the wrong one."""

from bisect import bisect_left
from collections.abc import Sequence

from chronicle.link.knowledge import Knowledge
from chronicle.link.mentions import Mention
from chronicle.link.threads import Thread

_PASSAGE = 300  # characters
_MOST = 100


def take_sides(told: Sequence[Mention], organ: str, everything: Sequence[Mention], know: Knowledge) -> None:
    """A mention of the organ takes the side of the diagnosis of its date, or of the nearest one in its passage."""
    sided: dict[str, list[tuple[int, str]]] = {}
    for mention in everything:
        site = know.site(mention.name) or mention.site
        if mention.written and mention.side in ("left", "right") and site and know.same_place(site, organ):
            sided.setdefault(mention.document, []).append((mention.offset, mention.side))
    for places in sided.values():
        places.sort()
    diagnoses = [m for m in told if m.side in ("left", "right") and m.dated and not m.vague][:_MOST]
    local = [m for m in everything if know.site(m.name) == organ and m.kind in ("problem", "intervention")]
    for mention in dict.fromkeys(m for m in (*told, *local) if m.written and m.side is None):
        same_time = min(diagnoses, key=lambda each: abs(each.day - mention.day), default=None)
        if mention.firm and same_time and abs(same_time.day - mention.day) <= know.days["work_up"]:
            mention.side = same_time.side
            continue
        places = sided.get(mention.document, [])
        at = bisect_left(places, (mention.offset,))
        near = [(abs(offset - mention.offset), side) for offset, side in places[max(at - 1, 0) : at + 1]]
        if near and min(near)[0] <= _PASSAGE:
            mention.side = min(near)[1]


def join_slips(operations: Sequence[Mention], cancers: Sequence[Thread], know: Knowledge) -> None:
    """One later letter's "left mastectomy", where all else says right, is that operation, and a conflict."""
    sided = [m for m in operations if "surgery" in m.classes and m.side in ("left", "right") and m.written][:_MOST]
    organs = {know.site(cancer.name) for cancer in cancers[:_MOST]}
    for mention in sided:
        organ = know.site(mention.name)
        fresh = mention.dated and mention.recorded is not None and mention.said_on - mention.last < 31
        if organ is None or organ not in organs or fresh:
            continue
        alike = [other for other in sided if know.site(other.name) == organ]
        alike += [m for cancer in cancers[:_MOST] if know.site(cancer.name) == organ for m in cancer.mentions if m.side]
        alone = all((other.document == mention.document) == (other.side == mention.side) for other in alike)
        witnessed = any(
            other.kind == mention.kind and other.side != mention.side and other.firm
            and (mention.recorded is None or other.said_on < mention.said_on)
            and know.is_a(other.name, mention.name)
            and (not mention.dated or (mention.first <= other.last and other.first <= mention.last))
            for other in alike
        )  # fmt: skip
        if alone and witnessed:
            mention.side = None
