import numpy as np
import pytest

from extract.notes.tagger import corpus, tag, tag_text
from extract.notes.tagger.network import Tagger, shipped
from extract.notes.tagger.training import train
from extract.notes.tagger.vetting import names_an_event

SENTENCE = "She presented with fever and was treated with vancomycin."


def test_mentions_have_their_kinds():
    found = {SENTENCE[start:end]: kind for start, end, kind, _ in tag_text(SENTENCE)}
    assert found == {"fever": "problem", "vancomycin": "drug"}


def test_a_drug_that_no_list_holds_is_found():
    text = "He was treated with oral zorbamycin 500 mg twice daily."
    assert any("zorbamycin" in text[start:end] and kind == "drug" for start, end, kind, _ in tag_text(text))


def test_a_spacy_document_gets_token_offsets():
    import spacy

    doc = spacy.blank("en")(SENTENCE)
    assert [doc[start:end].text for start, end, _, _ in tag(doc)] == ["fever", "vancomycin"]


@pytest.mark.parametrize("text", ["", " \n", "\ud800 ..."])
def test_text_without_words_has_no_mentions(text):
    assert tag_text(text) == []


def test_long_text_shows_no_seams():
    words = SENTENCE.replace(".", " .").split()
    chances = shipped().chances(words * 900).reshape(900, len(words), -1)
    assert np.allclose(chances[1:-1], chances[1], atol=1e-4)


def test_training_learns_and_survives_saving(tmp_path):
    text = "We gave blorp today . Nothing else happened . " * 60
    spans = [(at, at + 5, "Medication") for at in range(len(text)) if text.startswith("blorp", at)]
    train([corpus.Report("made up", text, spans)], passes=16).save(tmp_path / "weights.npz")
    assert [found[:3] for found in Tagger.load(tmp_path / "weights.npz").mentions(text[:46])] == [(8, 13, "drug")]


def test_the_held_out_reports_are_never_learnt_from(data):
    held, learnt = (
        {one.name for one in corpus.maccrobat(data / "text" / "maccrobat", held_out=flag)} for flag in (True, False)
    )
    assert held and learnt and held.isdisjoint(learnt)


@pytest.mark.parametrize(
    ("words", "kind", "fit"),
    [
        ("dysdiadochokinesia", "problem", True),
        ("Fabry disease", "problem", True),
        ("alert", "problem", False),
        ("stable condition", "problem", False),
        ("examination", "investigation", False),
        ("removed", "intervention", False),
        ("discharge medications", "drug", False),
    ],
)
def test_vague_words_are_no_events(words, kind, fit):
    assert names_an_event(words, kind) is fit
