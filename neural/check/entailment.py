"""Whether a premise entails a sentence, by a small English cross-encoder."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from neural import models

_BATCH = 8


class Odds(NamedTuple):
    entailment: float
    contradiction: float


Entails = Callable[[Sequence[tuple[str, str]]], list[Odds]]


@lru_cache(maxsize=1)
def _model(folder: Path) -> Any:
    from sentence_transformers import CrossEncoder

    return CrossEncoder(str(folder), max_length=512)


def entails(pairs: Sequence[tuple[str, str]]) -> list[Odds]:
    """For each premise and sentence."""
    if not pairs:
        return []
    models.go_offline()
    model = _model(models.locate("checker"))
    label = model.config.label2id
    unique = list(dict.fromkeys(pairs))
    scores = model.predict(unique, batch_size=_BATCH, apply_softmax=True, show_progress_bar=False)
    odds = [Odds(float(row[label["entailment"]]), float(row[label["contradiction"]])) for row in scores]
    return [odds[unique.index(pair)] for pair in pairs]
