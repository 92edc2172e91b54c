"""Units, numbers and dosing frequencies as a careful prescriber writes them."""

import math
import re
from functools import cache

from grammars import entries, files


@cache
def _table(name: str, site_folder: str) -> dict[str, str]:
    paths = files.find(f"lexicon/naming/{name}.txt", site_folder)
    rows = [row for path in paths for row in entries.rows(path, 2)]
    return {form.strip().lower(): word for word, forms in rows for form in (word, *forms.split(";")) if form}


def unit_name(unit: str) -> str:
    """A UCUM or written unit in words fit to print; "" for one that only says what was counted."""
    units = _table("units", files.site())
    unit = unit.strip()
    if unit.lower() in units:
        return units[unit.lower()]
    unit = re.sub(r"\{[^{}]*\}|[][]", "", unit).strip().rstrip("/")
    if unit in ("1", "#"):
        return ""
    return units.get(unit.lower()) or "/".join(units.get(part.lower(), part) for part in unit.split("/"))


def number(value: float | str) -> str:
    """Three significant figures, but whole numbers from 1000, and one decimal from 100 if that is all there is."""
    try:
        amount = float(value)
    except ValueError:
        return str(value).strip()
    if not math.isfinite(amount):
        return str(value)
    if amount == 0:
        return "0"
    places = max(0, 2 - math.floor(math.log10(abs(amount))))
    # Few decimals were written on purpose: 112.5 mg and 3.125 mg are doses, not noise.
    exact = round(amount, 1) == amount or (amount * 8).is_integer() or (round(amount, 2) == amount and abs(amount) < 10)
    if exact:
        places = 3
    elif abs(amount) >= 0.001:
        places = min(places, 3)
    text = f"{amount:.{places}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def frequency_name(text: str) -> str | None:
    key = " ".join(text.lower().replace(".", "").replace("-", " ").split())
    if known := _table("frequencies", files.site()).get(key):
        return known
    if needed := re.fullmatch(r"(.+?),? (?:prn|as needed|as required|when required)", key):
        regular = frequency_name(needed[1])
        return regular and f"{regular} as needed"
    every = re.fullmatch(
        r"(?:q|every )? ?(\d+)(?: (?:to )?(\d+))? ?([hdwm])(?:rs?|ours?|ays?|ks?|eeks?|o|onths?)?(ly)?", key
    )
    if not every or not (key.startswith(("q", "every")) or every[4]):
        return None
    period = {"h": "hour", "d": "day", "w": "week", "m": "month"}[every[3]]
    if every[2]:
        return f"every {every[1]} to {every[2]} {period}s"
    if every[1] == "1":
        return "daily" if period == "day" else f"{period}ly"
    return f"every {every[1]} {period}s"
