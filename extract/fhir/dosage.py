"""Dose, route and frequency, from a Dosage's fields or else its words."""

import re
from functools import lru_cache

from extract.fhir.elements import Json, amount, codes_in, first, label_of, many
from extract.fhir.record import Record
from grammars.units import frequency_name, number, unit_name

_PERIODS = {"min": "minute", "h": "hour", "d": "day", "wk": "week", "mo": "month", "a": "year"}
_TIMES = {1: "once", 2: "twice", 3: "three times", 4: "four times", 5: "five times", 6: "six times"}
_ADVERBS = {"hour": "hourly", "day": "daily", "week": "weekly", "month": "monthly", "year": "yearly"}
_MEASURE = r"(?:mg|mcg|ug|µg|micrograms?|g|units?|iu|meq|mmol)(?:/(?:m2|m²|kg))?"
_DOSE = rf"(?<![\d.,/-])(\d+(?:\.\d+)?) ?({_MEASURE})(?![\w/])"
_COUNTED = r"(?:tablet|capsule|puff|drop|patch|spray|sachet)"


def dosage(record: Record, instruction: Json) -> dict[str, str]:
    rate = first(instruction.get("doseAndRate")) or instruction
    dose = rate.get("doseQuantity") or rate.get("doseRange") or rate.get("dose") or rate.get("quantity")
    text = instruction.get("text") or ""
    written = _written(text[:300], record.site) if text else {}
    found = {
        "dose": _dose(dose) or amount(rate.get("rateQuantity")) or written.get("dose"),
        "route": _route(record, instruction.get("route")) or written.get("route"),
        "frequency": _frequency(instruction.get("timing") or {}) or written.get("frequency"),
    }
    if (found["dose"] or "").endswith("mL") and found["route"] not in ("oral", "oral or nasogastric"):
        del found["dose"]  # the volume of an infusion is not its dose
    needed = instruction.get("asNeededBoolean") or instruction.get("asNeededCodeableConcept") or written.get("needed")
    if needed and "as needed" not in (found["frequency"] or ""):
        found["frequency"] = f"{found['frequency'] or ''} as needed".strip()
    return {name: value for name, value in found.items() if value}


def _dose(quantity: Json | None) -> str:
    words = amount(quantity)
    if re.fullmatch(rf"[\d.]+ {_COUNTED}(?:e?s)?", words, re.I):  # one of a product adds nothing to its strength
        return "" if words.startswith("1 ") else re.sub(r"(?<=ch)$", "e", words.lower()).removesuffix("s") + "s"
    return words if re.search(rf"\d (?:{_MEASURE}|ml|l|gy)\b(?!/puff)", words, re.I) and words[:2] != "0 " else ""


def _route(record: Record, route: Json | None) -> str | None:
    if not route:
        return None
    routes: dict[str, str] = record.rules.tables["routes"]
    words = re.sub(r" (?:route|use|injection|infusion)\b.*", "", record.words(route).lower())
    return next((routes[key] for key in (words, *map(str.lower, codes_in(route))) if key in routes), None)


def _frequency(timing: Json) -> str | None:
    repeat = timing.get("repeat") or {}
    unit = _PERIODS.get(repeat.get("periodUnit") or repeat.get("periodUnits") or "")
    if not (unit and repeat.get("period")):
        named = (
            frequency_name(words) for words in (label_of(timing.get("code")), *codes_in(timing.get("code"))) if words
        )
        return next(filter(None, named), None)
    times, period = int(repeat.get("frequency") or len(many(repeat.get("when"))) or 1), float(repeat["period"])
    if unit == "hour" and period == 24:
        unit, period = "day", 1
    often = _TIMES.get(times, f"{times} times")
    if most := repeat.get("frequencyMax"):
        often = f"{times} to {most} times"
    if period == 1 and not repeat.get("periodMax"):
        adverb = _ADVERBS.get(unit, f"every {unit}")
        return adverb if often == "once" else f"{often} {adverb}"
    longest = f" to {number(repeat['periodMax'])}" if repeat.get("periodMax") else ""
    return f"{often} every {number(period)}{longest} {unit}s".removeprefix("once ")


@lru_cache(maxsize=4096)
def _written(text: str, site: str) -> dict[str, str]:
    """Only what cannot be mistaken: a direction with two doses or two frequencies gives neither."""
    found = {}
    doses = {f"{number(value)} {unit_name(unit)}" for value, unit in re.findall(_DOSE, text.partition(", ")[0], re.I)}
    if len(doses) == 1 and not re.search(r"\bmax|exceed|up to|\bhalf|\b(?:two|three|[2-9]) (?:x |tab|cap)", text, re.I):
        found["dose"] = doses.pop()
    if re.search(r"\b(?:by mouth|orally|po)\b", text, re.I):
        found["route"] = "oral"
    if re.search(r"\b(?:prn|(?:as|when|if) (?:needed|required))\b", text, re.I):
        found["needed"] = "yes"
    words = re.findall(r"[a-z\d.]+", re.sub(r"\([^()]*\)", " ", text.lower()))
    frequencies, place = set(), 0
    while place < len(words):
        sizes = (size for size in range(5, 0, -1) if frequency_name(" ".join(words[place : place + size])))
        if size := next(sizes, 0):
            frequencies.add(
                (frequency_name(" ".join(words[place : place + size])) or "").removesuffix("as needed").strip()
            )
        place += size or 1
    if len(frequencies := frequencies - {""}) == 1:
        found["frequency"] = frequencies.pop()
    return found
