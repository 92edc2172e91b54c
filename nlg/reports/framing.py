"""What surrounds any report: its heading, what to check, and what it leaves out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Report, Section
from nlg.disputes import with_both_values
from nlg.plan.layout import group_of
from nlg.realise import dates
from nlg.realise.english import count, listed, plural_of
from nlg.realise.phrases import MODEL_MARK
from nlg.reports.heading import banner, heading

DRAFT = "This is a draft for a clinician to check against the record."
_AFTER_HEAD = re.compile(r"( (?:of|given|with|without|that|from|for|in) )")
_MAIN_NOUNS = ("problem", "investigation", "intervention", "drug")
_MOST_MINOR = 2


def frame(
    chronicle: Chronicle,
    kind: Literal["report", "brief", "referral"],
    title: str,
    sections: Sequence[Section],
    spine: Iterable[Event | str] = (),
) -> Report:
    """A whole report. Every event that no sentence cites is counted as left out."""
    sections = [
        section
        for section in (heading(with_both_values(chronicle), with_allergies=kind != "referral"), *sections)
        if section.paragraphs or section.remarks
    ]
    shown = {
        id for section in sections for p in section.paragraphs for sentence in p.sentences for id in sentence.events
    }
    omitted = [event for event in chronicle.events if event.id not in shown]
    notices = [*_not_shown(chronicle, shown, omitted), *chronicle.notices]
    if any(chronicle.by_id[id].derived for id in shown):
        notices.append(f"What is marked {MODEL_MARK} rests only on a language model's reading of the record.")
    return Report(
        kind=kind,
        patient=chronicle.patient,
        banner=banner(chronicle.patient),
        title=title,
        spine=tuple(event if isinstance(event, str) else event.id for event in spine),
        sections=tuple(sections),
        omitted=dict(sorted(Counter(event.kind for event in omitted).items())),
        omitted_events=tuple(event.id for event in omitted),
        conflicts=chronicle.conflicts,
        notices=(*dict.fromkeys(notices), DRAFT),
    )


def provenance(chronicle: Chronicle) -> str:
    """ "from 13 documents dated 5 March 2018 to 7 February 2023"."""
    names = {document.name for document in chronicle.documents}
    only_documents = bool(names) and all(e.source in names for event in chronicle.events for e in event.evidence)
    first, last, what, besides = chronicle.since, chronicle.as_of, "records", ""
    if only_documents:
        # The dates of the events that a document tells are not the document's.
        days = sorted((d.date for d in chronicle.documents if d.date), key=lambda d: d.middle)
        undated = sum(not d.date for d in chronicle.documents)
        if not days:
            return f"from {count(undated, 'undated document')}"
        first, last, what = days[0], days[-1], count(len(names) - undated, "document")
        besides = f", and {count(undated, 'undated document')}" if undated else ""
    if first is None or last is None:
        return "from records without dates"
    first, last = first.with_basis("began"), last.with_basis("began")
    when = dates.plain(first) if first.overlaps(last) else dates.period(first, last).removeprefix("from ")
    return f"from {what} dated {when}{besides}"


def _not_shown(chronicle: Chronicle, shown: set[str], omitted: list[Event]) -> list[str]:
    """The four main kinds by name, and the rest as one figure."""
    counts = Counter(group_of(event).noun for event in omitted)
    partly = {group_of(chronicle.by_id[id]).noun for id in shown} & counts.keys()
    main: list[str] = []
    minor: list[tuple[int, str]] = []
    for noun, number in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        words = f"{'other ' if partly == {noun} else ''}{noun if number == 1 else _plural(noun)}"
        if noun in _MAIN_NOUNS or noun.endswith("a code"):
            main.append(f"{number:,} {words}")
        else:
            minor.append((number, words))
    minor += [(n, noun if n > 1 else _singular(noun)) for noun, n in sorted(chronicle.uncounted.items()) if n]
    if omitted and len(minor) > _MOST_MINOR:
        commonest = max(minor, key=lambda item: item[0])
        such_as = f", such as {commonest[1].removeprefix('other ')}" if commonest[0] > 1 else ""
        minor = [(sum(number for number, _ in minor), f"other items{such_as}")]
    items = [*main, *(f"{number:,} {words}" for number, words in minor)]
    return [f"Not shown: {listed(items)}."] if items else []


def _plural(noun: str) -> str:
    head, *rest = _AFTER_HEAD.split(noun, maxsplit=1)
    return plural_of(head) + "".join(rest)


def _singular(nouns: str) -> str:
    head, *rest = _AFTER_HEAD.split(nouns, maxsplit=1)
    tail = re.sub(r"^ that (\w+)", lambda verb: " that is" if verb[1] == "are" else f"{verb[0]}s", "".join(rest))
    return re.sub("ies$", "y", head).removesuffix("s") + tail
