"""chronicle brief"""

from pathlib import Path

import click

from chronicle import Records
from chronicle.cli.options import format_options, output_option, records_options
from chronicle.cli.output import write_report


@click.command("brief")
@records_options
@format_options
@output_option
def command(records: Records, patient: str | None, format: str | None, cite: bool, output: Path | None) -> None:
    """Answer the ten key questions on one screen."""
    history = records.history(patient)
    write_report(history, history.brief(), format, cite, output)
