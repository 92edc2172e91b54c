"""Where the record contradicts itself: dates, values, allergies, and care after death."""

from collections.abc import Iterator, Sequence

from chronicle.core.dates import PartialDate
from chronicle.core.event import Conflict
from chronicle.link.cancer_conflicts import cancer_conflicts
from chronicle.link.cancers import is_primary, organ_of
from chronicle.link.claims import Wording, in_words, on
from chronicle.link.knowledge import Knowledge, same_side
from chronicle.link.mentions import Mention
from chronicle.link.relations import Links
from chronicle.link.threads import Thread


def find_conflicts(
    threads: Sequence[Thread], links: Links, died: PartialDate | None, wording: Wording, know: Knowledge
) -> list[Conflict]:
    real = [thread for thread in threads if thread.real]
    turning = {"surgery", "biopsy", "imaging", "metastasis", "relapse"}
    milestones = [thread for thread in real if thread.start and thread.classes & turning]
    operated = {(m.document, m.first) for t in real if "surgery" in t.classes for m in t.mentions if m.firm}
    conflicts: list[Conflict] = []
    for thread in real:
        if is_primary(thread):
            conflicts += cancer_conflicts(thread, milestones, wording)
        if thread.start and thread.end and thread.end.before(thread.start) and thread.start.basis == "began":
            text = f"The record has the {thread.name} ending {on(thread.end)}, before its start {on(thread.start)}."
            conflicts.append(Conflict(events=(thread.id,), about="dates", text=text))
        if len(thread.mentions) > 1 and "surgery" in thread.classes:
            conflicts += _two_dates(thread, operated, wording)
        elif len(thread.mentions) > 1:
            conflicts += [*_two_values(thread, wording), *_two_totals(thread, wording)]
    # Two operations of one day, miscopied together, are one slip.
    salience = {thread.id: know.salience(thread.name) for thread in real} if conflicts else {}
    ranked = sorted((each for each in conflicts if each.about == "dates"), key=lambda each: salience[each.events[0]])
    dated = {tuple(claim.value for claim in each.claims): each for each in ranked}
    conflicts = [each for each in conflicts if each.about != "dates" or not each.claims or each in dated.values()]
    disputed = {
        claim.evidence[0].source for each in conflicts if each.about == "laterality" for claim in each.claims[1:]
    }
    conflicts += [
        each for thread in real if "surgery" in thread.classes for each in _two_sides(thread, disputed, wording)
    ]
    conflicts += _wrong_sides(real, links, wording, know)
    conflicts += _wrong_reasons(real, wording, know)
    conflicts += _allergies(threads, wording, know)
    if died:
        conflicts += _after_death(real, died, know)
    return conflicts


def _two_dates(operation: Thread, operated: set[tuple[str, int]], wording: Wording) -> Iterator[Conflict]:
    dated = [(m.start, m) for m in operation.mentions if m.start and m.start.basis == "began" and not m.said.derived]
    dated = [(when, mention) for when, mention in dated if mention.name == operation.name and not when.label]
    chosen = next((pair for pair in dated if pair[0] == operation.start), None)
    other = next((pair for pair in dated if chosen and not pair[0].overlaps(chosen[0])), None)
    if chosen and other and (other[1].document, chosen[1].first) in operated:
        return  # that letter knows the right day too, so its other date is of something else
    if chosen and other and operation.shape == "occasion" and not (chosen[1].end or other[1].end):
        sides = [(in_words(when), mention) for when, mention in (chosen, other)]
        yield wording.conflict([operation], "dates", f"the date of the {operation.name}", sides)


def _two_sides(operation: Thread, disputed: set[str], wording: Wording) -> Iterator[Conflict]:
    """`disputed` are the documents that are already reported for putting the cancer on the wrong side."""
    sides = {side: m for m in reversed(operation.mentions) if (side := m.attributes.get("laterality"))}
    if sides.keys() == {"left", "right"} and not any(mention.document in disputed for mention in sides.values()):
        ordered = sorted(sides.items(), key=lambda pair: pair[0] != operation.side)
        yield wording.conflict([operation], "laterality", f"the side of the {operation.name}", ordered)


def _two_values(thread: Thread, wording: Wording) -> Iterator[Conflict]:
    """Two versions of one entry, of which neither is known to be the later."""
    seen: dict[tuple[str, str], Mention] = {}
    for mention in thread.mentions:
        twin = seen.setdefault((mention.origin, mention.said.id.partition("~")[0]), mention)
        if twin is mention or mention.written or twin.start != mention.start:
            continue
        for key in ("value", "dose"):
            values = [f"{m.attributes.get(key, '')} {m.attributes.get('unit', '')}".strip() for m in (twin, mention)]
            if key in twin.attributes and key in mention.attributes and values[0] != values[1]:
                subject = f"the {thread.name}" if key == "value" else f"the dose of {thread.name}"
                yield wording.conflict([thread], key, subject, list(zip(values, (twin, mention), strict=True)))
                return


def _two_totals(course: Thread, wording: Wording) -> Iterator[Conflict]:
    """Two accounts of a finished course that differ on how much was given."""
    if course.shape != "course" or course.end is None or course.end.basis not in ("began", "relative"):
        return
    over = course.end.earliest.toordinal()
    told = [m for m in course.mentions if m.written and m.said_on >= over and not (m.unsure or m.said.derived)]
    accounts: dict[str, dict[str, Mention]] = {}
    for mention in sorted(told, key=lambda each: each.said_on):
        given = mention.attributes
        if "radiotherapy" in course.classes and "dose" in given and "fractions" in given:
            value = f"{given['dose']} in {given['fractions']} fraction{'s' * (given['fractions'] != '1')}"
        elif "chemotherapy" in course.classes and "cycles" in given and mention.name == course.name:
            value = f"{given['cycles']} cycle{'s' * (given['cycles'] != '1')}"
        else:
            continue
        accounts.setdefault(mention.document, {})[value] = mention
    # A letter with two figures tells of two phases, or of a boost.
    if all(len(values) == 1 for values in accounts.values()):
        sides = {value: mention for values in reversed(accounts.values()) for value, mention in values.items()}
        numbers = [float(value.split()[0]) for value in sides if value.split()[0].replace(".", "", 1).isdecimal()]
        # Half as much again is another phase or site; chemotherapy counted in phases has a class that says so.
        close = len(numbers) == 2 and max(numbers) <= 1.5 * min(numbers) and "sequential" not in course.classes
        if close and len(sides) == 2:
            about = "dose" if "radiotherapy" in course.classes else "cycles"
            ordered = sorted(sides.items(), key=lambda side: side[1].said_on)
            yield wording.conflict([course], about, f"the course of {course.name}", ordered)


def _wrong_sides(real: Sequence[Thread], links: Links, wording: Wording, know: Knowledge) -> Iterator[Conflict]:
    """Treatment of one side for a cancer of the other."""
    primaries = [thread for thread in real if is_primary(thread)]
    treatments = [thread for thread in real if thread.side and thread.classes & {"surgery", "radiotherapy"}]
    with_reason = {source for source, relation, _ in links if relation == "indication"}
    for cancer in primaries:
        organ = organ_of(cancer, know)
        if cancer.side not in ("left", "right") or organ not in know.rules.words["paired"] or organ == "skin":
            continue
        alike = [thread for thread in primaries if organ_of(thread, know) == organ]
        if any(mention.side not in (None, cancer.side) for thread in alike for mention in thread.mentions):
            continue
        local = [t for t in treatments if (site := know.site(t.name) or t.site) and know.same_place(site, organ)]
        # Beside an operation on the right side, one on the other is for symmetry or prevention.
        treated = any(same_side(thread.side, cancer.side) and "surgery" in thread.classes for thread in local)
        for treatment in local:
            soon = 0 <= treatment.day - cancer.day <= 180 and not treated and treatment not in with_reason
            stated = links.get((treatment, "indication", cancer)) and not (treated and "surgery" in treatment.classes)
            if not same_side(treatment.side, cancer.side) and (soon or stated):
                claims = tuple(
                    wording.claim(thread.side or "", next(m for m in thread.mentions if m.side == thread.side))
                    for thread in (cancer, treatment)
                )
                text = (
                    f"The {cancer.name} is on the {cancer.side} in {claims[0].where}, "
                    f"but the {treatment.name} is on the {treatment.side} in {claims[1].where}."
                )
                yield Conflict(events=(cancer.id, treatment.id), about="laterality", text=text, claims=claims)


def _wrong_reasons(real: Sequence[Thread], wording: Wording, know: Knowledge) -> Iterator[Conflict]:
    """Treatment whose coded reason is a cancer of the side that has none."""
    primaries = [thread for thread in real if is_primary(thread)]
    for treatment in real:
        reason = treatment.attributes.get("reason", "")
        side, _, name = reason.partition(" ")
        if side not in ("left", "right"):
            continue
        cancers = [cancer for cancer in primaries if know.akin(name, cancer.name)]
        if cancers and not any(same_side(side, cancer.side) for cancer in cancers):
            cancer = cancers[0]
            claims = (
                wording.claim(side, next(m for m in treatment.mentions if m.attributes.get("reason") == reason)),
                wording.claim(cancer.side or "", next(m for m in cancer.mentions if m.side == cancer.side)),
            )
            text = (
                f"The reason given for the {treatment.name} in {claims[0].where} is {reason}, "
                f"but the diagnosis in {claims[1].where} is of the {cancer.side} side."
            )
            yield Conflict(events=(cancer.id, treatment.id), about="laterality", text=text, claims=claims)


def _allergies(threads: Sequence[Thread], wording: Wording, know: Knowledge) -> Iterator[Conflict]:
    allergies = [thread for thread in threads if thread.kind == "allergy"]
    denials = [thread for thread in allergies if "none known" in thread.classes and thread.status == "absent"]
    for allergy in allergies:
        if not allergy.real or allergy.state == "resolved" or allergy.attributes.get("type") == "intolerance":
            continue
        first = min(allergy.mentions, key=lambda mention: min(mention.said_on, mention.last))
        # "None known" before the first reaction was true when it was written.
        later = [
            (denial, mention)
            for denial in denials
            if _covers(denial, allergy, know)
            for mention in denial.mentions
            if mention.said_on >= min(first.said_on, first.last)
            and not (first.written and mention.document == first.document)
        ]
        if later:
            denial, mention = later[-1]
            name = allergy.name if "allerg" in allergy.name else f"allergy to {allergy.name}"
            claims = (wording.claim(name, first), wording.claim(f"no known {denial.name}", mention))
            article = "An" if name[0] in "aeiou" else "A"
            text = f"{article} {name} is recorded in {claims[0].where}, but {claims[1].where} has {claims[1].value}."
            yield Conflict(events=(allergy.id, denial.id), about="allergy", text=text, claims=claims)


def _covers(denial: Thread, allergy: Thread, know: Knowledge) -> bool:
    concept = know.lexicon.find(allergy.name, "drug")
    if "drug" in denial.name:
        return concept is not None or "drug" in allergy.classes
    return "food" in allergy.classes if "food" in denial.name else denial.name == "allergies"


def _after_death(real: Sequence[Thread], died: PartialDate, know: Knowledge) -> Iterator[Conflict]:
    limit = died.latest.toordinal()
    late: list[tuple[PartialDate, Thread]] = []
    for thread in real:
        # Results, notes and paperwork follow a death; treatment does not.
        grace = 0 if thread.kind in ("drug", "intervention") else know.days["after_death"]
        if thread.kind not in ("drug", "intervention", "investigation", "encounter") or thread.last <= limit + grace:
            continue
        dates = (m.start for m in thread.mentions if m.start and m.firm and m.first > limit + grace)
        if (when := next(dates, None)) and not any(word in thread.name for word in ("death", "autopsy", "mortem")):
            late.append((when, thread))
    if late:
        late.sort(key=lambda pair: pair[0].earliest)
        when, thread = late[0]
        others = len(late) - 1
        more = f" and {others} other {'event' if others == 1 else 'events'}" if others else ""
        text = f"Death is recorded {on(died)}, but care is dated after it: {thread.name} {on(when)}{more}."
        yield Conflict(events=tuple(thread.id for _, thread in late), about="death", text=text)
