"""Who else a note speaks of by name, and the patient's sex."""

import re

from chronicle.core.person import Person
from extract.notes.model import Note, phrase

_NAME = re.compile(r"\b[A-Z][^\W\dA-Z]{2,}\b")


def other_people(note: Note, person: Person | None) -> dict[str, str]:
    """From "his wife Maureen", "Bríd (wife)" and "Maureen, who has ...", so that their illnesses stay theirs."""
    own = [word[:3] for word in (person.name or "").lower().split()] if person else []
    found: dict[str, str] = {}
    for name in _NAME.finditer(note.text):
        word = name[0].lower()
        if word[:3] in own or word in found or phrase("no_first_name").whole(word):
            continue
        if said := phrase("kin_before_name").ends(note.low, name.start()) or phrase("kin_after_name").starts(
            note.low, name.end()
        ):
            found[word] = said["kin"]
        elif (
            own
            and phrase("who_is_ill").starts(note.low, name.end())
            and phrase("third_party").ends(note.low, name.start())
        ):
            found[word] = "relative"
    # A word that is also written in lower case is no name.
    return {word: kin for word, kin in found.items() if not re.search(rf"\b{word}\b", note.text)}


def is_personal(note: Note) -> bool:
    """Whether it is written by the patient or to the patient, so that "she" and "he" are other people."""
    own, others = (len(phrase(name).pattern.findall(note.low[:4000])) for name in ("of_oneself", "of_another"))
    return own >= 4 and own > 3 * others


def sex_of(note: Note) -> str | None:
    female, male = (len(phrase(name).pattern.findall(note.low[:4000])) for name in ("of_a_woman", "of_a_man"))
    return "female" if female > 2 * male else "male" if male > 2 * female else None
