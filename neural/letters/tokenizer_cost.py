"""What a site's text costs under different tokenizers."""

from collections.abc import Sequence
from dataclasses import dataclass

from neural import models
from neural.training.examples import unknown_characters


@dataclass(frozen=True, slots=True)
class Cost:
    model: str
    tokens: int
    tokens_per_word: float
    unknown_characters: str


def costs(names: Sequence[str], texts: Sequence[str]) -> list[Cost]:
    """Cheapest first. Fewer tokens mean faster training, and more of a record within the model's reach."""
    models.go_offline()
    folders = {name: models.locate(name) for name in names}
    from transformers import AutoTokenizer

    words = sum(len(text.split()) for text in texts)
    found = []
    for name, folder in folders.items():
        tokenizer = AutoTokenizer.from_pretrained(folder)
        tokens = sum(map(len, tokenizer(list(texts), add_special_tokens=False)["input_ids"]))
        found.append(Cost(name, tokens, round(tokens / words, 2), unknown_characters(tokenizer, texts)))
    return sorted(found, key=lambda cost: cost.tokens)
