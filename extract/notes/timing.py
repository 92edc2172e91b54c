"""Gives mentions their dates, following the day of writing and the date that the story has reached."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from chronicle.core.dates import DateOrder, PartialDate
from extract.notes.attachment import groups_dated, in_clause, is_dependent, is_stray, sharing
from extract.notes.model import Mention, Note, Sentence, phrase
from extract.times import TimeExpression
from extract.times.values import Offset

_LISTS = ("history", "treatment", "diagnosis", "results", "plan", "medication", "stopped", "procedure", "family")
_ENDING = ("stop", "complete")


@dataclass(slots=True)
class Clock:
    """Follows a note from its top: the day of writing, and the date that its story has reached."""

    note: Note
    written: PartialDate | None
    order: DateOrder
    birth: PartialDate | None
    story: PartialDate | None = None
    _entry: tuple[int, PartialDate] | None = None  # a dated entry's paragraph and day
    _lasting: PartialDate | None = None  # the day of the latest addendum or entry
    _line: tuple[int, PartialDate] | None = None  # the date that opens a line, or its heading
    _paragraph: int = -1
    _previous: Sentence | None = None
    _count: int = 0  # of sentences
    _tested: tuple[int, PartialDate] | None = None  # the sentence and month of the paragraph's latest dated test

    def read(self, sentence: Sentence) -> None:
        if sentence.paragraph != self._paragraph or sentence.heading:
            self._paragraph, self.story, self._tested = sentence.paragraph, None, None
        self._count += 1
        self._set_anchor(sentence)
        told = self.story
        leading: list[tuple[TimeExpression, int]] = []
        for time, at in zip(sentence.times, sentence.time_places, strict=True):
            if time.type == "cycle" or is_stray(sentence.shape, at):
                continue
            groups = groups_dated(sentence, time, at)
            if meant := self._meant(sentence, at):
                self._date(sentence, time, at, meant)
            elif groups is None:
                leading.append((time, at))
                self._date(sentence, time, at, [])
            else:
                self._date(sentence, time, at, [m for group in groups for m in sharing(sentence, group, at)])
        for time, at in reversed(leading):
            self._date(sentence, time, at, in_clause(sentence, at), leads=True)
        self._inherit(sentence)
        anchor, story = sentence.anchor, self.story or told
        earlier = story and (anchor is None or (anchor.earliest - story.latest).days > 14)
        sentence.retold = bool(earlier)
        self._previous = sentence

    def _meant(self, sentence: Sentence, at: int) -> list[Mention]:
        """What "it" is in "It began on 8 October"."""
        previous = self._previous
        if sentence.subject and not sentence.mentions:
            return sentence.subject
        if not previous or previous.paragraph != sentence.paragraph or not previous.groups:
            return []
        said = phrase("it_happened").whole(sentence.shape[:at].strip())
        groups = [g for g in previous.groups if g.letter != "A" and not is_dependent(previous, g.members[0])]
        if said and not phrase("began_at").ends(sentence.shape, at):
            groups = [group for group in groups if group.letter != "P" or "diagnosed" in said[0]]
        return groups[-1].members if said and groups else []

    def _set_anchor(self, sentence: Sentence) -> None:
        before = sentence.shape[: sentence.time_places[0]].strip() if sentence.times else None
        cycle = before and "D" in before and not before.strip("Dand |") and "cycle" in sentence.mentions[0].attributes
        opening = cycle or (before is not None and phrase("entry_start").whole(before))
        times = sentence.heading_times or (sentence.times[:1] if opening and sentence.opens_line else [])
        if sentence.heading or (self._line and sentence.opens_line and not sentence.lead and not self._under(sentence)):
            self._line = None
        if times and times[0].type in ("date", "range"):
            self._entry = None
        day = times[0].resolve(self._lasting or self.written, self.order)[0] if times else None
        if day and times[0].type != "duration":
            entry = day.precision == "day" and times[0].type == "date" and sentence.section not in _LISTS
            entry = entry and not (self.written and self.written.earliest.year - day.latest.year > 10)
            entry = entry and not (sentence.item and self.written and day.before(self.written))
            if entry and not phrase("modal").starts(sentence.shape, 2):
                self._entry = (sentence.paragraph, day)
                if not self.written or not day.before(self.written):
                    self._lasting = day
            else:
                self._line = (-1 if sentence.heading_times else sentence.line, day)
        within = self._entry and self._entry[0] == sentence.paragraph
        sentence.anchor = self._entry[1] if self._entry and within else self._lasting or self.written

    def _under(self, sentence: Sentence) -> bool:
        return self._line is not None and self._line[0] == -1 and sentence.section in _LISTS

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
        if time.reference == "event" and phrase("time_since").starts(shape, at + 1) and owners:
            self._lasted(sentence, time, at, owners)
            return
        previous = self.story if time.reference == "story" else None
        start, end = time.resolve(anchor, self.order, future=coming, birth=self.birth, previous=previous)
        if start is None:
            if time.type == "relative" and phrase("in_time").ends(shape, at) and time.reference == "document":
                _plan(owners)
            return
        if start.basis == "relative" and phrase("named_day").whole(self.note.low[time.start : time.end]):
            start = start.with_basis("began")
        ahead = anchor is not None and anchor.before(start)
        if not ahead and (not owners or any(m.real for m in owners)) and not phrase("since").ends(shape, at):
            self.story = end or start
        for mention in owners:
            first = mention.is_treatment and not end and phrase("first_cycle").ends(self.note.low, time.start)
            if first:
                mention.began = start
            else:
                self._place(sentence, mention, at, start, end, leads)
        if ahead:
            _plan(owners)

    def _place(
        self, sentence: Sentence, mention: Mention, at: int, start: PartialDate, end: PartialDate | None, leads: bool
    ) -> None:
        shape = sentence.shape
        lasting = mention.is_treatment and not mention.has("surgery")
        if lasting and phrase("to_date").starts(shape, at + 1):
            mention.began, mention.action, mention.state = mention.began or start, "start", "active"
        elif end and leads and mention.letter == "P" and any(m.is_treatment for m in sentence.mentions):
            mention.began = mention.began or _sometime(start, end)
        elif end:
            mention.began, mention.ended = mention.began or start, mention.ended or end
        elif phrase("since").ends(shape, at) or (phrase("began_at").ends(shape, at) and not leads):
            if mention.action == "continue" and "cycle" not in mention.attributes:
                mention.action, mention.state = "start", "active"
            if mention.action in _ENDING and phrase("since").ends(shape, at) and not re.search(r"from $", shape[:at]):
                mention.ended = mention.ended or start
            else:
                mention.began = mention.began or start
        elif (not leads and phrase("ended_at").ends(shape, at) and (lasting or mention.letter == "P")) or (
            (mention.action in _ENDING or mention.state == "resolved") and not _starts_here(shape, mention, at)
        ):
            mention.ended = mention.ended or start
        elif mention.began is None:
            if mention.action == "continue" and phrase("resumed").within(shape):
                mention.action, mention.state = "start", "active"
            noted = mention.action == "continue" or phrase("as_of").ends(shape, at) or "control" in mention.attributes
            now = (
                mention.kind == "problem" and sentence.anchor is not None and start.earliest == sentence.anchor.earliest
            )
            by = phrase("by").ends(shape, at)
            mention.began = start.with_basis("by") if by else start.with_basis("noted") if noted or now else start
        elif lasting and not leads and mention.began.before(start) and phrase("next_column").ends(shape, at):
            mention.ended = mention.ended or start

    def _lasted(self, sentence: Sentence, time: TimeExpression, at: int, owners: list[Mention]) -> None:
        shape = sentence.shape
        for mention in owners:
            if mention.letter in "TI" and phrase("in_time").ends(shape, at) and not phrase("past_tense").within(shape):
                _plan([mention])
                continue
            ago = phrase("time_since").starts(shape, at + 1)
            taking = mention.action == "continue" and phrase("has_been").within(shape[: mention.at])
            if mention.is_treatment and not ago and not taking:
                words = self.note.low[time.start : time.end]
                if not mention.has("surgery") and phrase("for_time").ends(shape, at) and re.search("[a-z]{3}", words):
                    mention.attributes.setdefault("duration", words.lstrip("x "))
                continue
            if mention.began or not (mention.letter == "P" or mention.is_treatment):
                continue
            reached = sentence.anchor
            if phrase("past_tense").within(shape[: max(at, mention.at)]) and not ago:
                dated = [one for one in sentence.times if one.type in ("date", "relative")]
                reached = dated[0].resolve(reached, self.order)[0] if dated else self.story or self.note.stay
                reached = reached if phrase("complains").within(shape) else None
                reached = reached or (sentence.anchor if phrase("just_came").within(shape) else None)
            elif sentence.section in ("history", "treatment") or (ago and not phrase("is_now").ends(shape, at)):
                reached = None
            if reached and (time.reference == "document" or ago) and time.days:
                mention.began = _earlier(reached, time, self.order)
                if (
                    mention.has("symptom")
                    and mention.real
                    and sentence.section in ("", "narrative", "diagnosis", "conclusion")
                ):
                    mention.attributes["role"] = "complaint"
                if taking:
                    mention.action, mention.state = "start", "active"

    def _inherit(self, sentence: Sentence) -> None:
        for mention in sentence.mentions:
            if self._line and not mention.began and not mention.ended and not mention.past:
                first = mention in sentence.groups[0].members or not is_dependent(sentence, mention)
                if first and mention.status in ("occurred", "suspected", "absent", "planned"):
                    if mention.action in _ENDING:
                        mention.ended = self._line[1]
                    else:
                        mention.began = self._line[1].with_basis("noted") if mention.letter == "P" else self._line[1]
                    if sentence.anchor and sentence.anchor.before(self._line[1]):
                        _plan([mention])
        for group in sentence.groups:  # "PSA rose in March, indicating recurrence"
            if group.letter == "P" and phrase("interpreted_as").ends(group.before) and "@" in group.before:
                for mention in group.members:
                    mention.began = mention.began or (self.story if mention.real else None)
        for test, found in pairwise(sentence.groups):  # "A CT in March showed a mass, and biopsy confirmed cancer."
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
            if new := mention.successor:
                new.began = new.began or mention.ended
                mention.ended = mention.ended or new.began


def _earlier(reached: PartialDate, time: TimeExpression, order: DateOrder) -> PartialDate | None:
    """The time counted back, as "three weeks after surgery" must be when it is said of today."""
    meaning = replace(time.meaning, sign=-1) if isinstance(time.meaning, Offset) else time.meaning
    return replace(time, type="duration", reference="document", meaning=meaning).resolve(reached, order)[0]


def _sometime(start: PartialDate, end: PartialDate) -> PartialDate:
    within_year = start.earliest.year == end.latest.year and start.precision != "year"
    latest = max(start.latest, end.latest)
    return PartialDate(
        earliest=start.earliest, latest=latest, precision="month" if within_year else "year", basis="relative"
    )


def _plan(mentions: list[Mention]) -> None:
    """What is dated after the day of writing has not happened."""
    for mention in mentions:
        if mention.letter in "DTI" and mention.real:
            if mention.action in ("stop", "complete", "continue", "hold", "reduce", "increase"):
                mention.action, mention.ended, mention.began = "continue", None, None
            elif mention.status == "occurred":
                mention.status, mention.cue = "planned", "future"
        elif mention.letter in "PA":
            mention.began = mention.ended = None


def _starts_here(shape: str, mention: Mention, at: int) -> bool:
    """In "FOLFOX March 2021, completed", the date stands before the word that ends it."""
    return mention.at < at and bool(phrase("ends_later").starts(shape, at + 1))
