import json
import wave

import pytest

from neural import models
from neural.conversation import soap
from neural.conversation.passages import chunks
from neural.conversation.pronouns import agreeing, sex_in
from neural.conversation.retrieval import fuse, relevance
from neural.conversation.transcript import passages_of
from neural.note import BANNER

TALK = [("Doctor", "Any chest pain?"), ("Patient", "No."), ("Doctor", "Take aspirin 75 mg."), ("Patient", "I will.")]
LAYOUTS = {
    "colon": "".join(f"{who}: {said}\n" for who, said in TALK),
    "brackets": "".join(f"[{who.lower()}] {said}\r\n" for who, said in TALK),
    "initials": "".join(f"{who[0]}: {said}\n\n" for who, said in TALK),
    "bold": "".join(f"**{who}:** {said}\n" for who, said in TALK),
    "clock": "".join(f"[00:0{n}] {who.upper()}: {said}\n" for n, (who, said) in enumerate(TALK)),
    "webvtt": "WEBVTT\n\n"
    + "".join(f"00:0{n}.000 --> 00:0{n}.900\n<v {who}>{said}</v>\n\n" for n, (who, said) in enumerate(TALK)),
}


def textgrid(speaker):
    intervals = (
        f'xmin = {n}\nxmax = {n + 1}\ntext = "{said}"\n' for n, (who, said) in enumerate(TALK) if who == speaker
    )
    return f'File type = "ooTextFile"\nname = "{speaker}"\n' + "".join(intervals)


def record(path, samples):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(b"".join(sample.to_bytes(2, "little", signed=True) for sample in samples))


def assert_traceable(note, text):
    assert note["text"].startswith(BANNER)
    assert note["sentences"]
    for sentence in note["sentences"]:
        assert sentence["section"] in ("Subjective", "Objective", "Assessment", "Plan")
        assert sentence["evidence"]
        assert all(text[at["start"] : at["end"]] == at["quote"] for at in sentence["evidence"])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_keeps_a_question_with_its_answer(layout):
    found = passages_of("", LAYOUTS[layout])
    assert [passage.text for passage in found] == ["Any chest pain? No.", "Take aspirin 75 mg.", "I will."]
    assert [said.role for said in found[0].utterances] == ["clinician", "patient"]


def test_a_textgrid_for_each_speaker_is_one_visit(run):
    files = {f"v_{who.lower()}.TextGrid": textgrid(who) for who in ("Doctor", "Patient")}
    note = json.loads(run(f"soap {' '.join(files)} --format json", files).stdout)
    assert "Doctor: Any chest pain? Patient: No." in note["text"]


def test_without_a_model_the_note_is_extractive_and_says_so(run, visit):
    text = visit.replace("\n", "\r\n")
    note = json.loads(run("soap visit.txt --format json", {"visit.txt": text}).stdout)
    assert_traceable(note, text)
    assert note["generator"] == "extractive"
    assert {sentence["by"] for sentence in note["sentences"]} == {"source"}
    assert all(word in note["text"] for word in ("metformin", "penicillin", "naproxen", "left knee"))
    assert "chronicle models download" in run("soap visit.txt").stdout


@pytest.mark.parametrize("content", ["", " \n", "Doctor:\nPatient:\n", "WEBVTT\n\n"])
def test_an_empty_transcript_is_named_and_the_others_are_still_written(run, visit, content):
    result = run("soap empty.txt visit.txt", {"empty.txt": content, "visit.txt": visit})
    assert result.exit_code == 1
    assert "empty.txt: the transcript is empty" in result.stderr
    assert "metformin" in result.stdout


def test_a_named_model_that_is_absent_is_an_error(run, visit, have, monkeypatch, tmp_path):
    monkeypatch.setenv("CHRONICLE_MODELS", str(tmp_path / "none"))
    result = run("soap visit.txt --model writer", {"visit.txt": visit})
    assert result.exit_code == 1
    assert "chronicle models download writer" in result.stderr


def test_a_missing_extra_is_named(run, visit, monkeypatch):
    monkeypatch.setattr(models, "_LIBRARIES", ("a_library_that_is_not_installed",))
    assert "neural extra" in run("soap visit.txt --model writer", {"visit.txt": visit}).stderr


def test_silence_gives_no_note(run, have, tmp_path):
    record(tmp_path / "quiet.wav", [0, 3, -3] * 8000)
    result = run("soap quiet.wav")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "silent" in result.stderr


def test_sound_reaches_whisper(have, tmp_path):
    from neural.conversation.audio import transcribe

    have("small-listener")
    record(tmp_path / "tone.wav", ([4000] * 10 + [-4000] * 10) * 400)
    assert isinstance(transcribe(tmp_path / "tone.wav", "small-listener"), str)


def test_a_false_dose_is_withheld_and_the_speakers_words_stand_in(by_rule, saying, visit):
    model = saying("History: She denies chest pain.\nPlan: Start naproxen 500 mg.")
    note = soap.checked("visit.txt", by_rule(visit), model)
    assert_traceable(note.as_json(), visit)
    assert [item.text for item in note.withheld] == ["Start naproxen 500 mg."]
    assert "naproxen 500" not in note.text
    told = {(sentence.section, sentence.by, sentence.text) for sentence in note.sentences}
    assert ("Subjective", "model", "She denies chest pain.") in told
    assert ("Plan", "source", "Doctor: I will start naproxen 250 mg.") in told
    assert "penicillin" in note.text and "two weeks" in note.text  # which the model left out


def test_repeats_are_dropped_and_half_sentences_withheld(by_rule, saying, visit):
    model = saying("History: She reports chills. She reports chills. She takes metformin", "loop")
    note = soap.checked("visit.txt", by_rule(visit), model)
    assert [sentence.text for sentence in note.sentences if sentence.by == "model"] == ["She reports chills."]
    assert [item.why.partition(":")[0] for item in note.withheld] == ["loop"]


def test_the_end_of_a_long_visit_reaches_the_model_and_the_note(by_rule, saying, visit):
    long = visit * 30 + "Doctor: Also start warfarin 3 mg.\n"
    model = saying("")
    note = soap.checked("visit.txt", by_rule(long), model, retrieve=False)
    assert any("warfarin" in chunk for chunk in model.shown)
    assert "warfarin" in note.text
    found = passages_of("", long)
    assert [passage for run in chunks(found) for passage in run] == found


@pytest.mark.parametrize(
    ("talk", "expected"),
    [
        ("Doctor: Hello, Mr. Lane.", "He says his knee hurts him."),
        ("Doctor: This is a 50 year old woman.", "She says her knee hurts her."),
        ("Doctor: Hello, Alex.", "The patient says their knee hurts the patient."),
    ],
)
def test_pronouns_follow_the_talk_and_not_the_models_guess(talk, expected):
    assert agreeing("She says her knee hurts her.", sex_in(talk)) == expected


def test_unpunctuated_speech_is_quoted_by_its_clinical_clauses_with_their_conditions(by_rule):
    chat = "so that was a lovely trip to the coast with everyone okay we all enjoyed the long drive there"
    note = soap.extractive("v", by_rule(f"Doctor: {chat} so if it hurts again and then we will try naproxen {chat}"))
    assert [s.text for s in note.sentences] == ["Doctor: … so if it hurts again and then we will try naproxen …"]


def test_fusion_weighs_each_ranking():
    scores = fuse([(0.3, [0, 1]), (0.7, [1, 0, 2])])
    assert scores[1] == pytest.approx(0.3 / 62 + 0.7 / 61)
    assert sorted(scores, key=scores.get) == [2, 0, 1]


def test_small_talk_ranks_below_clinical_talk(have):
    have("retriever")
    chat, *clinical = relevance(
        ["Did you watch the football?", "The pain started on Monday.", "I will prescribe rest."]
    )
    assert chat < min(clinical)


def test_the_shipped_adapter_writes_a_traceable_note(run, have, capfd):
    have(*models.ESSENTIAL)
    result = run("soap visit.txt --format json", {"visit.txt": LAYOUTS["colon"]})
    note = json.loads(result.stdout)
    assert_traceable(note, LAYOUTS["colon"])
    assert "aspirin" in note["text"].lower()
    assert "aspirin" not in result.stderr + capfd.readouterr().err
