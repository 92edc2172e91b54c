import csv
import io
from datetime import date

import openpyxl
import pytest

import chronicle
from chronicle.core.errors import UsageError
from extract import formats
from extract.context import Context

HEADER = ["patient", "date", "kind", "name", "value", "unit", "end", "reason", "status"]
ROWS = [
    ["007", date(2019, 3, 14), "problem", "Ménière's disease", "", "", "", "", "active"],
    ["007", date(2019, 4, 2), "investigation", "Haemoglobin", 9.4, "g/dL", "", "", ""],
    ["007", date(2019, 6, 3), "drug", "Anastrozole", 1, "mg", date(2020, 2, 18), "arthralgia", "stopped"],
    ["-9007199254740993", date(2021, 5, 25), "intervention", "Mastectomy", "", "", "", "", "declined"],
]


def table(separator=",", dates="%Y-%m-%d", header=HEADER, above="", decimal=".", case=str, rows=ROWS):
    def cell(value):
        return value.strftime(dates) if isinstance(value, date) else str(value).replace(".", decimal)

    file = io.StringIO()
    lines = [[row[0], *(case(cell(value)) for value in row[1:])] for row in rows]
    csv.writer(file, delimiter=separator).writerows([header, *lines])
    return above + file.getvalue()


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def facts(found):
    return [
        (source.person.id, each.kind, each.name.lower(), each.status, each.state, each.start, each.end, each.attributes)
        for source in found
        for each in sorted(source.statements, key=lambda each: each.kind)
    ]


def test_a_plain_table_says_what_its_rows_say(sources):
    (other, bond), failures = sources({"t.csv": table()})
    assert (other.person.id, bond.person.id, failures) == ("-9007199254740993", "007", [])
    assert [(each.name, each.status) for each in other.statements] == [("mastectomy", "declined")]
    by_kind = {each.kind: each for each in bond.statements}
    assert by_kind["investigation"].attributes == {"value": "9.4", "unit": "g/dL"}
    drug = by_kind["drug"]
    assert (drug.start.iso, drug.end.iso, drug.action, drug.attributes["dose"]) == (
        "2019-06-03",
        "2020-02-18",
        "stop",
        "1 mg",
    )
    assert (drug.evidence[0].source, drug.evidence[0].pointer) == ("t.csv", "row 4")


SAVED = {
    "semicolons and decimal commas": table(";", "%d.%m.%Y", decimal=","),
    "tabs in UTF-16": table("\t").encode("utf-16"),
    "bars": table("|"),
    "Windows code page": table().encode("cp1252"),
    "byte order mark and hint": table(";", above="sep=;\n").encode("utf-8-sig"),
    "old Mac lines": table().replace("\r\n", "\r"),
    "title and empty rows": table(above="Oncology export\nRun by,the office\n\n,,,\n").replace("\r\n", "\r\n\r\n")
    + "Total: 4\n",
    "header repeated": table(rows=ROWS[:2]) + table(rows=ROWS[2:]),
    "rows repeated and reversed": table(rows=ROWS[::-1] * 2),
    "capitals": table(header=[each.upper() for each in HEADER], case=str.upper),
    "other headings": table(
        header="MRN,Event Date (dd/mm/yyyy),Type,Description,Result,Units,Stop_Date,Reason,State".split(",")
    ),
    "day first": table(dates="%d/%m/%y"),
    "month first with a time": table(dates="%m/%d/%Y 2:30 PM"),
    "month names": table(dates="%d-%b-%Y"),
    "long dates": table(dates="%A, %B %d, %Y"),
    "packed dates": table(dates="%Y%m%d"),
    "zoned times": table(dates="%Y-%m-%dT23:30:00-08:00"),
    "guarded ids": table().replace("\n007", '\n"=""007"""'),
    "nulls": table().replace(",,", ",NULL,"),
    "workbook": workbook([["Oncology export"], [], HEADER, *ROWS]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_saved_another_way_gives_the_same_events(sources, way):
    found, failures = sources({"t.csv": SAVED[way]})
    assert (facts(found), failures) == (facts(sources({"t.csv": table()})[0]), [])


def test_an_open_order_keeps_both_readings_unless_it_is_given(sources):
    files = {"t.csv": "mrn,date,diagnosis\n1,03/04/2020,gout\n"}
    assert {(each.order, each.start.iso) for each in sources(files)[0][0].statements} == {
        ("dmy", "2020-04-03"),
        ("mdy", "2020-03-04"),
    }
    assert [each.start.iso for each in sources(files, date_order="mdy")[0][0].statements] == ["2020-03-04"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,2020-02-30,problem,gout,", "row 3: a date is not one that any calendar has"),
        (",2020-01-01,problem,gout,", "row 3: it names no patient"),
        ("5.05E+18,2020-01-01,problem,gout,", "row 3: a spreadsheet has rounded"),
        ("1,2020-01-01,problem,gout, severe,active", "row 3: it has more cells"),
        ('1,2020-01-01,problem,"gout,', "row 3: a quotation mark is not closed"),
        ("1,2020-01-01,problem,gout,zz", "row 3: its status is unknown"),
        ("1,2020-01-01,zz,qqq,", "row 3: its kind is missing or unknown"),
        ("1,01/25/2020,problem,gout,", "row 2 puts the day first and row 3 the month"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_is_kept(sources, row, cause):
    (source,), (failure,) = sources({"t.csv": f"patient,date,kind,name,status\n1,25/01/2020,problem,asthma,\n{row}\n"})
    assert cause in failure and "gout" not in failure
    assert "asthma" in [each.name for each in source.statements]


def test_one_id_with_two_birth_dates_is_nobodys(sources):
    found, (failure,) = sources(
        {"t.csv": "mrn,dob,date,diagnosis\n1,1950-01-01,2020-01-01,gout\n1,1960-01-01,2020-01-01,asthma\n"}
    )
    assert found == [] and "another name or birth date" in failure


@pytest.mark.parametrize(
    ("text", "events"),
    [
        ("id,name,date,event\n1,Ada Quill,2020-01-31,asthma\n1,Ada Quill,2020-02-28,CT scan", {"asthma", "CT scan"}),
        ("patient,date,event,name\n1,2020-01-31,medication,ramipril", {"ramipril"}),
        ("patient,diagnosis,diagnosis date,surgery,surgery date\n1,gout,2019,mastectomy,2020", {"gout", "mastectomy"}),
        ("Pt #,Dx Date,Dx Code,Dx Description\n1,2020-01-31,I10,High blood pressure", {"hypertension"}),
        ("subject_id,charttime,label,valuenum\n1,2180-03-23 11:51:00,Creatinine,1.2", {"creatinine"}),
        ("PatientMRN,EventStartDate,EventCategory,EventDesc\n1,2020-01-31,Op,L mastectomy", {"mastectomy"}),
        ("patient,date,icd10\n1,2020-01-31,I10", {"hypertension"}),
        ("Patient: Ada Quill  MRN: 1\n\ndate,test,result\n2020-01-31,Na,140", {"sodium"}),
    ],
)
def test_columns_are_understood_by_their_headings_and_cells(sources, text, events):
    (source,), failures = sources({"t.csv": text})
    assert (source.person.id, {each.name for each in source.statements}, failures) == ("1", events, [])
    assert source.person.name == ("Ada Quill" if "Ada" in text else None)


def test_patients_are_never_pooled_for_want_of_a_known_heading(sources):
    rows = ",date,type,description\n1,2020-01-15,dx,asthma\n2,2020-01-15,dx,gout\n"
    assert [each.person.id for each in sources({"t.csv": f"ID{rows}"})[0]] == ["1", "2"]
    found, (failure,) = sources({"t.csv": f"Zz{rows}"})
    assert found == [] and "not recognised" in failure


def test_a_number_that_could_be_either_is_kept_as_written(sources):
    head = "patient;date;test;value\n1;2020-01-31;ferritin;1,234\n"
    values = [
        sources({"t.csv": head + more})[0][0].statements[0].attributes["value"] for more in ("", "2;2020;ferritin;9,5")
    ]
    assert values == ["1,234", "1.23"]


def test_an_end_before_its_start_is_a_conflict(tmp_path):
    (tmp_path / "t.csv").write_text("patient,date,kind,name,end\n1,2020-06-01,drug,tamoxifen,2019-01-01\n")
    assert [each.about for each in chronicle.read([tmp_path]).history(None).chronicle.conflicts] == ["dates"]


def test_a_sheet_with_a_cell_in_the_far_corner_is_refused(sliced):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(file)
    assert "past the limit" in sliced({"t.xlsx": file.getvalue()})[1][0]


def test_a_users_mapping_is_applied_and_its_slices_need_it_no_more(sliced, examples):
    files = {"visits.csv": (examples / "tables" / "visits.csv").read_bytes()}
    (piece,), _ = sliced(files, mappings=(examples / "tables" / "visits.yaml",))
    source = formats.read(piece, Context())
    assert {(each.name, each.status) for each in source.statements} == {
        ("atrial fibrillation", "occurred"), ("gout", "occurred"), ("apixaban", "occurred"), ("colchicine", "declined"),
    }  # fmt: skip


def test_a_faulty_mapping_says_where(sliced, tmp_path):
    (tmp_path / "m.yaml").write_text("name: x\ntables:\n  - columns: {pateint: Ref}\n")
    with pytest.raises(UsageError, match=r"tables\.0\.columns\.pateint"):
        sliced({"t.csv": table()}, mappings=(tmp_path / "m.yaml",))


def test_omop_names_come_from_the_concept_table_or_the_code(sliced):
    conditions = "person_id,condition_concept_id,condition_start_date,condition_source_value\n"
    conditions += "-7437341330444582833,5,2020-01-31,x\n-7437341330444582833,0,2020-01-31,I10  \n"
    (piece,), failures = sliced(
        {
            "PERSON.csv": "person_id,gender_concept_id,year_of_birth\n-7437341330444582833,8532,1950\n",
            "CONDITION_OCCURRENCE.csv": conditions,
            "CONCEPT.csv": "concept_id\tconcept_name\tvocabulary_id\tconcept_code\n"
            "5\tGout\tSNOMED\t90560007\n0\tNo matching concept\tNone\t0\n",
            "CARE_SITE.csv": "care_site_id,care_site_name\n1,Ward\n",
        }
    )
    source = formats.read(piece, Context())
    assert (source.person.id, source.person.sex, source.person.birth_date.iso) == (
        "-7437341330444582833",
        "female",
        "1950",
    )
    assert ({each.name for each in source.statements}, failures) == ({"gout", "hypertension"}, [])


@pytest.mark.parametrize(("folder", "patients"), [("omop-mimic", 6), ("synthea-csv", 27), ("mcode-csv", 3)])
def test_public_exports_are_read_whole(data, folder, patients):
    records = chronicle.read([data / "records" / folder])
    assert (len(records.patients()), records.failures) == (patients, [])


def test_day_counts_are_never_taken_for_dates(sliced):
    timeline = "PATIENT_ID\tSTART_DATE\tSTOP_DATE\tEVENT_TYPE\tAGENT\nP1\t2019\t\tTREATMENT\tTMZ\n"
    slices, (failure,) = sliced({"data_timeline_treatment.txt": timeline})
    assert slices == [] and "counts days" in failure
