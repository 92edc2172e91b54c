"""chronicle train"""

from pathlib import Path
from typing import Any

import click

COUNT = click.IntRange(min=1)
POSITIVE = click.FloatRange(min=0, min_open=True)
SHARE = click.FloatRange(0, 1, max_open=True)


@click.command("train")
@click.argument("pairs", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("-o", "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Adapter folder.")
@click.option("--preset", type=click.Choice(["cpu", "gpu"]), default="cpu", show_default=True)
@click.option("--base", help="Base model: a downloaded model's name, or a folder.")
@click.option("--style", type=click.Choice(["alpaca", "chat"]), help="Prompt frame; chat uses a system message.")
@click.option("--qlora/--lora", "quantise", default=None, help="Base weights in NF4 (the default) or unquantised.")
@click.option("--rank", type=COUNT, help="LoRA rank.")
@click.option("--dropout", type=SHARE, help="LoRA dropout.")
@click.option("--learning-rate", type=POSITIVE)
@click.option("--epochs", type=POSITIVE)
@click.option("--steps", type=COUNT, help="Stop after this many steps, whatever --epochs says.")
@click.option("--batch", type=COUNT, help="Pairs in one forward pass.")
@click.option("--accumulate", type=COUNT, help="Forward passes in one step.")
@click.option("--max-tokens", type=COUNT, help="Longer examples lose the end of their input, never the target.")
@click.option("--validation", type=SHARE, help="Share of documents held out.  [default: 0.05]")
@click.option("--evaluate-every", type=COUNT, help="Steps between validations and checkpoints.")
@click.option("--patience", type=COUNT, help="Stop after this many validations without progress.")
@click.option("--gradient-checkpointing/--no-gradient-checkpointing", default=None, help="Trade time for memory.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1))
def command(pairs: tuple[Path, ...], out: Path, preset: str, **changes: Any) -> None:
    """Fine-tune a model on PAIRS (CSV or JSON Lines). Run it again to resume."""
    from chronicle.api.neural_training import train

    outcome = train(pairs, out, preset, lambda line: click.echo(line, err=True), **changes)
    click.echo(f"Trained for {outcome.steps} steps. The adapter is in {out}.")
