"""What only the whole document tells: whose stage it gives, what is still a plan, and what caused toxicity."""

import re

from extract.notes.model import Group, Mention, Note, Sentence, phrase

_TUMOUR = ("stage", "grade", "marker", "tumour")


def read_descriptions(note: Note) -> None:
    """A stage or marker with no cancer in its sentence describes the cancer above it."""
    cancers = [m for m in note.mentions if m.has("cancer") and m.kind == "problem"]
    about_cancer = note.about_cancer or any(m.has("anticancer") for m in note.mentions)
    about_cancer = about_cancer or any(not m.has("relapse") for m in cancers)
    primaries = [m for m in cancers if m.real and not m.is_spread]
    primaries = [m for m in primaries if not m.has("in situ")] or primaries
    above: Mention | None = None
    own = set(primaries)
    for sentence in note.sentences:
        for index, mention in enumerate(sentence.mentions):
            named = mention.real and mention.name.startswith("metastatic") and not mention.has("generic")
            if named or (mention in own and (not mention.has("generic") or above is None or sentence.section != "")):
                above = mention
            elif mention.has("relapse") and mention.name in ("recurrence", "disease progression"):
                doubtful = not about_cancer and mention.real and not mention.sites
                mention.dropped = doubtful or _of_another_disease(note, sentence, index)
            elif mention.kind == "assessment" and mention.has(*_TUMOUR):
                if cancer := above or next(iter(primaries), None):
                    mention.tie("describes", cancer)
                mention.dropped = not about_cancer and "tnm" not in mention.attributes
            elif mention.has("disease status"):
                mention.dropped = not about_cancer and note.text[mention.start : mention.end] != "NED"


def _of_another_disease(note: Note, sentence: Sentence, index: int) -> bool:
    """Whether it is no cancer's, as in "the hernia has recurred" and "progression of her arthritis"."""
    mention, shape = sentence.mentions[index], sentence.shape
    if (
        phrase("oncology_word").within(note.low[mention.start : mention.end])
        or "disease" in note.low[mention.start : mention.end]
    ):
        return False
    if phrase("other_disease_after").starts(shape, mention.at + 1):
        return True
    following = sentence.mentions[index + 1 : index + 2]
    if following and re.fullmatch(r" of (?:the |her |his )?", shape[mention.at + 1 : following[0].at]):
        return not following[0].has("cancer", "neoplasm")
    verb = note.low.endswith(("ed", "ing", "urs"), mention.start, mention.end)
    earlier = [m for m in sentence.mentions[:index] if m.kind == "problem"]
    if earlier and (verb or mention.at - earlier[-1].at == 2):
        return not earlier[-1].has("cancer", "neoplasm") and not re.search(
            r"\b(?:she|he|disease)\b", shape[earlier[-1].at : mention.at]
        )
    return verb and bool(phrase("other_subject").ends(shape, mention.at))


def read_toxicity(note: Note) -> None:
    """Under a heading of toxicities or complications, the treatment that the note is about is the cause."""
    recent: list[Mention] = []
    operations: list[Mention] = []
    ahead = [m for m in note.mentions if m.has("anticancer") and m.real and m.action in ("start", "continue")][:1]
    for sentence in note.sentences:
        given = [m for m in sentence.mentions if m.is_treatment and m.real and m.action != "stop"]
        caused = {tie.target for m in sentence.mentions for tie in m.ties if tie.type == "caused"}
        for group in sentence.groups:
            problems = [m for m in group.members if m.kind == "problem" and not m.has("cancer") and m not in caused]
            if not problems:
                continue
            earlier = [m for m in given if m.at < group.first]
            opening = sentence.shape[: group.first]
            if sentence.section == "complications" or phrase("postoperative").within(opening):
                causes = [m for m in earlier if m.has("surgery")] or operations
            elif sentence.section == "toxicity" or _after_treatment(sentence.shape, group):
                causes = [m for m in earlier if m.has("anticancer", "radiotherapy")] or recent or ahead
            else:
                continue
            for cause in causes:
                for problem in problems:
                    cause.tie("caused", problem)
        recent = _latest(sentence, [m for m in given if m.has("anticancer", "radiotherapy")]) or recent
        operations = _latest(sentence, [m for m in given if m.has("surgery")])[:1] or operations


def _latest(sentence: Sentence, treatments: list[Mention]) -> list[Mention]:
    """Those that are listed with the last, leaving out a regimen's parts."""
    if not treatments:
        return []
    group = next(group for group in sentence.groups if treatments[-1] in group.members)
    whole = treatments[-1].whole
    return [whole] if whole and not whole.dropped else [m for m in group.members if m in treatments]


def _after_treatment(shape: str, group: Group) -> bool:
    return bool(phrase("toxicity_lead").within(shape[: group.first]) or phrase("after_cycle").starts(shape, group.last))


def read_plans(note: Note) -> None:
    """Where a note has only just proposed a drug, "hold it with the last cycle" is a plan too."""
    planned: set[str] = set()
    given: set[str] = set()
    for sentence in note.sentences:
        for mention in sentence.mentions:
            if not mention.is_treatment or mention.has("generic"):
                continue
            if mention.status == "planned":
                planned.add(mention.name)
            elif mention.status == "occurred":
                undated = not mention.began and not phrase("past_tense").within(sentence.shape)
                if mention.name in planned - given and undated and mention.action != "continue":
                    mention.status, mention.action = "planned", None
                else:
                    given.add(mention.name)
