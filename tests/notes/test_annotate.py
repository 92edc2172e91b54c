import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronicle.core.errors import UsageError

LETTER = "CT on 14 March 2022 showed liver metastases. No ascites. <script>alert(1)</script>\n"
PIECES = (
    "no|?|CT|showed|pain|left|breast|cancer|metastases|in the|liver|and|,|.|:|(|)|\n|\n\n|\t|- |1. |Plan:|Allergies:"
    "|FH:|tamoxifen|20 mg|x 6|50 Gy|stage IIB|pT2 N0|2/3 nodes|ER+|3/4/21|March|two weeks ago|for 3 days|her mother"
    "|stopped|Doctor:|Patient:|you|allergic to|İ|mastectomy|relapsed|Dose:|died|she"
).split("|")


def test_json_gives_offsets_statuses_dates_and_relations(run):
    done = run("annotate a.txt b.txt --format json", {"a.txt": LETTER, "b.txt": "Thank you."})
    first, second = map(json.loads, done.stdout.splitlines())
    told = {m["text"]: m for m in first["mentions"] if m["told"]}
    assert all(LETTER[m["start"] : m["end"]] == m["text"] for m in first["mentions"])
    assert (told["CT"]["date"], told["ascites"]["status"]) == ("2022-03-14", "absent")
    ends = [
        (first["mentions"][r["from"]]["text"], r["type"], first["mentions"][r["to"]]["text"])
        for r in first["relations"]
    ]
    assert ("CT", "revealed", "liver metastases") in ends
    assert second["file"] == "b.txt"


def test_a_date_in_an_unsettled_order_is_not_guessed(run):
    def date(options):
        done = run(f"annotate a.txt --format json {options}", {"a.txt": "She had a mastectomy on 03/04/2018."})
        return next(m["date"] for m in json.loads(done.stdout)["mentions"] if m["text"] == "mastectomy")

    assert (date(""), date("--date-order mdy")) == (None, "2018-03-04")


def test_the_page_keeps_a_documents_words_as_text(run):
    page = run("annotate a.txt", {"a.txt": LETTER}).stdout
    assert "<script>" not in page
    assert 'data-status="absent">ascites</mark>' in page


def test_a_bad_file_is_named_and_the_others_are_read(run):
    done = run("annotate empty.txt a.txt --format json", {"empty.txt": "", "a.txt": LETTER})
    assert (done.exit_code, len(done.stdout.splitlines())) == (1, 1)
    assert "empty.txt" in done.stderr


def test_nothing_reaches_standard_error(tmp_path):
    (tmp_path / "a.txt").write_text(LETTER + "She has immune thrombocytopenia (ITP).")
    program = "from chronicle.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "annotate", tmp_path / "a.txt"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_another_model_adds_mentions(read, tmp_path):
    import spacy

    model = spacy.blank("en")
    model.add_pipe("entity_ruler").add_patterns([{"label": "DISEASE", "pattern": "wobbles"}])
    model.to_disk(tmp_path / "model")
    assert read("She has no wobbles.", ner_model=str(tmp_path / "model"))["wobbles"].status == "absent"
    with pytest.raises(UsageError, match="no such spaCy model"):
        read("She is well.", ner_model="nothing_installed")


def test_a_site_can_add_cues_and_a_faulty_file_is_named(run):
    files = {"a.txt": "She pooh-poohed tamoxifen.", "site/notes/cues.yaml": "refusal:\n  phrases: pooh-poohed\n"}
    mentions = json.loads(run("annotate a.txt --format json --grammars site", files).stdout)["mentions"]
    assert [m["status"] for m in mentions if m["text"] == "tamoxifen"] == ["declined"]
    done = run("annotate a.txt --grammars bad", {"bad/notes/phrases/ours.txt": "opinion: (unclosed\n"})
    assert done.exit_code == 2
    assert "ours.txt: opinion" in done.stderr


@given(st.lists(st.sampled_from(PIECES), max_size=60).map(" ".join))
def test_any_text_gives_true_quotes_and_links_that_resolve(read, text):
    statements = read(text, order=None).statements
    ids = {statement.id for statement in statements}
    for statement in statements:
        place = statement.evidence[0]
        assert place.quote == text[place.start : place.end] != ""
        assert all(link.target in ids for link in statement.links)
