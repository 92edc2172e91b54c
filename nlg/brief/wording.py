"""The clipped wording of briefs and referrals: names with their dates in brackets."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Paragraph, Section, Sentence
from nlg.realise import dates
from nlg.realise.phrases import listed, noun_phrase

NOT_RECORDED = Sentence(text="Not recorded.")


def sentence(words: str, events: Iterable[Event]) -> Sentence:
    ids = tuple(dict.fromkeys(event.id for event in events))
    if not ids or not words:
        return NOT_RECORDED
    # "pT2" and "mFOLFOX6" keep their small letter.
    opening = words[0].upper() if words.split()[0].islower() else words[0]
    return Sentence(text=f"{opening}{words[1:].rstrip('.')}.", events=ids)


def names(events: Iterable[Event]) -> str:
    return listed(list(dict.fromkeys(noun_phrase(event, article=False) for event in events)))


def _bracketed(runs: Iterable[tuple[str, Iterable[Event]]]) -> str:
    return "; ".join(f"{names(run)} ({when})" if when else names(run) for when, run in runs)


def dated(events: Sequence[Event], by_month: bool = False) -> str:
    """ "wide local excision and sentinel lymph node biopsy (10 April 2018); mastectomy (May 2020)"."""

    def when(event: Event) -> str:
        start = event.start and (dates.to_month(event.start) if by_month else event.start)
        if len(event.occurrences) > 1 and event.kind == "intervention" and event.start and event.end:
            return f"{len(event.occurrences)} times, {dates.span(event.start, event.end)}"
        if start and start.basis == "noted" and event.kind == "problem":
            return f"noted {dates.plain(start)}"
        return dates.on(start) if dates.is_bound(start) else dates.plain(start)

    return _bracketed(groupby(sorted(events, key=lambda event: event.day), when))


def treatments(events: Sequence[Event], chronicle: Chronicle, by_month: bool = True) -> str:
    """ "anastrozole (November 2018 to March 2020); fulvestrant (since July 2022)"."""

    def when(event: Event) -> str:
        start, end = event.start, event.end
        if by_month:
            start, end = start and dates.to_month(start), end and dates.to_month(end)
        if event.status == "ordered":
            return f"prescribed {dates.on(start)}".strip()
        if start and not end and event.attributes.get("fractions") != "1":
            if dates.is_bound(start):
                return f"begun {dates.on(start)}"
            goes_on = chronicle.is_current(event)
            return f"{'since' if goes_on else 'from'} {dates.plain(start)}"
        words = dates.period(start, end)
        return words if "ending" in words else words.removeprefix("from ").removeprefix("in ").removeprefix("on ")

    return _bracketed(groupby(events, when))


def lines(title: str, labelled: Iterable[tuple[str | None, Sentence]], empty: str = "") -> Section:
    """A list of the lines that rest on events."""
    paragraphs = tuple(Paragraph(label=label, sentences=(line,)) for label, line in labelled if line.events)
    return Section(
        title=title, paragraphs=paragraphs, style="list", remarks=(empty,) if empty and not paragraphs else ()
    )
