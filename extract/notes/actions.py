"""What was done to each treatment, and how each problem is going."""

import re

from chronicle.core.terms import Action
from extract.notes.attachment import is_under_way
from extract.notes.model import Group, Mention, Note, Sentence, phrase
from grammars.concepts import lexicon

_ACTIONS: tuple[Action, ...] = ("stop", "complete", "hold", "reduce", "increase", "start", "continue")
_CONTROL = ("resolved", "uncontrolled", "controlled", "improved", "worse", "stable")
_COURSE_WORDS = {"worsening": "worse", "increasing": "worse", "improving": "improved", "resolving": "improved"}


def read_actions(note: Note, sentence: Sentence) -> None:
    shape = sentence.shape
    for index, group in enumerate(sentence.groups):
        if group.members[0].is_treatment:
            _treatments(note, sentence, group, sentence.groups[index - 1] if index else None)
        elif group.letter == "P":
            _problems(note, sentence, group)
    for first, second in zip(sentence.groups, sentence.groups[1:], strict=False):
        if first.members[0].is_treatment and second.members[0].is_treatment:
            _specified(first, second)
    if "D" in shape or "T" in shape:
        _switches(sentence)


def _treatments(note: Note, sentence: Sentence, group: Group, before: Group | None) -> None:
    shape = sentence.shape
    ahead = next((a for a in _ACTIONS if phrase(f"{a}_before").ends(shape, group.first)), None)
    behind = next((a for a in _ACTIONS if phrase(f"{a}_after").starts(shape, group.last)), None)
    if behind and phrase("acts_on_next").starts(shape, group.last):
        behind = None
    if behind == "start" and ahead in ("complete", "stop"):
        behind = None  # "completed TCH in May (started in January)"
    if behind == "start" and before and before.letter == "P" and phrase("blamed").ends(group.before):
        behind = None  # "alopecia from chemotherapy, began last week"
    if not (ahead or behind) and phrase("purpose_then_start").starts(shape, group.last):
        behind = "start"
    numbered = "cycle" in group.members[0].attributes
    if (
        not ahead
        and not numbered
        and before
        and before.members[-1].is_treatment
        and phrase("list_gap").whole(group.before)
    ):
        ahead = before.members[-1].action if before.members[-1].action in ("start", "continue") else None
    systemic = [m for m in group.members if m.kind == "drug" and m.has("anticancer")]
    for key in (
        ("cycles", "cycle", "intent", "line")
        if "," not in shape[group.first : group.last] or "and" in shape[group.first : group.last]
        else ()
    ):
        values = {m.attributes[key] for m in systemic if key in m.attributes}
        for mention in systemic if len(values) == 1 else ():
            mention.attributes.setdefault(key, *values)
    for mention in group.members:
        # In "CAPOX x 8, oxaliplatin stopped" the verb is the last one's.
        apart = behind == "stop" and shape[: group.members[-1].at].endswith(", ") and len(group.members) == 2
        alone = (apart or (ahead and behind)) and mention is not group.members[-1]
        mention.action = mention.action or (ahead if alone else behind or ahead)
        if mention.action is None and "cycle" in mention.attributes:
            mention.action = "start" if mention.attributes["cycle"] == "1" else "continue"
        if mention.action is None and mention.kind == "drug" and mention.real:
            by_section: dict[str, Action] = {"medication": "continue", "stopped": "stop"}
            mention.action = by_section.get(sentence.section)
        if mention.action == "continue" and (mention.past or phrase("formerly").ends(shape, group.first)):
            mention.action, mention.past = None, True
        if mention.action in ("stop", "hold", "reduce", "increase", "continue") and mention.status == "planned":
            # Only what is being taken can be stopped; but "will stop next year" is no stop yet.
            intended = phrase("modal").within(shape[: group.first]) and "@" in shape and mention.action != "continue"
            mention.status, mention.action = "occurred", "continue" if intended else mention.action
        if (
            mention.action in (None, "continue")
            and mention.real
            and mention.has("anticancer", "radiotherapy")
            and _is_last(note, sentence, mention)
        ):
            mention.action = "complete"
        if mention.action == "complete" and _part_way(note, sentence, mention):
            mention.action = "start" if mention.attributes.get("cycle") == "1" else "continue"
        if mention.has("surgery") and mention.action != "hold":
            mention.action = None


def _is_last(note: Note, sentence: Sentence, mention: Mention) -> bool:
    counts = mention.attributes
    if "cycle" in counts or mention.implied:
        if counts.get("cycle", "") == counts.get("cycles_planned"):
            return True
        later = [m.start for m in sentence.mentions if m.start > mention.start and m.implied]
        earlier = [m.end for m in sentence.mentions if m.end <= mention.start and m.implied]
        if not later and phrase("course_over").within(note.low[max([sentence.start, *earlier]) : sentence.end]):
            return True
    said = phrase("last_of").ends(sentence.shape, mention.at)
    return bool(said and ("final" in said[0] or "and last" in said[0] or not is_under_way(note, mention.start)))


def _part_way(note: Note, sentence: Sentence, mention: Mention) -> bool:
    """Completing cycle 3, or 8 cycles of 12, does not complete the course."""
    words, counts = note.low[sentence.start : sentence.end], mention.attributes
    if phrase("whole_course").within(words):
        return False
    done, planned = counts.get("cycles") or counts.get("cycle"), counts.get("cycles_planned")
    if done and planned:
        return int(done) < int(planned) and not phrase("past_tense").within(sentence.shape)
    return "cycle" in counts or bool(done and phrase("so_far").within(words))


def _specified(first: Group, second: Group) -> None:
    """Makes one treatment of "chemotherapy with FEC", and a whole with parts of "FOLFOX (oxaliplatin, 5-FU)"."""
    whole = first.members[-1]
    if second.outer is first and whole.has("radiotherapy") and whole.has("anticancer", "chemotherapy"):
        for mention in second.members:
            mention.whole, mention.action = whole, mention.action or whole.action
        return
    if not phrase("consisting_of").whole(second.before) or phrase("left_out").starts(second.after):
        return
    known = lexicon()
    concept = known.get(whole.name)
    parts = [m for m in second.members if concept and m.name in concept.parts]
    vague = whole.has("generic", "drug class") and all(
        known.is_a(m.name, whole.name)
        or (m.has("anticancer") and whole.has("anticancer") and m.kind == "drug")
        or (m.has("surgery") and whole.has("surgery"))
        for m in second.members[:1]
    )
    for mention in second.members if vague else parts:
        if whole.status != "occurred" and mention.status == "occurred":
            mention.status, mention.cue = whole.status, whole.cue
        mention.action = mention.action or whole.action
        mention.past = mention.past or whole.past
        if vague:
            mention.attributes = whole.attributes | mention.attributes
        else:
            mention.tie("part_of", whole)
        mention.whole = whole
    whole.dropped = vague and not whole.has("radiotherapy")


def _switches(sentence: Sentence) -> None:
    shape = sentence.shape
    groups = [group for group in sentence.groups if group.members[0].is_treatment]
    for index, group in enumerate(groups):
        earlier = groups[index - 1] if index else None
        later = groups[index + 1] if index + 1 < len(groups) else None
        if phrase("switched_to").ends(shape, group.first):
            old = earlier
            if later and phrase("switched_from").ends(shape, later.first):
                old = later
        elif later and phrase("in_place_of").whole(later.before) and phrase("switching").within(shape):
            old = later
        else:
            continue
        for mention in group.members:
            mention.action = "start"
        if old and group.members[0].real and old.members[0].kind == group.members[0].kind:
            for mention in old.members:
                if mention.status in ("occurred", "planned") or mention.cue == "contrast":
                    mention.status, mention.action, mention.successor = "occurred", "stop", group.members[0]
                    group.members[0].tie("replaced", mention)


def _problems(note: Note, sentence: Sentence, group: Group) -> None:
    shape = sentence.shape
    control = next((word for word in _CONTROL if phrase(f"is_{word}").starts(shape, group.last)), None)
    ahead = next((w for w in ("resolved", "improved", "worse") if phrase(f"{w}_before").ends(shape, group.first)), None)
    terse = bool(re.match(r" ?[~:(]", shape[group.last :])) or "," in shape[group.first : group.last]
    for mention in group.members:
        own = next((word for word in _CONTROL if word in mention.words), None)
        own = own or next((_COURSE_WORDS[word] for word in sorted(mention.words) if word in _COURSE_WORDS), None)
        course = own or ahead or (control if mention is group.members[-1] or not terse else None)
        if course == "resolved":
            mention.state = "resolved"
        elif course and mention.kind == "problem":
            mention.attributes["control"] = course
        graded = re.match(r" (?:[|:~=] )*([1-4])(?= ?$| [,;|])", shape[mention.at + 1 :])
        if graded and (sentence.section == "toxicity" or mention.has("toxicity")):
            mention.attributes["severity"] = f"grade {graded[1]}"
        if "pain" in mention.name or "ache" in mention.name:
            _score(note, sentence, mention)
        new = "new" in mention.words and mention.has("symptom") and sentence.section in ("", "narrative")
        if new or (mention.has("symptom", "finding") and _complained_of(sentence, group)):
            mention.attributes["role"] = "complaint"
        elif sentence.section == "history" and mention.kind == "problem":
            mention.attributes["role"] = "history"


def _score(note: Note, sentence: Sentence, mention: Mention) -> None:
    later = [m.start for m in sentence.mentions if m.start > mention.start and m.letter in "PI"]
    limit = min([sentence.end, mention.right + 70, *later])
    scores = list(phrase("pain_score").pattern.finditer(note.low, max(sentence.start, mention.left - 8), limit))
    if scores:
        formerly = len(scores) > 1 and re.search(
            r"(?:from|was|previously) \Z", note.low[max(0, scores[-1].start() - 12) : scores[-1].start()]
        )
        now, before = (scores[0], scores[-1]) if formerly else (scores[-1], scores[0])
        was = now["was"] or (
            before["score"] if len(scores) == 2 and phrase("changed").within(note.low[mention.left : limit]) else ""
        )
        moved = (
            f", {'down' if int(was) > int(now['score']) else 'up'} from {was}/10" if was and was != now["score"] else ""
        )
        mention.attributes["score"] = f"{now['score']}/10{moved}"


def _complained_of(sentence: Sentence, group: Group) -> bool:
    if sentence.section in ("complaint", "request") and not phrase("reason_before").ends(sentence.shape, group.first):
        return sentence.section == "complaint" or not group.members[0].has("finding")
    if sentence.section in ("review", "toxicity", "examination", "findings", "history"):
        return False
    earlier = [one for one in sentence.groups if one.first < group.first][-1:]
    if not earlier and phrase("complaint_after").starts(sentence.shape, group.last):
        return True
    if earlier and earlier[0].members[0].kind == "encounter" and phrase("admitted_with").whole(group.before):
        return True
    cues = phrase("complains").pattern.finditer(sentence.shape, 0, group.first)
    return any(phrase("complaint_gap").whole(sentence.shape[cue.end() : group.first].strip()) for cue in cues)
