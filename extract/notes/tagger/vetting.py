"""Which of the tagger's mentions are fit to be told as events."""

from extract.notes.tagger.features import TOKEN
from grammars.concepts import lexicon
from grammars.labels import rules
from grammars.labels.forms import by_form
from grammars.spelling import singular

# Endings of the Greek and Latin nouns that name diseases, and of the English words that never name a drug.
_DISEASE = ("ia", "ism", "sis", "mus", "tus", "spasm", "lapse", "gitation", "iculations")
_NO_DRUG = ("s", "ion", "ed", "ing", "ly", "y", "en", "ment")


def names_an_event(words: str, kind: str) -> bool:
    """The training corpus also labels "examination", "alert" and "removed", which no history should repeat."""
    *modifiers, head = TOKEN.findall(words.lower()) or [""]
    vague = rules.words("vague")
    if not head.isalpha() or lexicon().find_site(head):
        return False
    if head in vague or singular(head) in vague:
        # "Kawasaki disease" and "bronchial obstruction" are named by the word before.
        before = modifiers[-1] if modifiers else ""
        diseased = kind == "problem" and singular(head) in ("disease", "syndrome", "deficiency", "obstruction")
        return (
            diseased
            and len(before) > 4
            and before not in vague
            and not before.endswith(("ive", "ed", "ant", "ent", "ble"))
        )
    if formed := by_form(head):
        return formed.kind == kind
    if modifiers and lexicon().find(head, kind):
        return True
    if kind == "drug":
        return len(head) > 5 and not head.endswith(_NO_DRUG)
    return kind == "problem" and len(head) > 7 and head.endswith(_DISEASE)
