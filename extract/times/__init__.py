"""Time in clinical text: dates, ranges, relative times, lengths, ages and cycle days."""

import re
from collections import Counter
from dataclasses import replace

from chronicle.core.dates import DateOrder
from extract.times import calendar, relative
from extract.times.values import Calendar, TimeExpression
from extract.times.words import CUE, YEAR, Text, ending

__all__ = ["TimeExpression", "find", "find_dates", "order_of"]

_JOIN = re.compile(r"\s?(?:-{1,2}>?|[>→])\s?|\s(?:to|until|till|through|thru|(?P<and>and|or))\s(?:the\s)?")
_BETWEEN = ending(r"between\s(?:the\s)?")
_MOVED = ending(rf"{CUE['moved']}\sfrom\s(?:the\s)?")
_IN_FIGURES = re.compile(rf"(?<![\w/.])(\d\d?)([-/.])(\d\d?)\2({YEAR}|\d\d)(?![\d/]|\.\d| ?mg)")
_BARE_DAY = re.compile(
    r"[^.;]{0,80}?\b(?:on|until|till|to)\s(?P<words>the\s(?P<day>\d\d?)(?:st|nd|rd|th))(?=[.,;)]|\s(?:and|with|for|at)\b)"
)
_SHORT_YEARS = re.compile(r"[a-z]{3,4} ([12]\d) ?(?:-|to) ?[a-z]{3,4} ([12]\d)")
_DECLARED = re.compile(r"(?i)\b(?:(dd[-/.]mm)|mm[-/.]dd)[-/.]yy")


def find(text: str) -> list[TimeExpression]:
    """In order, and never overlapping."""
    scanned = Text(text)
    finders = (calendar.figures, calendar.named, relative.lengths, relative.named_days, relative.numbered_days)
    found = [each for finder in (*finders, relative.ages) for each in finder(scanned)]
    return _with_ranges(scanned, _with_bare_days(scanned, _longest(found)))


def find_dates(text: str) -> list[TimeExpression]:
    """Only calendar dates, with the two ends of a range apart."""
    scanned = Text(text)
    return _longest([*calendar.figures(scanned), *calendar.named(scanned)])


def order_of(text: str) -> DateOrder | None:
    """The order of day and month that the text's own dates prove. One slip among many dates is outvoted."""
    votes: Counter[DateOrder] = Counter("dmy" if declared[1] else "mdy" for declared in _DECLARED.finditer(text))
    for first, _, second, year in set(_IN_FIGURES.findall(text)):
        reading = calendar.in_figures(int(first), int(second), int(year))
        if reading and max(int(first), int(second)) > 12:
            votes["dmy" if int(first) > 12 else "mdy"] += 1
    return next((order for order, count in votes.items() if count >= 0.75 * votes.total()), None)


def _longest(found: list[TimeExpression]) -> list[TimeExpression]:
    kept: list[TimeExpression] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end, each.type == "date")):
        if not kept or each.start >= kept[-1].end:
            kept.append(each)
        elif each.end > kept[-1].end and _weight(each) > _weight(kept[-1]):
            kept[-1] = each
    return kept


def _weight(found: TimeExpression) -> tuple[bool, int]:
    return found.type == "date", found.end - found.start


def _with_bare_days(text: Text, found: list[TimeExpression]) -> list[TimeExpression]:
    """In "from 12 June, finishing on the 21st", the month is the one just named."""
    kept: list[TimeExpression] = []
    for index, each in enumerate(found):
        kept.append(each)
        limit = found[index + 1].start if index + 1 < len(found) else len(text.low)
        day = each.meaning
        if each.type == "date" and isinstance(day, Calendar) and day.day and not day.numeric:
            bare = _BARE_DAY.match(text.low, each.end, limit)
            if bare and day.day < int(bare["day"]) <= 31:
                kept.append(TimeExpression(*bare.span("words"), "date", replace(day, day=int(bare["day"]))))
    return kept


def _range(text: Text, first: TimeExpression, last: TimeExpression) -> TimeExpression:
    start, end = first.meaning, last.meaning
    years = _SHORT_YEARS.fullmatch(text.low, first.start, last.end)
    # In "Mar 21 - Jul 21" two years are far likelier than two days to be so alike.
    alike = years and years[1] == years[2]
    if alike and isinstance(start, Calendar) and isinstance(end, Calendar) and start.month != end.month:
        start, end = Calendar(start.day, start.month), Calendar(end.day, end.month)
    return TimeExpression(first.start, last.end, "range", start, end)


def _with_ranges(text: Text, found: list[TimeExpression]) -> list[TimeExpression]:
    kept: list[TimeExpression] = []
    for each in found:
        last = kept[-1] if kept else None
        join = _JOIN.fullmatch(text.low, last.end, each.start) if last and last.type == each.type == "date" else None
        if not (last and join) or text.before(_MOVED, last.start):
            kept.append(each)
        elif not join["and"] or text.before(_BETWEEN, last.start):
            kept[-1] = _range(text, last, each)
        else:
            first, second = last.meaning, each.meaning
            if isinstance(first, Calendar) and isinstance(second, Calendar) and first.year is None and not first.shift:
                # "In March and July 2018" are two dates in one year.
                year = second.year and second.year - ((first.month or 0) > (second.month or 12))
                kept[-1] = replace(last, meaning=replace(first, year=year))
            kept.append(each)
    return kept
