"""Small models fall into repeating themselves. This sees it as it starts."""

from collections.abc import Sequence

LONGEST_PERIOD = 60


def loop_length(items: Sequence[object]) -> int:
    """How many items at the end only repeat what came before; 0 where there is no loop."""
    for period in range(1, min(LONGEST_PERIOD, len(items) // 2) + 1):
        # A short run may fairly recur ("0 0 0", "no, no"); a long one may not.
        repeats = 1 if period >= 12 else max(2, 8 // period)
        length = period * repeats
        if len(items) >= length + period and items[-length:] == items[-length - period : -period]:
            return length
    return 0
