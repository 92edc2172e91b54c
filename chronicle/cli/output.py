"""Results to standard output or a file; warnings and progress to standard error."""

import os
import re
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from chronicle.core.errors import UsageError

if TYPE_CHECKING:
    from chronicle import History, Report
    from chronicle.api.store import Tally

_FORMAT_OF = {".md": "markdown", ".html": "html", ".json": "json", ".docx": "docx", ".pdf": "pdf"}


def printable(text: object) -> str:
    """One line, without the control characters that would drive a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+", " ", str(text))


def warn(message: object) -> None:
    click.echo(f"chronicle: {printable(message)}", err=True)


def write(content: bytes | str, output: Path | None) -> None:
    data = content.encode() if isinstance(content, str) else content
    if output:
        with open(output, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(data)
    else:
        click.echo(data, nl=False)


def write_from(history: "History", content: bytes | str, output: Path | None) -> None:
    """Write, then say what kept the history from being whole."""
    write(content, output)
    for notice in history.chronicle.notices:
        if "--date-order" in notice:
            warn(notice)
    for failure in history.unread:
        warn(failure)
    if history.unread:
        raise click.exceptions.Exit(1)


def write_report(history: "History", report: "Report", format: str | None, cite: bool, output: Path | None) -> None:
    format = format or _FORMAT_OF.get(output.suffix.lower() if output else "", "text")
    if format in ("docx", "pdf") and not output and sys.stdout.isatty():
        raise UsageError(f"a terminal cannot show {format}; name a file with -o")
    write_from(history, history.render(report, format, cite), output)


class Ticker:
    """Progress, every few seconds."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def tick(self, message: str) -> None:
        if time.monotonic() - self._last > 3:
            self._last = time.monotonic()
            warn(message)


def write_tally(tally: "Tally") -> None:
    for line in (*tally.notices, *tally.failures):
        warn(line)
    click.echo(f"Sources: {tally.read} read, {tally.unchanged} already stored, {len(tally.failures)} unreadable.")
    if tally.failures:
        raise click.exceptions.Exit(1)
