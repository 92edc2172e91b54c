"""Reports as bytes, in each format. A format's module is imported only when it is asked for."""

from collections.abc import Mapping
from importlib import import_module

from chronicle.core.errors import UsageError
from chronicle.core.graph import Chronicle
from chronicle.core.report import Report

FORMATS = ("text", "markdown", "html", "json", "docx", "pdf", "fhir")


def render(
    report: Report, chronicle: Chronicle, format: str, *, cite: bool = False, texts: Mapping[str, str] | None = None
) -> bytes:
    if format not in FORMATS:
        raise UsageError(f"unknown format {format!r}; the formats are {', '.join(FORMATS)}")
    data: bytes = import_module(f"nlg.render.{format}").render(report, chronicle, cite, texts or {})
    return data
