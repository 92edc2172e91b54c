"""The lexicon's file format: a header in square brackets, then one entry a line. See docs/lexicon.md."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from chronicle.core.errors import UsageError
from grammars.spelling import fold

_LISTS = {"+": "classes", "<": "broader", "=": "parts", ">": "treats", "*": "phrases"}
_NUMBERS = ("a", "mass", "plural")


class Line(NamedTuple):
    """An entry as written. Most are never needed, so only its forms are read at first."""

    text: str
    header: str
    path: Path
    number: int

    @property
    def kind(self) -> str:
        return self.header.partition("|")[0].strip()

    @property
    def forms(self) -> list[str]:
        return [form.strip() for form in self.text.partition("|")[0].split(";")]

    def fault(self, cause: str) -> UsageError:
        return UsageError(f"{self.path}, line {self.number}: {cause}")


@dataclass(slots=True)
class Fields:
    classes: list[str] = field(default_factory=list)
    broader: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    treats: list[str] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)
    site: str | None = None
    salience: int | None = None
    number: str = "mass"


def text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise UsageError(f"{path}: not UTF-8 text; save it as UTF-8") from error


def lines(path: Path) -> Iterator[tuple[str, list[str], Line]]:
    """Each entry with its name and the folded keys of its forms."""
    text = text_of(path)
    header = ""
    folded = fold(text).replace("~", "").replace("^", "")
    for number, (written, keys) in enumerate(zip(text.split("\n"), folded.split("\n"), strict=True), 1):
        written = written.strip()
        if not written or written[0] == "#":
            continue
        if written[0] == "[":
            if written[-1] != "]":
                raise Line(written, "", path, number).fault("the header has no closing ]")
            header = written[1:-1]
            continue
        line = Line(written, header, path, number)
        if not header:
            raise line.fault("an entry comes before any header, such as [drug]")
        name = written.partition("|")[0].partition(";")[0].strip(" ~^")
        yield name, [key.strip() for key in keys.partition("|")[0].split(";")], line


def fields(line: Line) -> Fields:
    """The entry's own fields, then its header's."""
    result = Fields()
    for part in (*line.header.split("|")[1:], *line.text.split("|")[1:]):
        part = part.strip()
        if part[:1] in _LISTS:
            getattr(result, _LISTS[part[0]])[:0] = [item.strip() for item in part[1:].split(",") if item.strip()]
        elif part.startswith("@"):
            result.site = part[1:].strip()
        elif len(part) == 1 and part.isdecimal():
            result.salience = int(part)
        elif part in _NUMBERS:
            result.number = part
        else:
            raise line.fault(
                f'"{part}" is no field; write +classes, <broader, @site, =parts, >treats, '
                "a salience from 0 to 9, a, mass or plural"
            )
    return result


def rows(path: Path, columns: int) -> Iterator[list[str]]:
    """The rows of a table whose columns are parted by " | "; missing ones at the end are empty."""
    for number, written in enumerate(text_of(path).split("\n"), 1):
        if written.strip() and not written.startswith("#"):
            row = [cell.strip() for cell in written.split(" | ")]
            if len(row) > columns:
                raise UsageError(f"{path}, line {number}: {len(row)} columns, where there may be {columns}")
            yield row + [""] * (columns - len(row))
