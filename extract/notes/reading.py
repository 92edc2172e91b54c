"""Reads one letter, report or note into statements."""

from bisect import bisect_left

from chronicle.core.dates import DateOrder, PartialDate, Precision
from chronicle.core.person import Person
from chronicle.core.source import Document, Source
from chronicle.core.statement import Statement
from extract import times
from extract.context import Context
from extract.notes import fallback, studies, whole
from extract.notes.actions import read_actions
from extract.notes.columns import find_cells, read_row
from extract.notes.doubt import read_doubt
from extract.notes.hindsight import drop_microscopy, read_hindsight
from extract.notes.layout import lay_out
from extract.notes.mentions import find_mentions
from extract.notes.model import Mention, Note, Sentence, phrase, use_site
from extract.notes.people import is_personal, other_people, sex_of
from extract.notes.pipeline import pipeline
from extract.notes.proposals import named_model, proposals
from extract.notes.relations import read_relations
from extract.notes.sections import assign_sections
from extract.notes.shapes import shape
from extract.notes.statements import statements
from extract.notes.status import read_status
from extract.notes.terms import defined, terms
from extract.notes.timing import Clock
from extract.notes.topics import follow_topic

_FORM_LINES = 6  # how far a field such as "Dose:" may stand below its treatment


def read_note(
    document: Document,
    text: str,
    context: Context,
    person: Person | None = None,
    body_start: int = 0,
    order: DateOrder | None = None,
) -> Source:
    """Where nothing settles the order of day and month, statements that depend on it are made for both orders."""
    proven = order or times.order_of(text)
    settled = context.date_order or proven

    def read(text: str, body_start: int) -> list[Statement]:
        note = read_mentions(document, text, context, person, body_start, settled or "dmy")
        made = statements(note, document.name, text)
        ambiguous = any(time.ambiguous for one in note.sentences for time in (*one.times, *one.heading_times))
        if not settled and (ambiguous or document.date_mdy):
            other = read_mentions(document, text, context, person, body_start, "mdy")
            return _under_either_order(made, statements(other, document.name, text))
        return made

    made = read(text, body_start)
    derived, notices = fallback.supplement(document, text, made, context, lambda draft: read(draft, 0))
    return Source(
        name=document.name,
        person=person,
        statements=(*made, *derived),
        documents=(document,),
        texts={document.name: text},
        order=proven,
        notices=tuple(notices),
    )


def read_mentions(
    document: Document,
    text: str,
    context: Context,
    person: Person | None = None,
    body_start: int = 0,
    order: DateOrder = "dmy",
    everything: bool = False,
) -> Note:
    """With `everything`, the mentions include those too vague or doubtful to be told as events."""
    site = use_site()
    if context.ner_model:
        named_model(context.ner_model)  # first, since it may need the torch that the pipeline hides from spaCy
    tools = pipeline(site)
    note = lay_out(text, lambda heading: bool(tools.section(heading)) and not phrase("logged_dose").whole(heading))
    assign_sections(note, tools, is_report=document.type.endswith("report"))
    note.sentences = [sentence for sentence in note.sentences if _is_read(note, sentence, body_start)]
    note.sex = person.sex if person and person.sex else sex_of(note)
    note.personal = is_personal(note)
    note.others = other_people(note, person)
    note.about_cancer = bool(phrase("oncology_word").within(note.low))
    _place_times(note)
    note.cells = find_cells(note)

    def dated(field: str) -> PartialDate | None:
        found: PartialDate | None = getattr(document, f"{field}_mdy") if order == "mdy" else None
        return found or getattr(document, field)

    written = dated("date")
    note.stay = _stay(dated("admitted"), written)
    birth = person and ((order == "mdy" and person.birth_date_mdy) or person.birth_date)
    clock = Clock(note, written, order, birth or None)
    own, table = defined(note, tools), terms(site)
    proposed = proposals(note, context.ner_model, everything)
    previous: Sentence | None = None
    named: tuple[int, list[Mention]] | None = None
    for sentence in note.sentences:
        if named and sentence.line - named[0] <= _FORM_LINES and phrase("form_field").starts(note.low, sentence.start):
            sentence.subject = named[1]
        find_mentions(note, sentence, table, own, proposed.get(sentence, ()))
        shape(note, sentence)
        read_status(note, sentence, previous, tools)
        read_actions(note, sentence)
        read_row(note, sentence)
        clock.read(sentence)
        read_relations(sentence, previous)
        read_doubt(note, sentence)
        follow_topic(note, sentence)
        previous = sentence
        if treatments := [m for m in sentence.mentions if m.is_treatment and not m.dropped and not m.past]:
            given = [m for m in treatments if m.real or m.status == "planned"]
            named = (
                (sentence.line, given)
                if given and len(sentence.groups) <= 2 and sentence.section != "diagnosis"
                else named
            )
    read_hindsight(note)
    if document.type.endswith("pathology report"):
        drop_microscopy(note)
    studies.read_own_study(note, document.type, written, dated("collected"))
    whole.read_descriptions(note)
    if document.type == "treatment summary":
        studies.read_summary(note)
    whole.read_plans(note)
    whole.read_toxicity(note)
    if admitted := dated("admitted"):
        studies.read_admission(note, admitted, written if "discharge" in document.type else None)
    return note


def _is_read(note: Note, sentence: Sentence, body_start: int) -> bool:
    """A header is passed over, but for clinical fields, titles of studies and anything in sentences."""
    if sentence.section == "aside":
        return sentence.end - sentence.start > 120 and sentence.heading not in ("keywords", "comparison")
    words = note.text[sentence.start : sentence.end]
    if sentence.section not in ("", "narrative") or phrase("finite_verb").within(words.lower()):
        return True
    placed = phrase("place_word").within(words.lower()) and not phrase("study_title").ends(words.lower())
    if (words.istitle() or words.isupper()) and not sentence.item and placed:
        return False
    sentence.in_header = sentence.start < body_start and not (sentence.section and words[1:2].islower())
    return not (sentence.in_header and placed)


def _place_times(note: Note) -> None:
    found = [time for time in times.find(note.text) if time.type != "cycle"]
    starts = [time.start for time in found]
    for sentence in note.sentences:
        first, last = bisect_left(starts, sentence.start), bisect_left(starts, sentence.end)
        sentence.times = found[first:last]
        if sentence.heading:
            sentence.heading_times = found[bisect_left(starts, sentence.heading_start) : first]


def _stay(admitted: PartialDate | None, left: PartialDate | None) -> PartialDate | None:
    if not admitted or not left or left.before(admitted):
        return admitted
    precision: Precision = "day" if admitted.earliest == left.latest else "month"
    return PartialDate(earliest=admitted.earliest, latest=left.latest, precision=precision, basis="relative")


def _under_either_order(day_first: list[Statement], month_first: list[Statement]) -> list[Statement]:
    others = {statement.id: statement for statement in month_first}
    made = []
    for statement in day_first:
        if others.get(statement.id) == statement:
            made.append(others.pop(statement.id))
        else:
            made.append(statement.model_copy(update={"order": "dmy"}))
    return made + [statement.model_copy(update={"order": "mdy"}) for statement in others.values()]
