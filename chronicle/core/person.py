"""Whom a source says that it is about."""

from typing import Literal

from chronicle.core.dates import PartialDate
from chronicle.core.model import Value


class Identifier(Value):
    value: str
    issuer: str | None = None  # a system URI or OID; None for a bare "Hospital No"


class Person(Value):
    id: str | None = None  # the source's own key (Patient.id, person_id), or a letter's hospital number
    identifiers: tuple[Identifier, ...] = ()
    name: str | None = None  # fit for prose: given names, then family name
    family: str | None = None
    title: str | None = None
    sex: Literal["female", "male"] | None = None
    pronoun: Literal["she", "he", "they"] | None = None
    birth_date: PartialDate | None = None
    # The other reading of a birth date such as 03/04/1961, where its document does not settle the order.
    birth_date_mdy: PartialDate | None = None
    deceased: bool = False
    death_date: PartialDate | None = None
