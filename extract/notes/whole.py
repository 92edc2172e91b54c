"""What only the whole document tells: its own study or admission, whose stage it gives, and what caused toxicity."""

import re

from chronicle.core.dates import PartialDate
from extract.notes.cancers import site_cancer
from extract.notes.model import Group, Mention, Note, Sentence, phrase
from grammars.concepts import lexicon

_SEEDED = ("liver", "bone", "brain", "pleura", "peritoneum", "lymph node", "omentum")  # more often spread to than from
_TUMOUR = ("stage", "grade", "marker", "tumour")


def read_own_study(note: Note, type: str, date: PartialDate | None, collected: PartialDate | None) -> None:
    """A report's own study or operation took place on its date, and revealed its conclusions."""
    kind = next((name for name in ("pathology", "operation", "study") if phrase(f"{name}_report").within(type)), "")
    sections = {sentence.section for sentence in note.sentences}
    if not kind and "technique" in sections and any("operative" in s.heading for s in note.sentences):
        kind = "operation"
    if not kind and not ("procedure" in sections and sections & {"findings", "technique"}):
        return
    own = _own_mentions(note, kind)
    for mention in own:
        if mention.status in ("occurred", "planned") or mention.cue == "doubt":
            mention.status, mention.cue = "occurred", "own"
            when = (collected or date) if kind == "pathology" else date
            if kind == "pathology" and not collected and when:
                when = when.with_basis("by")
            mention.began = mention.began or when
    tests = [m for m in own if m.kind == "investigation"]
    known = {
        m.name
        for s in note.sentences
        if s.section == "request" and kind != "pathology"
        for m in s.mentions
        if m.real and m.has("cancer")
    }
    concluded = any(s.section == "conclusion" and s.mentions for s in note.sentences)
    for sentence in note.sentences:
        problems = [m for m in sentence.mentions if m.kind == "problem" and m.real and not m.past]
        if sentence.section == "conclusion" or (sentence.section == "findings" and not concluded):
            fresh = [m for m in problems if not phrase("owned").ends(sentence.shape, m.at) and m.name not in known]
            for problem in fresh if not any(m.letter == "I" and m not in own for m in sentence.mentions) else ():
                for test in tests[:1]:
                    test.tie("revealed", problem)
        elif sentence.section == "request" or (kind == "operation" and sentence.section == "diagnosis"):
            for mention in own:
                for problem in problems[:3]:
                    if problem.has("symptom") or (
                        sentence.heading and (mention.letter == "T" or not problem.has("cancer"))
                    ):
                        mention.tie("indication", problem)
        if sentence.section == "technique" or (kind == "operation" and sentence.section not in _KEPT_IN_THEATRE):
            _drop_details(sentence, own)
    if kind == "pathology":
        _site_from_specimen(note, own)
        _gleason_patterns(note)


_KEPT_IN_THEATRE = ("diagnosis", "request", "procedure", "history", "allergy", "medication", "plan", "complications")


def _own_mentions(note: Note, kind: str) -> list[Mention]:
    def studies(sentence: Sentence) -> list[Mention]:
        return [
            m for m in sentence.mentions if m.letter in "TI" and m.kind != "encounter" and not m.has("lab", "vital")
        ]

    named = [m for s in note.sentences if s.section in ("procedure", "specimen") for m in studies(s)]
    titled = [m for s in note.sentences if s.section == "examination" and s.heading for m in studies(s)]
    top = [m for s in note.sentences[:12] if s.section == "" and len(s.shape) < 40 for m in studies(s)]
    if kind == "pathology":
        parts = [
            s for s in note.sentences if s.section in ("conclusion", "technique", "findings") and len(s.shape) < 50
        ]
        taken = [m for s in parts for m in studies(s) if m.has("surgery", "biopsy") and not m.past]
        return [m for m in top if m.has("pathology")][:1] + named + taken
    specific = [m for m in named + titled if not m.has("generic")]
    return specific or named or titled or [m for m in top if not m.has("generic")][:1]


def _drop_details(sentence: Sentence, own: list[Mention]) -> None:
    """The steps of an operation, and what is injected during it, are not events of a life."""
    for mention in sentence.mentions:
        step = mention.letter in "TI" and (mention.has("generic") or mention.guessed or sentence.section == "technique")
        seen = (
            mention.kind == "problem"
            and sentence.section == "technique"
            and not (mention.has("cancer") and not mention.has("generic"))
        )
        if mention not in own and (step or (seen and mention.real)):
            mention.dropped = True
        elif mention.kind == "drug" and not mention.has("anticancer"):
            mention.classes = (*mention.classes, "perioperative", "routine")
            mention.began = mention.began or sentence.anchor


def _site_from_specimen(note: Note, own: list[Mention]) -> None:
    """An adenocarcinoma under "COLON, SIGMOID, RESECTION:", or in a prostatectomy, is of that organ."""
    known = lexicon()
    operations = [m for m in own if m.letter == "T"]
    taken = {site for m in operations for site in m.sites}
    taken |= {c.site for m in operations if (c := known.get(m.name)) and c.site}
    taken = taken or {site for m in own for site in m.sites}
    taken = {site for site in taken if not any(known.within(site, region) for region in ("lymph node", "axilla"))}
    for sentence in note.sentences:
        label = (sentence.lead.start, sentence.lead.end) if sentence.lead else sentence.label or (0, 0)
        parts = re.split(r"[,:()]|\b(?:left|right)\b", note.low[slice(*label)])
        sites = [site for part in parts if (site := known.find_site(part.strip()))] or [*taken] * (len(taken) == 1)
        if not sites or any(known.within(sites[0], region) for region in _SEEDED):
            continue
        for mention in sentence.mentions:
            if mention.real and mention.has("generic") and mention.has("cancer") and not mention.is_spread:
                site_cancer(mention, sites[-1] if known.within(sites[-1], sites[0]) else sites[0])


def _gleason_patterns(note: Note) -> None:
    """A synoptic report gives the two patterns on lines of their own."""
    if said := phrase("gleason_patterns").within(note.low):
        score = Mention(
            *said.span("first"), "assessment", "grade", ("grade",), {"gleason": f"{said['first']}+{said['second']}"}
        )
        note.sentences.append(Sentence(*said.span(), -1, -1, anchor=note.sentences[-1].anchor, mentions=[score]))


def read_descriptions(note: Note) -> None:
    """A stage or marker with no cancer in its sentence describes the cancer above it."""
    cancers = [m for m in note.mentions if m.has("cancer") and m.kind == "problem"]
    about_cancer = bool(phrase("oncology_word").within(note.low)) or any(m.has("anticancer") for m in note.mentions)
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
    """ "The hernia has recurred" and "progression of her arthritis" are no relapse of a cancer."""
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
    """ "Hold bevacizumab with the last cycle" is still a plan where the note has only just proposed the drug."""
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


def read_admission(note: Note, admitted: PartialDate, left: PartialDate | None) -> None:
    """The stay that a discharge summary is about."""
    said = phrase("admission_field").pattern.search(note.low, 0, 2000)
    if not said:
        return
    stay = Mention(*said.span(), "encounter", "admission", ("admission",), began=admitted)
    stay.ended = left if left and not left.before(admitted) else None
    reasons = (m for s in note.sentences if s.section == "diagnosis" for m in s.mentions if m.kind == "problem")
    if reason := next((m for m in reasons if m.real), None):
        stay.tie("indication", reason)
    note.sentences.append(Sentence(*said.span(), -1, -1, anchor=left, mentions=[stay]))
