import json
import sqlite3
import stat
import zlib
from pathlib import Path

import pytest

import chronicle
from chronicle.store import database

HEADER = "Patient: Ada Marsh   DOB: 21 March 1950   Hospital No: RK1\nDate: 14 May 2020\n\n"


def events(run, options=""):
    return {event["name"]: event for event in json.loads(run(f"export {options}").stdout)["events"]}


def ids(run, options=""):
    return [patient["id"] for patient in json.loads(run(f"patients {options} --format json").stdout)]


def test_the_store_gives_the_same_report_as_the_files(run, examples):
    folder = examples / "casebook/us-colon/records"
    assert "13 read" in run(f"ingest {folder}").stdout
    assert "0 read, 13 already stored" in run(f"ingest {folder}").stdout
    assert run("report --patient 7730418 --cite").stdout == run(f"report {folder} --cite").stdout


def test_the_order_of_ingestion_changes_nothing(run, examples):
    letters = sorted((examples / "casebook/uk-breast/records").iterdir())
    for letter in reversed(letters):
        run(f"ingest {letter}")
    assert run("export").stdout == run(f"export {letters[0].parent}").stdout


def test_only_the_owner_can_open_the_store_or_its_log(run, bundle):
    run("ingest a.json", {"a.json": bundle()})
    with chronicle.open_store() as store:
        store.patients()
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in Path("store").iterdir()}
    assert modes == {"store.db": 0o600, "store.db-wal": 0o600, "store.db-shm": 0o600}


def test_an_unreadable_file_is_named_in_the_report_until_it_is_mended(run, bundle):
    result = run("ingest in", {"in/a.json": bundle(), "in/b.json": bundle(problems=["Gout"])[:150]})
    assert result.exit_code == 1
    assert "b.json" in result.stderr
    assert "b.json" in " ".join(json.loads(run("report --format json").stdout)["notices"])
    assert run("ingest in", {"in/b.json": bundle(problems=["Gout"])}).exit_code == 0
    assert "Not read" not in run("report").stdout
    assert set(events(run)) == {"asthma", "gout"}


def test_strangers_who_are_both_patient_1_are_listed_and_kept_apart(run, bundle):
    run(
        "ingest a.json b.json", {"a.json": bundle(), "b.json": bundle("1", "Cole", "Bea", "1961-01-01", None, ["Gout"])}
    )
    result = run("report --patient 1")
    assert result.exit_code == 2
    assert all(each in result.stderr for each in ids(run))
    assert set(events(run, "--patient Cole")) == {"gout"}
    run("forget --patient Cole")
    assert ids(run) == ["1"]


def test_forgetting_leaves_no_bytes_in_the_database_or_its_log(run, bundle):
    files = {f"in/{n}.json": bundle(f"p{n}", "Other", "Pat", f"19{n}-01-01") for n in range(10, 40)}
    run("ingest in", {**files, "in/zebedee.json": bundle("zq9", "Zebedee", number="ZX4471")})
    with sqlite3.connect("store/store.db") as reader:
        blobs = reader.execute("SELECT content, reading FROM sources WHERE name LIKE '%zebedee%'").fetchone()
    assert b"Zebedee" in zlib.decompress(blobs[0])
    assert run("forget --patient ZX4471").exit_code == 0
    left = b"".join(path.read_bytes() for path in Path("store").iterdir())
    reader.close()
    assert not [trace for trace in (b"zebedee", b"zx4471", b"zq9") if trace in left.lower()]
    assert not [blob for blob in blobs if blob[-40:] in left]
    assert len(ids(run)) == 30


def test_one_source_can_be_forgotten(run, bundle):
    run("ingest in", {"in/a.json": bundle(), "in/b.json": bundle(problems=["Gout"])})
    assert "a.json" in run("forget --patient 1 --source c.json").stderr
    run("forget --patient 1 --source b.json")
    assert set(events(run)) == {"asthma"}


def test_a_retraction_survives_a_reindex_and_can_be_undone(run):
    run("ingest a.txt", {"a.txt": HEADER + "She has gout and asthma."})
    assert run(f"retract {events(run)['gout']['id']}").exit_code == 0
    assert "1 read" in run("reindex").stdout
    assert set(events(run)) == {"asthma"}
    run("retract --undo")
    assert set(events(run)) == {"asthma", "gout"}


def test_reindex_reads_the_stored_bytes_again(run, bundle):
    run("ingest a.json", {"a.json": bundle()})
    Path("a.json").unlink()
    with sqlite3.connect("store/store.db") as connection:
        connection.execute("UPDATE sources SET reading = ?", (zlib.compress(b'{"name": "a.json"}'),))
    assert not events(run)
    run("reindex")
    assert set(events(run)) == {"asthma"}


def test_two_letters_with_one_file_name_keep_their_own_evidence(run):
    for folder, words in (("a", "She has gout."), ("b", "Since last year she has had asthma.")):
        run(f"ingest {folder}/letter.txt", {f"{folder}/letter.txt": HEADER + words})
    with chronicle.open_store() as store:
        history = store.history()
    places = [place for event in history.chronicle.events for place in event.evidence]
    assert sorted(history.texts[place.source][place.start : place.end] for place in places) == ["asthma", "gout"]


def test_readers_work_during_a_write_and_a_second_writer_is_told_to_wait(run, bundle, monkeypatch):
    run("ingest a.json", {"a.json": bundle()})
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    writer = sqlite3.connect("store/store.db", isolation_level=None)
    writer.execute("BEGIN IMMEDIATE")
    writer.execute("DELETE FROM sources")
    assert set(events(run)) == {"asthma"}
    result = run("ingest b.json", {"b.json": bundle("2")})
    writer.close()
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "another program is writing" in result.stderr


def test_a_full_disk_is_named_and_loses_nothing(tmp_path, bundle):
    with chronicle.open_store(tmp_path / "s.db") as store:
        store.ingest_bytes("a.json", bundle().encode())
        store._database._connection.execute("PRAGMA max_page_count = 1")
        with pytest.raises(chronicle.ChronicleError, match="disk is full"):
            store.ingest_bytes("b.json", bundle("2", problems=[f"Problem {n}" for n in range(900)]).encode())
        assert store.patient_ids() == ["1"]


def test_an_open_store_sees_what_another_program_adds(tmp_path, bundle):
    with chronicle.open_store(tmp_path / "s.db") as viewer, chronicle.open_store(tmp_path / "s.db") as writer:
        writer.ingest_bytes("a.json", bundle().encode())
        assert len(viewer.history("1").chronicle.events) == 1
        writer.ingest_bytes("b.json", bundle(problems=["Gout"]).encode())
        assert len(viewer.history("1").chronicle.events) == 2


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE mine (x)", "not a Chronicle store"),
        (f"PRAGMA application_id = {database.APPLICATION_ID}; PRAGMA user_version = 99", "a later Chronicle"),
    ],
)
def test_a_file_that_is_not_our_store_is_left_alone(run, bundle, script, cause):
    sqlite3.connect("other.db").executescript(script).connection.close()
    before = Path("other.db").read_bytes()
    assert cause in run("ingest a.json --store other.db", {"a.json": bundle()}).stderr
    assert Path("other.db").read_bytes() == before


def test_reading_before_any_ingest_says_what_to_do(run):
    result = run("report")
    assert (result.exit_code, Path("store").exists()) == (2, False)
    assert "chronicle ingest" in result.stderr
