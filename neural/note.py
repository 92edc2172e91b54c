"""A machine draft: sentences tied to their source, and what was withheld."""

from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any, Literal

from chronicle.core.terms import Evidence

EXTRACTIVE = "extractive"
BANNER = "MACHINE DRAFT: a clinician must check it against the source before it is used."


@dataclass(frozen=True, slots=True)
class Sentence:
    section: str
    heading: str
    text: str
    evidence: tuple[Evidence, ...]
    by: Literal["model", "source"]


@dataclass(frozen=True, slots=True)
class Withheld:
    text: str
    why: str


@dataclass(frozen=True, slots=True)
class Note:
    file: str
    generator: str
    sentences: tuple[Sentence, ...]
    withheld: tuple[Withheld, ...] = ()
    notices: tuple[str, ...] = ()

    @property
    def body(self) -> str:
        """The sentences under their headings. The model's run on; the source's own words stand on lines apart."""
        blocks = []
        for section, within in groupby(self.sentences, lambda sentence: sentence.section):
            lines = [section.upper()] if section else []
            for heading, group in groupby(within, lambda sentence: sentence.heading):
                sentences = list(group)
                label = [f"{heading}:"] if heading and heading != section else []
                lead = " ".join(label + [sentence.text for sentence in sentences if sentence.by == "model"])
                lines += [lead] if lead else []
                lines += [f"> {sentence.text}" for sentence in sentences if sentence.by == "source"]
            blocks.append("\n".join(lines))
        return "\n\n".join(blocks)

    @property
    def text(self) -> str:
        """The draft as it may be filed: marked, and without what was withheld."""
        return f"{BANNER}\n\n{self.body}"

    def for_review(self) -> str:
        quoted = ["Lines that begin with > are the source's own words."] * any(s.by == "source" for s in self.sentences)
        parts = [self.text, "\n".join([f"Source: {self.file}. Generator: {self.generator}.", *quoted, *self.notices])]
        if self.withheld:
            listed = [f"- {item.text} [{item.why}]" for item in self.withheld]
            parts.append("\n".join(["WITHHELD: not part of the draft, because the check did not pass it", *listed]))
        return "\n\n".join(parts) + "\n"

    def as_json(self) -> dict[str, Any]:
        sentences = [
            {**asdict(sentence), "evidence": [place.model_dump(exclude_none=True) for place in sentence.evidence]}
            for sentence in self.sentences
        ]
        return {
            "file": self.file,
            "generator": self.generator,
            "text": self.text,
            "sentences": sentences,
            "withheld": [asdict(item) for item in self.withheld],
            "notices": list(self.notices),
        }
