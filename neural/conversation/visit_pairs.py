"""Training pairs from visits: each chunk of talk with the note's lines that it supports.

Notes say things that nobody said aloud. Training on those lines teaches a model to invent, so they are left out.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from chronicle.core.errors import UnreadableError
from chronicle.core.turns import turns
from neural.conversation.headings import INSTRUCTION, SECTION_OF, heading_named
from neural.conversation.passages import chunks, dialogue, passages, utterances
from neural.conversation.pronouns import without_unspoken_names
from neural.training.pairs import Pair, read_rows
from neural.words import numbers, sentences, stems

LEAST_SUPPORT = 0.45  # share of a line's content words that its chunk must hold
_PLAN_LABEL = re.compile(r"(?:Additional Testing|Medical Treatment|Specialist Referrals?|Patient Education[^:]*):\s*")
_RELATIVE = re.compile(r"\b(?:mother|father|brother|sister|parents|family history|grand(?:mo|fa)ther|aunt|uncle)", re.I)


def note_lines(note: str) -> Iterator[tuple[str, str]]:
    """Each sentence of a note, with its heading."""
    heading = "History"
    for raw in note.splitlines():
        line = re.sub(r"^\W*(?:\d\.\s+)?(?:Medical Reasoning:\s*)?", "", raw).strip()
        if named := heading_named(line):
            heading = named
            continue
        label = _PLAN_LABEL.match(line)
        for sentence in sentences(line[label.end() :] if label else line):
            of_family = heading == "Social history" and _RELATIVE.search(sentence)
            if sentence[-1] in '."”' or len(sentence.split()) > 2:
                yield "Plan" if label else "Family history" if of_family else heading, sentence


def _pairs(row: Mapping[str, str], group: str) -> Iterator[Pair]:
    talk = row["dialogue"]
    spoken = [utterance for turn in turns(talk) for utterance in utterances("", talk, turn)]
    inputs = [dialogue(run) for run in chunks(passages(spoken))]
    note = row.get("note") or f"{row.get('section_header', '')}\n{row.get('section_text', '')}"
    targets: list[dict[str, list[str]]] = [{} for _ in inputs]
    for heading, sentence in note_lines(note) if inputs else ():
        support = [
            len(stems(line) & stems(text)) / max(1, len(stems(line))) * (numbers(line) <= numbers(text))
            for text in inputs
            for line in [without_unspoken_names(sentence, text)]
        ]
        # Plans are said last, and complaints first.
        order = range(len(inputs))
        best = max(reversed(order) if SECTION_OF[heading] != "Subjective" else order, key=support.__getitem__)
        line = without_unspoken_names(sentence, inputs[best])
        if support[best] >= LEAST_SUPPORT and not any(line in lines for lines in targets[best].values()):
            targets[best].setdefault(heading, []).append(line)
    for text, target in zip(inputs, targets, strict=True):
        if target:
            yield Pair(text, "\n".join(f"{h}: {' '.join(lines)}" for h, lines in target.items()), INSTRUCTION, group)


def visit_pairs(path: Path) -> Iterator[Pair]:
    for number, row in enumerate(read_rows(path), 1):
        if "dialogue" not in row or not {"note", "section_text"} & row.keys():
            raise UnreadableError(f"{path}: it needs the columns 'dialogue' and 'note' (or 'section_text')")
        yield from _pairs(row, f"{path.stem}:{number}")
