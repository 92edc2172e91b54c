"""chronicle pairs"""

from pathlib import Path

import click

from chronicle.cli.drafts import NEW_FILE
from chronicle.cli.options import choice


@click.command("pairs")
@click.argument("kind", type=choice("visits", "letters", "documents"))
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("-o", "--out", required=True, type=NEW_FILE, help="The JSON Lines file to write.")
@click.option("--chunk-words", type=click.IntRange(20, 4000), default=250, help="For documents.")
def command(kind: str, paths: tuple[Path, ...], out: Path, chunk_words: int) -> None:
    """Make training pairs.

    \b
    visits     tables with the columns dialogue and note
    letters    letters with headed sections, or tables with the column note
    documents  each NAME.pdf or NAME.txt with NAME.abstract.txt beside it
    """
    from chronicle.api.neural_training import make_pairs

    made, barren = make_pairs(kind, paths, out, chunk_words)
    click.echo(f"Pairs written to {out}: {made}." + f" Texts that gave none: {barren}." * bool(barren))
