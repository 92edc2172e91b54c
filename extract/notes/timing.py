"""Gives mentions their dates, following the day of writing and the date that the story has reached."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from chronicle.core.dates import DateOrder, PartialDate
from extract.notes.attachment import course_edge, groups_dated, in_clause, is_dependent, is_stray, sharing
from extract.notes.columns import column_at, row_subject
from extract.notes.model import Mention, Note, Sentence, phrase
from extract.notes.numerals import number
from extract.notes.years import after, in_sentence, in_story, is_yearless, nearest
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
    _seen: PartialDate | None = None  # the latest date that had a year, for a note with no date of its own
    _told: tuple[int, PartialDate] | None = None  # the sentence that last moved the story, and to when
    _opening: tuple[TimeExpression, PartialDate] | None = None  # the time that opens this sentence's entry
    _cycles: dict[int, PartialDate] = field(default_factory=dict)
    _paragraph: int = -1
    _previous: Sentence | None = None
    _count: int = 0  # of sentences
    _tested: tuple[int, PartialDate] | None = None  # the sentence and month of the paragraph's latest dated test

    def read(self, sentence: Sentence) -> None:
        if sentence.paragraph != self._paragraph or sentence.heading:
            self._paragraph, self.story, self._tested, self._told = sentence.paragraph, None, None, None
        self._count += 1
        self._set_anchor(sentence)
        told = self.story
        leading: list[tuple[TimeExpression, int]] = []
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
        groups = [group for group in groups if not group.outer]
        if said and not phrase("began_at").ends(sentence.shape, at):
            groups = [group for group in groups if group.letter != "P" or "diagnosed" in said[0]]
        return groups[-1].members if said and groups else []

    def _set_anchor(self, sentence: Sentence) -> None:
        before = sentence.shape[: sentence.time_places[0]].strip() if sentence.times else None
        cycle = before and phrase("cycle_entry").whole(before) and _is_cycle(self.note, sentence)
        cycle = cycle or (before and phrase("numbered_entry").whole(before))
        opening = cycle or (before is not None and phrase("entry_start").whole(before))
        times = sentence.heading_times or (sentence.times[:1] if opening and sentence.opens_line else [])
        if sentence.heading or (self._line and sentence.opens_line and not sentence.lead and not self._under(sentence)):
            self._line = None
        if times and times[0].type in ("date", "range"):
            self._entry = None
        if cycle:  # "Week 2" was taken for a time
            times = [time for time in sentence.times if time.type == "date"][:1] if times else []
        day = self._entry_day(times[0]) if times else None
        self._opening = (times[0], day) if day else None
        if day and times[0].type != "duration":
            logged = sentence.section not in _LISTS or (bool(cycle) and self.written is None)
            entry = day.precision == "day" and times[0].type == "date" and logged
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

    def _entry_day(self, time: TimeExpression) -> PartialDate | None:
        """Entries run forwards, so one with no year follows the one before."""
        reached = self._lasting or (self._seen if self.written is None else None)
        if reached and is_yearless(time) and (self.written is None or self.written.before(reached)):
            return after(time, reached, self.order)[0]
        return time.resolve(reached if self._lasting else self.written, self.order)[0]

    def _resolve(
        self, sentence: Sentence, time: TimeExpression, at: int, coming: bool
    ) -> tuple[PartialDate | None, PartialDate | None]:
        anchor, shape = sentence.anchor, sentence.shape
        if self._opening and time is self._opening[0] and time.type == "date":
            start, end = self._opening[1], None
        elif self._line and self._line[0] == sentence.line and self.note.low[time.start : time.end] == "today":
            start, end = self._line[1], None
        elif not is_yearless(time):
            previous = self.story if time.reference == "story" else None
            start, end = time.resolve(anchor, self.order, future=coming, birth=self.birth, previous=previous)
        elif not coming and (beside := in_sentence(sentence, time, at, self.order)):
            start, end = beside
        elif anchor is None:
            start, end = after(time, self._seen, self.order) if self._seen else (None, None)
        else:
            past, implied = bool(phrase("past_tense").within(shape)), any(m.implied for m in sentence.mentions)
            start, end = nearest(time, anchor, self.order, coming, past, sentence.section == "plan")
            if self._told and self._told[0] >= self._count - (4 if implied else 2 if past else 1) and not coming:
                start, end = in_story(time, self._told[1], anchor, self.order, implied or self._told[0] == self._count) or (
                    start,
                    end,
                )
        if start and time.type in ("date", "range") and not (self.birth and start.overlaps(self.birth, 0)):
            self._seen = start if not self._seen or self._seen.earliest < start.earliest else self._seen
        return start, end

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
                mention.began = start
            elif edge == "latest" and not ahead:
                mention.began, mention.action = mention.began or start.with_basis("noted"), mention.action or "continue"
                mention.status = "occurred" if mention.status == "planned" else mention.status
            elif not ahead:
                mention.ended = start
                if mention.is_treatment and mention.action != "stop":
                    mention.action = "complete" if mention.has("anticancer", "radiotherapy") else "stop"
        if not ahead:
            self.story, self._told = end or start, (self._count, end or start)
        elif edge == "start":
            _plan(owners)

    def _in_entry(self, sentence: Sentence) -> bool:
        return self._entry is not None and self._entry[0] == sentence.paragraph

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
        start, end = self._resolve(sentence, time, at, coming)
        if start is None:
            if time.type == "relative" and phrase("in_time").ends(shape, at) and time.reference == "document":
                _plan(owners)
            return
        if start.basis == "relative" and phrase("named_day").whole(self.note.low[time.start : time.end]):
            start = start.with_basis("began")
        ahead = anchor is not None and anchor.before(start)
        if not ahead and (not owners or any(m.real for m in owners)):
            self._told = (self._count, end or start)
            self.story = self.story if phrase("since").ends(shape, at) else end or start
        for mention in owners:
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
            mention.ended = start if mention.implied else mention.ended or start
        elif lasting and not leads and mention.began.before(start) and phrase("last_listed").ends(shape, at):
            if not (sentence.anchor and start.overlaps(sentence.anchor, 28)):  # else more may follow
                mention.ended = start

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
                over = ago and mention.has("anticancer", "radiotherapy") and not mention.has("surgery")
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
                if first and mention.status in ("occurred", "suspected", "absent", "planned"):
                    if mention.action in _ENDING:
                        mention.ended = self._line[1]
                    else:
                        mention.began = self._line[1].with_basis("noted") if mention.letter == "P" else self._line[1]
                    if sentence.anchor and sentence.anchor.before(self._line[1]):
                        _plan([mention])
        if self._in_entry(sentence) and not phrase("already_done").within(sentence.shape):
            for mention in (m for m in sentence.mentions if m.is_treatment and m.real and not m.past):
                if mention.action == "complete" and not (mention.began or mention.ended):
                    mention.ended = sentence.anchor
        for group in sentence.groups:  # "until her relapse in March, when it was stopped"
            changed = [m for m in group.members if m.real and m.action and not (m.began or m.ended)]
            for mention in changed if self.story and phrase("at_that_time").ends(sentence.shape, group.first) else ():
                mention.began, mention.ended = (None, self.story) if mention.action in _ENDING else (self.story, None)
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


def _is_cycle(note: Note, sentence: Sentence) -> bool:
    """Whether the line opens with one numbered dose, rather than listing several."""
    first = sentence.mentions[0]
    numbered = "cycle" in first.attributes or (first.implied and note.low[first.end - 1].isdigit())
    return numbered and not any(m.implied and m.start > first.start for m in sentence.mentions)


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
