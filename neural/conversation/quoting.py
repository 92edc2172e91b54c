"""The speakers' own words: which passages hold clinical facts, where they go, and how they are shown."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from grammars.concepts import lexicon
from neural.check.language import phrases
from neural.check.quantities import DOSE_UNITS
from neural.check.reading import PATIENT, Reading, find, read_sentence
from neural.check.sifting import evidence
from neural.check.verdicts import features
from neural.conversation.headings import SECTION_OF
from neural.conversation.passages import Passage, Utterance, dialogue
from neural.note import Sentence
from neural.words import figures

Fact = tuple[str, bool, bool]  # a concept or a quantity; whether it is denied; whether it is the patient's
_AILMENTS = {"pain", "swelling", "breath", "bruise", "vomit", "tired", "fall"}
_RUN_ON = 20  # words
_SPOKEN_BREAK = re.compile(r" (?=(?:okay|alright|all right|so|and (?:then|i|you|we|it|also)|i'm (?:gonna|going))\b)")
_FULL = 12  # content words
_CLINICIANS_OWN = ("Results", "Examination", "Plan", "Assessment")


def says_nothing(reading: Reading) -> bool:
    """A question without an answer, or a remark that names a test but gives no result and orders nothing."""
    words, named = reading.words, [word.concept for word in reading.concepts if word.concept]
    if words and words[-1].text == "?" and not phrases(reading.language, "tags").at([w.text for w in words[::-1]], 1):
        asked = [word for word in reading.concepts if word.stance == "asked"]
        return len(reading.sentences) == 1 and len(asked) == len(named) and not any(w.text[0].isdigit() for w in words)
    tells = any(word.text[0].isdigit() or word.stance == "denied" for word in words) or reading.meanings("senses")
    if tells or not named or any(concept.kind != "investigation" for concept in named):
        return False
    slight = all(concept.salience <= 1 for concept in named)
    orders = any(word.text.startswith(("order", "repeat", "recheck", "check", "send", "arrang")) for word in words)
    return not orders and (
        slight or ("Plan" not in reading.meanings("headings") and len(features(reading)) <= _FULL // 2 + 1)
    )


def facts(reading: Reading) -> set[Fact]:
    """The passage's concepts and quantities."""
    if says_nothing(reading):
        return set()
    found = {
        (word.concept.name, word.stance == "denied", word.owner == PATIENT)
        for word in reading.concepts
        if word.concept and "generic" not in word.concept.classes
    }
    ailing = bool(reading.meanings("same") & _AILMENTS)  # "it has been painful for three weeks"
    for words in reading.sentences:
        for start, _, unit in find(words, reading.language, "units"):
            if start and words[start - 1].text[0].isdigit() and (found or unit in DOSE_UNITS or ailing):
                found.add((f"{words[start - 1].stem} {unit}", False, True))
    return found


def with_broader(found: Iterable[Fact]) -> set[Fact]:
    return {(other, denied, own) for name, denied, own in found for other in (name, *lexicon().ancestors(name))}


def untold(readings: Sequence[Reading], told: Collection[Fact], first: Collection[int] = ()) -> Iterator[int]:
    """Few passages that between them hold every fact not yet told.

    Of those with as many such facts, the fuller wins: "the X-ray shows no fracture" over "show me the X-ray".
    """
    held = {n: own for n, reading in enumerate(readings) if (own := facts(reading))}
    fullness = {n: min(len(features(readings[n])), _FULL) / (_FULL + 1) for n in held}
    known = with_broader(told).union(*(with_broader(held.get(place, ())) for place in first))
    while held := {n: own for n, own in held.items() if own - known}:
        best = max(held, key=lambda n: len(held[n] - known) + fullness[n])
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
    if not tells or progress <= 0.75:
        return "History"
    kinds = {word.concept.kind for word in reading.concepts if word.concept and word.stance == "affirmed"}
    return "Assessment" if kinds == {"problem"} else "Plan"


def _excerpt(said: Utterance, told: Collection[str], keep: Collection[int]) -> Utterance:
    """Speech recognition runs on without full stops. Of such a run, the clauses that hold something untold."""
    clauses = _SPOKEN_BREAK.split(said.text)
    if len(said.text.split()) < _RUN_ON or re.search(r"[,.?!](?!\d)", said.text):
        return said
    chosen = {place % len(clauses) for place in keep}
    for place, clause in enumerate(clauses):
        reading = read_sentence(clause, "en")
        if any(name not in told for name, _, _ in facts(reading)) or re.search(r"\d", figures(clause)):
            chosen.add(place)
    # A condition goes with what it governs.
    chosen |= {n for n, clause in enumerate(clauses) if re.search(r"\bif\b", clause) and {n - 1, n + 1} & chosen}
    parts = [clause if place in chosen else "…" for place, clause in enumerate(clauses)]
    return replace(said, text=re.sub(r"…(?: …)+", "…", " ".join(parts))) if chosen else said


def quoted(passage: Passage, heading: str, told: Collection[str]) -> Sentence:
    """`told` names the facts that the note has already. A question keeps its end, and an answer its beginning."""
    last = len(passage.utterances) - 1
    excerpts = [_excerpt(said, told, [-1] * (n < last) + [0] * (n > 0)) for n, said in enumerate(passage.utterances)]
    text = dialogue([Passage(tuple(excerpts))]).replace("\n", " ")
    return Sentence(
        SECTION_OF[heading], heading, text if last else text.removeprefix("Speaker: "), evidence([passage]), "source"
    )
