"""A FHIR bundle to text, beside the fastest peer: python -m benchmarks.peer (needs Node.js and npm)."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import orjson

import chronicle
from benchmarks.data import data_folder
from benchmarks.measure import PROGRAM, median_process, median_seconds

PEER = "@imranq2/fhirpatientsummary@1.0.45"
DRIVER = Path(__file__).with_name("peer.cjs")


def to_text(bundle: Path) -> bytes:
    with chronicle.read(bundle) as records:
        history = records.history()
        return history.render(history.report())


def parse(bundle: Path) -> object:
    return orjson.loads(bundle.read_bytes())


def main() -> None:
    bundles = [
        path
        for path in sorted((data_folder() / "records/synthea-bundles").glob("*.json"))
        if b'"DocumentReference"' not in path.read_bytes()
    ]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--silent", "--no-audit", "--prefix", folder, PEER], check=True)
        print("resources  command ms  peer  warm ms  peer  parse ms  MB")
        rows = []
        for bundle in bundles:
            peer = ("node", str(DRIVER), folder, str(bundle))
            ours, theirs = median_process(PROGRAM, "report", bundle), median_process(*peer)
            warm = median_seconds(partial(to_text, bundle))
            peer_warm = float(subprocess.run([*peer, "9"], capture_output=True, check=True).stdout.splitlines()[-1])
            rows.append((ours.seconds, theirs.seconds, warm, peer_warm, median_seconds(partial(parse, bundle))))
            size = len(orjson.loads(bundle.read_bytes())["entry"])
            print(f"{size:9}", *(f"{seconds * 1000:7.0f}" for seconds in rows[-1]), f"{ours.megabytes:6.0f}")
    command, peer_command, warm, peer_warm, parsing = map(sum, zip(*rows, strict=True))
    print(f"command: {command / peer_command:.2f} of the peer's time")
    print(f"warm: {warm / peer_warm:.2f} of the peer's time, and {warm / parsing:.1f} times parsing the JSON")


if __name__ == "__main__":
    main()
