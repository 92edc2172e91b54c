"""Dates in words, as vague as the record left them."""

from collections.abc import Sequence
from datetime import date as Day

from chronicle.core.dates import PartialDate, Precision
from nlg.realise.english import listed

_MONTHS = "January February March April May June July August September October November December".split()
_OWN_PREPOSITION = ("about ", "around ", "before ", "after ", "between ", "at ", "in ", "on ", "by ", "during ")


def _spelt(day: Day, precision: Precision, known_year: int | None) -> str:
    if precision == "year":
        return str(day.year)
    month = _MONTHS[day.month - 1] + ("" if day.year == known_year else f" {day.year}")
    return month if precision == "month" else f"{day.day} {month}"


def _is_loose(date: PartialDate) -> bool:
    """Whether its plain form would be more exact than the record."""
    return not date.label and _spelt(date.earliest, date.precision, None) != _spelt(date.latest, date.precision, None)


def _bare(date: PartialDate, known_year: int | None) -> str:
    return date.label or _spelt(date.middle, date.precision, known_year)


def plain(date: PartialDate | None, known_year: int | None = None) -> str:
    """ "10 April 2018", "March 2020", "spring 2018". A year that the reader already has is left out."""
    if date is None:
        return ""
    return f"about {_bare(date, known_year)}" if _is_loose(date) else _bare(date, known_year)


def at(date: PartialDate | None, known_year: int | None = None) -> str:
    """ "on 10 April 2018", "in March 2020", whatever the basis: for verbs such as "was noted"."""
    if date is None:
        return ""
    words = _bare(date, known_year)
    if words.startswith(_OWN_PREPOSITION):
        return words
    if _is_loose(date):
        return f"around {words}"
    return f"on {words}" if date.precision == "day" and not date.label else f"in {words}"


def is_bound(date: PartialDate | None) -> bool:
    """Whether the date says only that the thing had happened by then."""
    return date is not None and date.basis in ("by", "noted")


def on(date: PartialDate | None, known_year: int | None = None) -> str:
    """ "on 10 April 2018", "in March 2020", or "by July 2022" where the record does not date the thing itself."""
    if date is None or not is_bound(date):
        return at(date, known_year)
    words = date.label or _spelt(date.latest, date.precision, known_year)
    return words if words.startswith(_OWN_PREPOSITION) else f"by {words}"


def _ends(start: PartialDate, end: PartialDate) -> tuple[str, str]:
    """The two ends of a span, saying a shared month or year once."""
    if start.label or end.label or _is_loose(start) or _is_loose(end) or start.middle.year != end.middle.year:
        return plain(start), plain(end)
    if start.precision == end.precision == "day" and start.middle.month == end.middle.month:
        return str(start.middle.day), plain(end)
    return plain(start, None if end.precision == "year" else end.middle.year), plain(end)


def same(start: PartialDate, end: PartialDate) -> bool:
    """Whether one of the two lies within the other, so that no span can be told."""
    return start.overlaps(end)


def period(start: PartialDate | None, end: PartialDate | None) -> str:
    """ "from 8 to 26 October 2018", or as much of that as is known."""
    if end is None:
        return on(start)
    if start is None:
        return f"ending {on(end)}" if is_bound(end) else f"until {plain(end)}"
    if same(start, end):
        return on(start)
    if is_bound(end):
        return f"from {plain(start)}{' or earlier' if is_bound(start) else ''}, ending {on(end)}"
    if is_bound(start):
        return f"from {plain(start)} or earlier to {plain(end)}"
    return "from {} to {}".format(*_ends(start, end))


def between(start: PartialDate, end: PartialDate) -> str:
    """ "between October 1990 and September 1993": the bounds of separate occasions."""
    if (end.latest - start.earliest).days > 90:
        start, end = to_month(start), to_month(end)
    return at(start) if same(start, end) else "between {} and {}".format(*_ends(start, end))


def each(days: Sequence[PartialDate]) -> str:
    """ "on 3 May and 4 June 2018", "in May 2018, June 2019 and July 2020"."""
    years = {day.middle.year for day in days}
    if len(years) > 1 or any(day.days > 1 for day in days):
        months = list(dict.fromkeys(to_month(day.with_basis("began")) for day in days))
        days = months if len(months) == len(days) else days
    is_exact = all(day.days == 1 for day in days)
    is_one_month = is_exact and len({(day.middle.year, day.middle.month) for day in days}) == 1
    words = [str(d.middle.day) if is_one_month else plain(d, d.middle.year if len(years) == 1 else None) for d in days]
    return f"{'on' if is_exact else 'in'} {listed([*words[:-1], plain(days[-1])])}"


def span(start: PartialDate | None, end: PartialDate | None = None) -> str:
    """A date or period to the month and without a preposition, for brackets: "May to September 2018"."""
    start, end = start and to_month(start), end and to_month(end)
    if start and (end is None or same(start, end)):
        return on(start) if is_bound(start) else plain(start)
    if start and end and is_bound(end) and not is_bound(start):
        return f"{plain(start)} to {plain(end)} at the latest"
    if is_bound(start):
        return on(start) if is_bound(end) else period(None, end)
    return period(start, end).removeprefix("from ")


def to_month(date: PartialDate) -> PartialDate:
    if date.precision != "day" or date.label:
        return date
    return PartialDate.of(date.middle.year, date.middle.month, basis=date.basis)
