"""Entries of a treatment log that name no drug: "Cycle 2 given" and "Wk 3 - 18 May" are of the regimen above."""

import re

from extract.notes.anaphora import course_edges, date_follows, pronouns, standing_for
from extract.notes.columns import cells_in
from extract.notes.model import Mention, Note, Sentence, phrase
from extract.notes.numerals import number


def unnamed_cycle(note: Note, sentence: Sentence) -> list[Mention]:
    known = note.regimen or (sentence.times and any(m.has("anticancer") for m in sentence.mentions))
    found = (_cycles(note, sentence) or _logged(note, sentence) or _further(note, sentence)) if known else []
    found += pronouns(note, sentence)
    found += course_edges(note, sentence, found) if note.topic else []
    # "Week 2" and "day 1" were taken for times.
    sentence.times = [t for t in sentence.times if not any(m.start <= t.start < m.end for m in found)]
    return sorted(found, key=lambda mention: mention.start)


def _cycles(note: Note, sentence: Sentence) -> list[Mention]:
    low = note.low
    found: list[Mention] = []
    for cycle in phrase("cycle").pattern.finditer(low, sentence.start, sentence.end):
        before = low[max([sentence.start, *(t.end for t in sentence.times if t.end <= cycle.start())]) : cycle.start()]
        rest = low[cycle.end() : sentence.end]
        named = [m for m in sentence.mentions if m.has("anticancer") and m.kind == "drug"]
        earlier = [m for m in named if m.start < cycle.start()]
        again = earlier and phrase("cycle").pattern.search(low, sentence.start, cycle.start())
        if (earlier and not (again and date_follows(note, sentence, cycle.end()))) or any(
            0 <= m.left - cycle.end() < 15 for m in named
        ):
            continue
        if phrase("other_cycle").ends(before) or any(m.left <= cycle.start() < m.right for m in sentence.mentions):
            continue
        opens = not before.strip(" -:|,\t") and phrase("cycle_alone").starts(rest)
        given = phrase("cycle_given").starts(rest) or phrase("had_this_cycle").ends(before)
        if opens or given or date_follows(note, sentence, cycle.end()):
            count = str(number(cycle["count"] or cycle["ordinal"] or cycle["short"]))
            planned = {"cycles_planned": total} if (total := cycle["of"] or cycle["total"]) else {}
            regimen = [m for m in earlier if m.has("regimen")][:1] or earlier or note.regimen
            found += standing_for(regimen, cycle.span(), None, cycle=count, **planned)
    return found


def _further(note: Note, sentence: Sentence) -> list[Mention]:
    """As in "debulking in May, and three further cycles (June to July)"."""
    said = phrase("further_cycles").pattern.search(note.low, sentence.start, sentence.end)
    if not said or not date_follows(note, sentence, said.end() + 5 * note.low.startswith(" from", said.end())):
        return []
    named = [m for m in sentence.mentions if m.kind == "drug" and m.has("anticancer") and m.end < said.start()]
    return standing_for(named or note.regimen, said.span(), None)


def _logged(note: Note, sentence: Sentence) -> list[Mention]:
    """In "3  18/04/23  Full dose", under a regimen, the number is the cycle. A week's number is not."""
    low = note.low
    dates = [time for time in sentence.times if time.type == "date"]
    if not sentence.opens_line or not dates or phrase("not_given").pattern.search(low, sentence.start, sentence.end):
        return []
    if any(m.has("anticancer") and m.kind == "drug" for m in sentence.mentions):
        return []
    if len(dates) > 2 and (row := phrase("dates_row").pattern.fullmatch(low, sentence.start, dates[0].start)):
        return standing_for(note.regimen, (row.start(), row.start() + len(row[0].rstrip(" :|\t"))), None)
    for cell in cells_in(note, sentence):
        if cell.column == "cycle" and (count := re.match(r"\d\d?\b", low[cell.start : cell.end])):
            return standing_for(note.regimen, (cell.start, cell.end), None, cycle=count[0])
    if (row := phrase("cycle_row").pattern.match(low, sentence.start, sentence.end)) and row.end() == dates[0].start:
        return standing_for(note.regimen, row.span(1), None, cycle=row[1])
    if dates[0].start == sentence.start and (half := phrase("half_cycle").pattern.match(low, dates[0].end)):
        return standing_for(note.regimen, half.span("half"), "continue", cycle=half["count"])  # ABVD's "2B"
    dose = phrase("logged_dose").pattern.search(low, sentence.start, sentence.end)
    if not dose:
        return []
    opens = dose.start() == sentence.start and date_follows(note, sentence, dose.end())
    follows = dates[0].start == sentence.start and not low[dates[0].end : dose.start()].strip(" -:|,(\t")
    if not (opens or follows):
        return []
    return standing_for(note.regimen, dose.span(), "start" if int(dose["count"]) == 1 else "continue")
