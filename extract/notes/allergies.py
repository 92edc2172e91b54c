"""Allergies, their reactions, and statements that none is known."""

import re

from extract.notes.model import Mention, Note, Sentence, phrase
from grammars.concepts import lexicon

_ITEM = re.compile(r"(?:[^,;()/]|\([^)]*\)?)+")
_AND = re.compile(r" (?:and|&|or) ")
_NAME = re.compile(r"\W*((?:[a-z][a-z'-]+ ?){1,3})")


def read_allergies(note: Note, sentence: Sentence, found: list[Mention]) -> list[Mention]:
    """The sentence's mentions, with substances made allergies and their reactions taken in."""
    low, listed = note.low, sentence.section == "allergy"
    words = low[sentence.start : sentence.end]
    if not listed and not any(hint in words for hint in ("allerg", "nkda", "nka", "intoleran", "anaphyla", "out in")):
        return found
    none = phrase("no_allergies").pattern.search(low, sentence.start, sentence.end)
    none = none or (phrase("none_listed").starts(low, sentence.start) if listed else None)
    made: list[Mention] = []
    if none and not phrase("other_allergies").within(words):
        about = re.search(r"drug|medic|nkda|food", f"{none[0]} {sentence.heading}")
        name = "allergies" if not about else "food allergies" if about[0] == "food" else "drug allergies"
        made.append(Mention(*none.span(), "allergy", name, ("none known",), status="absent", cue="none"))
    if listed and not none and not phrase("allergy_talk").within(words):
        if sentence.heading or sentence.item or len(words) < 60:
            made += _listed(note, sentence.start, sentence.end, found)
        return made if made or sentence.heading or sentence.opens_line else found
    for cue in phrase("allergic_to").pattern.finditer(low, sentence.start, sentence.end):
        stop = phrase("allergy_end").pattern.search(low, cue.end(), sentence.end)
        made += _listed(note, cue.end(), stop.start() if stop else sentence.end, found, first_only=True)
        for allergy in made[-1:] if "intoleran" in cue[0] else ():
            allergy.attributes["type"] = "intolerance"
        if "intoleran" in cue[0]:  # an intolerance of treatment is told as the treatment and its effect
            made = [m for m in made if not any(d.start == m.start and d.has("anticancer") for d in found)]
    for cue in phrase("allergy_after").pattern.finditer(low, sentence.start, sentence.end):
        drug = next((m for m in found if m.kind == "drug" and 0 <= cue.start() - m.end <= 1), None)
        other = phrase("allergen").ends(low, cue.start())
        if drug or other:
            start, end = (drug.start, drug.end) if drug else other.span() if other else (0, 0)
            name = drug.name if drug else low[start:end].strip()
            reaction = next(
                (m.name for m in found if m.kind == "problem" and m.start > cue.start() and m.end == cue.end()), None
            )
            reactions = {"reaction": reaction} if reaction else {}
            made.append(Mention(start, cue.end(), "allergy", _substance(name), attributes=reactions))
    kept = [m for m in found if not any(one.left < m.end and m.start < one.right for one in made)]
    kept = [m for m in kept if not re.fullmatch(r"(?:drug )?allerg\w+", low[m.start : m.end])]
    return sorted(made + ([] if listed else kept), key=lambda mention: mention.start)


def _listed(note: Note, start: int, end: int, found: list[Mention], first_only: bool = False) -> list[Mention]:
    """With `first_only`, words that are not known substances count only at the head of the list."""
    made: list[Mention] = []
    for item in _ITEM.finditer(note.low, start, end):
        inside = [m for m in found if item.start() <= m.start < item.end()]
        drugs = [m for m in inside if m.kind != "problem"]
        allergens = list(phrase("allergen").pattern.finditer(note.low, *item.span()))
        new = [Mention(m.start, m.end, "allergy", m.name) for m in drugs if m.kind == "drug"]
        for match in allergens:
            if not any(m.start < match.end() and match.start() < m.end for m in new):
                new.append(Mention(*match.span(), "allergy", _substance(match[0])))
        if not new and not (first_only and made) and (name := _unknown(note, item, inside)):
            new.append(name)
        reactions = [m for m in inside if m.kind == "problem" and not any(m.start == one.start for one in new)]
        if first_only and made and not new and not phrase("reaction_link").starts(note.low, item.start()):
            break
        made += sorted(new, key=lambda mention: mention.start)
        for reaction in reactions if made else ():
            owner = next((m for m in reversed(made) if m.start < reaction.start), made[-1])
            known = owner.attributes.get("reaction")
            owner.attributes["reaction"] = f"{known} and {reaction.name}" if known else reaction.name
            if not any(owner.start < m.start < reaction.start for m in made):
                owner.right = max(owner.right, reaction.end)
    return made


def _unknown(note: Note, item: re.Match[str], inside: list[Mention]) -> Mention | None:
    name = _NAME.match(note.low, *item.span())
    if not name:
        return None
    stop = phrase("not_substance").pattern.search(note.low, *name.span(1))
    end = min([name.end(1), *(m.start for m in inside), *([stop.start()] if stop else [])])
    words = _AND.split(note.low[name.start(1) : end])[0].strip(" -")
    if len(words) < 3:
        return None
    return Mention(name.start(1), name.start(1) + len(words), "allergy", _substance(words))


def _substance(words: str) -> str:
    concept = lexicon().find(words, "drug") or lexicon().find(words, "allergy")
    return "penicillin" if words == "pen" else concept.name if concept else words
