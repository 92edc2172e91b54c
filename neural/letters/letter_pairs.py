"""Training pairs from whole letters: the closing sections as the target, and the others as the encounter's fields."""

import re
from collections.abc import Iterator

from grammars.summaries import letter_words
from neural.check.language import language_of
from neural.check.reading import read_sentence
from neural.letters.encounter import PARTS, SYSTEM_MESSAGE, Field, in_order, prompt, sections
from neural.training.pairs import Pair
from neural.words import sentences

_CLOSING = "closing "
_BULLET_LABEL = re.compile(r"^\W*(?:\d\.\s*)?(?:(Medical Reasoning|Patient Agreements)|([A-Z][\w ]{5,35})):\s*")
_KINDS = {"Diagnosis": ("problem",), "Therapy": ("drug", "intervention"), "Follow-up": ("investigation",)}


def _split(letter: str) -> tuple[list[Field], dict[str, list[str]]]:
    words = letter_words()
    letter = re.split(words.sign_off, letter, maxsplit=1, flags=re.I)[0]
    patterns = {_CLOSING + part: pattern for part, pattern in words.closing.items()} | words.fields
    fields = []
    closing: dict[str, list[str]] = {part: [] for part in PARTS}
    for label, start, end in sections(letter, patterns):
        if label.startswith(_CLOSING):
            for row in letter[start:end].splitlines():
                bullet = _BULLET_LABEL.match(row)
                part = "Therapy" if bullet and bullet[2] else label.removeprefix(_CLOSING)
                for sentence in sentences(row[bullet.end() :] if bullet else row.lstrip("•- ")):
                    if re.search(r"[^\W\d]", sentence):
                        closing["Follow-up" if re.search(words.follow_up, sentence, re.I) else part].append(sentence)
        elif label:  # what comes before any heading is the letterhead
            fields.append(Field(label, letter[start:end]))
    return fields, closing


def _coded(closing: dict[str, list[str]], fields: list[Field]) -> Iterator[Field]:
    """A record system lists diagnoses and orders. Without them, the model would be taught to make them up."""
    for part in {*PARTS} - {field.label for field in fields}:
        read = [word for text in closing[part] for word in read_sentence(text, language_of(text)).concepts]
        names = [
            w.concept.name for w in read if w.concept and w.concept.kind in _KINDS[part] and w.stance == "affirmed"
        ]
        intervals = re.findall(r"\bin (?:\w+ (?:to \w+ )?)(?:day|week|month|year)s?", " ".join(closing[part]))
        yield Field(part, "; ".join(dict.fromkeys(names + intervals * (part == "Follow-up"))))


def letter_pair(letter: str, group: str) -> Pair | None:
    """None where the letter has no closing section, or nothing else."""
    fields, closing = _split(letter)
    target = "\n".join(f"{part}: {' '.join(said)}" for part, said in closing.items() if said)
    if not target or not in_order(fields):
        return None
    return Pair(prompt(in_order([*fields, *_coded(closing, fields)])), target, SYSTEM_MESSAGE, group)
