"""Choosing tokens: greedy search for many prompts at once, and contrastive search for one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import torch

from neural.generation.loops import loop_length

Ending = Literal["finished", "loop", "limit"]


@dataclass(slots=True)
class Tokens:
    ids: list[int]
    ending: Ending = "limit"

    def add(self, token: int, stops: set[int]) -> bool:
        """Take the token, and say whether to go on."""
        if token in stops:
            self.ending = "finished"
            return False
        self.ids.append(token)
        if repeated := loop_length(self.ids):
            del self.ids[-repeated:]
            self.ending = "loop"
        return not repeated


class Decoder:
    """A model part way through some texts. It hides the difference between decoders and encoder-decoders."""

    def __init__(self, model: Any, prompts: Sequence[list[int]], prefix: list[int], states: bool) -> None:
        self._model, self._states, self._cache = model, states, None
        self._seq2seq = model.config.is_encoder_decoder
        rows = [prompt if self._seq2seq else prompt + prefix for prompt in prompts]
        width = max(map(len, rows))
        ids = torch.tensor([[0] * (width - len(row)) + row for row in rows], device=model.device)
        self._mask = torch.tensor([[0] * (width - len(row)) + [1] * len(row) for row in rows], device=model.device)
        if self._seq2seq:
            self._encoded = model.get_encoder()(input_ids=ids, attention_mask=self._mask).last_hidden_state
            ids = torch.tensor([[model.config.decoder_start_token_id, *prefix]] * len(rows), device=model.device)
        self._run(ids)

    def _run(self, ids: Any) -> None:
        inputs: dict[str, Any]
        if self._seq2seq:
            inputs = {"decoder_input_ids": ids, "encoder_outputs": (self._encoded,)}
        else:
            positions = (self._mask.cumsum(-1) - 1).clamp(min=0)[:, -ids.shape[1] :]
            inputs = {"input_ids": ids, "position_ids": positions, "logits_to_keep": 1}
        result = self._model(
            **inputs,
            attention_mask=self._mask,
            cache=self._cache,
            use_cache=True,
            output_hidden_states=self._states,
        )
        self._cache, self.logits = result.past_key_values, result.logits[:, -1].float()
        if self._states:
            hidden = result.decoder_hidden_states if self._seq2seq else result.hidden_states
            self.hidden = torch.nn.functional.normalize(hidden[-1].float(), dim=-1)

    def advance(self, tokens: list[int]) -> None:
        if not self._seq2seq:
            self._mask = torch.nn.functional.pad(self._mask, (0, 1), value=1)
        self._run(torch.tensor(tokens, device=self._model.device)[:, None])

    def keep(self, rows: list[int]) -> None:
        """Go on with these rows only. A row named twice is copied."""
        index = torch.tensor(rows, device=self._model.device)
        cache: Any = self._cache
        cache.reorder_cache(index)
        self._mask, self.logits = self._mask[index], self.logits[index]
        if self._seq2seq:
            self._encoded = self._encoded[index]


def greedy(
    model: Any, prompts: Sequence[list[int]], prefix: list[int], stops: set[int], limit: int, persistence: float
) -> list[Tokens]:
    """Finished rows leave the batch, which on a CPU saves about half the time."""
    results = [Tokens(list(prefix)) for _ in prompts]
    going = results
    decoder = Decoder(model, prompts, prefix, states=False)
    for _ in range(limit):
        decoder.logits[:, list(stops)] -= persistence
        chosen = decoder.logits.argmax(-1).tolist()
        rows = [row for row, result in enumerate(going) if result.add(chosen[row], stops)]
        if not rows:
            break
        if len(rows) < len(going):
            decoder.keep(rows)
            going = [going[row] for row in rows]
        decoder.advance([chosen[row] for row in rows])
    return results


def contrastive(
    model: Any, prompt: list[int], prefix: list[int], stops: set[int], limit: int, alpha: float, candidates: int = 4
) -> Tokens:
    """Su et al. (2022): of the likeliest tokens, take the one least like what has been said. Alpha 0 is greedy."""
    result = Tokens(list(prefix))
    decoder = Decoder(model, [prompt], prefix, states=True)
    context = decoder.hidden[0]
    for _ in range(limit):
        likelihoods, tokens = decoder.logits[0].softmax(-1).topk(candidates)
        decoder.keep([0] * candidates)
        decoder.advance(tokens.tolist())
        states = decoder.hidden[:, -1]
        best = int(((1 - alpha) * likelihoods - alpha * (states @ context.T).amax(-1)).argmax())
        if not result.add(int(tokens[best]), stops):
            break
        decoder.keep([best])
        context = torch.cat([context, states[best : best + 1]])
    return result
