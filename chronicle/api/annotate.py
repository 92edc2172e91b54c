"""Shows what is read in documents, with no patient and no store."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import orjson

from chronicle.core.dates import DateOrder
from chronicle.core.errors import UnreadableError
from chronicle.core.source import Failure
from extract.context import Context
from extract.inputs.limits import DOCUMENT_FILE
from extract.inputs.walk import walk
from extract.letters import text_of


@dataclass
class Annotated:
    annotations: list[dict[str, Any]] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # what the offsets index
    failures: list[Failure] = field(default_factory=list)

    def render(self, format: Literal["html", "json"] = "html") -> bytes:
        """A page, or one line of JSON for each document."""
        if format == "json":
            return b"".join(orjson.dumps(annotation) + b"\n" for annotation in self.annotations)
        from extract.notes.annotation import page

        return page(self.annotations, self.texts).encode()


def annotate(
    paths: Iterable[str | Path], *, date_order: DateOrder | None = None, ner_model: str | None = None
) -> Annotated:
    """Files come in the order given, and a folder's files by name."""
    from extract.notes import annotation

    found, context = Annotated(), Context(date_order, ner_model)
    for path in paths:
        for files in walk([Path(path)]):
            if isinstance(files, Failure):
                found.failures.append(files)
                continue
            for file in files:
                try:
                    text = text_of(file.read(DOCUMENT_FILE), file.name)
                except UnreadableError as error:
                    found.failures.append(Failure(file.name, str(error)))
                    continue
                found.annotations.append(annotation.annotate(file.name, text, context))
                found.texts.append(text)
    return found
