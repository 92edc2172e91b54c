"""A long document's summary, written and checked chunk by chunk."""

from collections import Counter
from collections.abc import Sequence

from neural.check.language import weakness
from neural.check.sifting import Sifted, claims, ended, evidence, sift
from neural.check.verdicts import Checker, features
from neural.conversation.passages import chunk_places
from neural.documents.alignment import CHUNK_WORDS, INSTRUCTION
from neural.documents.chunking import document_passages
from neural.generation.writer import Search, Writes
from neural.note import EXTRACTIVE, Note, Sentence

_LIMIT = 120  # tokens for each chunk


def _central(checker: Checker, places: Sequence[int]) -> int:
    """The sentence that shares most with the rest of its chunk."""
    own = {place: features(checker.readings[place]) for place in places}
    counts = Counter(feature for found in own.values() for feature in found)
    return max(places, key=lambda place: sum(counts[feature] for feature in own[place]) / (5 + len(own[place])))


def summary(file: str, text: str, model: Writes | None, words: int = CHUNK_WORDS) -> Note:
    checker = Checker(document_passages(file, text))
    passages = checker.passages
    runs = chunk_places(passages, range(len(passages)), words)
    sifted = Sifted()
    if model:
        written = model.write(INSTRUCTION, [" ".join(passages[n].text for n in run) for run in runs], Search(_LIMIT))
        found = [
            claim for run, one in zip(runs, written, strict=True) for claim in ended(claims("", one.text, run), one)
        ]
        sifted = sift(found, checker)
    sentences = []
    for number, run in enumerate(runs, 1):
        heading = f"Part {number}" if len(runs) > 1 else ""
        kept = [(claim, cited) for claim, cited in sifted.kept if claim.near == run]
        covered = {place for _, cited in kept for place in cited}
        quotes = [place for place in run if place in sifted.lost and place not in covered]
        for claim, cited in kept:
            sentences.append(Sentence("", heading, claim.text, evidence(passages[n] for n in cited), "model"))
        for place in quotes if kept or quotes else [_central(checker, run)]:
            sentences.append(Sentence("", heading, passages[place].text, evidence([passages[place]]), "source"))
    notice = weakness(checker.language) if model else "This summary is extractive: it quotes one sentence of each part."
    notices = (notice,) if notice else ()
    return Note(file, model.name if model else EXTRACTIVE, tuple(sentences), tuple(sifted.withheld), notices)
