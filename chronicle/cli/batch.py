"""chronicle batch"""

from pathlib import Path
from typing import Any

import click

from chronicle import Records, batch
from chronicle.api.batch import FAILURES, Kind, Outcome
from chronicle.api.history import request
from chronicle.cli.options import choice, cluster_options, format_options, records_options, request_options
from chronicle.cli.output import Ticker, warn


@click.command("batch")
@records_options
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to fill.")
@click.option("--kind", type=choice("report", "brief", "referral"), default="report")
@request_options
@format_options
@cluster_options
def command(
    records: Records,
    patient: str | None,
    out: Path,
    kind: Kind,
    format: str | None,
    cite: bool,
    workers: int | None,
    scheduler: str | None,
    **view: Any,
) -> None:
    """Write a report for every patient. Run it again to resume."""
    ticker = Ticker()

    def progress(so_far: Outcome) -> None:
        ticker.tick(f"{so_far.written + so_far.kept} of {so_far.patients} patients")

    outcome = batch(records, out, kind, request(**view), format or "text", cite, patient, workers, scheduler, progress)
    click.echo(f"Reports: {outcome.written} written, {outcome.kept} up to date, {len(outcome.failures)} failures.")
    if outcome.failures:
        warn(f"the failures are listed in {out / FAILURES}")
        raise click.exceptions.Exit(1)
