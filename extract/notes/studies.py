"""What a report is itself about: its study, operation, course of treatment or admission."""

import re

from chronicle.core.dates import PartialDate
from extract.notes.cancers import site_cancer
from extract.notes.model import Mention, Note, Sentence, phrase
from extract.notes.spread import SEEDED
from grammars.concepts import lexicon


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
    if phrase("procedure_report").within(type):
        _date_steps(note, date)
    own_set = set(own)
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
        problems = [
            m for m in sentence.mentions if m.kind == "problem" and m.real and not m.past and not m.has("social")
        ]
        if sentence.section == "conclusion" or (sentence.section == "findings" and not concluded):
            fresh = [m for m in problems if not phrase("owned").ends(sentence.shape, m.at) and m.name not in known]
            for problem in fresh if not any(m.letter == "I" and m not in own_set for m in sentence.mentions) else ():
                part = [m for m in sentence.lead.mentions if m in own_set] if sentence.lead else []
                for test in [m for m in part or tests if m.kind == "investigation"][:1]:
                    test.tie("revealed", problem)
        elif sentence.section == "request" or (kind == "operation" and sentence.section == "diagnosis"):
            for mention in own[:8]:
                for problem in problems[:3]:
                    if problem.has("symptom") or (
                        sentence.heading and (mention.letter == "T" or not problem.has("cancer"))
                    ):
                        mention.tie("indication", problem)
        if sentence.section == "technique" or (kind == "operation" and sentence.section not in _KEPT_IN_THEATRE):
            _drop_details(sentence, own_set)
        if kind in ("pathology", "operation") and sentence.section not in (*_KEPT_IN_THEATRE, "conclusion"):
            for problem in problems:  # what the microscope or the knife met on the way is no diagnosis
                problem.dropped = problem.dropped or bool(phrase("mere_description").whole(problem.name))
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
    top = [m for s in note.sentences[:12] if s.section in ("", "results") and len(s.shape) < 40 for m in studies(s)]
    if kind == "pathology":
        parts = [
            s for s in note.sentences if s.section in ("conclusion", "technique", "findings") and len(s.shape) < 50
        ]
        taken = [m for s in parts for m in studies(s) if m.has("surgery", "biopsy") and not m.past]
        return [m for m in top if m.has("pathology")][:1] + named + taken
    specific = [m for m in named + titled if not m.has("generic")]
    if kind == "operation" and not named:
        first = next(
            (s for s in note.sentences[:12] if any(m.has("surgery") and not m.has("generic") for m in s.mentions)), None
        )
        return studies(first) if first and not phrase("finite_verb").within(first.shape) else []
    return specific or named or titled or [m for m in top if not m.has("generic")][:1]


def _date_steps(note: Note, date: PartialDate | None) -> None:
    """The stent and the biopsies of an endoscopy report were on its day."""
    for sentence in note.sentences:
        if sentence.section in ("request", "history", "plan", "advice") or sentence.times or sentence.retold:
            continue
        if phrase("another_day").within(sentence.shape) or (sentence.anchor and date and date.before(sentence.anchor)):
            continue
        for mention in sentence.mentions:
            if mention.status == "occurred" and not mention.past and mention.has("procedure", "biopsy", "endoscopy"):
                mention.began = mention.began or date


def _drop_details(sentence: Sentence, own: set[Mention]) -> None:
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
        if not sites or any(known.within(sites[0], region) for region in SEEDED):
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


def read_summary(note: Note) -> None:
    """The treatment that a treatment summary describes was for its diagnosis."""
    reasons = (m for s in note.sentences if s.section == "diagnosis" for m in s.mentions if m.has("cancer") and m.real)
    if reason := next(reasons, None):
        for sentence in note.sentences:
            for mention in sentence.mentions if sentence.section in ("technique", "procedure") else ():
                if mention.is_treatment and mention.real:
                    mention.tie("indication", reason)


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
