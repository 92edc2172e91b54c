"""Whether each mention happened to the patient: ConText's cues before it, words after it, and its section."""

import re
from itertools import pairwise

from chronicle.core.terms import Status
from extract.notes.model import Group, Mention, Note, Sentence, phrase
from extract.notes.pipeline import Governor, Pipeline
from extract.notes.scope import carried_over, holds

# The first of these that governs a mention decides; among the rest, the nearest does.
_STRONGEST = (
    "relative",
    "generality",
    "condition",
    "warning",
    "risk",
    "prevention",
    "worry",
    "unease",
    "refusal",
    "withholding",
    "contrast",
)
_AFTER: tuple[tuple[str, Status], ...] = (
    ("suspected_after", "suspected"),
    ("family_after", "family"),
    ("hypothetical_after", "hypothetical"),
    ("absent_after", "absent"),
    ("declined_after", "declined"),
    ("not_done_after", "not_done"),
    ("planned_after", "planned"),
    ("ordered_after", "ordered"),
)
_VERDICTS: tuple[tuple[str, Status], ...] = (
    ("declined_it", "declined"),
    ("not_done_it", "not_done"),
    ("excluded_it", "absent"),
)
_BY_SECTION: dict[str, Status] = {
    "family": "family",
    "risks": "hypothetical",
    "advice": "hypothetical",
    "differential": "suspected",
}
# A relative's possible illness is neither family history nor a suspicion about the patient.
_DOUBTED_IN_FAMILY: tuple[Status, str] = ("hypothetical", "doubted in family")
_SHORT = ("bare_not", "contrast", "unease", "doubt")


def read_status(note: Note, sentence: Sentence, previous: Sentence | None, pipeline: Pipeline) -> None:
    sentence.carried = carried = carried_over(note, sentence, previous)
    spoken = previous and previous.speaker == "clinician" and sentence.speaker == "patient"
    if previous and (spoken or sentence.shape in ("no", "yes")):
        _read_answer(sentence, previous)
    if not sentence.mentions:
        if previous and previous.mentions:
            _read_references(sentence, previous)
        return
    shape = f"{carried} {sentence.shape}" if carried else sentence.shape
    shift = len(shape) - len(sentence.shape)
    governors = pipeline.governors(shape)
    for group in sentence.groups:
        for mention in group.members:
            if not mention.cue:
                at = mention.at + shift
                _govern(mention, [g for g in governors.get(at, ()) if holds(g, shape, at, mention)], shape, pipeline)
        for before, mention in pairwise(group.members):  # a short cue still reaches the end of a list
            if (
                before.cue in _SHORT
                and not mention.cue
                and not mention.attributes.get("severity")
                and not phrase("present_after").starts(sentence.shape, mention.at + 1)
            ):
                mention.status, mention.cue = before.status, before.cue
        _read_after(sentence, group)
        if phrase("back_then").starts(sentence.shape, group.last):
            for mention in group.members:
                mention.past = True
    for death in (mention for mention in sentence.mentions if mention.kind == "death"):
        others = phrase("relative").within(f"{previous.shape if previous else ''} {shape[: death.at + shift]}")
        named = phrase("named_patient").ends(sentence.shape, death.at)
        death.dropped = bool(
            sentence.speaker or not death.real or sentence.section == "social" or (others and not named)
        )
    _read_other_sex(note, sentence)
    _read_choices(sentence)
    _read_references(sentence, previous)
    for mention in sentence.mentions:
        status = _BY_SECTION.get(sentence.section)
        if sentence.section == "risks" and _is_graded_or_timed(sentence, mention):
            status = None  # "Side effects:" may head what the patient has had
        if sentence.section == "query" and mention.letter == "P" and not mention.past and "@" not in sentence.shape:
            status = "suspected" if sentence.heading else None  # later sentences tend to give the background
        if status == "family" and (mention.status == "suspected" or mention.cue == _DOUBTED_IN_FAMILY[1]):
            mention.status, mention.cue = _DOUBTED_IN_FAMILY
        elif (
            status
            and mention.status != "absent"
            and (mention.real or status == "family")
            and not (mention.letter != "P" and sentence.section in ("advice", "differential"))
            and not (mention.past and sentence.section == "differential")
        ):
            mention.status, mention.cue = status, "section"
        if status == "family" and (mention.status == "absent" or mention.kind == "death"):
            mention.dropped = True  # it says nothing of the patient
        if _marked_absent(note, sentence, mention):
            mention.status = "absent"
        if mention.status == "absent" and mention.letter in "DTI":
            mention.status = "not_done"


def _is_graded_or_timed(sentence: Sentence, mention: Mention) -> bool:
    graded = mention.attributes.get("severity", "").startswith("grade") and "%" not in sentence.shape
    return graded or bool(phrase("lasted").starts(sentence.shape, mention.at + 1))


def _marked_absent(note: Note, sentence: Sentence, mention: Mention) -> bool:
    """By a grade or a sign: "nausea G0", "non-smoker", "pallor-," and "-fever, +cough"."""
    low = note.low
    if mention.attributes.get("severity") == "grade 0" or low.endswith(("non-", "non "), 0, mention.start):
        return True
    if mention.letter != "P":
        return False
    signed = low.endswith("-", 0, mention.start) and re.search(r"(?:^| )\+ P", sentence.shape)
    return bool(signed or low[mention.end : sentence.end][:2] in ("-", "-,", "-;", "-."))


def _govern(mention: Mention, governors: list[Governor], shape: str, pipeline: Pipeline) -> None:
    mention.past = any(governor.name == "past" for governor in governors)
    acting = [governor for governor in governors if governor.name != "past"]
    if not acting:
        return
    names = {governor.name for governor in acting}
    name = next((name for name in _STRONGEST if name in names), max(acting, key=lambda g: g.start).name)
    if name in ("intention", "request") and names & {"negation", "bare_not"}:
        name = "withholding"
    mention.status, mention.cue = pipeline.cues[name].status or "occurred", name
    if name == "relative":
        governor = max((g for g in acting if g.name == name), key=lambda g: g.start)
        if names & {"negation", "bare_not"}:  # "no family history of"
            mention.dropped = True
        if "suspicion" in names:
            mention.status, mention.cue = _DOUBTED_IN_FAMILY
        # In "breast cancer in her mother, and also gout", the mother is named for what came before.
        mention.relative = "" if phrase("whose_it_was").ends(shape, governor.start) else governor.words


def _read_after(sentence: Sentence, group: Group) -> None:
    """Cues that follow: "was declined", "has been excluded", "Mucositis: none"."""
    shape, members = sentence.shape, group.members
    if phrase("unticked").ends(shape, group.first) and not re.match(r"P [(\[]", shape):
        members[0].status, members[0].cue = "absent", "after"
    rest = shape[group.last - 1 :]  # from the letter, which the phrases use to tell kinds apart
    if len(rest) < 2 or (rest == "P ?" and _asks_a_favour(sentence)):
        return
    if phrase("ticked").ends(shape, group.first):
        return  # the next box is the next item's
    for name, status in _AFTER:
        if cue := phrase(name).pattern.match(rest):
            # "She had a mastectomy and chemotherapy was declined" has two clauses.
            alone = phrase("object_verb").ends(shape, group.first) or phrase("terse_after").whole(cue[0])
            if status in ("planned", "ordered", "hypothetical") and phrase("surely_done").ends(shape, group.first):
                return
            for mention in members[-1:] if alone else _subjects(sentence, group, cue[0]):
                mention.dropped |= status == "family" and mention.status == "absent"  # "no cancer in the family"
                weak = mention.real or mention.cue in ("suspicion", "option", "intention", "doubt")
                if weak and mention.cue != "none" and (mention.status != "hypothetical" or status != "planned"):
                    mention.status, mention.cue = status, "after"
                if status == "family" and not mention.relative and (who := phrase("relative").within(cue[0])):
                    mention.relative = who[0]
            return


def _asks_a_favour(sentence: Sentence) -> bool:
    """The question in "Would you see her about a breast lump?" is not about the lump."""
    return not sentence.speaker and bool(phrase("polite_request").starts(sentence.shape))


def _subjects(sentence: Sentence, group: Group, predicate: str) -> list[Mention]:
    """A plural verb reaches back over words that broke the list: "papilloma and fungal laryngitis are ruled out"."""
    members = list(group.members)
    if phrase("plural_verb").within(predicate):
        for earlier in reversed(sentence.groups[: sentence.groups.index(group)]):
            listed = earlier.letter == group.letter and phrase("loose_joiner").whole(earlier.after)
            if not listed or phrase("governed").ends(sentence.shape, earlier.first):
                break
            members += earlier.members
    return members


def _read_other_sex(note: Note, sentence: Sentence) -> None:
    """In a man's record, "her hip replacement" is somebody else's. A sentence that opens so may be a slip."""
    if note.conversation or not (note.sex or note.personal):
        return
    male = note.sex == "male" and not note.personal
    other, own = ("other_sex_female", "of_a_man") if male else ("other_sex_male", "of_a_woman")
    for group in sentence.groups:
        said = phrase(other).ends(sentence.shape, group.first)
        if note.personal:
            said = said or phrase("other_sex_female").ends(sentence.shape, group.first)
        if said and said.start() and (note.personal or not phrase(own).within(sentence.shape)):
            for mention in group.members:
                if mention.real and (mention.kind == "problem" or mention.has("surgery", "anticancer")):
                    mention.status, mention.cue = "family", "relative"


def _read_choices(sentence: Sentence) -> None:
    """Neither side of "A versus B" is asserted, nor of treatments joined by "or", nor of a question."""
    shape = sentence.shape
    for mention in sentence.mentions:
        if mention.status not in ("occurred", "planned") or mention.letter == "A":
            continue
        versus = phrase("versus_after").starts(shape, mention.at + 1) or phrase("versus").ends(shape, mention.at)
        letters = "[DT]" if mention.is_treatment else "P" if mention.letter == "P" else None
        around = shape[max(0, mention.at - 7) : mention.at + 8]
        either = (
            mention.is_treatment
            and sentence.section != "medication"
            and re.search(f"{letters} (?:, )?or {letters}", around)
        )
        if letters and (versus or either):
            mention.status, mention.cue = "suspected" if mention.letter == "P" else "hypothetical", "choice"
    if (shape.endswith("?") and not _asks_a_favour(sentence)) or (
        sentence.speaker == "clinician" and phrase("question").within(shape)
    ):
        for mention in sentence.mentions:
            owned = mention.letter == "P" and phrase("owned").ends(shape, mention.at)
            if sentence.speaker or (mention.real and not owned):
                mention.status = "suspected" if mention.letter == "P" and not sentence.speaker else "hypothetical"
                mention.cue = "question"


def _read_references(sentence: Sentence, previous: Sentence | None) -> None:
    """In "I offered mastectomy but she declined this", the verdict comes later, with no noun."""
    for name, status in _VERDICTS:
        if verdict := phrase(name).within(sentence.shape):
            earlier = [m for m in sentence.mentions if m.at < verdict.start()]
            if not any(m.letter != "P" or status == "absent" for m in earlier) and previous:
                follows = previous.paragraph == sentence.paragraph and phrase("refers_back").starts(sentence.shape)
                earlier = [m for m in previous.mentions if follows and not m.real and m.status != "not_done"]
            _judge(earlier, status)


def _judge(mentions: list[Mention], status: Status) -> None:
    if status == "absent":
        for mention in [m for m in mentions if m.status == "suspected"] or [m for m in mentions if m.letter == "P"][
            -1:
        ]:
            mention.status, mention.cue = status, "verdict"
        return
    offered = [m for m in mentions if m.letter in "DTI" and m.status in ("hypothetical", "planned", "ordered")]
    last = [m for m in mentions if m.letter in "DTI"][-1:]
    for mention in [m for m in offered if m.cue not in ("risk", "condition")] or last:
        if mention.status != "family" and not mention.past:
            mention.status, mention.cue = status, "verdict"


def _read_answer(answer: Sentence, question: Sentence) -> None:
    """A "no" denies all that was asked; a "yes" affirms it only if one thing was."""
    asked = [m for m in question.mentions if m.cue == "question" or question.shape == "P ?"]
    if phrase("answer_no").starts(answer.shape):
        for mention in asked:
            mention.status = "absent" if mention.letter == "P" else "hypothetical"
    elif len(asked) == 1 and phrase("answer_yes").starts(answer.shape):
        direct = question.shape == "P ?" or phrase("about_you").within(question.shape)
        if (
            direct
            and not phrase("not_about_you").within(question.shape)
            and not phrase("hedged_yes").within(answer.shape)
        ):
            asked[0].status = "occurred"
