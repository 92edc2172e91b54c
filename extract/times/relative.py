"""Lengths of time, times counted from another, ages and cycle days."""

import re
from collections.abc import Iterator

from extract.times.values import UNIT_DAYS, Age, Offset, Period, Reference, TimeExpression, Weekday
from extract.times.words import (
    AMOUNTS,
    CUE,
    DAYS,
    GAP,
    MONTH,
    NUMBER,
    ORDINAL,
    UNITS,
    WEEKDAYS,
    Text,
    either,
    ending,
    value_of,
)

_UNIT = re.compile(rf"(?<![a-z]){either(UNITS)}(?![a-z])|/(?:52|12|7|24)(?![\d/a-z]|\.\d)")
_SHORTHAND = {"/52": "week", "/12": "month", "/7": "day", "/24": "hour"}
_AMOUNT = ending(
    rf"(?<![\d][.,/:])(?:(?:(?P<least>{NUMBER})(?: ?- ?|-? to |-to-| or ))?(?P<most>{NUMBER})"
    rf"(?P<half>[- ]and[- ]a[- ]half| ?½| 1/2)?\+?|(?P<vague>{either(AMOUNTS)}))"
    rf"(?: more| further| full| whole| consecutive)?(?:- ?|{GAP})?|x(?P<times>\d\d?) ?"
)
_TAIL = re.compile(
    rf"(?P<half> and a half)?(?:'s|')?(?: or so)?(?:(?:-|{GAP})(?:(?P<ago>ago|back"
    rf"(?! pain| ache))|(?P<ahead>time|from (?:now|today)|hence)"
    r"|(?P<event>(?:after|post|following|into|from|since)(?=[-\s]+\w|op))"
    r"|(?P<later>later|after(?:wards?)?|thereafter|on(?=[,.]))"
    r"|(?P<admission>pta|(?:prior to|before) (?:this |her |his |the )?(?:admission|presentation|arrival))"
    r"|(?P<before>(?:before|prior to)(?=\s+\w))|(?P<earlier>earlier|previously|before(?:hand)?|prior)"
    r"|(?P<history>history|hx|h/o|duration|course|of\b))(?:(?![a-z])|(?=op)))?"
)
_ABOUT = r"(?:(?:about|around|approx\w*\.?|roughly|nearly|almost|over|at\sleast|another|a\sfurther|~)\s?)?"
_LEAD = ending(
    rf"(?:(?P<rate>every|each|per|q|once\s(?:in)?|twice|times|aged?|age\sof)|(?P<past>(?:last|past|previous|preceding))"
    rf"|(?P<next>next|coming)|(?P<within>in|within)|(?P<after>after|at)|(?P<span>for|over|x|since|lasting))\s*{_ABOUT}"
)
_RATE = ending(
    r"(?:\d|\d ?[a-z]+|once|twice|times|packs?|cigarettes|drinks|units|tablets?|one|two|three|four|hours|days)\s"
)
_NO_SPAN = re.compile(rf"[-./ ]?{CUE['no_span']}(?![a-z])")
_COUNTED = re.compile(rf"[ -]?{CUE['counted']}(?![a-z])")
_SCORED = ending(rf"{CUE['scored']}(?: (?:is|was|of|at|now|in))?[ :.=]*")
_COMING = ending(rf"{CUE['coming']}\b[^.;\n]*")
_PAST_TENSE = ending(r"\w+ed\s(?:back\s)?in\s")
_PERIOD = ending(
    r"(?:(?P<the>the|that|her|his)\s)?(?P<word>last|past|this|next|following|previous|same|that)\s|(?P<only>the)\s"
)
_OF_MONTH = re.compile(rf"\s(?:of|in)\s{MONTH}(?![a-z])")
_SIDE = re.compile(r"\s(after|before)\b(\s\w)?")
_DEICTIC = re.compile(
    rf"\b(?:(?P<day>{either(DAYS)})|(?:(?P<shift>last|this|next|on|since|until|by)\s)(?P<weekday>{either(WEEKDAYS)})"
    r"|(?P<weekend>(?:last|this|next|(?:over|at)\sthe)\sweekend)|(?P<morning>the\s(?:next|following)\smorning)"
    r"|(?P<same>(?:that|the\ssame)\s(?:date|morning|afternoon|evening|night|sitting)|same\ssitting))\b"
)
_DAY_OF = re.compile(
    rf"\b(?:(?:cycle\s?#?\s?|c)(?P<c1>\d\d?),?[ /]?(?:day\s?#?\s?|d)(?P<d1>\d\d?)"
    rf"|(?:day\s?#?\s?|d)(?P<d2>{NUMBER}),?\s(?:of\s|post\s|after\s)?(?:(?:cycle\s?#?\s?|c)(?P<c2>{NUMBER})"
    rf"|(?:the|her|his)\s(?P<c3>{ORDINAL})\scycle)"
    rf"|(?:(?:post-?op\w*|hospital)\s)?(?:day|pod)\s?[#+]?\s?(?P<nth>{NUMBER})"
    rf"|(?P<pod>{ORDINAL})\spod|week\s(?P<week>\d\d?))\b(?![./]\d)"
)
_NTH = ending(rf"(?P<nth>{ORDINAL})\s(?:post-?\s?\w+\s|hospital\s)?")
_AGE = re.compile(
    rf"\b(?:(?:at\s(?:the\s)?age(?:\sof)?|(?:since|from|until)\s(?:the\s)?age"
    rf"(?:\sof)?|aged|when\s(?:s?he|i|they)\s(?:was|were))"
    rf"\s(?P<age>{NUMBER})(?:\s(?:years?|yrs?)(?:\sold)?)?(?![\w/]|\s(?:weeks?|months?|days?|kg))"
    rf"|at\s(?P<years>{NUMBER})\syears\s(?:old|of\sage)"
    r"|(?P<young>(?:as\sa|in|since|during)\s(?:child(?:hood)?|teenager|infancy)))(?![\w-])"
)


def lengths(text: Text) -> Iterator[TimeExpression]:
    for unit in _UNIT.finditer(text.low):
        if len(unit[0]) == 1 and not text.low[unit.start() - 1 : unit.start()].isdigit():
            continue
        amount = text.before(_AMOUNT, unit.start())
        if found := _length(text, amount, unit) if amount else _period(text, unit):
            yield found


def _offset(amount: re.Match[str], unit: str, half: bool, sign: int) -> Offset:
    if amount["vague"]:
        least, most = AMOUNTS[" ".join(amount["vague"].split())]
    else:
        most = value_of(amount["most"] or amount["times"])
        least = min(most, value_of(amount["least"])) if amount["least"] else most
    extra = 0.5 if half or amount["half"] else 0
    return Offset(least + extra, most + extra, unit, sign)


def _length(text: Text, amount: re.Match[str], word: re.Match[str]) -> TimeExpression | None:
    start, tail, lead = amount.start(), _TAIL.match(text.low, word.end()), text.before(_LEAD, amount.start())
    assert tail  # every part of it is optional
    after, before = tail.lastgroup if tail.lastgroup != "half" else None, lead.lastgroup if lead else None
    if before == "rate" or text.after(_NO_SPAN, word.end()):
        return None
    if (
        amount["vague"] in ("a", "an")
        and not before
        and after in (None, "history", "event")
        and text.before(_RATE, start)
    ):
        return None
    if (word[0] in _SHORTHAND or len(word[0]) == 1) and not _is_shorthand(text, amount, word, before, after):
        return None
    unit = _SHORTHAND.get(word[0]) or UNITS[word[0]]
    coming = before == "next" or (before == "within" and text.before(_COMING, start, 80))
    counted: dict[str | None, tuple[int, Reference]] = {
        "ago": (-1, "document"), "admission": (-1, "document"), "ahead": (1, "document"), "later": (1, "story"),
        "earlier": (-1, "story"), "event": (1, "event"), "before": (-1, "event"),
    }  # fmt: skip
    end = tail.end() if after in ("ago", "admission", "ahead", "later", "earlier") else word.end()
    if before in ("span", "past") and after in ("event", "before", "admission", "earlier", "later"):
        # "For three weeks after surgery" is a length that does not reach the day of writing.
        reference: Reference = "document" if after == "admission" else "event"
        return TimeExpression(start, word.end(), "duration", _offset(amount, unit, False, -1), reference=reference)
    if after in counted:
        sign, reference = counted[after]
    elif coming or before == "after":
        sign, reference = 1, "document" if coming else "event"
    else:
        return TimeExpression(start, end, "duration", _offset(amount, unit, bool(tail["half"]), -1))
    offset = _offset(amount, unit, bool(tail["half"]), sign)
    if before == "next":
        offset = Offset(0, offset.most, unit, 1)
    return TimeExpression(start, end, "relative", offset, reference=reference)


def _is_shorthand(
    text: Text, amount: re.Match[str], word: re.Match[str], before: str | None, after: str | None
) -> bool:
    """Whether 3/12 or 3d is a length of time, rather than a count, a date or a dimension."""
    if not amount[0][-1].isdigit() or amount[0].startswith("0") or text.after(_COUNTED, word.end()):
        return word[0] == "/52" or (after == "history" and word[0] in _SHORTHAND and amount[0][0] in "123456789")
    if word[0] == "/52" or after == "ago":
        return True
    if word[0] == "/24" or text.low.endswith("on ", 0, amount.start()) or text.before(_SCORED, amount.start()):
        return False
    if before == "within":
        return bool(text.before(_COMING, amount.start(), 80)) and not text.before(_PAST_TENSE, amount.start())
    return (
        bool(amount["times"]) or before in ("span", "past", "next") or after in ("history", "ahead", "later", "event")
    )


def _period(text: Text, word: re.Match[str]) -> TimeExpression | None:
    """A unit with no number: "last year", "the past month", "the following day", "the third day"."""
    unit, end = UNITS.get(word[0]), word.end()
    if unit is None or unit != word[0] or unit == "hour":
        return None
    if text.after(_OF_MONTH, end):
        return None
    if nth := text.before(_NTH, word.start()):
        steps = value_of(nth["nth"]) - 1
        return TimeExpression(nth.start(), end, "relative", Offset(steps, steps, unit, 1), reference="event")
    lead = text.before(_PERIOD, word.start())
    if not lead:
        return None
    start, which = lead.start(), lead["word"]
    if lead["only"]:
        side = text.after(_SIDE, end)
        if not side:
            return None
        offset = Offset(1, 1, unit, 1 if side[1] == "after" else -1)
        return TimeExpression(start, side.end(1), "relative", offset, reference="event" if side[2] else "story")
    if text.low.startswith(" of ", end) or (which in ("this", "last") and unit == "day"):
        return None
    if which == "past" or (which == "last" and lead["the"]):
        return TimeExpression(start, end, "duration", Offset(1, 1, unit))
    steps = {"last": -1, "previous": -1, "next": 1, "following": 1}.get(which, 0)
    in_story = which in ("following", "previous", "same", "that") or unit == "day"
    by_calendar = 7 <= UNIT_DAYS[unit] < 400 and unit != "fortnight"
    meaning = Period(unit, steps) if by_calendar else Offset(abs(steps), abs(steps), unit, steps or 1)
    return TimeExpression(start, end, "relative", meaning, reference="story" if in_story else "document")


def named_days(text: Text) -> Iterator[TimeExpression]:
    for found in _DEICTIC.finditer(text.low):
        start, end = found.span()
        if found["day"]:
            days = DAYS[" ".join(found["day"].split())]
            yield TimeExpression(start, end, "relative", Offset(abs(days), abs(days), "day", 1 if days > 0 else -1))
        elif found["weekend"]:
            steps = {"this": 0, "next": 0}.get(found[0][:4], -1)
            yield TimeExpression(start, end, "relative", Period("weekend", steps))
        elif found["morning"] or found["same"]:
            days = 1 if found["morning"] else 0
            yield TimeExpression(start, end, "relative", Offset(days, days, "day", 1), reference="story")
        elif not re.match(
            r",?\s(?:the\s)?(?:\d|[a-z]+\.?\s\d\d?(?:st|nd|rd|th|,)|and\s\w+day)", text.low[end : end + 24]
        ):
            start = start if found["shift"] in ("last", "this", "next") else found.start("weekday")
            yield TimeExpression(start, end, "relative", Weekday(WEEKDAYS[found["weekday"]], found["shift"]))


def numbered_days(text: Text) -> Iterator[TimeExpression]:
    for found in _DAY_OF.finditer(text.low):
        if found["nth"]:
            days = max(value_of(found["nth"]) - (0 if found[0].startswith("po") else 1), 0)
            yield TimeExpression(*found.span(), "relative", Offset(days, days, "day", 1), reference="event")
        elif found["pod"] or found["week"]:
            count = value_of(found["pod"] or found["week"])
            offset = Offset(count, count, "day" if found["pod"] else "week", 1)
            yield TimeExpression(*found.span(), "relative", offset, reference="event")
        else:
            cycle, day = value_of(found["c1"] or found["c2"] or found["c3"]), value_of(found["d1"] or found["d2"])
            yield TimeExpression(*found.span(), "cycle", cycle=int(cycle), cycle_day=int(day))


def ages(text: Text) -> Iterator[TimeExpression]:
    for found in _AGE.finditer(text.low):
        if found["young"]:
            stage = Age(13, 19, "adolescence") if "teen" in found[0] else Age(0, 15, "childhood")
            yield TimeExpression(*found.span(), "age", stage)
        elif (years := int(value_of(found["age"] or found["years"]))) < 115:
            yield TimeExpression(*found.span(), "age", Age(years, years))
