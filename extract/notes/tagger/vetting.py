"""Which of the tagger's mentions are fit to be told as events."""

from extract.notes.tagger.features import TOKEN
from grammars.concepts import lexicon
from grammars.labels import rules
from grammars.labels.forms import by_form
from grammars.spelling import singular

_NO_NOUN = ("ed", "ing", "ly", "al", "ic", "ar", "ive", "ous", "ary", "ory", "ior", "ble", "ent", "ant", "ful", "less")
_SHORTEST = {"drug": 6, "problem": 8, "intervention": 8, "investigation": 8}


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
    return len(head) >= _SHORTEST[kind] and not head.endswith(_NO_NOUN)
