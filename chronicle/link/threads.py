"""A thread gathers the mentions of one thing, and becomes an event. The register finds threads by name and time."""

from bisect import bisect_left, insort
from collections.abc import Iterable

from chronicle.core.dates import PartialDate
from chronicle.core.event import Occurrence
from chronicle.core.terms import RelationType, State
from chronicle.link.knowledge import Knowledge, same_side
from chronicle.link.mentions import NEVER, Mention

NEIGHBOURS = 12  # how far to look each way in time; it keeps linking linear in long records
# A mention may stand for a treatment of either kind: "chemotherapy" is an intervention, and FEC-T a drug.
_FAMILY = {"drug": "intervention"}


class Thread:
    __slots__ = (
        "attributes", "classes", "echoes", "end", "ended", "first", "id", "implied", "kind", "last", "last_confirmed",
        "mentions", "name", "occurrences", "shadows", "shape", "side", "site", "start", "state", "status", "witnesses",
    )  # fmt: skip

    def __init__(self, mention: Mention, shape: str) -> None:
        self.kind, self.name, self.classes, self.status = mention.kind, mention.name, mention.classes, mention.status
        self.shape = shape  # "occasion", "series", "course", "problem" or "remark"
        self.mentions: list[Mention] = []
        self.echoes: list[Mention] = []  # plans, suspicions and vague retellings: evidence, but no facts
        self.shadows: list[Mention] = []  # they speak of it, but their words are evidence for another thread
        self.side: str | None = None
        self.site: str | None = None
        self.first, self.last = NEVER, 0  # the days that its dated mentions cover
        self.ended: int | None = None
        self.implied: list[tuple[RelationType, Thread]] = []
        self.id = ""
        self.start: PartialDate | None = None
        self.end: PartialDate | None = None
        self.last_confirmed: PartialDate | None = None
        self.state: State = "unknown"
        self.attributes: dict[str, str] = {}
        self.occurrences: tuple[Occurrence, ...] = ()
        self.add(mention)

    def add(self, mention: Mention) -> None:
        mention.thread = self
        self.mentions.append(mention)
        self.witnesses: list[Mention] | None = None  # put in order when they are first asked for
        self.side, self.site = self.side or mention.side, self.site or mention.site
        # A vague date places a thread only until a better one does.
        if mention.dated and (self.first == NEVER or not mention.vague):
            if mention.first < self.first:
                self.first = mention.first
            if mention.last > self.last:
                self.last = mention.last
            if mention.end and mention.end.days < 100:
                self.last = max(self.last, mention.end.latest.toordinal())

    def echo(self, mention: Mention) -> None:
        mention.thread = self
        self.echoes.append(mention)

    def rename(self, mention: Mention) -> None:
        self.kind, self.name, self.classes = mention.kind, mention.name, mention.classes

    @property
    def dated(self) -> bool:
        return self.first != NEVER

    @property
    def generic(self) -> bool:
        return "generic" in self.classes or "drug class" in self.classes

    @property
    def real(self) -> bool:
        return self.status in ("occurred", "ordered")

    @property
    def day(self) -> int:
        """When it began or, failing that, when it was first told."""
        if self.start:
            return (self.start.earliest.toordinal() + self.start.latest.toordinal()) // 2
        return self.first if self.dated else self.mentions[0].day

    def distance(self, mention: Mention) -> int:
        """Days between the two; 0 where they overlap."""
        return max(mention.first - self.last, self.first - mention.last, 0)


class Register:
    def __init__(self, know: Knowledge) -> None:
        self.know = know
        self.threads: list[Thread] = []
        self._filed: dict[tuple[str, str], list[tuple[int, int, Thread]]] = {}
        self._exact: dict[tuple[str, str], list[tuple[int, int, Thread]]] = {}
        self._count = 0

    def begin(self, mention: Mention, shape: str) -> Thread:
        thread = Thread(mention, shape)
        self.threads.append(thread)
        self.file(thread)
        return thread

    def file(self, thread: Thread) -> None:
        """Make it findable under its name, its wider names and its classes."""
        self._count += 1
        entry, family = (thread.day, self._count, thread), _FAMILY.get(thread.kind, thread.kind)
        insort(self._exact.setdefault((family, thread.name), []), entry)
        for key in {thread.name, *self.know.broader(thread.name), *thread.classes}:
            insort(self._filed.setdefault((family, key), []), entry)

    def drop(self, thread: Thread) -> None:
        self.threads.remove(thread)
        for index in (self._filed, self._exact):
            for key in {thread.name, *self.know.broader(thread.name), *thread.classes}:
                entries = index.get((_FAMILY.get(thread.kind, thread.kind), key), [])
                entries[:] = [entry for entry in entries if entry[2] is not thread]

    def meant_by(self, mention: Mention, day: int | None = None) -> list[Thread]:
        """The threads of this name or a narrower one, around the mention's time, in time order."""
        key = (_FAMILY.get(mention.kind, mention.kind), self._key(mention))
        return _around(self._filed.get(key, []), mention.day if day is None else day)

    def of_class(self, mention: Mention, name: str) -> list[Thread]:
        return _around(self._filed.get((_FAMILY.get(mention.kind, mention.kind), name), []), mention.day)

    def wider_than(self, mention: Mention) -> list[Thread]:
        family = _FAMILY.get(mention.kind, mention.kind)
        entries = (self._exact.get((family, name)) for name in self.know.broader(mention.name))
        found = [thread for each in entries if each for thread in _around(each, mention.day)]
        return [thread for thread in found if self.know.is_a(mention.name, thread.name)]

    def _key(self, mention: Mention) -> str:
        if "surgery" in mention.classes and (mention.generic or mention.name.endswith(" surgery")):
            return "surgery"  # a "resection" or "bowel surgery" may be any operation at that site
        if mention.generic and (_FAMILY.get(mention.kind, mention.kind), mention.name) not in self._filed:
            # "The scan" is no wider name in the lexicon, but its class says what it can mean.
            own = sorted(mention.classes - {"generic", "drug class", "anticancer", "routine"})
            wide = not self.know.broader(mention.name) or own == ["endocrine"]
            if len(own) == 1 and wide and mention.kind != "problem":
                return own[0]
            if "chemotherapy" in own and "radiotherapy" not in own and mention.kind == "intervention":
                return "chemotherapy"  # "chemoimmunotherapy" and "high-dose chemotherapy" are some named regimen
        return mention.name

    def in_place(self, mention: Mention, threads: Iterable[Thread]) -> list[Thread]:
        """Those on the mention's side and at its site."""
        know = self.know
        site = mention.site or (know.site(mention.name) if "surgery" in mention.classes else None)
        return [
            thread
            for thread in threads
            if same_side(mention.side, thread.side)
            and (
                not site
                or (mention.name == thread.name and know.site(thread.name) is not None)
                or know.same_place(site, thread.site or know.site(thread.name))
                or (not mention.site and know.is_a(thread.name, mention.name))
            )
        ]


def _around(entries: list[tuple[int, int, Thread]], day: int) -> list[Thread]:
    at = bisect_left(entries, (day + 1,))
    return list(dict.fromkeys(entry[2] for entry in entries[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS]))


def likeliest(mention: Mention, threads: list[Thread], know: Knowledge) -> Thread:
    """Of several that a mention may mean: the one that shares most with it, else the nearest in time."""
    if len(threads) == 1:
        return threads[0]

    def fit(thread: Thread) -> tuple[int, int, bool, int]:
        told = thread.mentions[-NEIGHBOURS:]
        shared = sum(
            2 if value in given else -1 if given else 0
            for key, value in mention.attributes.items()
            for given in [{each.attributes[key] for each in told if key in each.attributes}]
        )
        if mention.site and mention.site == know.site(thread.name) and thread.site is None:
            shared += 2
        if mention.day == NEVER and any(each.document == mention.document for each in told):
            shared += 2
        apart = thread.distance(mention) if thread.dated else NEVER
        return shared, -apart, thread.name == mention.name, know.salience(thread.name)

    ranked = sorted(((fit(thread), thread) for thread in threads), key=lambda pair: pair[0], reverse=True)
    (best, chosen), (second, _) = ranked[:2]
    # Being the more recent by a season settles it as well as a shared detail does.
    mention.unsure = best[0] == second[0] and best[1] - second[1] < (1 if mention.dated else 90)
    return chosen


def told_before(mention: Mention, threads: Iterable[Thread]) -> list[Thread]:
    """Those that had happened, or may have, when an undated mention was written."""
    return [
        thread
        for thread in threads
        if not thread.dated
        or thread.first <= mention.last
        or (thread.first - mention.last <= 365 and not any(each.firm for each in thread.mentions[:NEIGHBOURS]))
    ]
