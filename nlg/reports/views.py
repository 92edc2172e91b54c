"""The longitudinal report and the four perspectives."""

from collections.abc import Collection, Sequence
from itertools import groupby

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Report, Request, Section, Sentence
from nlg.disputes import with_both_values
from nlg.features import is_a
from nlg.plan.layout import Block, along_spine, is_background, through_time
from nlg.plan.messages import opening
from nlg.plan.overview import overview
from nlg.realise import dates
from nlg.realise.english import capitalised, count, listed
from nlg.realise.phrases import Detail
from nlg.realise.sentences import Realiser
from nlg.reports.framing import frame, provenance
from nlg.reports.present import (
    STATUSES,
    beside_the_diagnosis,
    current_drugs,
    listed_reasons,
    other_conditions,
    present_state,
    stale_drugs,
    symptom_control,
)
from nlg.select import Selection, select
from nlg.select.landmarks import is_overtaken, latest, pending, suspicions
from nlg.select.spine import is_current_drug


def report(chronicle: Chronicle, request: Request) -> Report:
    chronicle = with_both_values(chronicle)
    selection = select(chronicle, request)
    blocks = plan(chronicle, request, selection)
    sections: list[Section] = []
    if is_longitudinal(request):
        realiser = Realiser(chronicle, "key", to_month=True)
        summary = [realiser.paragraph(block.tree) for block in overview(chronicle, selection)]
        said = {sentence for paragraph in summary for sentence in paragraph.sentences}
        history = _said(blocks, Realiser(chronicle, "full", named=bool(summary)), without=said)
        paragraphs = (*summary, *other_conditions(chronicle, selection))
        sections += [Section(title="Overview", paragraphs=paragraphs)] if paragraphs else []
        if _reaches_present(chronicle, request):
            now = (present_state(chronicle), current_drugs(chronicle))
            sections += [section for section in now if section.paragraphs or not chronicle.patient.deceased]
        sections += history
    else:
        is_drugs = request.focus == "drugs" and not request.select
        detail: Detail = "full" if request.everything else "doses" if is_drugs else "key"
        if is_drugs and _reaches_present(chronicle, request) and not chronicle.patient.deceased:
            sections.append(current_drugs(chronicle, selection.distance))
        sections += _said(blocks, Realiser(chronicle, detail), "History" if sections else "")
    if not selection.spine:
        sections.append(Section(title="", remarks=(_nothing(request, selection),)))
    return frame(chronicle, "report", _title(chronicle, request), sections, selection.spine)


def is_longitudinal(request: Request) -> bool:
    return request.focus == "all" and not request.select


def plan(chronicle: Chronicle, request: Request, selection: Selection) -> list[Block]:
    """The paragraphs of the history, without what the sections on the present have already said."""
    is_listed = request.focus in ("all", "drugs") and not request.select and _reaches_present(chronicle, request)
    told = _told_in_list(chronicle, selection) if is_listed else set()
    if not is_longitudinal(request):
        return along_spine(chronicle, selection, told, is_listed)
    told |= {event.id for event in selection.spine if _is_in_heading(event)}
    told |= {event.id for event in beside_the_diagnosis(chronicle, selection) if is_background(event, chronicle)}
    assessed: set[str] = set()
    if is_listed:
        statuses = (latest(chronicle, name) for name in STATUSES)
        told |= {e.id for e in statuses if e and not opening(e).end and not is_overtaken(e, chronicle)}
        told |= {event.id for event in (*pending(chronicle), *suspicions(chronicle))}
        assessed = {message.events[0].id for message in symptom_control(chronicle)}
    return through_time(chronicle, selection, told, assessed)


def _is_in_heading(event: Event) -> bool:
    return (event.kind == "allergy" and event.real and event.state == "active") or (
        event.kind == "death" and event.status == "occurred"
    )


def _told_in_list(chronicle: Chronicle, selection: Selection) -> set[str]:
    """The drugs whose lines among the current drugs leave nothing more to tell, and the reasons named there."""
    stale = {drug.id for drug in stale_drugs(chronicle) if drug.start is None or dates.is_bound(drug.start)}
    told = set()
    for drug in selection.spine:
        if (
            drug.changes
            or is_a(drug, "anticancer")
            or any(r.type != "indication" for r in chronicle.relations_of(drug))
        ):
            continue
        if drug.id in stale:
            told.add(drug.id)
        elif is_current_drug(drug, chronicle):
            told.add(drug.id)
            reasons = listed_reasons(drug, chronicle)
            told |= {r.id for r in reasons if selection.distance.get(r.id) and not is_a(r, "cancer")}
    return told


def _reaches_present(chronicle: Chronicle, request: Request) -> bool:
    return not (request.until and chronicle.as_of and request.until.before(chronicle.as_of))


def _said(
    blocks: Sequence[Block], realiser: Realiser, untitled: str = "", without: Collection[Sentence] = ()
) -> list[Section]:
    sections = []
    for title, group in groupby(blocks, key=lambda block: block.section):
        paragraphs = (realiser.paragraph(block.tree, block.label, without) for block in group)
        sections.append(Section(title=title or untitled, paragraphs=tuple(p for p in paragraphs if p.sentences)))
    return sections


def _subject(request: Request) -> str:
    if request.select:
        return listed(
            text.partition(":")[2].strip() or f"{text.strip(': ').removesuffix('s')}s" for text in request.select
        )
    return "history" if request.focus == "all" else request.focus


def _period(request: Request) -> str:
    if request.since and request.until:
        return " " + dates.period(request.since, request.until)
    if request.since:
        return f" since {dates.plain(request.since)}"
    return f" until {dates.plain(request.until)}" if request.until else ""


def _title(chronicle: Chronicle, request: Request) -> str:
    return f"{capitalised(_subject(request))}{_period(request)}, {provenance(chronicle)}"


def _nothing(request: Request, selection: Selection) -> str:
    if selection.candidates:
        return f"Nothing of note is recorded{_period(request)}, apart from {count(selection.candidates, 'minor item')}."
    what = "matching events" if request.select else "events" if request.focus == "all" else request.focus
    return f"No {what} are recorded{_period(request)}."
