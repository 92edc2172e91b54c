"""A small trained tagger, for problems, tests, treatments and drugs that the lexicon lacks. See MODEL_CARD.md."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc


def tag_text(text: str) -> list[tuple[int, int, str, float]]:
    """Each mention's start and end in characters, its kind, and a confidence from 0 to 1."""
    from extract.notes.tagger.network import shipped

    return shipped().mentions(text)


def tag(doc: "Doc") -> list[tuple[int, int, str, float]]:
    """The same in tokens of a spaCy document, however it was tokenised."""
    found = []
    for start, end, kind, confidence in tag_text(doc.text):
        if span := doc.char_span(start, end, alignment_mode="expand"):
            found.append((span.start, span.end, kind, confidence))
    return found
