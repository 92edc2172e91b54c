"""MACCROBAT, split once and for all into a part to learn from and a part to be measured on."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

Span = tuple[int, int, str]

KINDS = {
    "Sign_symptom": "problem",
    "Disease_disorder": "problem",
    "Diagnostic_procedure": "investigation",
    "Therapeutic_procedure": "intervention",
    "Medication": "drug",
}


@dataclass(frozen=True, slots=True)
class Report:
    name: str
    text: str
    labelled: list[Span]  # under the corpus's own types

    @property
    def spans(self) -> list[Span]:
        return [(start, end, KINDS[label]) for start, end, label in self.labelled if label in KINDS]


def maccrobat(folder: Path, *, held_out: bool) -> list[Report]:
    """In order of file name, the first three of every ten reports are held out."""
    paths = sorted(folder.glob("*.txt"))
    return [_report(path) for number, path in enumerate(paths) if (number % 10 < 3) == held_out]


def _report(path: Path) -> Report:
    labelled = []
    for line in path.with_suffix(".ann").read_text("utf-8").splitlines():
        if line.startswith("T"):
            label, *offsets = line.split("\t")[1].replace(";", " ").split()
            labelled.append((int(offsets[0]), int(offsets[-1]), label))
    return Report(path.name, path.read_bytes().decode(), labelled)


def overlapping(these: Iterable[Span], those: list[Span]) -> int:
    """How many of these spans overlap one of those of the same kind."""
    return sum(
        any(kind == other and start < stop and begin < end for begin, stop, other in those)
        for start, end, kind in these
    )
