"""Score keyed patients with the casebook's own scorer, in one process: python -m benchmarks.casebook [FOLDER...]"""

import json
import runpy
import sys
from functools import cache
from pathlib import Path
from typing import Any

import chronicle
from benchmarks.data import data_folder

CASEBOOK = Path(__file__).parent.parent / "examples" / "casebook"


@cache
def outputs(records: Path) -> dict[str, Any]:
    """What `chronicle brief` and `chronicle export` print. A file that fails costs its answers, and is named."""
    read = chronicle.read([records])
    for failure in read.failures:
        print(f"{records.parent.name}: not read: {failure}")
    patients = read.patients()
    if len(patients) != 1:
        print(f"{records.parent.name}: {len(patients)} patients were found, so the command would have refused")
    history = max((read.history_of(patient.id or "") for patient in patients), key=lambda h: len(h.chronicle.events))
    return {"brief": json.loads(history.render(history.brief(), "json")), "export": json.loads(history.export("json"))}


def main() -> None:
    scorer = data_folder().parent / "tools" / "score-casebook"
    if not scorer.is_file():
        sys.exit(f"{scorer}: the casebook's scorer is absent; it is published beside the data")
    score = runpy.run_path(str(scorer))["main"]
    score.__globals__["run"] = lambda command, records: outputs(records)[command]
    folders = [Path(argument) for argument in sys.argv[1:] if argument != "--json"]
    score(folders or sorted(key.parent for key in CASEBOOK.glob("*/key.json")), "--json" in sys.argv)


if __name__ == "__main__":
    main()
