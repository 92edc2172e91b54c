"""chronicle report"""

from pathlib import Path
from typing import Any

import click

from chronicle import Records
from chronicle.cli.options import format_options, output_option, records_options, request_options
from chronicle.cli.output import write_from, write_report


@click.command("report")
@records_options
@request_options
@format_options
@output_option
@click.option("--explain", is_flag=True, help="Print the selection and the RST trees instead.")
def command(
    records: Records,
    patient: str | None,
    format: str | None,
    cite: bool,
    output: Path | None,
    explain: bool,
    **view: Any,
) -> None:
    """Write a patient's history, from files or the store."""
    history = records.history(patient)
    if explain:
        write_from(history, history.explain(**view), output)
    else:
        write_report(history, history.report(**view), format, cite, output)
