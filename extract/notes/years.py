"""The year of a date that is written without one."""

from dataclasses import replace

from chronicle.core.dates import DateOrder, PartialDate
from extract.notes.model import Sentence, phrase
from extract.times import TimeExpression
from extract.times.values import Calendar

Span = tuple[PartialDate | None, PartialDate | None]
_SOON = 100  # days


def is_yearless(time: TimeExpression) -> bool:
    parts = [part for part in (time.meaning, time.until) if part]
    return bool(parts) and all(
        isinstance(part, Calendar) and part.year is None and part.years_on is None and not part.shift for part in parts
    )


def after(time: TimeExpression, reached: PartialDate, order: DateOrder) -> Span:
    """The first such date from the one that a log or story has reached."""
    last = time.until or time.meaning
    if reached.precision == "year" and isinstance(last, Calendar):
        last = replace(last, year=reached.earliest.year)
        return (replace(time, until=last) if time.until else replace(time, meaning=last)).resolve(reached, order)
    return time.resolve(reached, order, future=True)


def nearest(time: TimeExpression, anchor: PartialDate, order: DateOrder, coming: bool, past: bool, plan: bool) -> Span:
    """Tense decides; but nobody writes "in March" for eleven months ago, or ahead, when March is next door."""
    behind, ahead = time.resolve(anchor, order), time.resolve(anchor, order, future=True)
    if not behind[0] or not ahead[0]:
        return ahead if coming else behind
    since, until = (anchor.middle - behind[0].middle).days, (ahead[0].middle - anchor.middle).days
    if coming:
        return behind if past and until > 2 * _SOON else ahead
    return ahead if plan and not past and since > 2 * _SOON else behind


def in_sentence(sentence: Sentence, time: TimeExpression, at: int, order: DateOrder) -> Span | None:
    """Counts back in "first on 8 June and last on 18 June 2021", and in "ended May 2021, having begun in January"."""
    dated = [
        one for one in sentence.times if isinstance(one.meaning, Calendar) and one.meaning.year and one.meaning.month
    ]
    later = [one for one in dated if one.start > time.start][:1]
    looks_back = phrase("having_begun").ends(sentence.shape, at)
    if not looks_back and (not later or later[0] is not dated[0]):
        return None
    other = (later or dated[-1:] or [time])[0].resolve(sentence.anchor, order)[0] if dated else None
    start, end = time.resolve(other, order) if other else (None, None)
    if not other or not start or other.before(start) or (other.earliest - start.latest).days > 2.5 * _SOON:
        return None
    recent = time.resolve(sentence.anchor, order)[0]
    just_now = recent and sentence.anchor and (sentence.anchor.earliest - recent.latest).days <= 31
    return None if just_now and not looks_back and not phrase("first_of_two").ends(sentence.shape, at) else (start, end)


def in_story(
    time: TimeExpression, reached: PartialDate, anchor: PartialDate, order: DateOrder, same_sentence: bool
) -> Span | None:
    """In "diagnosed in July 2019. Chemotherapy ran from August to December", the year is the story's."""
    if (reached.precision == "year" and not same_sentence) or reached.basis == "relative":
        return None
    start, end = after(time, reached, order)
    recent = time.resolve(anchor, order)[0]
    if not start or not recent or anchor.before(end or start):
        return None
    if reached.precision == "year":
        return (start, end) if (anchor.earliest - recent.latest).days > 2 * _SOON else None
    follows = (start.earliest - reached.latest).days <= (2 if same_sentence else 1.5) * _SOON
    just_now = (anchor.earliest - recent.latest).days <= 31 and not same_sentence
    return (start, end) if follows and not just_now else None
