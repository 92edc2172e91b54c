"""A base model, with or without an adapter, that writes from prompts."""

import json
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

from chronicle.core.errors import ChronicleError
from neural import models
from neural.training.examples import prompt_ids, unknown_characters
from neural.training.run import MARKER, RECORD, make_room_for_markers
from neural.training.settings import Style

BATCH = 8


@dataclass(frozen=True, slots=True)
class Written:
    text: str
    ending: str = "finished"  # or "loop" or "limit"


@dataclass(frozen=True, slots=True)
class Search:
    limit: int = 220  # tokens
    alpha: float = 0  # the weight of contrastive search's penalty; 0 is greedy search
    prefix: str = ""  # words that the text is made to begin with
    persistence: float = 0  # in greedy search, taken from the logit of the token that ends the text


class Writes(Protocol):
    name: str

    def write(self, instruction: str, texts: Sequence[str], search: Search) -> list[Written]: ...


class Writer:
    def __init__(self, model: str) -> None:
        """`model` is an adapter's folder, a whole model's folder, or a downloaded model's name."""
        models.go_offline()
        adapted = (Path(model) / "adapter_config.json").exists()
        if adapted and not (Path(model) / RECORD).exists():
            raise ChronicleError(f"{model} has no {RECORD}; name a folder that chronicle train has finished")
        record: dict[str, Any] = {"base": model}
        if adapted:
            record = json.loads((Path(model) / RECORD).read_text(encoding="utf-8"))
        path = models.locate(record["base"])

        import torch
        import transformers

        self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(path)
        self._tokenizer.add_tokens(record.get("markers", []), special_tokens=True)
        self._seq2seq = transformers.AutoConfig.from_pretrained(path).is_encoder_decoder
        kind = transformers.AutoModelForSeq2SeqLM if self._seq2seq else transformers.AutoModelForCausalLM
        gpu = torch.cuda.is_available()
        network = kind.from_pretrained(path, dtype="auto" if gpu else torch.float32)
        if adapted:
            from peft import PeftModel

            if record["markers"]:
                make_room_for_markers(network, len(self._tokenizer))
            with warnings.catch_warnings(action="ignore", category=UserWarning):  # about tied embeddings
                network = PeftModel.from_pretrained(network, model).merge_and_unload()
        self._network = network.to("cuda" if gpu else "cpu").eval()
        native: Style = "chat" if self._tokenizer.chat_template else "alpaca"
        self._style: Style = record.get("style", native)
        self._instruction, self._untrained = record.get("instruction"), not adapted
        base = models.PINNED[model].repository if model in models.PINNED else record["base"]
        self.name = Path(base).name + (f" with the {Path(model).resolve().name} adapter" if adapted else "")

    def write(self, instruction: str, texts: Sequence[str], search: Search) -> list[Written]:
        """One text for each input. An adapter is given the instruction that it was trained with, if it had but one."""
        import torch

        from neural.generation.search import Tokens, contrastive, greedy

        tokenizer, network = self._tokenizer, self._network
        if lost := unknown_characters(tokenizer, texts):
            raise ChronicleError(f"this model's tokenizer cannot spell {' '.join(lost)}; choose another model")
        told = self._instruction or instruction
        if self._untrained and self._style == "chat":
            # With the request only in its system message, a small model just carries on with the text.
            # Markers mean nothing to it, and it would copy them.
            texts = [f"{MARKER.sub('', text).strip()}\n\n{told}" for text in texts]
        prompts = [prompt_ids(tokenizer, self._style, told, text, self._seq2seq) for text in texts]
        room = getattr(network.config, "max_position_embeddings", None)
        if room and any(len(prompt) + (0 if self._seq2seq else search.limit) > room for prompt in prompts):
            raise ChronicleError(f"the input is longer than the {room} tokens that this model reads; shorten it")
        prefix = tokenizer(search.prefix, add_special_tokens=False)["input_ids"]
        stops = {tokenizer.eos_token_id}
        order = sorted(range(len(prompts)), key=lambda n: len(prompts[n]))
        made: dict[int, Tokens] = {}
        with torch.inference_mode():
            for first in range(0, len(order), BATCH):
                rows = order[first : first + BATCH]
                batch = [prompts[n] for n in rows]
                if search.alpha:
                    found = [contrastive(network, one, prefix, stops, search.limit, search.alpha) for one in batch]
                else:
                    found = greedy(network, batch, prefix, stops, search.limit, search.persistence)
                made.update(zip(rows, found, strict=True))
        return [
            Written(tokenizer.decode(made[n].ids, skip_special_tokens=True).strip(), made[n].ending)
            for n in range(len(prompts))
        ]


@lru_cache(maxsize=1)
def writer(model: str) -> Writer:
    return Writer(model)
