"""Five ways of writing a SOAP note, scored on ACI-Bench validation; or with --speed, what one whole visit costs."""

import argparse
import json
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from benchmarks.data import data_folder
from benchmarks.measure import PROGRAM, process
from benchmarks.summary_check import TUNING_VISITS
from neural import models
from neural.evaluation.systems import SYSTEMS, measured, table
from neural.generation.writer import Search, Written, writer
from neural.training.pairs import read_rows


class Remembered:
    """A writer that keeps its texts in a file, because writing them all takes most of an hour on a CPU."""

    def __init__(self, model: str, file: Path) -> None:
        self.name, self._model, self._file = Path(model).name, model, file

    def write(self, instruction: str, texts: Sequence[str], search: Search) -> list[Written]:
        self._file.touch()
        rows = map(json.loads, self._file.read_text().splitlines())
        known = {
            text: Written(*written) for name, told, text, *written in rows if (name, told) == (self.name, instruction)
        }
        if new := [text for text in texts if text not in known]:
            known |= zip(new, writer(self._model).write(instruction, new, search), strict=True)
            with self._file.open("a") as file:
                for text in new:
                    print(json.dumps([self.name, instruction, text, known[text].text, known[text].ending]), file=file)
        return [known[text] for text in texts]


def speed(dialogues: Sequence[str], folder: Path) -> None:
    """Whole processes, loading included."""
    for name in models.ESSENTIAL:
        models.locate(name)  # or the extractive note would be timed
    ordered = sorted(dialogues, key=len)
    for name, dialogue in (("median", ordered[len(ordered) // 2]), ("longest", ordered[-1])):
        (folder / "visit.txt").write_text(dialogue, encoding="utf-8")
        cost = process(PROGRAM, "soap", folder / "visit.txt")
        print(f"{name} visit, {len(dialogue.split())} words: {cost.seconds:.0f} s, {cost.megabytes / 1024:.1f} GB")


def main(scratch: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--system", action="append", choices=SYSTEMS)
    parser.add_argument("--held-out", action="store_true", help="leave out the visits that the check was tuned on")
    parser.add_argument("--cache", type=Path, default=scratch / "written.jsonl", help="delete it after retraining")
    options = parser.parse_args()
    visits = [(row["dialogue"], row["note"]) for row in read_rows(data_folder() / "text/aci-bench/valid.csv")]
    if options.speed:
        return speed([dialogue for dialogue, _ in visits], scratch)
    rows = []
    for system in options.system or SYSTEMS:
        model = partial(Remembered, "writer" if system == "base" else str(models.SOAP_ADAPTER), options.cache)
        rows.append(measured(system, visits[TUNING_VISITS * options.held_out :], model, "scorer"))
        del rows[-1]["seconds"]  # remembered texts take no time
    print(table(rows))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
