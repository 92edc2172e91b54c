import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client

import chronicle
from chronicle.api.batch import file_name


@pytest.fixture
def export(bundle):
    return {f"in/{n}.json": bundle(f"p{n}", born=f"19{10 + n}-01-01") for n in range(60)}


def reports(folder):
    return {path.name: path.read_text() for path in Path(folder).glob("p*.txt")}


def test_local_workers_write_what_one_process_writes(run, export):
    assert "60 written" in run("batch in --out two --workers 2", export).stdout
    run("batch in --out one --workers 1")
    assert reports("two") == reports("one")
    assert reports("two")["p7.txt"] == run("report in --patient p7").stdout
    assert stat.S_IMODE(Path("two/p7.txt").stat().st_mode) == 0o600


def test_a_rerun_writes_only_what_is_missing_or_out_of_date(run, export, bundle):
    run("ingest in", export)
    run("batch --out out --workers 1")
    Path("out/p1.txt").unlink()
    run("ingest more.json", {"more.json": bundle("p2", born="1912-01-01", problems=["Gout"])})
    assert "2 written, 58 up to date" in run("batch --out out --workers 1").stdout
    assert "gout" in reports("out")["p2.txt"].lower()
    assert "60 written" in run("batch --out out --workers 1 --focus problems").stdout


def test_one_bad_record_is_listed_and_stops_nothing(run, export):
    result = run("batch in --out out --workers 1", {**export, "in/bad.json": export["in/1.json"][:99]})
    assert (result.exit_code, len(reports("out"))) == (1, 60)
    assert "bad.json" in Path("out/_failures.txt").read_text()


def test_file_names_are_safe_and_distinct_whatever_the_id():
    hostile = ["../../etc/x", "a/b", "a-b", "A-b", "CON", "con", "..", "", "x" * 999, "é\n", "-rf", "_failures"]
    names = [file_name(each, "text") for each in hostile]
    assert len({name.lower() for name in names}) == len(hostile)
    assert all(Path(name).name == name and name[0].isalnum() and len(name) < 80 for name in names)
    assert "con.txt" not in names


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two worker processes, with nothing to restart them."""
    dask, address = [sys.executable, "-m", "dask"], tmp_path / "scheduler.json"
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    shared += ["--scheduler-file", str(address)]
    worker = [*dask, "worker", "--no-nanny", "--nthreads", "1", "--local-directory", str(tmp_path / "dask")]
    with (tmp_path / "cluster.log").open("w") as log:
        processes = [subprocess.Popen([*dask, "scheduler", "--port", "0", *shared], stderr=log)]
        try:
            deadline = time.monotonic() + 120
            while not address.exists() and time.monotonic() < deadline:
                time.sleep(0.1)
            processes += [subprocess.Popen([*worker, *shared], stderr=log) for _ in range(2)]
            with Client(scheduler_file=str(address), timeout=120, set_as_default=False) as client:
                client.wait_for_workers(2, timeout=120)
                found = client.scheduler.address
            yield found, processes[1:]
        finally:
            for process in processes:
                process.kill()
                process.wait()


def test_a_killed_worker_loses_no_report_and_doubles_none(run, export, cluster, tmp_path):
    address, workers = cluster
    assert "60 read" in run(f"ingest in --scheduler {address}", export).stdout

    def kill_one(outcome):
        if outcome.written == 10:
            workers[0].kill()

    with chronicle.open_store() as store:
        outcome = chronicle.batch(store, "out", scheduler=address, progress=kill_one)
    assert workers[0].wait(30) == -9
    assert (outcome.written, outcome.failures) == (60, [])
    run("batch in --out calm --workers 1")
    assert reports("out") == reports("calm")
    assert "Marsh" not in (tmp_path / "cluster.log").read_text()
