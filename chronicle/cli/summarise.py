"""chronicle summarise"""

from pathlib import Path

import click

from chronicle.cli.drafts import FILE, model_option, text_or_json, write_drafts


@click.command("summarise")
@click.argument("documents", nargs=-1, required=True, type=FILE)
@text_or_json
@model_option
@click.option("--chunk-words", type=click.IntRange(20, 4000), default=250, show_default=True)
def command(documents: tuple[Path, ...], format: str, model: str | None, chunk_words: int) -> None:
    """Summarise long documents, chunk by chunk."""
    from chronicle.api.neural_drafts import summarise

    write_drafts(summarise(documents, model, chunk_words), format)
