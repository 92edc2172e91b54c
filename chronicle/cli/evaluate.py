"""chronicle evaluate"""

import json
from pathlib import Path

import click

from chronicle.cli.drafts import FILE, text_or_json
from chronicle.cli.options import choice


@click.command("evaluate")
@click.argument("cases", type=FILE)
@click.option(
    "--system",
    "systems",
    multiple=True,
    type=choice("extractive", "base", "fine-tuned", "retrieval", "default"),
    help="Repeat it for each row.  [default: extractive and default]",
)
@click.option("--model", metavar="FOLDER", help="Your own adapter in place of the shipped one.")
@click.option("--limit", type=click.IntRange(min=1), help="Only the first cases.")
@click.option("--bertscore/--no-bertscore", default=True)
@click.option("--scorer", default="scorer", metavar="NAME|FOLDER", help="The encoder for BERTScore.")
@text_or_json
def command(
    cases: Path,
    systems: tuple[str, ...],
    model: str | None,
    limit: int | None,
    bertscore: bool,
    scorer: str,
    format: str,
) -> None:
    """Score notes against references. CASES has the columns dialogue and note, or draft and reference."""
    from chronicle.api.neural_evaluation import evaluate, table

    rows = evaluate(cases, systems, model, limit, scorer if bertscore else None)
    click.echo("".join(json.dumps(row) + "\n" for row in rows) if format == "json" else table(rows), nl=False)
