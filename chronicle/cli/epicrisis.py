"""chronicle epicrisis"""

from pathlib import Path

import click

import chronicle
from chronicle.cli.drafts import model_option, text_or_json, write_drafts
from chronicle.cli.options import patient_option, store_option


@click.command("epicrisis")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[PATH]...")
@click.option("--encounter", metavar="ID|DAY|last", help="Take this encounter from records, in PATH or the store.")
@patient_option
@store_option
@text_or_json
@model_option
@click.option("--alpha", type=click.FloatRange(0, 1), default=0.3, help="Contrastive search's penalty; 0 is greedy.")
@click.option("--prefix", default="", help="Words that the letter must begin with.")
@click.option("--system", default="", help="A system message in place of the usual one.")
@click.option("--max-tokens", type=click.IntRange(1, 4000), default=220, show_default=True)
def command(
    paths: tuple[Path, ...],
    encounter: str | None,
    patient: str | None,
    store: Path | None,
    format: str,
    model: str | None,
    alpha: float,
    prefix: str,
    system: str,
    max_tokens: int,
) -> None:
    """Draft a closing letter from an encounter's fields (JSON, CSV or labelled text) or from records."""
    from chronicle.api.neural_drafts import Search, epicrisis, epicrisis_of

    search = Search(max_tokens, alpha, prefix)
    if encounter:
        with chronicle.read(paths, patient=patient) if paths else chronicle.open_store(store, create=False) as records:
            letter = epicrisis_of(records.history(patient).chronicle, encounter, model, search, system)
            write_drafts([*records.failures, letter], format)
    elif paths:
        write_drafts((letter for path in paths for letter in epicrisis(path, model, search, system)), format)
    else:
        raise click.UsageError("give a file of fields, or --encounter")
