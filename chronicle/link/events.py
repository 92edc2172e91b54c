"""Threads into events, with ids that stay the same while the record grows."""

from collections.abc import Sequence
from zlib import crc32

from chronicle.core.event import Change, Event
from chronicle.core.terms import Action, Code, Evidence
from chronicle.link.courses import ENDINGS
from chronicle.link.details import CHANGES, DOSING
from chronicle.link.mentions import Mention
from chronicle.link.threads import Thread
from chronicle.link.timing import witnesses

_TITRATED = 5  # distinct doses


def assign_ids(threads: Sequence[Thread]) -> None:
    """An id comes from what the event is, so retracting one event never hands its id to another."""
    taken: set[str] = set()
    repeats: dict[str, int] = {}
    for thread in threads:
        what = f"{thread.kind}|{thread.name}|{thread.status}|{thread.side}|{thread.site}|{thread.day}"
        while not thread.id or thread.id in taken:
            repeats[what] = repeats.get(what, 0) + 1
            thread.id = f"e{crc32(f'{what}|{repeats[what]}'.encode(errors='replace')) & 0xFFFFFF:06x}"
        taken.add(thread.id)


def event_of(thread: Thread) -> Event:
    told = witnesses(thread)
    everyone = thread.mentions + thread.echoes
    if len(everyone) == 1:
        evidence, codes = told[0].said.evidence, told[0].said.codes
    else:
        evidence, codes = _evidence([*told, *everyone]), _codes(thread, told)
    return Event(
        id=thread.id,
        kind=thread.kind,
        name=thread.name,
        classes=tuple(sorted(thread.classes)),
        status=thread.status,
        state=thread.state,
        start=thread.start,
        end=thread.end,
        last_confirmed=thread.last_confirmed,
        codes=codes,
        attributes=dict(sorted(thread.attributes.items())),
        occurrences=thread.occurrences,
        changes=_changes(thread, told) if thread.shape == "course" else (),
        evidence=evidence,
        derived=all(mention.said.derived for mention in thread.mentions),
    )


def _evidence(mentions: list[Mention]) -> tuple[Evidence, ...]:
    places = (place for mention in dict.fromkeys(mentions) for place in mention.said.evidence)
    return tuple({(place.source, place.pointer, place.start, place.end): place for place in places}.values())


def _codes(thread: Thread, told: list[Mention]) -> tuple[Code, ...]:
    # The code for cancer of the right breast is not a code of the left one that it was a slip for.
    own = (mention for mention in told if mention.side in (None, thread.side))
    return tuple({(code.system, code.code): code for mention in own for code in mention.said.codes}.values())


def _changes(thread: Thread, told: list[Mention]) -> tuple[Change, ...]:
    changes: list[Change] = []
    dosing = {key: thread.attributes[key] for key in DOSING if key in thread.attributes}
    # Each session of radiotherapy has its own dose, and so has each hour of a drug that is titrated.
    follows_doses = thread.kind == "drug" and len({mention.attributes.get("dose") for mention in told}) <= _TITRATED
    for mention in told:
        action: Action | None = mention.said.action
        action = action or ("stop" if "stop_reason" in mention.attributes else None)
        given = {key: value for key, value in mention.attributes.items() if key in DOSING}
        if action not in CHANGES and action not in ENDINGS:
            differs = "dose" in given and dosing.setdefault("dose", given["dose"]) != given["dose"]
            if not differs or not follows_doses or not mention.dated or mention.unsure:
                continue
            # A letter may quote the first dose long after it was changed.
            if mention.first <= thread.day or (mention.written and _had(given, thread, changes)):
                continue
            action = "change"
        assert action is not None
        if mention.dated and thread.start and mention.last < thread.start.earliest.toordinal():
            continue  # nothing is changed before it has begun
        if action == "hold" and not mention.dated and thread.state == "active":
            continue  # an undated pause in a drug that was later being taken
        reasons = [other.thread.id for link, other in mention.targets if link.about_action and other.thread]
        ending = action in ENDINGS
        extra = {key: value for key, value in mention.attributes.items() if key in ("cycle", "reason")}
        if ending and not mention.written:  # an entry's `reason` is why it was given
            extra = {"reason": mention.attributes["stop_reason"]} if "stop_reason" in mention.attributes else {}
        if ending and not (reasons or extra) and not (mention.written and mention.end):
            continue  # a prescription that ran out says no more than the state does
        change = Change(
            action=action,
            date=(thread.end or mention.end) if ending else mention.start,
            attributes=extra if ending else given | extra,
            reasons=tuple(reason for reason in reasons if reason),
        )
        dosing |= {} if ending else given
        _keep(change, changes)
    return tuple(changes)


def _had(given: dict[str, str], thread: Thread, changes: list[Change]) -> bool:
    doses = [thread.attributes.get("dose"), *(change.attributes.get("dose") for change in changes[-10:])]
    return "dose" in given and given["dose"] in doses


def _keep(change: Change, changes: list[Change]) -> None:
    """Add a change, unless it is an earlier one told again."""
    for index in range(len(changes) - 1, max(len(changes) - 5, -1), -1):
        known = changes[index]
        both_end = known.action in ENDINGS and change.action in ENDINGS
        dose, known_dose = change.attributes.get("dose"), known.attributes.get("dose")
        apart = change.date and known.date and change.date.basis == "began" and not change.date.overlaps(known.date)
        retold = known.action == change.action and (not dose or not known_dose or dose == known_dose) and not apart
        if both_end or retold:
            changes[index] = Change(
                action=known.action,
                date=known.date or change.date,
                attributes=change.attributes | known.attributes,
                reasons=tuple(dict.fromkeys(known.reasons + change.reasons)),
            )
            return
    changes.append(change)
