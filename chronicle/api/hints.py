"""What the user said about how to read. It is stored with each source, so that a reindex reads it alike."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import orjson

from chronicle.core.dates import DateOrder
from chronicle.core.source import Draft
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
        return Context(self.date_order, self.ner_model, mappings, _summariser(self.neural), self.neural == "always")


def _summariser(mode: Neural) -> Callable[[str], list[Draft]] | None:
    if mode == "off":
        return None
    from chronicle.api.neural import summariser

    return summariser(mode)
