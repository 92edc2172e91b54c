"""What the user said about how to read. It is stored with each source, so that a reindex reads it alike."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import orjson

from chronicle.api.neural import summariser
from chronicle.core.dates import DateOrder
from extract.context import Context

Neural = Literal["auto", "off", "always"]


@dataclass(frozen=True, slots=True)
class Hints:
    date_order: DateOrder | None = None
    ner_model: str | None = None
    neural: Neural = "auto"

    def json(self) -> str:
        return orjson.dumps(asdict(self)).decode()

    @staticmethod
    def from_json(text: str) -> "Hints":
        return Hints(**orjson.loads(text))

    def context(self, mappings: tuple[Path, ...] = ()) -> Context:
        return Context(self.date_order, self.ner_model, mappings, summariser(self.neural), self.neural == "always")
