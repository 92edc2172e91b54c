"""The day of writing, which dated entries and addenda move, and the day that each time then comes to."""

from dataclasses import dataclass

from chronicle.core.dates import DateOrder, PartialDate
from extract.notes.model import Note, Sentence, phrase
from extract.notes.years import after, in_sentence, in_story, is_yearless, nearest
from extract.times import TimeExpression

_LISTS = ("history", "treatment", "diagnosis", "results", "plan", "medication", "stopped", "procedure", "family")


@dataclass(slots=True)
class Entries:
    note: Note
    written: PartialDate | None
    order: DateOrder
    birth: PartialDate | None
    story: PartialDate | None = None  # the date that the paragraph has reached
    _entry: tuple[int, PartialDate] | None = None  # a dated entry's paragraph and day
    _lasting: PartialDate | None = None  # the day of the latest addendum or entry
    _line: tuple[int, PartialDate] | None = None  # the date that opens a line, or its heading
    _seen: PartialDate | None = None  # the latest date so far, for a note with no date of its own
    _told: tuple[int, PartialDate] | None = None  # the sentence that last gave a past date, and that date
    _opening: tuple[TimeExpression, PartialDate] | None = None  # the time that opens this sentence's entry
    _count: int = 0  # of sentences

    def _set_anchor(self, sentence: Sentence) -> None:
        before = sentence.shape[: sentence.time_places[0]].strip() if sentence.times else None
        cycle = bool(before and phrase("cycle_entry").whole(before) and _is_cycle(self.note, sentence))
        cycle = cycle or bool(before and phrase("numbered_entry").whole(before))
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
            logged = sentence.section not in _LISTS or (cycle and self.written is None)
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
        start: PartialDate | None
        if self._opening and time is self._opening[0] and time.type == "date":
            start, end = self._opening[1], None
        elif self._line and self._line[0] == sentence.line and self.note.low[time.start : time.end] == "today":
            start, end = self._line[1], None
        elif not is_yearless(time):
            previous = self.story if time.reference == "story" else None
            start, end = time.resolve(anchor, self.order, future=coming, birth=self.birth, previous=previous)
        elif self._told and phrase("that_year").ends(shape, at):
            start, end = after(time, self._told[1], self.order)
        elif at > 3 and phrase("year_frame").whole(shape[:at]) and (year := _year_of(sentence, self.order)):
            start, end = after(time, year, self.order)  # "In 2019 she had a mastectomy (March)"
        elif not coming and (beside := in_sentence(sentence, time, at, self.order)):
            start, end = beside
        elif anchor is None:
            start, end = after(time, self._seen, self.order) if self._seen else (None, None)
        else:
            past, implied = bool(phrase("past_tense").within(shape)), any(m.implied for m in sentence.mentions)
            start, end = nearest(time, anchor, self.order, coming, past, "plan" in sentence.section)
            if self._told and self._told[0] >= self._count - (4 if implied else 2 if past else 1) and not coming:
                close = implied or self._told[0] == self._count
                start, end = in_story(time, self._told[1], anchor, self.order, close) or (start, end)
        if start and time.type in ("date", "range") and not (self.birth and start.overlaps(self.birth, 0)):
            self._seen = start if not self._seen or self._seen.earliest < start.earliest else self._seen
        return start, end

    def _in_entry(self, sentence: Sentence) -> bool:
        return self._entry is not None and self._entry[0] == sentence.paragraph

    def _under(self, sentence: Sentence) -> bool:
        return self._line is not None and self._line[0] == -1 and sentence.section in _LISTS


def _year_of(sentence: Sentence, order: DateOrder) -> PartialDate | None:
    first = sentence.times[0].resolve(sentence.anchor, order)[0] if sentence.times[0].type == "date" else None
    return first if first and first.precision == "year" and not first.label else None


def _is_cycle(note: Note, sentence: Sentence) -> bool:
    """Whether the line opens with one numbered dose, rather than listing several."""
    first = sentence.mentions[0]
    numbered = "cycle" in first.attributes or (first.implied and note.low[first.end - 1].isdigit())
    alone = sum(time.type == "date" for time in sentence.times) == 1 or phrase("coming").within(sentence.shape)
    return numbered and bool(alone) and not any(m.implied and m.start > first.start for m in sentence.mentions)
