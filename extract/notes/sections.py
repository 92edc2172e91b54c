"""Which section each sentence is in, and which sentence introduces each list."""

from extract.notes.model import Note, Sentence, phrase
from extract.notes.pipeline import Pipeline

_SHORT = 70  # characters in a line of an unmarked list
# Within these, "Colon cancer:" or "Mother:" is an entry, not the start of something else.
_LABELLED = frozenset({"family", "risks", "advice", "treatment", "diagnosis", "toxicity", "medication", "history"})
# Under a plan, these headings say what is planned.
_WITHIN_PLAN = frozenset({"results", "medication", "treatment", "procedure", "changes"})


def assign_sections(note: Note, pipeline: Pipeline, is_report: bool) -> None:
    section, outer = "", ""
    opened: Sentence | None = None
    previous: Sentence | None = None
    filled = False
    for sentence in note.sentences:
        if sentence.heading:
            named = pipeline.section(sentence.heading)
            inline = sentence.start < sentence.end
            nested = previous is not None and previous.paragraph == sentence.paragraph
            if (
                section == "plan"
                and named in _WITHIN_PLAN
                and nested
                and (sentence.item or sentence.indent or not filled)
            ):
                named = "plan"
            elif sentence.heading in ("history", "hx") and (is_report or section == "procedure"):
                named = "request"
            elif is_report and sentence.heading in ("summary", "diagnosis", "diagnoses"):
                named = "conclusion"
            elif sentence.heading == "clinical history" and not is_report:
                named = "narrative"
            elif named == "aside" and phrase("kind_of_document").ends(sentence.heading):
                named = "narrative"  # "Clinic note" is a title, where "Clinic:" is a field
            if pipeline.extents[named] == "open":
                outer = ""
            elif pipeline.extents.get(section) == "open" and inline and nested:
                outer = section
            section, opened, filled = named, sentence, inline
        elif opened and _is_another_heading(note, sentence, opened, section) and pipeline.extents[section] != "open":
            section, opened = "", None
        elif opened and previous and sentence.line != previous.line:
            if _closes(note, pipeline.extents.get(section, "open"), section, opened, previous, sentence, filled):
                section, opened = (outer if sentence.paragraph == previous.paragraph else ""), None
            filled = True
        if phrase("letter_edge").starts(note.low, sentence.start):
            section, outer, opened = "", "", None
        if section == "procedure" and phrase("told_in_full").within(note.low[sentence.start : sentence.end]):
            section = "technique"
        words = note.low[sentence.start : sentence.end]
        if section == "allergy" and not sentence.heading and not sentence.item and not _of_allergy(sentence, words):
            section, opened = outer, None
        sentence.section, previous = section, sentence
    _find_leads(note)


def _closes(
    note: Note, extent: str, section: str, opened: Sentence, previous: Sentence, sentence: Sentence, filled: bool
) -> bool:
    words = note.low[sentence.start : sentence.end]
    if not filled:
        # A field that was left blank must not take the first line of the text for its value.
        return section == "aside" and bool(phrase("of_the_patient").starts(words))
    apart = sentence.paragraph != previous.paragraph
    prose = not sentence.item and bool(phrase("prose_start").starts(words))
    if extent == "open":
        # A letter may give its plan or results above its text.
        return apart and prose and (bool(phrase("letter_opening").starts(words)) or previous.item)
    if sentence.item:
        return apart and not previous.item and opened.start < opened.end
    if section == "family" and opened.start < opened.end and sentence.indent <= opened.indent:
        return not phrase("relative").within(words) and not phrase("family_goes_on").starts(words)
    inline = opened.start < opened.end and sentence.indent <= opened.indent
    if sentence.label and (section not in _LABELLED or (inline and section in ("history", "medication"))):
        return section != "allergy" or apart or opened.start < opened.end
    if apart:
        return extent == "line" or section != "treatment" or prose or not any(map(str.isdigit, words[:20]))
    if extent == "list":
        return prose and section not in ("family", "risks", "advice", "discussion", "request", "treatment")
    return prose or (opened.start < opened.end and sentence.indent <= opened.indent)


def _find_leads(note: Note) -> None:
    lead: Sentence | None = None
    for previous, sentence in zip(note.sentences, note.sentences[1:], strict=False):
        if sentence.heading:
            lead = None
        elif sentence.line != previous.line:
            words = note.low[previous.start : previous.end]
            unfinished = words.endswith((":", ":-")) or bool(phrase("list_lead").ends(words))
            deeper = sentence.item and (not previous.item or sentence.indent > previous.indent)
            unfinished = unfinished or (words[-1:].isalpha() and bool(phrase("warning_lead").whole(words)))
            if (words and (unfinished or (deeper and not words.endswith(".")))) or (
                deeper and phrase("risk_talk").within(words)
            ):
                lead = previous
            elif lead and not _same_list(note, lead, previous, sentence):
                lead = None
        sentence.lead = lead


def _same_list(note: Note, lead: Sentence, previous: Sentence, sentence: Sentence) -> bool:
    if lead.item and sentence.indent <= lead.indent:
        return False
    if sentence.item:
        return previous.item
    if previous.item or sentence.paragraph != previous.paragraph:
        return False
    return sentence.end - sentence.start < _SHORT and not phrase("prose_start").starts(note.low, sentence.start)


def _is_another_heading(note: Note, sentence: Sentence, opened: Sentence, section: str) -> bool:
    """An unknown label in capitals ends a section whose own heading was in capitals."""
    label = note.text[slice(*sentence.label)] if sentence.label else ""
    entry = section in ("family", "risks", "advice", "treatment", "toxicity", "allergy") and " " not in label
    return (
        label.isupper()
        and len(label) > 7
        and not entry
        and not sentence.item
        and note.text[opened.heading_start : opened.start].isupper()
    )


def _of_allergy(sentence: Sentence, words: str) -> bool:
    """What follows "Allergies: penicillin." on the same line is often about something else."""
    if phrase("allergy_word").within(words):
        return True
    return not phrase("finite_verb").within(words) and (sentence.opens_line or not any(map(str.isdigit, words)))
