"""Timed transcripts (TextGrid, WebVTT, SubRip) as one plain conversation, even where each speaker has a file."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from chronicle.core.terms import Evidence
from chronicle.core.turns import turns

_SPEAKER = re.compile(r"(?i)[-_. ](doctor|dr|gp|clinician|nurse|patient|pt|speaker[-_ ]?\w)(?=\.\w+$)")
_CUE_TIME = re.compile(r"(?:(\d+):)?(\d\d):(\d\d)[.,](\d+) --> [^\n]*\n[^\n]*\Z")
_TAG = re.compile(r"</?[A-Za-z][^>\n]{0,30}>")


def is_timed(text: str) -> bool:
    return "ooTextFile" in text[:100] or bool(re.search(r"^[\d:.,]+ --> [\d:.,]+", text[:2000], re.M))


def conversation_of(name: str) -> str:
    """The name that the files of one conversation share."""
    return _SPEAKER.sub("", name)


@dataclass(frozen=True, slots=True)
class Conversation:
    text: str
    starts: list[int]  # where each run of words starts in the text
    places: list[tuple[str, int, int]]  # and its file, start and end

    def original(self, evidence: Evidence, texts: dict[str, str]) -> Evidence:
        """The same words, as a place in the file that was received."""
        index = max(0, bisect_right(self.starts, evidence.start or 0) - 1)
        name, first, last = self.places[index]
        start = min(last, first + max(0, (evidence.start or 0) - self.starts[index]))
        end = max(start, min(last, first + (evidence.end or 0) - self.starts[index]))
        return Evidence(source=name, start=start, end=end, quote=texts[name][start:end])


def merged(texts: dict[str, str]) -> Conversation:
    said = []
    for name, text in texts.items():
        by_file = _SPEAKER.search(name)
        for turn in turns(text):
            cue = _CUE_TIME.search(text, max(0, turn.start - 200), turn.start)
            seconds = int(cue[1] or 0) * 3600 + int(cue[2]) * 60 + float(f"{cue[3]}.{cue[4]}") if cue else turn.seconds
            speaker = by_file[1].title() if by_file and turn.role == "other" else turn.speaker
            said.append((seconds or 0, name, turn.start, turn.end, speaker))
    pieces: list[str] = []
    starts, places, length, last = [], [], 0, None
    for _, name, start, end, speaker in sorted(said):
        label = " " if speaker == last else ("\n" if pieces else "") + f"{speaker}: "
        words = _TAG.sub(lambda tag: " " * len(tag[0]), texts[name][start:end]).replace("\n", " ")
        starts.append(length + len(label))
        places.append((name, start, end))
        pieces += [label, words]
        length, last = length + len(label) + len(words), speaker
    return Conversation("".join(pieces), starts, places)
