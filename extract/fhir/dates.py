"""Dates that a person or a spreadsheet has respelt, put back into FHIR's own form."""

import re
from collections.abc import Iterator

from chronicle.core.dates import DateOrder, PartialDate
from extract import times
from extract.fhir.converted import iso
from extract.fhir.elements import Json
from extract.fhir.entries import Entry

_DATED = (
    r"(?:DateTime|Date|Instant|edOn)$|^(?:date|when)[A-Z]"
    r"|^(?:date|start|end|issued|started|created|creation|indexed|recorded)$"
)


def spelt(text: str, order: DateOrder | None) -> PartialDate | None:
    """None where it is no date, or could be either of two."""
    if re.fullmatch(r"\d{8}(?:T?\d{4,6}.*)?", text):
        return PartialDate.parse(iso(text))
    found = next((time for time in times.find(text[:60]) if time.type == "date"), None)
    if not found or (found.ambiguous and not order):
        return None
    return found.resolve(None, order or "dmy")[0]


def _faults(resource: Json) -> Iterator[tuple[Json, str]]:
    waiting: list[object] = [resource]
    while waiting:
        part = waiting.pop()
        if isinstance(part, list):
            waiting += part
        elif isinstance(part, dict):
            waiting += part.values()
            for key, value in part.items():
                if value and isinstance(value, str | int) and re.search(_DATED, key) and not PartialDate.parse(value):
                    yield part, key


def respell(entries: list[Entry], order: DateOrder | None) -> int:
    """Mend each such date in place, and return how many had to be removed."""
    faults = [fault for _, resource in entries for fault in _faults(resource)]
    order = times.order_of(" ; ".join(str(part[key]) for part, key in faults)) or order
    removed = 0
    for part, key in faults:
        text = str(part.pop(key))
        if date := PartialDate.parse(text) or spelt(text, order):
            part[key] = date.iso
        else:
            removed += 1
    return removed
