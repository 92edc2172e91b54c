"""Sentence packaging: which parts of a tree share a sentence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from chronicle.core.event import Event
from grammars.english import Connective, english
from nlg.plan.trees import Mention, Message, Span, Tree

PATIENT, EVENT, OTHERS = "{{ patient }}", "{{ event }}", "{{ others }}"
_MOST_NAMES = 5  # in one sentence
_MOST_DATES = 3
_WORDS_TO_A_NAME = 7


@dataclass(slots=True)
class Clause:
    message: Message
    phrases: list[tuple[Connective, Mention]] = field(default_factory=list)

    @property
    def size(self) -> int:
        message = self.message
        named = (*message.events, *message.others, *(e for _, mention in self.phrases for e in mention.events))
        return sum(_sizes(named).values()) + len(message.parts) // 2 + ("extreme" in message.facts) + bool(message.end)


def _sizes(events: Iterable[Event]) -> dict[str, int]:
    """The room that each name takes: 1, or more for a long name or many details."""
    return {e.name: 1 + " ".join((e.name, *e.attributes.values())).count(" ") // _WORDS_TO_A_NAME for e in events}


@dataclass(slots=True)
class SentencePlan:
    """Clauses that share a verb, and perhaps a relative clause on the last thing named."""

    clauses: list[Clause]
    relative: tuple[Connective, Message] | None = None


def in_lists(events: Sequence[Event]) -> list[tuple[Event, ...]]:
    """Events in even lists that are short enough for a sentence. Those that share a name take the room of one."""
    sizes = _sizes(events)
    total = sum(sizes.values())
    lists = -(-total // (_MOST_NAMES + 1))
    place = {name: (end - 1) * lists // total for name, end in zip(sizes, accumulate(sizes.values()), strict=True)}
    parts: list[list[Event]] = [[] for _ in range(lists)]
    for event in events:
        parts[place[event.name]].append(event)
    return [tuple(part) for part in parts if part]


def package(tree: Tree) -> list[SentencePlan]:
    if isinstance(tree, Message):
        parts = in_lists(tree.events)
        if len(parts) == 1 or tree.others:
            return [SentencePlan([Clause(tree)])]
        rest = (replace(tree, events=part, marks=tree.marks | {"more"}) for part in parts[1:])
        return [SentencePlan([Clause(message)]) for message in (replace(tree, events=parts[0]), *rest)]
    if tree.satellite is None:
        return _joined([plan for nucleus in tree.nuclei for plan in package(nucleus)])
    return _with_satellite(tree, tree.satellite)


def _with_satellite(tree: Span, satellite: Tree | Mention) -> list[SentencePlan]:
    connective, plans = english().connectives[tree.rhetoric], package(tree.nuclei[0])
    if isinstance(satellite, Mention):
        for plan in plans:
            plan.clauses[-1].phrases.append((connective, satellite))
        return plans
    if connective.form == "relative" and isinstance(satellite, Message) and _has_room(plans, satellite):
        clause, about = plans[0].clauses[0], _ids(satellite.events)
        rule = clause.message.rule
        if _ids(_last_named(clause)) == about:
            plans[0].relative = connective, satellite
            return plans
        if rule.subject == EVENT and not clause.phrases and _ids(clause.message.events) == about:
            plans[0].relative = english().connectives["coordination"], satellite
            return plans
    return package(satellite) + plans if tree.rhetoric == "background" else plans + package(satellite)


def _has_room(plans: list[SentencePlan], satellite: Message) -> bool:
    if len(plans) > 1 or plans[0].relative or len(plans[0].clauses) > 1 or satellite.rule.subject != EVENT:
        return False
    limit = _MOST_DATES if "dated" in satellite.rule.rest else _MOST_NAMES + 1
    return len(satellite.others) <= limit and "result" not in plans[0].clauses[0].message.facts


def _last_named(clause: Clause) -> tuple[Event, ...]:
    """What "which" would mean, if it came next."""
    message = clause.message
    if clause.phrases:
        return clause.phrases[-1][1].events
    return message.events if message.rule.rest.endswith(EVENT) else message.others


def _ids(events: tuple[Event, ...]) -> list[str]:
    return [event.id for event in events]


def _joined(plans: list[SentencePlan]) -> list[SentencePlan]:
    """Aggregate neighbours that share a subject and verb, or a verb alone: "A was diagnosed in 2001, and B in 2004"."""
    joined: list[SentencePlan] = []
    for plan in plans:
        if joined and (merged := _merged(joined[-1], plan)):
            joined[-1] = merged
        elif joined and _can_join(joined[-1], plan):
            joined[-1] = SentencePlan(joined[-1].clauses + plan.clauses)
        else:
            joined.append(plan)
    return joined


def _merged(first: SentencePlan, second: SentencePlan) -> SentencePlan | None:
    """Two bare clauses that differ only in their events become one: "both were stopped in May"."""
    clauses = first.clauses + second.clauses
    if len(clauses) > 2 or first.relative or second.relative or any(clause.phrases for clause in clauses):
        return None
    a, b = (clause.message for clause in clauses)
    if (
        a.others
        or b.others
        or a.parts
        or b.parts
        or any(map(str.isdigit, a.facts.get("result", "")))
        or a.events[0] is b.events[0]
    ):
        return None
    is_alike = (a.rule, a.start, a.end, a.days, a.facts) == (b.rule, b.start, b.end, b.days, b.facts)
    if not is_alike or sum(clause.size for clause in clauses) > _MOST_NAMES:
        return None
    return SentencePlan([Clause(replace(a, events=a.events + b.events))])


def _can_join(first: SentencePlan, second: SentencePlan) -> bool:
    clauses = first.clauses + second.clauses
    a, b = first.clauses[0].message, second.clauses[0].message
    if first.relative or second.relative or a.act != b.act or a.others or b.others or _verb(a) != _verb(b):
        return False
    if "more" in a.marks | b.marks:
        return False
    if (a.start is None) != (b.start is None) or any(
        e.id == b.events[0].id for c in first.clauses for e in c.message.events
    ):
        return False
    if a.rule.subject == EVENT:
        # A gapped verb leaves no room for a phrase, nor for the words that complete the verb.
        if (
            a.rule is not b.rule
            or (a.rule.rest and not a.rule.rest.endswith("{{ result }}"))
            or any(c.phrases for c in clauses)
        ):
            return False
    elif a.rule.subject != PATIENT or not _share_complement(a.rule.rest, b.rule.rest):
        return False
    times = [(clause.message.start, clause.message.end) for clause in clauses]
    distinct = len(set(times))
    if a.rule.subject == EVENT and not a.rule.rest and (distinct == 1 or a.rule.time == "none"):
        return False  # nothing would be left of the second clause but its subject
    if distinct > 1 and "result" in a.facts:
        return False
    if any(connective.rhetoric in ("attribution", "cause") for x in clauses for connective, _ in x.phrases):
        return False  # "A, attributed to B, and C" would blame C
    if second.clauses[0].phrases and not first.clauses[-1].phrases:  # "A and B for C" would give A a purpose
        return False
    if distinct > 1 and any(
        clause.message.days or clause.message.marks & {"trend", "now and then"} for clause in clauses
    ):
        return False
    if distinct > 1 and (distinct < len(times) or a.events[0].kind != b.events[0].kind):
        return False
    return distinct <= _MOST_DATES and sum(clause.size for clause in clauses) <= _MOST_NAMES + (distinct == 1)


def _share_complement(first: str, second: str) -> bool:
    """Whether both name their event last, after the same words."""
    return first.endswith(EVENT) and second.endswith(EVENT) and first.partition("{{")[0] == second.partition("{{")[0]


def _verb(message: Message) -> object:
    rule, start = message.rule, message.start
    is_bound = start is not None and start.basis in ("by", "noted") and rule.time != "seen"
    return rule.subject, rule.verb, rule.passive, rule.negated, rule.present, is_bound
