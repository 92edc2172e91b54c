"""What has been told so far, so that each event and each relation is told once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from chronicle.core.event import Event, Relation
from chronicle.core.graph import Chronicle
from grammars.clinical import RelationRule, clinical
from nlg.features import features, is_a, is_primary_cancer, is_spread
from nlg.plan.messages import began, opening
from nlg.select.ranking import weight

Links = dict[RelationRule, list[Event]]

_SAME_WEEK = 7  # days
_SLACK = 90
_CAN_BE_LINKED = ("occurred", "ordered", "planned", "declined", "suspected")


class Ledger:
    """Each `take_` method hands over events for the caller to tell, and marks them as told."""

    def __init__(self, chronicle: Chronicle, selected: Iterable[str], leads: Iterable[Event]) -> None:
        self.chronicle = chronicle
        self.selected = set(selected)
        self.leads = {event.id for event in leads}  # those that get a clause of their own
        self.told: set[str] = set()
        self.assessed: set[str] = set()  # symptoms whose latest state has been told
        self._said: set[tuple[str, str, str]] = set()
        # A cancer that no spine event revealed has its diagnosis told when its time comes.
        self._awaited = [e for e in chronicle.events if self.is_new(e) and _is_landmark(e) and not self._is_found(e)]
        self._awaited.sort(key=lambda event: began(event) is not None)
        self._diagnosed = {event.id for event in self._awaited}

    def is_new(self, event: Event) -> bool:
        return self.is_untold(event) and event.id not in self.leads

    def is_untold(self, event: Event) -> bool:
        return event.id in self.selected and event.id not in self.told

    def is_known_cancer(self, event: Event) -> bool:
        """Whether it is a primary whose diagnosis has a sentence of its own."""
        return is_primary_cancer(event) and (event.id in self.leads or event.id in self._diagnosed)

    def mentioned(self, events: Iterable[Event]) -> None:
        """Being named is all that most events need."""
        self.told.update(e.id for e in events if e.id not in self.leads and e.id not in self._diagnosed)

    def awaits_whole(self, event: Event) -> bool:
        """Whether it will be told with its regimen or panel."""
        return any(
            _belongs(event, whole) and whole.id in self.leads and self.is_untold(whole)
            for whole in self.chronicle.targets(event, "part_of")
            if not self.chronicle.targets(whole, "part_of")
        )

    def take_parts(self, whole: Event) -> list[Event]:
        parts = self.chronicle.sources(whole, "part_of")
        found = {part.id: part for part in parts if self.is_untold(part) and _belongs(part, whole)}
        self.told.update(found)
        return sorted(found.values(), key=lambda part: part.day)

    def take_background(self, events: Sequence[Event]) -> list[Event]:
        """Diagnoses that are told first: any cancer so far, and a problem that is only inferred to be the reason."""
        found: dict[str, Event] = {}
        while self._awaited and (self._awaited[0].day <= events[0].day or not began(self._awaited[0])):
            landmark = self._awaited.pop(0)
            found[landmark.id] = landmark
        for event in events:
            if event.kind != "investigation":
                inferred = self.chronicle.targets(event, "indication", "inferred")
                found |= {other.id: other for other in inferred if other.day <= event.day}
        diagnoses = sorted(filter(self.is_new, found.values()), key=lambda other: other.day)
        self.told.update(diagnosis.id for diagnosis in diagnoses)
        return diagnoses

    def take_finders(self, problem: Event) -> tuple[Event, ...]:
        """The tests that a source says revealed a problem when it was new."""
        tests = [
            test
            for test in self.chronicle.sources(problem, "revealed", "stated")
            if self.is_new(test) and test.status == problem.status == "occurred" and test.start
            if abs((test.day - problem.day).days) <= _SAME_WEEK and not opening(problem).end
        ]
        tests = [test for test in tests if test.start == tests[0].start]
        self.told.update(test.id for test in tests)
        self._said.update((test.id, "revealed", problem.id) for test in tests)
        return tuple(tests)

    def successor(self, event: Event) -> Event | None:
        """The treatment that a source says took this one's place, if one clause can tell the change."""
        for new in self.chronicle.sources(event, "replaced", "stated"):
            if self.is_untold(new) and new.status == event.status and event.real:
                follows = new.start and new.day >= event.day and (not event.end or new.start.overlaps(event.end, 31))
                if follows and not self.chronicle.sources(new, "part_of") and "cycles" not in new.attributes:
                    return new
        return None

    def take_links(self, event: Event, phrases: bool = True) -> Links:
        """The relations of an event that are worth words, under the rules that word them."""
        found: Links = defaultdict(list)
        for relation in self.chronicle.relations_of(event) if event.status in _CAN_BE_LINKED else ():
            end = "source" if relation.source == event.id else "target"
            other = self.chronicle.by_id[relation.target if end == "source" else relation.source]
            key = (relation.source, relation.type, relation.target)
            if other.id not in self.selected or key in self._said or not (rule := self._rule(relation, end, other)):
                continue
            # "It was treated with" and "which revealed" would say that a mere plan or suspicion had happened.
            has_room = phrases if not rule.act else event.status == "occurred" or (end == "source" and event.real)
            if has_room and not self._is_said_better(relation, end):
                self._said.add(key)
                found[rule].append(other)
        for rule, others in found.items():
            others.sort(key=lambda other: (other.status == "absent", other.day, -weight(other)))
            self.mentioned(others)
            self.told.update(other.id for other in others if rule.act and other.id not in self.leads)
        return found

    def _rule(self, relation: Relation, end: str, other: Event) -> RelationRule | None:
        standing = "new" if self.is_new(other) else "lead" if other.id in self.leads else "satellite"
        found = features(other) | {standing}
        for rule in clinical().relations:
            fits = rule.relation == relation.type and rule.nucleus == end and rule.basis in ("any", relation.basis)
            if fits and rule.when.holds(found):
                return rule
        return None

    def _is_said_better(self, relation: Relation, end: str) -> bool:
        chronicle = self.chronicle
        source, target = chronicle.by_id[relation.source], chronicle.by_id[relation.target]
        if relation.type == "caused":  # by the drug, and so not by its regimen too
            parts = (part for part in chronicle.sources(source, "part_of") if part.id in self.selected)
            return any(e.id == target.id for part in parts for e in chronicle.targets(part, "caused", "stated"))
        if relation.type != "indication":
            return False
        if source.name == target.name or _outlasts(source, target):
            return True
        if end == "target":  # treated with the regimen, and so not with each of its drugs too
            wholes = chronicle.targets(source, "part_of")
            return any(is_a(whole, "regimen") and whole.id in self.selected for whole in wholes)
        if source.kind != "investigation":
            return False
        # What a test showed matters more than why it was done.
        has_findings = bool(chronicle.targets(source, "revealed", "stated")) and not self.is_new(target)
        return has_findings or self.is_known_cancer(target) or "result" in opening(source).facts

    def _is_found(self, problem: Event) -> bool:
        return any(test.id in self.leads for test in self.chronicle.sources(problem, "revealed", "stated"))


def _belongs(part: Event, whole: Event) -> bool:
    """A problem, an operation or a trend is never folded into something else."""
    if part.kind == "problem" or is_a(part, "surgery") or whole.kind in ("encounter", "problem"):
        return False
    is_trend = part.kind == "investigation" and len(part.occurrences) > 1
    return part.status == whole.status and part.real and not is_trend


def _outlasts(course: Event, reason: Event) -> bool:
    """A reason that was given for one occasion must not be spread over all of them."""
    days = [occurrence.date for occurrence in course.occurrences if occurrence.date]
    if len(days) < 2 or is_a(reason, "cancer", "metastasis", "chronic"):
        return False
    began_later = reason.start and reason.start.basis == "began" and (reason.day - days[0].middle).days > _SLACK
    return bool(began_later or (reason.end and (days[-1].middle - reason.end.latest).days > _SLACK))


def _is_landmark(event: Event) -> bool:
    return event.status == "occurred" and (is_primary_cancer(event) or is_spread(event))
