"""The longitudinal report and the four perspectives."""

from collections.abc import Sequence
from itertools import groupby

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Report, Request, Section
from nlg.disputes import with_both_values
from nlg.features import is_a
from nlg.plan.layout import Block, along_spine, through_time
from nlg.plan.overview import overview
from nlg.realise import dates
from nlg.realise.english import capitalised, count, listed
from nlg.realise.phrases import Detail
from nlg.realise.sentences import Realiser
from nlg.reports.framing import frame, provenance
from nlg.reports.present import STATUSES, current_drugs, other_conditions, present_state
from nlg.select import Selection, select
from nlg.select.landmarks import latest
from nlg.select.spine import is_current_drug


def report(chronicle: Chronicle, request: Request) -> Report:
    chronicle = with_both_values(chronicle)
    selection = select(chronicle, request)
    blocks = plan(chronicle, request, selection)
    sections: list[Section] = []
    if is_longitudinal(request):
        summary = _said(overview(chronicle, selection), Realiser(chronicle, "key", to_month=True))
        paragraphs = (*(p for s in summary for p in s.paragraphs), *other_conditions(chronicle, selection))
        sections += [Section(title="Overview", paragraphs=paragraphs)] if paragraphs else []
        if _reaches_present(chronicle, request):
            now = (present_state(chronicle), current_drugs(chronicle))
            sections += [section for section in now if section.paragraphs or not chronicle.patient.deceased]
        sections += _said(blocks, Realiser(chronicle, "full", named=bool(summary)))
    else:
        is_drugs = request.focus == "drugs" and not request.select
        detail: Detail = "full" if is_drugs or request.everything else "key"
        if is_drugs and _reaches_present(chronicle, request) and not chronicle.patient.deceased:
            sections.append(current_drugs(chronicle, selection.distance))
        sections += _said(blocks, Realiser(chronicle, detail), "History" if sections else "")
    if not selection.spine:
        sections.append(Section(title="", remarks=(_nothing(request, selection),)))
    return frame(chronicle, "report", _title(chronicle, request), sections, selection.spine)


def is_longitudinal(request: Request) -> bool:
    return request.focus == "all" and not request.select


def plan(chronicle: Chronicle, request: Request, selection: Selection) -> list[Block]:
    told: set[str] = set()
    if request.focus in ("all", "drugs") and not request.select and _reaches_present(chronicle, request):
        told = {event.id for event in selection.spine if _list_says_all(event, chronicle)}
        told |= {
            reason.id
            for drug in told
            for reason in chronicle.targets(chronicle.by_id[drug], "indication", "stated")
            if reason.status == "occurred" and selection.distance.get(reason.id) and not is_a(reason, "cancer")
        }
    if is_longitudinal(request):
        if _reaches_present(chronicle, request):
            statuses = (latest(chronicle, name) for name in STATUSES)
            told |= {event.id for event in statuses if event and len(event.occurrences) < 2}
        told |= {
            event.id for event in selection.spine if event.kind == "allergy" and event.real and event.state == "active"
        }
        return through_time(chronicle, selection, told)
    return along_spine(chronicle, selection, told, listed=request.focus == "drugs" and not request.select)


def _list_says_all(event: Event, chronicle: Chronicle) -> bool:
    """Whether a drug's line among the current drugs leaves nothing more to tell."""
    has_story = (
        event.changes or is_a(event, "anticancer") or any(r.type != "indication" for r in chronicle.relations_of(event))
    )
    return is_current_drug(event, chronicle) and not has_story


def _reaches_present(chronicle: Chronicle, request: Request) -> bool:
    return not (request.until and chronicle.as_of and request.until.before(chronicle.as_of))


def _said(blocks: Sequence[Block], realiser: Realiser, untitled: str = "") -> list[Section]:
    return [
        Section(title=title or untitled, paragraphs=tuple(realiser.paragraph(b.tree, b.label) for b in group))
        for title, group in groupby(blocks, key=lambda block: block.section)
    ]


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
