"""What a word's own form says that it is: -ectomy, -itis, -mab."""

from grammars.labels import rules
from grammars.labels.named import Named
from grammars.spelling import british, singular

_LONGEST_ENDING = 12
_SHORTEST_STEM = 2


def by_form(word: str, kind: str | None = None) -> Named | None:
    word = word.lower()
    endings = rules.words("endings")
    if word in endings or not word.replace("-", "").isalpha():
        return None
    for form in (word, singular(word)):
        for length in range(min(_LONGEST_ENDING, len(form) - _SHORTEST_STEM), 2, -1):
            if meaning := endings.get("-" + form[-length:]):
                found, _, classes = meaning.partition(":")
                if found == "none" or kind not in (None, found) or form in endings:
                    return None
                return Named(found, british(form), tuple(filter(None, map(str.strip, classes.split(",")))))
    return None
