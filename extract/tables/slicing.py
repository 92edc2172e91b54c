"""Tables into one slice for each patient, in bounded memory."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from chronicle.core.dates import DateOrder
from chronicle.core.errors import UnreadableError
from chronicle.core.person import Person
from chronicle.core.source import Failure, Slice
from extract.context import Context
from extract.inputs.clutter import is_clutter
from extract.inputs.file import File
from extract.inputs.limits import PATIENT_ROWS
from extract.inputs.spill import Spill
from extract.tables.cells import identifier
from extract.tables.layouts import Layout, layout_of
from extract.tables.people import take_person
from extract.tables.rows import Fields, Lookups, Rows
from extract.tables.sheets import Sheet, sheets
from grammars.mappings import mappings, plain, plain_words

_UNKNOWN = (
    "its columns are not recognised; head them patient, date, kind and name, or give a mapping file with --mapping"
)


def slices(files: Sequence[File], context: Context) -> Iterator[Slice | Failure]:
    known = mappings(context.mappings)
    exports: defaultdict[str, list[Layout]] = defaultdict(list)
    others: list[tuple[Sheet, Layout | None]] = []
    for file in files:
        try:
            found = [(readings, layout_of(readings, known)) for readings in sheets(file)]
        except UnreadableError as error:
            yield Failure(file.name, str(error))
            continue
        for readings, layout in found:
            widest = max(readings, key=lambda sheet: sum(len(cells) for _, cells in sheet.top))
            if layout and layout.mapping:
                exports[layout.mapping.name].append(layout)
            elif layout and (_names_patients(layout.sheet) or not is_clutter(file)):
                others.append((layout.sheet, layout))
            elif (
                not is_clutter(file) and widest.top and (_names_patients(widest) or not any(each for _, each in found))
            ):
                others.append((widest, None))
    for layouts in exports.values():
        yield from _export(layouts, files[0].origin, context)
    for sheet, layout in others:
        # Beside an export, a table with no patients in it lists its hospitals, staff or vocabularies.
        if exports and (len(sheet.top) < 2 or not _names_patients(sheet)):
            continue
        if layout:
            yield from _export([layout], files[0].origin, context)
        else:
            yield Failure(sheet.source, f"sheet {sheet.name}: {_UNKNOWN}" if sheet.in_book else _UNKNOWN)


def _names_patients(sheet: Sheet) -> bool:
    words = {word for name in ("patient", "nhs_number", "patient_name") for word in plain_words().columns[name].split()}
    return any(plain(cell) in words for _, cells in sheet.top[:10] for cell in cells[:50])


def _export(layouts: Sequence[Layout], origin: str, context: Context) -> Iterator[Slice | Failure]:
    """Tables whose ids refer to one another."""
    tables = []
    for layout in layouts:
        if refusal := next((table.refuse for table in layout.tables if table.refuse), None):
            yield Failure(layout.sheet.source, refusal)
        elif not all(table.skip for table in layout.tables):
            tables.append(Rows(layout))
    sources = sorted({layout.sheet.source for layout in layouts})
    name = sources[0] if len(sources) == 1 else sources[0].rpartition("/")[0] or origin.rpartition("/")[2]
    wanted: defaultdict[str, set[str]] = defaultdict(set)
    with Spill() as spill:
        for index, table in enumerate(tables):
            try:
                _spill(table, index, spill, wanted)
            except UnreadableError as error:
                yield Failure(table.layout.sheet.source, str(error))
        lookups: Lookups = {lookup: {} for lookup in wanted}
        for layout in (layout for layout in layouts if layout.lookup in wanted):
            try:
                lookups[layout.lookup or ""] |= _looked_up(layout, wanted[layout.lookup or ""])
            except UnreadableError as error:
                yield Failure(layout.sheet.source, str(error))
        proved = {order for table in tables for order in table.orders}
        shared = next(iter(proved)) if len(proved) == 1 else None
        orders = [next(iter(table.orders)) if len(table.orders) == 1 else shared for table in tables]
        for table in (table for table in tables if len(table.orders) > 1):
            rows = f"{table.place}{table.orders['dmy']} puts the day first and row {table.orders['mdy']} the month"
            yield Failure(table.layout.sheet.source, f"{rows}, so other dates may be misread; write them all one way")
        nothing = True
        for _, items in spill:
            nothing = False
            if found := _slice(items, tables, lookups, orders, context):
                person, content = found
                content["order"] = shared
                yield Slice(name, "tables", orjson.dumps(content), person, origin)
    for table in tables:
        yield from table.failures()
    if nothing and len(layouts) == 1 and tables and not tables[0].faults and not layouts[0].mapping:
        yield Failure(name, "it has a header but no rows; export it again")


def _spill(table: Rows, index: int, spill: Spill, wanted: dict[str, set[str]]) -> None:
    who = table.places("patient") or table.places("nhs_number")
    people = who or table.places("patient_name", "family", "given", "born")
    keys = table.lookup_places()
    for number, kept in table.scan():
        key = identifier(kept[who[0]]) if who else " ".join(kept[place] for place in people)
        if key is None or (people and not key.strip()):
            if any(kept):
                table.fault("rounded" if key is None else "nobody", number)
            continue
        for lookup, place in keys:
            wanted[lookup].add(kept[place])
        # The copy frees the kilobyte that orjson sets aside for each result.
        spill.add(key.casefold(), bytes(memoryview(orjson.dumps((index, number, kept)))))


def _looked_up(layout: Layout, wanted: set[str]) -> dict[str, dict[str, str]]:
    """Only the entries that are used: a whole vocabulary has millions."""
    assert layout.mapping and layout.lookup
    lookup = layout.mapping.lookups[layout.lookup]
    place, wanted = layout.headings.index(plain(lookup.key)), wanted - {lookup.none, ""}
    return {
        row[place].strip(): dict(zip(layout.headings, map(str.strip, row), strict=False))
        for _, row in layout.sheet.rows()
        if row and len(row) > place and row[place].strip() in wanted
    }


def _slice(
    items: list[bytes], tables: list[Rows], lookups: Lookups, orders: list[DateOrder | None], context: Context
) -> tuple[Person | None, dict[str, Any]] | None:
    first, first_number, _ = orjson.loads(items[0])
    if len(items) > PATIENT_ROWS:
        tables[first].fault("many", first_number)
        return None
    by_table: dict[int, list[tuple[int, Fields]]] = defaultdict(list)
    for index, number, kept in map(orjson.loads, items):
        by_table[index] += ((number, fields) for fields in tables[index].fields(number, kept, lookups, orders[index]))
    rows = [fields for numbered in by_table.values() for _, fields in numbered]
    if not rows:
        return None
    if not any("patient" in row for row in rows) and tables[first].places("patient"):
        rows[0]["patient"] = orjson.loads(items[0])[2][tables[first].places("patient")[0]]
    person = take_person(rows)
    if person is None:
        tables[first].fault("strangers", first_number)
        return None
    if not (person.id or person.name):
        person = _titled(tables[first].layout.title, orders[first] or context.date_order)
    kept_tables = [
        {
            "source": tables[i].layout.sheet.source,
            "place": tables[i].place,
            "mark": tables[i].decimal_mark,
            "rows": rows,
        }
        for i, rows in by_table.items()
    ]
    return person, {"tables": kept_tables}


def _titled(title: str, order: DateOrder | None) -> Person | None:
    """One patient's own table may name them above its header."""
    from extract.letters.header import header

    return header(title, "", order).person
