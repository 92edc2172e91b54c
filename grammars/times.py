"""The words of time, from times.yaml."""

from functools import cache

from chronicle.core.model import Value
from grammars.files import BUILT_IN, load_yaml


class TimeWords(Value):
    months: tuple[str, ...]
    weekdays: tuple[str, ...]
    seasons: dict[str, tuple[int, int]]
    numbers: str
    tens: str
    ordinals: str
    amounts: dict[str, tuple[float, float]]
    units: dict[str, str]
    days: dict[str, int]
    cues: dict[str, str]


@cache
def time_words() -> TimeWords:
    return TimeWords.model_validate(load_yaml(BUILT_IN / "times.yaml"))
