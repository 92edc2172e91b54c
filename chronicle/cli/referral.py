"""chronicle referral"""

from pathlib import Path
from typing import Any, BinaryIO

import click

from chronicle import Records
from chronicle.cli.options import format_options, output_option, records_options
from chronicle.cli.output import write_report
from chronicle.core.text import decode


@click.command("referral")
@records_options
@click.option("--to", help="The recipient.")
@click.option("--reason", help="The reason for referral.")
@click.option("--urgency", help="Such as routine or urgent.")
@click.option("--sensitive", is_flag=True, help="Include sensitive social findings, such as abuse.")
@click.option("--template", type=click.File("rb"), help="A site's own Jinja2 template.")
@format_options
@output_option
def command(
    records: Records,
    patient: str | None,
    template: BinaryIO | None,
    format: str | None,
    cite: bool,
    output: Path | None,
    **given: Any,
) -> None:
    """Write referral text. What you do not give is left blank."""
    history = records.history(patient)
    referral = history.referral(template=decode(template.read()) if template else None, **given)
    write_report(history, referral, format, cite, output)
