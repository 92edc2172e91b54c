"""A damaged file gives a result or a clear failure, and never a traceback."""

import gzip
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.printing import PRINTERS
from chronicle.core.errors import UnreadableError
from extract import formats
from extract.context import Context

LETTER = (
    "Re: QUILL, Ada (Mrs) | MRN 4471902 | DOB 23/06/50\nDate: 14 May 2021\n"
    "\nDear Dr Marsh,\n\nShe has had asthma since 2018.\n"
)
TABLE = (
    "patient,dob,date,kind,name,value,unit,end,reason,status\n1,1950,14/03/2019,problem,C50.9,,,,,active\n"
    '1,1950,02/04/2019,test,"Hb",9.4,g/dL,,,\n1,1950,03/06/2019,drug,tamoxifen,20,mg,2020,gout,stopped\n'
)
OMOP = "person_id,year_of_birth,month_of_birth,death_date\n1,1950,2,2020-01-31\n"


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in TABLE.splitlines():
        book.active.append(line.split(","))
    book.save(file)
    return file.getvalue()


SAMPLES = {
    **{f"a{suffix}": printer(LETTER, "Page header") for suffix, printer in PRINTERS.items()},
    "a.txt": LETTER.encode(),
    "a.vtt": b"WEBVTT\n\n00:01.000 --> 00:02.000\n<v Patient>I have a cough.\n",
    "a.csv": TABLE.encode(),
    "omop.csv": OMOP.encode(),
    "a.csv.gz": gzip.compress(TABLE.encode(), mtime=0),
    "a.xlsx": workbook(),
}
PIECES = [b"", b'"', b",", b"\n", b"\0", b"\xff", b"9", b"-", b"<", b"{", b"}", b"\\", b"|", b"e999", b"/"]
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 1, 9, 10**6]), st.sampled_from(PIECES)), min_size=1, max_size=4
)


def damaged(data, edits):
    for place, length, piece in edits:
        at = int(place * len(data))
        data = data[:at] + piece + data[at + length :]
    return data


def outcome(sliced, files):
    slices, failures = sliced(files)
    for piece in slices:
        try:
            formats.read(piece, Context())
        except UnreadableError as error:
            failures.append(str(error))
    assert slices or failures
    assert all("\n" not in failure and "Quill" not in failure for failure in failures)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=25)
@given(edits=EDITS)
def test_damaged_bytes(sliced, name, edits):
    outcome(sliced, {name: damaged(SAMPLES[name], edits)})


@pytest.mark.parametrize(("name", "part"), [("a.docx", "word/document.xml"), ("a.xlsx", "xl/worksheets/sheet1.xml")])
@settings(max_examples=15)
@given(edits=EDITS)
def test_damage_inside_an_office_file(sliced, zipped, name, part, edits):
    with zipfile.ZipFile(io.BytesIO(SAMPLES[name])) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    outcome(sliced, {name: zipped(parts | {part: damaged(parts[part], edits)})})


@given(edits=EDITS)
def test_a_damaged_archive(sliced, zipped, edits):
    outcome(sliced, {"a.zip": damaged(zipped({"a.csv": TABLE, "b/c.csv": OMOP}), edits)})
