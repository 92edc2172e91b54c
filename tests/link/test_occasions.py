def test_retellings_of_an_operation_join_its_most_precise_date(record):
    record.letter("2018-04-10")("wide local excision", "2018-04-10", laterality="left")
    record.letter("2018-05-15")("surgery", "relative 2018-04-12")
    record.letter("2020-09-09")("wide local excision", "2018")
    record.letter("2022-07-12")("wide local excision")
    assert record.told() == ["left wide local excision 2018-04-10"]


def test_operations_on_different_sides_stay_two(record):
    say = record.letter("2018-04-10")
    say("mastectomy", "2018-04-10", laterality="left")
    say("mastectomy", "2018-04-10", laterality="right")
    assert sorted(record.told()) == ["left mastectomy 2018-04-10", "right mastectomy 2018-04-10"]


def test_an_old_operation_in_a_list_is_not_the_surgery_of_last_week(record):
    say = record.letter("2020-05-10")
    say("surgery", "2020-05-03")
    say("appendicectomy")
    assert record.told() == ["surgery 2020-05-03", "appendicectomy"]


def test_scans_on_different_days_stay_apart(record):
    record.letter("2021-10-12")("CT scan", "2021-10-05")
    record.letter("2021-12-08")("CT scan", "2021-12-07")
    record.letter("2022-01-08")("CT scan", "2021-10")
    assert record.told() == ["CT scan 2021-10-05", "CT scan 2021-12-07"]


def test_results_become_a_trend_whose_value_is_the_latest(record):
    for day, value in [("2021-01-25", "9.6"), ("2021-03-24", "11.4"), ("2022-05-17", "14.1")]:
        record.coded("haemoglobin", day, value=value, unit="g/dL")
    record.letter("2021-04-02")("haemoglobin", "noted 2021-04-02", value="11.4")
    trend = record.event("haemoglobin")
    assert [each.attributes["value"] for each in trend.occurrences] == ["9.6", "11.4", "14.1"]
    assert (trend.start.iso, trend.end.iso, trend.attributes["value"]) == ("2021-01-25", "2022-05-17", "14.1")


def test_yearly_screening_is_a_series_but_the_test_that_found_a_cancer_stands_alone(record):
    for year in range(2010, 2016):
        record.coded("mammogram", f"{year}-03-01")
    record.coded("breast cancer", "2015-03-10")
    assert record.told() == ["mammogram 2010-03-01..2014-03-01", "mammogram 2015-03-01", "breast cancer 2015-03-10"]


def test_a_symptom_years_later_is_a_new_episode_but_a_chronic_disorder_is_not(record):
    for day in ("2010-01-05", "2010-02-05", "2016-07-01"):
        say = record.letter(day)
        say("back pain", f"noted {day}")
        say("hypertension", f"noted {day}")
    assert record.told() == ["back pain 2010-01-05", "hypertension 2010-01-05", "back pain 2016-07-01"]


def test_a_date_of_onset_beats_the_day_on_which_it_was_noted(record):
    record.letter("2021-01-25")("rectal bleeding", "noted 2021-01-25")
    record.letter("2021-02-04")("rectal bleeding", "2020-11")
    assert record.told() == ["rectal bleeding 2020-11"]


def test_a_symptom_that_is_later_denied_has_resolved(record):
    record.letter("2021-01-25")("rectal bleeding", "2020-11", state="active")
    record.letter("2022-05-17")("rectal bleeding", status="absent")
    assert [(e.status, e.state) for e in record.link().events] == [("occurred", "resolved"), ("absent", "unknown")]


def test_the_summariser_never_overrides_another_reader(record):
    say = record.letter("2021-01-25")
    say("cough", "2021-01-10", severity="mild")
    say("cough", "2020-12-20", severity="severe", derived=True)
    cough = record.event("cough")
    assert (cough.start.iso, cough.attributes, cough.derived) == ("2021-01-10", {"severity": "mild"}, False)


def test_an_undated_scan_with_a_new_finding_is_not_the_scan_of_last_year(record):
    record.letter("2020-09-22")("CT scan", "2020-09-15")
    say = record.letter("2022-01-14")
    say("CT scan", links=[("revealed", say("brain metastases", "noted 2022-01-14"))])
    assert record.told() == ["CT scan 2020-09-15", "CT scan 2022-01-14", "brain metastases 2022-01-14"]
