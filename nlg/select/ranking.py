"""Clinical salience: which events a reader with one minute needs most."""

from functools import lru_cache

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from grammars.clinical import Clinical, clinical
from grammars.concepts import lexicon
from nlg.features import features, is_a

ESSENTIAL = 9  # never cut for length
WORTH_TELLING = 3
_UNKNOWN_NAME = 4
_RECENT = 183  # days before the record ends


def salience(event: Event, chronicle: Chronicle) -> int:
    """From 0 (routine) to 9 (a cancer, its treatment, an operation, death)."""
    found = features(event)
    if chronicle.is_current(event):
        found |= {"current"}
    if _near_cancer(event, chronicle):
        found |= {"near cancer"}
    if event.start is None:
        found |= {"undated"}
    if event.start is None or event.start.basis == "by":
        found |= {"in passing"}
    if is_next_dose(event, chronicle):
        found |= {"next dose"}
    if not chronicle.relations_of(event):
        found |= {"unlinked"}
    seen = event.last_confirmed or event.start
    if seen and chronicle.as_of and (chronicle.as_of.earliest - seen.latest).days <= _RECENT:
        found |= {"recent"}
    concept = lexicon().get(event.name)
    if concept is None:
        found |= {"unknown name"}
    return _score(clinical(), found & clinical().salience_terms, concept.salience if concept else _UNKNOWN_NAME)


def is_next_dose(event: Event, chronicle: Chronicle) -> bool:
    """A plan to give more of an anticancer drug that the patient is on is no new plan."""
    is_plan = event.status == "planned" and event.kind == "drug" and is_a(event, "anticancer")
    return is_plan and any(other.name == event.name and chronicle.is_current(other) for other in chronicle.events)


def weight(event: Event) -> int:
    """What the lexicon makes of its name alone. It orders events that share a sentence."""
    concept = lexicon().get(event.name)
    return concept.salience if concept else _UNKNOWN_NAME


def _near_cancer(event: Event, chronicle: Chronicle) -> bool:
    ends = (r.target if r.source == event.id else r.source for r in chronicle.relations_of(event))
    return any(is_a(chronicle.by_id[end], "cancer", "metastasis", "relapse", "anticancer") for end in ends)


@lru_cache(maxsize=4096)
def _score(grammar: Clinical, found: frozenset[str], default: int) -> int:
    rules = [rule for rule in grammar.salience if rule.when.holds(found)]
    score = next((rule.score for rule in rules if rule.score is not None), min(default, ESSENTIAL - 1))
    if score >= ESSENTIAL:
        return ESSENTIAL
    return max(0, min(ESSENTIAL - 1, score + sum(rule.add for rule in rules)))
