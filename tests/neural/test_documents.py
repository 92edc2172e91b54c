import io
import json

import pytest
from reportlab.pdfgen.canvas import Canvas

from neural.documents.alignment import Tokenizer, aligned_pairs
from neural.documents.chunking import document_passages, without_footers
from neural.documents.summary import summary
from neural.training.pairs import read_pairs

pytest.importorskip("rouge_score", reason="the neural extra is not installed")

FOOTER = "Pobrano z repozytorium uczelni"
PAGES = [
    "Badaniem objęto chorych na cukrzycę z poradni w Łodzi.\nŚredni wiek chorych w badaniu był wysoki.",
    "Leczenie metforminą obniżyło stężenie glukozy u chorych.\nDawka leku wynosiła 500 mg na dobę.",
    "Najczęstszym działaniem niepożądanym była biegunka.\nNie stwierdzono zgonów w czasie obserwacji.",
]
THESIS = "\f".join(f"{page}\n{FOOTER} {number}\n" for number, page in enumerate(PAGES, 1))


def test_footers_go_and_every_word_keeps_its_place():
    assert FOOTER not in without_footers(THESIS)
    found = [passage.utterances[0] for passage in document_passages("t", THESIS)]
    assert [said.text for said in found] == [line for page in PAGES for line in page.split("\n")]
    assert all(THESIS[said.start : said.end] == said.text for said in found)


def test_a_line_that_is_rightly_repeated_stays():
    text = "Dose unchanged.\nNo fever.\n" * 5
    assert without_footers(text) == text


def test_the_tokenizer_keeps_letters_stems_and_drops_stop_words():
    polish = Tokenizer("pl")
    assert polish.tokenize("stężenie i dawka") == polish.tokenize("stężenia oraz dawki")
    assert polish.tokenize("żółć") != polish.tokenize("żal")
    assert Tokenizer("de").tokenize("die Übelkeit und Entzündungen") == Tokenizer("de").tokenize("Übelkeit Entzündung")


def test_an_abstracts_sentences_go_to_the_chunks_that_bear_them_out():
    abstract = "Metformina obniżyła stężenia glukozy. Była biegunka. Pogoda nad morzem jest piękna latem."
    (pair,) = aligned_pairs(THESIS, abstract, "t", words=15)
    assert pair.target == "Metformina obniżyła stężenia glukozy."
    assert "metforminą" in pair.input and "Łodzi" not in pair.input


def test_a_pdf_and_its_abstract_become_pairs(run, tmp_path):
    pdf = io.BytesIO()
    canvas = Canvas(pdf)
    for line in ("We enrolled adults with gout.", "Allopurinol lowered the urate level.", "A rash was uncommon."):
        canvas.drawString(70, 500, line)
        canvas.drawString(70, 30, "University repository copy")
        canvas.showPage()
    canvas.save()
    files = {"in/a.pdf": pdf.getvalue(), "in/a.abstract.txt": "Urate levels were lowered by allopurinol."}
    assert run("pairs documents in -o pairs.jsonl", files).exit_code == 0
    (pair,) = read_pairs(tmp_path / "pairs.jsonl")
    assert "Allopurinol" in pair.input and pair.input.count("repository") <= 1
    assert "has no abstract" in run("pairs documents in -o more.jsonl", {"in/b.txt": "Words."}).stderr


def test_each_chunk_is_summarised_and_checked_against_itself(saying):
    note = summary("t", THESIS, saying("Dawka leku wynosiła 500 mg na dobę."), words=15)
    assert {sentence.heading for sentence in note.sentences} == {"Part 1", "Part 2", "Part 3"}
    assert [sentence.heading for sentence in note.sentences if sentence.by == "model"] == ["Part 2"]
    assert note.withheld
    assert "weaker in Polish" in note.notices[0]


def test_without_a_model_the_summary_quotes(run):
    note = json.loads(run("summarise t.txt --format json", {"t.txt": THESIS}).stdout)
    assert note["generator"] == "extractive"
    assert all(sentence["text"] in THESIS for sentence in note["sentences"])
    assert run("summarise empty.txt", {"empty.txt": " "}).exit_code == 1
