"""Entries of a treatment log that name no drug: "Cycle 2 given" is a cycle of the regimen named above."""

from extract.notes.model import Mention, Note, Sentence, phrase
from extract.notes.numerals import number
from grammars.concepts import lexicon


def unnamed_cycle(note: Note, sentence: Sentence) -> list[Mention]:
    low = note.low
    cycle = phrase("cycle").pattern.search(low, sentence.start, sentence.end) if note.regimen else None
    if not cycle:
        return _numbered_row(note, sentence)
    before = low[max([sentence.start, *(t.end for t in sentence.times if t.end <= cycle.start())]) : cycle.start()]
    rest = low[cycle.end() : sentence.end]
    opens = not before.strip(" -:|,") and phrase("cycle_alone").starts(rest)
    if not (opens or (phrase("cycle_given").starts(rest) and not phrase("other_cycle").ends(before))):
        return []
    if any(m.has("anticancer") and m.start < cycle.start() for m in sentence.mentions):
        return []
    count = str(number(cycle["count"] or cycle["ordinal"] or cycle["short"]))
    return [Mention(*cycle.span(), m.kind, m.name, m.classes, {"cycle": count}) for m in note.regimen]


def _numbered_row(note: Note, sentence: Sentence) -> list[Mention]:
    """In "3  18/04/23  Full dose", under a regimen, the number is the cycle."""
    row = phrase("cycle_row").pattern.match(note.low, sentence.start, sentence.end) if sentence.opens_line else None
    if not row or phrase("not_given").pattern.search(note.low, sentence.start, sentence.end):
        return []
    return [Mention(*row.span(1), m.kind, m.name, m.classes, {"cycle": row[1]}) for m in note.regimen]


def note_regimen(note: Note, sentence: Sentence) -> None:
    """The regimen is the one last given a cycle, or else the first that the note names."""
    for group in sentence.groups:
        drugs = [m for m in group.members if m.kind == "drug" and m.has("anticancer") and not m.has("endocrine")]
        drugs = [
            m
            for m in drugs
            if (m.real or m.cue == "section") and not (m.past or m.whole or m.action in ("stop", "complete"))
        ]
        known = {m.name for m in note.regimen} | {part for m in note.regimen for part in _parts(m)}
        if (
            drugs
            and sentence.section not in ("history", "treatment", "diagnosis")
            and (not known or ("cycle" in drugs[0].attributes and drugs[0].name not in known))
        ):
            note.regimen = drugs


def _parts(mention: Mention) -> tuple[str, ...]:
    concept = lexicon().get(mention.name)
    return concept.parts if concept else ()
