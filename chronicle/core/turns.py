"""Who said what in a conversation, as places in the text that was received."""

import re
from dataclasses import dataclass
from typing import Literal

Role = Literal["clinician", "patient", "other"]

_CLINICIAN = r"doctor|dr\.?(?: [\w'-]+){0,2}|gp|physician|clinician|provider|nurse|consultant|therapist|d|md|q"
_PATIENT = r"patient|pt|client|caller|p|a"
_OTHER = r"(?:patient|guest)[_ ]\w+|speaker[_ ]?\w{1,2}|s\d|wife|husband|daughter|son|mother|father|carer|interpreter"
_CLOCK = r"(?:[\[(]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?[\])]?[ \t]*)?"
_NAME = r"(?-i:[A-Z][\w'.-]*(?: [A-Z][\w'.-]*){0,2})"
_WHO = rf"(?:{_OTHER}|{_CLINICIAN}|{_PATIENT})(?:_\d)?"
_LABEL = re.compile(
    rf"^[ \t]*{_CLOCK}(?:\[(?P<a>{_WHO}|{_NAME})\]:?|\*\*(?P<b>{_WHO}|{_NAME}):?\*\*:?"
    rf"|(?P<c>{_WHO}|{_NAME})[ \t]*{_CLOCK}:|(?P<d>{_WHO}) [-\u2013] )[ \t]*",
    re.I | re.M,
)
_CUE = re.compile(r"^[\d:.,]+ --> [\d:.,]+.*\r?\n((?:.*\S.*(?:\n|\Z))+)", re.M)
_VOICE = re.compile(r"<v(?:\.\S+)? ([^>]+)>")
_TIER_OR_INTERVAL = re.compile(r'name = "([^"]*)"|xmin = ([\d.]+)\s+xmax = [\d.]+\s+text = "((?:[^"]|"")*)"')


@dataclass(frozen=True, slots=True)
class Turn:
    speaker: str
    start: int
    end: int
    seconds: float | None = None

    @property
    def role(self) -> Role:
        if re.fullmatch(rf"(?:{_CLINICIAN}|guest_clinician)(?:_\d)?", self.speaker, re.I):
            return "clinician"
        return "patient" if re.fullmatch(_PATIENT, self.speaker, re.I) else "other"


def turns(text: str) -> list[Turn]:
    """The turns of a labelled transcript, WebVTT, SubRip or TextGrid file; none for other text."""
    if "ooTextFile" in text[:100]:
        return _intervals(text)
    if " --> " in text[:2000]:
        return _cues(text)
    return _labelled(text)


def _speaker(label: re.Match[str]) -> str:
    return label[label.lastgroup or 0]


def _labelled(text: str) -> list[Turn]:
    labels = list(_LABEL.finditer(text))
    names = [_speaker(label) for label in labels]
    # A heading such as "Plan:" stands once; a speaker is a known role or speaks again.
    again = {name for name in set(names) if names.count(name) > 1}
    kept = [label for label in labels if _speaker(label) in again or re.fullmatch(_WHO, _speaker(label), re.I)]
    ends = [label.start() for label in kept[1:]] + [len(text)]
    return [
        Turn(_speaker(label), label.end(), label.end() + len(said))
        for label, end in zip(kept, ends, strict=False)
        if (said := text[label.end() : end].rstrip())
    ]


def _cues(text: str) -> list[Turn]:
    found, speaker = [], "Speaker"
    for cue in _CUE.finditer(text):
        start, said = cue.start(1), cue[1].rstrip().removesuffix("</v>")
        end = start + len(said)
        if voice := _VOICE.match(said):
            speaker, start = voice[1], start + voice.end()
        elif label := _LABEL.match(said):
            speaker, start = _speaker(label), start + label.end()
        found.append(Turn(speaker, start, end))
    return found


def _intervals(text: str) -> list[Turn]:
    found, speaker = [], "Speaker"
    for part in _TIER_OR_INTERVAL.finditer(text):
        if part[1] is not None:
            speaker = part[1] or speaker
        elif part[3].strip():
            found.append(Turn(speaker, part.start(3), part.end(3), float(part[2])))
    return sorted(found, key=lambda turn: turn.seconds or 0)
