"""The ways of writing a SOAP note that can be compared, and a table of their scores."""

import time
from collections.abc import Callable, Sequence

from neural.check.verdicts import Checker
from neural.conversation import soap
from neural.conversation.headings import INSTRUCTION, SECTION_OF
from neural.conversation.transcript import passages_of
from neural.evaluation import scores
from neural.generation.writer import Search, Writes
from neural.note import Note, Sentence

SYSTEMS = ("extractive", "base", "fine-tuned", "retrieval", "default")
# A model that was never trained on the short instruction needs a fuller one.
BASE_INSTRUCTION = "Summarise the conversation as a short clinical note about the patient, in the third person."
BASE_SEARCH = Search(prefix="The patient")  # or it only copies the dialogue
Row = dict[str, str | float | None]


def note_by(system: str, dialogue: str, model: Callable[[], Writes]) -> Note:
    """Only "default" is checked. The unchecked systems exist to be measured; no command prints their notes."""
    checker = Checker(passages_of("", dialogue))
    if system == "extractive":
        return soap.extractive("", checker)
    if system == "default":
        return soap.checked("", checker, model())
    places = soap.retrieved(checker) if system == "retrieval" else range(len(checker.passages))
    prompting = (BASE_INSTRUCTION, BASE_SEARCH) if system == "base" else (INSTRUCTION, soap.SEARCH)
    claims = soap.write(checker, model(), places, *prompting)
    sentences = [Sentence(SECTION_OF[claim.heading], claim.heading, claim.text, (), "model") for claim in claims]
    return Note("", model().name, soap.in_order(sentences))


def scored(system: str, texts: scores.Texts, bert: str | None) -> Row:
    similarity = scores.bert_score(texts, bert) if bert else None
    return {"system": system, **scores.rouge(texts), "bertscore": similarity, **scores.agreement(texts)}


def measured(system: str, visits: Sequence[tuple[str, str]], model: Callable[[], Writes], bert: str | None) -> Row:
    """`visits` holds each dialogue with its reference note."""
    began = time.monotonic()
    notes = [note_by(system, dialogue, model) for dialogue, _ in visits]
    seconds = (time.monotonic() - began) / len(visits)
    by = [sentence.by for note in notes for sentence in note.sentences]
    withheld = sum(len(note.withheld) for note in notes)
    return {
        **scored(system, [(note.body, visit[1]) for note, visit in zip(notes, visits, strict=True)], bert),
        "by_model": by.count("model") / max(1, len(by)),
        "withheld": withheld / max(1, withheld + by.count("model")) if system == "default" else None,
        "seconds": seconds,
    }


def table(rows: Sequence[Row]) -> str:
    """As Markdown."""
    cells = [
        [f"{v:.3f}" if isinstance(v, float) else "-" if v is None else str(v) for v in row.values()] for row in rows
    ]
    return "".join(f"| {' | '.join(line)} |\n" for line in [list(rows[0]), ["---"] * len(rows[0]), *cells])
