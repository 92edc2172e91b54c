"""A hospital's bulk export, ingested and reported: python -m benchmarks.hospital [PATIENTS]"""

import gzip
import re
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import orjson

from benchmarks.data import data_folder
from benchmarks.measure import PROGRAM, median_process, process

SAMPLES = (
    "mcode/jenny-m-fullBundle.json",
    "mcode/TrialMatching_Patient01.json",
    "mcode/mcode-extraction-patient-1.json",
    "ips/IPS_IG-bundle-01.json",
    "epic/US_Epic_Jan_idrefs.json",
)
NOT_EXPORTED = {"Claim", "ExplanationOfBenefit", "Composition"}
MARK = "@COPY@"


def template(sample: Path) -> dict[str, str]:
    """A sample's resources as NDJSON by type, with a mark in every id, reference and patient number."""
    entries = [
        e for e in orjson.loads(sample.read_bytes())["entry"] if e["resource"]["resourceType"] not in NOT_EXPORTED
    ]
    renamed: dict[str, str] = {}
    for number, entry in enumerate(entries):
        resource = entry["resource"]
        new = f"{resource['resourceType']}/{MARK}-{number}"
        renamed |= {entry.get("fullUrl", ""): new, f"{resource['resourceType']}/{resource.get('id')}": new}
        resource["id"] = f"{MARK}-{number}"
        if resource["resourceType"] == "Patient":
            resource["identifier"] = [{"system": "urn:example:hospital", "value": MARK}]
            # One sample has an entry about a patient of another example.
            renamed["Patient/cancer-patient-eve-anyperson"] = new
    lines: dict[str, str] = defaultdict(str)
    for entry in entries:
        text = orjson.dumps(entry["resource"]).decode()
        text = re.sub(r'(?<="reference":")[^"]+', lambda old: renamed.get(old[0], old[0]), text)
        lines[entry["resource"]["resourceType"]] += text + "\n"
    return lines


def write_export(folder: Path, patients: int) -> None:
    templates = [template(data_folder() / "records" / name) for name in SAMPLES]
    folder.mkdir()
    with ExitStack() as stack:
        kinds = {kind for each in templates for kind in each}
        files = {kind: stack.enter_context(gzip.open(folder / f"{kind}.ndjson.gz", "wt", 1)) for kind in kinds}
        for number in range(patients):
            for kind, lines in templates[number % len(templates)].items():
                files[kind].write(lines.replace(MARK, f"h{number}"))


def main(patients: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for size, counts in ((100, (1,)), (patients, (1, 2))):
            write_export(work / f"export{size}", size)
            for workers in counts:
                store, out = work / f"{size}-{workers}.db", work / f"out{size}-{workers}"
                steps = {"ingest": ("ingest", work / f"export{size}"), "batch": ("batch", "--out", out)}
                for step, arguments in steps.items():
                    cost = process(PROGRAM, *arguments, "--store", store, "--workers", workers)
                    rate = size / cost.seconds
                    print(f"{size} patients, {workers} workers, {step}: {rate:.0f} a second, {cost.megabytes:.0f} MB")
                if len(list(out.glob("*.txt"))) != size:
                    sys.exit("the number of reports is not the number of patients")
            one = median_process(PROGRAM, "report", "--store", store, "--patient", "h5")
            megabytes = store.stat().st_size / 1e6
            print(f"{size} patients: store {megabytes:.0f} MB, one report {one.seconds * 1000:.0f} ms", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 22_500)
