"""Pairs as tokens: the prompt's frame, the validation split, and the fit to the model's length."""

import random
from collections.abc import Sequence
from typing import Any

from chronicle.core.errors import ChronicleError
from neural.training.pairs import Pair, alpaca
from neural.training.settings import Style

IGNORED = -100  # the label that carries no loss


def prompt_ids(tokenizer: Any, style: Style, instruction: str, text: str, encoder_decoder: bool) -> list[int]:
    if encoder_decoder:
        return list(tokenizer(f"{instruction}\n{text}")["input_ids"])
    if style == "alpaca":
        return list(tokenizer(alpaca(instruction, text))["input_ids"])
    if not tokenizer.chat_template:
        raise ChronicleError("this base model has no chat template; use --style alpaca")
    messages = [{"role": "system", "content": instruction}, {"role": "user", "content": text}]
    framed = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
    return list(tokenizer(framed, add_special_tokens=False)["input_ids"])


def example(tokenizer: Any, pair: Pair, style: Style, limit: int, encoder_decoder: bool) -> tuple[dict[str, Any], bool]:
    """Token ids with loss on the target only, and whether the input had to be shortened. The target never is."""
    target = [*tokenizer(pair.target, add_special_tokens=False)["input_ids"], tokenizer.eos_token_id]
    room, text = limit - (0 if encoder_decoder else len(target)), pair.input
    while len(prompt := prompt_ids(tokenizer, style, pair.instruction, text, encoder_decoder)) > room:
        if not text:
            raise ChronicleError(f"a target of {len(target)} tokens leaves no room for its input; raise --max-tokens")
        text = text[: max(0, len(text) * room // len(prompt) - 1)]
    if encoder_decoder:
        return {"input_ids": prompt, "labels": target}, text != pair.input
    return {"input_ids": prompt + target, "labels": [IGNORED] * len(prompt) + target}, text != pair.input


def split(pairs: Sequence[Pair], share: float, seed: int) -> tuple[list[Pair], list[Pair]]:
    """Training and validation pairs. A document's pairs stay together, and training is never left empty."""
    keys = [pair.group or f"#{n}" for n, pair in enumerate(pairs)]
    groups = sorted(set(keys))
    random.Random(seed).shuffle(groups)
    held = set(groups[: min(len(groups) - 1, max(1, round(share * len(groups)))) if share else 0])
    keyed = list(zip(keys, pairs, strict=True))
    return [pair for key, pair in keyed if key not in held], [pair for key, pair in keyed if key in held]


def unknown_characters(tokenizer: Any, texts: Sequence[str]) -> str:
    """Characters that the tokenizer cannot spell. T5 loses "<" and "µ", which changes results and doses."""
    unknown = tokenizer.unk_token_id
    characters = sorted({character for text in texts for character in text if not character.isspace()})
    return "".join(c for c in characters if unknown in tokenizer(c, add_special_tokens=False)["input_ids"])
