"""What the tagger sees of a word: its letters, its shape, and what the lexicon makes of it."""

import re
from collections import defaultdict
from functools import cache

from grammars.concepts import lexicon
from grammars.labels.forms import by_form

TOKEN = re.compile(r"[^\W_]+|\S")
KINDS = ("problem", "investigation", "intervention", "drug")
TERM_KINDS = (*KINDS, "assessment", "site")


class Gazetteer:
    def __init__(self) -> None:
        known = lexicon()
        forms = [(form, concept.kind, cased) for form, concept, cased in known.terms()]
        forms += [
            (label, concept.kind, False)
            for concept in known.concepts.values()
            for label in concept.labels
            if " " not in label
        ]
        forms += [(form, "site", False) for form in known.sites]
        self._phrases: dict[tuple[str, ...], int] = {}
        self._longest: dict[str, int] = {}
        self._roles: defaultdict[str, set[str]] = defaultdict(set)
        for form, kind, cased in forms:
            if kind not in TERM_KINDS:
                continue
            words = TOKEN.findall(form.lower())
            self._phrases.setdefault(tuple(TOKEN.findall(form) if cased else words), TERM_KINDS.index(kind) + 1)
            self._longest[words[0]] = max(self._longest.get(words[0], 0), len(words))
            self._roles[words[-1]].add(f"{'is' if len(words) == 1 else 'ends'} {kind}")
            for word in words[:-1]:
                self._roles[word].add(f"in {kind}")

    def terms(self, words: list[str]) -> list[int]:
        """For each word, the number of the kind of term that it lies in; 0 for none."""
        lower = [word.lower() for word in words]
        found, done = [0] * len(words), 0
        for start, word in enumerate(lower):
            if start >= done and word in self._longest:
                for end in range(min(start + self._longest[word], len(words)), start, -1):
                    if kind := self._phrases.get(tuple(lower[start:end])) or self._phrases.get(tuple(words[start:end])):
                        found[start:end], done = [kind] * (end - start), end
                        break
        return found

    def features(self, word: str) -> list[str]:
        lower = re.sub(r"\d", "0", word.lower())
        shape = re.sub(
            r"(.)\1\1+",
            r"\1\1",
            "".join("X" if c.isupper() else "x" if c.isalpha() else c for c in re.sub(r"\d", "0", word)),
        )
        found = [f"word {lower}", f"shape {shape}", f"length {min(len(word) // 2, 6)}"]
        found += [f"ending {lower[-size:]}" for size in (2, 3, 4, 5) if len(lower) > size]
        found += [f"opening {lower[:size]}" for size in (3, 4, 6) if len(lower) > size]
        found += sorted(self._roles.get(word.lower(), ()))
        if len(lower) > 5 and (formed := by_form(lower)):
            found.append(f"form {formed.kind}")
        return found


@cache
def gazetteer(site_folder: str) -> Gazetteer:
    return Gazetteer()
