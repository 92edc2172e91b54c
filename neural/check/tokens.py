"""A sentence as tokens, with the lexicon's concepts found among them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache

from grammars.concepts import Concept, Lexicon, lexicon
from neural.check.language import phrases, words_of
from neural.words import figures, unspelt

_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_][^\W_]*|[,;:?%<>≤≥]")
_LONGEST_TERM = 6


def _ordinal(said: re.Match[str]) -> str:
    unit = phrases("en", "figures").at([said[2].lower()], 0)
    return f"{2 if said[1].lower() == 'twenty' else 3}{unit[1]}" if unit else said[0]


def tokens(text: str, language: str = "en") -> list[str]:
    """Words in their own case, numbers in figures, and the marks that matter."""
    text = unicodedata.normalize("NFC", text).replace("’", "'")
    if language == "en":
        text = re.sub(r"\bM ([GL])\b", lambda unit: f"m{unit[1].lower()}", text)
        text = re.sub(r"(?i)\b(twen|thir|for|fif|six|seven|eigh|nine)tie(?:s|th)\b", r"\1ty", text)
        text = re.sub(r"(?i)\b(\w+teen|eleven)th\b", r"\1", text)
        text = re.sub(r"(?i)\b(twenty|thirty)[ -](\w+(?:st|nd|rd|th))\b", _ordinal, text)
        text = unspelt(text)
        text = re.sub(r"(?i)\bnon-?(?=smok|tender|drink|distend|focal)", "non ", re.sub(r"(?i) ?n't\b", " nt", text))
        text = re.sub(r"(?i)\b(?:an?|last|past) (?=(?:hour|day|week|month|year)(?: ago| now| and)\b)", "1 ", text)
        text = re.sub(r"(?i)\b((?:in|for) (?:about )?)an? (?=(?:hour|day|week|month|year)\b)", r"\g<1>1 ", text)
        text = re.sub(r"(?<=\d)(?:st|nd|rd|th|'?s)\b", "", figures(text))
    else:
        text = re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"\b(\d\d?)\.(\d\d?)\.(?=\d\d|\s)", r"\1/\2/", text))
    return _TOKEN.findall(re.sub(r"(?<![\w.])\.(?=\d)", "0.", text))


@cache
def _terms(known: Lexicon) -> dict[tuple[str, ...], tuple[Concept, str]]:
    """Each form, with its concept and, where case matters, its spelling."""
    found: dict[tuple[str, ...], tuple[Concept, str]] = {}
    for form, concept, cased in sorted(known.terms(), key=lambda term: term[2]):
        words = _TOKEN.findall(form)
        found.setdefault(tuple(word.lower() for word in words), (concept, " ".join(words) if cased else ""))
    return found


def concepts(written: Sequence[str], language: str) -> Iterator[tuple[int, int, Concept]]:
    """The longest matches, left to right. In other languages only drugs have the same names."""
    terms, words = _terms(lexicon()), [word.lower() for word in written]
    uncased = list(written) == words  # speech recognition writes "copd"
    place = 0
    while place < len(words):
        end = place + 1
        for stop in range(min(len(words), place + _LONGEST_TERM), place, -1):
            key = tuple(words[place:stop])
            concept, spelling = terms.get(key) or terms.get((*key[:-1], key[-1].removesuffix("s"))) or (None, "")
            if concept is None and language != "en":
                concept, spelling = terms.get((*key[:-1], re.sub("[aęyu]$", "", key[-1]) + "e")) or (None, "")
            if concept is None or (language != "en" and (concept.kind != "drug" or spelling)):
                continue
            spoken = uncased and len(key) == 1 and key in terms and (len(spelling) > 2 or spelling == "CT")
            everyday = phrases("en", "everyday").at(words, place)
            if not spelling or " ".join(written[place:stop]).startswith(spelling) or (spoken and not everyday):
                yield place, stop, concept
                end = stop
                break
        place = end


def looks_like_a_drug(word: str) -> bool:
    return len(word) > 6 and word.endswith(tuple(words_of("en").drug_endings.split()))
