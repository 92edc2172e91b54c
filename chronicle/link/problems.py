"""Problems other than cancer: one thread for a lasting disorder, one for each episode of a passing one."""

from collections.abc import Sequence

from chronicle.link.mentions import Mention
from chronicle.link.threads import Register, Thread, likeliest, told_before

_RENAMED_DAYS = 730  # "anaemia" is the iron deficiency anaemia of last year, but not of ten years ago


def merge_problems(mentions: Sequence[Mention], register: Register) -> None:
    know = register.know

    def narrowest_first(mention: Mention) -> tuple[bool, int, str, bool, bool]:
        return mention.generic, -len(know.broader(mention.name)), mention.name, _retold(mention), mention.vague

    for mention in sorted(mentions, key=narrowest_first):
        threads = [t for t in register.meant_by(mention) if t.shape == "problem" and "cancer" not in t.classes]
        threads = [thread for thread in threads if know.is_a(thread.name, mention.name)]
        placed = register.in_place(mention, threads) or [t for t in threads if _told_again(mention, t)]
        found = [thread for thread in placed if _continues(mention, thread, register)]
        same = [thread for thread in found if thread.name == mention.name]
        if len({thread.name for thread in found}) > 1 and not same:
            # Of two kinds of pain, "the pain" is the one that the same letter names.
            near = [t for t in found if any(m.document == mention.document for m in t.mentions[-20:])]
            if len(near) != 1 and not mention.targets and mention.written and not mention.firm:
                likeliest(mention, near or found, know).echo(mention)
                continue
            found = near if len(near) == 1 and mention.written else []
        if found:
            thread = likeliest(mention, same or found, know)
            thread.add(mention)
        else:
            thread = register.begin(mention, "problem")
        if mention.end and (thread.ended is None or not mention.vague):
            thread.ended = mention.end.latest.toordinal()


def _told_again(mention: Mention, thread: Thread) -> bool:
    """One letter's thrombosis "of the left arm" and "of the left axillary vein" are one thrombosis."""
    alike = thread.name == mention.name and "disorder" in mention.classes and mention.side == thread.side is not None
    return alike and mention.written and thread.mentions[-1].document == mention.document


def _retold(mention: Mention) -> bool:
    """Whether it looks back at a problem, and so cannot open a new episode."""
    past = mention.said.state == "resolved" or mention.attributes.get("role") == "history"
    return not mention.dated or not mention.start or (past and not mention.firm)


def _continues(mention: Mention, thread: Thread, register: Register) -> bool:
    lasting = (register.know.episode_gap(thread.classes) or 365) > 180 and not thread.mentions[0].firm
    if mention.written and mention.name in register.know.rules.words["shadows"] and not mention.site:
        return thread.mentions[-1].document == mention.document  # "a lesion" in another report is another lesion
    if _retold(mention):
        return bool(lasting or told_before(mention, [thread])) and (mention.written or thread.name == mention.name)
    if not thread.dated:
        since = mention.first - thread.mentions[0].last
        return (since <= 0 or (not mention.firm and (lasting or since <= 90))) and (
            mention.written or thread.name == mention.name
        )
    apart = thread.distance(mention)
    if thread.name != mention.name and apart > (_RENAMED_DAYS if mention.written else 0):
        return mention.written and "chronic" in thread.classes and "chronic" in mention.classes
    if thread.ended is not None and mention.first > thread.ended + 3 and (mention.firm or not mention.written):
        return False
    gap = register.know.episode_gap(thread.classes)
    # A date of onset marks a new episode sooner than a bare mention, which may be the old one going on.
    return gap is None or apart <= (gap if mention.firm else gap * 3)
