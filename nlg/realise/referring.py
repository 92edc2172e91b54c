"""Referring expressions: describe a thing once, and afterwards say only enough to pick it out."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.person import Person
from grammars.clinical import clinical
from nlg.features import features, is_a, is_primary_cancer, is_umbrella
from nlg.plan.messages import began
from nlg.realise import dates
from nlg.realise.english import listed, number_word
from nlg.realise.phrases import Detail, by_organ, described, is_plural, result, sharing_words

_POSSESSIVES = {"she": "her", "he": "his", "they": "their", "the patient": "the patient's"}
_TITLES = ("Mr", "Mrs", "Ms", "Miss", "Mx", "Dr", "Prof")


def pronoun(patient: Person) -> str:
    return patient.pronoun or {"female": "she", "male": "he"}.get(patient.sex or "", "the patient")


class Referrer:
    """What the reader has met so far."""

    def __init__(self, chronicle: Chronicle, detail: Detail, named: bool = False) -> None:
        self.chronicle = chronicle
        self.detail = detail
        self.topic: tuple[str, ...] = ()  # the events that "it" or "they" would mean
        self.has_rival = False  # whether something else was named after the topic
        self._latest: Sequence[Event] = ()  # those that were introduced last
        self.outcome: tuple[str, ...] = ()  # those that "this" would mean
        self._named = named
        self._met: set[str] = set()

    def patient(self) -> tuple[str, bool]:
        """The patient as a subject, and whether its verb is plural. The name is used once."""
        person, word = self.chronicle.patient, pronoun(self.chronicle.patient)
        title = (person.title or "").rstrip(".")
        if not self._named and title in _TITLES and person.family:
            self._named = True
            return f"{title} {person.family}", False
        return word, word == "they"

    def possessive(self) -> str:
        return _POSSESSIVES[pronoun(self.chronicle.patient)]

    @staticmethod
    def are_several(events: Sequence[Event]) -> bool:
        return is_plural(events[0]) or (len(events) > 1 and len({described(event, "none") for event in events}) > 1)

    def introduce(self, events: Sequence[Event], article: bool = True) -> str:
        names = [described(event, self.detail, article) for event in events]
        self._met.update(event.id for event in events)
        self._latest = events
        return sharing_words(names)

    def refer(self, events: Sequence[Event], subject: bool, is_cause: bool) -> str:
        if tuple(event.id for event in events) == self.topic and not (is_cause and self.has_rival):
            number = len({described(event, "none") for event in events})
            if number > 1:
                return "both" if number == 2 else f"all {number_word(number)}"
            return "it" if not is_plural(events[0]) else "they" if subject else "them"
        return listed(self._one(event) for event in events)

    def name(self, events: Sequence[Event]) -> str:
        """Events that are not the topic, each with its status: "a haemangioma, and no metastases"."""
        if tuple(event.id for event in events) == self.outcome:
            return "this"
        present = listed(self._one(event) for event in events if event.status != "absent")
        absent = listed((described(e, "none", article=False) for e in events if e.status == "absent"), "or")
        return f"{present}, but no {absent}" if present and absent else present or f"no {absent}"

    def dated(self, events: Sequence[Event], context: Event | None) -> str:
        """Events with their dates in brackets, unless the reader can assume the date."""
        runs: list[tuple[str, list[str]]] = []
        names_so_far: dict[str, list[str]] = {}
        wholes = {whole.id for event in events for whole in self.chronicle.targets(event, "part_of")}
        named = [e for e in events if not (e.id in wholes and is_umbrella(e, self.chronicle))]
        for event in named or events:  # "chemotherapy" adds nothing to a list of its drugs
            end = event.end or (event.occurrences[-1].date if event.occurrences else None)
            when = dates.span(began(event), end if event.kind != "problem" and event.start else None)
            if context:
                when = "" if when in (dates.span(context.start), dates.span(context.start, context.end)) else when
            goes_on = event.state == "active" or is_a(event, "regimen", "endocrine")
            if when and not end and goes_on and event.status == "occurred" and event.kind == "drug":
                when = when if dates.is_bound(event.start) else f"from {when}"
            name = described(event, "full" if self.detail == "full" else "none")
            self._met.add(event.id)
            names_so_far.setdefault(name, []).append(when)
        for name, whens in names_so_far.items():
            whens = [when for when in dict.fromkeys(whens) if when]
            when = listed(whens) if len(whens) <= 3 else f"{len(whens)} times, first {whens[0]}, last {whens[-1]}"
            if runs and runs[-1][0] == when:
                runs[-1][1].append(name)
            else:
                runs.append((when, [name]))
        return listed(bracketed(sharing_words(names), when) for when, names in runs)

    def results(self, events: Sequence[Event]) -> str:
        self._met.update(event.id for event in events)
        return listed(f"{described(e, 'none', article=False)} {result(e.attributes)}".strip() for e in events)

    def _one(self, event: Event) -> str:
        if event.status == "suspected":
            return f"suspected {described(event, 'none', article=False)}"
        if event.id not in self._met:
            self._met.add(event.id)
            return described(event, "key")
        short = clinical().phrase(features(event)).again
        fits = (
            is_a(event, "cancer") and not is_a(event, "in situ")
            if event.kind == "problem"
            else short in described(event, "none").split()
        )
        if short and fits and not event.derived and self._short_names[short] == 1:
            return f"the {short}"
        if is_primary_cancer(event) and self._organs[by_organ(event)] == 1:
            return f"the {by_organ(event)}"
        if event.kind == "drug" and not event.derived:
            return event.name
        if event.kind == "problem" and not is_primary_cancer(event):
            words = described(event, "none", article=False)
            if words == described(event, "none"):
                return words
            return f"the {described(event, 'none', article=False, sided=self._names[event.name] > 1)}"
        is_at_hand = [other.id for other in self._latest if other.name == event.name] == [event.id]
        is_only_one = event.kind != "problem" and (is_at_hand or self._names[event.name] == 1)
        return f"the {described(event, 'none', article=False, sided=not is_only_one)}"

    @cached_property
    def _organs(self) -> Counter[str]:
        return Counter(by_organ(event) for event in self.chronicle.events if event.real and is_primary_cancer(event))

    @cached_property
    def _names(self) -> Counter[str]:
        return Counter(event.name for event in self.chronicle.events if event.real)

    @cached_property
    def _short_names(self) -> Counter[str]:
        grammar = clinical()
        return Counter(grammar.phrase(features(event)).again for event in self.chronicle.events if event.real)


def bracketed(words: str, when: str) -> str:
    if not when:
        return words
    return f"{words[:-1]}; {when})" if words.endswith(")") else f"{words} ({when})"
