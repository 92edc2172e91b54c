"""Which mentions a time belongs to."""

import re
from itertools import pairwise

from extract.notes.model import Group, Mention, Note, Sentence, phrase
from extract.times import TimeExpression


def is_stray(shape: str, at: int) -> bool:
    return bool(phrase("stray_date").ends(shape, at) or phrase("stray_date_after").starts(shape, at + 1))


def is_dependent(sentence: Sentence, mention: Mention) -> bool:
    """Whether it is only the reason or cause of something earlier in the sentence."""
    group = next(group for group in sentence.groups if mention in group.members)
    return group is not sentence.groups[0] and bool(phrase("dependent").ends(group.before))


def is_under_way(note: Note, at: int) -> bool:
    """Whether the words round about say that treatment goes on, so that its "last dose" is only the latest."""
    near = note.low[max(0, at - 250) : at + 150]
    return bool(phrase("more_to_come").within(near)) and not phrase("course_over").within(near)


def course_edge(note: Note, sentence: Sentence, time: TimeExpression, at: int) -> tuple[str, list[Mention]] | None:
    """Whether the words before a time make it the "start", "end" or "latest" dose of a treatment just named."""
    courses = [g for g in sentence.groups if g.first < at and g.members[0].is_treatment]
    courses = [g for g in courses if not g.members[0].has("surgery")]
    if not courses or time.type not in ("date", "relative"):
        return None
    for edge, name in (("end", "last_dose_on"), ("start", "first_dose_on")):
        said = phrase(name).ends(note.low, time.start)
        if not said or said.start() < sentence.start:
            continue
        own = [g for g in courses if not is_dependent(sentence, g.members[0])]
        group = own[-1] if own else courses[-1]
        group = group.outer if group.outer in courses and ")" in sentence.shape[group.last : at] else group
        between = [g for g in sentence.groups if group.first < g.first < at and not g.outer]
        if said[0].startswith(("start", "commenc", "beginn", "end", "finish", "complet", "conclud")) and (
            not own or any(not is_dependent(sentence, g.members[0]) for g in between)
        ):
            return None  # "a rash, starting in May"
        if edge == "start" and len(own) > 1 and phrase("then_word").within(group.before) and "@" not in group.before:
            first = own[-2].outer or own[-2]  # "AC followed by paclitaxel, starting in May"
            group = (
                first
                if first.members[0].kind == "drug"
                and not first.members[0].began
                and said[0].startswith(("starting", "commencing", "beginning"))
                else group
            )
        # "Last injection two weeks ago" is only the latest.
        latest = edge == "end" and said[0].startswith("last")
        latest = latest and ((time.type == "relative" and time.days != 0) or is_under_way(note, time.start))
        return "latest" if latest and group.members[0].action not in ("stop", "complete") else edge, group.members
    return None


def groups_dated(sentence: Sentence, time: TimeExpression, at: int) -> list[Group] | None:
    """The groups that a time dates; None where it opens a clause and dates all of it."""
    shape = sentence.shape
    earlier = [group for group in sentence.groups if group.first < at]
    later = sentence.groups[len(earlier) :]
    gap_before = shape[earlier[-1].last : at].strip() if earlier else shape[:at].strip()
    if later:
        gap_after = shape[at + 1 : later[0].first].strip()
        measured = time.type == "duration" or time.reference == "event"
        if measured and phrase("length_of").whole(gap_after) and not (earlier and phrase("lasting").whole(gap_before)):
            return [later[0]]
        if not measured and not gap_after and later[0].letter == "I" and gap_before.endswith(("on", "at", "per")):
            return [later[0]]  # "stable on June scans"
        if not measured and (gap_after == "'s" or (not gap_after and phrase("dated_noun").ends(shape, at))):
            return [later[0]]
    if time.type == "duration" or time.reference == "event":
        if not earlier:
            return (
                later[:1]
                if later and later[0].letter == "P" and phrase("for_time").ends(shape, at) and later[0].first - at < 35
                else []
            )
        if phrase("new_clause").within(gap_before) or len(gap_before) > 45:
            return []
    elif not earlier or _in_new_clause(shape, gap_before, at):
        return None if later and not phrase("clause_over").starts(shape, at + 1) else []
    elif later and time.reference == "story" and gap_before.endswith("@ and"):
        return None  # "a mastectomy in March and the following month started FEC"
    elif later and gap_before in (",", ";") and re.match(r" ?[:~]", shape[at + 1 :]):
        return None
    index = len(earlier) - 1
    if earlier[index].letter == "P" and (
        phrase("elided_course").ends(gap_before) or phrase("other_onset").within(gap_before)
    ):
        return []  # "leukaemia, completed therapy in May"
    if (outer := earlier[index].outer) and shape.rfind(")", 0, at) > max(earlier[index].first, shape.rfind("(", 0, at)):
        index = earlier.index(outer)
    # "Radiotherapy for back pain on 23 June" dates the radiotherapy.
    while index > 0 and phrase("dependent").ends(earlier[index].before):
        head, here = earlier[index - 1], earlier[index]
        # In "tinnitus from cisplatin, first noticed in June" it is still the tinnitus.
        its_own = bool(phrase("treatment_date").within(gap_before)) or time.type == "range"
        effect = head.letter == "P" and here.letter != "P" and not its_own
        effect = effect or (head.members[-1].is_spread and here.letter == "P" and gap_before.startswith(("was", "is")))
        if here.members[0].action in ("stop", "complete"):
            break  # "on anastrozole since finishing radiotherapy in May"
        purpose = head.letter in "DT" and here.letter == "P" and gap_before in ("since", "from", "between")
        if phrase("own_date").within(gap_before) and not (effect or purpose):
            break
        if here.before == "on" and head.members[-1].has("cancer", "chronic"):
            break  # "kidney cancer on sunitinib for 18 months"
        if (head.members[0].began and not head.members[0].is_treatment) or (
            here.letter == "P" and time.type == "duration" and head.letter != "D"
        ):
            break
        index = earlier.index(head.outer) if head.outer and head.outer is not here.outer else index - 1
    group = earlier[index]
    if group.letter == "P" and phrase("other_deed").whole(gap_before):
        return []  # "recurrence, dissected the following month"
    if group.letter == "T" and phrase("undone").whole(gap_before):
        return []  # "ileostomy reversed in November"
    purpose = index > 0 and earlier[index - 1].letter in "DT" and bool(phrase("purpose").within(group.before))
    if (phrase("given_at").within(gap_before) or (purpose and gap_before.startswith("beg"))) and group.letter == "P":
        group = next((g.outer or g for g in reversed(earlier) if g.letter != "P"), group)
    owners = [group]
    before = earlier[index - 1] if index else None
    # "Diagnosed with cancer by biopsy in 2019", and "a scan showed a mass in 2019", date both.
    if (
        before
        and not before.members[0].began
        and {before.letter, group.letter} == {"P", "I"}
        and (phrase("found_on").whole(group.before) or phrase("revealing").within(group.before))
    ):
        owners.append(before)
    staged = group.letter == "A" and not group.members[0].has("disease status", "performance status")
    if staged and before and before.members[0].has("cancer") and not before.members[0].began:
        owners.append(before)
    if group.members[-1].is_spread and later and later[0].members[0].is_spread and len(sentence.times) <= 2:
        owners += later[:1] if shape[at + 1 : later[0].first].strip(" ,") == "with" else []
    if group.members[0].kind == "encounter" and later and later[0].letter == "P":
        acute = not any(m.has("cancer", "chronic") for m in later[0].members)
        owners += later[:1] if acute and phrase("admitted_for").whole(shape[at + 1 : later[0].first].strip()) else []
    return owners


def sharing(sentence: Sentence, group: Group, at: int) -> list[Mention]:
    """In "asthma, appendicectomy 2010" the date is the last item's; "WLE and SLNB 2018" share theirs."""
    members = group.members
    if at < group.first or all(m.has("symptom") for m in members):
        return members
    shared = members[-1:]
    joined = False
    for mention, following in zip(members[-2::-1], members[:0:-1], strict=True):
        gap = sentence.shape[mention.at + 1 : following.at].strip()
        joined = joined or gap != ","
        apart = mention.letter == "P" and not (mention.is_spread and following.is_spread)
        listed = sentence.section == "history" or mention.past
        if gap == ", with" and mention.has("surgery"):
            break  # a later operation has its own date
        if following.is_spread and mention.has("cancer") and not mention.is_spread:
            break  # "her breast cancer relapsed in March"
        if not joined or (apart and listed) or (listed and gap == "," and mention.has("surgery")):
            break
        shared.append(mention)
    return shared


def in_sequence(sentence: Sentence, owners: list[Mention]) -> list[list[Mention]]:
    """The two drugs of "FEC followed by docetaxel between January and May", whose dates span both."""
    for first, second in pairwise(sentence.groups):
        both = all(m.kind == "drug" and m.has("chemotherapy", "regimen") for m in (*first.members, *second.members))
        if (
            both
            and second.members[0] in owners
            and not first.members[0].began
            and phrase("and_then").whole(second.before)
        ):
            return [first.members, second.members]
    return []


def in_clause(sentence: Sentence, at: int) -> list[Mention]:
    found: list[Mention] = []
    for group in sentence.groups:
        if group.first < at:
            continue
        if found and (phrase("later_on").within(group.before) or _after_diagnosis(found, group)):
            break
        if not found and phrase("other_occasion").within(sentence.shape[at : group.first]):
            break
        dependent = found and phrase("dependent").ends(group.before)
        if not dependent or (group.letter == "P" and found[-1].kind == "encounter"):
            found += [m for m in group.members if not m.past or not found]
    return [m for m in found if not (m.began or m.ended or phrase("its_result").starts(sentence.shape, m.at + 1))]


def _after_diagnosis(found: list[Mention], group: Group) -> bool:
    """The treatment in "diagnosed in 2019 with cancer and treated with surgery" came at some later time."""
    exact = any(m.has("cancer") for m in found) and group.letter in "DT"
    return exact and bool(phrase("then_treated").within(group.before))


def _in_new_clause(shape: str, gap: str, at: int) -> bool:
    opening = phrase("new_clause").within(gap)
    if not opening or phrase("same_subject").within(gap):
        return False
    # In "radiotherapy, on 9 May for pain" the comma opens nothing.
    return not (re.fullmatch(r", \w+", gap[opening.start() :]) and phrase("same_clause").starts(shape, at + 1))
