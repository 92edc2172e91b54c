"""The clipped wording of briefs and referrals: names with their dates in brackets."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Paragraph, Section, Sentence
from nlg.features import is_a
from nlg.realise import dates
from nlg.realise.english import count
from nlg.realise.phrases import noun_phrase, sharing_words
from nlg.realise.referring import bracketed
from nlg.select.ranking import weight
from nlg.select.spine import is_current_drug

NOT_RECORDED = Sentence(text="Not recorded.")


def sentence(words: str, events: Iterable[Event]) -> Sentence:
    ids = tuple(dict.fromkeys(event.id for event in events))
    if not ids or not words:
        return NOT_RECORDED
    # "pT2" and "mFOLFOX6" keep their small letter.
    opening = words[0].upper() if words.split()[0].islower() else words[0]
    return Sentence(text=f"{opening}{words[1:].rstrip('.')}.", events=ids)


def names(events: Iterable[Event]) -> str:
    return sharing_words(noun_phrase(event, article=False) for event in events)


def dated(events: Sequence[Event], by_month: bool = False) -> str:
    """ "wide local excision and sentinel lymph node biopsy (10 April 2018); mastectomy (May 2020)"."""

    def when(event: Event) -> str:
        start = event.start and (dates.to_month(event.start) if by_month else event.start)
        if len(event.occurrences) > 1 and event.kind == "intervention" and event.start and event.end:
            return f"{len(event.occurrences)} times, {dates.span(event.start, event.end)}"
        if start is None:
            return "date not recorded" if is_a(event, "surgery") and event.real else ""
        if start.basis == "noted" and event.kind == "problem":
            return f"noted {dates.plain(start)}"
        return dates.on(start) if dates.is_bound(start) else dates.plain(start)

    # What has no date goes last, where no bracket can seem to cover it.
    runs = groupby(sorted(events, key=lambda event: (event.start is None, event.day, -weight(event))), when)
    return "; ".join(bracketed(names(run), words) for words, run in runs)


def treatments(events: Sequence[Event], chronicle: Chronicle, by_month: bool = True, amounts: bool = False) -> str:
    """ "anastrozole (November 2018 to March 2020); fulvestrant (since July 2022)"; with `amounts`, cycles and grays."""

    def when(event: Event) -> str:
        start, end = event.start, event.end
        if start is None and end is None and event.status == "occurred":
            return f"recorded {dates.span(seen.with_basis('began'))}" if (seen := event.last_confirmed) else ""
        if by_month:
            start, end = start and dates.to_month(start), end and dates.to_month(end)
        if event.status == "ordered":
            return f"prescribed {dates.on(start)}".strip()
        # Radiotherapy with one date is not known to have gone on.
        if start and not end and (event.state == "active" or not is_a(event, "radiotherapy", "transplant")):
            if dates.is_bound(start):
                return f"begun {dates.on(start)}"
            return f"{'since' if is_current_drug(event, chronicle) else 'from'} {dates.plain(start)}"
        words = dates.period(start, end)
        return words if "ending" in words else words.removeprefix("from ").removeprefix("in ").removeprefix("on ")

    def said(run: list[Event], period: str) -> str:
        counts = {_amount(event) for event in run if amounts}
        return bracketed(names(run), ", ".join(filter(None, (counts.pop() if len(counts) == 1 else "", period))))

    return "; ".join(said(list(run), words) for words, run in groupby(events, when))


def _amount(event: Event) -> str:
    attributes = event.attributes
    if event.status != "occurred":
        return ""
    if is_a(event, "radiotherapy"):
        return " in ".join(filter(None, (attributes.get("dose"), count(attributes.get("fractions", ""), "fraction"))))
    return count(attributes.get("cycles", ""), "cycle")


def lines(title: str, labelled: Iterable[tuple[str | None, Sentence]], empty: str = "") -> Section:
    """A list of the lines that rest on events."""
    paragraphs = tuple(Paragraph(label=label, sentences=(line,)) for label, line in labelled if line.events)
    return Section(
        title=title, paragraphs=paragraphs, style="list", remarks=(empty,) if empty and not paragraphs else ()
    )
