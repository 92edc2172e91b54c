"""Which language a text is in, and its cue words, ready for matching."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from grammars.summaries import LANGUAGES, Cues, cues

OTHER = "other"
_LEAST_STOP_SHARE = 0.12
_TOO_SHORT_TO_TELL = 40  # words


class Phrases:
    """Finds cue phrases in a list of lower-case words."""

    def __init__(self, meanings: Mapping[str, str] | str) -> None:
        self._by_start: dict[str, list[tuple[list[str], str]]] = {}
        for meaning, phrases in ({"": meanings} if isinstance(meanings, str) else meanings).items():
            for phrase in phrases.split():
                self._by_start.setdefault(phrase[0], []).append((phrase.split("_"), meaning))
        for listed in self._by_start.values():
            listed.sort(key=lambda entry: -len(entry[0]))

    def at(self, words: Sequence[str], place: int) -> tuple[int, str] | None:
        """The length and meaning of the longest phrase that starts at this place."""
        for parts, meaning in self._by_start.get(words[place][0], ()) if place < len(words) else ():
            said = words[place : place + len(parts)]
            if len(said) == len(parts) and all(
                word == part or (part[-1] == "*" and word.startswith(part[:-1]))
                for word, part in zip(said, parts, strict=True)
            ):
                return len(parts), meaning
        return None

    def within(self, words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        for place in range(len(words)):
            if found := self.at(words, place):
                yield place, place + found[0], found[1]


def words_of(language: str) -> Cues:
    return cues(language if language in LANGUAGES else "en")


@cache
def phrases(language: str, field: str) -> Phrases:
    listed = getattr(words_of(language), field)
    if field == "units":  # symbols are the same everywhere
        listed = {unit: f"{symbols} {listed.get(unit, '')}" for unit, symbols in cues("en").units.items()}
    return Phrases(listed)


@cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset(cues(language).stop.split()) if language in LANGUAGES else frozenset()


def language_of(text: str) -> str:
    words = re.findall(r"[^\W\d]+", text.lower())
    counts = {language: sum(word in stop_words(language) for word in words if word[1:]) for language in LANGUAGES}
    best = max(counts, key=counts.__getitem__)
    if counts[best] >= _LEAST_STOP_SHARE * len(words) / (1 if best == "en" else 2):
        return best
    # Terse fields have few stop words in any language.
    return best if len(words) < _TOO_SHORT_TO_TELL and (counts[best] or text.isascii()) else OTHER


def weakness(language: str) -> str | None:
    """What a reader must be told about the check in this language."""
    if language == "en":
        return None
    if language == OTHER:
        return (
            "The check is much weaker in this language: it compares numbers, units, drug names and wording, "
            "but not negation, sides, relatives or meaning."
        )
    return (
        f"The check is weaker in {cues(language).name}: it compares numbers, units, dates, drug names, sides, "
        "negation, relatives and wording by short word lists, and does not test meaning by entailment."
    )
