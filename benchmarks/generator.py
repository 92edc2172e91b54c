"""From a linked Chronicle to text, for each public FHIR patient and view: python -m benchmarks.generator"""

import statistics
from functools import partial
from typing import get_args

import chronicle
from benchmarks.data import data_folder
from benchmarks.measure import median_seconds
from chronicle.api.history import History
from chronicle.core.report import Focus


def written(history: History, focus: Focus) -> bytes:
    return history.render(history.report(focus=focus), "text")


def main() -> None:
    folder = data_folder() / "records"
    sets = [chronicle.read([folder / name], neural="off") for name in ("synthea-bundles", "ips", "epic", "mimic-fhir")]
    histories = [records.history_of(person.id or "") for records in sets for person in records.patients()]
    print(f"{len(histories)} patients, of up to {max(len(history.chronicle.events) for history in histories)} events")
    for focus in get_args(Focus):
        words = [len(written(history, focus).split()) for history in histories]
        times = [1000 * median_seconds(partial(written, history, focus)) for history in histories]
        print(
            f"{focus:15} median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms;"
            f" median {statistics.median(words):.0f} words, longest {max(words)}"
        )


if __name__ == "__main__":
    main()
