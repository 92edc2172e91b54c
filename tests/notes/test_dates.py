import pytest

from chronicle.core.dates import PartialDate


def iso(date):
    return date.iso if date else None


@pytest.mark.parametrize(
    ("text", "words", "start", "end"),
    [
        ("She had radiotherapy for back pain on 23/06/2022.", "radiotherapy", "2022-06-23", None),
        ("She had radiotherapy, 8 Gy, on 09/11/2020 for hip pain.", "radiotherapy", "2020-11-09", None),
        ("Hepatectomy was complicated by ileus on 06/04/2023.", "ileus", "2023-04-06", None),
        ("On 10 April 2018 she had a mastectomy and axillary clearance.", "clearance", "2018-04-10", None),
        ("He presented in March 2019 with a three-month history of cough.", "cough", "2018-12", None),
        ("Six weeks of worsening back pain.", "back pain", "2024-05", None),
        ("Oncology history:\n- 3/2021: sigmoid colectomy\n- 11/2022: FOLFIRI", "folfiri", "2022-11", None),
        ("12/03/2020 | Colonoscopy\n04/2020 | Chemoradiotherapy", "chemoradio", "2020-04", None),
        ("Tamoxifen\t20 mg\t01/02/2015\t15/03/2018", "tamoxifen", "2015-02-01", "2018-03-15"),
        ("He received R-CHOP between March and July 2020.", "r-chop", "2020-03", "2020-07"),
        ("She was well until August 2021, when she developed back pain.", "back pain", "2021-08", None),
        ("The cancer recurred in the chest wall in 2017 and in the lungs in 2020.", "lungs", "2020", None),
        ("Tamoxifen was stopped in 2021.", "tamoxifen", None, "2021"),
        ("She has had radiotherapy. It began on 08/10/2018.", "radiotherapy", "2018-10-08", None),
        ("Docetaxel: C1 23/08/2021, C6 06/12/2021 - course complete.", "docetaxel", "2021-08-23", None),
        ("Docetaxel: C1 23/08/2021, C6 06/12/2021 - course complete.", "c6", None, "2021-12-06"),
        ("Technique: radiosurgery\nDates: 31/01/2022 - 04/02/2022", "radiosurgery", "2022-01-31", "2022-02-04"),
        ("Disease progression in the liver was seen in June 2023.", "progression", "2023-06", None),
    ],
)
def test_a_time_goes_to_the_mention_that_it_dates(read, text, words, start, end):
    statement = read(text)[words]
    assert (iso(statement.start), iso(statement.end)) == (start, end)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I saw him today following his hemicolectomy.", "hemicolectomy"),
        ("She has a history of pulmonary embolism.", "embolism"),
        ("PMH: asthma, appendicectomy 2010", "asthma"),
        ("In 2015 she had a mastectomy. She developed a seroma.", "seroma"),
    ],
)
def test_an_old_event_retold_without_a_date_gets_none(read, text, words):
    assert read(text)[words].start is None


@pytest.mark.parametrize(
    "text", ["Compared with 3 January 2024, there is more ascites.", "Ascites, next appointment 12 July 2024."]
)
def test_a_stray_date_dates_nothing(read, text):
    assert read(text)["ascites"].start == PartialDate.of(2024, 6, 20, "noted")


def test_each_entry_of_a_log_has_its_own_day(read):
    log = read(
        "20/06/24 C1D1 FEC given.\n\n11/07/24 C2D1 FEC. c/o nausea.\n\nADDENDUM 15/07/2024: CT yesterday was clear."
    )
    assert [(s.action, s.start.iso) for s in log.all("FEC")] == [("start", "2024-06-20"), ("continue", "2024-07-11")]
    assert log["nausea"].recorded.iso == "2024-07-11"
    assert log["CT"].start.iso == "2024-07-14"


def test_a_current_drug_is_active_with_no_start(read):
    drug = read("Medication: ramipril 5 mg od")["ramipril"]
    assert (drug.state, drug.action, drug.start) == ("active", "continue", None)


def test_an_unsettled_order_gives_both_readings(read):
    readings = read("Mastectomy 03/04/2018. Has asthma.", order=None)
    assert {(s.order, s.start.iso) for s in readings.all("mastectomy")} == {
        ("dmy", "2018-04-03"),
        ("mdy", "2018-03-04"),
    }
    assert [s.order for s in readings.all("asthma")] == [None]


def test_an_undated_document_dates_only_what_it_dates_itself(read):
    undated = read("Mastectomy in 2018. She has had a cough for three weeks.", date=None)
    assert (undated["mastectomy"].start.iso, undated["cough"].start) == ("2018", None)


def test_a_discharge_summary_gives_its_admission(read):
    text = "Admitted: 14/06/2024\nPrimary diagnosis: pneumonia"
    summary = read(text, type="discharge summary", admitted=PartialDate.of(2024, 6, 14))
    assert ("2024-06-14", "2024-06-20") in {(s.start.iso, iso(s.end)) for s in summary.all("admitted")}
    assert summary.related("admitted", "indication", "pneumonia")


def test_a_bare_cycle_belongs_to_the_regimen_named_above(read):
    log = read("20/06/24 Cycle 1 FOLFOX.\n04/07/24 Cycle 2 not given.\n11/07/24 Cycle 2 given, course complete.")
    assert [(s.name, s.status, s.action) for s in log.all("cycle 2")] == [
        (log["folfox"].name, "not_done", None),
        (log["folfox"].name, "occurred", "complete"),
    ]
    assert log.all("cycle 2")[1].end.iso == "2024-07-11"
