"""Reports as text, Markdown and JSON."""

import json

import pytest

from chronicle.core.errors import UsageError
from chronicle.core.event import Conflict
from chronicle.core.person import Person
from chronicle.core.report import Paragraph, Section, Sentence
from nlg.render import render
from nlg.reports import frame

HOSTILE = "<b>x</b> [link](javascript:a) *bold* {{ 7*7 }} \x1b[2J\u202e\n# heading"


@pytest.fixture
def hostile(build):
    return build.chronicle([build.event("problem", HOSTILE, "2018")], patient=Person(id="1", name=HOSTILE))


def test_record_text_stays_text_in_markdown(build, hostile):
    markdown = build.text(hostile, "markdown")
    assert r"&lt;b&gt;x&lt;/b&gt; \[link\](javascript:a) \*bold\* {{ 7\*7 }}" in markdown
    assert "<b>" not in markdown and "\n# heading" not in markdown


def test_record_text_cannot_steer_the_terminal(build, hostile):
    text = build.text(hostile)
    assert "{{ 7*7 }}" in text and "\x1b" not in text and "\u202e" not in text


@pytest.mark.parametrize("format", ["text", "markdown", "json"])
def test_what_rests_on_a_model_is_marked_in_its_sentence(build, format):
    events = [build.event("problem", "cough", "2018-04-10", classes="symptom", derived=True)]
    text = build.text(build.chronicle(events), format, focus="problems").replace("\\", "")
    assert "cough [model-derived]." in text and "language model" in text


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_report_ends_by_saying_that_it_is_a_draft(build, relapsed, format):
    assert "draft for a clinician to check" in build.text(relapsed, format, cite=True).splitlines()[-1]


def test_citations_number_the_sources(build):
    text = build.text(
        build.chronicle([build.event("intervention", "surgery", "2018")]), cite=True, focus="interventions"
    )
    assert "had surgery. [1]" in text and "[1] record.json, Entry/7" in text


def test_conflicts_and_unread_files_travel_with_the_report(build):
    conflict = Conflict(events=("asthma",), about="dates", text="Two dates are given.")
    chronicle = build.chronicle(
        [build.event("problem", "asthma", "2018")], conflicts=(conflict,), notices=("scan.pdf could not be read.",)
    )
    text = build.text(chronicle, focus="drugs")
    assert "To check: Two dates are given." in text and "scan.pdf could not be read." in text


def test_json_has_the_documented_shape(build, relapsed):
    content = json.loads(build.text(relapsed, "json", focus="interventions"))
    assert content.keys() >= {"patient", "spine", "sections", "omitted", "conflicts", "notices"}
    assert "wide local excision" in content["spine"] and content["omitted"]["investigation"] == 5
    sentence = content["sections"][0]["paragraphs"][0]["sentences"][0]
    assert sentence.keys() == {"text", "events"} and sentence["events"][0] == "invasive ductal carcinoma"


def test_a_referral_is_not_wrapped(relapsed):
    long = Sentence(text="word " * 50 + "end.", events=("nausea",))
    made = frame(
        relapsed, "referral", "Referral", [Section(title="History", paragraphs=(Paragraph(sentences=(long,)),))]
    )
    assert f"History\n{long.text}\n" in render(made, relapsed, "text").decode()


def test_an_unknown_format_is_refused(build, relapsed):
    with pytest.raises(UsageError, match="the formats are"):
        build.text(relapsed, "rtf")
