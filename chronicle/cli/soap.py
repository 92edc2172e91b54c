"""chronicle soap"""

from pathlib import Path

import click

from chronicle.cli.drafts import model_option, text_or_json, write_drafts


@click.command("soap")
@click.argument("transcripts", nargs=-1, required=True, type=click.Path(path_type=Path))
@text_or_json
@model_option
@click.option("--retrieval/--no-retrieval", default=True, help="Set small talk aside before writing.")
@click.option("--whisper", default="listener", metavar="NAME|FOLDER", help="The model that transcribes recordings.")
def command(transcripts: tuple[Path, ...], format: str, model: str | None, retrieval: bool, whisper: str) -> None:
    """Draft a SOAP note from each transcript or recording."""
    from chronicle.api.neural_drafts import soap

    write_drafts(soap(transcripts, model, retrieval, whisper), format)
