import csv
import json

import pytest

from neural.evaluation import raters, scores
from neural.evaluation.blind import CHOICE

pytest.importorskip("rouge_score", reason="the neural extra is not installed")

NOTE = "No fever.\nASSESSMENT\nGout.\nPLAN\nStart naproxen. Follow up in 2 weeks."


def test_rouge_is_unstemmed_and_keeps_all_letters():
    assert scores.rouge([("knee pains", "knee pain")])["rouge1"] == 0.5
    assert scores.rouge([("żółć", "żółw")])["rouge1"] == 0


def test_agreement_sees_what_rouge_does_not():
    assert set(scores.agreement([(NOTE, NOTE)]).values()) == {1}
    wrong = scores.agreement([(NOTE.replace("naproxen", "warfarin").replace("2", "6").replace("No f", "F"), NOTE)])
    assert (wrong["diagnosis"], wrong["therapy"], wrong["follow_up"]) == (1, 0, 0)
    assert wrong["facts"] < 0.6


def test_bertscore_is_one_for_a_copy_and_nothing_for_an_empty_draft(have):
    have("retriever")
    assert scores.bert_score([(NOTE, NOTE), ("", NOTE)], "retriever") == pytest.approx(0.5, abs=1e-4)


def test_the_command_scores_a_system_or_given_drafts(run, visit):
    files = {"v.jsonl": json.dumps({"dialogue": visit, "note": NOTE}), "d.csv": "draft,reference\nGout.,Gout.\n"}
    row = json.loads(run("evaluate v.jsonl --system extractive --no-bertscore --format json", files).stdout)
    assert 0 < row["rouge1"] < 1 and row["by_model"] == 0
    assert "| d.csv | 1.000 |" in run("evaluate d.csv --no-bertscore").stdout
    assert run("evaluate bad.csv", {"bad.csv": "a,b\n1,2\n"}).exit_code == 1


def test_kappas_and_alpha_match_values_worked_by_hand():
    pairs = [("y", "y")] * 20 + [("y", "n")] * 5 + [("n", "y")] * 10 + [("n", "n")] * 15
    assert raters.cohen(pairs) == pytest.approx(0.4)
    assert raters.fleiss(pairs) == pytest.approx((0.7 - 0.505) / 0.495)
    assert raters.krippendorff([*pairs, ("y",)]) == pytest.approx(1 - 99 * 15 / (55 * 45))
    assert raters.cohen([("y", "y")]) is raters.fleiss([("y", "y")]) is raters.krippendorff([("y",)]) is None


@pytest.fixture
def sheet(run, tmp_path):
    files = {
        f"{name}.jsonl": "".join(json.dumps({"file": f"{n}.txt", "text": f"={word} {n}"}) + "\n" for n in range(4))
        for name, word in (("ours", "good"), ("theirs", "poor"))
    }
    assert run("ab sheet ours.jsonl theirs.jsonl -o sheet.csv --key key.json", files).exit_code == 0
    with (tmp_path / "sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_sheet_is_blind_balanced_empty_and_holds_no_formula(sheet, run):
    assert "ours" not in str(sheet)
    assert sum("good" in row["A"] for row in sheet) == 2
    assert all(row[CHOICE] == "" and row["A"].startswith("'=") for row in sheet)
    assert "no item is rated" in run("ab score key.json sheet.csv").stderr
    assert run("ab sheet ours.jsonl theirs.jsonl -o sheet.csv --key key.json").exit_code == 1


def test_ratings_are_unblinded_into_win_rates(sheet, run):
    choices = ["A" if "good" in row["A"] else "b" for row in sheet[:3]] + ["Tie"]
    filled = f"item;{CHOICE}\n" + "".join(f"{n};{choice}\n" for n, choice in enumerate(choices, 1))
    result = json.loads(run("ab score key.json 1.csv 2.csv", {"1.csv": filled, "2.csv": filled}).stdout)
    assert result["win_rate"] == {"ours.jsonl": 0.75, "theirs.jsonl": 0, "tie": 0.25}
    assert result["cohen_kappa"] == result["fleiss_kappa"] == result["krippendorff_alpha"] == 1
    assert "item 4" in run("ab score key.json 3.csv", {"3.csv": filled.replace("Tie", "both")}).stderr
