"""Which treatment a note is speaking of, so that later sentences need not name it."""

from extract.notes.attachment import is_dependent
from extract.notes.model import Group, Mention, Note, Sentence, Topic, phrase
from grammars.concepts import lexicon


def follow_topic(note: Note, sentence: Sentence) -> None:
    lasting: list[Mention] = []
    for group in sentence.groups:
        courses = _courses(sentence, group)
        lesser = lasting and all(m.has("generic") for m in courses)
        if courses and not lesser and (courses[0].has("anticancer") or not any(m.has("anticancer") for m in lasting)):
            lasting = courses
        note.radiotherapy = [m for m in courses if m.has("radiotherapy")][:1] or note.radiotherapy
        drugs = [m for m in courses if m.kind == "drug" and m.has("anticancer") and not m.has("endocrine")]
        drugs = drugs or [m for m in courses if m.name == "chemotherapy" and not note.regimen]
        if drugs and _takes_over(note, sentence, drugs):
            note.regimen = drugs
    if lasting:
        vague = note.regimen and all(m.name == "chemotherapy" for m in lasting)
        note.topic = Topic(note.regimen if vague else _with_regimen(note, lasting), sentence)
    elif note.topic and any(m.letter in "TIP" and m.real and not m.has("lab", "vital") for m in sentence.mentions):
        note.topic.interrupted = note.topic.interrupted or not sentence.label
    if note.topic and not lasting and not sentence.label and phrase("finite_verb").within(sentence.shape):
        note.topic.remote = True
    _follow_pronoun(note, sentence)


def _courses(sentence: Sentence, group: Group) -> list[Mention]:
    """Its treatments that run for a time, unless they are only named as a cause or in passing."""
    given = [m for m in group.members if m.is_treatment and (m.real or m.cue == "section") and not m.dropped]
    given = [m for m in given if not m.whole or m.whole.dropped]
    aside = group is not sentence.groups[0] and (group.outer or is_dependent(sentence, group.members[0]))
    aside = aside or (any(tie.type == "caused" for m in given for tie in m.ties) and not given[0].began)
    if aside and not any(m.whole for m in given):
        return []
    return [m for m in given if m.kind == "drug" or m.has("anticancer", "radiotherapy")]


def _follow_pronoun(note: Note, sentence: Sentence) -> None:
    """Where a sentence names two treatments, "it" can only be the one that was started."""
    named = [
        some
        for group in sentence.groups
        if (some := [m for m in group.members if m.is_treatment and m.real and not m.has("surgery")])
        and not (some[0].whole and not some[0].whole.dropped)
    ]
    only = named and len({m.name for some in named for m in some}) == len(named[-1])
    if only or (named and any(m.action == "start" for m in named[-1])):
        note.last_named = Topic(named[-1], sentence)
    elif note.last_named and (named or any(m.letter in "TI" for m in sentence.mentions)):
        note.last_named.interrupted = True


def _takes_over(note: Note, sentence: Sentence, drugs: list[Mention]) -> bool:
    """The regimen is the one last started or given a cycle, or else the first that the note names."""
    known = {m.name for m in note.regimen} | {part for m in note.regimen for part in _parts(m)}
    if all(m.name in known for m in drugs):
        return False
    if not known - {"chemotherapy"} or all(m.past or m.ended or m.action in ("stop", "complete") for m in note.regimen):
        return True
    first = drugs[0]
    title = sentence.opens_line and not phrase("finite_verb").within(sentence.shape) and not first.action
    started = first.action == "start" and not phrase("added").within(sentence.shape)
    return not first.past and bool("cycle" in first.attributes or started or title or (first.began and first.real))


def _with_regimen(note: Note, treatments: list[Mention]) -> list[Mention]:
    """A word about one of its drugs does not change the subject from the regimen."""
    parts = {part for m in note.regimen for part in _parts(m)}
    return note.regimen if all(m.name in parts and m.action in (None, "continue") for m in treatments) else treatments


def _parts(mention: Mention) -> tuple[str, ...]:
    concept = lexicon().get(mention.name)
    return concept.parts if concept else ()
