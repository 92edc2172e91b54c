"""The labels and titles of letters and reports, from letters.yaml."""

from functools import cache
from typing import Literal

from chronicle.core.model import Value
from grammars.files import BUILT_IN, load_yaml


class LetterWords(Value):
    labels: dict[str, str]
    issuers: dict[str, str]
    titles: dict[str, Literal["female", "male"] | None]
    staff_titles: str
    particles: str
    credentials: str
    not_names: str
    surnames_too: str
    organisation: str
    own_date: str
    not_own_date: str
    closing: str
    types: dict[str, str]


@cache
def letter_words() -> LetterWords:
    return LetterWords.model_validate(load_yaml(BUILT_IN / "letters.yaml"))


def pattern(phrases: str) -> str:
    """One regular expression for a list of phrases in that file."""
    either = "|".join(phrases.split()).replace("NO", r"(?:number|num\b|nr\b|no\b\.?|#)").replace("_", r"[ _]")
    return f"(?:{either})"
