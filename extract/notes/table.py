"""Words, and a table of phrases to look them up in."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")

# Hyphens are no tokens, so they never decide a match. "FOLFOXx12" and "tamoxifen20mg" are two tokens each.
_TOKEN = re.compile(r"[^\W\d_]{3,}?(?=x\d+\b|\d+ ?mg\b)|[^\W_]+|[^\s-]")


@dataclass(slots=True)
class Tokens:
    words: list[str]  # in lower case
    starts: list[int]
    ends: list[int]

    @staticmethod
    def of(low: str, start: int, end: int) -> "Tokens":
        found = list(_TOKEN.finditer(low, start, end))
        return Tokens([one[0] for one in found], [one.start() for one in found], [one.end() for one in found])


class Table(Generic[T]):
    """Phrases by their words. A look-up costs the same however many there are."""

    def __init__(self) -> None:
        self.entries: dict[tuple[str, ...], list[T]] = {}
        self.longest: dict[str, int] = {}

    def add(self, form: str, value: T) -> None:
        self.put(tuple(_TOKEN.findall(form.lower().replace("’", "'"))), value)

    def put(self, words: tuple[str, ...], value: T) -> None:
        if words and value not in self.entries.setdefault(words, []):
            self.entries[words].append(value)
            self.longest[words[0]] = max(self.longest.get(words[0], 0), len(words))

    def at(self, words: list[str], index: int) -> list[tuple[int, list[T]]]:
        """What starts at this word, longest first, with where each ends."""
        if words[index] not in self.longest:
            return []
        ends = range(min(index + self.longest.get(words[index], 0), len(words)), index, -1)
        return [(end, found) for end in ends if (found := self.entries.get(tuple(words[index:end])))]
