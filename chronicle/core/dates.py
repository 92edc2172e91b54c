"""Partial dates: a date is a span, and stays as vague as its source left it."""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

from pydantic import model_validator

from chronicle.core.model import Value

DateOrder = Literal["dmy", "mdy"]
Precision = Literal["day", "month", "year"]
# began: the source dates the thing itself. relative: worked out from "three weeks ago".
# noted: only the day on which it was written down or seen. by: it had happened by then.
Basis = Literal["began", "relative", "noted", "by"]

_ISO = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ].*)?)?)?")


class PartialDate(Value):
    earliest: date
    latest: date
    precision: Precision = "day"
    basis: Basis = "began"
    label: str | None = None  # "spring 2018", where a plain form would be more exact than the source

    @model_validator(mode="after")
    def _in_order(self) -> "PartialDate":
        if self.latest < self.earliest:
            raise ValueError("the span ends before it starts")
        return self

    @staticmethod
    @lru_cache(maxsize=16384)
    def of(year: int, month: int | None = None, day: int | None = None, basis: Basis = "began") -> "PartialDate":
        """Raises ValueError for a day that no calendar has."""
        if month is None:
            return PartialDate(earliest=date(year, 1, 1), latest=date(year, 12, 31), precision="year", basis=basis)
        if day is None:
            first = date(year, month, 1)
            last = date(year, 12, 31) if month == 12 else date(year, month + 1, 1) - timedelta(days=1)
            return PartialDate(earliest=first, latest=last, precision="month", basis=basis)
        return PartialDate(earliest=date(year, month, day), latest=date(year, month, day), basis=basis)

    @staticmethod
    def parse(text: object, basis: Basis = "began") -> "PartialDate | None":
        """Read ISO 8601. The time and its zone are dropped: they never move a calendar date."""
        match = _ISO.fullmatch(text.strip()) if isinstance(text, str) else None
        if not match:
            return None
        year, month, day = match.groups()
        try:
            return PartialDate.of(int(year), int(month) if month else None, int(day) if day else None, basis)
        except ValueError:
            return None

    @property
    def middle(self) -> date:
        return self.earliest + (self.latest - self.earliest) // 2

    @property
    def days(self) -> int:
        return (self.latest - self.earliest).days + 1

    @property
    def iso(self) -> str:
        """The nearest plain form: YYYY, YYYY-MM or YYYY-MM-DD."""
        return self.middle.isoformat()[: {"year": 4, "month": 7, "day": 10}[self.precision]]

    def with_basis(self, basis: Basis) -> "PartialDate":
        return self if basis == self.basis else self.model_copy(update={"basis": basis})

    def overlaps(self, other: "PartialDate", slack_days: int = 0) -> bool:
        return max((self.earliest - other.latest).days, (other.earliest - self.latest).days) <= slack_days

    def before(self, other: "PartialDate") -> bool:
        """True only when every day of this span precedes every day of the other."""
        return self.latest < other.earliest
