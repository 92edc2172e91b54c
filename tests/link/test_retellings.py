"""Later letters retell a story vaguely, or wrongly."""

from datetime import date


def test_a_booked_day_dates_what_is_later_told_as_done_but_only_roughly(record):
    record.letter("2019-04-02")("goserelin", "2019-04-16", status="planned")
    record.letter("2019-09-16")("goserelin", state="active", action="continue")
    assert record.event("goserelin").start.label == "about April 2019"


def test_a_regimen_and_its_drugs_share_the_better_dates(record):
    record.letter("2020-07-29")("paclitaxel", "2020-04-08", "2020-07-29")
    record.letter("2020-07-29", "note")("carboplatin")
    record.letter("2023-06-06")("carboplatin-paclitaxel", "2020-04", "2020-07")
    assert "carboplatin-paclitaxel 2020-04-08..2020-07-29" in record.told()
    assert "carboplatin 2020-04-08" in record.told()


def test_a_later_phase_does_not_take_its_regimens_start(record):
    say = record.letter("2018-10-01")
    say("AC-T", "2018-05-24", "2018-09-06")
    say("paclitaxel")
    assert record.event("paclitaxel").start is None
    assert ("paclitaxel", "part_of", "AC-T", "inferred") in record.relations()


def test_the_last_cycle_says_more_than_a_vague_end(record):
    say = record.letter("2023-06-20")
    for cycle, day in enumerate(("2023-05-09", "2023-05-30", "2023-06-20"), 1):
        say("docetaxel", day, cycle=str(cycle), cycles="3")
    record.letter("2024-03-14")("chemotherapy", end="2023", action="complete")
    assert record.told() == ["docetaxel 2023-05-09..2023-06-20"]


def test_chemoimmunotherapy_is_the_regimen_of_that_time(record):
    record.letter("2022-02-16")("R-CHOP", "2022-02-16")
    record.letter("2022-07-27")("chemoimmunotherapy", "2022-02-16", "2022-06-01")
    assert record.told() == ["R-CHOP 2022-02-16..2022-06-01"]


def test_an_option_that_was_taken_is_told_once(record):
    say = record.letter("2021-10-07")
    say("FLOT", status="hypothetical")
    say("nivolumab", status="hypothetical")
    record.letter("2021-10-20")("FLOT", "2021-10-20")
    assert record.told() == ["hypothetical nivolumab", "FLOT 2021-10-20"]


def test_refusing_chemotherapy_cancels_the_regimen_planned_in_that_letter(record):
    say = record.letter("2022-03-09")
    say("FLOT", status="planned")
    say("chemotherapy", status="declined")
    assert record.told() == ["declined chemotherapy"]


def test_a_diagnosis_raised_and_then_denied_in_one_letter_is_not_asserted(record):
    say = record.letter("2021-08-09")
    say("pulmonary embolism", "noted 2021-08-09")
    say("deep vein thrombosis", "2015")
    say("pulmonary embolism", "noted 2021-08-09", status="absent")
    say("deep vein thrombosis", "noted 2021-08-09", status="absent")
    assert [event.name for event in record.link().events if event.real] == ["deep vein thrombosis"]


def test_a_melanomas_re_excision_is_its_wide_local_excision(record):
    say = record.letter("2019-12-17")
    say("melanoma", "2019-11")
    say("wide local excision", "2019-12-17")
    record.letter("2020-01-22")("re-excision", "relative 2019-12")
    assert record.told() == ["melanoma 2019-11", "wide local excision 2019-12-17"]


def test_metastases_keep_to_their_organ_and_list_their_sites(record):
    say = record.letter("2023-01-17")
    say("bone metastases", "2023-01-17", site="lumbar spine")
    say("bone metastases", "2023-01-17", site="rib", laterality="left")
    record.letter("2023-02-07")("recurrence", "2023-01", site="bone and para-aortic lymph node")
    assert record.event("bone metastases").attributes == {"site": "lumbar spine and rib"}


def test_stage_four_belongs_to_the_distant_relapse(record):
    record.letter("2019-12-01")("melanoma", "2019-11", stage="IIIC")
    record.letter("2021-04-28")("nodal recurrence", "2021-04-19")
    say = record.letter("2022-06-15")
    say("lung metastases", "2022-05-31")
    say("melanoma", stage="IV")
    assert record.event("lung metastases").attributes["stage"] == "IV"
    assert "stage" not in record.event("nodal recurrence").attributes


def test_a_past_cancer_of_the_other_side_keeps_its_date_and_treatment(record):
    say = record.letter("2010-01-16")
    say("breast cancer", "noted 2010-01-16", laterality="right")
    say("invasive ductal carcinoma", "2010-01-03")
    for _ in range(4):
        say("fever", status="absent")
    say("breast cancer", "2001")
    say("mastectomy", laterality="left")
    say("chemotherapy")
    say = record.letter("2010-02-01")
    say("breast cancer", "noted 2010-02-01", laterality="right")
    say("breast cancer", laterality="left", stage="IIB")
    record.letter("2010-03-25")("doxorubicin", status="planned")
    record.letter("2010-05-08")("doxorubicin", "noted 2010-05-08", cycle="3")
    told = record.told()
    assert told[:2] == ["left breast cancer 2001", "right invasive ductal carcinoma 2010-01-03"]
    assert ("chemotherapy", "indication", "breast cancer", "inferred") in record.relations()
    assert ("doxorubicin", "indication", "invasive ductal carcinoma", "inferred") in record.relations()


def test_a_relapse_does_not_excuse_a_lower_stage_or_another_gleason_score(record):
    record.letter("2019-03-13")("prostate cancer", "2019-03-06", gleason="4+5", stage="IIIC")
    record.letter("2023-01-17")("bone metastases", "2023-01-17")
    record.letter("2023-02-07")("prostate cancer", gleason="3+4", stage="IIIA")
    assert [conflict.about for conflict in record.link().conflicts] == ["gleason", "stage"]


def test_two_accounts_of_a_finished_course_conflict(record):
    record.letter("2019-09-16")("radiotherapy", "2019-08-19", "2019-09-16", dose="60 Gy", fractions="20")
    record.letter("2021-01-01")("radiotherapy", dose="74 Gy", fractions="37")
    assert record.conflicts() == [
        "The course of radiotherapy is given as 60 Gy in 20 fractions in the letter of 16 September 2019, "
        "but as 74 Gy in 37 fractions in the letter of 1 January 2021."
    ]


def test_a_letter_that_knows_the_day_of_the_operation_does_not_dispute_it(record):
    record.letter("2020-03-05")("laparotomy", "2020-03-05")
    say = record.letter("2020-03-18")
    say("surgery", "2020-03-05")
    say("laparotomy", "2020-03-14")
    assert record.conflicts() == []


def test_the_heading_of_the_letter_that_ends_a_course_does_not_reopen_it(record):
    say = record.letter("2023-11-03")
    say("carboplatin", state="active", action="continue")
    say("carboplatin", "2023-06-14", action="start")
    say("carboplatin", end="2023-11-01", action="complete")
    assert record.told() == ["carboplatin 2023-06-14..2023-11-01"]


def test_one_letters_wrong_side_is_a_conflict_and_not_a_second_operation(record):
    say = record.letter("2015-09-13")
    say("breast cancer", "2015-08-13")
    say("total mastectomy", "2015-09-08", laterality="right")
    record.letter("2020-11-09")("mastectomy", "2015-09", laterality="left")
    assert record.told()[1:] == ["right total mastectomy 2015-09-08"]
    assert record.conflicts() == [
        "The side of the total mastectomy is given as right in the letter of 13 September 2015, "
        "but as left in the letter of 9 November 2020."
    ]


def test_a_letter_that_names_both_sides_tells_of_two_operations(record):
    say = record.letter("2015-09-13")
    say("breast cancer", "2015-08-13")
    say("mastectomy", "2015-09-08", laterality="right")
    say = record.letter("2020-11-09")
    say("mastectomy", laterality="right")
    say("mastectomy", laterality="left")
    assert record.told()[1:] == ["right mastectomy 2015-09-08", "left mastectomy"]


def test_the_first_count_of_a_finished_course_stands(record):
    record.letter("2022-03-01")("R-CHOP", "2021-09-28", "2022-01-11", cycles="6")
    record.letter("2023-08-22")("R-CHOP", cycles="8")
    assert record.event("R-CHOP").attributes["cycles"] == "6"
    assert [conflict.about for conflict in record.link().conflicts] == ["cycles"]


def test_a_regimen_named_later_spans_the_drugs_that_began_together(record):
    say = record.letter("2020-07-21")
    say("carboplatin", "2020-04-07", "2020-07-21")
    say("paclitaxel", "2020-04-07", "2020-07-21")
    record.letter("2022-03-17")("carboplatin-paclitaxel", "2020-07")
    assert "carboplatin-paclitaxel 2020-04-07..2020-07-21" in record.told()


def test_the_same_number_of_nodes_examined_is_the_same_operation(record):
    record.letter("2019-06-26")("rectal cancer", "2019-01", nodes="0 of 17")
    record.letter("2019-11-16")("stoma reversal", "2019-11-12")
    record.letter("2022-07-05")("rectal cancer", nodes="3 of 17")
    assert [conflict.about for conflict in record.link().conflicts] == ["nodes"]


def test_stage_four_said_of_the_diagnosis_conflicts_despite_a_relapse(record):
    record.letter("2019-03-05")("Hodgkin lymphoma", "2019-02", stage="IIA")
    record.letter("2020-11-10")("recurrence", "2020-11-10")
    record.letter("2021-03-12")("Hodgkin lymphoma", "2019-02", stage="IVB")
    assert [conflict.about for conflict in record.link().conflicts] == ["stage"]


def test_growing_metastases_are_not_new_ones(record):
    say = record.letter("2022-03-10")
    say("gastric cancer", "2022-03-08")
    say("liver metastases", "2022-03-10")
    say = record.letter("2023-06-16")
    say("disease progression", "2023-06-07")
    say("liver metastases", "2023-06-07")
    assert record.told()[1:] == ["liver metastases 2022-03-10", "disease progression 2023-06-07"]


def test_a_planned_tablet_is_confirmed_by_its_end_years_later(record):
    record.letter("2017-03-14")("exemestane", "2017-03-28", status="planned")
    record.letter("2020-11-09")("exemestane", end="2020-10", action="stop")
    assert record.told() == ["exemestane 2017-03..2020-10"]


def test_two_operations_miscopied_together_are_one_conflict(record):
    for written, day in (("2020-08-07", "2020-07-28"), ("2021-08-10", "2020-09-28")):
        say = record.letter(written)
        say("radical cystectomy", day)
        say("laparotomy", day)
    assert record.told() == ["laparotomy 2020-07-28", "radical cystectomy 2020-07-28"]
    assert [text[:34] for text in record.conflicts()] == ["The date of the radical cystectomy"]


def test_an_addendums_biopsy_is_the_one_in_the_report(record):
    say = record.letter("2020-09-11")
    say("needle biopsy", "2020-09-11")
    added = say("biopsy", "2020-09-17")
    record.files["letter 2020-09-11.txt"][0][-1] = added.model_copy(update={"recorded": added.start})
    assert record.told() == ["needle biopsy 2020-09-11"]


def test_a_southern_winter_is_no_second_course(record):
    record.letter("2021-08-06")("cisplatin", "2021-06-21", "2021-07-26")
    said = record.letter("2022-03-16")("cisplatin", "2022-01")
    winter = {"earliest": date(2021, 12, 1), "latest": date(2022, 2, 28), "label": "winter 2021/22"}
    record.files["letter 2022-03-16.txt"][0][0] = said.model_copy(
        update={"start": said.start.model_copy(update=winter)}
    )
    assert record.told() == ["cisplatin 2021-06-21..2021-07-26"]


def test_a_southern_winter_is_no_second_operation_and_no_conflict(record):
    record.letter("2021-09-02")("mastectomy", "2021-08-31", laterality="left")
    said = record.letter("2022-04-12")("mastectomy", "2022-01")
    winter = said.start.model_copy(update={"earliest": date(2021, 12, 1), "label": "winter 2021/22"})
    record.files["letter 2022-04-12.txt"][0][0] = said.model_copy(update={"start": winter})
    assert (record.told(), record.conflicts()) == (["left mastectomy 2021-08-31"], [])


def test_tc_is_a_regimen_only_where_it_has_cycles(record):
    record.letter("2019-01-01")("TC")
    assert record.told() == []
    record.letter("2019-06-01")("TC", cycles="4")
    assert record.told() == ["TC"]


def test_of_two_sides_the_one_written_first_stands(record):
    record.letter("2022-02-08")("lung cancer", "noted 2022-02-08", laterality="left")
    record.letter("2023-02-28")("lung cancer", "2022-01", laterality="right")
    assert record.event("lung cancer").attributes["laterality"] == "left"


def test_clear_margins_later_called_involved_conflict(record):
    record.letter("2016-05-02")("prostate cancer", "2016-03-03", margins="clear")
    record.letter("2018-10-16")("lymph node metastases", "2018-10-16")
    record.letter("2019-03-01")("prostate cancer", margins="involved")
    assert [conflict.about for conflict in record.link().conflicts] == ["margins"]


def test_a_nodal_recurrence_is_the_nodal_metastases(record):
    record.letter("2019-08-08")("endometrial cancer", "2019-06")
    record.letter("2021-09-14")("lymph node metastases", "2021-09-14")
    record.letter("2023-01-24")("nodal recurrence")
    assert record.told()[1:] == ["lymph node metastases 2021-09-14"]


def test_one_letters_thrombosis_is_one_however_its_site_is_put(record):
    say = record.letter("2022-01-27")
    for site in ("arm", "axilla"):
        say("deep vein thrombosis", "noted 2022-01-27", laterality="left", site=site)
    assert record.told() == ["left deep vein thrombosis 2022-01-27"]


def test_undated_past_treatment_is_placed_by_its_first_telling(record):
    for day in ("2010-01-16", "2010-05-08"):
        record.letter(day)("chemotherapy")
    assert record.event("chemotherapy").last_confirmed.iso == "2010-01-16"
