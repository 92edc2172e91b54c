"""Word, PDF, HTML and FHIR, from reports and Chronicles that are written out here."""

import io
import json
import time

import docx
import lxml.html
import pypdfium2
import pytest
from fhir.resources.R4B.bundle import Bundle
from lxml import etree

from chronicle import Chronicle, Event, History, Person, Report
from chronicle.core.dates import PartialDate
from chronicle.core.event import Change, Conflict, Occurrence
from chronicle.core.report import Paragraph, Section, Sentence
from chronicle.core.terms import Evidence
from nlg.realise.phrases import MODEL_MARK
from nlg.render import render
from nlg.render.sheet.plots import plots
from nlg.render.sheet.timeline import day, mark

NOW = PartialDate.of(2023, 2, 7)
NASTY = "</script><img src=x onerror=alert(1)> & {nb} **x** \x00\x1b"
TEXTS = {"letter.txt": "She reports domestic abuse. Her asthma is mild."}


def event(id, kind, name, **fields):
    start = TEXTS["letter.txt"].find(name)
    place = {"start": start, "end": start + len(name)} if start >= 0 else {"pointer": "Condition/1"}
    fields = {"state": "active", "last_confirmed": NOW, **fields}
    return Event(id=id, kind=kind, name=name, evidence=(Evidence(source="letter.txt", quote=name, **place),), **fields)


def chronicle_of(*events, name="Ada Lee"):
    return Chronicle(patient=Person(id="1", name=name), events=events, as_of=NOW)


def written(format, *sentences, events=None, banner="Ada Lee, MRN1001", **fields):
    chronicle = chronicle_of(*(events or [event("e1", "problem", "asthma")]), name=banner)
    paragraphs = tuple(Paragraph(sentences=(Sentence(text=text, events=("e1",)),)) for text in sentences)
    sections = (Section(title="History", paragraphs=paragraphs),)
    report = Report(patient=chronicle.patient, banner=banner, title="Summary", sections=sections, **fields)
    return render(report, chronicle, format, cite=True, texts=TEXTS)


def pages(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def words(format, data):
    if format == "pdf":
        return " ".join(pages(data))
    if format == "docx":
        return " ".join(paragraph.text for paragraph in docx.Document(io.BytesIO(data)).paragraphs)
    markup = data if format == "html" else json.loads(data)["entry"][0]["resource"]["section"][0]["text"]["div"]
    return " ".join(lxml.html.fromstring(markup).xpath("//text()[not(ancestor::script)]"))


def entries(data, type):
    return [each["resource"] for each in json.loads(data)["entry"] if each["resource"]["resourceType"] == type]


@pytest.mark.parametrize("format", ["html", "docx", "pdf", "fhir"])
def test_sentences_conflicts_and_notices_are_all_there_and_stay_text(format):
    conflict = Conflict(events=("e1",), about="stage", text="The stage is II or III.")
    found = words(format, written(format, NASTY, conflicts=(conflict,), notices=("One file was not read.",)))
    for expected in (NASTY[:-3], conflict.text, "One file was not read."):
        assert expected in found


@pytest.mark.parametrize("format", ["html", "docx", "pdf", "fhir"])
def test_a_model_derived_event_is_marked_and_the_clock_changes_nothing(format, monkeypatch):
    history = History(chronicle_of(event("e1", "problem", "asthma", start=NOW, derived=True)))
    data, now = history.render(history.report(), format), time.time
    assert MODEL_MARK in words(format, data).partition("sthma")[2][:100]
    monkeypatch.setattr(time, "time", lambda: now() + 86400)
    assert history.render(history.report(), format) == data


def test_every_pdf_page_has_the_identifiers_and_its_number():
    found = pages(written("pdf", *["A long line of history. " * 12] * 40))
    assert len(found) > 1
    for number, page in enumerate(found, 1):
        assert "Ada Lee, MRN1001" in page
        assert f"Page {number} of {len(found)}" in page


def test_word_has_the_identifiers_in_its_page_header():
    [section] = docx.Document(io.BytesIO(written("docx", "Text."))).sections
    assert section.header.paragraphs[0].text == "Ada Lee, MRN1001"
    assert not section.different_first_page_header_footer


def test_a_pdf_prints_names_and_symbols_in_many_scripts():
    name, symbols = "Łucja Nguyễn Şahin Иванова Σοφία 王秀英 김민준", "75 mg/m², ≤0.1 µg, 10⁹/L, 37 °C → β ±"
    [page] = pages(written("pdf", symbols, banner=name))
    assert name in page
    assert symbols in page


def test_a_character_that_no_font_has_is_spelt_out_and_explained():
    [page] = pages(written("pdf", "Name: ሀ."))
    assert "[U+1200]" in page
    assert "could not be printed" in page


def test_one_file_html_refers_to_nothing_outside_itself():
    page = lxml.html.fromstring(written("html", NASTY, events=[event("e1", "problem", NASTY)], banner=NASTY))
    assert page.xpath("//@src | //@href | //@onerror") == []
    assert len(page.xpath("//script")) == 2


@pytest.mark.parametrize("format", ["html", "fhir"])
def test_what_a_referral_withholds_does_not_travel_with_it(format):
    events = [event("e1", "problem", "asthma"), event("e2", "problem", "domestic abuse", classes=("sensitive",))]
    assert b"abuse" not in written(format, "Asthma.", events=events, kind="referral", omitted_events=("e2",))


def test_the_patient_summary_is_valid_and_whole(records, medplum):
    history = records.history("ada")
    data = history.render(history.report(), "fhir")
    Bundle.model_validate_json(data)
    bundle = json.loads(data)
    assert medplum is None or medplum("validate", bundle) == []
    held = {each["fullUrl"]: json.dumps(each["resource"]).lower() for each in bundle["entry"]}
    sections = {each["code"]["coding"][0]["code"]: each for each in bundle["entry"][0]["resource"]["section"]}
    for code, fact in {"11450-4": "breast cancer", "48765-2": "penicillin", "10160-0": "tamoxifen"}.items():
        assert any(fact in held[entry["reference"]] for entry in sections[code]["entry"])
        assert "emptyReason" not in sections[code]
    for section in sections.values():
        tags = {etree.QName(each) for each in etree.fromstring(section["text"]["div"]).iter()}
        assert {tag.namespace for tag in tags} == {"http://www.w3.org/1999/xhtml"}
        assert {tag.localname for tag in tags} <= {"div", "h1", "h2", "p", "ul", "li", "b", "br"}


def test_empty_required_sections_say_why_without_claiming_that_there_is_nothing():
    data = written("fhir", NASTY, events=[event("e1", "problem", "asthma", status="family")])
    Bundle.model_validate_json(data)
    story, *required = entries(data, "Composition")[0]["section"]
    etree.fromstring(story["text"]["div"])
    assert [each["emptyReason"]["coding"][0]["code"] for each in required] == ["unavailable"] * 3


def test_fhir_entries_claim_no_more_than_the_record():
    lower = Change(action="reduce", attributes={"dose": "100 mg"})
    events = [
        event("e1", "drug", "palbociclib", attributes={"dose": "125 mg"}, changes=(lower,)),
        event("e2", "drug", "docetaxel", status="ordered", last_confirmed=PartialDate.of(1982)),
        event("e3", "drug", "anastrozole", state="stopped"),
        event("e4", "problem", "asthma", start=PartialDate.of(2020, 1, 2, "noted")),
        event("e5", "allergy", "drug allergies", status="absent", classes=("none known",)),
    ]
    data = written("fhir", "Text.", events=events)
    Bundle.model_validate_json(data)
    assert [each["dosage"] for each in entries(data, "MedicationStatement")] == [[{"text": "100 mg"}]]
    assert [each["status"] for each in entries(data, "MedicationRequest")] == ["unknown"]
    assert "onsetDateTime" not in entries(data, "Condition")[0]
    assert entries(data, "AllergyIntolerance")[0]["code"]["text"] == "No known drug allergies"


def test_a_bar_ends_at_the_last_confirmation_and_a_plan_is_not_drawn():
    start, last = PartialDate.of(1982, 1, 1), PartialDate.of(1983, 1, 1)
    stale = event("e1", "drug", "docetaxel", start=start, last_confirmed=last)
    drawn = mark(stale, chronicle_of(stale))
    assert (drawn["from"], drawn["to"], drawn["current"]) == (day(start), day(last), False)
    assert mark(event("e2", "drug", "docetaxel", start=start, status="planned"), chronicle_of()) is None


def test_results_in_two_units_are_not_plotted_on_one_axis():
    def trend(*units):
        results = [
            Occurrence(date=PartialDate.of(2020 + n), attributes={"value": "9", "unit": u}) for n, u in enumerate(units)
        ]
        return plots([event("e1", "investigation", "haemoglobin", occurrences=tuple(results))], ())

    assert len(trend("g/dL", "g/dL")) == 1
    assert trend("g/dL", "g/L") == []
