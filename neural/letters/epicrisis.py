"""The closing letter: diagnosis, therapy and follow-up, checked against the encounter's fields."""

import re
from collections.abc import Sequence

from grammars.summaries import letter_words
from neural.check.entailment import Entails, entails
from neural.check.language import weakness
from neural.check.reading import read_sentence
from neural.check.sifting import Sifted, claims, ended, sift
from neural.check.verdicts import Checker, Claim, features
from neural.conversation.passages import Passage, Utterance
from neural.generation.writer import Search, Writes, Written
from neural.letters.encounter import PARTS, SYSTEM_MESSAGE, Field, named, prompt
from neural.note import EXTRACTIVE, Note, Sentence
from neural.words import sentences

BACKGROUND = "Background"  # for the source's words from any other field


def _claims(written: Written, places: range) -> list[Claim]:
    found, part = [], PARTS[0]
    for row in written.text.splitlines():
        label, colon, rest = row.partition(":")
        if colon and (field := named(label, letter_words().fields)):
            part = field if field in PARTS else BACKGROUND
            row = rest if field in PARTS else row
        found += claims(part, re.sub(r"^[\s*#-]+", "", row), places)
    return ended(found, written)


def epicrisis(
    file: str,
    fields: Sequence[Field],
    model: Writes | None,
    search: Search,
    system: str = "",
    entailment: Entails = entails,
) -> Note:
    pieces = [Field(field.label, text, field.evidence) for field in fields for text in sentences(field.text)]
    labelled = [f"{piece.label}: {piece.text}" for piece in pieces]
    checker = Checker([Passage((Utterance(file, "other", 0, 0, text, text),)) for text in labelled], entailment)
    sifted = Sifted()
    if model:
        written = model.write(system or SYSTEM_MESSAGE, [prompt(fields)], search)[0]
        sifted = sift(_claims(written, range(len(pieces))), checker)
    kept = [
        Sentence(
            claim.heading, "", claim.text, tuple(dict.fromkeys(at for n in cited for at in pieces[n].evidence)), "model"
        )
        for claim, cited in sifted.kept
    ]
    has_parts = any(piece.label in PARTS for piece in pieces)
    for place, piece in enumerate(pieces):
        part = piece.label if piece.label in PARTS else BACKGROUND
        told = [features(read_sentence(s.text, checker.language)) for s in kept if part in (s.section, BACKGROUND)]
        untold = features(read_sentence(piece.text, checker.language)) - set().union(*told)
        needed = part != BACKGROUND or piece.label == "Allergies" or place in sifted.lost or not has_parts
        if needed and (untold or not told):
            kept.append(
                Sentence(part, "", labelled[place] if part == BACKGROUND else piece.text, piece.evidence, "source")
            )
    order = (*PARTS, BACKGROUND)
    notices = [f"The letter gives no {part.lower()}." for part in PARTS if all(s.section != part for s in kept)]
    notices.append((weakness(checker.language) or "") if model else "This letter is extractive: it quotes the fields.")
    return Note(
        file,
        model.name if model else EXTRACTIVE,
        tuple(sorted(kept, key=lambda sentence: (order.index(sentence.section), sentence.by))),
        tuple(sifted.withheld),
        tuple(filter(None, notices)),
    )
