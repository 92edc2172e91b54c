"""Dates in figures and in words, whole or partial."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from extract.times.values import Calendar, Decade, TimeExpression
from extract.times.words import CUE, GAP, MONTH, MONTHS, ORDINAL, SEASONS, YEAR, Text, either, ending, value_of

_FIGURES = re.compile(r"(?<!\d)\d+(?:(?: ?/ ?|[.-])\d+)*")
_WHOLE = re.compile(
    rf"(?:(?P<y>{YEAR})(?P<s>[-/.])(?P<m>\d\d?)(?P=s)(?P<d>\d\d?)"
    rf"|(?P<a>\d\d?)(?P<t> ?/ ?|[-.])(?P<b>\d\d?)(?P=t)(?P<c>{YEAR}|\d\d))(?!\d|(?P=t)(?<!-)\d)"
)
_MONTH_YEAR = re.compile(rf"(?:(?P<m>\d\d?)[-/.](?P<y>{YEAR})|(?P<Y>{YEAR})[-/](?P<M>\d\d))(?![\d/]|\.\d)")
_MONTHS_OF_YEAR = re.compile(rf"(\d\d?)-(\d\d?)/({YEAR})(?!\d)")
_PAIR = re.compile(r"(\d\d?)/(\d\d?)(?![\d/]|\.\d)")
_YEAR = re.compile(r"(19[2-9]\d|20\d\d)(?!:?\d|[.,]\d{1,3}\b|/(?!\d\d\b|20|19))")
_SHORT_END = re.compile(r"[-/](\d\d)(?![\d/-])")
_PACKED = re.compile(rf"({YEAR})(\d\d)(\d\d)(?:\d{{4}}|\d{{6}})?(?!\d)")
_MEASURE = re.compile(rf" ?(?:%|{CUE['measure']}(?![a-z]))")
_COUNTED = re.compile(rf"[ -]?{CUE['counted']}(?![a-z])")
_ADDRESS = re.compile(
    rf"(?: [a-z]+){{1,3}} {CUE['street']}\b|(?!t\d|-to|-present|-now)-?[a-z]|[ -](?!(?:19|20)\d\d\b)\d{{3}}"
)
_SCORED = ending(rf"{CUE['scored']}(?: (?:is|was|of|at|now))?[ :.=]*")
_NUMBERED = ending(rf"{CUE['numbered']}(?: of)?[ :.=#]*|\d{{3,}}(?<!19\d\d)(?<!20\d\d)\)?[ -]")
_DATING = ending(rf"(?P<cue>{CUE['dating']})\s*")
_DATED = ending(rf"{CUE['dated']}[ :,(]*")
_BOOKED = ending(rf"{CUE['booked']}:? ")
_STAMP = ending(r"(?:date|dated|on|dob)[ :.]*")
_PART = ending(
    r"(?P<part>early|mid|late|(?:the\s)?(?:start|beginning|middle|end|(?:first|second)\shalf)\sof)(?:[-\s]in)?[-\s]\s*"
)
_WEEK_OF = ending(r"(?:the\s)?(?:first|second|third|fourth|last|final|1st|2nd|3rd|4th)\s(?:week|days)\s(?:of|in)\s")
_PARTS = {
    "early": (1, 4, "early"), "start": (1, 3, "early"), "beginning": (1, 3, "early"), "mid": (5, 8, "mid"),
    "middle": (5, 8, "mid"), "late": (9, 12, "late"), "end": (10, 12, "late"),
    "first": (1, 6, "the first half of"), "second": (7, 12, "the second half of"),
}  # fmt: skip
_STEPS = {"last": -1, "this": 0, "next": 1}

_NAMED = re.compile(rf"(?<![a-z])(?:{MONTH}|{either(SEASONS)})(?![a-z])")
_DAY = rf"(?:{ORDINAL}|\d\d?)"
_DAY_FIRST = ending(
    rf"(?<![\d][.:/])(?:(?P<from>{_DAY})(?: ?- ?| (?:to|and) (?:the )?))?"
    rf"(?P<day>{_DAY})\.?(?P<gap>{GAP}(?:day )?of{GAP}|[-/.]|{GAP}|)"
)
_DAY_NEXT = re.compile(
    rf"\.?(?:{GAP}(?:the )?|[-/])(?P<day>{_DAY})(?:(?: ?- ?| to )"
    rf"(?P<to>{_DAY})(?=,? {YEAR}))?(?![\da-z]|[:.]\d\d?(?!\d)|/\d\d?/|/\d(?!\d))"
)
_YEAR_NEXT = re.compile(
    rf"\.?(?:(?:,? ?|[-/.]|,?{GAP}(?:of{GAP})?)(?P<year>{YEAR})(?!\d)|,? ?'(?P<short>\d\d)(?!\d)"
    rf"|,?{GAP}(?:of{GAP})?(?P<step>last|this|next){GAP}year\b)"
)
_SHORT_NEXT = re.compile(rf"(?P<gap>[-/.]|,? |)(?P<short>\d\d)(?![\da-z]|[:./]\d| {MONTH}(?![a-z]))")
_SLASHED_YEAR = re.compile(r"/(\d\d)(?![\d/])")  # June 1/22, as Canadians write it
_YEAR_FIRST = ending(rf"(?P<year>{YEAR})[-/ ]")
_SHIFT = ending(rf"(?P<shift>last|this past|this|next){GAP}")
_THE = ending(r"(?:in|over|during|since|until|by|at|before|after|around)\s(?:the\s)?(?:early\s|late\s)?")
_A_FALL = ending(r"(?:an?|her|his|their|mechanical|recent)\s(?:last\s)?")
_LINK = re.compile(rf"\.?(?: ?- ?|\s(?:to|and|or|until|through)\s){MONTH}(?![a-z])")
_DECADE = re.compile(r"(?:(early|mid|late)[- ])?(?<!\d)(19[2-9]0|20[0-2]0)'?s\b")


def _exists(year: int | None, month: int, day: int) -> bool:
    with suppress(ValueError):
        return bool(date(year if year and year > 99 else 2000, month, day))
    return False


def in_figures(first: int, second: int, year: int | None) -> Calendar | None:
    """A day and month in either order."""
    dmy, mdy = _exists(year, second, first), _exists(year, first, second)
    if dmy:
        return Calendar(year, second, first, numeric=mdy and first != second)
    return Calendar(year, first, second) if mdy else None


def figures(text: Text) -> Iterator[TimeExpression]:
    low = text.low
    for run in _FIGURES.finditer(low):
        at, lead = run.start(), low[run.start() - 1 : run.start()]
        if len(run[0]) < 3 or lead.isalpha() or (lead and lead in "#$£€<>=+_"):
            continue
        attached = lead in ("-", "/") and low[at - 2 : at - 1].isalnum()
        if attached and not _WHOLE.match(low, at) and not text.before(_PART, at):
            continue  # the tail of a reference such as SP-2018
        parts: list[TimeExpression] = []
        while at < run.end() and (part := _figure(text, at, bool(parts))):
            parts.append(part)
            at = part.end + 1
        # A run that is only partly dates is a telephone or reference number.
        if parts and at >= run.end() and len(parts) <= 4:
            yield from parts


def _figure(text: Text, at: int, follows: bool) -> TimeExpression | None:
    low, meaning = text.low, None
    if (found := _MONTHS_OF_YEAR.match(low, at)) and 0 < int(found[1]) < int(found[2]) <= 12:
        year = int(found[3])
        return TimeExpression(at, found.end(), "range", Calendar(year, int(found[1])), Calendar(year, int(found[2])))
    if found := _WHOLE.match(low, at):
        if found["y"]:
            year, month, day = int(found["y"]), int(found["m"]), int(found["d"])
            meaning = Calendar(year, month, day) if _exists(year, month, day) else None
        elif len(found["c"]) == 4 or not (text.after(_MEASURE, found.end()) or _is_series(text, at)):
            meaning = in_figures(int(found["a"]), int(found["b"]), int(found["c"]))
    elif (found := _MONTH_YEAR.match(low, at)) and _is_month(text, found):
        meaning = Calendar(int(found["y"] or found["Y"]), int(found["m"] or found["M"]))
    elif found := _PAIR.match(low, at):
        meaning = _pair(text, found, follows)
    elif (found := _PACKED.match(low, at)) and text.before(_STAMP, at):
        year, month, day = map(int, found.groups())
        meaning = Calendar(year, month, day) if _exists(year, month, day) else None
    elif found := _YEAR.match(low, at):
        return _year(text, found, follows)
    return TimeExpression(at, found.end(), "date", meaning) if found and meaning else None


def _is_series(text: Text, at: int) -> bool:
    return bool(text.before(_SERIES, at))


_SERIES = ending(r"(?:apgars?(?: scores?)?|version|v|section|figure|table|gleason)(?: (?:of|were))?[ :.]*")


def _is_month(text: Text, found: re.Match[str]) -> bool:
    month = int(found["m"] or found["M"])
    next_year = found["Y"] and month == (int(found["Y"]) + 1) % 100
    dilution = found[0] == "1/2000" and not text.before(_DATING, found.start())
    decimal = "." in found[0] and len(found["m"]) == 1
    return 1 <= month <= 12 and not (next_year or dilution or decimal or text.after(_MEASURE, found.end()))


def _pair(text: Text, found: re.Match[str], follows: bool) -> Calendar | None:
    """n/m is a date only where its neighbours say so."""
    at, first, second = found.start(), int(found[1]), int(found[2])
    if text.after(_COUNTED, found.end()) or text.after(_MEASURE, found.end()) or text.before(_SCORED, at):
        return None
    cue = dating["cue"] if (dating := text.before(_DATING, at)) else None
    padded = (found[0][0] == "0" and first > 0 and len(found[2]) == 2) or (found[2][0] == "0" and second > 0)
    month_year = Calendar(second, first) if 1 <= first <= 12 and len(found[2]) == 2 else None
    if cue == "in":
        return month_year if second not in (10, 12, 52) or padded else None
    day = in_figures(first, second, None) if found[0] != "24/7" else None
    opens = _LINE_START.search(text.low, max(0, at - 8), at) and text.low.startswith((":", " - "), found.end())
    if cue in ("on", "dated") or follows or opens or (second not in (12, 52) and text.before(_BOOKED, at)):
        return day
    # Without "on", 8/10 is a score, 2/3 a fraction and 3/12 three months.
    unlike_a_score = second not in (10, 12, 52) and max(first, second) > 7
    if not (
        padded or (unlike_a_score and (cue in ("since", "from", "until", "through", "by") or text.before(_DATED, at)))
    ):
        return None
    if day and month_year:
        return Calendar(None, day.month, day.day, day.numeric, otherwise=month_year)
    return day or month_year


def _year(text: Text, found: re.Match[str], follows: bool) -> TimeExpression | None:
    at, end, year = found.start(), found.end(), int(found[0])
    short = text.after(_SHORT_END, end)
    part, dating = text.before(_PART, at), text.before(_DATING, at)
    address = text.after(_ADDRESS, end)
    if text.after(_MEASURE, end) or (address and not (dating and address[0][0] == " ")):
        return None
    if short:
        last = year - year % 100 + int(short[1]) + (100 if int(short[1]) < year % 100 else 0)
        is_range = 0 < last - year <= 30
        return TimeExpression(at, short.end(), "range", Calendar(year), Calendar(last)) if is_range else None
    if part:
        first, last, label = _PARTS[part["part"].removeprefix("the").split()[0]]
        return TimeExpression(part.start(), end, "date", Calendar(year, first, last_month=last, label=label))
    bracketed = text.low[at - 1 : at] == "(" or text.low[end : end + 1] == "-"
    if not (dating or follows) and (text.before(_NUMBERED, at) or (year == 2000 and not bracketed)):
        return None
    return TimeExpression(at, end, "date", Calendar(year, doubtful=not (dating or follows)))


def named(text: Text) -> Iterator[TimeExpression]:
    for word in _NAMED.finditer(text.low):
        if found := _season(text, word) if word[0] in SEASONS else _month(text, word):
            yield found
    for decade in _DECADE.finditer(text.low) if "0s" in text.low or "0's" in text.low else ():
        year = int(decade[2])
        first, last = {"early": (0, 3), "mid": (3, 6), "late": (6, 9), None: (0, 9)}[decade[1]]
        label = " ".join(filter(None, ("the", decade[1], f"{year}s")))
        yield TimeExpression(decade.start(), decade.end(), "date", Decade(year + first, year + last, label))


def _year_after(text: Text, end: int) -> tuple[int | None, int | None, int]:
    """The year, or the years from now, that follow a month, and where they end."""
    found = text.after(_YEAR_NEXT, end)
    if not found or (found["year"] and text.after(_MEASURE, found.end()) and int(found["year"]) % 100 == 0):
        return None, None, end
    year = found["year"] or found["short"]
    return int(year) if year else None, _STEPS.get(found["step"]), found.end()


def _month(text: Text, word: re.Match[str]) -> TimeExpression | None:
    start, end, month = word.start(), word.end(), MONTHS[word[0]]
    day = last_day = None
    lead = text.before(_DAY_FIRST, start)
    follow = text.after(_DAY_NEXT, end)
    year, years_on, year_end = _year_after(text, end)
    # In "cycle 2 March 5, 2018" the day is the number after the month.
    if follow and year is None and (not lead or _year_after(text, follow.end())[0] is not None):
        year, years_on, end = _year_after(text, follow.end())
        if year is None and (text.after(_MEASURE, end) or text.after(_COUNTED, end)):
            follow, end = None, word.end()
        else:
            day, last_day = follow["day"], follow["to"]
        if follow and year is None and (slashed := text.after(_SLASHED_YEAR, end)):
            year, end = int(slashed[1]), slashed.end()
        elif follow and year is None and (first := text.before(_YEAR_FIRST, start)):
            year, start = int(first["year"]), first.start()
        elif follow and year is None and follow[0][0] in "-/" and (short := text.after(_SHORT_NEXT, end)):
            year, end = int(short["short"]), short.end()
        elif follow and year is None and day and day.isdigit() and (follow[0][0] == "-" or int(day) > 31):
            year, day = int(day), None  # Mar-18, as spreadsheets write a month
    else:
        end = year_end
        if lead and lead["from"] and text.before(_COUNT, lead.start()):  # "day 15 - 17 March"
            lead = _DAY_FIRST.match(text.low, lead.start("day"), start)
        if lead and not _is_a_count(text, lead):
            day, last_day = (lead["from"], lead["day"]) if lead["from"] else (lead["day"], None)
            start = lead.start()
            short = text.after(_SHORT_NEXT, end) if year is None and years_on is None else None
            if short and not text.after(_MEASURE, short.end()) and not text.after(_COUNTED, short.end()):
                year, end = int(short["short"]), short.end()
    numbers = [int(value_of(each)) for each in (day, last_day) if each]
    if not all(_exists(year, month, number) for number in numbers):
        return TimeExpression(word.start(), end, "date", Calendar(year, month)) if year is not None else None
    shift = None if numbers or year is not None else text.before(_SHIFT, start)
    if year is None and years_on is None and not _is_named_month(text, word, bool(numbers), shift):
        return None
    direction = shift["shift"].replace("this past", "last") if shift else None
    days: list[int | None] = [*numbers] or [None]
    first_day, *rest = (Calendar(year, month, each, shift=direction, years_on=years_on) for each in days)
    if rest and numbers[0] >= numbers[1]:
        return TimeExpression(lead.start("day") if lead else start, end, "date", rest[0])
    part = None if numbers else text.before(_PART, start) or text.before(_WEEK_OF, start)
    start = shift.start() if shift else part.start() if part else start
    return TimeExpression(start, end, "range" if rest else "date", first_day, rest[0] if rest else None)


_COUNT = ending(
    r"(?<!last\s)(?<!first\s)(?<!final\s)(?<!next\s)(?:cycle|grade|stage"
    r"|type|level|day|week|dose|number|no\.?|x|#|covid-)\s?"
)


def _is_a_count(text: Text, lead: re.Match[str]) -> bool:
    """Whether the number before a month belongs to what precedes it, as in "cycle 6 March 2018"."""
    wrapped = "\n" in lead["gap"] and not text.before(_DATING, lead.start())
    wordy = lead["day"][0].isalpha() and "of" not in lead["gap"]
    return wrapped or wordy or (lead["day"].isdigit() and bool(text.before(_COUNT, lead.start())))


def _is_named_month(text: Text, word: re.Match[str], has_day: bool, shift: re.Match[str] | None) -> bool:
    """Whether a month with no year is one, rather than a name (April), a verb (may) or an abbreviation (MAR)."""
    as_written = text.original[word.start() : word.end()]
    if word[0] in ("may", "mar", "march", "dec", "oct", "aug", "sep") and not as_written.istitle():
        cued = text.before(_DATING, word.start()) and word[0] in ("march", "may") and as_written.islower()
        return bool(cued or (has_day and word[0] not in ("may", "dec")) or (has_day and as_written.isupper()))
    in_story = text.before(_THAT, word.start()) and word[0] not in _NAMES
    if has_day or shift or in_story or text.after(_LINK, word.end()):
        return True
    opens = _LINE_START.search(text.low, max(0, word.start() - 8), word.start()) and text.after(_ENTRY, word.end())
    bracketed = text.low[word.start() - 1 : word.start()] == "(" and text.low.startswith(")", word.end())
    if bracketed and not text.before(_KIN, word.start() - 1):
        return True
    if opens or text.after(_DATED_NOUN, word.end()) or text.before(_WEEK_OF, word.start()):
        return True
    if re.match(r"'s| [A-Z][a-z]", text.original[word.end() : word.end() + 3]):
        return False
    return bool(
        text.before(_DATING, word.start()) or text.before(_PART, word.start()) or text.before(_ONWARD, word.start())
    )


_LINE_START = re.compile(r"(?m)^[ \t]*(?:[-*•][ \t]*)?\Z")
_THAT = ending(r"(?:that|the\s(?:following|same))\s")
_NAMES = ("april", "may", "june", "jan")
_KIN = ending(r"(?:wife|daughter|partner|sister|mother|friend|nurse|carer|niece|granddaughter)\s")
_ENTRY = re.compile(r"\.?(?: - | ?\||\t|:[ \t]+(?!(?:i|yes|no|hi|hello|well|oh)\b))")
_DATED_NOUN = re.compile(
    r"(?:'s)? (?:scans?|ct|mri|pet|imaging|bloods|biopsy|mammogram|ultrasound|admission|operation)\b"
)
_ONWARD = ending(rf"(?:{MONTH}|{YEAR})(?: ?- ?|\s(?:to|and|or)\s)|(?:booked|scheduled|planned|due)\s(?:for\s)?")


def _season(text: Text, word: re.Match[str]) -> TimeExpression | None:
    (first, last), start = SEASONS[word[0]], word.start()
    year, years_on, end = _year_after(text, word.end())
    shift = text.before(_SHIFT, start) if end == word.end() else None
    if word[0] == "fall":
        of = "of" in text.low[word.end() : end].split()
        if text.before(_A_FALL, start) or not (of or (shift and shift["shift"] != "this") or text.before(_THE, start)):
            return None
        if end == word.end() and not shift and not text.low.endswith("in the ", 0, start):
            return None
    if end == word.end() and not (shift or text.before(_THE, start)):
        return None
    label = "autumn" if word[0] == "fall" else word[0].title() if last - first < 2 else word[0]
    if word[0] == "winter" and end != word.end():
        short = text.after(_SHORT_END, end)
        # "Winter 2018" may be either end of that year.
        first, last, end = (first, last, short.end()) if short else (1, 12, end)
    direction = shift["shift"].replace("this past", "last") if shift else None
    meaning = Calendar(year, first, None, False, last if last > first else None, label, direction, years_on)
    return TimeExpression(shift.start() if shift else start, end, "date", meaning)
