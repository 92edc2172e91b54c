"""SIGKILL at random moments of an ingest."""

import random
import sqlite3
import subprocess
import sys
import textwrap

import chronicle

PATIENTS = 24
# Forked from one warm process, so that the kills fall within the work and not within Python's start.
KILLER = """
    import os, random, signal, sys, time
    import chronicle
    from chronicle.api import records

    records.GROUP = 3
    folder = sys.argv[1]
    for name in ("warm", "calm"):
        began = time.monotonic()
        with chronicle.open_store(f"{folder}/{name}.db") as store:
            store.ingest(f"{folder}/in")
    took, chance = time.monotonic() - began, random.Random(7)
    for trial in range(50):
        if not (child := os.fork()):
            chronicle.open_store(f"{folder}/{trial}.db").ingest(f"{folder}/in")
            os._exit(0)
        time.sleep(chance.random() * took * (trial > 0))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
"""


def contents(path):
    with sqlite3.connect(path) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return sorted(connection.iterdump())


def test_after_fifty_kills_the_store_opens_and_a_rerun_ends_equal(tmp_path, bundle):
    (tmp_path / "in").mkdir()
    chance = random.Random(1)
    for n in range(PATIENTS):
        problems = chance.sample(["Gout", "Asthma", "Migraine", "Psoriasis"], 2)
        (tmp_path / "in" / f"{n}.json").write_text(bundle(f"p{n}", born=f"19{50 + n}-01-01", problems=problems))
    subprocess.run([sys.executable, "-c", textwrap.dedent(KILLER), str(tmp_path)], check=True)
    undisturbed, interrupted = contents(tmp_path / "calm.db"), 0
    for trial in range(50):
        with chronicle.open_store(tmp_path / f"{trial}.db") as store:
            stored = store.patient_ids()
            assert all(len(store.history_of(each).chronicle.events) == 2 for each in stored[-1:])
            interrupted += len(stored) < PATIENTS
            store.ingest(tmp_path / "in")
        assert contents(tmp_path / f"{trial}.db") == undisturbed
    assert interrupted
