"""chronicle annotate"""

from pathlib import Path
from typing import Literal

import click

import chronicle
from chronicle.cli.options import choice, grammars_option, output_option
from chronicle.cli.output import warn, write
from chronicle.core.dates import DateOrder


@click.command("annotate")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE...")
@click.option("--format", type=choice("html", "json"), help="By default html, or json for an output file so named.")
@click.option("--date-order", type=choice("dmy", "mdy"), help="Needed only when nothing in a document settles it.")
@click.option("--ner-model", metavar="NAME", help="An installed scispaCy or spaCy model, to find more mentions.")
@grammars_option
@output_option
def command(
    files: tuple[Path, ...],
    format: Literal["html", "json"] | None,
    date_order: DateOrder | None,
    ner_model: str | None,
    output: Path | None,
) -> None:
    """Show the mentions, statuses and links in documents."""
    found = chronicle.annotate(files, date_order=date_order, ner_model=ner_model)
    if found.annotations:
        write(found.render(format or ("json" if output and output.suffix in (".json", ".jsonl") else "html")), output)
    for failure in found.failures:
        warn(failure)
    if found.failures:
        raise click.exceptions.Exit(1)
