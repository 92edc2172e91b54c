from pathlib import Path

import pytest

from chronicle.core.errors import ChronicleError
from neural import models
from neural.check.entailment import Odds
from neural.check.verdicts import Checker
from neural.conversation.transcript import passages_of
from neural.generation.writer import Written

CACHE = Path.home() / ".cache" / "chronicle-tests"
VISIT = """\
Doctor: Good morning, Mrs. Lane. What brings you in?
Patient: My left knee has been painful for three weeks.
Doctor: Any chest pain?
Patient: No.
Doctor: Any fever or chills?
Patient: Yes, some chills.
Doctor: What medicines do you take?
Patient: I take metformin 500 milligrams twice a day and lisinopril 10 mg daily.
Doctor: Any allergies?
Patient: I am allergic to penicillin.
Doctor: Does anything run in the family?
Patient: My mother had breast cancer. She also had asthma.
Doctor: Your blood pressure is 130 over 80.
Doctor: I will start naproxen 250 mg. Please stop the ibuprofen.
Doctor: If you get a rash, call us. Come back in two weeks, on Monday.
"""


@pytest.fixture
def visit():
    return VISIT


@pytest.fixture
def have(monkeypatch):
    """Fetch pinned models into the tests' cache, and let this test alone see them."""
    if not models.extra_installed():
        pytest.skip("the neural extra is not installed")
    monkeypatch.setenv("CHRONICLE_MODELS", str(CACHE))

    def fetch(*names):
        try:
            return [models.download(name) for name in names]
        except ChronicleError as error:
            pytest.skip(str(error))

    return fetch


@pytest.fixture
def by_rule():
    """A checker whose entailment agrees with everything, so that only the rules can stop a sentence."""

    def make(text):
        return Checker(passages_of("visit.txt", text), lambda pairs: [Odds(1, 0)] * len(pairs))

    return make


@pytest.fixture
def saying():
    """A writer that says what the test needs: no real model can be made to err in a chosen way."""

    class Scripted:
        name = "scripted"

        def __init__(self, text, ending="finished"):
            self.written, self.shown = Written(text, ending), []

        def write(self, instruction, texts, search):
            self.shown += texts
            return [self.written] * len(texts)

    return Scripted
