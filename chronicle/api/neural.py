"""The summariser that ingestion falls back on. Importing this loads no model library."""

from collections.abc import Callable
from typing import Literal

from chronicle.core.source import Draft
from neural import models


def summariser(mode: Literal["auto", "off", "always"]) -> Callable[[str], list[Draft]] | None:
    """A function from a text to checked sentences, or None where it is off or its models are absent."""
    if mode == "always":
        models.require_extra()
        for name in models.ESSENTIAL:
            models.locate(name)
    return _drafts if mode != "off" and models.ready() else None


def _drafts(text: str) -> list[Draft]:
    from neural.conversation.soap import drafts
    from neural.generation.writer import writer

    return drafts(text, lambda: writer(str(models.SOAP_ADAPTER)))
