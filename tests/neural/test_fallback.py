import json
import subprocess
import sys

import pytest

from chronicle.api.neural import summariser
from chronicle.core.errors import ChronicleError
from chronicle.core.source import Document, Draft
from extract.context import Context
from extract.notes.reading import read_note

TALK = """\
Doctor: Any chest pain?
Patient: No.
Doctor: How are the bowels?
Patient: I keep running to the loo and it is all watery.
Doctor: And your tablets?
Patient: I take metformin 500 mg.
"""
LETTER = "Diagnosis: asthma. She takes salbutamol."


def draft(text, words, heading="History"):
    return Draft(text, ((TALK.index(words), TALK.index(words) + len(words)),), heading)


def read(text, drafts=None, always=False):
    context = Context(summariser=None if drafts is None else lambda _: drafts, always_summarise=always)
    return read_note(Document(name="v.txt"), text, context)


def test_what_only_the_model_saw_is_marked_and_cites_the_original():
    source = read(TALK, [draft("The patient has diarrhoea.", "it is all watery")])
    (derived,) = [statement for statement in source.statements if statement.derived]
    assert derived.name == "diarrhoea"
    assert [TALK[at.start : at.end] for at in derived.evidence] == [derived.evidence[0].quote] == ["it is all watery"]
    assert not source.notices


def test_the_model_never_overrides_the_rules_and_its_denials_make_no_events():
    drafts = [Draft(text, ((0, 9),)) for text in ("She has stopped salbutamol.", "She denies fever.")]
    assert read(LETTER, drafts, always=True).statements == read(LETTER).statements


@pytest.mark.parametrize("drafts", [None, []])
def test_a_question_is_no_finding_and_a_poor_reading_is_reported(drafts):
    source = read(TALK, drafts)
    assert not [one for one in source.statements if one.name == "chest pain" and one.status == "occurred"]
    assert "v.txt is a conversation" in source.notices[0]


def test_prose_goes_to_the_model_only_if_the_rules_find_next_to_nothing_or_on_request():
    drafts = [Draft("The patient has gout.", ((0, 9),))]
    rambling = "We went over how things have been at home and what might be done about it all. " * 10
    assert "next to nothing" in read(rambling).notices[0]
    assert [one.derived for one in read(rambling, drafts).statements] == [True]
    assert not any(one.derived for one in read(LETTER, drafts).statements)
    assert any(one.derived for one in read(LETTER, drafts, always=True).statements)


def test_without_models_auto_is_quiet_and_light_and_always_is_an_error():
    code = "import sys; from chronicle.api.neural import summariser; print(summariser('auto'), 'torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "None False\n"
    with pytest.raises(ChronicleError, match=r"models download|neural extra"):
        summariser("always")


def test_with_real_models_the_rules_events_all_stand(run, have):
    have("writer", "retriever", "checker")

    def events(mode):
        return json.loads(run(f"export v.txt --patient 1 --neural {mode}", {"v.txt": TALK}).stdout)["events"]

    ruled, both = events("off"), events("auto")
    assert {(e["name"], e["status"]) for e in ruled} <= {
        (e["name"], e["status"]) for e in both if not e["model_derived"]
    }
    assert all(TALK[at["start"] : at["end"]] == at["quote"] for event in both for at in event["evidence"])
