"""Mentions into statements."""

from chronicle.core.dates import PartialDate
from chronicle.core.statement import Link, Statement
from chronicle.core.terms import Evidence, State
from extract.notes.model import Mention, Note, Sentence, phrase

_OLD = ("history", "treatment", "family", "social", "stopped")
_LONGEST_QUOTE = 50
_RELATIVES = {"mum": "mother", "mom": "mother", "dad": "father", "grandma": "grandmother", "grandpa": "grandfather"}


def statements(note: Note, name: str, original: str, everything: bool = False) -> list[Statement]:
    ids = {mention: f"{name}#{number}" for number, mention in enumerate(note.mentions, 1)}
    _date_findings(note)
    made = []
    for sentence in note.sentences:
        for mention in sentence.mentions:
            if not everything and (mention.dropped or _empty(mention)):
                continue
            attributes = _attributes(mention)
            ties = [
                tie for tie in mention.ties if everything or (not tie.target.dropped and _holds(mention, tie.target))
            ]
            start, end = _naming_words(mention)
            quote = original[start:end]
            made.append(
                Statement(
                    id=ids[mention],
                    kind=mention.kind,
                    name=mention.name,
                    classes=tuple(dict.fromkeys(mention.classes)),
                    status=mention.status,
                    state=_state(sentence, mention),
                    action=mention.action if mention.real or mention.status == "planned" else None,
                    start=mention.began or _unstated_start(note, sentence, mention),
                    end=mention.ended or _unstated_end(sentence, mention),
                    recorded=sentence.anchor,
                    attributes=attributes,
                    links=tuple(
                        Link(type=t.type, target=ids[t.target], about_action=t.about_action, inferred=t.inferred)
                        for t in ties
                    ),
                    evidence=(Evidence(source=name, start=start, end=end, quote=quote),),
                )
            )
    return made


def _empty(mention: Mention) -> bool:
    """Whether it is only "weight" or "calcium", with nothing said of it."""
    said = mention.ties or "value" in mention.attributes or "interpretation" in mention.attributes
    if mention.name == "histology":
        return not said and mention.cue != "own"
    return mention.has("vital", "lab") and not said and (mention.has("vital") or mention.status != "planned")


def _holds(source: Mention, target: Mention) -> bool:
    if source.kind == "problem" and not source.real:
        return False
    return target.status in ("occurred", "ordered", "suspected") or target.status == source.status == "planned"


def _date_findings(note: Note) -> None:
    """What a dated test showed was there on that day."""
    for mention in note.mentions:
        for tie in mention.ties:
            if tie.type == "indication" and mention.cue == "response" and tie.target.began and not mention.began:
                day = tie.target.began
                near = day.basis == "began" and day.precision != "year" and not tie.target.has("cancer", "chronic")
                mention.began = PartialDate.of(day.middle.year, day.middle.month, None, "relative") if near else None
            elif tie.type == "revealed" and mention.began and not tie.target.began:
                basis = mention.began.basis
                tie.target.began = mention.began.with_basis(
                    "noted" if basis == "began" and not tie.target.has("cancer") else basis
                )
            elif (
                tie.type == "revealed" and tie.target.began and not mention.began and tie.target.began.basis == "began"
            ):
                mention.began = tie.target.began


def _attributes(mention: Mention) -> dict[str, str]:
    attributes = dict(mention.attributes)
    if (not mention.real and "cycles" in attributes) or (
        mention.action == "start" and "cycles" in attributes and not mention.ended
    ):
        attributes["cycles_planned"] = attributes.pop("cycles")
    if mention.status == "family" and (relative := phrase("relative").within(mention.relative)):
        attributes["relative"] = _RELATIVES.get(relative[0], relative[0])
    if mention.status != "occurred":
        attributes.pop("role", None)
    return attributes


def _is_old(sentence: Sentence, mention: Mention) -> bool:
    if mention.past or sentence.section in _OLD:
        return True
    clause = _clause(sentence, mention) if sentence.retold else ""
    return bool(("@" in clause or phrase("past_tense").within(clause)) and not phrase("nowadays").within(clause))


def _state(sentence: Sentence, mention: Mention) -> State:
    if not mention.real or mention.state != "unknown":
        return mention.state
    if mention.kind == "allergy":
        return "active"
    if mention.is_treatment:
        if mention.action in ("stop", "complete", "hold") or mention.ended:
            return "stopped" if mention.action != "hold" else "unknown"
        recent = mention.began and sentence.anchor and mention.began.overlaps(sentence.anchor, 45)
        changed = mention.action in ("start", "reduce", "increase") and (recent or not _is_old(sentence, mention))
        return "active" if mention.action == "continue" or (changed and mention.kind == "drug") else "unknown"
    if mention.kind == "problem":
        if mention.ended:
            return "resolved"
        present = not _is_old(sentence, mention) and not phrase("past_tense").within(_clause(sentence, mention))
        if "control" in mention.attributes or mention.has("chronic") or (present and sentence.section != "course"):
            return "active"
    return "unknown"


def _unstated_start(note: Note, sentence: Sentence, mention: Mention) -> PartialDate | None:
    """What is seen or done on the day of writing is dated by it. An old event, retold, gets no date."""
    anchor = sentence.anchor
    if anchor is None or mention.ended or _is_old(sentence, mention) or mention.kind == "allergy":
        return None
    if mention.status in ("planned", "family", "hypothetical"):
        return None
    if note.stay and sentence.section in ("course", "narrative", "", "complaint", "diagnosis", "procedure", "results"):
        lasting = mention.has("chronic", "cancer") or mention.action in ("continue", "stop", "complete")
        earlier = any(tie.type == "caused" for tie in mention.ties) or mention.has("anticancer")
        day = note.stay.earliest
        if phrase("on_admission").within(_clause(sentence, mention)) and not lasting:
            return PartialDate.of(day.year, day.month, day.day, "began" if mention.letter == "T" else "noted")
        if lasting or earlier or phrase("already").ends(sentence.shape, mention.at):
            return None
        on_arrival = mention.attributes.get("role") == "complaint" or phrase("arrival_heading").within(sentence.heading)
        return (
            PartialDate.of(day.year, day.month, day.day, "noted") if on_arrival and mention.letter == "P" else note.stay
        )
    past = mention.status != "absent" and phrase("past_tense").within(_clause(sentence, mention))
    if mention.letter in "PA":
        if (sentence.section in ("diagnosis", "request") and not mention.has("symptom")) or mention.kind == "death":
            return None
        return anchor.with_basis("by" if past and not phrase("just_came").within(sentence.shape) else "noted")
    if mention.letter == "I":
        return anchor.with_basis("noted") if "value" in mention.attributes and not past else None
    if "cycle" in mention.attributes and mention.action in ("start", "continue"):
        first = mention.attributes["cycle"] == "1" and sentence.section not in ("diagnosis", "request")
        return anchor.with_basis("began" if first and not phrase("had_cycle").within(sentence.shape) else "noted")
    if mention.action == "start" and phrase("first_today").ends(sentence.shape, mention.at):
        return anchor.with_basis("noted")
    if mention.action in ("start", "reduce", "increase", "hold") or mention.status == "ordered":
        return anchor.with_basis(
            "by" if past and mention.status != "ordered" and not phrase("we_have").within(sentence.shape) else "noted"
        )
    return None


def _unstated_end(sentence: Sentence, mention: Mention) -> PartialDate | None:
    ended = mention.action in ("stop", "complete") or mention.state == "resolved"
    today = "cycle" in mention.attributes and not phrase("past_tense").within(sentence.shape)
    return (
        sentence.anchor.with_basis("noted" if today else "by") if ended and mention.real and sentence.anchor else None
    )


def _clause(sentence: Sentence, mention: Mention) -> str:
    breaks = [match.start() for match in phrase("clause_break").pattern.finditer(sentence.shape)]
    start = max((at for at in breaks if at < mention.at), default=0)
    return sentence.shape[start : min((at for at in breaks if at > mention.at), default=None)]


def _naming_words(mention: Mention) -> tuple[int, int]:
    """A scan or biopsy is known by its site and purpose: "staging CT", "MRI of the liver"."""
    wide = (
        mention.has("imaging", "biopsy") or (mention.has("relapse") and mention.sites)
    ) and mention.right - mention.left <= _LONGEST_QUOTE
    return (mention.left, mention.right) if wide else (mention.start, mention.end)
