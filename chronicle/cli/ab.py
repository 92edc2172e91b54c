"""chronicle ab"""

import json
from pathlib import Path

import click

from chronicle.cli.drafts import FILE, NEW_FILE


@click.group("ab")
def command() -> None:
    """Compare two systems' drafts by clinicians' blinded choices."""


@command.command("sheet")
@click.argument("first", type=FILE)
@click.argument("second", type=FILE)
@click.option("-o", "--out", required=True, type=NEW_FILE, help="The sheet, as CSV; give each rater a copy.")
@click.option("--key", required=True, type=NEW_FILE, help="Which draft is whose; keep it from the raters.")
@click.option("--seed", type=int, help="Makes the order repeatable.")
def sheet(first: Path, second: Path, out: Path, key: Path, seed: int | None) -> None:
    """Make an empty sheet from two files of drafts, such as those of soap --format json."""
    from chronicle.api.neural_evaluation import ab_sheet

    click.echo(f"Items written to {out}: {ab_sheet(first, second, out, key, seed)}.")


@command.command("score")
@click.argument("key", type=FILE)
@click.argument("sheets", nargs=-1, required=True, type=FILE)
def score(key: Path, sheets: tuple[Path, ...]) -> None:
    """Give win rates and the raters' agreement, from one filled sheet for each rater."""
    from chronicle.api.neural_evaluation import ab_score

    click.echo(json.dumps(ab_score(key, sheets), indent=2))
