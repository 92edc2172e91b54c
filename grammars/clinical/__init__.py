"""The clinical grammar: how events are named and told, how relations are read, and what matters most."""

import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import get_args

from chronicle.core.terms import RelationType
from grammars.english import english
from grammars.files import site
from grammars.rules import Condition, Entry, entries, first, tested

_CLAUSE = re.compile(r"(?P<subject>[^<>]+?) <(?P<passive>be )?(?P<negated>not )?(?P<verb>[a-z]+)>(?P<rest>.*)", re.S)
_EXAMPLE: dict[str, type] = {"given": dict}


@dataclass(frozen=True, slots=True, eq=False)
class ClauseRule:
    """A clause such as "{{ patient }} <undergo> {{ event }}", split at its verb."""

    when: Condition
    subject: str
    verb: str
    passive: bool
    negated: bool
    rest: str
    after: str  # what follows the date
    time: str
    present: bool
    entry: Entry


@dataclass(frozen=True, slots=True, eq=False)
class PhraseRule:
    """An event's noun phrase, with what follows it in a short and in a full description."""

    when: Condition
    name: str
    key: str
    full: str
    again: str  # a shorter name, for use when only one event can be meant
    article: bool | None  # None leaves it to the lexicon
    entry: Entry


@dataclass(frozen=True, slots=True, eq=False)
class RelationRule:
    """What a clinical relation becomes, seen from one of its ends."""

    relation: str
    basis: str
    nucleus: str
    when: Condition  # on the event at the other end
    rhetoric: str
    act: str  # the message that tells it; empty where the connective says it all
    entry: Entry


@dataclass(frozen=True, slots=True)
class SalienceRule:
    when: Condition
    score: int | None
    add: int


@dataclass(frozen=True, slots=True)
class Group:
    """A heading under which events are told, and the noun by which they are counted."""

    when: Condition
    title: str
    noun: str


@dataclass(frozen=True, eq=False)
class Clinical:
    clauses: dict[str, list[ClauseRule]]  # by act
    phrases: tuple[PhraseRule, ...]
    relations: tuple[RelationRule, ...]
    salience: tuple[SalienceRule, ...]
    groups: tuple[Group, ...]
    unrelated: tuple[str, ...]  # words that mark an operation as having nothing to do with a cancer
    # Events that agree on the features that some rule tests share a rule, which is looked up once.
    _clause_for: dict[tuple[str, frozenset[str]], ClauseRule] = field(default_factory=dict)
    _phrase_for: dict[frozenset[str], PhraseRule] = field(default_factory=dict)

    @cached_property
    def _clause_terms(self) -> frozenset[str]:
        return tested(rule for rules in self.clauses.values() for rule in rules)

    @cached_property
    def _phrase_terms(self) -> frozenset[str]:
        return tested(self.phrases)

    @cached_property
    def salience_terms(self) -> frozenset[str]:
        return tested(self.salience)

    def clause(self, act: str, features: frozenset[str]) -> ClauseRule:
        """Each act's last rule has no condition, so there is always one."""
        features &= self._clause_terms
        if (act, features) not in self._clause_for:
            self._clause_for[act, features] = first(self.clauses[act], features) or self.clauses[act][-1]
        return self._clause_for[act, features]

    def phrase(self, features: frozenset[str]) -> PhraseRule:
        features &= self._phrase_terms
        if features not in self._phrase_for:
            self._phrase_for[features] = first(self.phrases, features) or self.phrases[-1]
        return self._phrase_for[features]


def clinical() -> Clinical:
    return _load(site())


@cache
def _load(site_folder: str) -> Clinical:
    found = entries("clinical", site_folder, ("clauses", "phrases", "relations", "salience", "groups", "unrelated"))
    clauses: dict[str, list[ClauseRule]] = {}
    for entry in found["clauses"]:
        rule = _clause(entry)
        clauses.setdefault(entry.fields.get("act", "happened"), []).append(rule)
    return Clinical(
        clauses=clauses,
        phrases=tuple(map(_phrase, found["phrases"])),
        relations=tuple(_relation(entry, clauses) for entry in found["relations"]),
        salience=tuple(map(_salience, found["salience"])),
        groups=tuple(map(_group, found["groups"])),
        unrelated=tuple(str(w).lower() for e in found["unrelated"] for w in e.checked({"words": list}, {})["words"]),
    )


def _clause(entry: Entry) -> ClauseRule:
    optional = _EXAMPLE | {"act": str, "when": list, "after": str, "time": str, "tense": str}
    fields = entry.checked({"say": str, "example": str}, optional)
    parts = _CLAUSE.fullmatch(fields["say"])
    if not parts:
        raise entry.fault("'say' needs a subject and then a verb in angle brackets, as in '{{ patient }} <have> ...'")
    return ClauseRule(
        when=Condition.of(fields.get("when", ())),
        subject=parts["subject"],
        verb=parts["verb"],
        passive=bool(parts["passive"]),
        negated=bool(parts["negated"]),
        rest=parts["rest"].strip(),
        after=fields.get("after", ""),
        time=entry.choice("time", "event", "seen", "state", "none"),
        present=entry.choice("tense", "past", "present") == "present",
        entry=entry,
    )


def _phrase(entry: Entry) -> PhraseRule:
    optional = _EXAMPLE | {"when": list, "key": str, "full": str, "again": str, "article": bool}
    fields = entry.checked({"name": str, "example": str}, optional)
    key = fields.get("key", "")
    when = Condition.of(fields.get("when", ()))
    full, again = fields.get("full", key), fields.get("again", "")
    return PhraseRule(when, fields["name"], key, full, again, fields.get("article"), entry)


def _relation(entry: Entry, clauses: dict[str, list[ClauseRule]]) -> RelationRule:
    required: dict[str, type] = {"relation": str, "basis": str, "nucleus": str, "rhetoric": str, "example": str}
    fields = entry.checked(required, {"when": list, "act": str, "given": list})
    rhetoric, act = entry.choice("rhetoric", *english().connectives), fields.get("act", "")
    if english().connectives[rhetoric].form != "phrase" and act not in clauses:
        raise entry.fault(f"'act' must name a clause: one of {', '.join(clauses)}")
    return RelationRule(
        relation=entry.choice("relation", *get_args(RelationType)),
        basis=entry.choice("basis", "stated", "inferred", "any"),
        nucleus=entry.choice("nucleus", "source", "target"),
        when=Condition.of(fields.get("when", ())),
        rhetoric=rhetoric,
        act=act,
        entry=entry,
    )


def _salience(entry: Entry) -> SalienceRule:
    fields = entry.checked({"when": list}, {"score": int, "add": int})
    if ("score" in fields) == ("add" in fields):
        raise entry.fault("give either 'score' or 'add'")
    return SalienceRule(Condition.of(fields["when"]), fields.get("score"), fields.get("add", 0))


def _group(entry: Entry) -> Group:
    fields = entry.checked({"when": list, "title": str, "noun": str}, {})
    return Group(Condition.of(fields["when"]), fields["title"], fields["noun"])
