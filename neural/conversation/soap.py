"""A visit into a SOAP note: retrieve, write chunk by chunk, check, and quote what would otherwise be lost."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from chronicle.core.source import Draft
from neural.check.language import weakness
from neural.check.quantities import intervals
from neural.check.reading import Reading
from neural.check.sifting import Sifted, claims, ended, evidence, sift
from neural.check.verdicts import Checker, Claim, features
from neural.conversation.headings import INSTRUCTION, SECTION_OF, heading_named
from neural.conversation.passages import CHUNK_WORDS, chunk_places, dialogue
from neural.conversation.pronouns import agreeing, sex_in, without_unspoken_names
from neural.conversation.quoting import facts, heading_of, quoted, says_nothing, untold, with_broader
from neural.conversation.retrieval import relevance
from neural.conversation.transcript import passages_of
from neural.generation.writer import Search, Writes, Written
from neural.note import EXTRACTIVE, Note, Sentence

KEPT_SHARE = 0.8  # of the passages, by relevance
SHORT_VISIT = 20  # passages, up to which nothing is dropped
SEARCH = Search(persistence=2)  # left to itself, the model stops with half of a chunk untold
SECOND_CHUNK_WORDS = 120
_TOLD = re.compile(r"(?:He|She|The patient) (?:denies|reports|states|has had)\b")  # which is no plan
_ORDER = list(SECTION_OF)


def retrieved(checker: Checker) -> list[int]:
    places = range(len(checker.passages))
    if len(places) <= SHORT_VISIT:
        return list(places)
    scores = relevance([passage.text for passage in checker.passages])
    return sorted(sorted(places, key=lambda place: -scores[place])[: round(KEPT_SHARE * len(places))])


def _claims(written: Written, near: Sequence[int]) -> list[Claim]:
    found, heading = [], "History"
    for row in written.text.splitlines():
        label, _, rest = row.partition(":")
        if named := label.strip() if label.strip() in SECTION_OF else heading_named(label):
            heading, row = named, rest
        for claim in claims(heading, row, near):
            found.append(replace(claim, heading="History") if heading == "Plan" and _TOLD.match(claim.text) else claim)
    return ended(found, written)


def write(
    checker: Checker,
    model: Writes,
    places: Sequence[int],
    instruction: str = INSTRUCTION,
    search: Search = SEARCH,
    words: int = CHUNK_WORDS,
) -> list[Claim]:
    """What the model makes of these passages, not yet checked."""
    runs = chunk_places(checker.passages, places, words)
    written = model.write(instruction, [dialogue([checker.passages[n] for n in run]) for run in runs], search)
    return [claim for run, one in zip(runs, written, strict=True) for claim in _claims(one, run)]


def in_order(sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
    return tuple(sorted(sentences, key=lambda sentence: (_ORDER.index(sentence.heading), sentence.by)))


def _quotes(checker: Checker, headings: dict[int, str], kept: Sequence[Claim] = ()) -> list[Sentence]:
    """A passage's own cues place it. Without any, it goes where the sentence that it stands in for would have gone."""
    told = with_broader(fact for claim in kept for fact in facts(claim.reading(checker.language)))
    found = []
    for place in sorted(headings):
        passage, reading = checker.passages[place], checker.readings[place]
        own = heading_of(passage, reading, place / len(checker.passages))
        untold_names = {name for name, _, _ in facts(reading) - told}
        heading = (headings[place] or own) if own == "History" else own
        found.append(quoted(passage, heading, {name for name, _, _ in told} - untold_names))
        told |= with_broader(facts(reading))
    return found


def _complaint(checker: Checker) -> set[int]:
    """The patient's first words about a symptom, which are why they came."""
    for place, (passage, reading) in enumerate(zip(checker.passages, checker.readings, strict=True)):
        if passage.utterances[-1].role == "patient" and any(
            word.concept or word.stem == "pain" for word in reading.words
        ):
            return {place}
    return set()


def extractive(file: str, checker: Checker, reason: str = "") -> Note:
    """The passages that hold clinical facts, with the clinician's findings and plans. It needs no model."""
    count = len(checker.passages)
    chosen = set(untold(checker.readings, ()))
    for place, (passage, reading) in enumerate(zip(checker.passages, checker.readings, strict=True)):
        told = reading.meanings("headings") and heading_of(passage, reading, place / count) != "History"
        if told and len(features(reading)) >= 3 and not says_nothing(reading):
            chosen.add(place)
    chosen |= _complaint(checker)
    # The word lists are English; elsewhere, and in talk they know nothing of, choosing would lose things.
    places = chosen if chosen and checker.language == "en" else range(count)
    notice = f"This note is extractive: it quotes {len(places)} of the transcript's {count} passages. {reason}"
    return Note(file, EXTRACTIVE, in_order(_quotes(checker, dict.fromkeys(places, ""))), (), (notice.strip(),))


def _about_the_patient(found: Sequence[Claim], checker: Checker) -> list[Claim]:
    """Without the name and the sex that the model guessed."""
    talk = dialogue(checker.passages)
    sex = sex_in(talk)
    return [
        claim
        if claim.heading == "Family history" or checker.language != "en"
        else replace(claim, text=agreeing(without_unspoken_names(claim.text, talk), sex))
        for claim in found
    ]


def _wanting(checker: Checker, sifted: Sifted) -> dict[int, str]:
    """The passages whose content the kept sentences lack, with a heading where a withheld sentence gave one."""
    told = [claim.reading(checker.language) for claim, _ in sifted.kept]
    words = set().union(*map(features, told))
    lost = {n: heading for n, heading in sifted.lost.items() if _mostly_new(checker.readings[n], words)}
    return dict.fromkeys(untold(checker.readings, set().union(*map(facts, told)), lost), "") | lost


def _coming_back(checker: Checker, kept: Sequence[Claim]) -> dict[int, str]:
    """The last passage for each time to come back that the kept sentences do not give."""
    told = set().union(*(intervals(claim.reading(checker.language)) for claim in kept))
    places = {time: n for n, reading in enumerate(checker.readings) for time in intervals(reading) - told}
    return dict.fromkeys(places.values(), "")


def checked(file: str, checker: Checker, model: Writes, retrieve: bool = True) -> Note:
    passages, language = checker.passages, checker.language
    places = retrieved(checker) if retrieve and language == "en" else list(range(len(passages)))
    sifted = sift(_about_the_patient(write(checker, model, places), checker), checker)
    if len(passages) > SHORT_VISIT and (again := sorted(_wanting(checker, sifted))):
        # Shown only what it left out or got wrong, the model often manages it.
        second = write(checker, model, again, words=SECOND_CHUNK_WORDS)
        sifted = sift(_about_the_patient(second, checker), checker, sifted)
        places = sorted({*places, *again})
    kept = [
        Sentence(SECTION_OF[claim.heading], claim.heading, claim.text, evidence(passages[n] for n in cited), "model")
        for claim, cited in sifted.kept
    ]
    standing = [claim for claim, _ in sifted.kept]
    quotes = _quotes(checker, _coming_back(checker, standing) | _wanting(checker, sifted), standing)
    if not kept and not quotes:
        return replace(
            extractive(file, checker, "Nothing that the model wrote passed."), withheld=tuple(sifted.withheld)
        )
    aside = f"The model saw {len(places)} of {len(passages)} passages; retrieval set the others aside."
    notices = [aside if len(places) < len(passages) else None, weakness(language)]
    return Note(file, model.name, in_order(kept + quotes), tuple(sifted.withheld), tuple(filter(None, notices)))


def _mostly_new(reading: Reading, told: set[str]) -> bool:
    own = features(reading)
    return not says_nothing(reading) and 2 * len(own - told) >= max(len(own), 6)


def drafts(text: str, model: Callable[[], Writes]) -> list[Draft]:
    """The model's checked sentences about a text, for the rules to read."""
    checker = Checker(passages_of("", text))
    if not checker.passages or checker.language != "en":
        return []
    note = checked("", checker, model())
    return [
        Draft(sentence.text, tuple((at.start or 0, at.end or 0) for at in sentence.evidence), sentence.heading)
        for sentence in note.sentences
        if sentence.by == "model"
    ]
