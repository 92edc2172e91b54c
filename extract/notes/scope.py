"""How far a cue reaches: short of what it is not about, and on into lists and later sentences."""

import re

from extract.notes.model import Mention, Note, Sentence, phrase
from extract.notes.pipeline import Governor

_LEAD_REACH = 240  # characters of a list's introduction
_OPENING = ("neg", "-ve P", "negative :", "absent :", "dna")  # cues only at the start: not in "node neg", "EBV DNA"
_SEXES = {"she": "female", "her": "female", "he": "male", "his": "male"}


def holds(governor: Governor, shape: str, at: int, mention: Mention) -> bool:
    """Whether a cue in scope is really about this mention."""
    name, gap, rest = governor.name, shape[governor.end : at], shape[at + 1 :]
    if governor.words in _OPENING and not phrase("clause_opening").ends(shape, governor.start):
        return False
    if name == "relative":
        return _is_subject(shape, governor) and not phrase("witnessed").within(gap)
    if name in ("negation", "bare_not"):
        if phrase("not_to_blame").whole(governor.words) and (mention.letter != "P" or phrase("owned").ends(gap)):
            return False
        passive = governor.words in ("excluded", "ruled out", "outruled") and re.match(r" (?:and|,|by|on|with) ", gap)
        # In "a stroke with no weakness, and uterine cancer", the denial belongs to the stroke.
        aside = shape.endswith("P with ", 0, governor.start) and "P" in gap and " or " not in gap + rest
        return not passive and not (aside and mention.has("cancer", "chronic")) and _is_denied(mention, gap, rest)
    if name in ("intention", "option", "request", "beforehand"):
        adjective = governor.words.endswith("ed") and phrase("done_as").ends(shape, governor.start)
        reported = name != "option" and mention.letter == "I" and phrase("result_after").starts(rest)
        # "Before her surgery she had a scan" looks back on the surgery.
        retold = name == "beforehand" and phrase("past_tense").within(shape) and not phrase("modal").within(shape)
        return not (adjective or reported or retold or phrase("was_done").starts(rest) or phrase("already").ends(gap))
    if name in ("risk", "prevention") and mention.letter != "P":
        avoided = name == "risk" or phrase("avoided").whole(gap.strip())
        return bool(avoided) and not phrase("risk_source").ends(shape, at)
    if name in ("warning", "unease") and mention.letter == "P" and phrase("lasted").starts(rest):
        return False  # "Phoned for advice about diarrhoea since Tuesday"
    if name == "talk":  # of a list of things that might happen, not of what the patient has
        listed = "P" in gap or re.match(r" (?:,|and|or) (?:[\w-]+ ){0,3}(?:, |and |or )?P", rest)
        return (
            bool(listed)
            and not phrase("talk_of_facts").within(gap)
            and bool(phrase("talker").ends(shape, governor.start))
        )
    if name == "suspicion" and (
        phrase("borne_out").starts(rest) or shape.endswith("confirmed the ", 0, governor.start)
    ):
        return False
    if name == "suspicion" and _one_item_of_a_list(shape, governor, gap, rest):
        return False
    if name in ("risk", "warning", "suspicion", "doubt", "contrast") or governor.words.endswith(" about"):
        return not (mention.letter == "P" and phrase("owned").ends(gap))
    if name in ("refusal", "withholding"):
        return "P" not in gap and not phrase("already").ends(gap) and not phrase("chose_instead").within(gap)
    return True


def _is_denied(mention: Mention, gap: str, rest: str) -> bool:
    if mention.letter != "P":  # not in "no vomiting with the chemotherapy"
        blocked = "P" in gap or phrase("circumstance").within(gap) or phrase("result_after").starts(rest)
        return not blocked and not phrase("not_about").ends(gap)
    if re.search(r"[DTI] (?:.* )?(?:for|of|against) ", gap + " ") and not phrase("revealing").within(gap):
        return False  # "no treatment for her anaemia"
    if gap.endswith(("like her ", "like his ")):
        return False
    graded = "severity" in mention.attributes or "score" in mention.attributes
    if ("," in gap and graded and " or " not in gap + rest) or ("P" in gap and phrase("present_after").starts(rest)):
        return False
    return not (mention.has("cancer") and not mention.is_spread and re.search(r"P (?:of|from|in) ", gap))


def _one_item_of_a_list(shape: str, governor: Governor, gap: str, rest: str) -> bool:
    """In "a hernia, possible obstruction, hydronephrosis", only the obstruction is in doubt."""
    before = shape[: governor.start]
    within_list = before.endswith(", ") and "P" in before and " " not in governor.words
    return within_list and " or " not in gap + rest and bool(re.search(r"P (?:\w+ ){0,3},", gap))


def _is_subject(shape: str, governor: Governor) -> bool:
    """A relative may be the one who is ill, or only company or a witness."""
    if phrase("family_heading").starts(governor.words):
        return True
    if phrase("witness").starts(shape, governor.end):
        return False
    if shape.startswith("'s ", governor.end):
        return True
    first = phrase("relative_subject").starts(shape)
    if phrase("family_talk").within(shape[: governor.start]) or (
        first and first.end() < governor.start and not phrase("witness").starts(shape, first.end())
    ):
        return True
    if phrase("ill_relative").starts(shape, governor.end):
        accompanying = phrase("companion").ends(shape, governor.start)
        return not accompanying or bool(re.match(r" ?[,(]? ?(?:who|whose|with P)", shape[governor.end :]))
    return bool(phrase("clause_opening").ends(shape, governor.start))


def carried_over(note: Note, sentence: Sentence, previous: Sentence | None) -> str:
    """Words from before the sentence that govern it, to be read as if they opened it."""
    lead, shape = sentence.lead, sentence.shape
    if lead and (phrase("risk_talk").within(lead.shape) or phrase("warning_lead").whole(lead.shape)):
        return _risks_or_options(lead)
    if lead and (lead.shape.endswith((":", ": ~")) or phrase("list_lead").ends(lead.shape)):
        return f"{lead.carried} {lead.shape.rstrip(':~ ')}"[-_LEAD_REACH:].strip()
    if sentence.speaker == "patient" and phrase("of_another").whole(shape):
        return "relative had"  # patients call themselves "I"
    if not previous or previous.paragraph != sentence.paragraph or sentence.heading or note.conversation:
        return ""
    risks = previous.carried == "risks" or phrase("risk_talk").within(previous.shape)
    if risks or any(m.cue in ("risk", "warning") for m in previous.mentions[-1:]):
        listing = risks and not sentence.item and phrase("bare_list").whole(shape)
        if phrase("continues_list").starts(shape) or listing:
            return _risks_or_options(previous)
    return _same_relative(note, shape, f"{previous.carried} {previous.shape}".strip())


def _risks_or_options(sentence: Sentence) -> str:
    return "options" if re.search("option|alternative", sentence.shape) and "risk" not in sentence.shape else "risks"


def _same_relative(note: Note, shape: str, previous: str) -> str:
    """After "Her mother had cancer", "she was treated" is the mother, and "she takes ramipril" is the patient."""
    pronoun = re.match(r"(?:(?:sadly|unfortunately|and|but) (?:, )?)?(she|he|her|his|they|both)\b", shape)
    subject = phrase("relative_subject").starts(previous) if pronoun else None
    who = phrase("relative").within(subject[0]) if subject else None
    if not (pronoun and subject and who) or phrase("witness").starts(previous, subject.end()):
        return ""
    sex = _SEXES.get(pronoun[1])
    theirs = next((one for one in ("female", "male") if phrase(f"{one}_relative").whole(who[0])), sex)
    if (sex and sex != theirs) or phrase("the_patient").within(shape):
        return ""
    told = phrase("told_of_relative").within(shape) and not phrase("relative_subject").starts(shape)
    return f"{who[0]} had" if told or (sex and note.sex and sex != note.sex) else ""
