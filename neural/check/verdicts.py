"""The check: tie a sentence to passages of the source, then test it by rule and by entailment."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from grammars.concepts import lexicon
from neural.check import rules
from neural.check.entailment import Entails, Odds, entails
from neural.check.language import language_of
from neural.check.mentions import wordings
from neural.check.reading import PATIENT, Reading, read_passages, read_sentence
from neural.conversation.passages import Passage
from neural.conversation.pronouns import agreeing, narrated
from neural.words import figures, unspelt

MOST_PASSAGES = 4
FARTHEST_APART = 3  # passages
LEAST_SHARED = 0.5  # of a sentence's content words, for the evidence to count as being about it
MOSTLY_SHARED = 0.75  # below this, the wording is the model's own and entailment must vouch for it
WEAK_LEAST_SHARED = 0.85  # where there is no entailment model to vouch


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    near: Collection[int] = ()  # the passages that the model was shown; none for all
    heading: str = ""
    unfinished: str | None = None  # why it cannot stand, whatever it says

    def reading(self, language: str) -> Reading:
        """Two headings change what a sentence says: "Penicillin" under Allergies, "Diabetes" under Family history."""
        text = f"Allergies: {self.text}" if self.heading == "Allergies" else self.text
        return read_sentence(text, language, "family" if self.heading == "Family history" else PATIENT)


@dataclass(frozen=True, slots=True)
class Verdict:
    evidence: tuple[int, ...]  # places among the source's passages
    why: str | None  # None where it passed


def features(reading: Reading, broaden: bool = False) -> set[str]:
    found = {word.stem for word in reading.words if word.stem} | reading.meanings("times")
    found |= reading.meanings("figures") if broaden else set()
    for concept in (word.concept for word in reading.concepts if word.concept):
        found |= {f"={name}" for name in (concept.name, *(lexicon().ancestors(concept.name) if broaden else ()))}
    return found


class Checker:
    """One source, read once, against which any number of sentences can be checked."""

    def __init__(self, passages: Sequence[Passage], entailment: Entails = entails) -> None:
        self.passages, self._entails = passages, entailment
        self.language = language_of(" ".join(passage.text for passage in passages))
        self.readings = read_passages(passages, self.language)
        self._features = [features(reading, broaden=True) for reading in self.readings]
        self._counts = Counter(feature for found in self._features for feature in found)

    def _joined(self, places: Collection[int]) -> Reading:
        return Reading(self.language, [words for n in sorted(places) for words in self.readings[n].sentences])

    def _held(self, claim: Reading, near: Collection[int]) -> dict[int, set[str]]:
        """What each passage has of the claim. It may have a concept in pieces: "they removed my gallbladder"."""
        wanted = features(claim)
        pieces = [
            (f"={word.concept.name}", {part.stem for part in parts})
            for word in claim.concepts
            if word.concept and word.concept.kind != "drug"
            for parts in wordings(word.concept)
            if parts
        ]
        return {
            place: wanted & self._features[place] | {name for name, stems in pieces if stems <= self._features[place]}
            for place in near
        }

    def _evidence(self, claim: Reading, held: Mapping[int, set[str]]) -> list[int]:
        """Few passages that together hold the claim's rarest words, neighbours first."""
        wanted = features(claim)
        chosen: list[int] = []
        while len(chosen) < MOST_PASSAGES + len(claim.concepts) // 2:
            gains = {}
            for place, has in held.items():
                beside = any(abs(place - other) <= 2 for other in chosen)
                words = sum(not feature[0].isdigit() for feature in has)
                # One stray word or number from elsewhere in the talk is no evidence, but for an age.
                if wanted & has and (not chosen or beside or words > 1 or ("year" in has and len(has) > 1)):
                    rarity = (len(self.passages) / max(1, self._counts[feature]) for feature in sorted(wanted & has))
                    gains[place] = sum(map(math.log1p, rarity)) * (1.5 if beside else 1) + 0.1 * len(has)
            if not gains:
                break
            chosen.append(max(gains, key=gains.__getitem__))
            wanted -= held[chosen[-1]]
        return sorted(chosen)

    @staticmethod
    def _shared(claim: Reading, said: set[str]) -> float:
        content = [word for word in claim.words if word.stem]
        held = [word.stem in said or bool(word.concept and f"={word.concept.name}" in said) for word in content]
        return sum(held) / max(1, len(held))

    def _by_rule(self, claim: Claim) -> tuple[Verdict, float]:
        reading = claim.reading(self.language)
        everywhere = range(len(self.passages))
        held = self._held(reading, claim.near or everywhere)
        evidence = self._evidence(reading, held)
        shared = self._shared(reading, set().union(*(held[place] for place in evidence)))
        if shared < (LEAST_SHARED if self.language == "en" else WEAK_LEAST_SHARED):
            return Verdict(tuple(evidence), "support: too little of it is in the source"), shared
        fault = next(rules.faults(reading, self._joined(evidence), self._joined(everywhere)), None)
        return Verdict(tuple(evidence), claim.unfinished or fault), shared

    def _pair(self, claim: Claim, evidence: Sequence[int]) -> tuple[str, str]:
        """Both texts call the patient "the patient": the model takes "I fell" to contradict "she fell"."""
        said = [utterance for place in evidence for utterance in self.passages[place].utterances]
        premise = " ".join(narrated(utterance.text, utterance.role) for utterance in said)
        return figures(unspelt(premise)), figures(agreeing(claim.text, None))

    def check(self, claims: Sequence[Claim]) -> list[Verdict]:
        ruled = [self._by_rule(claim) for claim in claims]
        verdicts = [verdict for verdict, _ in ruled]
        passed = [n for n, verdict in enumerate(verdicts) if not verdict.why and self.language == "en"]
        odds = self._entails([self._pair(claims[n], verdicts[n].evidence) for n in passed])
        for n, its_odds in zip(passed, odds, strict=True):
            verdicts[n] = Verdict(verdicts[n].evidence, _doubt(its_odds, ruled[n][1], verdicts[n].evidence))
        return verdicts


def _doubt(odds: Odds, shared: float, evidence: Sequence[int]) -> str | None:
    # The model often doubts a sentence that is all in the source's own words, so there it must be surer.
    if odds.contradiction > (0.9 if shared < 1 else 0.99):
        return "entailment: the source seems to contradict it"
    # True words from distant places are easily joined into a false sentence.
    stitched = any(later - earlier > FARTHEST_APART for earlier, later in pairwise(evidence))
    if (shared < MOSTLY_SHARED and odds.entailment < 0.5) or (stitched and odds.entailment < 0.1):
        return "entailment: it does not follow from the source"
    return None
