import json

import pytest

from chronicle.api.neural_training import train
from chronicle.core.errors import ChronicleError
from neural.generation.writer import Search, Writer
from neural.training.examples import IGNORED, example, split
from neural.training.pairs import Pair, read_pairs, write_pairs

PAIRS = [Pair(f"<|record|> {ache}", "Plan: zebra rest.", "Note.") for ache in ("cough", "fever", "rash")]
QUICK = {"accumulate": 1, "learning_rate": 1e-3, "dropout": 0, "evaluate_every": 2}


@pytest.fixture
def pairs(tmp_path):
    write_pairs(PAIRS, tmp_path / "pairs.jsonl")
    return [tmp_path / "pairs.jsonl"]


def test_nf4_training_lowers_the_loss_resumes_and_gives_an_adapter_that_writes(have, pairs, tmp_path):
    have("small-writer")
    out, settings = tmp_path / "adapter", {"base": "small-writer", "steps": 4, **QUICK}

    def interrupt(line):
        if line.startswith("step 3/"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(pairs, out, progress=interrupt, **settings)
    outcome = train(pairs, out, progress=len, **settings)
    assert (outcome.resumed_from, outcome.steps, len(outcome.losses)) == (2, 4, 4)
    assert outcome.losses[-1] < outcome.losses[0]
    assert outcome.validation_losses[-1] < outcome.validation_losses[0]
    record = json.loads((out / "training.json").read_text())
    assert record["quantise"] and record["markers"] == ["<|record|>"]
    assert Writer(str(out)).write("", ["<|record|> cough"], Search(limit=4, prefix="Plan"))[0].text.startswith("Plan")
    with pytest.raises(ChronicleError, match="other pairs or settings"):
        train(pairs, out, progress=len, **settings, seed=1)


def test_an_encoder_decoder_trains_and_stops_early_when_nothing_improves(have, pairs, tmp_path):
    have("small-encoder-decoder")
    settings = {**QUICK, "learning_rate": 1e-30, "evaluate_every": 1, "patience": 1, "quantise": False}
    outcome = train(pairs, tmp_path / "t5", progress=len, base="small-encoder-decoder", steps=9, **settings)
    assert outcome.steps == 2
    assert len(Writer(str(tmp_path / "t5")).write("", ["cough", "a long fever"], Search(limit=3))) == 2


def test_a_tokenizer_that_would_lose_a_dose_is_refused(have, run):
    have("small-encoder-decoder")
    files = {"pairs.csv": "input,target\nCRP <5,CRP <5\n"}
    result = run("train pairs.csv -o out --base small-encoder-decoder", files)
    assert result.exit_code == 1
    assert "cannot spell <" in result.stderr


@pytest.mark.parametrize("style", ["alpaca", "chat"])
def test_only_the_target_carries_loss_and_only_the_input_is_shortened(have, style):
    (folder,) = have("small-writer")
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder)
    row, shortened = example(tokenizer, Pair("cough " * 500, "Rest for 3 days."), style, 64, encoder_decoder=False)
    assert shortened and len(row["input_ids"]) == len(row["labels"]) <= 64
    assert tokenizer.decode([label for label in row["labels"] if label != IGNORED]) == "Rest for 3 days.<|im_end|>"


@pytest.mark.parametrize("model", ["small-writer", "small-encoder-decoder"])
def test_contrastive_search_without_a_penalty_is_greedy_search(have, model):
    have(model)
    texts = ["The capital of France is", "Count: one, two, three, four, five, six,"]
    writer = Writer(model)
    batched = writer.write("Go on.", texts, Search(limit=5))
    # The smallest penalty that still takes the contrastive path.
    assert writer.write("Go on.", texts, Search(limit=5, alpha=1e-30)) == batched
    assert writer.write("Go on.", texts[:1], Search(limit=5, alpha=1)) != batched[:1]


def test_a_twentieth_is_held_out_and_a_document_is_never_on_both_sides():
    training, validation = split([Pair("a", "b", group=str(n // 3)) for n in range(300)], 0.05, seed=0)
    assert len(validation) == 15
    assert not {pair.group for pair in training} & {pair.group for pair in validation}


@pytest.mark.parametrize(
    "content",
    [
        "input,target\na,b\n",
        "\ufeffInput;Target\r\n\r\na;b\r\n;\r\n",
        '{"dialogue": "a", "note": "b"}\n',
        "text\tsummary\na\tb",
    ],
)
def test_pairs_are_read_as_people_save_them(tmp_path, content):
    (tmp_path / "pairs").write_text(content, encoding="utf-8")
    assert read_pairs(tmp_path / "pairs") == [Pair("a", "b")]


@pytest.mark.parametrize("content", ["", "a,b\n1,2\n", '{"input": "a"}', '{"input": ', "[1]", b"\x00\x01\xff"])
def test_a_malformed_training_file_gets_one_line(run, content):
    result = run("train bad.jsonl -o out", {"bad.jsonl": content})
    assert result.exit_code == 1
    assert result.stderr.startswith("chronicle: bad.jsonl: ")
    assert result.stderr.count("\n") == 1


def test_visit_pairs_leave_out_what_nobody_said(run, tmp_path):
    table = (
        'dialogue,note\n"Doctor: Any cough?\nPatient: Yes, a dry cough.","HPI\nShe has a dry cough. Weight is 70 kg."'
    )
    assert run("pairs visits visits.csv -o pairs.jsonl", {"visits.csv": table}).exit_code == 0
    assert [pair.target for pair in read_pairs(tmp_path / "pairs.jsonl")] == ["History: She has a dry cough."]


def test_models_are_listed_and_an_unknown_name_is_refused(run):
    assert "absent" in run("models list").stdout
    assert "no model is called" in run("models download nonesuch").stderr
