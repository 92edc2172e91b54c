import pytest

from chronicle.core.dates import PartialDate
from chronicle.core.source import Document
from extract.context import Context
from extract.notes.reading import read_note


class Reading:
    def __init__(self, source):
        self.source = source
        self.statements = source.statements

    def all(self, words):
        """Statements are found by the words that they quote, so that renaming a concept breaks no test."""
        return [s for s in self.statements if words.lower() in s.evidence[0].quote.lower()]

    def __getitem__(self, words):
        found = self.all(words)
        assert found, f"{words!r} is not among {[s.evidence[0].quote for s in self.statements]}"
        return found[0]

    @property
    def asserted(self):
        return [s.name for s in self.statements if s.status in ("occurred", "ordered")]

    def related(self, source, type, target):
        """The links of that type between two mentions."""
        targets = {s.id for s in self.all(target)}
        return [link for s in self.all(source) for link in s.links if link.type == type and link.target in targets]


@pytest.fixture(scope="session")
def read():
    """Read a note written on 20 June 2024."""

    def reading(text, order="dmy", ner_model=None, **fields):
        document = Document(**{"name": "note.txt", "date": PartialDate.of(2024, 6, 20)} | fields)
        return Reading(read_note(document, text, Context(order, ner_model)))

    return reading
