"""One table's rows through its mapping, into fields with plain names and ISO dates."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from chronicle.core.dates import DateOrder
from chronicle.core.source import Failure
from extract.tables import cells
from extract.tables.layouts import Layout, columns_in
from extract.tables.meaning import understand
from grammars.mappings import LOOKUP, Table, plain, plain_words

Fields = dict[str, str]
Lookups = dict[str, dict[str, dict[str, str]]]  # by lookup, key and column

DATES = ("date", "end", "recorded", "born", "died")
NUMBERS = ("value", "dose", "low", "high")
_NO_DATE = frozenset("unknown unk nk none notknown notrecorded tbc tbd na missing".split())
_FAULTS = {
    "quotes": "a quotation mark is not closed, so it was not read; correct the quoting",
    "cells": "it has more cells than the header, so it was not read; put quotation marks round text with a separator",
    "nobody": "it names no patient, so it was not read; fill in the patient on every row",
    "rounded": "a spreadsheet has rounded its patient id, so it was not read; export the ids again as text",
    "nameless": "it does not say what happened, so it was not read; give a name or a code",
    "kind": "its kind is missing or unknown, so it was not read; use problem, investigation, intervention or drug",
    "status": "its status is unknown, so it was not read; use one of those in docs/tables.md",
    "date": "a date is not one that any calendar has, so it was left undated; write it as YYYY-MM-DD",
    "strangers": "its patient id also has another name or birth date, so that id was not read; correct the table",
    "many": "its patient has more rows than the limit, and was not read; leave out routine readings",
}


@dataclass(frozen=True, slots=True)
class _Source:
    places: list[int]  # among the cells that are kept
    lookup: str = ""
    column: str = ""


class Rows:
    """A table being read: the cells that matter, what they prove about its dates and numbers, and its faults."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        wanted = (
            c for table in layout.tables for sources in table.columns.values() for s in sources for c in columns_in(s)
        )
        self.kept = [heading for heading in dict.fromkeys(wanted) if heading in layout.headings]
        self.plans = [(table, self._plan(table)) for table in layout.tables if not table.skip]
        self._kinds_are_written = layout.mapping is None and any("kind" in table.columns for table in layout.tables)
        self.orders: dict[DateOrder, int] = {}  # the first row that proves each
        self.marks: Counter[str] = Counter()
        self.faults: defaultdict[str, list[int]] = defaultdict(list)
        self.place = f"{layout.sheet.name}, row " if layout.sheet.in_book else "row "

    def _plan(self, table: Table) -> list[tuple[str, list[_Source], dict[str, str]]]:
        plan: list[tuple[str, list[_Source], dict[str, str]]] = []
        for name, sources in table.columns.items():
            found = []
            for source in sources:
                places = [self.kept.index(column) for column in columns_in(source) if column in self.kept]
                lookup = LOOKUP.fullmatch(source)
                found += [_Source(places, *((lookup[2], plain(lookup[3])) if lookup else ()))] if places else []
            values = {key.casefold(): value for key, value in table.values.get(name, {}).items()}
            plan += [(name, found, values)] if found else []
        return plan

    def places(self, *names: str) -> list[int]:
        sources = (source for _, plan in self.plans for name, found, _ in plan if name in names for source in found)
        return list(dict.fromkeys(place for source in sources if not source.lookup for place in source.places))

    def lookup_places(self) -> set[tuple[str, int]]:
        return {(s.lookup, s.places[0]) for _, plan in self.plans for _, found, _ in plan for s in found if s.lookup}

    def scan(self) -> Iterator[tuple[int, list[str]]]:
        """The kept cells of each row under the header."""
        layout, blanks = self.layout, cells.blanks()
        picks = [layout.headings.index(heading) for heading in self.kept]
        width = max(place for place, heading in enumerate(layout.headings) if heading) + 1
        header = next(row for number, row in layout.sheet.top if number == layout.header_row)
        dates, numbers = self.places(*DATES), self.places(*NUMBERS)
        for number, row in layout.sheet.rows():
            if number <= layout.header_row or row == header:
                continue
            if row is None or (len(row) > width and layout.sheet.separator and any(map(str.strip, row[len(header) :]))):
                self.fault("quotes" if row is None else "cells", number)
                continue
            # An empty row, or a lone remark such as "Total: 12" or "End of report".
            filled = len(row) - row.count("")
            if filled < 2 or not "".join(row).strip() or row[0].startswith("# "):
                continue
            row += [""] * (width - len(row))
            kept = ["" if (cell := row[place].strip()) in blanks else cell for place in picks]
            for cell in (kept[place] for place in dates):
                if cell and cell[4:5] != "-" and (day := cells.day_of(cell)) and day[2]:
                    self.orders.setdefault(day[2], number)
            for cell in (kept[place] for place in numbers):
                if ("," in cell or "." in cell) and self.marks.total() < 1000 and (mark := cells.decimal_mark(cell)):
                    self.marks[mark] += 1
            yield number, kept

    @property
    def decimal_mark(self) -> str:
        """ "" where nothing settles it."""
        return (
            next(iter(self.marks))
            if len(self.marks) == 1
            else "."
            if self.layout.sheet.separator in ",." and not self.marks
            else ""
        )

    def fault(self, kind: str, number: int) -> None:
        self.faults[kind].append(number)

    def failures(self) -> Iterator[Failure]:
        for kind, numbers in self.faults.items():
            more = f" (and {len(set(numbers)) - 1:,} more)" if len(set(numbers)) > 1 else ""
            yield Failure(self.layout.sheet.source, f"{self.place}{min(numbers)}{more}: {_FAULTS[kind]}")

    def fields(self, number: int, kept: list[str], lookups: Lookups, order: DateOrder | None) -> Iterator[Fields]:
        for table, plan in self.plans:
            if table.count:
                yield {"kind": f"count {table.count}"}
                continue
            fields: Fields = dict(table.constants.items())
            for name, sources, values in plan:
                for source in sources:
                    places = source.places
                    cell = kept[places[0]] if len(places) == 1 else "; ".join(filter(None, (kept[p] for p in places)))
                    if source.lookup:
                        cell = lookups[source.lookup].get(cell, {}).get(source.column, "")
                    if values and cell:
                        cell = values.get(cell.casefold(), values.get("*", cell))
                    if cell:
                        fields[name] = cell
                        break
                else:
                    if name == "end" and table.open_is_active:
                        fields["open"] = "yes"
            if self._is_understood(fields, number):
                self._date(fields, number, order)
                if fields["kind"] == "death" and "date" in fields:
                    fields["died"] = fields["date"]
                yield fields

    def _is_understood(self, fields: Fields, number: int) -> bool:
        fault = None if fields.get("kind", "").startswith("count ") else understand(fields, self._kinds_are_written)
        if fault and (fault != "nameless" or len(self.plans) == 1):
            self.fault(fault, number)
        return not fault

    def _date(self, fields: Fields, number: int, order: DateOrder | None) -> None:
        """Where the order is open, a date holds both readings: dmy|mdy."""
        for name in DATES:
            if name not in fields:
                continue
            cell = fields.pop(name)
            if day := cells.day_of(cell):
                dmy, mdy, _, short = day
                if name == "born" and short and dmy[:4] > "2026":
                    dmy, mdy = "19" + dmy[2:], "19" + mdy[2:]
                fields[name] = mdy if order == "mdy" else dmy if order or dmy == mdy else f"{dmy}|{mdy}"
            elif name == "end" and plain(cell) in plain_words().ongoing.split():
                fields["open"] = "yes"
            elif plain(cell) not in _NO_DATE:
                self.fault("date", number)
