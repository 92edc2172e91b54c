"""Mentions that a trained model finds, for words that the lexicon lacks."""

from functools import cache
from typing import Any

from chronicle.core.errors import UsageError
from extract.notes.model import Mention, Note, Sentence, phrase
from grammars.concepts import lexicon

_KINDS = ("problem", "drug", "intervention", "investigation")


def proposals(note: Note, ner_model: str | None) -> dict[Sentence, list[Mention]]:
    found: dict[Sentence, list[Mention]] = {}
    if ner_model:
        texts = (note.text[sentence.start : sentence.end] for sentence in note.sentences)
        for sentence, doc in zip(note.sentences, named_model(ner_model).pipe(texts), strict=True):
            for entity in doc.ents:
                label = entity.label_.lower()
                kind = next((kind for kind in _KINDS if phrase(f"{kind}_label").whole(label)), None)
                start, end = sentence.start + entity.start_char, sentence.start + entity.end_char
                if mention := _mention(note, start, end, kind, untyped=label == "entity"):
                    found.setdefault(sentence, []).append(mention)
    return found


def _mention(note: Note, start: int, end: int, kind: str | None, untyped: bool = False) -> Mention | None:
    """scispaCy's general models mark a term without saying what it is; the lexicon may know it as a label."""
    words = " ".join(note.text[start:end].split())
    concept = lexicon().find(words, kind) if kind or untyped else None
    if concept and concept.kind in _KINDS:
        return Mention(start, end, concept.kind, concept.name, concept.classes, guessed=True)
    name = words if words.isupper() and len(words) < 6 else words.lower()
    return Mention(start, end, kind, name, guessed=True) if kind else None


@cache
def named_model(name: str) -> Any:
    import spacy

    try:
        return spacy.load(name)
    except (OSError, ValueError, ImportError) as error:
        raise UsageError(
            f"--ner-model {name}: no such spaCy model is installed; install it, or give its folder"
        ) from error
