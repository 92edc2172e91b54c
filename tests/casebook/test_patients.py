import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LEAST = {"answers": 0.95, "events": 0.9, "dates": 0.85, "told once": 0.9, "links": 0.7}
LEAST |= dict.fromkeys(("never asserted", "evidence", "no extra conflicts"), 1)


@pytest.mark.parametrize("folder", ["examples/casebook", "tests/casebook/patients"])
def test_keyed_patients_are_read_to_the_targets(folder, data):
    if not (data.parent / "tools" / "score-casebook").exists():
        pytest.skip("the casebook's scorer is absent")
    patients = sorted(str(key.parent) for key in (ROOT / folder).glob("*/key.json"))
    command = [sys.executable, "-m", "benchmarks.casebook", "--json", *patients]
    *complaints, scores = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout.splitlines()
    assert not complaints
    held = json.loads(scores)
    assert not {name: held[name] for name, least in LEAST.items() if held[name][0] < least * held[name][1]}
