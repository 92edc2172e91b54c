"""What the lexicon says about how names and places are related, remembered for quick asking."""

import re
from functools import cache, lru_cache, partial

from chronicle.link.rules import rules_of
from grammars.concepts import lexicon
from grammars.files import site

_LIST = re.compile(r"\s*(?:,|/|\band\b)\s*")

_JOINED = re.compile(r" (?:of|with|without|and|or|for|to|in|on|from|after) |:")
_REMEMBERED = 16384


class Knowledge:
    def __init__(self, site_folder: str) -> None:
        self.lexicon = lexicon()
        self.rules = rules_of(site_folder)
        self.days = self.rules.days
        self.broader = lru_cache(_REMEMBERED)(self._broader)
        self.site = lru_cache(_REMEMBERED)(self._site)
        self.same_place = lru_cache(_REMEMBERED)(self._same_place)
        self.course_gap = lru_cache(_REMEMBERED)(partial(_gap, self.rules.course_gap))
        self.lapse = lru_cache(_REMEMBERED)(partial(_gap, self.rules.lapse))
        self.episode_gap = lru_cache(_REMEMBERED)(partial(_gap, self.rules.episode_gap))

    def _broader(self, name: str) -> tuple[str, ...]:
        """Every wider name, the nearest first."""
        names = [name]
        for each in names:
            concept = self.lexicon.get(each)
            names += [wider for wider in (concept.broader if concept else ()) if wider not in names]
        if not self.lexicon.get(name):
            # English puts the head last: an unlisted "calf pain" is still a pain. "X of Y" and "X with Y" are not Y.
            words = [] if _JOINED.search(name) else name.split()
            tails = (" ".join(words[n:]) for n in range(1, len(words)))
            if head := next((tail for tail in tails if self.lexicon.get(tail)), None):
                names += [head, *self.broader(head)]
        return tuple(names[1:])

    def is_a(self, name: str, wider: str) -> bool:
        return name == wider or wider in self.broader(name)

    def akin(self, one: str, other: str) -> bool:
        return self.is_a(one, other) or self.is_a(other, one)

    def _site(self, name: str) -> str | None:
        """The place that the name itself implies."""
        concepts = (self.lexicon.get(each) for each in (name, *self.broader(name)))
        return next((concept.site for concept in concepts if concept and concept.site), None)

    def parts(self, name: str) -> tuple[str, ...]:
        concept = self.lexicon.get(name)
        return tuple(concept.parts) if concept else ()

    def treats(self, name: str) -> tuple[str, ...]:
        concepts = (self.lexicon.get(each) for each in (name, *self.broader(name)))
        return next((tuple(concept.treats) for concept in concepts if concept and concept.treats), ())

    def salience(self, name: str) -> int:
        concept = self.lexicon.get(name)
        return concept.salience if concept else 3

    def places(self, text: str) -> list[str]:
        return [self.lexicon.sites.get(part, part) for part in _LIST.split(text) if part]

    def _same_place(self, one: str | None, other: str | None) -> bool:
        """Whether two sites may be the same; one that is not given may be any."""
        if not one or not other or one == other:
            return True
        within = self.lexicon.within
        return any(
            f" {a} " in f" {b} " or f" {b} " in f" {a} " or within(a, b) or within(b, a)
            for a in self._with_regions(one)
            for b in self._with_regions(other)
        )

    def _with_regions(self, text: str) -> list[str]:
        """The retroperitoneal nodes are in the retroperitoneum. The nodes of an organ are not that organ."""
        places = self.places(text)
        regions = (self.lexicon.sites.get(place.removesuffix(" lymph node")) for place in places)
        return places + [region for region in regions if region in self.rules.words["regions"] and region not in places]

    def has_word(self, name: str, group: str) -> bool:
        return any(word in name for word in self.rules.words[group])


def _gap(gaps: dict[str, int], classes: frozenset[str]) -> int | None:
    return next((days for name, days in gaps.items() if name in classes), None)


def knowledge() -> Knowledge:
    return _knowledge(site())


_knowledge = cache(Knowledge)


def same_side(one: str | None, other: str | None) -> bool:
    return not one or not other or one == other or "bilateral" in (one, other)
