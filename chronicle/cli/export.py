"""chronicle export"""

from pathlib import Path

import click

from chronicle import Records
from chronicle.cli.options import choice, output_option, records_options
from chronicle.cli.output import write_from
from chronicle.core.export import ExportFormat


@click.command("export")
@records_options
@click.option("--format", type=choice("json", "turtle", "jsonld", "graphml"), default="json")
@output_option
def command(records: Records, patient: str | None, format: ExportFormat, output: Path | None) -> None:
    """Write a patient's graph of events."""
    history = records.history(patient)
    write_from(history, history.export(format), output)
