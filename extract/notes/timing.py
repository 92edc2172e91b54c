"""Gives mentions their dates, following the day of writing and the date that the story has reached."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from chronicle.core.dates import DateOrder, PartialDate
from extract.notes.attachment import course_edge, groups_dated, in_clause, in_sequence, is_dependent, is_stray, sharing
from extract.notes.columns import column_at, row_subject
from extract.notes.entries import Entries
from extract.notes.model import Mention, Sentence, phrase
from extract.notes.numerals import number
from extract.notes.placing import ENDING, place, plan
from extract.notes.years import is_yearless
from extract.times import TimeExpression
from extract.times.values import Offset


@dataclass(slots=True)
class Clock(Entries):
    """Follows a note from its top, and dates each sentence's mentions."""

    _complaint: list[Mention] = field(default_factory=list)  # what a form's "Onset:" is of
    _cycles: dict[int, PartialDate] = field(default_factory=dict)
    _paragraph: int = -1
    _previous: Sentence | None = None
    _tested: tuple[int, PartialDate] | None = None  # the sentence and month of the paragraph's latest dated test

    def read(self, sentence: Sentence) -> None:
        if sentence.paragraph != self._paragraph or sentence.heading:
            self._paragraph, self.story, self._tested, self._told = sentence.paragraph, None, None, None
        self._count += 1
        self._set_anchor(sentence)
        told = self.story
        leading: list[tuple[TimeExpression, int, PartialDate | None]] = []
        for time, at in zip(sentence.times, sentence.time_places, strict=True):
            column = column_at(self.note, sentence, time.start)
            if time.type == "cycle" or column == "unmet" or is_stray(sentence.shape, at):
                continue
            groups = groups_dated(sentence, time, at)
            if column in ("start", "end"):
                self._edge(sentence, time, at, column, row_subject(self.note, sentence))
            elif edge := course_edge(self.note, sentence, time, at):
                self._edge(sentence, time, at, *edge)
            elif meant := self._meant(sentence, at):
                self._date(sentence, time, at, meant)
            elif groups is None:
                leading.append((time, at, self.story))
                self._date(sentence, time, at, [])
            else:
                self._date(sentence, time, at, [m for group in groups for m in sharing(sentence, group, at)])
        reached = self.story
        for time, at, before in reversed(leading):
            self.story = before  # or "two weeks later" would be counted twice
            # An addendum's date is not that of the biopsy that it reports.
            added = phrase("addendum").within(f"{sentence.heading} {sentence.shape[:at]}")
            self._date(
                sentence, time, at, [m for m in in_clause(sentence, at) if not (added and m.letter == "I")], leads=True
            )
        self.story = reached
        self._inherit(sentence)
        self._date_procedure(sentence)
        anchor, story = sentence.anchor, self.story or told
        earlier = story and (anchor is None or (anchor.earliest - story.latest).days > 14)
        sentence.retold = bool(earlier)
        self._previous = sentence
        self._complaint = [m for m in sentence.mentions if m.attributes.get("role") == "complaint"] or self._complaint

    def _meant(self, sentence: Sentence, at: int) -> list[Mention]:
        """What "it" is in "It began on 8 October"."""
        previous = self._previous
        if sentence.subject and not sentence.mentions:
            return sentence.subject
        if phrase("onset_field").whole(sentence.shape[:at].strip()) and not (previous and previous.groups):
            return self._complaint
        if not previous or previous.paragraph != sentence.paragraph or not previous.groups:
            return []
        said = phrase("it_happened").whole(sentence.shape[:at].strip())
        groups = [g for g in previous.groups if g.letter != "A" and not is_dependent(previous, g.members[0])]
        groups = [group for group in groups if not group.outer]
        if said and not phrase("began_at").ends(sentence.shape, at):
            groups = [group for group in groups if group.letter != "P" or "diagnosed" in said[0]]
        return groups[-1].members if said and groups else []

    def _edge(self, sentence: Sentence, time: TimeExpression, at: int, edge: str, owners: list[Mention]) -> None:
        """The first or last day of a course, as a column's header or such words as "last dose" mark it."""
        start, end = self._resolve(sentence, time, at, bool(phrase("coming").ends(sentence.shape, at)))
        if start is None or time.type == "duration":
            return
        if phrase("named_day").whole(self.note.low[time.start : time.end]):
            start = start.with_basis("began")
        ahead = sentence.anchor is not None and sentence.anchor.before(start)
        for mention in owners:
            if end:
                mention.began, mention.ended = start, end
            elif edge == "start":
                if mention.began and start.before(mention.began) and "completed" in sentence.shape[: mention.at]:
                    mention.ended, mention.action = mention.began.with_basis("began"), "complete"
                mention.began = start
            elif edge == "latest" and not ahead:
                mention.began, mention.action = mention.began or start.with_basis("noted"), mention.action or "continue"
                mention.status = "occurred" if mention.status == "planned" else mention.status
            elif not ahead:
                mention.ended = start
                if mention.attributes.get("cycle") == "1":  # "first cycle 2 March, last cycle 27 July"
                    del mention.attributes["cycle"]
                if mention.is_treatment and mention.action != "stop":
                    mention.action = "complete" if mention.has("anticancer", "radiotherapy") else "stop"
        if not ahead:
            self.story, self._told = end or start, (self._count, end or start)
        elif edge == "start":
            plan(owners)

    def _date(
        self, sentence: Sentence, time: TimeExpression, at: int, owners: list[Mention], leads: bool = False
    ) -> None:
        shape, anchor = sentence.shape, sentence.anchor
        if time.type == "duration":
            self._lasted(sentence, time, at, owners)
            return
        if time.type == "age" and any(m.status == "family" for m in sentence.mentions):
            return
        coming = any(m.status == "planned" for m in owners) or bool(phrase("coming").ends(shape, at))
        coming = coming or bool(phrase("booked_for").ends(shape, at))
        if time.reference == "event" and phrase("time_since").starts(shape, at + 1) and owners:
            self._lasted(sentence, time, at, owners)
            return
        start, end = self._resolve(sentence, time, at, coming)
        if start is None:
            if time.type == "relative" and phrase("in_time").ends(shape, at) and time.reference == "document":
                plan(owners)
            return
        if start.basis == "relative" and phrase("named_day").whole(self.note.low[time.start : time.end]):
            start = start.with_basis("began")
        ahead = anchor is not None and anchor.before(start)
        if ahead and phrase("ended_at").ends(shape, at):  # a treatment that is yet to end goes on
            for mention in (m for m in owners if m.action in ENDING):
                mention.action = "continue"
            return
        if end and len(sequence := in_sequence(sentence, owners)) == 2:
            for mention in sequence[0]:
                mention.began = start
            for mention in sequence[1]:
                mention.ended = end
            return
        if not ahead and (not owners or any(m.real for m in owners)):
            self._told = (self._count, end or start)
            self.story = self.story if phrase("since").ends(shape, at) else end or start
        for mention in owners:
            place(sentence, mention, at, start, end, leads)
        # A later day that is told as past shows that the note was added to, not that this is a plan.
        told = time.type == "date" and not is_yearless(time) and phrase("told_as_past").within(shape)
        if ahead and not (told and not coming and not phrase("modal").within(shape)):
            plan(owners)

    def _lasted(self, sentence: Sentence, time: TimeExpression, at: int, owners: list[Mention]) -> None:
        shape = sentence.shape
        for mention in owners:
            if mention.letter in "TI" and phrase("in_time").ends(shape, at) and not phrase("past_tense").within(shape):
                plan([mention])
                continue
            ago = phrase("time_since").starts(shape, at + 1)
            taking = mention.action == "continue" and phrase("has_been").within(shape[: mention.at])
            if mention.is_treatment and not ago and not taking:
                words = self.note.low[time.start : time.end]
                if (
                    not mention.has("surgery")
                    and phrase("for_time").ends(shape, at)
                    and re.search("day|week|wk|month|year|yr|night", words)
                ):
                    mention.attributes.setdefault("duration", words.lstrip("x "))
                continue
            if mention.began or not (mention.letter == "P" or mention.is_treatment):
                continue
            reached = sentence.anchor
            lasts = phrase("present_perfect").ends(shape, mention.at) and "had been" not in shape
            if phrase("past_tense").within(shape[: max(at, mention.at)]) and not (ago or lasts):
                dated = [one for one in sentence.times if one.type in ("date", "relative")]
                reached = dated[0].resolve(reached, self.order)[0] if dated else self.story or self.note.stay
                reached = reached if phrase("complains").within(shape) else None
                reached = reached or (sentence.anchor if phrase("just_came").within(shape) else None)
            elif sentence.section in ("history", "treatment") or (ago and not _said_of_today(sentence, at)):
                reached = None
            if reached and (time.reference == "document" or ago) and time.days:
                over = ago and mention.has("anticancer", "radiotherapy") and not mention.has("surgery", "transplant")
                if over and mention.action != "start":
                    mention.ended = mention.ended or _earlier(reached, time, self.order)
                    continue
                mention.began = _earlier(reached, time, self.order)
                if (
                    mention.has("symptom")
                    and mention.real
                    and sentence.section in ("", "narrative", "diagnosis", "conclusion")
                ):
                    mention.attributes["role"] = "complaint"
                if taking:
                    mention.action, mention.state = "start", "active"

    def _date_procedure(self, sentence: Sentence) -> None:
        """A form gives "Date of operation:" and "Operation:" on neighbouring lines, in either order."""
        for day, named in ((self._previous, sentence), (sentence, self._previous)):
            if not day or not named or named.section != "procedure" or day.mentions or len(day.times) != 1:
                continue
            labelled = day.shape == "@" and day.section == "procedure" and day.heading
            if labelled or (day is sentence and day.shape == "date : @" and day.paragraph == named.paragraph):
                when = day.times[0].resolve(sentence.anchor, self.order)[0]
                done = when and not (self.written and self.written.before(when))
                for mention in (m for m in named.mentions if done and m.letter in "TI" and m.real and not m.past):
                    mention.began = mention.began or when

    def _by_cycle(self, sentence: Sentence) -> None:
        """Dates "vomiting after cycle 3" where the note has said when cycle 3 was."""
        for mention in sentence.mentions:
            if "cycle" in mention.attributes and mention.real and (day := mention.began or mention.ended):
                self._cycles[int(mention.attributes["cycle"])] = day
        if not self._cycles or self._in_entry(sentence):
            return
        for said in phrase("cycle_when").pattern.finditer(self.note.low, sentence.start, sentence.end):
            day = self._cycles.get(number(said["count"] or said["ordinal"]))
            own = [g for g in sentence.groups if g.members[0].action or not is_dependent(sentence, g.members[0])]
            group = next((g for g in reversed(own) if g.members[0].start < said.start()), next(iter(own), None))
            for mention in group.members if group and day else ():
                if not day or not mention.real or mention.began or mention.ended or mention.has("cancer"):
                    continue
                if mention.letter == "P":
                    mention.began = PartialDate.of(day.middle.year, day.middle.month, None, "relative")
                elif mention.action in ("start", "reduce") and said[0].startswith(("from", "with", "at")):
                    mention.began = day.with_basis("began")

    def _inherit(self, sentence: Sentence) -> None:
        for mention in sentence.mentions:
            if self._line and not mention.began and not mention.ended and not mention.past:
                first = mention in sentence.groups[0].members or not is_dependent(sentence, mention)
                # In "10/2018: recurrence; radiation" the treatment came at some later time.
                later = mention.is_treatment and "P" in sentence.shape[: mention.at].rpartition(";")[0]
                first = first and not (later and self._line[1].precision != "day")
                if first and mention.status in ("occurred", "suspected", "absent", "planned"):
                    if mention.action in ENDING:
                        mention.ended = self._line[1]
                    else:
                        mention.began = self._line[1].with_basis("noted") if mention.letter == "P" else self._line[1]
                    if sentence.anchor and sentence.anchor.before(self._line[1]):
                        plan([mention])
        if self._in_entry(sentence) and not phrase("already_done").within(sentence.shape):
            for mention in (m for m in sentence.mentions if m.is_treatment and m.real and not m.past):
                if mention.action == "complete" and not (mention.began or mention.ended):
                    mention.ended = sentence.anchor
        for group in sentence.groups:  # "until her relapse in March, when it was stopped"
            changed = [m for m in group.members if m.real and (m.action or m.is_spread) and not (m.began or m.ended)]
            for mention in changed if self.story and phrase("at_that_time").ends(sentence.shape, group.first) else ():
                mention.began, mention.ended = (None, self.story) if mention.action in ENDING else (self.story, None)
        self._by_cycle(sentence)
        for group in sentence.groups:  # "PSA rose in March, indicating recurrence"
            if group.letter == "P" and phrase("interpreted_as").ends(group.before) and "@" in group.before:
                for mention in group.members:
                    mention.began = mention.began or (self.story if mention.real else None)
        for test, found in pairwise(sentence.groups):  # "A CT in March showed a mass, and biopsy confirmed cancer."
            if test.letter == "I" and found.letter == "A" and found.members[0].has("disease status"):
                found.members[0].began = found.members[0].began or test.members[0].began
            undated = test.letter == "I" and not test.members[0].began and phrase("revealing").within(found.before)
            if undated and self._tested and self._tested[0] >= self._count - 1:
                for mention in (m for m in found.members if m.has("cancer") and m.real):
                    mention.began = mention.began or self._tested[1]
            elif test.letter == "I" and (day := test.members[0].began) and day.precision != "year":
                self._tested = (self._count, PartialDate.of(day.middle.year, day.middle.month, None, "relative"))
        for mention in sentence.mentions:
            if whole := mention.whole:
                mention.began, mention.ended = mention.began or whole.began, mention.ended or whole.ended
                if not whole.dropped:
                    whole.began, whole.ended = whole.began or mention.began, whole.ended or mention.ended
            if mention.began and mention.ended and mention.ended.before(mention.began):
                mention.began = None  # one of them is misread, and a wrong date is worse than none
            if new := mention.successor:
                new.began = new.began or mention.ended
                mention.ended = mention.ended or new.began


def _said_of_today(sentence: Sentence, at: int) -> bool:
    """ "Two years after surgery" counts back from today only if the sentence is not of some other day."""
    dated = at == 0 and any(time.type == "date" for time in sentence.times)
    elsewhere = dated and not phrase("nowadays").within(sentence.shape)
    return bool(phrase("is_now").ends(sentence.shape, at)) and not elsewhere


def _earlier(reached: PartialDate, time: TimeExpression, order: DateOrder) -> PartialDate | None:
    """The time counted back, as "three weeks after surgery" must be when it is said of today."""
    meaning = replace(time.meaning, sign=-1) if isinstance(time.meaning, Offset) else time.meaning
    return replace(time, type="duration", reference="document", meaning=meaning).resolve(reached, order)[0]
