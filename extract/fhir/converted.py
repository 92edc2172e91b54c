"""What the readers of C-CDA and HL7 v2 need in order to hand their content over as resources."""

import re

from chronicle.core.dates import PartialDate
from extract.fhir.elements import Json
from grammars.files import site
from grammars.records import rules

# Keys and a type that FHIR does not have.
POINTER = "(pointer)"  # the place in the original
STAMP = "(stamp)"  # sorts the versions of one resource
NOTE = "(note)"  # free text, with `text`, `type` and `date`


def iso(timestamp: str | None) -> str | None:
    """The calendar part of an HL7 timestamp. Some systems write 1900 or year 1 for "unknown"."""
    found = re.match(r"\s*((?:1[89]|2\d)\d\d)(?:-?(0[1-9]|1[0-2])(?:-?(0[1-9]|[12]\d|3[01]))?)?", timestamp or "")
    date = "-".join(filter(None, found.groups())) if found else None
    return date if PartialDate.parse(date) and date not in ("1900-01-01", "1899-12-30", "1899-12-31") else None


def system_uri(name: str) -> str:
    known: str | None = rules(site()).tables["systems"].get(name.upper())
    return known or (f"urn:oid:{name}" if re.fullmatch(r"[012](?:\.\d+)+", name) else name)


def quantity(value: str | None, unit: str | None = None) -> Json | None:
    found = re.fullmatch(r"\s*([<>]=?)?\s*([-+]?(?:\d{1,15}\.?\d*|\.\d+))\s*", value or "")
    if not found:
        return None
    return present({"value": float(found[2]), "comparator": found[1], "unit": None if unit == "null" else unit})


def present(elements: Json) -> Json:
    """FHIR leaves out what is empty."""
    return {name: value for name, value in elements.items() if value not in (None, "", [], {})}


def reference_to(resource: Json) -> Json:
    return {"reference": f"{resource['resourceType']}/{resource['id']}"}
