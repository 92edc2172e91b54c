import json

import pytest

from chronicle.core.terms import Evidence
from neural.check.entailment import Odds
from neural.generation.writer import Search
from neural.letters.encounter import Field, prompt, read_encounters
from neural.letters.epicrisis import epicrisis
from neural.letters.letter_pairs import letter_pair
from neural.training.pairs import read_pairs

FORMS = {
    "e.json": '{"follow_up": "Review in 2 weeks", "Therapy": ["ramipril 5 mg"], "diagnosis": "Hypertension"}',
    "e.csv": "Treatment;Diagnosis;Follow-up\nramipril 5 mg;Hypertension;Review in 2 weeks\n",
    "e.txt": "THERAPY\nramipril 5 mg\n\nFollow up: Review in 2 weeks\nDiagnosis: Hypertension\n",
}
GERMAN = """Klinik am See
Diagnosen: Katarakt am linken Auge
Anamnese: Sehverschlechterung seit März.
Beurteilung: Es besteht eine Katarakt links. Eine Kontrolle ist in 4 Wochen geplant.
Mit freundlichen Grüßen
Dr. Weiß
"""


@pytest.mark.parametrize("name", FORMS)
def test_fields_reach_the_model_labelled_in_a_fixed_order_between_markers(tmp_path, name):
    (tmp_path / name).write_text(FORMS[name])
    (fields,) = read_encounters(tmp_path / name)
    assert prompt(fields).split("\n") == [
        "<|record|>",
        "Diagnosis: Hypertension",
        "Therapy: ramipril 5 mg",
        "Follow-up: Review in 2 weeks",
        "<|epicrisis|>",
    ]


@pytest.mark.parametrize("content", ["{}", "[]", '{"age": 50, "diagnosis": " - "}', "Diagnosis:\nTherapy:\n"])
def test_an_empty_encounter_gives_no_letter(run, content):
    result = run("epicrisis e.json", {"e.json": content})
    assert (result.exit_code, result.stdout) == (1, "")
    assert "empty" in result.stderr


def test_a_wrong_dose_gives_way_to_the_fields_own_words(saying):
    at = (Evidence(source="e.json", pointer="1/therapy"),)
    fields = [
        Field("Allergies", "Penicillin", at),
        Field("Diagnosis", "Hypertension", at),
        Field("Therapy", "Ramipril 5 mg", at),
    ]
    model = saying("Diagnosis: Hypertension.\nTherapy: Ramipril 50 mg. Penicillin.")
    letter = epicrisis("e.json", fields, model, Search(), entailment=lambda pairs: [Odds(1, 0)] * len(pairs))
    assert [(sentence.section, sentence.by, sentence.text) for sentence in letter.sentences] == [
        ("Diagnosis", "model", "Hypertension."),
        ("Therapy", "source", "Ramipril 5 mg"),
        ("Background", "source", "Allergies: Penicillin"),
    ]
    assert len(letter.withheld) == 2
    assert "The letter gives no follow-up." in letter.notices


def test_a_real_model_writes_a_german_letter_with_its_warning(run, have):
    have("small-writer", "checker")
    line = "epicrisis e.txt --model small-writer --max-tokens 6 --prefix Diagnose: --format json"
    letter = json.loads(run(line, {"e.txt": GERMAN}).stdout)
    assert "Katarakt" in letter["text"]
    assert any("weaker in German" in notice for notice in letter["notices"])


def test_a_chronicle_encounter_holds_only_its_own_day(run, bundle):
    files = {"b.json": bundle(problems=("Asthma", "Gout"))}
    letter = run("epicrisis b.json --encounter 2011-05-14", files).stdout.lower()
    assert "gout" in letter and "asthma" not in letter
    assert run("epicrisis b.json --encounter last").stdout.count("DIAGNOSIS") == 1
    assert "empty" in run("epicrisis b.json --encounter 1999-01-01").stderr
    assert run("epicrisis b.json --encounter nonesuch").exit_code == 2


def test_a_letters_closing_is_the_target_without_letterhead_or_signature():
    pair = letter_pair(GERMAN, "1")
    assert (
        pair.target == "Diagnosis: Es besteht eine Katarakt links.\nFollow-up: Eine Kontrolle ist in 4 Wochen geplant."
    )
    assert "History: Sehverschlechterung" in pair.input
    assert "Klinik" not in pair.input and "besteht" not in pair.input
    assert letter_pair("Anamnese: Husten.", "2") is None


@pytest.mark.parametrize("source", ["aci-bench/valid.csv", "grascco-de/text"])
def test_the_public_letters_give_pairs(run, data, tmp_path, source):
    assert run(f"pairs letters {data / 'text' / source} -o pairs.jsonl").exit_code == 0
    assert len(read_pairs(tmp_path / "pairs.jsonl")) >= 10


def test_tokenizers_are_compared_and_an_unsafe_one_is_named(run, have):
    have("small-writer", "small-encoder-decoder")
    result = run("tokenizers a.txt --model small-writer --model small-encoder-decoder", {"a.txt": "Troponin <5 µg/l"})
    costs = dict(line.split(": ", 1) for line in result.stdout.splitlines())
    assert "cannot spell <" in costs["small-encoder-decoder"]
    assert "cannot spell" not in costs["small-writer"]
