"""Words and numbers, normalised so that speech and writing can be compared."""

import re
from functools import lru_cache

STOP_WORDS = frozenset(
    """a about also an and any are as at be been being but by can could did do does for from had has have he her hers
    him his how i if in into is it its just like ll me my n't of oh ok okay on or our out patient re really s she so
    some t that the their them then there these they this those to today uh um up us ve very was we well were what
    when which who will with would yeah yes you your reports states notes denies endorses reported presents""".split()
)
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"  # noqa: E501
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_UNITS.split())} | {w: 20 + 10 * n for n, w in enumerate(_TENS.split())}
_NUMBER_WORD = "|".join([*_VALUES, "hundred", "thousand"])
_SPOKEN = re.compile(rf"\b(?:{_NUMBER_WORD})(?:[ -](?:and |point )?(?:{_NUMBER_WORD}))*\b", re.I)
_SENTENCE_END = re.compile(r"(?<!\bMr\.)(?<!\bMs\.)(?<!\bMrs\.)(?<!\bDr\.)(?<!\.[a-z]\.)(?<=[.?!])\s+(?=[A-ZÀ-Ž“])|\n+")


_LIST_NUMBER = re.compile(r"(?:^|(?<=[a-z]{2}\.) )\s*\d\d?\.(?=\s+[A-Z]|\s\s|$)", re.M)


def _whole(words: list[str]) -> int:
    total = 0
    for word in words:
        if word in ("hundred", "thousand"):
            size = 100 if word == "hundred" else 1000
            rest = total % (size * 10)
            total += max(rest, 1) * size - rest
        elif word != "and":
            value = _VALUES[word]
            # "one twenty" is 120, and "twenty twenty" is 2020.
            fits = total % (10 if value < 10 else 100) == 0
            total = total + value if fits else total * (10 if value < 10 else 100) + value
    return total


def _figure(spoken: re.Match[str]) -> str:
    whole, _, fraction = spoken[0].lower().replace("-", " ").partition(" point ")
    digits = "".join(str(_VALUES.get(word, "")) for word in fraction.split())
    return f"{_whole(whole.split())}.{digits}" if digits else str(_whole(whole.split()))


def figures(text: str) -> str:
    """English text with "twenty five" as "25"."""
    return _SPOKEN.sub(_figure, re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))


def unspelt(text: str) -> str:
    """Text with "M R I" as "MRI"."""
    return re.sub(r"\b[A-Z](?: [A-Z]\b(?!'))+", lambda spelt: spelt[0].replace(" ", ""), text)


def numbers(text: str) -> set[float]:
    return {float(number) for number in re.findall(r"(?<![a-z\d.])\d+(?:\.\d+)?", figures(text.lower()))}


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """Content words cut to five letters, which is stemming enough to find support."""
    return frozenset(word[:5] for word in re.findall(r"\w+", figures(text.lower())) if word not in STOP_WORDS)


def sentences(text: str) -> list[str]:
    """Without the numbers of a numbered list."""
    return [part.strip() for part in _SENTENCE_END.split(_LIST_NUMBER.sub("\n", text)) if part.strip()]
