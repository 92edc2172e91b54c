"""A label's own words, made fit for the middle of a sentence."""

import re

from grammars.concepts import Concept, lexicon
from grammars.labels import rules
from grammars.spelling import british

SIDE = re.compile(
    r"\b(left|right|bilateral|both)(?:[- ]sided)?\b"
    r"(?![- ](?:(?:upper|lower) quadrant|ventric|atri|heart|bundle|to|and|or)\w*)",
    re.I,
)
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_TERM = 6


def prose(label: str) -> str:
    """Lower case and British spelling, but for eponyms, abbreviations and letters such as the B of hepatitis B."""
    kept = rules.words("capitals")
    shouted = label.isupper() and ((len(label) > 5 and not label.isalnum()) or (label.isalpha() and len(label) > 4))

    def recased(found: re.Match[str]) -> str:
        word, before, after = found[0], label[: found.start()], label[found.end() :]
        if word.lower() in kept:
            return word.capitalize() if kept[word.lower()] == "name" else word.upper()
        if after[:2] in ("'s", "’s") and word.istitle():
            return word
        if len(word) == 1 or after[:1].isdigit():
            article = word == "A" and not before and after[:1] == " "
            return word.lower() if article or before.endswith(("'", "’")) else word
        if word.isupper():
            return word.lower() if shouted or len(word) > 6 else word
        return (
            word
            if len(word) <= 5 and not word[1:].islower() and not re.match("[A-Z]{3}[a-z]{2}", word)
            else word.lower()
        )

    text = british(_WORD.sub(recased, label))
    return re.sub(r"\s+([,;])", r"\1", text.replace("[", "(").replace("]", ")")).strip(" .,;:_")


def without_side(label: str) -> tuple[str, str | None]:
    sides = {side.lower().replace("both", "bilateral") for side in SIDE.findall(label)}
    if len(sides) != 1:
        return label, None
    return " ".join(SIDE.sub("", label).replace("()", "").split()).strip(" ,-"), sides.pop()


def _spans(phrase: str) -> list[tuple[int, int, str]]:
    """Every run of words, longest first."""
    parts = re.findall(r"[^\s,;:()/]+", phrase)
    return [
        (start, start + length, " ".join(parts[start : start + length]))
        for length in range(min(len(parts), _LONGEST_TERM), 0, -1)
        for start in range(len(parts) - length + 1)
    ]


def sites_in(phrase: str) -> list[str]:
    taken: set[int] = set()
    found = []
    for start, end, run in _spans(phrase):
        if taken.isdisjoint(range(start, end)) and (site := lexicon().find_site(run)):
            taken.update(range(start, end))
            found.append((start, site))
    return list(dict.fromkeys(site for _, site in sorted(found)))


def concepts_in(phrase: str, kind: str) -> list[Concept]:
    """The concepts of a kind that the phrase mentions, in order. Words too ambiguous for prose do not count."""
    taken: set[int] = set()
    found = []
    for start, end, run in _spans(phrase):
        concept = lexicon().find(run, kind) if taken.isdisjoint(range(start, end)) else None
        if concept and (
            len(run) > 4 or run in concept.abbreviations or run.lower() in (concept.name, *concept.synonyms)
        ):
            taken.update(range(start, end))
            found.append((start, concept))
    return [concept for _, concept in sorted(found, key=lambda pair: pair[0])]


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
