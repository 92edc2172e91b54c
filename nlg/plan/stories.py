"""The microplanner: a tree for each group of spine events, with whatever elaborates it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from chronicle.core.dates import PartialDate
from chronicle.core.event import Change, Event
from grammars.clinical import RelationRule, clinical
from nlg.features import is_a, is_primary_cancer
from nlg.plan.ledger import Ledger, Links
from nlg.plan.messages import began, in_its_month, opening, repeated, sequels
from nlg.plan.packaging import in_lists
from nlg.plan.results import assessment_message
from nlg.plan.trees import Mention, Message, Tree, attach, several
from nlg.realise import dates
from nlg.select.ranking import weight
from nlg.select.series import crowded, series

_Shared = dict[tuple[RelationRule, tuple[str, ...]], list[Event]]

_LONG_LIST = 5  # problems on one day, as in a discharge summary
_STILL_NEW = 62  # days within which a test "reveals" a problem; afterwards it only "shows" it


@dataclass(slots=True)
class Story:
    """The tree that opens an account of some events, and the dated trees that follow it."""

    events: list[Event]
    opening: Tree
    day: date
    sequels: list[tuple[date, Tree]] = field(default_factory=list)


class Planner:
    def __init__(self, ledger: Ledger, full: bool) -> None:
        self._ledger = ledger
        self._chronicle = ledger.chronicle
        self._full = full
        self._crowded: set[str] = set()
        self._problems_on: Counter[PartialDate] = Counter()
        self._last_purpose: list[Event] = []
        self._found: set[str] = set()  # problems that were introduced by the test that revealed them

    def stories(self, events: Iterable[Event]) -> list[Story]:
        """One story for each set of events that share a date and a verb."""
        ledger = self._ledger
        untold = [event for event in events if ledger.is_untold(event) and not ledger.awaits_whole(event)]
        self._crowded = crowded(untold, self._chronicle)
        self._problems_on = Counter(event.start for event in untold if event.kind == "problem" and event.start)
        alike = series((event for event in untold if event.id not in self._crowded), self._chronicle)
        groups: dict[object, list[list[Event]]] = defaultdict(list)
        for run in alike + [[event] for event in untold if event.id in self._crowded]:
            message = self._opening(run)
            groups[message.rule, message.start, message.end, message.days, run[0].kind].append(run)
        found = []
        for group in sorted(groups.values(), key=lambda group: (group[0][0].day, group[0][0].kind != "problem")):
            # An earlier story may have told some of them.
            runs = [run for whole in group if (run := [event for event in whole if ledger.is_untold(event)])]
            if runs:
                found.append(self._story(sorted(runs, key=lambda run: -weight(run[0]))))
        return found

    def _opening(self, run: Sequence[Event]) -> Message:
        if len(run) > 1:
            return repeated(run)
        if run[0].id in self._crowded:
            return in_its_month(run[0])
        message = opening(run[0], replaced=self._ledger.successor(run[0]) is not None)
        is_in_long_list = run[0].start is not None and self._problems_on[run[0].start] >= _LONG_LIST
        return replace(message, marks=message.marks | {"one of many"}) if is_in_long_list else message

    def _story(self, runs: list[list[Event]]) -> Story:
        """Each run is one event, or a series that is told by way of its first."""
        ledger, events = self._ledger, [run[0] for run in runs]
        members = [event for run in runs for event in run]
        ledger.told.update(event.id for event in members)
        background = ledger.take_background(events)
        parts = {event.id: ledger.take_parts(event) for event in events}
        messages = {run[0].id: self._opening(run) for run in runs}
        if len(members) == 1 and (tests := ledger.take_finders(events[0])):
            found = replace(messages[events[0].id], others=tests, start=tests[0].start, marks=frozenset({"found"}))
            messages[events[0].id] = found
            self._found.add(events[0].id)
        links = {run[0].id: self._links(run) for run in runs}

        tree = self._nucleus(events, messages, parts, links)
        pieces = [part for event in events for part in parts[event.id]]
        links |= {part.id: ledger.take_links(part, phrases=False) for part in pieces}
        tree = self._with_clauses(tree, [*events, *pieces], links)
        for relief in self._relief(events, links):
            tree = attach("elaboration", tree, relief)
        for diagnosis in reversed(background):
            tree = attach("background", tree, opening(diagnosis))

        story = Story([*members, *pieces], tree, events[0].day)
        for event, *repeats in runs:
            if not repeats and event.id not in self._crowded:
                self._follow(event, messages[event.id], story)
        for part in pieces:
            self._follow(part, replace(opening(part), end=part.end), story)
        story.sequels.sort(key=lambda sequel: sequel[0])
        return story

    def _links(self, run: Sequence[Event]) -> Links:
        merged: Links = defaultdict(list)
        for event in run:
            for rule, others in self._ledger.take_links(event).items():
                merged[rule] += others
        return {rule: list({other.id: other for other in others}.values()) for rule, others in merged.items()}

    def _nucleus(
        self, events: list[Event], messages: dict[str, Message], parts: dict[str, list[Event]], links: dict[str, Links]
    ) -> Tree:
        """Aggregation: events with the same facts and purposes share a message, and the messages a verb."""
        clauses: dict[object, tuple[Message, Links]] = {}
        listings = []
        for event in events:
            message, own = messages[event.id], tuple(parts[event.id])
            if own and (event.kind == "investigation" or (self._full and any("dose" in p.attributes for p in own))):
                marks = frozenset({"results"} if any("value" in part.attributes for part in own) else ())
                listings += [Message("include", (event,), some, marks=marks) for some in in_lists(own)]
            elif own:
                message = replace(message, parts=own)
            phrases = {rule: others for rule, others in links[event.id].items() if not rule.act}
            key: object = (*message.facts.items(), *((rule, *(e.id for e in v)) for rule, v in phrases.items()))
            key = event.id if message.parts or "result" in message.facts else key
            if key in clauses:
                message = replace(message, events=(*clauses[key][0].events, *message.events))
            clauses[key] = message, phrases
        # What has no purpose goes last, where no "for" can seem to cover it.
        ordered = sorted(clauses.values(), key=lambda clause: not clause[1])
        tree = several("joint", (self._with_phrases(*clause, alone=len(ordered) == 1) for clause in ordered))
        for listing in listings:
            tree = attach("elaboration", tree, listing)
        return tree

    def _with_phrases(self, message: Message, phrases: Links, alone: bool) -> Tree:
        tree: Tree = message
        event = message.events[0]
        for rule, others in phrases.items():
            if rule.rhetoric == "purpose" and is_a(event, "anticancer", "radiotherapy", "surgery"):
                # Once treatment is known to be for the cancer, "for the cancer" need not follow each part of it.
                if alone and others == self._last_purpose and all(map(is_primary_cancer, others)):
                    continue
                self._last_purpose = others
            tree = attach(rule.rhetoric, tree, Mention(tuple(others)))
        reasons = {other.attributes.get("reason", "") for other in message.events}
        if len(reasons) == 1 and (reason := reasons.pop()) and not self._chronicle.targets(event, "indication"):
            tree = attach("cause" if event.status in ("declined", "not_done") else "purpose", tree, Mention((), reason))
        return tree

    def _with_clauses(self, tree: Tree, events: Sequence[Event], links: dict[str, Links]) -> Tree:
        """Events that did the same to the same others share a clause."""
        shared: _Shared = defaultdict(list)
        order = clinical().relations
        for event in events:
            own = _in_one_list(links[event.id])
            for rule in sorted(own, key=lambda rule: (rule.rhetoric != "evidence", order.index(rule))):
                if rule.act:
                    shared[rule, tuple(other.id for other in own[rule])].append(event)
        for (rule, ids), subjects in self._in_order(self._pooled(shared)):
            if rule.act == "caused" and len(subjects) == 1 and subjects[0].real:  # "stopped because of" will say so
                explained = {
                    id for _, change in sequels(subjects[0], opening(subjects[0])) if change for id in change.reasons
                }
                ids = tuple(id for id in ids if id not in explained)
            if not ids:
                continue
            others = [self._chronicle.by_id[id] for id in ids]
            is_news = all(self._is_news(other, subjects[0]) for other in others)
            marks = frozenset(() if is_news else {"no news"})
            marks |= {"found"} if subjects[0].id in self._found else set()
            for part in in_lists(others):
                tree = attach(rule.rhetoric, tree, Message(rule.act, tuple(subjects), part, marks=marks))
                marks |= {"later"}
        return tree

    def _pooled(self, shared: _Shared) -> _Shared:
        """Clauses that do not name their problem ("she was prescribed") make one list between them."""
        kept: _Shared = {}
        pools: dict[RelationRule, tuple[dict[str, None], list[Event]]] = {}
        for (rule, ids), subjects in shared.items():
            if rule.rhetoric == "circumstance":
                others, about = pools.setdefault(rule, ({}, []))
                others.update(dict.fromkeys(ids))
                about += subjects
            else:
                kept[rule, ids] = subjects
        for rule, (others, about) in pools.items():
            kept[rule, tuple(sorted(others, key=lambda id: self._chronicle.by_id[id].day))] = about
        return kept

    def _in_order(self, shared: _Shared) -> list[tuple[tuple[RelationRule, tuple[str, ...]], list[Event]]]:
        """Evidence first and mere sequels last; what was done about a problem goes in order of time."""

        def place(key: tuple[RelationRule, tuple[str, ...]]) -> tuple[bool, date]:
            rule, ids = key
            is_care = rule.rhetoric in ("solution", "circumstance")
            return rule.act == "followed by", self._chronicle.by_id[ids[0]].day if is_care else date.min

        return [(key, shared[key]) for key in sorted(shared, key=place)]

    def _is_news(self, finding: Event, test: Event) -> bool:
        earlier = (other for other in self._chronicle.sources(finding, "revealed", "stated") if other.day < test.day)
        is_new = finding.status == "occurred" and (test.day - finding.day).days <= _STILL_NEW
        return is_new and not (finding.day < test.day and any(earlier))

    def _relief(self, events: Sequence[Event], links: dict[str, Links]) -> Iterator[Message]:
        """How a symptom fared after the treatment that was given for it."""
        for event in events:
            for rule, others in links[event.id].items():
                for symptom in others if rule.rhetoric == "purpose" and event.kind != "investigation" else ():
                    if symptom.id not in self._ledger.leads and (message := self._news(symptom, event)):
                        yield message

    def _news(self, symptom: Event, since: Event) -> Message | None:
        """A symptom's latest state, if it is a change and has not been told."""
        is_open = symptom.status == "occurred" and symptom.state != "resolved"
        message = assessment_message(symptom) if is_open and symptom.id not in self._ledger.assessed else None
        if (
            not message
            or not message.start
            or message.start.middle <= since.day
            or message.facts["control"] == "stable"
        ):
            return None
        self._ledger.assessed.add(symptom.id)
        return message

    def _follow(self, event: Event, told: Message, story: Story) -> None:
        """Add what became of an event to its story."""
        new, ending = self._ledger.successor(event), None
        day = event.day if event.start and not dates.is_bound(event.start) else story.day
        for message, change in sequels(event, told):
            if new and message.act in ("stop", "complete", "lapse") and (not change or change is event.changes[-1]):
                ending = change
                continue
            day = message.start.middle if message.start else day
            story.sequels.append((day, self._because(message, change)))
        if (news := self._news(event, event)) and news.start:
            story.sequels.append((news.start.middle, news))
        if new:
            self._ledger.told.add(new.id)
            story.events.append(new)
            tree = self._because(Message("replace", (event,), (new,), began(new)), ending)
            links = {new.id: self._ledger.take_links(new, phrases=False)}
            story.sequels.append((new.day, self._with_clauses(tree, [new], links)))
            self._follow(new, Message("happened", (new,), start=new.start), story)

    def _because(self, message: Message, change: Change | None) -> Tree:
        if change is None:
            return message
        reasons = tuple(self._chronicle.by_id[id] for id in change.reasons if id in self._ledger.selected)
        self._ledger.mentioned(reasons)
        words = "" if change.reasons else change.attributes.get("reason", "")
        return attach("cause", message, Mention(reasons, words)) if reasons or words else message


def _in_one_list(links: Links) -> Links:
    """Where only some treatments are stated to be for a problem, all are told in time order, and none as "for" it."""
    acts = {rule.act: rule for rule in links}
    if "treated" not in acts or "also had" not in acts:
        return links
    stated, inferred = acts["treated"], acts["also had"]
    if all(other.kind == "investigation" for other in links[inferred]):
        return links
    merged = sorted(links[stated] + links[inferred], key=lambda other: other.day)
    return {rule: merged if rule is inferred else others for rule, others in links.items() if rule is not stated}
