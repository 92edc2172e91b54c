"""What a training run is told, and its presets."""

from dataclasses import dataclass, replace
from typing import Any, Literal

Style = Literal["alpaca", "chat"]


@dataclass(frozen=True, slots=True)
class Settings:
    base: str = "writer"
    style: Style = "alpaca"
    quantise: bool = True
    rank: int = 8
    dropout: float = 0.05
    learning_rate: float = 2e-4
    epochs: float = 1
    steps: int = -1
    batch: int = 1
    accumulate: int = 4
    max_tokens: int = 1024
    validation: float = 0.05
    evaluate_every: int = 50
    patience: int = 3
    gradient_checkpointing: bool = True
    seed: int = 0
    cpu: bool = False


PRESETS = {
    "cpu": Settings(cpu=True),
    "gpu": Settings(base="mistralai/Mistral-7B-Instruct-v0.3", rank=16, epochs=3, batch=4, max_tokens=4096),
}


def settings(preset: str, **changes: Any) -> Settings:
    return replace(PRESETS[preset], **{name: value for name, value in changes.items() if value is not None})
