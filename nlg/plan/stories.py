"""The microplanner: a tree for each group of spine events, with whatever elaborates it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from chronicle.core.event import Change, Event, Relation
from chronicle.core.graph import Chronicle
from grammars.clinical import RelationRule, clinical
from grammars.english import english
from nlg.features import features, is_a, is_primary_cancer, is_spread
from nlg.plan.messages import began, in_its_month, opening, repeated, sequels
from nlg.plan.packaging import in_lists
from nlg.plan.results import assessment_message
from nlg.plan.trees import Mention, Message, Tree, attach, several
from nlg.realise import dates
from nlg.select.ranking import weight
from nlg.select.series import crowded, series

Links = dict[RelationRule, list[Event]]

_SAME_WEEK = 7  # days
_STILL_NEW = 62


@dataclass(slots=True)
class Story:
    """The tree that opens an account of some events, and the dated trees that follow it."""

    events: list[Event]
    opening: Tree
    day: date
    sequels: list[tuple[date, Tree]] = field(default_factory=list)


class Planner:
    """Remembers what has been told, so that each event and each relation is told once."""

    def __init__(self, chronicle: Chronicle, selected: Iterable[str], leads: Iterable[Event], full: bool) -> None:
        self.chronicle = chronicle
        self.selected = set(selected)
        self.leads = {event.id for event in leads}  # those that get a clause of their own
        self.full = full
        self.told: set[str] = set()
        self.assessed: set[str] = set()  # symptoms whose latest state has been told
        self._said: set[tuple[str, str, str]] = set()
        self._crowded: set[str] = set()
        self._repeats: dict[str, list[Event]] = {}  # the later members of a series, by its first
        self._last_purpose: list[Event] = []
        self._landmarks = [e for e in chronicle.events if self._is_new(e) and _is_landmark(e) and not self._is_found(e)]
        self._diagnosed = {event.id for event in self._landmarks}
        self._landmarks.sort(key=lambda event: began(event) is not None)

    def stories(self, events: Iterable[Event]) -> list[Story]:
        """One story for each set of events that share a date and a verb."""
        groups: dict[object, list[Event]] = defaultdict(list)
        untold = [event for event in events if event.id not in self.told and not self._whole(event)]
        self._crowded = crowded(untold, self.chronicle)
        alike = series((event for event in untold if event.id not in self._crowded), self.chronicle)
        for event, *repeats in alike + [[event] for event in untold if event.id in self._crowded]:
            message = repeated([event, *repeats]) if repeats else self._opening(event)
            groups[message.rule, message.start, message.end, message.days, event.kind].append(event)
            self._repeats[event.id] = repeats
        found = []
        for group in sorted(groups.values(), key=lambda group: (group[0].day, group[0].kind != "problem")):
            for event in group:
                if event.id in self.told:  # its repeats are left for a later call
                    self._repeats[event.id] = []
            if untold := [event for event in group if event.id not in self.told]:
                found.append(self._story(sorted(untold, key=lambda event: -weight(event))))
        return found

    def _story(self, events: list[Event]) -> Story:
        repeats = {e.id: [other for other in self._repeats[e.id] if other.id not in self.told] for e in events}
        self.told.update(event.id for group in (events, *repeats.values()) for event in group)
        before = self._background(events)
        parts = {event.id: self._parts(event) for event in events}
        messages = {e.id: repeated([e, *repeats[e.id]]) if repeats[e.id] else self._opening(e) for e in events}
        if len(events) == 1 and not repeats[events[0].id] and (tests := self._finders(events[0])):
            messages[events[0].id] = Message(
                "happened", tuple(events), tests, tests[0].start, marks=frozenset({"found"})
            )
        links = {event.id: self._links(event) for event in events}

        clauses: dict[object, tuple[Message, Links]] = {}
        in_brackets = {
            e.id for e in events if e.kind != "investigation" and not (self.full and _have_doses(parts[e.id]))
        }
        for event in events:
            message, phrases = messages[event.id], self._phrases(links[event.id])
            if parts[event.id] and event.id in in_brackets:
                message = replace(message, parts=tuple(parts[event.id]))
            key: object = (tuple(message.facts.items()), *((rule, *(e.id for e in v)) for rule, v in phrases.items()))
            key = event.id if message.parts or "result" in message.facts else key
            if key in clauses:
                message = replace(message, events=(*clauses[key][0].events, *message.events))
            clauses[key] = message, phrases
        # What has no purpose goes last, where no "for" can seem to cover it.
        ordered = sorted(clauses.values(), key=lambda clause: not clause[1])
        tree = several("joint", (self._with_phrases(*clause, len(clauses) == 1) for clause in ordered))

        for event in events:
            if parts[event.id] and event.id not in in_brackets:
                marks = frozenset({"results"} if any("value" in p.attributes for p in parts[event.id]) else ())
                tree = attach("elaboration", tree, Message("include", (event,), tuple(parts[event.id]), marks=marks))
        pieces = [part for event in events for part in parts[event.id]]
        links |= {part.id: self._links(part, phrases=False) for part in pieces}
        tree = self._with_clauses(tree, [*events, *pieces], links)
        for relief in self._relief(events, links):
            tree = attach("elaboration", tree, relief)
        for diagnosis in reversed(before):
            tree = attach("background", tree, opening(diagnosis))
        story = Story([*events, *pieces], tree, events[0].day)
        for event in events:
            story.events += repeats[event.id]
            if not repeats[event.id] and event.id not in self._crowded:
                self._follow(event, messages[event.id], story)
        for part in pieces:
            self._follow(part, replace(opening(part), end=part.end), story)
        story.sequels.sort(key=lambda sequel: sequel[0])
        return story

    def _opening(self, event: Event) -> Message:
        if event.id in self._crowded:
            return in_its_month(event)
        return opening(event, replaced=self._successor(event) is not None)

    def _is_new(self, event: Event) -> bool:
        return event.id in self.selected and event.id not in self.told and event.id not in self.leads

    def _whole(self, event: Event) -> Event | None:
        """The regimen, panel or operation with which this event will be told."""
        for whole in self.chronicle.targets(event, "part_of"):
            if self._belongs(event, whole) and whole.id in self.leads and whole.id not in self.told:
                return None if self.chronicle.targets(whole, "part_of") else whole
        return None

    def _belongs(self, part: Event, whole: Event) -> bool:
        """A problem or an operation is never folded into something else."""
        if part.kind == "problem" or is_a(part, "surgery") or whole.kind in ("encounter", "problem"):
            return False
        is_trend = part.kind == "investigation" and len(part.occurrences) > 1
        return part.status == whole.status and part.real and not is_trend

    def _parts(self, whole: Event) -> list[Event]:
        found = {
            part.id: part
            for part in self.chronicle.sources(whole, "part_of")
            if part.id in self.selected and part.id not in self.told and self._belongs(part, whole)
        }
        self.told.update(found)
        return sorted(found.values(), key=lambda part: part.day)

    def _background(self, events: Sequence[Event]) -> list[Event]:
        """Diagnoses that are told first: any cancer so far, and a problem that is only inferred to be the reason."""
        found: dict[str, Event] = {}
        while self._landmarks and (self._landmarks[0].day <= events[0].day or not began(self._landmarks[0])):
            landmark = self._landmarks.pop(0)
            found[landmark.id] = landmark
        for event in events:
            if event.kind != "investigation":
                inferred = self.chronicle.targets(event, "indication", "inferred")
                found |= {other.id: other for other in inferred if other.day <= event.day}
        diagnoses = sorted(filter(self._is_new, found.values()), key=lambda other: other.day)
        self.told.update(found.id for found in diagnoses)
        return diagnoses

    def _is_found(self, problem: Event) -> bool:
        return any(test.id in self.leads for test in self.chronicle.sources(problem, "revealed", "stated"))

    def _finders(self, problem: Event) -> tuple[Event, ...]:
        """The tests that a source says revealed a problem when it was new, if they are yet to be told."""
        tests = [
            test
            for test in self.chronicle.sources(problem, "revealed", "stated")
            if self._is_new(test) and test.status == problem.status == "occurred" and test.start
            if abs((test.day - problem.day).days) <= _SAME_WEEK and not opening(problem).end
        ]
        tests = [test for test in tests if test.start == tests[0].start]
        self.told.update(test.id for test in tests)
        self._said.update((test.id, "revealed", problem.id) for test in tests)
        return tuple(tests)

    def _relief(self, events: Sequence[Event], links: dict[str, Links]) -> Iterator[Message]:
        """How a symptom fared after the treatment that was given for it."""
        for event in events:
            for rule, others in links[event.id].items():
                for symptom in others if rule.rhetoric == "purpose" else ():
                    message = None if symptom.id in self.leads else assessment_message(symptom)
                    if (
                        message
                        and message.start
                        and message.start.middle > event.day
                        and symptom.id not in self.assessed
                    ):
                        self.assessed.add(symptom.id)
                        yield message

    def _links(self, event: Event, phrases: bool = True) -> Links:
        """The relations of an event that are worth words, under the rules that word them."""
        found: Links = defaultdict(list)
        if event.status not in ("occurred", "ordered", "planned", "declined", "suspected"):
            return found
        for relation in self.chronicle.relations_of(event):
            end = "source" if relation.source == event.id else "target"
            other = self.chronicle.by_id[relation.target if end == "source" else relation.source]
            key = (relation.source, relation.type, relation.target)
            if other.id in self.selected and key not in self._said and (rule := self._rule(relation, end, other)):
                if (not rule.act and not phrases) or self._is_said_better(relation, end):
                    continue
                if rule.act and event.status != "occurred" and not (end == "source" and event.real):
                    continue
                self._said.add(key)
                found[rule].append(other)
        for rule, others in found.items():
            others.sort(key=lambda other: (other.status == "absent", other.day))
            # A cancer that is named as a purpose before it was diagnosed still has its diagnosis told.
            awaited = () if rule.act else self._landmarks
            self.told.update(other.id for other in others if other.id not in self.leads and other not in awaited)
        return found

    def _is_said_better(self, relation: Relation, end: str) -> bool:
        """An effect is put down to the drug and not its regimen too; a treatment is the regimen, not each drug."""
        source = self.chronicle.by_id[relation.source]
        if relation.type == "caused":
            causes = self.chronicle.sources(self.chronicle.by_id[relation.target], "caused", "stated")
            return any(
                part in causes and part.id in self.selected for part in self.chronicle.sources(source, "part_of")
            )
        wholes = self.chronicle.targets(source, "part_of") if relation.type == "indication" and end == "target" else ()
        return any(is_a(whole, "regimen") and whole.id in self.selected for whole in wholes)

    def _rule(self, relation: Relation, end: str, other: Event) -> RelationRule | None:
        standing = "new" if self._is_new(other) else "lead" if other.id in self.leads else "satellite"
        found = features(other) | {standing}
        for rule in clinical().relations:
            fits = rule.relation == relation.type and rule.nucleus == end and rule.basis in ("any", relation.basis)
            if fits and rule.when.holds(found):
                return rule
        return None

    @staticmethod
    def _phrases(links: Links) -> Links:
        return {rule: others for rule, others in links.items() if english().connectives[rule.rhetoric].form == "phrase"}

    def _with_phrases(self, message: Message, phrases: Links, alone: bool = True) -> Tree:
        tree: Tree = message
        for rule, others in phrases.items():
            if rule.rhetoric == "purpose":
                # Once treatment is known to be for the cancer, "for the cancer" need not follow each part of it.
                if message.events[0].kind == "investigation" and all(self._is_known_cancer(e) for e in others):
                    continue
                is_obvious = is_a(message.events[0], "anticancer", "radiotherapy", "surgery")
                if alone and is_obvious and others == self._last_purpose and all(map(is_primary_cancer, others)):
                    continue
                if is_obvious:
                    self._last_purpose = others
            tree = attach(rule.rhetoric, tree, Mention(tuple(others)))
        reason = message.events[0].attributes.get("reason", "")
        if (
            reason
            and not self.chronicle.targets(message.events[0], "indication")
            and len(message.events) == 1
            and message.act == "happened"
        ):
            is_refusal = message.events[0].status in ("declined", "not_done")
            tree = attach("cause" if is_refusal else "purpose", tree, Mention((), reason))
        return tree

    def _is_known_cancer(self, event: Event) -> bool:
        return is_primary_cancer(event) and (event.id in self.leads or event.id in self._diagnosed)

    def _with_clauses(self, tree: Tree, events: Sequence[Event], links: dict[str, Links]) -> Tree:
        """Events that did the same to the same others share a clause."""
        shared: dict[tuple[RelationRule, tuple[str, ...]], list[Event]] = defaultdict(list)
        for event in events:
            for rule, others in links[event.id].items():
                if rule.act:
                    shared[rule, tuple(other.id for other in others)].append(event)
        rules, place = clinical().relations, {event.id: number for number, event in enumerate(events)}
        for rule, ids in sorted(
            shared, key=lambda key: (place[shared[key][0].id], key[0].rhetoric != "evidence", rules.index(key[0]))
        ):
            subjects = shared[rule, ids]
            reasons = {reason for event in subjects for change in event.changes for reason in change.reasons}
            if rule.act == "caused" and reasons.issuperset(ids) and all(event.real for event in subjects):
                continue  # "it was stopped because of" will say so
            others = [self.chronicle.by_id[other] for other in ids]
            is_news = all(o.status == "occurred" and (subjects[0].day - o.day).days <= _STILL_NEW for o in others)
            marks = frozenset(() if is_news else {"no news"})
            for number, part in enumerate(in_lists(others)):
                marks |= {"later"} if number else set()
                tree = attach(rule.rhetoric, tree, Message(rule.act, tuple(subjects), part, marks=marks))
        return tree

    def _successor(self, event: Event) -> Event | None:
        """The treatment that a source says took this one's place, if it began by itself."""
        for new in self.chronicle.sources(event, "replaced", "stated"):
            if new.id in self.selected and new.id not in self.told and new.status == event.status and event.real:
                follows = new.start and new.day >= event.day and (not event.end or new.start.overlaps(event.end, 31))
                if follows and not self.chronicle.sources(new, "part_of") and "cycles" not in new.attributes:
                    return new
        return None

    def _follow(self, event: Event, told: Message, story: Story) -> None:
        """Add what became of an event to its story."""
        new, last_reason = self._successor(event), None
        day = event.day if event.start and not dates.is_bound(event.start) else story.day
        for message, change in sequels(event, told):
            if new and message.act in ("stop", "complete", "lapse") and (not change or change is event.changes[-1]):
                last_reason = change
                continue
            day = message.start.middle if message.start else day
            story.sequels.append((day, self._because(message, change)))
        is_open = event.status == "occurred" and event.state != "resolved" and event.id not in self.assessed
        if is_open and (assessed := assessment_message(event)) and _is_news(assessed, event):
            story.sequels.append((assessed.start.middle if assessed.start else day, assessed))
        if new:
            self.told.add(new.id)
            story.events.append(new)
            tree = self._because(Message("replace", (event,), (new,), began(new)), last_reason)
            story.sequels.append((new.day, self._with_clauses(tree, [new], {new.id: self._links(new, phrases=False)})))
            self._follow(new, Message("happened", (new,), start=new.start), story)

    def _because(self, message: Message, change: Change | None) -> Tree:
        if change is None:
            return message
        reasons = tuple(self.chronicle.by_id[reason] for reason in change.reasons if reason in self.selected)
        self.told.update(
            reason.id for reason in reasons if reason.id not in self.leads and reason not in self._landmarks
        )
        words = "" if change.reasons else change.attributes.get("reason", "")
        return attach("cause", message, Mention(reasons, words)) if reasons or words else message


def _is_news(assessed: Message, symptom: Event) -> bool:
    is_later = assessed.start is not None and assessed.start.middle > symptom.day
    return is_later and assessed.facts["control"] != "stable"


def _have_doses(parts: list[Event]) -> bool:
    return any("dose" in part.attributes for part in parts)


def _is_landmark(event: Event) -> bool:
    return event.status == "occurred" and (is_primary_cancer(event) or is_spread(event))
