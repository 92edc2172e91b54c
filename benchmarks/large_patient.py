"""One large stored patient, and one ten times as large: python -m benchmarks.large_patient"""

import random
import tempfile
import tracemalloc
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import orjson

import chronicle
from benchmarks.measure import PROGRAM, median_process, median_seconds
from grammars.concepts import lexicon

FIRST_DAY = date(1960, 1, 1)
TESTS = ("Haemoglobin", "Creatinine", "Sodium", "Potassium", "Platelets", "Albumin", "Calcium", "Bilirubin")
RESOURCES = {
    "problem": ("Condition", "code", "onsetDateTime"),
    "intervention": ("Procedure", "code", "performedDateTime"),
    "drug": ("MedicationStatement", "medicationCodeableConcept", "effectiveDateTime"),
}


def resources(scale: int, names: dict[str, list[str]], chance: random.Random) -> Iterator[dict[str, object]]:
    yield {
        "resourceType": "Patient",
        "id": "RK1",
        "name": [{"family": "Marsh", "given": ["Ada"]}],
        "birthDate": "1940-03-21",
    }
    about = {"subject": {"reference": "Patient/RK1"}}
    for n in range(600 * scale):
        kind = list(RESOURCES)[n % 3]
        resource, named, dated = RESOURCES[kind]
        day = (FIRST_DAY + timedelta(chance.randrange(23_000))).isoformat()
        # Numbered, so that ten times the resources really are ten times the events.
        name = f"{names[kind][n // 3 % 200]}{f' type {n // 600}' if n >= 600 else ''}"
        yield {
            "resourceType": resource,
            "id": f"r{n}",
            "status": "completed",
            named: {"text": name},
            dated: day,
            **about,
        }
    for n in range(1000 * scale):
        yield {
            "resourceType": "Observation",
            "id": f"o{n}",
            "status": "final",
            "code": {"text": TESTS[n % len(TESTS)]},
            "valueQuantity": {"value": round(chance.uniform(5, 150), 1), "unit": "mmol/L"},
            "effectiveDateTime": (FIRST_DAY + timedelta(n * 23 // scale)).isoformat(),
            **about,
        }


def write_record(folder: Path, scale: int) -> None:
    chance = random.Random(1)
    concepts = [c for c in lexicon().concepts.values() if not {"cancer", "generic", "routine"} & set(c.classes)]
    names = {kind: chance.sample(sorted(c.name for c in concepts if c.kind == kind), 200) for kind in RESOURCES}
    entries = [{"resource": resource} for resource in resources(scale, names, chance)]
    folder.mkdir()
    (folder / "record.json").write_bytes(orjson.dumps({"resourceType": "Bundle", "entry": entries}))
    for n in range(150 * scale):
        day = FIRST_DAY + timedelta(n * 153 // scale)
        problem, other, drug = *chance.sample(names["problem"][:30], 2), chance.choice(names["drug"][:30])
        (folder / f"letter{n}.txt").write_text(
            f"Re: Mrs Ada Marsh   DOB: 21 March 1940   Hospital No: RK1\nDate: {day:%d %B %Y}\n\nDear Doctor,\n\n"
            f"I saw Mrs Marsh in clinic today. She reports {problem}, but has no {other}. Her performance status is 1. "
            f"She continues on {drug} 10 mg daily.\n\nYours sincerely"
        )


def report(store: chronicle.Store) -> bytes:
    history = store.history("RK1")
    return history.render(history.report())


def report_afresh(path: Path) -> bytes:
    with chronicle.open_store(path) as store:
        return report(store)


def main() -> None:
    print("scale  events  again ms  afresh ms  afresh MB  command ms")
    with tempfile.TemporaryDirectory() as name:
        for scale in (1, 10):
            folder, path = Path(name) / str(scale), Path(name) / f"{scale}.db"
            write_record(folder, scale)
            with chronicle.open_store(path) as store:
                store.ingest(folder)
                events = len(store.history("RK1").chronicle.events)
                again = median_seconds(partial(report, store), times=3)
            afresh = median_seconds(partial(report_afresh, path), times=3)
            tracemalloc.start()
            report_afresh(path)
            megabytes = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            command = median_process(PROGRAM, "report", "--store", path, times=3).seconds
            print(
                f"{scale:5} {events:7} {again * 1e3:9.0f} {afresh * 1e3:10.0f} {megabytes:10.1f} {command * 1e3:11.0f}"
            )


if __name__ == "__main__":
    main()
