"""What the user said about how to read."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from chronicle.core.dates import DateOrder
from chronicle.core.source import Draft

# Raised whenever a reader would make other statements from the same bytes; `reindex` catches stores up.
EXTRACTOR_VERSION = 1


@dataclass(frozen=True, slots=True)
class Context:
    date_order: DateOrder | None = None
    ner_model: str | None = None
    mappings: tuple[Path, ...] = ()
    summariser: Callable[[str], list[Draft]] | None = None
    always_summarise: bool = False
