"""Words that the summariser's check and its SOAP notes rely on, for each language."""

from functools import cache
from pathlib import Path

from chronicle.core.model import Value
from grammars import files

Words = str  # separated by spaces; an underscore joins a phrase, and a final * allows any ending
LANGUAGES = ("en", "de", "pl")


class Cues(Value):
    name: str
    stop: Words
    # What opens or ends a scope.
    negation: Words
    negation_after: Words = ""
    not_negation: Words = ""
    hedge: Words = ""
    breaks: Words
    # Talk.
    yes: Words = ""
    no: Words = ""
    asks: Words = ""
    asks_openly: Words = ""
    tags: Words = ""  # last word first
    not_asking: Words = ""  # before "have you", as in "we'll have you come back"
    consequence: Words = ""  # carries an "if" into the next clause
    planned: Words = ""
    done: Words = ""
    self_words: Words = ""
    third_person: Words = ""
    # Each key is one meaning, with the words for it.
    relatives: dict[str, Words]
    sides: dict[str, Words]
    units: dict[str, Words] = {}  # noqa: RUF012 (pydantic copies defaults)
    times: dict[str, Words]
    senses: dict[str, Words] = {}  # noqa: RUF012
    opposites: tuple[tuple[str, str], ...] = ()
    figures: dict[str, Words] = {}  # noqa: RUF012
    drug_endings: Words = ""
    everyday: Words = ""  # abbreviations that are ordinary words in lower case
    framing: Words = ""  # what a note adds to speech without adding a fact
    same: dict[str, Words] = {}  # noqa: RUF012
    headings: dict[str, Words] = {}  # noqa: RUF012


@cache
def cues(language: str) -> Cues:
    return Cues.model_validate(files.load_yaml(Path(__file__).with_name(f"{language}.yaml")))


class LetterWords(Value):
    """Regular expressions, matched without regard to case."""

    fields: dict[str, str]
    closing: dict[str, str]
    follow_up: str
    sign_off: str


@cache
def letter_words() -> LetterWords:
    return LetterWords.model_validate(files.load_yaml(Path(__file__).with_name("letters.yaml")))
