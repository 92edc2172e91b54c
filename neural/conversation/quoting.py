"""The speakers' own words: which passages hold clinical facts, where they go, and how they are shown."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from grammars.concepts import lexicon
from neural.check.reading import PATIENT, Reading, find
from neural.check.sifting import evidence
from neural.conversation.headings import SECTION_OF
from neural.conversation.passages import Passage, dialogue
from neural.note import Sentence

Fact = tuple[str, bool, bool]  # a concept or a quantity; whether it is denied; whether it is the patient's
_CLINICIANS_OWN = ("Results", "Examination", "Plan", "Assessment")


def facts(reading: Reading) -> set[Fact]:
    """What the passage settles. A question without an answer settles nothing."""
    found = {
        (word.concept.name, word.stance == "denied", word.owner == PATIENT)
        for word in reading.concepts
        if word.concept and word.stance != "asked" and "generic" not in word.concept.classes
    }
    for words in reading.sentences:
        for start, _, unit in find(words, reading.language, "units"):
            if start and words[start - 1].text[0].isdigit():
                found.add((f"{words[start - 1].stem} {unit}", False, True))
    return found


def with_broader(found: Iterable[Fact]) -> set[Fact]:
    return {(other, *rest) for name, *rest in found for other in (name, *lexicon().ancestors(name))}  # type: ignore[misc]


def untold(readings: Sequence[Reading], told: Collection[Fact], first: Collection[int] = ()) -> Iterator[int]:
    """Few and short passages that between them hold every fact not yet told."""
    held = [facts(reading) for reading in readings]
    known = with_broader(told).union(*(with_broader(held[place]) for place in first))
    while gains := {n: len(own - known) / (8 + len(readings[n].words)) for n, own in enumerate(held) if own - known}:
        best = max(gains, key=gains.__getitem__)
        known |= with_broader(held[best])
        yield best


def heading_of(passage: Passage, reading: Reading, progress: float) -> str:
    """`progress` is how far through the visit the passage comes."""
    if any(word.owner != PATIENT for word in reading.concepts):
        return "Family history"
    asked = any(word.text == "?" for word in reading.words) or len(passage.utterances) > 1
    tells = passage.utterances[0].role != "patient" and not asked and progress > 0.3
    named = reading.meanings("headings")
    for heading in ("Allergies", *_CLINICIANS_OWN, "Social history", "Medications"):
        if heading == "Results" and "Plan" in named and progress > 0.7:
            continue
        if heading in named and (heading == "Allergies" or tells == (heading in _CLINICIANS_OWN)):
            return heading
    return "Plan" if tells and progress > 0.75 else "History"


def quoted(passage: Passage, heading: str) -> Sentence:
    text = dialogue([passage]).replace("\n", " ").removeprefix("Speaker: " if len(passage.utterances) == 1 else "\n")
    return Sentence(SECTION_OF[heading], heading, text, evidence([passage]), "source")
