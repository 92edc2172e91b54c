"""chronicle ingest"""

from pathlib import Path
from typing import Any

import click

import chronicle
from chronicle.api.store import Tally
from chronicle.cli.options import cluster_options, patient_option, reading_options, store_option
from chronicle.cli.output import Ticker, write_tally


@click.command("ingest")
@click.argument("paths", nargs=-1, required=True, metavar="PATH... | URL")
@store_option
@patient_option
@reading_options
@cluster_options
def command(
    paths: tuple[str, ...], store: Path | None, patient: str | None, workers: int | None, **options: Any
) -> None:
    """Read files, folders or a FHIR server into the store.

    A server's bearer token is taken from CHRONICLE_FHIR_TOKEN.
    """
    from_server = any(path.lower().startswith(("http://", "https://")) for path in paths)
    if from_server and len(paths) > 1:
        raise click.UsageError("give one FHIR base URL, or files, but not both")
    ticker = Ticker()

    def progress(tally: Tally) -> None:
        ticker.tick(f"sources read: {tally.read}")

    with chronicle.open_store(store) as opened:
        if from_server:
            write_tally(opened.ingest_server(paths[0], patient, progress=progress))
        else:
            write_tally(opened.ingest(paths, patient=patient, workers=workers or 1, progress=progress, **options))
