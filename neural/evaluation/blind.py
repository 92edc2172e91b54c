"""A blinded A/B sheet for clinicians to fill in, and its scoring."""

import csv
import io
import random
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any

from chronicle.core.errors import UnreadableError
from neural.evaluation import raters
from neural.note import BANNER
from neural.training.pairs import INPUT_NAMES, read_rows

CHOICE = "better: a/b/tie"
TIE = "tie"
Key = dict[str, dict[str, str]]  # for each item, the system behind "a" and behind "b"
_TEXT_NAMES = ("draft", "text", "note", "summary")


def _cell(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    text = text.removeprefix(BANNER).strip()
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _drafts(path: Path) -> list[dict[str, str]]:
    rows = read_rows(path)
    if not rows or not all(row.keys() & _TEXT_NAMES for row in rows):
        raise UnreadableError(f"{path}: every row needs a 'text' or a 'draft'")
    return rows


def sheet(first: Path, second: Path, seed: int | None) -> tuple[str, Key]:
    """The sheet as CSV, and its key. Each system is A in half the items."""
    rows = {str(path): _drafts(path) for path in (first, second)}
    if len(rows) < 2 or len({tuple(row.get("file") for row in own) for own in rows.values()}) > 1:
        raise UnreadableError(f"{first} and {second} must be two files with the same cases in the same order")
    swaps = [number % 2 for number in range(len(rows[str(first)]))]
    chance = random.Random(seed)
    chance.shuffle(swaps)
    systems = chance.sample(list(rows), 2)
    out, key = io.StringIO(), {}
    lines = csv.writer(out)
    lines.writerow(["item", "source", "A", "B", CHOICE, "comment"])
    for number, swap in enumerate(swaps):
        key[str(number + 1)] = order = {"a": systems[swap], "b": systems[1 - swap]}
        case = rows[str(first)][number]
        source = next((case[name] for name in (*INPUT_NAMES, "file") if name in case and name != "text"), "")
        texts = [next(row[n] for n in _TEXT_NAMES if n in row) for row in (rows[s][number] for s in order.values())]
        lines.writerow([number + 1, *map(_cell, (source, *texts)), "", ""])
    return out.getvalue(), key


def _ratings(path: Path, key: Key) -> dict[str, str]:
    found = {}
    for row in read_rows(path):
        item, choice = row.get("item", "").strip(), row.get(CHOICE, "?").strip().lower()
        if item not in key or item in found or choice not in ("a", "b", TIE, ""):
            raise UnreadableError(
                f"{path}: item {item[:9] or '?'} needs one row, with A, B, tie or nothing in '{CHOICE}'"
            )
        if choice:
            found[item] = key[item].get(choice, TIE)
    if not found:
        raise UnreadableError(f"{path}: no item is rated yet; fill in the column '{CHOICE}'")
    return found


def _cohen(one: Mapping[str, str], other: Mapping[str, str]) -> float | None:
    return raters.cohen([(choice, other[item]) for item, choice in one.items() if item in other])


def score(key: Key, sheets: Sequence[Path]) -> dict[str, Any]:
    """Win rates over all the ratings given. Cohen's kappa is the mean over pairs of raters."""
    rated = [_ratings(path, key) for path in dict.fromkeys(sheets)]
    items = [[own[item] for own in rated if item in own] for item in key]
    choices = [choice for item in items for choice in item]
    kappas = [kappa for pair in combinations(rated, 2) if (kappa := _cohen(*pair)) is not None]
    systems = sorted({system for order in key.values() for system in order.values()})
    return {
        "raters": len(rated),
        "ratings": len(choices),
        "win_rate": {choice: choices.count(choice) / len(choices) for choice in (*systems, TIE)},
        "cohen_kappa": fmean(kappas) if kappas else None,
        "fleiss_kappa": raters.fleiss([item for item in items if len(item) == len(rated)]),
        "krippendorff_alpha": raters.krippendorff(items),
    }
