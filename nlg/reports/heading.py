"""What every report says first: who, the main diagnosis, allergies and death."""

import re
from collections import defaultdict
from datetime import date

from chronicle.core.dates import PartialDate
from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.identity import has_made_up_id
from chronicle.core.person import Person
from chronicle.core.report import Paragraph, Section, Sentence
from nlg.features import is_a
from nlg.plan.results import latest_result
from nlg.realise import dates
from nlg.realise.english import listed
from nlg.realise.phrases import described, everyday, sharing_words, stage
from nlg.realise.sentences import cited
from nlg.select.landmarks import assessed, is_clear, is_overtaken, latest, main_diagnoses, spread

_LONGEST_NUMBER = 20  # anything longer is a database key, which no reader uses
# Social security numbers, driving licences and passports, and any number whose issuer is not known.
_NOT_FOR_A_BANNER = re.compile(
    r"ssn|\bss\b|\bdl\b|passport|licen[cs]e|113883\.4\.(?:1$|3\.|330)|^unknown$", re.IGNORECASE
)
_MOST_ALLERGIES = 8  # in one sentence


def banner(patient: Person) -> str:
    clinical = (each.value for each in patient.identifiers if not _NOT_FOR_A_BANNER.search(each.issuer or "unknown"))
    number = next((key for key in (patient.id, *clinical) if key and len(key) <= _LONGEST_NUMBER), patient.id)
    if has_made_up_id(patient):
        number = None  # a reader would take it for a hospital number
    born = f"born {dates.plain(patient.birth_date)}" if patient.birth_date else ""
    if born and patient.birth_date_mdy and patient.birth_date_mdy != patient.birth_date:
        born += f" or {dates.plain(patient.birth_date_mdy)}"
    return ", ".join(part for part in (patient.name or "Unnamed patient", born, number) if part)


def heading(chronicle: Chronicle, with_allergies: bool = True) -> Section:
    deaths = [event for event in chronicle.events if event.kind == "death" and event.status == "occurred"]
    sentences = [*_diagnoses(chronicle), *(allergies(chronicle) if with_allergies else ())]
    remarks = []
    if with_allergies and not any(event.kind == "allergy" and event.status != "family" for event in chronicle.events):
        remarks.append("No allergies are recorded.")
    if deaths or chronicle.patient.deceased:
        day = chronicle.patient.death_date or next((event.start for event in deaths), None)
        cause = next((event.attributes["cause"] for event in deaths if "cause" in event.attributes), "")
        words = f"Died {dates.on(day) or '(date not recorded)'}{f' (recorded cause: {cause})' if cause else ''}."
        if deaths:
            sentences.append(cited(words, deaths))
        else:
            remarks.append(words)
    paragraphs = (Paragraph(sentences=tuple(sentences)),) if sentences else ()
    return Section(title="", style="heading", paragraphs=paragraphs, remarks=tuple(remarks))


def _diagnoses(chronicle: Chronicle) -> list[Sentence]:
    main = main_diagnoses(chronicle)
    if not any(is_a(event, "cancer", "in situ", "metastasis", "relapse") for event in main):
        return (
            [cited(listed(f"{described(e, 'none', article=False)} {_year(e)}".strip() for e in main), main)]
            if main
            else []
        )
    ids = {event.id for event in main}
    owned: dict[str, list[Event]] = defaultdict(list)  # by the id of their primary; "" where it is not known
    for event in spread(chronicle):
        if event.id not in ids:
            linked = (*chronicle.targets(event, "relapse_of"), *chronicle.targets(event, "part_of"))
            owned[main[0].id if len(main) == 1 else next((e.id for e in linked if e.id in ids), "")].append(event)
    sentences = []
    status = latest(chronicle, "disease status")
    is_over = bool(status and is_clear(status) and not is_overtaken(status, chronicle))
    for cancer in main:
        own = owned[cancer.id]
        group = stage(cancer)
        words = f"{everyday(cancer)}{', ' if group else ''}{group} {_year(cancer)}".strip()
        told = [cancer, *own]
        if own:
            words += f", with {_spread(own, cancer, goes_on=not is_over)}"
        # Metastases that were cleared, or a cancer that is over, must not read as today's disease.
        if own and is_over and status and len(main) == 1 and (when := assessed(status)):
            words += f"; {latest_result(status) or status.name} {dates.at(dates.to_month(when))}"
            told.append(status)
        elif not own and cancer.state == "resolved" and cancer.end and not dates.is_bound(cancer.end):
            words += f", recorded as resolved in {cancer.end.middle.year}"
        sentences.append(cited(words, told))
    rest = owned[""]
    sentences += [cited(_spread(rest), rest)] if rest else []
    alike: dict[str, tuple[str, ...]] = {}
    for sentence in sentences:
        alike[sentence.text] = alike.get(sentence.text, ()) + sentence.events
    return [Sentence(text=text, events=events) for text, events in alike.items()]


def _spread(events: list[Event], cancer: Event | None = None, goes_on: bool = True) -> str:
    """The sites of spread, each with when it was first found."""
    sited = {event.id: event for event in events if event.name.endswith((" metastases", " involvement"))}
    first_sited = min((event.day for event in sited.values()), default=date.max)
    # "Metastatic disease" adds nothing to "bone metastases", nor does each later progression.
    named = [e for e in events if e.id in sited or (not is_a(e, "metastasis") and (not sited or e.day < first_sited))]
    named = [event for event in named if event.start or event.id in sited] or named
    months: dict[PartialDate | None, list[str]] = {}
    said: set[str] = set()
    for event in named or events[:1]:
        if (name := described(event, "none", article=False, sided=event.id not in sited)) not in said:
            said.add(name)
            months.setdefault(event.start and dates.to_month(event.start), []).append(name)
    parts = []
    for month, names in months.items():
        words = sharing_words(names)
        if month is None or (cancer and cancer.start and month.overlaps(cancer.start) and dates.is_bound(month)):
            parts.append(words)
        elif goes_on and len(months) == 1 and sited and not dates.is_bound(month):
            parts.append(f"{words} since {dates.plain(month)}")
        else:
            parts.append(f"{words} ({dates.span(month)})")
    return listed(parts)


def _year(event: Event) -> str:
    if event.start is None:
        return ""
    if not dates.is_bound(event.start):
        return f"({event.start.middle.year})"
    return f"(recorded {event.start.middle.year})" if is_a(event, "cancer", "in situ") else ""


def allergies(chronicle: Chronicle) -> list[Sentence]:
    groups: dict[str, list[Event]] = {}
    recorded = [event for event in chronicle.events if event.kind == "allergy"]
    for event in recorded:
        if event.status == "suspected":
            lead = "Possibly allergic to"
        elif event.real and event.state in ("resolved", "stopped"):
            lead = "Formerly allergic to"
        elif event.real:
            lead = "Intolerant of" if event.attributes.get("type") == "intolerance" else "Allergic to"
        elif event.status == "absent":
            lead = "No known" if is_a(event, "none known") else "Not allergic to"
        else:
            continue
        groups.setdefault(lead, []).append(event)
    if "Allergic to" in groups and "No known" in groups:
        # A blanket "none known" beside a recorded allergy would mislead; the conflict is told at the foot.
        groups["No known"] = [event for event in groups["No known"] if event.name == "food allergies"]
    return [
        cited(
            f"{lead} {listed((described(e, 'key', article=False) for e in part), 'or' if 'No' in lead else 'and')}",
            part,
        )
        for lead, events in sorted(groups.items())
        for first in range(0, len(events), _MOST_ALLERGIES)
        for part in [events[first : first + _MOST_ALLERGIES]]
    ]
