"""The safety net under the cues: what is only spoken of, or has no words that say it happened, is not asserted."""

import re

from extract.notes.model import Group, Mention, Note, Sentence, phrase

_LISTS = ("history", "diagnosis", "treatment", "toxicity", "complications", "complaint", "medication", "stopped")
_CLAUSE = re.compile(r"[;:(,]")
_BY_DEFAULT = (("occurred", ""), ("ordered", "section"))
_OF_A_CANCER = ("stage", "tnm", "grade", "gleason", "size", "laterality", "severity", "control")


def read_grounds(note: Note, sentence: Sentence) -> None:
    shape = f"{sentence.carried} {sentence.shape}" if sentence.carried else sentence.shape
    shift = len(shape) - len(sentence.shape)
    earlier: Group | None = None
    for group in sentence.groups:
        members = [m for m in group.members if (m.status, m.cue) in _BY_DEFAULT and not m.past]
        before, after = shape[: group.first + shift], shape[group.last + shift :]
        doubted: list[Mention] = []
        if members and members[0].kind == "problem":
            if _only_spoken_of(sentence, group, earlier, before, after) or _in_list_of_risks(sentence, group, after):
                doubted = members
            elif sentence.section not in (*_LISTS, "findings", "request"):
                weak = phrase("weak_link").ends(before)  # "a frank picture of", "the news about"
                unproven = [m for m in members if _needs_grounds(note, m, bool(weak))]
                doubted = unproven if unproven and not _has_grounds(sentence, group, before, after) else []
        elif members and members[0].is_treatment and _only_an_idea(sentence, group, earlier, before, after):
            doubted = [m for m in members if m.action in (None, "start")]
        for mention in doubted:
            mention.status, mention.cue = "hypothetical", "doubt"
        note.asserted.update(m.name for m in group.members if m.real)
        earlier = group


def _framed(group: Group, earlier: Group | None, before: str, after: str) -> bool:
    """Whether it follows words of telling, thinking or supposing, with nothing factual in between."""
    frames = list(phrase("frame").pattern.finditer(before))
    if not frames:
        return False
    gap = before[frames[-1].end() :]
    if earlier and earlier.letter == group.letter and earlier.members[-1].real and len(group.before) < len(gap) - 2:
        return False  # it goes with a fact that stands after the frame
    return not (
        phrase("fact_clause").within(gap) or phrase("presupposed").ends(gap) or phrase("fact_after").starts(after)
    )


def _only_spoken_of(sentence: Sentence, group: Group, earlier: Group | None, before: str, after: str) -> bool:
    if phrase("general_truth").starts(after) and not (phrase("owned").ends(before) or before.endswith("this ")):
        return True
    if _is_recited(sentence, before, after):
        return True
    if group.members[0].has("cancer", "chronic") and phrase("someone_has").ends(before):
        return True  # "Her ouma had thyroid cancer": the word for a relative may be one that no list has
    if _framed(group, earlier, before, after) or (phrase("unnamed_one").ends(before) and "yes" not in after):
        return True
    return bool(
        sentence.section not in _LISTS
        and phrase("frame_after").starts(after)
        and not phrase("fact_clause").within(before)
        and not phrase("presupposed").ends(before)
        and not phrase("owned").starts(before)
    )


def _is_recited(sentence: Sentence, before: str, after: str) -> bool:
    """A clinician who does anything to three problems at once, but find or treat them, is naming risks."""
    if sentence.shape.count("P") < 3 or sentence.speaker or not phrase("clinician_acts").starts(sentence.shape):
        return False
    opening = before.partition("P")[0]
    factual = (
        phrase("fact_clause").within(before)
        or phrase("presupposed").ends(opening)
        or phrase("presupposed").ends(before)
    )
    return not factual and not phrase("fact_after").starts(after)


def _in_list_of_risks(sentence: Sentence, group: Group, after: str) -> bool:
    """A list goes on, whatever words stand in it, until there is a verb."""
    risk = next((m for m in reversed(sentence.mentions) if m.at < group.first and m.letter == "P"), None)
    if not risk or risk.status != "hypothetical" or risk.cue not in ("risk", "talk", "warning"):
        return False
    gap = sentence.shape[risk.at + 1 : group.first]
    broken = (
        phrase("finite_verb").within(gap) or phrase("fact_clause").within(gap) or phrase("fact_after").starts(after)
    )
    return gap.endswith((", ", " and ", " or ")) and not broken


def _needs_grounds(note: Note, mention: Mention, weakly_linked: bool) -> bool:
    """A wrong symptom is a small fault; a wrong disorder is a large one."""
    if (
        (mention.has("symptom", "finding", "social") and not weakly_linked)
        or mention.name in note.asserted
        or mention.ties
    ):
        return False
    if phrase("own_participle").whole(note.low[mention.start : mention.end]) or mention.state == "resolved":
        return False
    return not any(name in mention.attributes for name in _OF_A_CANCER)


def _has_grounds(sentence: Sentence, group: Group, before: str, after: str) -> bool:
    if phrase("presupposed").ends(before) or phrase("problem_after").starts(after):
        return True
    if phrase("main_verb").starts(after) and phrase("subject_place").ends(before):
        return False
    tied = any(tie.target in group.members for mention in sentence.mentions if mention.real for tie in mention.ties)
    if tied or phrase("problem_before").ends(before):
        return True
    clause = _CLAUSE.split(before)[-1]
    terse = len(phrase("plain_word").pattern.findall(clause)) <= 2 and not phrase("finite_verb").within(clause)
    return terse and not phrase("weak_link").ends(before)


def _only_an_idea(sentence: Sentence, group: Group, earlier: Group | None, before: str, after: str) -> bool:
    first = group.members[0]
    when = first.began or first.ended
    if when and when.basis != "noted" and "@" in sentence.shape and phrase("past_tense").within(sentence.shape):
        return False
    if phrase("surely_done").ends(before) or phrase("taking_now").ends(before):
        return False
    if phrase("shelved").starts(after) and not phrase("fact_clause").within(before):
        return True
    if phrase("in_general").starts(after) and not phrase("presupposed").ends(before):
        return True
    if phrase("sequel").ends(before) and phrase("to_come").starts(after) and not when:
        return True  # "After the operation she will need radiotherapy"
    return _framed(group, earlier, before, after) and not phrase("done_after").starts(after)
