"""chronicle tokenizers"""

from pathlib import Path

import click


@click.command("tokenizers")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--model", "names", multiple=True, metavar="NAME|FOLDER", help="Repeat it for each model to compare.")
def command(paths: tuple[Path, ...], names: tuple[str, ...]) -> None:
    """Compare what your own text costs under models' tokenizers."""
    from chronicle.api.neural_training import tokenizer_costs

    for cost in tokenizer_costs(paths, names):
        lost = f"; unsafe, it cannot spell {' '.join(cost.unknown_characters)}" * bool(cost.unknown_characters)
        click.echo(f"{cost.model}: {cost.tokens} tokens, {cost.tokens_per_word} for each word{lost}")
