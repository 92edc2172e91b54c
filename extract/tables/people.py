"""Whom a patient's rows describe."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from typing import Literal

from chronicle.core.dates import PartialDate
from chronicle.core.identity import strangers
from chronicle.core.person import Identifier, Person
from extract.tables.cells import identifier
from extract.tables.rows import Fields

NHS = "https://fhir.nhs.uk/Id/nhs-number"
WHO = (
    "patient",
    "nhs_number",
    "identifier",
    "patient_name",
    "given",
    "family",
    "title",
    "sex",
    "born",
    "birth_year",
    "birth_month",
    "birth_day",
    "died",
)
_SEXES: dict[str, Literal["female", "male"]] = {
    "f": "female", "female": "female", "woman": "female", "m": "male", "male": "male", "man": "male",
}  # fmt: skip


def _prose(name: str) -> str:
    """Without the digits that Synthea appends, or block capitals."""
    words = (re.sub(r"(?<=[^\W\d_]{2})\d{1,3}$", "", word) for word in name[:200].split())
    return " ".join(word.title() if word.isupper() or name.islower() else word for word in words)


def _born(fields: Fields) -> tuple[PartialDate | None, PartialDate | None]:
    with suppress(ValueError, KeyError, OverflowError):
        parts = [int(float(fields.get(f"birth_{part}", "0"))) or None for part in ("month", "day")]
        if all(parts) or "born" not in fields or fields["born"][5:10] == "01-01":  # 1 January pads a bare year
            return PartialDate.of(int(float(fields["birth_year"])), parts[0], parts[1] if parts[0] else None), None
    dmy, _, mdy = fields.get("born", "").partition("|")
    return PartialDate.parse(dmy), PartialDate.parse(mdy)


def _person(fields: Fields) -> Person:
    key, whole = identifier(fields.get("patient", "")) or "", fields.get("patient_name", "")
    if (
        key
        and re.fullmatch(r"[^\W\d_][^\d_]{0,60}[ ,][^\d_]{1,60}[^\W\d_]", key)
        and not (whole or key.lower().startswith("patient"))
    ):
        key, whole = "", key
    family, given, title = _prose(fields.get("family", "")), _prose(fields.get("given", "")), fields.get("title")
    if whole and not family:
        from extract.letters.names import name_at

        name = name_at(whole[:200], any_case=True)
        read = name is not None and not name.rest.strip(" .")
        family, given = (name.family, " ".join(name.given)) if name and read else ("", _prose(whole))
        title = title or (name.title if name else None)
    national = re.sub(r"\D", "", identifier(fields.get("nhs_number", "")) or "")
    numbers = [Identifier(value=national, issuer=NHS)] if national else []
    numbers += [Identifier(value=own)] if (own := identifier(fields.get("identifier", ""))) else []
    born, born_mdy = _born(fields)
    died = fields.get("died", "")
    return Person(
        id=key or national or None,
        identifiers=tuple(numbers),
        name=f"{given} {family}".strip() or None,
        family=family or None,
        title=title.rstrip(".") if title else None,
        sex=_SEXES.get(fields.get("sex", "").lower()),
        birth_date=born,
        birth_date_mdy=born_mdy,
        deceased=bool(died),
        death_date=PartialDate.parse(died),
    )


def take_person(rows: Sequence[Fields]) -> Person | None:
    """Move the patient's details out of their rows. None if the rows describe two people."""
    distinct = {tuple([(name, row.pop(name)) for name in WHO if name in row]) for row in rows}
    people = [_person(dict(details)) for details in sorted(distinct, key=lambda details: (-len(details), details))[:50]]
    if any(strangers(first, second) for first, second in combinations(people, 2)):
        return None
    details = {name: value for person in reversed(people) for name, value in person if value}
    return Person(**details)
