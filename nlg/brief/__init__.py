"""The brief: one screen for a clinician who is about to meet the patient."""

from chronicle.core.graph import Chronicle
from chronicle.core.report import Paragraph, Report, Section, Sentence
from nlg.brief import background
from nlg.brief.answers import QUESTIONS
from nlg.brief.course import Course
from nlg.brief.wording import dated, lines, names, sentence, treatments
from nlg.disputes import with_both_values
from nlg.reports import current_drugs, frame, present_state, provenance


def brief(chronicle: Chronicle) -> Report:
    chronicle = with_both_values(chronicle)
    course = Course(chronicle)
    answers = {key: answer(course) for key, (_, answer) in QUESTIONS.items()}
    history = _cancer_history(course, answers) if course.cancers else [_general_history(course)]
    sections = [*history, present_state(chronicle), current_drugs(chronicle)]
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
    effects = [e for e in course.effects([*others, *course.endocrine(), *course.operations()]) if e.id not in told]
    conditions = [e for e in background.conditions(course) if e.id not in told and e not in effects]
    earlier = [e for e in course.all_operations if e.id not in told][-background.MOST :]
    besides = [
        ("Other cancer treatment", sentence(treatments(others, course.chronicle), others)),
        ("Effects of other treatment", sentence(names(effects), effects)),
        ("Planned", background.plans(course)),
        ("Other conditions", sentence(names(conditions), conditions)),
        ("Other operations", sentence(dated(earlier, by_month=True), earlier)),
    ]
    return [questions, lines("Besides", besides)]


def _general_history(course: Course) -> Section:
    conditions, episodes = background.conditions(course), background.episodes(course)
    operations, admissions = course.all_operations[-background.MOST :], background.admissions(course)
    history = [
        ("Conditions", sentence(dated(conditions, by_month=True), conditions)),
        ("Latest illnesses", sentence(dated(episodes, by_month=True), episodes)),
        ("Suspected", background.suspicions(course)),
        ("Operations", sentence(dated(operations, by_month=True), operations)),
        ("Last admission", sentence(dated(admissions), admissions)),
        *(("Result", line) for line in background.results(course)),
        ("Planned", background.plans(course)),
    ]
    return lines("History", history, empty="No conditions, operations or results are recorded.")
