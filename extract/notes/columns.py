"""Tables whose headers say what each column holds: a start, an end, a cycle, a toxicity or a reason."""

import re
from bisect import bisect_left, bisect_right

from extract.notes.model import Cell, Mention, Note, Sentence, phrase

_COLUMNS = (
    "start",
    "end",
    "unmet",
    "cycles",
    "cycle",
    "date",
    "fractions",
    "toxicity",
    "reason",
    "indication",
    "other",
)
_ROW = re.compile(r"[^\n]+|\n\s*?\n")
_RULED = re.compile(r"[^|\t]*[|\t]|[^|\t]+")
_SPACED = re.compile(r"\S+(?: \S+)*")
_TABULAR = re.compile(r"[|\t]|\S {2,}\S")


def find_cells(note: Note) -> list[Cell]:
    found: list[Cell] = []
    header: list[tuple[int, str]] = []  # each column's place in the line, and what it holds
    for row in _ROW.finditer(note.low):
        if not any(map(str.isalnum, row[0])):
            continue
        if not _TABULAR.search(row[0].strip()):
            header = []
            continue
        cells = _split(row[0])
        names = [_column(row[0][start:end]) for start, end in cells]
        if sum(map(bool, names)) >= max(2, len(names) * 0.6) and not re.search(r"\d\d|:", row[0]):
            for index, (start, end) in enumerate(cells):  # a bare "reason" after "stopped" is the reason for stopping
                names[index] = "reason" if row[0][start:end] == "reason" and "end" in names[:index] else names[index]
            header = [(start, name) for (start, _), name in zip(cells, names, strict=True)]
            continue
        ruled = "|" in row[0] or "\t" in row[0]
        for index, (start, end) in enumerate(cells if header else ()):
            if len(cells) == len(header) or (ruled and len(cells) < len(header)):
                column = header[index][1]
            else:  # some cells are empty, so only their places tell
                column = "" if ruled else min(header, key=lambda title: abs(title[0] - start))[1]
            if column not in ("", "other") and start < end:
                found.append(Cell(row.start() + start, row.start() + end, column))
    return found


def _split(row: str) -> list[tuple[int, int]]:
    if "|" not in row and "\t" not in row:
        return [cell.span() for cell in _SPACED.finditer(row)]
    spans = []
    for cell in _RULED.finditer(row.rstrip()):
        words = cell[0].rstrip("|\t ")
        spans.append((cell.start() + len(words) - len(words.lstrip()), cell.start() + len(words)))
    return spans


def _column(title: str) -> str:
    return next((name for name in _COLUMNS if phrase(f"column_{name}").whole(title.strip("*_ "))), "")


def cells_in(note: Note, sentence: Sentence) -> list[Cell]:
    first = bisect_right(note.cells, sentence.start, key=lambda cell: cell.end)
    return note.cells[first : bisect_left(note.cells, sentence.end, key=lambda cell: cell.start)]


def column_at(note: Note, sentence: Sentence, at: int) -> str:
    return next((cell.column for cell in cells_in(note, sentence) if cell.start <= at < cell.end), "")


def row_subject(note: Note, sentence: Sentence) -> list[Mention]:
    """What the row is about: its treatments, or else its first problem."""
    free = [
        m for m in sentence.mentions if column_at(note, sentence, m.start) not in ("toxicity", "reason", "indication")
    ]
    first = next((m for m in free if m.is_treatment), None) or next(iter(free), None)
    return next((group.members for group in sentence.groups if first in group.members), [])


def read_row(note: Note, sentence: Sentence) -> None:
    cells = cells_in(note, sentence)
    treatments = [m for m in row_subject(note, sentence) if m.is_treatment] if cells else []
    for cell in cells:
        count = re.fullmatch(r"(?:[a-z-]+ )?(\d\d?)(?: ?(?:/|of) ?\d\d?)?", note.low[cell.start : cell.end])
        problems = [m for m in sentence.mentions if cell.start <= m.start < cell.end and m.kind == "problem"]
        for treatment in treatments:
            if count and cell.column in ("cycle", "cycles", "fractions"):
                treatment.attributes[cell.column] = count[1]
            for problem in problems:
                harm = cell.column == "toxicity" or (cell.column == "reason" and problem.has("toxicity"))
                if harm and not problem.has("cancer"):
                    treatment.tie("caused", problem)
                if cell.column == "reason":
                    treatment.action = "stop"
                if cell.column in ("reason", "indication"):
                    treatment.tie("indication", problem, about_action=cell.column == "reason")
