"""Which row of a sheet is its header, and which mapping its columns fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatch

from extract.tables.plain import plain_tables
from extract.tables.sheets import Sheet
from grammars.mappings import LOOKUP, Mapping, Table, plain

_TITLE_ROWS = 40


@dataclass(frozen=True, slots=True)
class Layout:
    sheet: Sheet
    header_row: int
    headings: list[str]  # in plain form
    mapping: Mapping | None  # None for a plain event table
    tables: Sequence[Table] = ()
    lookup: str | None = None

    @property
    def title(self) -> str:
        return "\n".join(
            "    ".join(filter(None, cells)) for number, cells in self.sheet.top if number < self.header_row
        )


def columns_in(source: str) -> list[str]:
    """The columns of its own table that a source reads."""
    found = LOOKUP.fullmatch(source)
    return [plain(column) for column in (found[1] if found else source).split(" + ")]


def _fits(table: Table, sheet: Sheet, headings: list[str]) -> bool:
    needs = table.needs or [sources[0] for sources in table.columns.values()]
    names = (sheet.name, sheet.source.rpartition("/")[2].rpartition(".")[0])
    named = any(fnmatch(name.lower(), table.file.lower()) for name in names)
    return named and all(column in headings for source in needs for column in columns_in(source))


def _mapped(sheet: Sheet, number: int, headings: list[str], mappings: Sequence[Mapping]) -> Layout | None:
    for mapping in mappings:
        if tables := [table for table in mapping.tables if _fits(table, sheet, headings)]:
            return Layout(sheet, number, headings, mapping, tables)
        for name, lookup in mapping.lookups.items():
            if all(plain(column) in headings for column in (lookup.key, *lookup.needs)):
                return Layout(sheet, number, headings, mapping, lookup=name)
    return None


def layout_of(readings: Sequence[Sheet], mappings: Sequence[Mapping]) -> Layout | None:
    headers = [
        (sheet, place, number, [plain(cell) for cell in cells])
        for sheet in readings
        for place, (number, cells) in enumerate(sheet.top[:_TITLE_ROWS])
        if all(len(cell) < 100 for cell in cells)
    ]
    for sheet, _, number, headings in headers:
        if layout := _mapped(sheet, number, headings, mappings):
            return layout
    found = []
    for sheet, place, number, headings in headers:
        if tables := plain_tables(headings, [cells for _, cells in sheet.top[place + 1 :]]):
            found.append(Layout(sheet, number, headings, None, tables))
    return max(found, key=lambda layout: (len(layout.tables[0].columns), -layout.header_row), default=None)
