"""chronicle retract"""

from pathlib import Path

import click

import chronicle
from chronicle.cli.options import patient_option, store_option
from chronicle.cli.output import printable


@click.command("retract")
@click.argument("event", required=False)
@store_option
@patient_option
@click.option("--undo", is_flag=True, help="Bring back all that was retracted for this patient.")
def command(event: str | None, store: Path | None, patient: str | None, undo: bool) -> None:
    """Remove a misread EVENT, by its id in `chronicle export`."""
    if bool(event) == undo:
        raise click.UsageError("give an event's id, or --undo")
    with chronicle.open_store(store, create=False) as opened:
        if event:
            click.echo(f"Retracted: {printable(opened.retract(patient, event).name)}.")
        else:
            click.echo("Restored." if opened.restore(patient) else "Nothing was retracted.")
