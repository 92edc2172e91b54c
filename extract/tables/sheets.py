"""The rows of a delimited file or of a workbook's sheets, streamed, with every cell as text."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import islice

from chronicle.core.errors import UnreadableError
from chronicle.core.text import decode
from extract.inputs import limits
from extract.inputs.file import File

Row = tuple[int, list[str] | None]  # its number, and its cells; None where its quotation marks are broken
TOP = 120  # rows searched for the header, and sampled below it
SEPARATORS = ",\t;|"


@dataclass(frozen=True, slots=True)
class Sheet:
    source: str  # the file's name
    name: str  # the sheet's, or else the file's without its ending
    rows: Callable[[], Iterator[Row]]
    top: list[tuple[int, list[str]]]
    separator: str = ""
    in_book: bool = False


def sheets(file: File) -> list[list[Sheet]]:
    """For each table in a file, the ways in which it might be read."""
    if file.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return [[sheet] for sheet in _workbook(file)]
    lines = list(islice(_lines(file, 1 << 16), TOP))
    readings = (
        Sheet(
            file.name,
            file.stem,
            partial(_delimited, partial(_lines, file), mark),
            _top(_delimited(partial(iter, lines), mark)),
            mark,
        )
        for mark in SEPARATORS
        if mark == "," or any(mark in line for line in lines)
    )
    return [list(readings)]


def _top(rows: Iterator[Row]) -> list[tuple[int, list[str]]]:
    top = [(number, cells) for number, cells in islice(rows, TOP) if cells and any(map(str.strip, cells))]
    if any(len(cells) > limits.TABLE_COLUMNS for _, cells in top):
        raise UnreadableError(f"it has over {limits.TABLE_COLUMNS:,} columns, past the limit; remove some")
    return top


def _lines(file: File, size: int = 2 * limits.MB) -> Iterator[str]:
    if b"\0" in file.head:  # UTF-16 cannot be cut at a byte
        yield from io.StringIO(decode(file.read()).removeprefix("\ufeff"), newline="")
        return
    with file.open() as stream:
        rest = b""
        for block in iter(partial(stream.read, size), b""):
            block = rest + block
            end = block.rfind(b"\n") + 1 or block.rfind(b"\r", 0, -1) + 1
            block, rest = block[:end], block[end:]
            if len(rest) > limits.TABLE_LINE:
                raise UnreadableError(f"it has a line of over {limits.TABLE_LINE // limits.MB} MB, past the limit")
            yield from io.StringIO(decode(block).removeprefix("\ufeff") if block else "", newline="")
        yield from io.StringIO(decode(rest).removeprefix("\ufeff") if rest else "", newline="")


def _delimited(lines: Callable[[], Iterator[str]], separator: str) -> Iterator[Row]:
    csv.field_size_limit(limits.TABLE_LINE)
    source = lines()
    reader = csv.reader(source, delimiter=separator, skipinitialspace=separator != "\t", strict=True)
    number = 0
    while True:
        try:
            for cells in reader:
                yield number + 1, cells
                number = reader.line_num
            return
        except csv.Error:
            yield from ((lost, None) for lost in range(number + 1, reader.line_num + 1))
            number = reader.line_num


@contextmanager
def _undamaged() -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    except BaseException as error:
        # A panic in the library is no Exception, and has no class that can be imported.
        expected = (
            CalamineError,
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            OSError,
            ValueError,
            RuntimeError,
            OverflowError,
        )
        if isinstance(error, expected) or type(error).__name__ == "PanicException":
            raise UnreadableError("the workbook is damaged or has a password; save it again, or as CSV") from error
        raise


def _check_extent(data: bytes) -> None:
    """The library lays a sheet out in full, so one cell in the far corner would take hundreds of gigabytes."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    for name in (name for name in archive.namelist() if "sheet" in name.lower() and name.endswith(".xml")):
        rows = columns = 0
        with archive.open(name) as stream:
            for block in iter(partial(stream.read, limits.MB), b""):
                filled = re.findall(rb"c r=.([A-Z]{1,3})(\d+)[^>]*(?<!/)>", block)
                for letters in {letters for letters, _ in filled}:
                    columns = max(columns, sum((c - 64) * 26**place for place, c in enumerate(reversed(letters))))
                rows = max(rows, max((int(row) for _, row in filled), default=0))
        if rows * columns > limits.WORKBOOK_CELLS:
            raise UnreadableError(f"a sheet spans over {limits.WORKBOOK_CELLS:,} cells, past the limit; save it as CSV")


def _workbook(file: File) -> Iterator[Sheet]:
    from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    def rows(sheet: CalamineSheet) -> Iterator[Row]:
        with _undamaged():
            for number, cells in enumerate(sheet.iter_rows() if sheet.start else (), 1):
                yield number, [cell if type(cell) is str else _text(cell) for cell in cells]

    data = file.read()
    with _undamaged():
        if data.startswith(b"PK"):
            _check_extent(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [
            book.get_sheet_by_name(each.name)
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        ]
    for sheet in shown:
        name = sheet.name if len(shown) > 1 or not sheet.name.startswith("Sheet") else file.stem
        yield Sheet(file.name, name, partial(rows, sheet), _top(rows(sheet)), in_book=len(shown) > 1)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Past fifteen digits a spreadsheet has already rounded the number, and the exponent says so.
        return f"{cell:.15g}" if abs(cell) >= 1e-4 else f"{cell:.12f}".rstrip("0").rstrip(".")
    return cell.isoformat() if isinstance(cell, date) else str(cell)
