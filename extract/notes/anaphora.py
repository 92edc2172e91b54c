"""Words that stand for a treatment named above: "it was stopped", "last dose 5 July", "we began on 15 October"."""

import re

from chronicle.core.terms import Action
from extract.notes.attachment import is_under_way
from extract.notes.model import Mention, Note, Sentence, Topic, phrase

_EDGES: tuple[tuple[str, Action], ...] = (("stopped", "stop"), ("ended", "complete"), ("began", "start"))
_FORM_LINES = 6  # how far "Start: 2 May" may stand below its treatment
_HINT = re.compile(r"first|1st|last|final|cours|treat|therap|regim|proto|progra|compl|finish|stop|call|drawn|given|ran")


def standing_for(treatments: list[Mention], span: tuple[int, int], action: Action | None, **said: str) -> list[Mention]:
    return [Mention(*span, m.kind, m.name, m.classes, dict(said), action=action, implied=True) for m in treatments]


def date_follows(note: Note, sentence: Sentence, at: int) -> bool:
    """Whether a date follows, with only such words as "was given on" before it."""
    time = next((time for time in sentence.times if time.start >= at), None)
    told = time and time.type in ("date", "range", "relative")
    return bool(time and told and phrase("when").whole(note.low[at : time.start]))


def pronouns(note: Note, sentence: Sentence) -> list[Mention]:
    """In "This was changed to exemestane", the pronoun is the drug just named."""
    said = phrase("it_was_changed").pattern.search(note.low, sentence.start, sentence.end)
    if not said:
        return []
    earlier = [m for m in sentence.mentions if m.is_treatment and m.end <= said.start()]
    named = note.last_named
    if earlier:
        between = any(m.letter == "P" and earlier[-1].end <= m.start < said.start() for m in sentence.mentions)
        meant = earlier[-1:] if between and len(earlier) == 1 and earlier[0].kind == "drug" else []
    else:
        meant = (
            named.treatments
            if named and not named.interrupted and named.sentence.paragraph == sentence.paragraph
            else []
        )
    found = standing_for(meant, said.span(), None)
    for pronoun, named_above in zip(found, meant, strict=True):
        if note.low.startswith((" consisted", " comprised"), said.end()):
            pronoun.began, pronoun.ended = named_above.began, named_above.ended
    return found


def course_edges(note: Note, sentence: Sentence, cycles: list[Mention]) -> list[Mention]:
    """The start or end of a course, in a sentence that does not name the treatment."""
    low, topic = note.low, note.topic
    assert topic
    if not sentence.times and not _HINT.search(low, sentence.start, sentence.end):
        return []
    taken = [*sentence.mentions, *cycles]
    limit = min((m.left for m in taken if m.is_treatment or m.kind == "encounter"), default=sentence.end)
    found: list[Mention] = []

    def add(said: re.Match[str], action: Action | None) -> None:
        free = not any(m.left < said.end() and said.start() < m.right for m in (*taken, *found))
        if free and not re.match(r" (?:of|with) [a-z]", low[said.end() : said.end() + 7]):
            found.extend(standing_for(_meant(note, topic, sentence, said[0]), said.span(), action))

    for edge, action in _EDGES:
        for said in phrase(f"course_{edge}").pattern.finditer(low, sentence.start, limit):
            before = low[sentence.start : said.start()]
            if phrase("other_cycle").ends(before) and not phrase("bare_subject").ends(before):
                continue
            if phrase("not_yet").ends(before) or phrase("not_given").within(low[said.end() : sentence.end][:25]):
                continue
            numbered = phrase("first_dose").whole(said[0]) or phrase("last_dose").whole(said[0])
            told = date_follows(note, sentence, said.end()) or phrase("cycle_given").starts(
                low[said.end() : sentence.end]
            )
            closes_line = said[0].startswith("end of") and topic.sentence.line == sentence.line
            if told or not numbered or closes_line or phrase("final_now").within(before + said[0]):
                add(said, "continue" if said[0].startswith("last") and is_under_way(note, said.start()) else action)
    for said in phrase("course_ran").pattern.finditer(low, sentence.start, limit):
        if date_follows(note, sentence, said.end()):
            add(said, None)
    for said in phrase("course_latest").pattern.finditer(low, sentence.start, limit):
        if date_follows(note, sentence, said.end()):
            add(said, "continue")
    near = not topic.interrupted and sentence.line - topic.sentence.line <= _FORM_LINES
    if near and sentence.times and not any(m.start < sentence.times[0].start for m in sentence.mentions):
        field = phrase("bare_ran").pattern.match(low, sentence.start)
        if field and sentence.times[0].type == "range" and date_follows(note, sentence, field.end()):
            add(field, None)
        for edge, action in _EDGES:
            for said in phrase(f"bare_{edge}").pattern.finditer(low, sentence.start, limit):
                if _is_bare_edge(note, topic, sentence, said):
                    add(said, action)
    return found


def _is_bare_edge(note: Note, topic: Topic, sentence: Sentence, said: re.Match[str]) -> bool:
    """Whether a verb with no object, as in "We began on 15 October", is about the treatment."""
    before = note.low[sentence.start : said.start()]
    inside = any(time.start <= said.start() < time.end for time in sentence.times)
    if inside or not phrase("bare_subject").ends(before) or not date_follows(note, sentence, said.end()):
        return False
    # "From" and "to" are fields of a form, or else open a line that holds only the dates.
    if not sentence.mentions and (note.low.startswith(":", said.end()) or (not before and said[0] == "from")):
        return True
    return said[0] not in ("from", "to", "until") and _of_treatment(before, topic, sentence)


def _of_treatment(before: str, topic: Topic, sentence: Sentence) -> bool:
    """After "Nausea from cisplatin.", a bare "Started 3 May" is about the nausea."""
    subject = re.search(r"\b(?:she|he|we|i|patient|pt)\b", before)
    first = topic.sentence.groups[0]
    return bool(subject) or (
        not topic.remote and (first.letter != "P" or (sentence.opens_line and not sentence.mentions))
    )


def _meant(note: Note, topic: Topic, sentence: Sentence, words: str) -> list[Mention]:
    if "cycle" in words or "chemo" in words or words[:2] == "c1":
        return note.regimen
    if "fraction" in words:
        return note.radiotherapy
    anticancer = any(m.has("anticancer", "radiotherapy") for m in topic.treatments)
    if not anticancer and note.regimen and ("treatment" in words or "therapy" in words or "there" in words):
        return note.regimen
    if topic.sentence.paragraph == sentence.paragraph or sentence.line - topic.sentence.line <= 2:
        return topic.treatments
    return topic.treatments if anticancer else []
