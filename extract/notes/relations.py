"""Relations that a sentence states, or that it states of the sentence before."""

from extract.notes.causes import effects, suggest_causes
from extract.notes.model import Group, Mention, Sentence, phrase
from grammars.concepts import lexicon

_CHANGES = ("stop", "hold", "reduce", "increase")


def read_relations(sentence: Sentence, previous: Sentence | None) -> None:
    groups = sentence.groups
    for index, group in enumerate(groups):
        earlier = groups[:index]
        if group.letter == "P":
            if not _to_problem(sentence, group, earlier):
                _from_previous(sentence, group, previous)
        elif earlier and group.letter in "DTI":
            _from_problem(sentence, group, earlier)
        if group.letter in "DT" and not any(g.letter == "P" for g in earlier):
            _treats_previous(sentence, group, previous)
            _caused_previous(sentence, group, previous)
    if "P" in sentence.shape and ("D" in sentence.shape or "T" in sentence.shape):
        suggest_causes(sentence)


def _gap(sentence: Sentence, first: Group, second: Group) -> str:
    return sentence.shape[first.last : second.first].strip()


def _link(sources: list[Mention], type: str, targets: list[Mention]) -> bool:
    targets = [target for target in targets if target.kind == "problem"]
    for source in sources:
        for target in targets:
            if type == "caused":
                source.tie("caused", target)
            elif type == "revealed":
                source.tie("revealed", target)
            else:
                source.tie("indication", target, about_action=type == "action")
    return True


def _to_problem(sentence: Sentence, problem: Group, earlier: list[Group]) -> bool:
    """Something earlier in the sentence showed, treats or caused this problem."""
    if not earlier:
        return False
    last, targets = earlier[-1], problem.members
    near = problem.before
    if last.letter == "P":
        if (
            phrase("caused_by").whole(near)
            and "associated" not in near
            and not any(m.has("cancer") for m in last.members)
        ):
            return _link(targets, "caused", last.members)
        if phrase("causes").whole(near) and "associated" not in near and not any(m.has("cancer") for m in targets):
            return _link(last.members, "caused", targets)
        _spread_of(last, problem)
    for group in reversed(earlier[-6:]):
        gap, head = _gap(sentence, group, problem), group.members[0]
        if group.letter == "I":
            if phrase("showed").whole(gap):
                return _link(
                    group.members, "revealed", [m for m in targets if not _known(sentence, m) and m.state != "resolved"]
                )
            if phrase("done_for").whole(gap):
                return _link(group.members, "indication", targets)
        elif group.letter in "DT":
            ceased = phrase("ceased").within(gap)  # "started in March, stopped in May because of ..."
            given_up = phrase("then_ceased").within(gap)
            changed = [m for m in group.members if m.action in _CHANGES or (ceased and (m.ended or given_up))]
            for mention in changed if ceased else ():
                mention.action = "stop"
            if phrase("reason_words").within(gap):  # why "X was replaced by Y" is a reason to stop X
                changed += [tie.target for m in group.members for tie in m.ties if tie.type == "replaced"]
            harm = _usual_harm(problem, group)
            if harm and not gap and phrase("names_harm").ends(sentence.shape, group.first):
                return _link(group.members[-1:], "caused", targets[:1])  # "her oxaliplatin neuropathy"
            if harm and sentence.shape[: problem.first] in ("D ~ ", "D : ") and not sentence.shape[problem.last :]:
                return _link(group.members, "caused", targets)
            if phrase("further_harm").ends(gap) and any(t.type == "caused" for t in head.ties):
                return _link(group.members, "caused", targets)
            if phrase("causes").whole(gap) and not _is_purpose(sentence, problem, earlier):
                causes = group.outer.members if group.outer and ")" in gap else group.members
                return _link(causes[-1:] if near == "induced" else causes, "caused", targets)
            if phrase("because_of").whole(gap) and (changed or head.status in ("not_done", "declined")):
                adverse = all(m.has("toxicity") or phrase("organ_harm").whole(m.name) for m in targets)
                if phrase("toxic_reason").within(gap) or harm or (adverse and head.has("anticancer")):
                    _link(
                        [m for m in changed if m.action != "increase"],
                        "caused",
                        [m for m in targets if not m.has("cancer")],
                    )
                return _link(changed, "action", targets)
            aimed = head.has("radiotherapy") and phrase("aimed_at").whole(gap)
            if (
                aimed
                or phrase("done_for").whole(gap)
                or (head.kind == "encounter" and phrase("admitted_with").whole(gap))
            ):
                if changed:
                    return _link(changed, "action", targets)
                _link(_with_regimen(group), "indication", targets)
                if head.kind != "encounter":
                    return True
                continue
            if phrase("then_developed").whole(gap) and phrase("after_treatment").ends(sentence.shape, group.first):
                return _link(group.members, "caused", effects(group, targets))
            if phrase("and_developed").whole(gap):
                return _link(group.members, "caused", effects(group, targets))
            if phrase("showed").whole(gap) and head.has("surgery"):
                for found in targets:
                    found.began = found.began or head.began
                return True
    return False


def _usual_harm(problem: Group, treatment: Group) -> bool:
    return all(m.has("toxicity") for m in problem.members) and treatment.members[0].has("anticancer", "radiotherapy")


def _is_purpose(sentence: Sentence, problem: Group, earlier: list[Group]) -> bool:
    return len(earlier) > 1 and bool(
        phrase("purpose").ends(sentence.shape, problem.first) and earlier[-1].letter in "DT"
    )


def _with_regimen(group: Group) -> list[Mention]:
    wholes = [m.whole for m in group.members if m.whole and not m.whole.dropped]
    return wholes[:1] or group.members


def _known(sentence: Sentence, mention: Mention) -> bool:
    return mention.past or bool(phrase("owned").ends(sentence.shape, mention.at))


def _spread_of(first: Group, second: Group) -> None:
    for spread, primary, name in ((first, second, "spread_from"), (second, first, "spread_with")):
        cancer = primary.members[0 if name == "spread_from" else -1]
        if cancer.has("cancer") and not cancer.is_spread and phrase(name).whole(second.before):
            for mention in spread.members:
                if mention.is_spread:
                    mention.tie("relapse_of", cancer)


def _from_problem(sentence: Sentence, group: Group, earlier: list[Group]) -> None:
    """The problem comes first: "pain treated with morphine", "neuropathy from oxaliplatin"."""
    for problem in [g for g in reversed(earlier[-4:]) if g.letter == "P"][:2]:
        gap = _gap(sentence, problem, group)
        if problem.outer and problem.outer is not group.outer and problem.outer.letter == "P":
            problem = Group(
                [*problem.outer.members, *problem.members], problem.before
            )  # "neuropathy (numb toes), from"
        if group.letter == "I":
            if phrase("found_on").whole(gap):
                _link(group.members, "revealed", problem.members)
                return
        elif phrase("caused_by").whole(gap) or (
            phrase("blamed_after").starts(sentence.shape, group.last) and phrase("blame_gap").whole(gap)
        ):
            _link(group.members, "caused", [m for m in problem.members if not m.is_spread])
            return
        elif _is_for(sentence, problem, group, gap):
            _link(group.members, "indication", problem.members)
            return
        elif gap in ("on", "with", "( on", "with the", "on the") or (gap in ("~", "(") and _usual_harm(problem, group)):
            _on_treatment(sentence, problem, group)
            return
        elif phrase("arose_on").whole(gap):
            if not any("control" in m.attributes or m.state == "resolved" for m in problem.members):
                arose = phrase("onset_verb").within(sentence.shape[: group.first])
                for harm in effects(group, problem.members):
                    for treatment in group.members:
                        usual = harm.has("toxicity") and treatment.has("anticancer", "radiotherapy")
                        treatment.tie("caused", harm, inferred=not (arose or usual))
            return
        if group.letter != "I" and phrase("treated_with").whole(gap):
            changed = [m for m in group.members if m.action in _CHANGES]
            reasons = problem.members[-1:] if "," in sentence.shape[problem.first : problem.last] else problem.members
            _link(changed or group.members, "action" if changed else "indication", reasons)
            return
        if group.letter != "I" and phrase("so_changed").whole(gap):
            changed = [m for m in group.members if m.action in _CHANGES]
            changed += [tie.target for m in group.members for tie in m.ties if tie.type == "replaced"]
            if changed:
                _link(changed, "action", problem.members)
                return


def _is_for(sentence: Sentence, problem: Group, treatment: Group, gap: str) -> bool:
    """As in "for the pain she takes morphine", and "pain, and morphine was started for it"."""
    if phrase("purpose_first").ends(sentence.shape, problem.first) and phrase("then_given").whole(gap):
        return True
    return bool(phrase("for_it").starts(sentence.shape, treatment.last)) and treatment.members[0].action not in _CHANGES


def _from_previous(sentence: Sentence, problem: Group, previous: Sentence | None) -> bool:
    """Links "this showed ..." and "it was complicated by ..." to what they refer to."""
    if not previous or previous.paragraph != sentence.paragraph:
        return False
    opening = sentence.shape[: problem.first].strip()
    harms = [m for m in problem.members if not m.has("cancer")]
    subject = phrase("it").starts(opening)
    if not subject or "D" in opening or "I" in opening:
        return False
    gap = opening[subject.end() :].strip()
    for group in reversed(previous.groups):
        if group.letter == "I" and phrase("showed").whole(gap):
            return _link(group.members, "revealed", problem.members)
        if group.members[0].is_treatment and not group.outer and phrase("causes").whole(gap):
            return _link(group.members, "caused", harms)
    return False


def _treats_previous(sentence: Sentence, group: Group, previous: Sentence | None) -> None:
    """Links "this was treated with ...", and the treatments under a problem that heads an item of a plan."""
    if previous and previous.paragraph == sentence.paragraph:
        opening = sentence.shape[: group.first].strip()
        problems = [g for g in previous.groups if g.letter == "P"]
        subject = phrase("this").starts(opening)
        treated = phrase("treated_with").whole(opening[subject.end() if subject else 0 :].strip())
        if problems and group.members[0].action in _CHANGES and phrase("as_a_result").within(sentence.shape):
            _link(group.members, "action", problems[-1].members)
            return
        if problems and (
            (treated and (subject or len(previous.groups) <= 2)) or phrase("for_it").starts(sentence.shape, group.last)
        ):
            _link(group.members, "indication", problems[-1].members)
            for mention in group.members:
                mention.cue = mention.cue or "response"  # it was given when the problem arose
            return
    lead = sentence.lead
    if (
        lead
        and lead.shape in ("P", "P :")
        and sentence.section in ("plan", "assessment and plan")
        and all(m.action in (None, "start", "continue") and _usual(m, lead.mentions[0]) for m in group.members)
    ):
        _link(group.members, "indication", lead.mentions)


def _caused_previous(sentence: Sentence, group: Group, previous: Sentence | None) -> None:
    """Links "Neuropathy from December. Caused by bortezomib.", and "This was put down to the cisplatin"."""
    if not previous or previous.paragraph != sentence.paragraph:
        return
    opening = sentence.shape[: group.first].strip()
    subject = phrase("this").starts(opening)
    opening = opening[subject.end() if subject else 0 :].strip()
    blamed = phrase("blamed_after").starts(sentence.shape, group.last) and phrase("blame_gap").whole(opening)
    if blamed or (opening not in ("from", "") and phrase("caused_by").whole(opening)):
        problems = [g for g in previous.groups if g.letter == "P" and not g.outer and g.members[0].real]
        _link(group.members, "caused", [m for g in problems[-1:] for m in g.members if not m.has("cancer")])


def _usual(treatment: Mention, problem: Mention) -> bool:
    known = lexicon()
    concept = known.get(treatment.name)
    treats = concept is not None and any(known.is_a(problem.name, name) for name in concept.treats)
    return treats or (treatment.has("anticancer") and problem.has("cancer"))


def _on_treatment(sentence: Sentence, problem: Group, treatment: Group) -> None:
    """Tells "hypertension on ramipril", which is a reason, from "hot flushes on tamoxifen", which is an effect."""
    treated = phrase("treated_for").within(sentence.shape[: problem.first])
    for mention in treatment.members:
        for other in problem.members:
            if other.is_spread and not treated:
                continue  # "progression on letrozole"
            if treated or _usual(mention, other):
                mention.tie("indication", other)
            elif other.has("toxicity") and mention.has("anticancer", "radiotherapy"):
                mention.tie("caused", other)
            elif other.has("symptom") and mention.has("anticancer") and "control" not in other.attributes:
                mention.tie("caused", other, inferred=True)
