"""Transcripts from text and files, as passages."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from chronicle.core.errors import UnreadableError
from chronicle.core.turns import Turn, turns
from neural.conversation.passages import Passage, passages, utterances

MOST_WORDS = 60_000  # some six hours of talk
_SPEAKER_SUFFIX = re.compile(r"[_ .-](?:doctor|patient|clinician|gp)$", re.I)


def _turns(text: str) -> list[Turn]:
    """Words before the first label, or in a text without labels, belong to an unnamed speaker."""
    found = turns(text)
    if "ooTextFile" in text[:100] or text.startswith("WEBVTT") or (found and " --> " in text[:2000]):
        return found
    if not found and not re.sub(r"(?m)^[\w .]{1,30}:\s*$", "", text).strip():  # labels with nothing after them
        return []
    unlabelled = text.rfind("\n", 0, found[0].start) + 1 if found else len(text)
    blocks = re.compile(r"(?:[^\n]*\S[^\n]*\n?)+").finditer(text, 0, unlabelled)
    return [*(Turn("Speaker", *block.span()) for block in blocks), *found]


def passages_of(source: str, text: str) -> list[Passage]:
    return passages(utterance for turn in _turns(text) for utterance in utterances(source, text, turn))


def visits(paths: Sequence[Path]) -> list[list[Path]]:
    """One file is one visit, but for TextGrid files that differ only in a speaker's name at the end."""
    grouped: dict[Path, list[Path]] = {}
    for path in dict.fromkeys(paths):
        joint = path.with_name(_SPEAKER_SUFFIX.sub("", path.stem) + ".*")
        grouped.setdefault(joint if path.suffix.lower() == ".textgrid" else path, []).append(path)
    return list(grouped.values())


def visit_passages(texts: Mapping[str, str]) -> list[Passage]:
    """One visit's passages in time order, from its texts by name. Errors leave the file's name to the caller."""
    if sum(len(text.split()) for text in texts.values()) > MOST_WORDS:
        raise UnreadableError(f"it is longer than {MOST_WORDS:,} words; give one visit in each file")
    spoken = [(turn, source) for source, text in texts.items() for turn in _turns(text)]
    spoken.sort(key=lambda entry: entry[0].seconds or 0)
    found = passages(said for turn, source in spoken for said in utterances(source, texts[source], turn))
    if not found:
        raise UnreadableError("the transcript is empty, so there is no note to write")
    return found
