"""An event in a few words, for a label, a list or a table."""

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Report
from nlg.realise import dates
from nlg.realise.english import capitalised
from nlg.realise.phrases import noun_phrase

STATUSES = {
    "planned": "planned",
    "suspected": "suspected",
    "absent": "denied or ruled out",
    "declined": "declined",
    "not_done": "not done",
    "hypothetical": "a risk or an option",
    "family": "family history",
}


def caption(event: Event) -> str:
    """Its name with its side and site, and the mark of a model-derived event, but nothing of its status."""
    return capitalised(noun_phrase(event, article=False))


def status_words(event: Event) -> str:
    if event.status == "ordered":
        return "prescribed" if event.kind == "drug" else "requested"
    return "none known" if "none known" in event.classes else STATUSES.get(event.status, "")


def period_words(event: Event) -> str:
    if event.start or event.end:
        return dates.period(event.start, event.end).removeprefix("on ").removeprefix("in ")
    return f"recorded {dates.at(event.last_confirmed)}" if event.last_confirmed else "undated"


def told_events(report: Report, chronicle: Chronicle) -> set[str]:
    """The ids of the events that a report's sentences and conflicts rest on."""
    paragraphs = (paragraph for section in report.sections for paragraph in section.paragraphs)
    told = {each for paragraph in paragraphs for sentence in paragraph.sentences for each in sentence.events}
    return told.union(*(conflict.events for conflict in report.conflicts)) & chronicle.by_id.keys()
