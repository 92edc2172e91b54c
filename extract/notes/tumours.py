"""Gives each stage, grade, marker and size to the problem beside it, or makes it an assessment of its own."""

from extract.notes.model import Mention, Note, Sentence, phrase
from extract.notes.staging import Fact

_NAMES = {"marker": "tumour markers", "tumour": "pathology findings", "size": "tumour size"}
_REPORTING = ("findings", "conclusion", "diagnosis", "results", "treatment")
_NEAR = 25  # characters


def attach_facts(note: Note, sentence: Sentence, facts: list[Fact]) -> None:
    problems = [mention for mention in sentence.mentions if mention.kind == "problem"]
    made: dict[str, Mention] = {}
    for fact in facts:
        owner = _owner(note, sentence, fact, problems)
        if owner and not owner.has("cancer", "neoplasm") and fact.type == "grade":
            if "grade" in fact.attributes:
                owner.attributes["severity"] = f"grade {fact.attributes['grade']}"
        elif _restages(owner or made.get(fact.type), fact):
            made[f"stage {fact.start}"] = Mention(
                fact.start, fact.end, "assessment", "stage", ("stage",), dict(fact.attributes)
            )
            continue
        elif owner:
            _add(owner, fact)
        elif not _stands_alone(note, sentence, fact, facts):
            continue
        elif (kind := "tumour" if fact.type == "size" else fact.type) in made:
            _add(made[kind], fact)
        else:
            name = _NAMES.get(fact.type, fact.type)
            made[kind] = Mention(fact.start, fact.end, "assessment", name, (kind,), dict(fact.attributes))
            continue
        sentence.blanks.append((fact.start, fact.end))
    if made:
        sentence.mentions = sorted([*sentence.mentions, *made.values()], key=lambda mention: mention.start)


def _restages(mention: Mention | None, fact: Fact) -> bool:
    """In "cT2 N1, ypT1 N0" the second is another staging, and no part of the first."""
    return bool(
        mention
        and "T" in mention.attributes.get("tnm", "")
        and "T" in fact.attributes.get("tnm", "")
        and (mention.attributes.get("stage_type") != fact.attributes.get("stage_type"))
        and "stage_type" in fact.attributes
    )


def _add(mention: Mention, fact: Fact) -> None:
    known = mention.attributes.get("tnm", "")
    more = fact.attributes.get("tnm", "")
    if known and more and more.lstrip("ycp")[0] not in known:
        mention.attributes["tnm"] = f"{known} {more}"
    mention.attributes = fact.attributes | mention.attributes


def _distance(fact: Fact, mention: Mention) -> int:
    return max(mention.left - fact.end, fact.start - mention.right, 0)


def _owner(note: Note, sentence: Sentence, fact: Fact, problems: list[Mention]) -> Mention | None:
    if fact.type == "performance status":
        return None
    nearest = min(problems, key=lambda mention: _distance(fact, mention), default=None)
    cancers = [m for m in problems if m.has("cancer") and not (m.is_spread and m.name.endswith("metastases"))]
    if fact.type == "size":
        sized = nearest and (nearest.has("cancer", "neoplasm") or phrase("sized").ends(nearest.name))
        reach = 5 * _NEAR if phrase("measuring").ends(note.low, fact.start) else 2 * _NEAR
        return nearest if nearest and sized and _distance(fact, nearest) <= reach else None
    if fact.type == "grade" and "grade" in fact.attributes and nearest and not nearest.has("cancer", "neoplasm"):
        histological = (
            phrase("tumour_grading").within(note.low[fact.start : fact.end])
            or "nuclear" in note.low[fact.start : fact.end]
        )
        if not histological and (_distance(fact, nearest) <= (4 if cancers else _NEAR) or nearest.has("toxicity")):
            return nearest
    if fact.type == "grade":
        cancers += [m for m in problems if m.has("neoplasm")]
    else:
        cancers = [m for m in cancers if not m.has("in situ")] or cancers
        cancers = [m for m in cancers if not m.is_spread] or [m for m in cancers if not m.has("generic")]
    holding = [m for m in cancers if (m.left <= fact.start and fact.end <= m.right) or 0 <= m.left - fact.end <= 2]
    earlier = [m for m in cancers if m.end <= fact.start]
    return holding[0] if holding else earlier[-1] if earlier else cancers[0] if cancers else None


def _stands_alone(note: Note, sentence: Sentence, fact: Fact, facts: list[Fact]) -> bool:
    words = note.low[sentence.start : sentence.end]
    if fact.type == "size":
        return bool(phrase("tumour_size").ends(note.low, fact.start)) and sentence.section != "technique"
    if fact.type == "grade" and "grade" in fact.attributes:
        reported = sentence.section in _REPORTING and phrase("grade_label").starts(words)
        return bool(reported or len(facts) > 1 or phrase("tumour_grading").within(words)) and "nuclear" not in words
    return True
