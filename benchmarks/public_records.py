"""All five reports for every patient in the public coded records, checked for faulty prose and missing treatment."""

import re
import runpy
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import chronicle
from benchmarks.data import data_folder
from chronicle.api.history import History
from chronicle.core.report import Focus

SETS = ("synthea-bundles", "mcode", "ips", "epic", "bulk-ndjson", "mimic-fhir", "gp-connect", "ccda", "hl7v2")
EXPORTS = ("bulk-ndjson", "mimic-fhir")  # elsewhere each file is an example of its own
WORD_LIMIT = 400


def histories(folder: Path) -> Iterator[History]:
    for path in [folder] if folder.name in EXPORTS else sorted(path for path in folder.rglob("*") if path.is_file()):
        records = chronicle.read([path])
        for failure in records.failures:
            print("unread:", failure)
        yield from (records.history_of(id) for id in records.patient_ids())


def untold(history: History, text: str) -> list[str]:
    """The anticancer drugs and operations of which some word is missing from the text."""
    told = set(re.findall(r"\w+", text.lower()))
    treatments = (e.name for e in history.chronicle.events if e.real and {"anticancer", "surgery"} & set(e.classes))
    return [name for name in treatments if not set(re.findall(r"\w{4,}", name.lower())) <= told]


def main() -> None:
    faults = runpy.run_path(str(data_folder().parent / "tools" / "check-prose"))["faults"]
    counts = Counter[str]()
    for name in SETS:
        for history in histories(data_folder() / "records" / name):
            texts = {focus: history.render(history.report(focus=focus), "text").decode() for focus in get_args(Focus)}
            found = [f"{focus}: {fault}" for focus, text in texts.items() for fault in faults(text)]
            counts.update({"patients": 1, "with five reports free of faults": not found})
            if any(event.real and "cancer" in event.classes for event in history.chronicle.events):
                missing, words = untold(history, texts["interventions"]), len(texts["interventions"].split())
                found += [f"untold: {treatment}" for treatment in missing] + [f"{words} words"] * (words > WORD_LIMIT)
                counts.update({"with cancer": 1, "told in full within the limit": not missing and words <= WORD_LIMIT})
            for fault in found:
                print(name, history.chronicle.patient.id, fault)
    print(*(f"{int(count)} {what}" for what, count in counts.items()), sep="\n")


if __name__ == "__main__":
    main()
