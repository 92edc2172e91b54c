"""Words that stand for a treatment named above: "Cycle 2 given", "Wk 3 - 18 May", "We began on 15 October"."""

import re

from chronicle.core.terms import Action
from extract.notes.attachment import is_dependent, is_under_way
from extract.notes.columns import cells_in
from extract.notes.model import Mention, Note, Sentence, Topic, phrase
from extract.notes.numerals import number
from grammars.concepts import lexicon

_EDGES: tuple[tuple[str, Action], ...] = (("stopped", "stop"), ("ended", "complete"), ("began", "start"))
_FORM_LINES = 6  # how far "Start: 2 May" may stand below its treatment
_HINT = re.compile(r"first|1st|last|final|cours|treat|therap|regim|proto|progra|compl|finish|stop|call|drawn|given|ran")


def unnamed_cycle(note: Note, sentence: Sentence) -> list[Mention]:
    known = note.regimen or (sentence.times and any(m.has("anticancer") for m in sentence.mentions))
    found = (_cycles(note, sentence) or _logged(note, sentence)) if known else []
    found += _pronouns(note, sentence)
    found += _edges(note, sentence, found) if note.topic else []
    # "Week 2" and "day 1" were taken for times.
    sentence.times = [t for t in sentence.times if not any(m.start <= t.start < m.end for m in found)]
    return sorted(found, key=lambda mention: mention.start)


def _standing_for(
    treatments: list[Mention], span: tuple[int, int], action: Action | None, **said: str
) -> list[Mention]:
    return [Mention(*span, m.kind, m.name, m.classes, dict(said), action=action, implied=True) for m in treatments]


def _dated(note: Note, sentence: Sentence, at: int) -> bool:
    """Whether a date follows, with only such words as "was given on" before it."""
    time = next((time for time in sentence.times if time.start >= at), None)
    told = time and time.type in ("date", "range", "relative")
    return bool(time and told and phrase("when").whole(note.low[at : time.start]))


def _cycles(note: Note, sentence: Sentence) -> list[Mention]:
    low = note.low
    found: list[Mention] = []
    for cycle in phrase("cycle").pattern.finditer(low, sentence.start, sentence.end):
        before = low[max([sentence.start, *(t.end for t in sentence.times if t.end <= cycle.start())]) : cycle.start()]
        rest = low[cycle.end() : sentence.end]
        named = [m for m in sentence.mentions if m.has("anticancer") and m.kind == "drug"]
        earlier = [m for m in named if m.start < cycle.start()]
        again = earlier and phrase("cycle").pattern.search(low, sentence.start, cycle.start())
        if (earlier and not (again and _dated(note, sentence, cycle.end()))) or any(
            0 <= m.left - cycle.end() < 15 for m in named
        ):
            continue
        if phrase("other_cycle").ends(before) or any(m.left <= cycle.start() < m.right for m in sentence.mentions):
            continue
        opens = not before.strip(" -:|,\t") and phrase("cycle_alone").starts(rest)
        given = phrase("cycle_given").starts(rest) or phrase("had_this_cycle").ends(before)
        if opens or given or _dated(note, sentence, cycle.end()):
            count = str(number(cycle["count"] or cycle["ordinal"] or cycle["short"]))
            planned = {"cycles_planned": cycle["of"]} if cycle["of"] else {}
            regimen = [m for m in earlier if m.has("regimen")][:1] or earlier or note.regimen
            found += _standing_for(regimen, cycle.span(), None, cycle=count, **planned)
    return found


def _logged(note: Note, sentence: Sentence) -> list[Mention]:
    """In "3  18/04/23  Full dose", under a regimen, the number is the cycle. A week's number is not."""
    low = note.low
    dates = [time for time in sentence.times if time.type == "date"]
    if not sentence.opens_line or not dates or phrase("not_given").pattern.search(low, sentence.start, sentence.end):
        return []
    if any(m.has("anticancer") and m.kind == "drug" for m in sentence.mentions):
        return []
    if len(dates) > 2 and (row := phrase("dates_row").pattern.fullmatch(low, sentence.start, dates[0].start)):
        return _standing_for(note.regimen, (row.start(), row.start() + len(row[0].rstrip(" :|\t"))), None)
    for cell in cells_in(note, sentence):
        if cell.column == "cycle" and (count := re.match(r"\d\d?\b", low[cell.start : cell.end])):
            return _standing_for(note.regimen, (cell.start, cell.end), None, cycle=count[0])
    if (row := phrase("cycle_row").pattern.match(low, sentence.start, sentence.end)) and row.end() == dates[0].start:
        return _standing_for(note.regimen, row.span(1), None, cycle=row[1])
    dose = phrase("logged_dose").pattern.search(low, sentence.start, sentence.end)
    if not dose:
        return []
    opens = dose.start() == sentence.start and _dated(note, sentence, dose.end())
    follows = dates[0].start == sentence.start and not low[dates[0].end : dose.start()].strip(" -:|,(\t")
    if not (opens or follows):
        return []
    return _standing_for(note.regimen, dose.span(), "start" if int(dose["count"]) == 1 else "continue")


def _pronouns(note: Note, sentence: Sentence) -> list[Mention]:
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
    found = _standing_for(meant, said.span(), None)
    for pronoun, named_above in zip(found, meant, strict=True):
        if note.low.startswith((" consisted", " comprised"), said.end()):
            pronoun.began, pronoun.ended = named_above.began, named_above.ended
    return found


def _edges(note: Note, sentence: Sentence, cycles: list[Mention]) -> list[Mention]:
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
            found.extend(_standing_for(_meant(note, topic, sentence, said[0]), said.span(), action))

    for edge, action in _EDGES:
        for said in phrase(f"course_{edge}").pattern.finditer(low, sentence.start, limit):
            before = low[sentence.start : said.start()]
            if phrase("other_cycle").ends(before) and not phrase("bare_subject").ends(before):
                continue
            numbered = phrase("first_dose").whole(said[0]) or phrase("last_dose").whole(said[0])
            told = _dated(note, sentence, said.end()) or phrase("cycle_given").starts(low[said.end() : sentence.end])
            closes_line = said[0].startswith("end of") and topic.sentence.line == sentence.line
            if told or not numbered or closes_line or phrase("final_now").within(before + said[0]):
                add(said, "continue" if said[0].startswith("last") and is_under_way(note, said.start()) else action)
    for said in phrase("course_ran").pattern.finditer(low, sentence.start, limit):
        if _dated(note, sentence, said.end()):
            add(said, None)
    near = not topic.interrupted and sentence.line - topic.sentence.line <= _FORM_LINES
    if near and not any(m.start < sentence.times[0].start for m in sentence.mentions if sentence.times):
        for edge, action in _EDGES:
            for said in phrase(f"bare_{edge}").pattern.finditer(low, sentence.start, limit):
                before = low[sentence.start : said.start()]
                # "From" and "to" are fields of a form, or else open a line that holds only the dates.
                weak = said[0] in ("from", "to", "until")
                alone = not sentence.mentions and (
                    low.startswith(":", said.end()) or (not before and said[0] == "from")
                )
                inside = any(time.start <= said.start() < time.end for time in sentence.times)
                if (alone or not weak) and not inside and phrase("bare_subject").ends(before):
                    if _dated(note, sentence, said.end()) and (alone or _of_treatment(before, topic, sentence)):
                        add(said, action)
    return found


def _of_treatment(before: str, topic: Topic, sentence: Sentence) -> bool:
    """After "Nausea from cisplatin.", a bare "Started 3 May" is about the nausea."""
    subject = re.search(r"\b(?:she|he|we|i|patient|pt)\b", before)
    first = topic.sentence.groups[0]
    return bool(subject) or first.letter != "P" or (sentence.opens_line and not sentence.mentions)


def _meant(note: Note, topic: Topic, sentence: Sentence, words: str) -> list[Mention]:
    if "cycle" in words or "chemo" in words or words[:2] == "c1":
        return note.regimen
    if "fraction" in words:
        return [m for m in topic.treatments if m.has("radiotherapy")]
    anticancer = any(m.has("anticancer", "radiotherapy") for m in topic.treatments)
    if not anticancer and note.regimen and ("treatment" in words or "therapy" in words or "there" in words):
        return note.regimen
    if topic.sentence.paragraph == sentence.paragraph or sentence.line - topic.sentence.line <= 2:
        return topic.treatments
    return topic.treatments if anticancer else []


def note_regimen(note: Note, sentence: Sentence) -> None:
    """The regimen is the one last started or given a cycle, or else the first that the note names."""
    lasting: list[Mention] = []
    for group in sentence.groups:
        given = [m for m in group.members if m.is_treatment and (m.real or m.cue == "section") and not m.dropped]
        given = [m for m in given if not m.whole or m.whole.dropped]
        aside = group is not sentence.groups[0] and (group.outer or is_dependent(sentence, group.members[0]))
        aside = aside or (any(tie.type == "caused" for m in given for tie in m.ties) and not given[0].began)
        if aside and not any(m.whole for m in given):
            continue
        courses = [m for m in given if m.kind == "drug" or m.has("anticancer", "radiotherapy")]
        if courses and not (any(m.has("anticancer") for m in lasting) and not courses[0].has("anticancer")):
            lasting = courses if not (lasting and all(m.has("generic") for m in courses)) else lasting
        drugs = [m for m in courses if m.kind == "drug" and m.has("anticancer") and not m.has("endocrine")]
        drugs = drugs or [m for m in courses if m.name == "chemotherapy" and not note.regimen]
        if drugs and _takes_over(note, sentence, drugs):
            note.regimen = drugs
    named = [[m for m in g.members if m.real and not m.whole and not m.has("surgery")] for g in sentence.groups]
    named = [some for some in named if some and some[0].is_treatment and not some[0].kind == "encounter"]
    if len({m.name for some in named for m in some}) == len(named[-1] if named else ".") or (named and any(m.action == "start" for m in named[-1])):
        note.last_named = Topic(named[-1], sentence)
    elif note.last_named:
        note.last_named.interrupted = (
            note.last_named.interrupted or bool(named) or any(m.letter in "TI" for m in sentence.mentions)
        )
    vague = lasting and note.topic and all(m.name == "chemotherapy" for m in lasting) and note.regimen
    if lasting:
        note.topic = Topic(note.regimen if vague else _with_regimen(note, lasting), sentence)
    elif note.topic and any(m.letter in "TIP" and m.real and not m.has("lab", "vital") for m in sentence.mentions):
        note.topic.interrupted = note.topic.interrupted or not sentence.label


def _takes_over(note: Note, sentence: Sentence, drugs: list[Mention]) -> bool:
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
