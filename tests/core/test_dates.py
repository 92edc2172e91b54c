from datetime import date

import pytest

from chronicle.core.dates import PartialDate


@pytest.mark.parametrize("text", ["2018", "2020-02", "2018-04-10"])
def test_a_date_stays_as_vague_as_it_was(text):
    assert PartialDate.parse(text).iso == text


def test_a_month_spans_its_days():
    february = PartialDate.parse("2020-02")
    assert (february.earliest, february.latest) == (date(2020, 2, 1), date(2020, 2, 29))


def test_a_time_zone_never_moves_the_day():
    assert PartialDate.parse("2022-11-06T23:52:00-11:00").iso == "2022-11-06"


@pytest.mark.parametrize("text", ["2021-02-30", "0000", "21-03", "", None, 2018])
def test_what_is_no_date_is_none(text):
    assert PartialDate.parse(text) is None


def test_a_day_within_a_year_is_neither_before_nor_after_it():
    year, day = PartialDate.of(2018), PartialDate.of(2018, 4, 10)
    assert year.overlaps(day)
    assert not year.before(day)
    assert not day.before(year)
