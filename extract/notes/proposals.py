"""Mentions that a trained model finds, for words that the lexicon lacks."""

from bisect import bisect_right
from collections import defaultdict
from functools import cache
from typing import Any

from chronicle.core.errors import UsageError
from extract.notes.model import Mention, Note, Sentence, phrase
from extract.notes.tagger import tag_text
from extract.notes.tagger.vetting import names_an_event
from grammars import naming
from grammars.concepts import lexicon

_KINDS = ("problem", "drug", "intervention", "investigation")
_SURE = 0.6


def proposals(note: Note, ner_model: str | None, everything: bool) -> dict[Sentence, list[Mention]]:
    """Only those fit to be told as events, unless `everything` is wanted."""
    found: dict[Sentence, list[Mention]] = defaultdict(list)
    if ner_model:
        texts = (note.text[sentence.start : sentence.end] for sentence in note.sentences)
        for sentence, doc in zip(note.sentences, named_model(ner_model).pipe(texts), strict=True):
            for entity in doc.ents:
                label = entity.label_.lower()
                kind = next((kind for kind in _KINDS if phrase(f"{kind}_label").whole(label)), None)
                start, end = sentence.start + entity.start_char, sentence.start + entity.end_char
                if mention := _mention(note, start, end, kind, untyped=label == "entity"):
                    found[sentence].append(mention)
    starts = [sentence.start for sentence in note.sentences]
    for start, end, tagged, confidence in tag_text(note.text) if starts else ():
        sentence = note.sentences[bisect_right(starts, start) - 1]
        fit = everything or (confidence >= _SURE and _fit(note, sentence, start, end, tagged))
        if sentence.start <= start and end <= sentence.end and fit and (mention := _mention(note, start, end, tagged)):
            found[sentence].append(mention)
    for sentence in note.sentences:
        found[sentence] += _by_place(note, sentence)
        if everything:
            for name, kind in (("blamed_drug", "drug"), ("named_harm", "problem")):
                for match in phrase(name).pattern.finditer(note.low, sentence.start, sentence.end):
                    span = match.span(match.lastindex or 0)
                    slot = Mention(*span, kind, note.low[slice(*span)], guessed=True)
                    found[sentence].insert(0 if kind == "drug" else len(found[sentence]), slot)
            for sign in phrase("sign").pattern.finditer(note.low, sentence.start, sentence.end):
                found[sentence].append(Mention(*sign.span(), "problem", sign[0], ("finding",), guessed=True))
    return found


def _fit(note: Note, sentence: Sentence, start: int, end: int, kind: str) -> bool:
    words = note.text[start:end]
    if sentence.in_header or not names_an_event(words, kind) or phrase("no_term").whole(words.lower()):
        return False
    if kind != "drug":
        return start == sentence.start or not words[0].isupper() or words.isupper() or " " in words  # not a name
    dosed = phrase("dosed").starts(note.low, end)
    return bool(dosed or sentence.section == "medication" or phrase("as_drug_before").ends(note.low, start))


def _by_place(note: Note, sentence: Sentence) -> list[Mention]:
    """An unknown word is a drug where it has a dose and is being taken: "takes Zorvex 20 mg daily"."""
    if "mg" not in (words := note.low[sentence.start : sentence.end]) and "mcg" not in words:
        return []
    found = []
    for match in phrase("unknown_drug").pattern.finditer(note.low, sentence.start, sentence.end):
        start, end = match.span("name")
        opens = phrase("item_start").ends(note.low[sentence.start : start]) and sentence.section == "medication"
        if (opens or phrase("as_drug_before").ends(note.low, start)) and not phrase("no_drug").whole(match["name"]):
            found.append(Mention(start, end, "drug", match["name"], guessed=True))
    return found


def _mention(note: Note, start: int, end: int, kind: str | None, untyped: bool = False) -> Mention | None:
    """scispaCy's general models mark a term without saying what it is; the lexicon may know it as a label."""
    words = " ".join(note.text[start:end].split())
    concept = lexicon().find(words, kind) if kind or untyped else None
    if concept and concept.kind in _KINDS:
        return Mention(start, end, concept.kind, concept.name, concept.classes, guessed=True)
    name = words if words.isupper() and len(words) < 6 else words.lower()
    named = naming.guess(words)
    classes = (
        tuple(named.classes)
        if named and named.kind == kind
        else ("symptom",)
        if kind == "problem" and phrase("symptom_form").ends(name)
        else ()
    )
    return Mention(start, end, kind, name, classes, guessed=True) if kind else None


@cache
def named_model(name: str) -> Any:
    import spacy

    try:
        return spacy.load(name)
    except (OSError, ValueError, ImportError) as error:
        raise UsageError(
            f"--ner-model {name}: no such spaCy model is installed; install it, or give its folder"
        ) from error
