"""FHIR's data types, read in whichever shape a version or a vendor gives them."""

import re
from functools import lru_cache
from typing import Any

from chronicle.core.dates import Basis, PartialDate
from grammars.units import number, unit_name

Json = dict[str, Any]
# What a resource of the wrong shape raises when it is read as if it were right.
MALFORMED = (AttributeError, TypeError, ValueError, LookupError, ArithmeticError, RecursionError)


class UnclearDateError(ValueError):
    """A date is not in FHIR's form."""


def many(element: Any) -> list[Any]:
    """Versions differ on whether an element repeats."""
    return element if type(element) is list else [element] if element else []


def first(element: Any) -> Any:
    return (element[0] if element else None) if type(element) is list else element


def codes_in(element: Any) -> list[str]:
    """The bare codes of a code, Coding or CodeableConcept, or of a list of them."""
    if not element:
        return []
    if isinstance(element, str):
        return [element]
    if isinstance(element, list):
        return [code for part in element for code in codes_in(part)]
    return [str(coding["code"]) for coding in element.get("coding") or (element,) if "code" in coding]


def code_in(element: Any) -> str:
    """A status or the like, in lower case."""
    if type(element) is str:
        return element.lower()
    codes = codes_in(element)
    return (codes[0] if codes else label_of(element)).lower()


def label_of(element: Any) -> str:
    concept = first(element)
    if not concept or isinstance(concept, str):
        return concept or ""
    label = concept.get("text") or concept.get("display")
    label = label or next((coding["display"] for coding in concept.get("coding", ()) if coding.get("display")), "")
    return " ".join(str(label).split())


def plain(label: str) -> str:
    """A coded answer as it would stand inside a sentence."""
    words = re.sub(r" \((?:qualifier value|finding|disorder|situation|procedure|organism|person)\)$", "", label.strip())
    words = " ".join(words.split())
    return words[0].lower() + words[1:] if words[1:2].islower() and not re.match(r"\w+'s\b", words) else words


def extensions(element: Json, *endings: str) -> list[Json]:
    """Extensions are known by the end of their address, which outlives a guide's editions."""
    return [part for part in element.get("extension", ()) if part.get("url", "").lower().endswith(endings)]


def extension(element: Json, *endings: str) -> Any:
    """The value of the first such extension."""
    if "extension" not in element:
        return None
    return next((part[key] for part in extensions(element, *endings) for key in part if key.startswith("value")), None)


@lru_cache(maxsize=16384)
def _day(text: str, basis: Basis) -> PartialDate | None:
    if date := PartialDate.parse(text, basis):
        return date
    raise UnclearDateError


def day(text: Any, basis: Basis = "began") -> PartialDate | None:
    return _day(str(text)[:11].removesuffix("T"), basis) if text else None


def span(resource: Json, element: str) -> tuple[PartialDate | None, PartialDate | None]:
    """The start and end of a choice element such as performed[x]."""
    if moment := resource.get(element + "DateTime"):
        return day(moment), None
    if period := resource.get(element + "Period"):
        return day(period.get("start")), day(period.get("end"))
    return day(resource.get(element + "Instant") or resource.get(element + "Date")), None


def unit_of(quantity: Json) -> str:
    unit = quantity.get("unit") or quantity.get("code")
    return unit_name(unit) if unit and unit != "1" else ""


def amount(quantity: Json | None) -> str:
    """A Quantity or Range, with its unit."""
    if not quantity:
        return ""
    if quantity.get("value") is not None:
        return f"{quantity.get('comparator', '')}{number(float(quantity['value']))} {unit_of(quantity)}".strip()
    low, high = quantity.get("low"), quantity.get("high")
    if low and high and low.get("value") is not None:
        return f"{number(float(low['value']))} to {amount(high)}"
    return ""
