"""Models, training pairs and fine-tuning."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from neural.training import run
from neural.training.pairs import read_pairs
from neural.training.settings import settings


def train(
    files: Sequence[Path], out: Path, preset: str = "cpu", progress: Callable[[str], None] = print, **changes: Any
) -> run.Outcome:
    """Fine-tune an adapter into `out`. The same call again resumes an interrupted run."""
    pairs = [pair for path in files for pair in read_pairs(path)]
    return run.train(pairs, out, settings(preset, **changes), progress)
