"""Where the evidence speaks of a claim's concept."""

from functools import cache

from grammars.concepts import Concept, lexicon
from neural.check.reading import Reading, Word, read_sentence


def _concept_words(reading: Reading, first: Word) -> list[Word]:
    words = reading.words
    start = next(place for place, word in enumerate(words) if word is first)
    rest = words[start + 1 :]
    length = next((n for n, word in enumerate(rest) if word.opens or word.concept is not first.concept), len(rest))
    return words[start : start + 1 + length]


def _covers(said: Concept | None, claimed: Concept) -> bool:
    """Naming a thing supports a claim about its class, but not the other way round."""
    return said is not None and lexicon().is_a(said.name, claimed.name)


@cache
def wordings(concept: Concept) -> list[list[Word]]:
    forms = (concept.name, *concept.synonyms, *concept.labels, *concept.abbreviations)
    return [[word for word in read_sentence(form, "en").words if word.stem] for form in forms]


def _same(said: Word, part: Word) -> bool:
    """Long clinical words differ after their stems: "hypertension" and "hyperthyroidism"."""
    clinical = said.concept and part.concept and min(len(said.text), len(part.text)) > 8 and said.text[:6] == said.stem
    return said.stem == part.stem and not (clinical and said.text[:8] != part.text[:8])


def mentions(claim: Reading, word: Word, evidence: Reading) -> list[Word]:
    """The evidence's words for the claim's concept: by any of its names, or else in pieces ("pain in my knee")."""
    assert word.concept
    named = [said for said in evidence.concepts if _covers(said.concept, word.concept)]
    if word.concept.kind == "drug" and "drug class" not in word.concept.classes:
        return named or [said for said in evidence.words if said.text == word.text and not said.concept]
    own = [part for part in _concept_words(claim, word) if part.stem]
    for parts in filter(None, (own, *wordings(word.concept))):
        if all(any(_same(said, part) for said in evidence.words) for part in parts):
            for words in evidence.sentences:
                # With several mentions, those that have the other pieces beside them are meant.
                if all(any(_same(said, part) for said in words) for part in parts):
                    named += [said for said in words if _same(said, parts[-1])]
            if not named and parts is own:
                named = [said for said in evidence.words if _same(said, parts[-1])]
    return named
