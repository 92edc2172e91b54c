"""The words of time as tables and patterns, and a way to look either side of a match."""

import re
from collections.abc import Iterable

from grammars.times import time_words

_WORDS = time_words()

MONTHS = {word: number for number, words in enumerate(_WORDS.months, 1) for word in words.split()}
WEEKDAYS = {word: number for number, word in enumerate(_WORDS.weekdays)}
SEASONS, AMOUNTS, DAYS = _WORDS.seasons, _WORDS.amounts, _WORDS.days
UNITS = {word: unit for unit, words in _WORDS.units.items() for word in words.split()}
_SMALL = {word: number for number, word in enumerate(_WORDS.numbers.split(), 1)}
_TENS = {word: 10 * number for number, word in enumerate(_WORDS.tens.split(), 2)}
_ORDINALS = {word: number for number, word in enumerate(_WORDS.ordinals.split(), 1)} | {"thirtieth": 30}
_VALUES = _SMALL | _TENS | _ORDINALS


def either(words: Iterable[str]) -> str:
    return "(?:" + "|".join(word.replace(" ", r"\s+") for word in sorted(words, key=len, reverse=True)) + ")"


CUE = {name: "(?:" + "|".join(cues.split()) + ")" for name, cues in _WORDS.cues.items()}
MONTH = either(MONTHS)
NUMBER = rf"(?:\d{{1,3}}(?:\.\d+)?|{either(_TENS)}(?:[- ]{either(_SMALL)})?|{either(_SMALL)})"
ORDINAL = rf"(?:\d{{1,2}}(?:st|nd|rd|th)|(?:(?:twenty|thirty)[- ])?{either(_ORDINALS)})"
YEAR = r"(?:18[5-9]\d|19\d\d|2[0-2]\d\d)"
GAP = r"(?:[ \t]+\n?|\n)[ \t]*"  # a line may wrap inside an expression, but a paragraph never ends in one
# Typographic spaces, dashes and apostrophes become plain ones, and every offset stays where it was.
_FANCY = {" ": "\xa0\u202f" + "".join(map(chr, range(0x2002, 0x200B))), "-": "‐‑‒–—−", "'": "’‘", "i": "İ"}
_PLAIN = {ord(character): plain for plain, fancy in _FANCY.items() for character in fancy}


def value_of(words: str) -> float:
    if digits := re.match(r"\d+(?:\.\d+)?", words):
        return float(digits[0])
    return sum(_VALUES[word] for word in re.split(r"[- ]", words))


class Text:
    """A text in lower case, with its original beside it."""

    __slots__ = ("low", "original")

    def __init__(self, original: str) -> None:
        self.original = original
        self.low = (original if original.isascii() else original.translate(_PLAIN)).replace("\r", " ").lower()

    def before(self, pattern: re.Pattern[str], at: int, reach: int = 36) -> re.Match[str] | None:
        return pattern.search(self.low, max(0, at - reach), at)

    def after(self, pattern: re.Pattern[str], at: int) -> re.Match[str] | None:
        return pattern.match(self.low, at)


def ending(pattern: str) -> re.Pattern[str]:
    """A pattern for Text.before, which starts a word and runs up to the place."""
    return re.compile(rf"(?<![a-z0-9])(?:{pattern})\Z")
