"""How the patient is now: complaints, symptom control, status, other conditions and drugs."""

from collections.abc import Collection
from itertools import groupby

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Paragraph, Section, Sentence
from grammars.concepts import lexicon
from nlg.features import is_a, is_umbrella
from nlg.plan.messages import opening
from nlg.plan.results import assessment_message, latest_result
from nlg.plan.trees import Message, Tree, several
from nlg.realise import dates
from nlg.realise.english import listed
from nlg.realise.phrases import described, dosage, everyday
from nlg.realise.referring import Referrer, bracketed
from nlg.realise.sentences import Realiser, cited
from nlg.select import Selection
from nlg.select.landmarks import (
    assessed,
    complained,
    is_overtaken,
    is_recent,
    last_seen,
    latest,
    latest_complaints,
    long_term_conditions,
    main_diagnoses,
    pending,
    suspicions,
)
from nlg.select.spine import is_current_drug, is_ongoing

STATUSES = ("performance status", "disease status")
_LATELY = 90  # days
_MOST_SYMPTOMS = 4
_MOST_NAMES = 8  # in one sentence


def present_state(chronicle: Chronicle, complaint: bool = True, plans: bool = True) -> Section:
    """The latest complaint and what is suspected, symptom control, performance status, disease status and plans.

    A brief or a referral tells the `complaint` or the `plans` elsewhere.
    """
    complaints = latest_complaints(chronicle) if complaint else []
    trees: list[Tree] = [Message("complain", tuple(complaints), start=complained(complaints[0]))] if complaints else []
    trees += [opening(event) for event in suspicions(chronicle)]
    trees += symptom_control(chronicle)
    missing = ["complaint"] if complaint and not complaints else []
    has_cancer = any(is_a(event, "cancer", "metastasis") for event in main_diagnoses(chronicle))
    for name in STATUSES:
        event = latest(chronicle, name)
        if event and is_overtaken(event, chronicle):
            continue
        if event:
            facts = {"result": words} if (words := latest_result(event)) else {}
            trees.append(Message("happened", (event,), start=assessed(event), facts=facts))
        elif has_cancer:
            missing.append(name)
    trees += [opening(event) for event in pending(chronicle) if plans]
    paragraphs = (Realiser(chronicle, "full", named=True).paragraph(several("sequence", trees)),) if trees else ()
    remarks = (f"No {listed(missing, 'or')} is recorded.",) if missing else ()
    title = "Last recorded state" if chronicle.patient.deceased else "Present state"
    return Section(title=title, paragraphs=paragraphs, remarks=remarks)


def symptom_control(chronicle: Chronicle) -> list[Message]:
    """How the symptoms that were assessed most lately stood."""
    messages = [
        message
        for event in chronicle.events
        if event.kind == "problem" and event.status == "occurred" and event.state != "resolved"
        if is_a(event, "symptom", "toxicity", "chronic") or event.occurrences
        if (message := assessment_message(event)) and is_recent(message.start, chronicle)
    ]
    return sorted(messages, key=lambda m: -m.start.middle.toordinal() if m.start else 0)[:_MOST_SYMPTOMS]


def stale_drugs(chronicle: Chronicle) -> list[Event]:
    """Neither current nor recorded as stopped: not heard of lately, or lately prescribed and no more is said."""

    def may_go_on(drug: Event) -> bool:
        seen, end = drug.last_confirmed, chronicle.as_of
        is_late = bool(seen and end and seen.overlaps(end, _LATELY)) and (drug.status == "ordered" or not drug.start)
        return drug.state == "active" or (drug.state == "unknown" and is_late and not is_a(drug, "perioperative"))

    return [
        event
        for event in chronicle.events
        if (event.kind == "drug" or is_ongoing(event, chronicle)) and event.real and not is_a(event, "vaccine")
        if may_go_on(event) and not is_umbrella(event, chronicle)
        if not is_current_drug(event, chronicle) and not event.end and not chronicle.patient.deceased
    ]


def current_drugs(chronicle: Chronicle, reasons: Collection[str] | None = None) -> Section:
    """Every current drug at its latest dose, and those that were never stopped but have not been heard of lately.

    `reasons`, if given, are the ids of the only problems that may be named.
    """
    if chronicle.patient.deceased:
        return Section(title="Current drugs", style="list", remarks=("None: the patient has died.",))
    current = [event for event in chronicle.events if is_current_drug(event, chronicle)]
    current.sort(key=lambda event: not is_a(event, "anticancer"))
    lines = [_line(event, chronicle, reasons) for event in current]
    stale = sorted(
        stale_drugs(chronicle), key=lambda drug: -seen.middle.toordinal() if (seen := last_seen(drug)) else 0
    )
    for first in range(0, len(stale), _MOST_NAMES):
        part = stale[first : first + _MOST_NAMES]
        alike = groupby(part, key=lambda drug: _last_recorded(drug, chronicle))
        names = (f"{listed(map(_with_dose, drugs))} ({when})" for when, drugs in alike)
        lead = "Not confirmed as current, but with no recorded stop"
        lines.append(cited(f"{lead}: {'; '.join(names)}", part))
    paragraphs = tuple(Paragraph(sentences=(line,)) for line in lines)
    return Section(
        title="Current drugs",
        style="list",
        paragraphs=paragraphs,
        remarks=() if lines else ("None is recorded as current.",),
    )


def _last_recorded(drug: Event, chronicle: Chronicle) -> str:
    if not (seen := last_seen(drug)):
        return "undated"
    is_lately = chronicle.as_of and seen.overlaps(chronicle.as_of, 365)
    return f"last recorded {dates.at(dates.to_month(seen)) if is_lately else f'in {seen.middle.year}'}"


def _with_dose(drug: Event) -> str:
    return f"{described(drug, 'none')} {dosage(drug) if 'dose' in drug.attributes else ''}".strip()


def listed_reasons(drug: Event, chronicle: Chronicle) -> list[Event]:
    reasons = chronicle.targets(drug, "indication", "stated")
    return [reason for reason in reasons if reason.status == "occurred" and not is_a(reason, "sensitive")]


def _line(drug: Event, chronicle: Chronicle, allowed: Collection[str] | None) -> Sentence:
    reasons = [reason for reason in listed_reasons(drug, chronicle) if allowed is None or reason.id in allowed]
    words = f"{described(drug, 'none')} {dosage(drug)}".strip()
    if reasons:
        words += f"{',' if dosage(drug) else ''} for {listed(map(everyday, reasons))}"
    notes = []
    if drug.start and not dates.is_bound(drug.start):
        notes.append(f"{'since' if drug.status == 'occurred' else 'prescribed'} {dates.span(drug.start)}")
    elif drug.status == "ordered":
        notes.append("prescribed")
    seen = drug.last_confirmed
    is_old = seen and chronicle.as_of and (chronicle.as_of.earliest - seen.latest).days > _LATELY
    if seen and is_old and dates.span(seen.with_basis("began")) != dates.span(drug.start):
        notes.append(f"last recorded {dates.span(seen.with_basis('began'))}")
    if drug.changes and drug.changes[-1].action == "hold":
        notes.append(f"paused {dates.on(drug.changes[-1].date)}".strip())
    return cited(bracketed(words, "; ".join(notes)), (drug, *reasons))


def beside_the_diagnosis(chronicle: Chronicle, selection: Selection) -> list[Event]:
    """Long-term conditions other than the main diagnosis, each under its most precise name."""
    main = {event.id: event for event in main_diagnoses(chronicle)}
    others = long_term_conditions((event for event in selection.spine if event.id not in main), chronicle)
    known = {event.name for event in (*others, *main.values())}
    return [e for e in others if not any(name != e.name and lexicon().is_a(name, e.name) for name in known)]


def other_conditions(chronicle: Chronicle, selection: Selection) -> list[Paragraph]:
    others, main = beside_the_diagnosis(chronicle, selection), main_diagnoses(chronicle)
    names = listed(described(event, "none", article=False) for event in others)
    lead = f"{Referrer(chronicle, 'none').possessive()} history {'also ' if main else ''}includes"
    return [Paragraph(sentences=(cited(f"{lead} {names}", others),))] if others else []
