"""Numbered references from sentences to the places that they rest on."""

from collections.abc import Iterable

from chronicle.core.graph import Chronicle
from chronicle.core.report import Sentence
from chronicle.core.terms import Evidence
from nlg.realise import dates

_MOST_FOR_AN_EVENT = 6


class Citations:
    """Numbers each document, or each resource of a structured file, in the order of first use."""

    def __init__(self, chronicle: Chronicle) -> None:
        self._chronicle = chronicle
        self._documents = {document.name: document for document in chronicle.documents}
        self._numbers: dict[str, int] = {}

    def of(self, sentence: Sentence) -> str:
        events = (self._chronicle.by_id[id] for id in sentence.events)
        return self.to(event.evidence for event in events)

    def to(self, groups: Iterable[Iterable[Evidence]]) -> str:
        """ "[1, 4]". A long course is cited by its first places and its last."""
        numbers: set[int] = set()
        is_cut = False
        for evidence in groups:
            places = list(dict.fromkeys(map(self._place, evidence)))
            if len(places) > _MOST_FOR_AN_EVENT:
                places, is_cut = [*places[: _MOST_FOR_AN_EVENT - 1], places[-1]], True
            numbers.update(self._numbers.setdefault(place, len(self._numbers) + 1) for place in places)
        return f"[{', '.join(map(str, sorted(numbers)))}{' and others' if is_cut else ''}]" if numbers else ""

    def references(self) -> list[str]:
        return [f"[{number}] {place}" for place, number in self._numbers.items()]

    def _place(self, evidence: Evidence) -> str:
        if document := self._documents.get(evidence.source):
            return f"{document.name} ({', '.join(filter(None, (document.type, dates.plain(document.date))))})"
        return f"{evidence.source}, {evidence.pointer}" if evidence.pointer else evidence.source
