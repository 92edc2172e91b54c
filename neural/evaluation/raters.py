"""Agreement between raters. Each statistic is None where it is undefined, as when everyone always says the same."""

from collections import Counter
from collections.abc import Sequence


def _beyond_chance(observed: float, expected: float) -> float | None:
    return None if expected == 1 else (observed - expected) / (1 - expected)


def _agreeing_pairs(ratings: Sequence[str]) -> int:
    return sum(count * (count - 1) for count in Counter(ratings).values())


def cohen(pairs: Sequence[tuple[str, str]]) -> float | None:
    if not pairs:
        return None
    first, second = (Counter(side) for side in zip(*pairs, strict=True))
    expected = sum(count * second[choice] for choice, count in first.items()) / len(pairs) ** 2
    return _beyond_chance(sum(one == other for one, other in pairs) / len(pairs), expected)


def fleiss(items: Sequence[Sequence[str]]) -> float | None:
    """Every item has one rating from each rater."""
    if not items or len(items[0]) < 2:
        return None
    raters, totals = len(items[0]), Counter(rating for item in items for rating in item)
    observed = sum(map(_agreeing_pairs, items)) / (len(items) * raters * (raters - 1))
    return _beyond_chance(observed, sum(count**2 for count in totals.values()) / totals.total() ** 2)


def krippendorff(items: Sequence[Sequence[str]]) -> float | None:
    """For nominal ratings; items may lack some."""
    paired = [item for item in items if len(item) > 1]
    everything = [rating for item in paired for rating in item]
    if not paired:
        return None
    observed = sum(_agreeing_pairs(item) / (len(item) - 1) for item in paired) / len(everything)
    return _beyond_chance(observed, _agreeing_pairs(everything) / (len(everything) * (len(everything) - 1)))
