"""Things that happen on one day (operations, scans, admissions), and routine repeats of them."""

from collections.abc import Sequence

from chronicle.link.mentions import Mention
from chronicle.link.threads import Register, Thread, likeliest, told_before

_MISDATED_DAYS = 31
_RECENT_DAYS = 100


def merge_occasions(mentions: Sequence[Mention], register: Register) -> None:
    know = register.know

    def surest_first(mention: Mention) -> tuple[bool, bool, int, bool, int]:
        exact = mention.start is not None and mention.start.basis == "began"
        retold = mention.written and not mention.firm
        span = mention.last - mention.first + (0 if exact or not mention.written else 3)
        return not mention.dated, retold, span, mention.generic, -len(know.broader(mention.name))

    _date_results_by_sample(mentions)
    for mention in sorted(mentions, key=surest_first):
        if found := [t for t in _candidates(mention, register.meant_by(mention), register) if t.shape == "occasion"]:
            likeliest(mention, found, know).add(mention)
        elif found := _wider(mention, register):
            thread = likeliest(mention, found, know)
            thread.add(mention)
            thread.rename(mention)
            register.file(thread)
        else:
            register.begin(mention, "occasion")


def _date_results_by_sample(mentions: Sequence[Mention]) -> None:
    """ "Addendum, 17 September: the biopsy shows" is the biopsy of the report above it."""
    biopsies = [mention for mention in mentions if "biopsy" in mention.classes and mention.written]
    first: dict[str, int] = {}
    for mention in biopsies:
        first[mention.document] = min(first.get(mention.document, mention.said_on), mention.said_on)
    for mention in biopsies:
        added = mention.name == "biopsy" and 0 < mention.said_on - first[mention.document] <= _MISDATED_DAYS
        if added and mention.first == mention.said_on and not mention.site:
            mention.date(None, None, mention.recorded)


def _wider(mention: Mention, register: Register) -> list[Thread]:
    """Threads that know this occasion only by a vaguer name."""
    found = [t for t in register.wider_than(mention) if t.shape == "occasion" and t.kind == mention.kind]
    if not mention.dated or mention.vague:
        # "Surgery on 3 May" is not the appendicectomy in a list of past history.
        found = [thread for thread in found if not thread.generic or (mention.dated and thread.dated)]
    return _candidates(mention, found, register)


def _candidates(mention: Mention, threads: list[Thread], register: Register) -> list[Thread]:
    if not threads:
        return threads
    threads = register.in_place(mention, threads)
    if not mention.dated:
        earlier = [thread for thread in told_before(mention, threads) if _may_retell(mention, thread)]
        if earlier or not mention.written or mention.attributes.get("role") == "history":
            return earlier
        # What cannot be done twice, or "the operation" just before it, was told looking ahead.
        ahead = 365 if _once_only(mention, register) else 31 if mention.generic and "surgery" in mention.classes else 0
        return [thread for thread in threads if thread.dated and 0 < thread.first - mention.last <= ahead]
    if mention.kind == "encounter" and not mention.written and not mention.vague:
        # A stay that begins on the day when another ends is another stay.
        return [t for t in threads if t.first == mention.first or (t.mentions[0].written and not t.distance(mention))]
    slack = _slack(mention)
    if found := [thread for thread in threads if thread.dated and thread.distance(mention) <= slack]:
        return found
    if mention.written and not mention.firm:
        # "Noted" in prose may be this week's test or an old operation that is told again.
        days = 36500 if "surgery" in mention.classes else 21
        return [t for t in told_before(mention, threads) if t.dated and t.distance(mention) <= days]
    if mention.written and mention.generic and any(link.type == "caused" for link, _ in mention.targets):
        return [t for t in threads if t.dated and 0 <= mention.first - t.last <= 31]  # the date is the complication's
    return [thread for thread in threads if _misdated(mention, thread, register)]


def _may_retell(mention: Mention, thread: Thread) -> bool:
    """An undated operation is any earlier one, but an undated scan is a recent one unless its finding is old too."""
    if "imaging" not in mention.classes or not mention.written or mention.attributes.get("role") == "history":
        return True
    day = thread.last if thread.dated else thread.mentions[0].day
    found = [other.thread for link, other in mention.targets if link.type == "revealed" and other.thread]
    return abs(mention.day - day) <= _RECENT_DAYS or any(abs(each.day - day) <= 60 for each in found)


def _slack(mention: Mention) -> int:
    if mention.start and mention.start.basis == "relative":
        ago = mention.said_on - mention.last
        return min(max(ago // 4, 3), 366)
    return 0


def _once_only(operation: Mention | Thread, register: Register) -> bool:
    name, know = operation.name, register.know
    removal = name.endswith("ectomy") and not know.has_word(name, "repeatable")
    return removal or know.has_word(name, "once_only") or "transplant" in operation.classes


def _misdated(mention: Mention, thread: Thread, register: Register) -> bool:
    """One operation under two dates: a letter gave the second, and nothing tells of both."""
    if "surgery" not in mention.classes or mention.generic or not thread.dated:
        return False
    if thread.name != mention.name and not (mention.written and mention.first < mention.last):
        return False
    if any(m.document == mention.document or not (m.written or mention.written) for m in thread.mentions):
        return False
    if _once_only(mention, register) and _once_only(thread, register):
        paired = register.know.site(mention.name) in register.know.rules.words["paired"]
        unsided = 180 if mention.vague else _MISDATED_DAYS  # "last winter" is July in New Zealand
        return thread.distance(mention) <= (400 if not paired or (mention.side and thread.side) else unsided)
    # A report written on the day is a witness to that day: two of them are two operations.
    retold = any(each.said_on - each.last > 3 for each in (mention, thread.mentions[0]))
    one, other = mention.start, thread.mentions[0].start
    if one and other and one.days == other.days == 1 and mention.said_on - mention.last > _RECENT_DAYS:
        a, b = one.earliest, other.earliest
        if a.day == b.day and (a.year == b.year or a.month == b.month) and thread.distance(mention) <= 366:
            return True  # one figure of the date was miscopied
    return retold and thread.distance(mention) <= 10


def merge_series(mentions: Sequence[Mention], register: Register) -> None:
    """One thread for all the results of one test, or all the repeats of one routine act."""
    series: dict[tuple[str, str, str | None, str | None], Thread] = {}
    for mention in mentions:
        key = (mention.kind, mention.name, mention.side, mention.site if "imaging" in mention.classes else None)
        if thread := series.get(key):
            thread.add(mention)
        else:
            series[key] = register.begin(mention, "series")
