import gzip
import os
import subprocess
import sys

import pytest

from extract import inputs
from extract.context import Context
from extract.inputs import limits
from extract.inputs.spill import Spill

PATIENT = '{"resourceType": "Patient", "id": "p1"}'
LETTER = "Patient: Ada Quill  MRN: 4471902\nDate: 14 May 2021\n\nShe has asthma.\n"
TABLE = "patient,date,kind,name\nA1,2020-01-31,problem,asthma\n"


def test_formats_are_known_by_content_whatever_the_name(sliced):
    slices, failures = sliced({"a.txt": PATIENT, "b.dat": LETTER, "c.txt": TABLE.replace(",", "\t")})
    assert ({each.name: each.format for each in slices}, failures) == (
        {"a.txt": "fhir", "b.dat": "letters", "c.txt": "tables"},
        [],
    )


def test_clutter_is_no_patient_and_no_error(sliced):
    clutter = {
        ".DS_Store": b"\0\0\0\1Bud1",
        "Thumbs.db": b"\xd0\xcf\x11\xe0",
        "LICENSE.txt": "Use it as you like.",
        "terms.txt": "MIT\n\nPermission is hereby granted, free of charge, to any person",
        "README.md": "# The export",
        "export_log.csv": "time,level,message\n2021-01-01,INFO,started\n",
        "run42.txt": "2021-01-01 10:00:00 INFO started\n2021-01-01 10:00:01 INFO done\n",
        "log.ndjson": '{"exportId": "1"}',
        "settings.json": '{"theme": "dark"}',
        "~$letter.docx": b"\x05owner",
        "cda.xsl": "<xsl:stylesheet/>",
        "__MACOSX/._a.txt": b"\0\5",
    }
    slices, failures = sliced(clutter | {"transfer_summary.txt": LETTER, "call_log.txt": LETTER})
    assert ([each.name for each in slices], failures) == (["call_log.txt", "transfer_summary.txt"], [])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n\n", "empty"),
        ("a.txt", bytes(range(256)) * 8, "binary"),
        ("a.png", b"\x89PNG\r\n\x1a\n....", "image"),
        ("a.doc", b"\xd0\xcf\x11\xe0....", "old or password-protected"),
        ("a.zip", b"PK\x03\x04 cut short", "damaged"),
        ("a.json.gz", gzip.compress(PATIENT.encode())[:-12], "damaged"),
        ("a.json", '{"patient": "Ada"}', "not FHIR"),
        ("a.pdf", b"%PDF-1.7 cut short", "damaged"),
        ("a.rtf", b"{\\rtf1 cut short", "cut short"),
        ("a.csv", "x,y\n1,2\n", "columns are not recognised"),
    ],
)
def test_an_unreadable_file_is_named_with_its_cause_and_the_rest_is_kept(sliced, name, content, cause):
    slices, (failure,) = sliced({name: content, "good.json": PATIENT})
    assert [each.name for each in slices] == ["good.json"]
    assert failure.startswith(f"{name}: ") and cause in failure


def test_archives_are_read_in_place_and_their_paths_never_escape(sliced, zipped, tmp_path_factory):
    inner = zipped({"deep/a.json.gz": gzip.compress(PATIENT.encode())})
    slices, failures = sliced({"x.zip": zipped({"../../evil.txt": LETTER, "/abs/t.csv": TABLE, "in.zip": inner})})
    names = {"x.zip/evil.txt", "x.zip/abs/t.csv", "x.zip/in.zip/deep/a.json.gz"}
    assert ({each.name for each in slices}, failures) == (names, [])
    assert not list(tmp_path_factory.getbasetemp().rglob("evil.txt"))


def test_bombs_and_deep_nests_are_refused(sliced, zipped, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_FLOOR", limits.MB)
    zeros, nest = b"0" * (2 * limits.MB), PATIENT
    for _ in range(4):
        nest = zipped({"in.zip": nest})
    part = zipped({"a.txt": b"0" * (limits.MB // 2)})
    bombs = {
        "a.zip": zipped({"a.txt": zeros}),
        "b.gz": gzip.compress(zeros),
        "c.docx": zipped({"word/document.xml": zeros}),
        "d.zip": nest,
        "e.zip": zipped({f"{number}.zip": part for number in range(3)}),
    }
    _, failures = sliced(bombs)
    assert {failure[0] for failure in failures if "past the limit" in failure} == set("abcde")


def test_files_of_one_name_in_two_folders_stay_apart(tmp_path):
    for folder in ("one", "two"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.txt").write_text(LETTER)
    os.symlink(tmp_path / "one", tmp_path / "one" / "loop")
    found = inputs.slices([tmp_path / "two", tmp_path / "one", tmp_path / "one" / "a.txt", tmp_path / "no"], Context())
    assert [each.name for each in found] == ["no", "one/a.txt", "two/a.txt"]


def test_a_folder_with_no_records_says_so(sliced):
    assert "no patient records were found" in sliced({"README": "Nothing yet."})[1][0]


def test_a_spill_keeps_order_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("SQLITE_TMPDIR", str(tmp_path))
    script = """
import os, sys
from extract.inputs.spill import Spill
with Spill(memory=1000) as spill:
    for number in range(80):
        spill.add("ab"[number % 2], b"x" * 100_000)
    print(sum(len(items) for _, items in spill), os.listdir(sys.argv[1]))
"""
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "80 []\n"
    with Spill(memory=200) as spill:
        for number in range(9):
            spill.add("ba"[number % 2], b"%d" % number)
        assert list(spill) == [("a", [b"1", b"3", b"5", b"7"]), ("b", [b"0", b"2", b"4", b"6", b"8"])]
