"""Statements made ready for linking: current, dated, joined to their targets and in one fixed order."""

from collections.abc import Collection, Sequence
from datetime import date
from operator import attrgetter
from typing import TYPE_CHECKING

from chronicle.core.dates import Basis, DateOrder, PartialDate
from chronicle.core.source import Source
from chronicle.core.statement import Link, Statement
from chronicle.link.date_order import statements_under
from chronicle.link.retractions import Retractions

if TYPE_CHECKING:
    from chronicle.link.threads import Thread

NEVER = date.max.toordinal()
_WITHDRAWN = "~"  # the stamp of what was entered in error, which sorts after every time
VAGUE_DAYS = 45  # a span longer than this says the season or the year, not the occasion


class Mention:
    """A statement while it is being linked. Days are ordinals, for cheap sums."""

    __slots__ = (
        "attributes", "classes", "dated", "day", "document", "end", "firm", "first", "found_by", "kind", "last",
        "name", "origin", "recorded", "said", "said_on", "side", "site", "start", "status", "targets", "thread",
        "unsure", "vague", "written",
    )  # fmt: skip

    def __init__(self, said: Statement, origin: str) -> None:
        self.said, self.origin = said, origin
        self.kind, self.name, self.status = said.kind, said.name, said.status
        self.classes = frozenset(said.classes)
        self.attributes = said.attributes
        self.side, self.site = said.attributes.get("laterality"), said.attributes.get("site")
        place = said.evidence[0]
        self.document = place.source
        self.written = place.start is not None  # read from prose, which retells, rather than from a coded entry
        self.targets: list[tuple[Link, Mention]] = []
        self.found_by: tuple[Mention, ...] = ()  # the tests that are said to have revealed it
        self.thread: Thread | None = None
        self.unsure = False  # it could have meant another event
        # Databases write "no end" as the last year that they can hold.
        self.date(said.start, said.end if said.end and said.end.latest.year < date.max.year else None, said.recorded)

    def date(self, start: PartialDate | None, end: PartialDate | None, recorded: PartialDate | None) -> None:
        self.start, self.end, self.recorded = start, end, recorded
        self.firm = start is not None and start.basis in ("began", "relative")
        when = start or end or recorded
        self.first = when.earliest.toordinal() if when else NEVER
        self.last = when.latest.toordinal() if when else NEVER
        self.day = (self.first + self.last) // 2
        self.said_on = recorded.latest.toordinal() if recorded else self.last
        own = start or end
        self.dated = own is not None and own.basis != "by"  # placed in time, rather than only before some day
        self.vague = self.last - self.first > VAGUE_DAYS

    @property
    def offset(self) -> int:
        return self.said.evidence[0].start or 0

    @property
    def generic(self) -> bool:
        return "generic" in self.classes or "drug class" in self.classes


def gather(sources: Sequence[Source], order: DateOrder | None, retracted: Collection[str]) -> list[Mention]:
    """The same list whatever the order of the sources, and however often each is given."""
    newest: dict[tuple[str, str], str] = {}
    for source in sources:
        for record, stamp in source.versions.items():
            if stamp > newest.get((source.origin, record), ""):
                newest[source.origin, record] = stamp
    retractions = Retractions(retracted)
    by_id: dict[tuple[str, str], list[Mention]] = {}
    for source in sources:
        origin = source.origin
        for said in statements_under(source.statements, order):
            latest = newest.get((origin, said.record)) if said.record and newest else None
            if not said.evidence or (latest and _replaced(source.versions.get(said.record or ""), latest)):
                continue
            if retractions and retractions.cover(said):
                continue
            twins = by_id.setdefault((origin, said.id), [])
            if not twins or all(twin.said != said for twin in twins):
                twins.append(Mention(said, origin))
    mentions = []
    for key in sorted(by_id):
        twins = by_id[key]
        if len(twins) > 1:
            twins.sort(key=lambda twin: twin.said.model_dump_json())
        mentions += twins
    for mention in mentions:
        _connect(mention, by_id)
    for mention in mentions:
        if len(mention.targets) > 1 and not mention.written:
            _keep_nearest(mention)
    mentions.sort(key=attrgetter("day"))
    return mentions


def _replaced(stamp: str | None, latest: str) -> bool:
    """Without a stamp of its own, nothing says that a version is the older, short of a withdrawal."""
    return stamp < latest if stamp else latest == _WITHDRAWN


def _keep_nearest(mention: Mention) -> None:
    """A coded reason of "bronchitis" means this bout, not every bout."""
    nearest: dict[tuple[str, bool, bool, str, str | None], tuple[Link, Mention]] = {}
    for link, other in sorted(mention.targets, key=lambda target: abs(target[1].day - mention.day)):
        nearest.setdefault((link.type, link.reverse, link.about_action, other.name, other.side), (link, other))
    mention.targets = list(nearest.values())


def _connect(mention: Mention, by_id: dict[tuple[str, str], list[Mention]]) -> None:
    said = mention.said
    for link in said.links:
        if twins := by_id.get((mention.origin, link.target)):
            own = [twin for twin in twins if twin.document == mention.document] if len(twins) > 1 else twins
            other = (own or twins)[0]
            mention.targets.append((link, other))
            if link.type == "revealed":
                test, finding = (other, mention) if link.reverse else (mention, other)
                finding.found_by += (test,)
    if said.start or said.end:
        return
    if mention.written:
        # What a letter gives as current, or as a score, held on the day of writing.
        taken = said.kind == "drug" and said.state == "active"
        if said.recorded and said.status == "occurred" and (taken or said.kind == "assessment"):
            mention.date(said.recorded.with_basis("noted"), None, said.recorded)
        return
    visits = by_id.get((mention.origin, said.encounter), []) if said.encounter else []
    visits = [visit for visit in visits if visit.document == mention.document] or visits
    seen = (visits[0].said.start if visits else None) or said.recorded
    if seen:
        past = said.attributes.get("role") == "history" or said.state in ("resolved", "stopped")
        basis: Basis = "by" if past and (mention.kind == "problem" or not visits) else "noted"
        mention.date(seen.with_basis(basis), None, said.recorded or seen)
