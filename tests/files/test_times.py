from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronicle.core.dates import PartialDate
from extract.times import find, order_of

WRITTEN = PartialDate.of(2019, 10, 16)  # a Wednesday
BORN = PartialDate.of(1961, 2, 14)


def read(text, order="dmy", **setting):
    spans = [each.resolve(WRITTEN, order, birth=BORN, **setting) for each in find(text)]
    return " ".join("..".join(end.label or end.iso for end in span if end) or "?" for span in spans)


@pytest.mark.parametrize(
    "spelling",
    """5 March 2018|5th March 2018|the 5th of March, 2018|the fifth of March 2018|March 5, 2018
    |Mar. 5th 2018|05-Mar-18|05-MAR-2018|05MAR2018|5 Mar 18|5 Mar '18|2018-03-05|2018/03/05
    |2018-03-05T10:15:00Z|05/03/2018|5/3/18|5.3.18|05.03.2018|05-03-2018|Monday 5 March 2018
    |Monday, March 5, 2018|2018 Mar 5|5\xa0March\xa02018|5 March\n2018|20180305|05/03/2018 14:30
    |5 March last year|Mar-05-2018|5. March 2018""".split("|"),
)
def test_every_spelling_of_a_day_is_that_day(spelling):
    assert read(f"Seen on {spelling.strip()} in clinic.") == "2018-03-05"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("in March 2018", "2018-03"),
        ("Mastectomy 03/2018", "2018-03"),
        ("dx Mar-18", "2018-03"),
        ("in 3/18", "2018-03"),
        ("cycle 6 March 2018", "2018-03"),
        ("appendicectomy 1985, asthma (2001)", "1985 2001"),
        ("in the spring of 2018", "spring 2018"),
        ("in the fall of 2017", "autumn 2017"),
        ("a fall in 2017", "2017"),
        ("late 2017", "late 2017"),
        ("mid-2017", "mid 2017"),
        ("in the 1990s", "the 1990s"),
        ("last summer", "summer 2019"),
        ("last March", "2019-03"),
        ("last October", "2018-10"),
        ("in December", "2018-12"),
        ("on 3 June", "2019-06-03"),
        ("on 21/9", "2019-09-21"),
        ("on 9/21", "2019-09-21"),
        ("CT 3/17 showed", "2017-03"),
        ("from March to July 2018", "2018-03..2018-07"),
        ("November - March 2018", "2017-11..2018-03"),
        ("between 2015 and 2017", "2015..2017"),
        ("2015-2017", "2015..2017"),
        ("2015–17", "2015..2017"),
        ("3-10 March 2018", "2018-03-03..2018-03-10"),
        ("March 3-10, 2018", "2018-03-03..2018-03-10"),
        ("21/05/18-14/09/18", "2018-05-21..2018-09-14"),
        ("06/2018-09/2018", "2018-06..2018-09"),
        ("in March and July 2018", "2018-03 2018-07"),
        ("postponed from 3 June to 10 June", "2019-06-03 2019-06-10"),
        ("three weeks ago", "2019-09"),
        ("2 days ago", "2019-10-14"),
        ("two and a half years ago", "2017"),
        ("6/52 ago", "2019-09"),
        ("3/7 hx of cough", "2019-10-13"),
        ("pain for 3/12", "2019-07"),
        ("review in 3/12", "2020-01"),
        ("I will see her in six weeks", "2019-11"),
        ("lost 5 kg in three months", "2019-07"),
        ("a 3-month history", "2019-07"),
        ("cough x2 weeks", "2019-10"),
        ("yesterday, today and tomorrow", "2019-10-15 2019-10-16 2019-10-17"),
        ("last year", "2018"),
        ("on Monday", "2019-10-14"),
        ("at the age of 40", "2001"),
        ("many years ago", "the years before 2019"),
        ("six weeks of back pain", "2019-09"),
        ("2017: adjuvant FOLFOX. Early 2018: relapse", "2017 early 2018"),
        ("surgery planned for 4/11", "2019-11-04"),
        ("the same day", "?"),
        ("seen June 1/18", "2018-06-01"),
        ("two weeks later", "?"),
        ("3 weeks after surgery", "?"),
    ],
)
def test_a_time_is_as_vague_as_its_words(text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize(
    "text",
    """pain 8/10|2/3 nodes|BP 120/80|metastasis in 2/12 lymph nodes|in 3/14 axillary nodes|on 2/3 occasions
    |power 4/5|VA 6/12|MMSE 12/30|metformin 2000 mg|ALP 1985|Tel 0117 496 2018|617-555-2019|S21-2018
    |Sydney NSW 2050|at 2015|2010 Harbor View Road|she may need surgery|this may recur|Dear April
    |seen by June Smith|a 57-year-old woman|her last fall|every 3 weeks|twice a day|20 cigarettes a day
    |30 pack years|5-year survival|Apgars 8/9/10|on 1/2 tablet|3D conformal|C5/6|24/7 care
    |co-codamol 30/500|Gleason 3+4|31/02/2018|39 weeks gestation|nodes 0/12|pain since 8/10|1/12""".split("|"),
)
def test_scores_counts_and_numbers_are_no_times(text):
    assert find(text) == []


def test_day_and_month_follow_the_order_only_where_they_could_be_either():
    assert (read("03/04/2018", "dmy"), read("03/04/2018", "mdy")) == ("2018-04-03", "2018-03-04")
    assert read("25/04/2018", "mdy") == "2018-04-25"
    assert [each.ambiguous for each in find("03/04/2018, 25/04/2018, 04/04/2018")] == [True, False, False]


def test_a_text_proves_its_order_only_by_a_day_past_twelve():
    assert [order_of(text) for text in ("25/04/18", "4/25/2018", "3/4/2018", "25/04/18 4/25/18")] == [
        "dmy", "mdy", None, None,
    ]  # fmt: skip


def test_a_plan_looks_forward_and_a_story_counts_from_where_it_is():
    assert read("in January", future=True) == "2020-01"
    assert read("two days later", previous=PartialDate.of(2018, 3, 5)) == "2018-03-07"


@pytest.mark.parametrize("text", ["day 8 of cycle 4", "C4D8", "cycle 4, day 8", "day eight of her fourth cycle"])
def test_a_cycle_day_is_found(text):
    assert [(each.type, each.cycle, each.cycle_day) for each in find(text)] == [("cycle", 4, 8)]


@given(
    st.lists(
        st.sampled_from("0 3 31 999 2018 / - . , May of to on in last years ago day winter İ ' x".split() + [" "] * 6)
    )
)
def test_any_jumble_gives_ordered_spans_that_resolve(pieces):
    found = find("".join(pieces))
    assert all(first.end <= second.start for first, second in pairwise(found))
    for each in found:
        each.resolve(WRITTEN, "mdy", birth=BORN)
