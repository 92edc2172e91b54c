"""What the commands that write machine drafts share."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from chronicle.cli.options import choice
from chronicle.cli.output import printable, warn, write
from chronicle.core.source import Failure

if TYPE_CHECKING:
    from chronicle.api.neural_drafts import Note

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
model_option = click.option(
    "--model", metavar="NAME|FOLDER", help='An adapter or a model; "extractive" only quotes the source.'
)
text_or_json = click.option("--format", type=choice("text", "json"), default="text", help="JSON is one line for each.")


def write_drafts(results: Iterable["Note | Failure"], format: str) -> None:
    failed, gap = False, ""
    for result in results:
        if isinstance(result, Failure):
            warn(result)
            failed = True
        elif format == "json":
            write(json.dumps(result.as_json(), ensure_ascii=False) + "\n", None)
        else:
            write(gap + "\n".join(map(printable, result.for_review().split("\n"))), None)
            gap = "\n\n"
    if failed:
        raise click.exceptions.Exit(1)
