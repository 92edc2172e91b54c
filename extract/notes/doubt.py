"""When in doubt, do not assert: a treatment, test or relapse needs words that say it happened."""

import re

from extract.notes.grounds import read_grounds
from extract.notes.model import Group, Mention, Note, Sentence, phrase

_RECORDS = ("history", "treatment", "diagnosis", "medication", "stopped", "changes", "procedure", "specimen", "request")
_CLAUSE = re.compile(r"[;:(),]| and ")
_PLANS = ("plan", "assessment and plan", "advice")


def read_doubt(note: Note, sentence: Sentence) -> None:
    before: Group | None = None
    for group in sentence.groups:
        for mention in group.members:
            if mention.status == "planned" and mention.letter == "D" and mention.action == "start":
                _started_today(sentence, mention)
            elif (
                mention.status != "occurred"
                or mention.cue
                or (mention.letter != "D" and phrase("own_participle").whole(note.low[mention.start : mention.end]))
            ):
                continue
            elif mention.letter in "DTI":
                _treatment_or_test(sentence, group, before, mention)
            elif (mention.letter == "P" and phrase("as_needed").ends(note.low, group.members[0].left)) or (
                mention.is_spread and not _spread_is_told(sentence, group, mention)
            ):
                mention.status, mention.cue = "hypothetical", "doubt"
        if before and group.letter == "P":
            _only_looked_for(sentence, before, group)
        before = group
    read_grounds(note, sentence)


def _only_looked_for(sentence: Sentence, before: Group, group: Group) -> None:
    """Neither "testing for Lynch syndrome" nor "hold metformin for vomiting" says that the patient has it."""
    tested = before.letter == "I" and group.before == "for" and before.members[-1].has("lab", "screening", "genetic")
    sick_day = sentence.shape.startswith("hold D for") and before is sentence.groups[0] and " or " in sentence.shape
    general = (
        before.letter in "DT"
        and before is sentence.groups[0]
        and not before.before
        and phrase("known_effect").whole(group.before)
    )
    for mention in group.members:
        if mention.real and (sick_day or general or (tested and not mention.has("symptom"))):
            mention.status, mention.cue = "suspected" if tested else "hypothetical", "doubt"
    for mention in before.members if (general or sick_day) and before.letter in "DT" else ():
        mention.status, mention.cue, mention.action = "hypothetical", "doubt", None


def _started_today(sentence: Sentence, mention: Mention) -> None:
    """A drug that is to start today has been prescribed."""
    today = mention.began and sentence.anchor and mention.began.earliest == sentence.anchor.earliest
    if today or (
        not mention.began and not mention.has("anticancer") and phrase("starting_now").ends(sentence.shape, mention.at)
    ):
        mention.status, mention.began = "ordered", mention.began or sentence.anchor


def _treatment_or_test(sentence: Sentence, group: Group, before: Group | None, mention: Mention) -> None:
    shape = sentence.shape
    if mention.whole:
        mention.status, mention.cue = mention.whole.status, mention.whole.cue
        return
    first = next((m for m in reversed(sentence.mentions) if m.at < group.first and m.is_treatment), None)
    if first and first.status == "planned" and phrase("next_step").ends(shape, group.first):
        mention.status, mention.cue = first.status, first.cue
        return
    order = phrase("imperative").ends(shape, group.first)
    chained = before and before.letter in "DTI" and phrase("further_treatment").whole(group.before)
    done = _said_to_be_done(shape, group, mention)
    when = mention.began or mention.ended
    dated = when and (not sentence.anchor or when.earliest < sentence.anchor.earliest)
    if dated and when and sentence.section in _PLANS and when.precision != "day" and not done and not mention.action:
        dated = bool(phrase("past_tense").within(shape) or "since" in shape)  # "Flu jab in the autumn" is to come
    if order and not dated and mention.action in (None, "start") and "value" not in mention.attributes:
        prescribed = mention.kind == "drug" and not mention.has("chemotherapy", "regimen", "immunotherapy", "generic")
        prescribed = prescribed and (not mention.has("anticancer") or mention.has("endocrine") or bool(when))
        mention.status, mention.cue = "ordered" if prescribed else "planned", "order"
        if prescribed:
            mention.action, mention.began = "start", mention.began or sentence.anchor
    elif done or dated or mention.action not in (None, "start") or any(tie.type == "caused" for tie in mention.ties):
        return
    elif chained and before:
        last = before.members[-1]
        mention.status, mention.cue = (
            (last.status, last.cue) if last.status != "not_done" else ("hypothetical", "doubt")
        )
    elif mention.action == "start" and not when and phrase("idea_of_starting").ends(shape, group.first):
        mention.status, mention.cue = "hypothetical", "doubt"
    elif mention.action == "start" and phrase("past_tense").within(shape):
        return
    elif sentence.section in _PLANS:
        if not (sentence.section == "assessment and plan" and any(t.type == "revealed" for t in mention.ties)):
            mention.status, mention.cue = "planned", "section"
            if mention.kind == "drug" and (not mention.has("anticancer") or mention.action == "start"):
                _started_today(sentence, mention)
    elif "frequency" in mention.attributes and "dose" in mention.attributes and not phrase("opinion").within(shape):
        return
    elif (
        (sentence.section in _RECORDS and not phrase("opinion").within(shape)) or mention.ties or when or mention.action
    ):
        if sentence.section == "discussion" and not (when or mention.action):
            mention.status, mention.cue = "hypothetical", "doubt"
    elif sentence.section == "discussion" or (_in_prose(shape, group, mention) and not _in_past_story(sentence)):
        mention.status, mention.cue = "hypothetical", "doubt"


def _in_prose(shape: str, group: Group, mention: Mention) -> bool:
    """A bare "FOLFOX x 6" is a record of it. Where there are other words, they might say anything."""
    if phrase("finite_verb").within(shape):
        return True
    if not mention.has("anticancer", "surgery", "radiotherapy", "transplant"):
        return False
    before, after = _CLAUSE.split(shape[: group.first])[-1], _CLAUSE.split(shape[group.last :])[0]
    words = phrase("plain_word").pattern.findall
    return len(words(after)) >= 2 or len(words(before + after)) >= 3


def _said_to_be_done(shape: str, group: Group, mention: Mention) -> bool:
    if mention.past or "value" in mention.attributes or "interpretation" in mention.attributes:
        return True
    reported = mention.letter == "I" and phrase("test_was").starts(shape, group.last)
    return bool(
        reported or phrase("done_before").ends(shape, group.first) or phrase("done_after").starts(shape, group.last)
    )


def _in_past_story(sentence: Sentence) -> bool:
    return sentence.section == "course" and not phrase("modal").within(sentence.shape)


def _spread_is_told(sentence: Sentence, group: Group, mention: Mention) -> bool:
    shape = sentence.shape
    if phrase("awaited_spread").ends(shape, group.first) and not mention.began:
        return bool(phrase("past_tense").within(shape)) or any(m.real and m.letter != "P" for m in sentence.mentions)
    if mention.began or mention.past or mention.attributes.get("site") or not mention.has("generic", "relapse"):
        return True
    told = phrase("spread_told").ends(shape, group.first) or phrase("done_after").starts(shape, group.last)
    return bool(told or mention.words or not phrase("finite_verb").within(shape))
