"""Whole numbers, in figures or words."""

import re

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii"
_VALUES = (
    {word: value for value, word in enumerate(f"{_UNITS} seventeen eighteen nineteen twenty".split())}
    | {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
    | {word: value for value, word in enumerate(_ROMAN.split(), 1)}
    | {"thirty": 30, "forty": 40, "fifty": 50, "none": 0, "no": 0, "a": 1, "single": 1}
)


def number(words: str) -> int:
    figures = re.match(r"\d+", words)
    return int(figures[0]) if figures else sum(_VALUES[word] for word in re.split(r"[ -]", words))
