"""What a time expression means, and the span of days that it comes to."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

from chronicle.core.dates import DateOrder, PartialDate, Precision

UNIT_DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "fortnight": 14, "month": 30.44, "year": 365.25, "decade": 3652.5}
_COARSENESS: tuple[Precision, ...] = ("day", "month", "year")
_PIVOT = 2039  # with no date to go by, '39 is 2039 and '40 is 1940
_NEAR = 60  # days within which a date with no year is this year's, whatever the tense


@dataclass(frozen=True, slots=True)
class Setting:
    anchor: PartialDate | None
    order: DateOrder
    future: bool = False
    birth: PartialDate | None = None


def _months(year: int, first: int, last: int) -> tuple[date, date]:
    return date(year, first, 1), PartialDate.of(year + (last - 1) // 12, (last - 1) % 12 + 1).latest


@dataclass(frozen=True, slots=True)
class Calendar:
    """A day, month, season or year, whose year may be short or missing."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    numeric: bool = False  # month and day are as dmy reads them, and change places under mdy
    last_month: int | None = None
    label: str | None = None  # "spring", "early"
    shift: str | None = None  # "last", "this" or "next" March
    years_on: int | None = None  # "March last year" is -1
    doubtful: bool = False  # a bare number, which is no year if it lies ahead
    otherwise: "Calendar | None" = None  # 3/21 is March 2021, unless 21 March is near

    def resolve(self, setting: Setting) -> PartialDate | None:
        anchor = setting.anchor
        if self.numeric and setting.order == "mdy":
            return replace(self, month=self.day, day=self.month, numeric=False).resolve(setting)
        if self.year is not None:
            limit = anchor.latest.year + 10 if anchor else _PIVOT
            year = self.year if self.year > 99 else limit - (limit - self.year) % 100
            ahead = self.doubtful and anchor and not setting.future and year > anchor.latest.year
            return None if ahead else self._in(year)
        if anchor is None:
            return None
        if self.years_on is not None:
            return self._in(anchor.middle.year + self.years_on)
        found = self._nearest(anchor, setting.future)
        if self.otherwise and not (found and found.overlaps(anchor, _NEAR)):
            other = self.otherwise.resolve(setting)
            return other if other and other.earliest <= anchor.latest else found
        return found

    def _nearest(self, anchor: PartialDate, future: bool) -> PartialDate | None:
        spans = [span for step in (-2, -1, 0, 1) if (span := self._in(anchor.middle.year + step))]
        if not spans or anchor.precision == "year":
            return None
        slack = timedelta(_NEAR if self.day else 0)
        if self.shift == "this":
            return min(spans, key=lambda span: abs(span.middle - anchor.middle))
        if self.shift == "last":
            return next((span for span in reversed(spans) if span.before(anchor)), None)
        if self.shift == "next":
            return next((span for span in spans if anchor.before(span)), None)
        if future:
            return next((span for span in spans if anchor.earliest - span.latest <= slack), None)
        return next((span for span in reversed(spans) if span.earliest - anchor.latest <= slack), None)

    def _in(self, year: int) -> PartialDate | None:
        with suppress(ValueError):
            if self.month is None or self.last_month is None:
                return PartialDate.of(year, self.month, self.day)
            first, last = _months(year, self.month, self.last_month)
            label = f"winter {year}/{(year + 1) % 100:02}" if self.last_month > 12 else f"{self.label} {year}"
            return PartialDate(earliest=first, latest=last, precision="year", label=label)
        return None


@dataclass(frozen=True, slots=True)
class Decade:
    first: int
    last: int
    label: str

    def resolve(self, setting: Setting) -> PartialDate:
        first, last = date(self.first, 1, 1), date(self.last, 12, 31)
        return PartialDate(earliest=first, latest=last, precision="year", label=self.label)


def _relative(first: date, last: date, precision: Precision, anchor: PartialDate) -> PartialDate:
    precision = max(precision, anchor.precision, key=_COARSENESS.index)
    return PartialDate(earliest=first, latest=last, precision=precision, basis="relative")


@dataclass(frozen=True, slots=True)
class Offset:
    """From `least` to `most` units before (-1) or after (1) the anchor."""

    least: float
    most: float
    unit: str
    sign: int = -1

    @property
    def days(self) -> int:
        return round((self.least + self.most) / 2 * UNIT_DAYS[self.unit])

    def resolve(self, setting: Setting) -> PartialDate | None:
        anchor, size = setting.anchor, UNIT_DAYS[self.unit]
        if anchor is None:
            return None
        # "Three weeks" is anything nearer three than two or four, so it names no day.
        slack = int(size / 2)
        near, far = round(self.least * size) - slack, round(self.most * size) + slack
        near = max(near, 0)
        low, high = (near, far) if self.sign > 0 else (-far, -near)
        precision: Precision = "day" if near == far else "month" if far - near <= 100 and far < 600 else "year"
        try:
            span = _relative(anchor.earliest + timedelta(low), anchor.latest + timedelta(high), precision, anchor)
        except OverflowError:
            return None
        if far - near > 1000:  # "many years ago" supports no one year
            label = f"the years {'after' if self.sign > 0 else 'before'} {anchor.middle.year}"
            return span.model_copy(update={"label": label})
        return span


@dataclass(frozen=True, slots=True)
class Period:
    """Last, this or next week, weekend, month or year."""

    unit: str
    steps: int

    def resolve(self, setting: Setting) -> PartialDate | None:
        anchor = setting.anchor
        if anchor is None or not 100 < anchor.middle.year < 9900:
            return None
        day = anchor.middle
        if self.unit == "year":
            return PartialDate.of(day.year + self.steps, basis="relative")
        if self.unit == "month":
            year, month = divmod(day.year * 12 + day.month - 1 + self.steps, 12)
            return _relative(*_months(year, month + 1, month + 1), "month", anchor)
        monday = day + timedelta(7 * self.steps - day.weekday())
        first = monday + timedelta(5 if self.unit == "weekend" else 0)
        return _relative(first, monday + timedelta(6), "month", anchor)


@dataclass(frozen=True, slots=True)
class Weekday:
    number: int
    shift: str | None = None

    def resolve(self, setting: Setting) -> PartialDate | None:
        anchor = setting.anchor
        if anchor is None or anchor.precision != "day" or not 100 < anchor.middle.year < 9900:
            return None
        ahead = (self.number - anchor.middle.weekday()) % 7
        onward = self.shift == "next" or (setting.future and self.shift != "last")
        day = anchor.middle + timedelta((ahead or 7) if onward else ahead - 7)
        return _relative(day, day, "day", anchor)


@dataclass(frozen=True, slots=True)
class Age:
    least: int
    most: int
    label: str | None = None

    def resolve(self, setting: Setting) -> PartialDate | None:
        birth = setting.birth
        if birth is None or birth.latest.year > 9000:
            return None
        first = birth.earliest + timedelta(round(self.least * UNIT_DAYS["year"]))
        last = birth.latest + timedelta(round((self.most + 1) * UNIT_DAYS["year"]) - 1)
        if setting.anchor and first > setting.anchor.latest:
            return None  # an age not yet reached is somebody else's, or a plan
        last = min(last, setting.anchor.latest) if setting.anchor else last
        return PartialDate(earliest=first, latest=last, precision="year", basis="relative", label=self.label)


Meaning = Calendar | Decade | Offset | Period | Weekday | Age
TimeType = Literal["date", "range", "relative", "duration", "age", "cycle"]
# What a relative time counts from: the day of writing ("ago"), the time that the story has reached ("two weeks
# later"), or something that the sentence names ("two weeks after surgery").
Reference = Literal["document", "story", "event"]


@dataclass(frozen=True, slots=True)
class TimeExpression:
    start: int
    end: int
    type: TimeType
    meaning: Meaning | None = None
    until: Meaning | None = None  # the end of a range
    reference: Reference = "document"
    cycle: int | None = None
    cycle_day: int | None = None

    @property
    def days(self) -> int | None:
        """The length of a duration, or the distance of a relative time."""
        return self.meaning.days if isinstance(self.meaning, Offset) else None

    @property
    def ambiguous(self) -> bool:
        """Whether it depends on the order of day and month."""
        return any(isinstance(part, Calendar) and part.numeric for part in (self.meaning, self.until))

    def resolve(
        self,
        anchor: PartialDate | None,
        order: DateOrder,
        future: bool = False,
        birth: PartialDate | None = None,
        previous: PartialDate | None = None,
    ) -> tuple[PartialDate | None, PartialDate | None]:
        """Its start, and the end of a range. `anchor` is the day of writing; other references count from `previous`."""
        setting = Setting(anchor if self.reference == "document" else previous, order, future, birth)
        start = self.meaning.resolve(setting) if self.meaning else None
        end = self.until.resolve(setting) if self.until else None
        if end and isinstance(self.meaning, Calendar) and self.meaning.year is None:
            # In "November to March 2019" the first month takes its year from the second.
            start = self.meaning.resolve(Setting(PartialDate.of(*end.latest.timetuple()[:3]), order))
            if start and end.before(start):
                start = replace(self.meaning, year=start.earliest.year - 1).resolve(setting)
        elif start and isinstance(self.until, Calendar) and self.until.year is None:
            end = self.until.resolve(Setting(PartialDate.of(*start.earliest.timetuple()[:3]), order, future=True))
        return start, end
