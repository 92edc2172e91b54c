"""A transcript as passages: sentences, with each question kept beside its answer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from chronicle.core.turns import Role, Turn

CHUNK_WORDS = 200
LONGEST_SENTENCE = 60  # words; speech recognition often gives no punctuation at all
_LABELS = {"clinician": "Doctor", "patient": "Patient", "other": "Speaker"}
_FILLER = re.compile(
    r"</?UNSURE>|<\w+/>|(?<!-)\b(?:u+[hm]+|er+m|er(?![ /]+(?:pos|neg|pr\b))(?=,)|hmm+)\b(?![-'])\s*,?|\b\w{1,3}-(?=\s)",
    re.I,
)
_NOD = re.compile(r"(?:\W|ok(?:ay)?|alright|all right|great|good|sure|right|so|oh|thanks?|you|perfect|and|well)*", re.I)
_ASKS = re.compile(r"\?|\b(?:(?:do|did|have|are|can) you|any|how (?:long|often|about|is|are)|what about)\b", re.I)


@dataclass(frozen=True, slots=True)
class Utterance:
    """One sentence of one speaker. `text` is tidied; `start` and `end` are its place in `source`."""

    source: str
    role: Role
    start: int
    end: int
    quote: str
    text: str

    @property
    def asks(self) -> bool:
        return self.role != "patient" and bool(_ASKS.search(self.text))


@dataclass(frozen=True, slots=True)
class Passage:
    utterances: tuple[Utterance, ...]

    @property
    def text(self) -> str:
        return " ".join(utterance.text for utterance in self.utterances)


def tidy(said: str) -> str:
    said = " ".join(_FILLER.sub(" ", said).split())
    said = re.sub(r" (?=[,.?!]|n't\b)|(?<=\bgon) (?=na\b)|(?<=\bwan) (?=na\b)", "", said)
    said = re.sub(r"\b((?:[a-z']+ )?[a-z']+)(?:,? \1\b)+", r"\1", said, flags=re.I)
    return re.sub(r"^[\s,.]+|,(?=[,.?])", "", said)


def utterances(source: str, text: str, turn: Turn) -> Iterator[Utterance]:
    words = list(re.compile(r"\S+").finditer(text, turn.start, turn.end))
    first = 0
    for n, word in enumerate(words):
        closes = word[0][-1] in ".?!" and not re.fullmatch(r"(?i)(mrs?|ms|dr|\w)\.|\.{2,}", word[0])
        if closes or n == len(words) - 1 or n - first >= LONGEST_SENTENCE:
            start, end, first = words[first].start(), word.end(), n + 1
            if said := tidy(text[start:end]):
                yield Utterance(source, turn.role, start, end, text[start:end], said)


def passages(spoken: Iterable[Utterance]) -> list[Passage]:
    groups: list[list[Utterance]] = []
    for utterance in spoken:
        answers = bool(groups) and groups[-1][-1].asks and utterance.role != groups[-1][-1].role
        if answers:
            groups[-1].append(utterance)
        elif not _NOD.fullmatch(utterance.text) and utterance.text.lower().strip(" .") not in ("mm-hmm", "yeah"):
            groups.append([utterance])
    return [Passage(tuple(group)) for group in groups]


def chunk_places(found: Sequence[Passage], places: Sequence[int], words: int = CHUNK_WORDS) -> list[list[int]]:
    """Runs of about equal length that cover all these places, so that no visit is cut off."""
    sizes = [len(found[place].text.split()) for place in places]
    share = sum(sizes) / max(1, round(sum(sizes) / words))
    runs: dict[int, list[int]] = {}
    before = 0
    for place, size in zip(places, sizes, strict=True):
        runs.setdefault(int((before + size / 2) // share), []).append(place)
        before += size
    return list(runs.values())


def chunks(found: Sequence[Passage], words: int = CHUNK_WORDS) -> list[list[Passage]]:
    return [[found[place] for place in run] for run in chunk_places(found, range(len(found)), words)]


def dialogue(run: Sequence[Passage]) -> str:
    lines: list[str] = []
    role = None
    for utterance in (utterance for passage in run for utterance in passage.utterances):
        if utterance.role == role:
            lines[-1] += f" {utterance.text}"
        else:
            role = utterance.role
            lines.append(f"{_LABELS[role]}: {utterance.text}")
    return "\n".join(lines)
