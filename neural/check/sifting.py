"""From what a model wrote to what may stand: checked sentences, the withheld, and the source's words in their place."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from chronicle.core.terms import Evidence
from neural.check.reading import Reading
from neural.check.verdicts import Checker, Claim, features
from neural.conversation.passages import Passage
from neural.generation.writer import Written
from neural.note import Withheld
from neural.words import sentences

_LEAST_IN_COMMON = 3  # words and concepts, for a passage to stand in for a sentence


@dataclass(slots=True)
class Sifted:
    kept: list[tuple[Claim, tuple[int, ...]]] = field(default_factory=list)  # each with its passages
    withheld: list[Withheld] = field(default_factory=list)
    lost: dict[int, str] = field(default_factory=dict)  # the passages behind withheld lines, with their heading


def claims(heading: str, text: str, near: Sequence[int]) -> list[Claim]:
    return [Claim(sentence, near, heading) for sentence in sentences(text)]


def ended(found: list[Claim], written: Written) -> list[Claim]:
    """Mark the unfinished end of a text that was stopped: half a sentence can say the opposite of the whole."""
    if written.ending == "finished" or not found or re.search(r"[^\d]\.$", found[-1].text):
        return found
    why = "loop: the model began to repeat itself" if written.ending == "loop" else "length: the model was cut short"
    return [*found[:-1], replace(found[-1], unfinished=why)]


def _content(reading: Reading) -> set[tuple[str, str, str]]:
    return {(word.stem, word.stance, word.owner) for word in reading.words if word.stem}


def sift(found: Sequence[Claim], checker: Checker, earlier: Sifted | None = None) -> Sifted:
    """A sentence that only repeats one that stands is dropped, not withheld: nothing is lost."""
    sifted = earlier or Sifted()
    said = [(claim.heading, _content(claim.reading(checker.language))) for claim, _ in sifted.kept]
    for claim, verdict in zip(found, checker.check(found), strict=True):
        reading = claim.reading(checker.language)
        content = _content(reading)
        if not verdict.why:
            if any(content == other or (heading == claim.heading and content < other) for heading, other in said):
                continue
            said.append((claim.heading, content))
            sifted.kept.append((claim, verdict.evidence))
            continue
        sifted.withheld.append(Withheld(claim.text, verdict.why))
        wanted = features(reading)
        for place in verdict.evidence:
            if len(wanted & features(checker.readings[place])) >= min(_LEAST_IN_COMMON, len(wanted)):
                sifted.lost.setdefault(place, claim.heading)
    sifted.withheld = list({item.text: item for item in sifted.withheld}.values())
    return sifted


def evidence(passages: Iterable[Passage]) -> tuple[Evidence, ...]:
    return tuple(
        Evidence(source=said.source, start=said.start, end=said.end, quote=said.quote)
        for passage in passages
        for said in passage.utterances
    )
