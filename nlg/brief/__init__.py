"""The brief: one screen for a clinician who is about to meet the patient."""

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Paragraph, Report, Section, Sentence
from nlg.brief import background
from nlg.brief.answers import QUESTIONS
from nlg.brief.wording import NOT_RECORDED, dated, lines, names, sentence, treatments
from nlg.disputes import with_both_values
from nlg.realise import dates
from nlg.realise.phrases import everyday, noun_phrase, pathology
from nlg.realise.referring import bracketed
from nlg.reports import current_drugs, frame, present_state, provenance
from nlg.select.course import Course
from nlg.select.landmarks import assessed


def brief(chronicle: Chronicle) -> Report:
    chronicle = with_both_values(chronicle)
    course = Course(chronicle)
    answers = {key: answer(course) for key, (_, answer) in QUESTIONS.items()}
    history = _cancer_history(course, answers) if course.cancers else [_general_history(course)]
    now = present_state(chronicle, complaint=not course.cancers, plans=False)
    drugs = [] if chronicle.patient.deceased else [current_drugs(chronicle)]
    sections = [*history, now, *drugs]
    spine = dict.fromkeys(event for answer in answers.values() for event in answer.events)
    report = frame(chronicle, "brief", f"Brief, {provenance(chronicle)}", sections, spine)
    return report.model_copy(update={"answers": answers})


def _cancer_history(course: Course, answers: dict[str, Sentence]) -> list[Section]:
    asked = [(QUESTIONS[key][0], answer) for key, answer in answers.items()]
    silent = [label.lower() for label, answer in asked if not answer.events]
    questions = Section(
        title="Key questions",
        style="list",
        paragraphs=tuple(Paragraph(label=label, sentences=(answer,)) for label, answer in asked if answer.events),
        remarks=(f"Not recorded: {', '.join(silent)}.",) if silent else (),
    )
    told = {event for answer in answers.values() for event in answer.events}
    others = course.other_treatments()
    caused = course.effects([*others, *course.endocrine(), *course.operations()])
    effects = [effect for effect in caused if effect.id not in answers["chemotherapy_adverse_effects"].events]
    told |= {effect.id for effect in effects}
    conditions = [e for e in background.conditions(course) if e.id not in told]
    earlier = [e for e in course.all_operations if e.id not in told][-background.MOST :]
    besides = [
        ("Pathology", _pathology(course, answers["stage_at_diagnosis"].text)),
        ("Other cancer treatment", sentence(treatments(others, course.chronicle), others)),
        ("Effects of other treatment", sentence(names(effects), effects)),
        ("Declined", background.refusals(course)),
        ("Tumour markers", background.markers(course)),
        ("Planned", background.plans(course)),
        ("Other conditions", sentence(names(conditions), conditions)),
        ("Other operations", sentence(dated(earlier, by_month=True), earlier)),
    ]
    return [questions, lines("Besides", besides)]


def _pathology(course: Course, staging: str) -> Sentence:
    """Type, grade, nodes and receptors: what the heading and the stage leave unsaid."""
    parts = {}
    for cancer in course.cancers:
        name, usual = noun_phrase(cancer, article=False), everyday(cancer)
        details = pathology(cancer, without=staging)
        if name != usual or (details and len(course.cancers) > 1):
            parts[cancer.id] = bracketed(name, details)
        elif details:
            parts[cancer.id] = details
    return sentence("; ".join(parts.values()), (cancer for cancer in course.cancers if cancer.id in parts))


def _admission(course: Course, last: list[Event]) -> Sentence:
    if not last or not (day := assessed(last[0])):
        return NOT_RECORDED
    # The reason for one of a series of admissions may not be that of the last.
    stated = [] if last[0].occurrences else course.chronicle.targets(last[0], "indication", "stated")
    reasons = [reason for reason in stated if reason.status == "occurred"]
    when = dates.on(day) if dates.is_bound(day) else dates.plain(day)
    return sentence(f"{when}, for {names(reasons)}" if reasons else when, [*last, *reasons])


def _joined(said: list[Sentence]) -> Sentence:
    return Sentence(
        text=" ".join(line.text for line in said),
        events=tuple(dict.fromkeys(id for line in said for id in line.events)),
    )


def _general_history(course: Course) -> Section:
    conditions, episodes = background.conditions(course), background.episodes(course)
    operations, admissions = course.all_operations[-background.MOST :], background.admissions(course)
    history = [
        ("Conditions", sentence(dated(conditions, by_month=True), conditions)),
        ("Other illnesses", sentence(dated(episodes, by_month=True), episodes)),
        ("Operations", sentence(dated(operations, by_month=True), operations)),
        ("Last admission", _admission(course, admissions)),
        ("Results", _joined(background.results(course))),
        ("Planned", background.plans(course)),
    ]
    return lines("History", history, empty="No conditions, operations or results are recorded.")
