"""Whether each mention happened to the patient: ConText's cues before it, words after it, and its section."""

import re
from itertools import pairwise

from chronicle.core.terms import Status
from extract.notes.model import Group, Mention, Note, Sentence, phrase
from extract.notes.pipeline import Governor, Pipeline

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
_SHORT = ("bare_not", "contrast", "unease", "doubt")
_LEAD_REACH = 240  # characters of a list's introduction
_SEXES = {"she": "female", "her": "female", "he": "male", "his": "male"}


def read_status(note: Note, sentence: Sentence, previous: Sentence | None, pipeline: Pipeline) -> None:
    sentence.carried = carried = _carried(note, sentence, previous)
    if previous and previous.speaker == "clinician" and sentence.speaker == "patient":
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
                _govern(mention, [g for g in governors.get(at, ()) if _holds(g, shape, at, mention)], pipeline)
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
    _read_choices(sentence)
    _read_references(sentence, previous)
    for mention in sentence.mentions:
        status = _BY_SECTION.get(sentence.section)
        if (
            status
            and mention.status != "absent"
            and (mention.real or status == "family")
            and not (status == "hypothetical" and mention.letter != "P" and sentence.section == "advice")
        ):
            mention.status, mention.cue = status, "section"
        if status == "family" and mention.status == "absent":
            mention.dropped = True  # it says nothing of the patient
        if mention.attributes.get("severity") == "grade 0" or note.low.endswith(("non-", "non "), 0, mention.start):
            mention.status = "absent"
        if mention.status == "absent" and mention.letter in "DTI":
            mention.status = "not_done"


def _govern(mention: Mention, governors: list[Governor], pipeline: Pipeline) -> None:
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
        mention.relative = governor.words


def _holds(governor: Governor, shape: str, at: int, mention: Mention) -> bool:
    """Whether a cue in scope is really about this mention."""
    name, gap, rest = governor.name, shape[governor.end : at], shape[at + 1 :]
    if name == "relative":
        return _is_subject(shape, governor) and not phrase("witnessed").within(gap)
    if name in ("negation", "bare_not"):
        if mention.letter != "P":
            blocked = "P" in gap or phrase("circumstance").within(gap) or phrase("result_after").starts(rest)
            return not blocked and not phrase("not_about").ends(gap)
        if re.search(r"[DTI] (?:.* )?(?:for|of|against) ", gap + " ") and not phrase("revealing").within(gap):
            return False
        listed = "," in gap
        graded = "severity" in mention.attributes or "score" in mention.attributes
        if (listed and graded and " or " not in gap + rest) or ("P" in gap and phrase("present_after").starts(rest)):
            return False
        return not (mention.has("cancer") and not mention.is_spread and re.search(r"P (?:of|from|in) ", gap))
    if name in ("intention", "option", "request", "beforehand"):
        if governor.words in ("planned", "scheduled", "recommended", "prescribed") and phrase("done_as").ends(
            shape, governor.start
        ):
            return False
        if name != "option" and mention.letter == "I" and phrase("result_after").starts(rest):
            return False
        return not phrase("already").ends(gap) and not (name == "beforehand" and _told_as_done(shape, governor))
    if name in ("risk", "prevention") and mention.letter != "P":
        return not phrase("risk_source").ends(shape, at) and not (
            name == "prevention" and not phrase("avoided").whole(gap.strip())
        )
    if name == "suspicion" and re.search(r"P (?:\w+ ){0,3},", gap) and " or " not in gap + rest:
        # In "a hernia, possible obstruction, hydronephrosis", one item of the list is in doubt.
        if shape[: governor.start].endswith(", ") and "P" in shape[: governor.start] and " " not in governor.words:
            return False
    if name in ("risk", "warning", "suspicion", "doubt", "contrast", "worry"):
        return not (mention.letter == "P" and phrase("owned").ends(gap) and name != "worry")
    if name in ("refusal", "withholding"):
        return "P" not in gap and not phrase("already").ends(gap) and not phrase("chose_instead").within(gap)
    return True


def _told_as_done(shape: str, governor: Governor) -> bool:
    """ "Before her surgery she had a scan" looks back on the surgery."""
    return bool(phrase("past_tense").within(shape)) and not phrase("modal").within(shape)


def _is_subject(shape: str, governor: Governor) -> bool:
    """A relative may be the one who is ill, or only company or a witness."""
    if phrase("family_heading").starts(governor.words):
        return True
    if phrase("witness").starts(shape, governor.end):
        return False
    if phrase("ill_relative").starts(shape, governor.end):
        accompanying = phrase("companion").ends(shape, governor.start)
        return not accompanying or bool(re.match(r" ?[,(]? ?(?:who|whose|with P)", shape[governor.end :]))
    return bool(phrase("clause_opening").ends(shape, governor.start))


def _read_after(sentence: Sentence, group: Group) -> None:
    """Cues that follow: "was declined", "has been excluded", "Mucositis: none"."""
    shape, members = sentence.shape, group.members
    if phrase("unticked").ends(shape, group.first):
        members[0].status, members[0].cue = "absent", "after"
    rest = shape[group.last - 1 :]  # from the letter, which the phrases use to tell kinds apart
    if len(rest) < 2:
        return
    for name, status in _AFTER:
        if cue := phrase(name).pattern.match(rest):
            # "She had a mastectomy and chemotherapy was declined" has two clauses.
            alone = phrase("object_verb").ends(shape, group.first) or phrase("terse_after").whole(cue[0])
            if status in ("planned", "ordered", "hypothetical") and phrase("surely_done").ends(shape, group.first):
                return
            for mention in members[-1:] if alone else members:
                weak = mention.real or mention.cue in ("suspicion", "option", "intention", "doubt")
                if weak and mention.cue != "none" and (mention.status != "hypothetical" or status != "planned"):
                    mention.status, mention.cue = status, "after"
                    if status == "family" and (who := phrase("relative").within(cue[0])):
                        mention.relative = who[0]
            return


def _read_choices(sentence: Sentence) -> None:
    """ "A versus B", and "A or B" of treatments, assert neither."""
    shape = sentence.shape
    for mention in sentence.mentions:
        if mention.status not in ("occurred", "planned") or mention.letter == "A":
            continue
        versus = phrase("versus_after").starts(shape, mention.at + 1) or phrase("versus").ends(shape, mention.at)
        letters = "[DT]" if mention.is_treatment else "P" if mention.letter == "P" else None
        around = shape[max(0, mention.at - 7) : mention.at + 8]
        either = mention.is_treatment and re.search(f"{letters} (?:, )?or {letters}", around)
        if letters and (versus or either):
            mention.status, mention.cue = "suspected" if mention.letter == "P" else "hypothetical", "choice"
    if shape.endswith("?") or (sentence.speaker == "clinician" and phrase("question").within(shape)):
        for mention in sentence.mentions:
            if mention.real or sentence.speaker:
                mention.status = "suspected" if mention.letter == "P" and not sentence.speaker else "hypothetical"
                mention.cue = "question"


def _read_references(sentence: Sentence, previous: Sentence | None) -> None:
    """ "I offered mastectomy but she declined this": the verdict comes later, with no noun."""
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


def _carried(note: Note, sentence: Sentence, previous: Sentence | None) -> str:
    """Words from before the sentence that govern it, to be read as if they opened it."""
    lead, shape = sentence.lead, sentence.shape
    if lead and lead.shape:
        if phrase("risk_talk").within(lead.shape):
            return "options" if re.search("option|alternative", lead.shape) and "risk" not in lead.shape else "risks"
        if lead.shape.endswith((":", ": ~")) or phrase("list_lead").ends(lead.shape):
            return f"{lead.carried} {lead.shape.rstrip(':~ ')}"[-_LEAD_REACH:].strip()
    if not previous or previous.paragraph != sentence.paragraph or sentence.heading or note.conversation:
        return ""
    risks = previous.carried == "risks" or phrase("risk_talk").within(previous.shape)
    if risks or any(m.cue in ("risk", "warning") for m in previous.mentions[-1:]):
        listing = risks and not sentence.item and phrase("bare_list").whole(shape)
        if phrase("continues_list").starts(shape) or listing:
            return "options" if re.search("option|alternative", previous.shape) else "risks"
    pronoun = re.match(r"(?:(?:sadly|unfortunately|and|but) (?:, )?)?(she|he|her|his|they|both)\b", shape)
    subject = phrase("relative_subject").starts(f"{previous.carried} {previous.shape}".strip())
    if (
        pronoun
        and subject
        and not phrase("witness").starts(f"{previous.carried} {previous.shape}".strip(), subject.end())
    ):
        who = phrase("relative").within(subject[0])
        sex = _SEXES.get(pronoun[1])
        theirs = (
            "female"
            if phrase("female_relative").within(subject[0])
            else "male"
            if phrase("male_relative").within(subject[0])
            else None
        )
        if who and (not sex or theirs in (None, sex)) and not phrase("the_patient").within(shape):
            other_sex = sex and note.sex and sex != note.sex
            if other_sex or (phrase("told_of_relative").within(shape) and not phrase("relative_subject").starts(shape)):
                return f"{who[0]} had"
    return ""


def _read_answer(answer: Sentence, question: Sentence) -> None:
    """ "No" denies all that was asked; "yes" affirms it only if one thing was."""
    asked = [m for m in question.mentions if m.cue == "question"]
    if phrase("answer_no").starts(answer.shape):
        for mention in asked:
            mention.status = "absent" if mention.letter == "P" else "hypothetical"
    elif (
        len(asked) == 1
        and phrase("answer_yes").starts(answer.shape)
        and phrase("about_you").within(question.shape)
        and not phrase("not_about_you").within(question.shape)
        and not phrase("hedged_yes").within(answer.shape)
    ):
        asked[0].status = "occurred"
