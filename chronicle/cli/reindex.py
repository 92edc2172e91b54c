"""chronicle reindex"""

from pathlib import Path

import click

import chronicle
from chronicle.cli.options import cluster_options, grammars_option, patient_option, store_option
from chronicle.cli.output import Ticker, write_tally


@click.command("reindex")
@store_option
@patient_option
@grammars_option
@cluster_options
def command(store: Path | None, patient: str | None, workers: int | None, scheduler: str | None) -> None:
    """Read stored sources again, after an upgrade or a change to the lexicon."""
    ticker = Ticker()
    with chronicle.open_store(store, create=False) as opened:
        write_tally(opened.reindex(patient, workers or 1, scheduler, lambda t: ticker.tick(f"sources read: {t.read}")))
