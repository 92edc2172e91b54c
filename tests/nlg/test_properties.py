"""What holds for any Chronicle, however odd."""

import json
import re
from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from chronicle.core.report import Focus, Request
from chronicle.core.terms import Action, RelationType, State, Status
from nlg.reports import explain, report
from nlg.select import select

THINGS = [
    ("problem", "breast cancer", "cancer"),
    ("problem", "bone metastases", "metastasis,cancer"),
    ("problem", "nausea", "symptom"),
    ("problem", "asthma", "chronic,disorder"),
    ("investigation", "CT scan", "imaging,CT"),
    ("investigation", "haemoglobin", "lab"),
    ("intervention", "mastectomy", "surgery"),
    ("intervention", "radiotherapy", "radiotherapy"),
    ("drug", "FEC", "anticancer,chemotherapy,regimen"),
    ("drug", "tamoxifen", "anticancer,endocrine"),
    ("drug", "aspirin", ""),
    ("allergy", "latex", ""),
    ("assessment", "performance status", "performance status"),
    ("encounter", "admission", "admission"),
    ("device", "wheelchair", ""),
]
DATES = [None, "2018", "2018-04", "2018-04-10", "by 2019-02-03", "noted 2020-06-01", "relative 2021-01"]
ATTRIBUTES = [{}, {}, {"laterality": "left"}, {"value": "9", "unit": "g"}, {"cycles": "2"}, {"control": "improved"}]

dates = st.sampled_from(DATES)
events = st.tuples(
    st.sampled_from(THINGS),
    dates,
    st.sampled_from([None, None, "2022-03-04", "by 2022-05"]),
    st.sampled_from(["occurred"] * 8 + list(get_args(Status))),
    st.sampled_from(get_args(State)),
    st.sampled_from(ATTRIBUTES),
    st.lists(st.tuples(st.sampled_from(get_args(Action)), dates, st.integers(0, 13)), max_size=1),
)
links = st.tuples(
    st.integers(0, 13),
    st.sampled_from(get_args(RelationType)),
    st.integers(0, 13),
    st.sampled_from(["stated", "inferred"]),
)
records = st.tuples(st.lists(events, min_size=1, max_size=14), st.lists(links, max_size=20))


def chronicle_of(build, record):
    rows, relations = record
    size = len(rows)
    made = [
        build.event(
            kind,
            name,
            start,
            end,
            classes=classes,
            id=f"e{number}",
            status=status,
            state=state,
            changes=tuple(build.change(action, date, f"e{reason % size}") for action, date, reason in changes),
            **attributes,
        )
        for number, ((kind, name, classes), start, end, status, state, attributes, changes) in enumerate(rows)
    ]
    edges = {(f"e{a % size}", type, f"e{b % size}"): basis for a, type, b, basis in relations if (a - b) % size}
    return build.chronicle(made, [(*edge, basis) for edge, basis in edges.items()])


def sentences(made):
    return [sentence for section in made.sections for p in section.paragraphs for sentence in p.sentences]


def shown(made):
    return {id for sentence in sentences(made) for id in sentence.events}


@given(records)
def test_every_sentence_cites_events_that_exist_and_is_well_formed(build, record):
    chronicle = chronicle_of(build, record)
    for focus in get_args(Focus):
        for sentence in sentences(report(chronicle, Request(focus=focus, depth=2))):
            assert sentence.events and set(sentence.events) <= chronicle.by_id.keys()
            assert re.fullmatch(r"[A-Z].*[^ ,.]\.", sentence.text)
            assert not re.search(r"None|\{|\(\)|  | ,|\b(\w+) \1\b(?<!had had)", sentence.text)


@given(records)
def test_greater_depth_never_loses_an_event(build, record):
    chronicle = chronicle_of(build, record)
    for focus in get_args(Focus):
        before = set()
        for depth in range(4):
            request = Request(focus=focus, depth=depth)
            now = shown(report(chronicle, request))
            assert before <= now
            assert select(chronicle, request).distance.keys() <= now
            before = now


@given(records)
def test_every_event_is_shown_or_counted(build, record):
    chronicle = chronicle_of(build, record)
    for focus in get_args(Focus):
        made = report(chronicle, Request(focus=focus))
        assert len(shown(made)) + sum(made.omitted.values()) == len(chronicle.events)
        assert bool(made.omitted) == any(notice.startswith("Not shown") for notice in made.notices)
    assert not report(chronicle, Request(everything=True)).omitted


@given(records)
def test_any_chronicle_can_be_explained_and_written_as_json(build, record):
    chronicle = chronicle_of(build, record)
    assert explain(chronicle, Request()).startswith("Spine")
    assert json.loads(build.text(chronicle, "json", cite=True))["patient"]["id"] == "P1"
