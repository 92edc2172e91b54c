"""chronicle forget"""

from pathlib import Path

import click

import chronicle
from chronicle.cli.options import patient_option, store_option


@click.command("forget")
@store_option
@patient_option
@click.option("--source", metavar="NAME", help="Erase only this file of the patient's.")
@click.option("--scrub", is_flag=True, help="Only clear deleted bytes, to finish a forget that a reader held up.")
def command(store: Path | None, patient: str | None, source: str | None, scrub: bool) -> None:
    """Erase a patient, or one source, from the store."""
    if not (patient or source or scrub):
        raise click.UsageError("say whom to forget with --patient")
    with chronicle.open_store(store, create=False) as opened:
        if patient or source:
            click.echo(f"Sources erased: {opened.forget(patient or opened.find().id or '', source)}.")
        else:
            opened.scrub()
