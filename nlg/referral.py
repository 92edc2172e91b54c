"""Referral text, under the headings of the PRSB clinical referral information standard."""

from chronicle.core.errors import UsageError
from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import ReferralRequest, Report, Section
from nlg.brief import background
from nlg.brief.answers import QUESTIONS, chemotherapy
from nlg.brief.wording import dated, lines, names, sentence, treatments
from nlg.disputes import with_both_values
from nlg.features import is_a
from nlg.realise import dates
from nlg.realise.phrases import noun_phrase
from nlg.reports import current_drugs, frame, present_state
from nlg.reports.heading import allergies
from nlg.select.course import Course

BLANK = "[to be completed]"
# Said of every patient, so that it tells nothing about this one.
WITHHELD = "Social history is not included."
# A template's variables, and how the title of the section that each holds begins.
_PARTS = {
    "present_state": "Presenting",
    "history": "Relevant past",
    "treatment": "Management",
    "results": "Investigation",
    "drugs": "Medications",
    "allergies": "Allergies",
    "social": "Social",
}


def referral(chronicle: Chronicle, request: ReferralRequest) -> Report:
    if not request.sensitive:
        chronicle = _without_social_history(chronicle)
    chronicle = with_both_values(chronicle)
    course = Course(chronicle)
    given = {"Referral to": request.to, "Reason for referral": request.reason, "Urgency": request.urgency}
    social = [event for event in course.problems if is_a(event, "sensitive")]
    sections = [
        Section(
            title="Referral details", remarks=tuple(f"{k}: {(v or '').strip() or BLANK}" for k, v in given.items())
        ),
        present_state(chronicle, plans=False).model_copy(update={"title": "Presenting complaints or issues"}),
        _history(course),
        _management(course),
        lines("Investigation results", ((None, line) for line in background.results(course)), "None is recorded."),
        current_drugs(chronicle).model_copy(update={"title": "Medications and medical devices"}),
        _allergies(chronicle),
        lines("Social context", [(None, sentence(dated(social, by_month=True), social))]),
        Section(title="Referrer details", remarks=(f"Name, role and contact: {BLANK}",)),
    ]
    runs_to = f"the record runs to {dates.plain(chronicle.as_of)}" if chronicle.as_of else "the record has no dates"
    report = frame(chronicle, "referral", f"Referral; {runs_to}", sections, course.cancers)
    if not request.sensitive:
        report = report.model_copy(update={"notices": (*report.notices[:-1], WITHHELD, *report.notices[-1:])})
    return report.model_copy(update={"text": _filled(request, report)}) if request.template else report


def _without_social_history(chronicle: Chronicle) -> Chronicle:
    hidden = {event.id for event in chronicle.events if is_a(event, "sensitive", "social")}

    def cleared(event: Event) -> Event:
        changes = [
            c.model_copy(update={"reasons": tuple(r for r in c.reasons if r not in hidden)}) for c in event.changes
        ]
        return event.model_copy(update={"changes": tuple(changes)}) if changes else event

    fields = {name: getattr(chronicle, name) for name in Chronicle.model_fields}
    fields["events"] = tuple(cleared(event) for event in chronicle.events if event.id not in hidden)
    fields["relations"] = tuple(r for r in chronicle.relations if hidden.isdisjoint((r.source, r.target)))
    fields["conflicts"] = tuple(conflict for conflict in chronicle.conflicts if hidden.isdisjoint(conflict.events))
    return Chronicle(**fields)


def _history(course: Course) -> Section:
    relapses = [event for run in course.relapses for event in run]
    effects = {event.id for event in _effects(course)}
    conditions = [event for event in background.conditions(course) if event.id not in effects]
    episodes = [] if course.cancers else background.episodes(course)
    own = {event.id for event in course.operations()}
    unrelated = [event for event in course.all_operations if event.id not in own][-background.MOST :]
    cancers = (
        sentence(f"{noun_phrase(cancer, article=False, detail=True)}, {_diagnosed(cancer)}", [cancer])
        for cancer in course.cancers
    )
    history = [
        *((None, line) for line in cancers),
        ("First presentation", QUESTIONS["presenting_complaint"][1](course)),
        ("Relapse", sentence(dated(relapses, by_month=True), relapses)),
        ("Other conditions" if course.cancers else "Conditions", sentence(names(conditions), conditions)),
        ("Other operations", sentence(dated(unrelated, by_month=True), unrelated)),
        ("Other illnesses", sentence(dated(episodes, by_month=True), episodes)),
    ]
    return lines("Relevant past medical, surgical and mental health history", history, "None is recorded.")


def _diagnosed(cancer: Event) -> str:
    return f"diagnosed {dates.on(dates.to_month(cancer.start))}" if cancer.start else "date of diagnosis not recorded"


def _effects(course: Course) -> list[Event]:
    drugs = (*course.cytotoxics, *course.drugs_of(course.cytotoxics))
    return course.effects([*drugs, *course.endocrine(), *course.other_treatments(), *course.operations()])


def _management(course: Course) -> Section:
    operations, others = course.operations()[-2 * background.MOST :], course.other_treatments()
    given = {
        None: [event for event in others if is_a(event, "radiotherapy")],
        "Hormonal therapy": course.endocrine(),
        "Other treatment": [event for event in others if not is_a(event, "radiotherapy")],
    }
    effects = _effects(course)
    management = [
        ("Surgery", sentence(dated(operations, by_month=True), operations)),
        ("Chemotherapy", chemotherapy(course, by_month=True)),
        *((label, sentence(treatments(e, course.chronicle, amounts=True), e)) for label, e in given.items()),
        ("Effects of treatment", sentence(names(effects), effects)),
        ("Declined", background.refusals(course)),
        ("Planned", background.plans(course)),
    ]
    return lines("Management to date", management, "No operation or cancer treatment is recorded.")


def _allergies(chronicle: Chronicle) -> Section:
    return lines(
        "Allergies and adverse reactions", ((None, line) for line in allergies(chronicle)), "None is recorded."
    )


def _filled(request: ReferralRequest, report: Report) -> str:
    """A site's template, filled. Record text is only ever a value, and what must be checked is always added."""
    from jinja2 import StrictUndefined
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    def text(section: Section) -> str:
        said = (f"{p.label}: {p.text}" if p.label else p.text for p in section.paragraphs)
        return "\n".join((*said, *section.remarks))

    by_title = {section.title: text(section) for section in report.sections}
    values = {
        name: next((t for title, t in by_title.items() if title.startswith(word)), "") for name, word in _PARTS.items()
    }
    values |= {name: getattr(request, name) or BLANK for name in ("to", "reason", "urgency")}
    values |= {
        "patient": report.banner,
        "record_runs_to": report.title.partition("runs to ")[2],
        "summary": by_title.get("", ""),
    }
    try:
        template = ImmutableSandboxedEnvironment(undefined=StrictUndefined).from_string(request.template or "")
        body = template.render(values)
    except Exception as error:  # a template can raise anything; the message could quote the patient
        raise UsageError(
            f"the referral template cannot be filled ({type(error).__name__}); it may use {', '.join(sorted(values))}"
        ) from error
    checks = (f"To check: {conflict.text}" for conflict in report.conflicts)
    return "\n".join((body.rstrip(), "", *checks, *report.notices))
