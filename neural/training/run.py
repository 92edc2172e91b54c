"""One fine-tuning run: LoRA or QLoRA, on a decoder or an encoder-decoder, with checkpoints and resume."""

import hashlib
import json
import re
import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from chronicle.core.errors import ChronicleError
from neural import models
from neural.training.examples import example, split, unknown_characters
from neural.training.pairs import Pair
from neural.training.settings import Settings

RECORD = "training.json"
MARKER = re.compile(r"<\|[a-z_]+\|>")  # such a word in the inputs becomes one trained token
Progress = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Outcome:
    steps: int
    losses: list[float]
    validation_losses: list[float]
    resumed_from: int


def _base_model(path: Path, settings: Settings, encoder_decoder: bool, gpu: bool) -> Any:
    import torch
    from accelerate import PartialState
    from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, BitsAndBytesConfig

    dtype = torch.bfloat16 if gpu and torch.cuda.is_bf16_supported() else torch.float32
    options: dict[str, Any] = {"dtype": dtype}
    if settings.quantise:
        options["device_map"] = {"": PartialState().local_process_index if gpu else "cpu"}
        options["quantization_config"] = BitsAndBytesConfig(
            load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_use_double_quant=True, bnb_4bit_compute_dtype=dtype
        )
    model = (AutoModelForSeq2SeqLM if encoder_decoder else AutoModelForCausalLM).from_pretrained(path, **options)
    for module in model.modules():
        # On such CPUs bitsandbytes repacks the weights at the first evaluation, which silently spoils gradients.
        if hasattr(module, "support_avx512bf16_for_cpu"):
            module.support_avx512bf16_for_cpu = False
    return model


def make_room_for_markers(model: Any, vocabulary: int) -> None:
    known = model.get_input_embeddings().num_embeddings
    if vocabulary > known:
        model.resize_token_embeddings(vocabulary, mean_resizing=False)
        model.get_output_embeddings().weight.data[known:] = 0
    # Markers are read, never written. Told that the two layers are tied, peft would wrap the output, which trl rejects.
    model.config.tie_word_embeddings = False


def _with_adapter(model: Any, tokenizer: Any, markers: list[str], settings: Settings) -> Any:
    from peft import LoraConfig, get_peft_model

    if markers:
        make_room_for_markers(model, len(tokenizer))
    config = LoraConfig(
        task_type="SEQ_2_SEQ_LM" if model.config.is_encoder_decoder else "CAUSAL_LM",
        r=settings.rank,
        lora_alpha=2 * settings.rank,
        lora_dropout=settings.dropout,
        target_modules="all-linear",
        trainable_token_indices=tokenizer.convert_tokens_to_ids(markers) if markers else None,
    )
    return get_peft_model(model, config)


def _base_name(settings: Settings) -> str:
    if settings.base in models.PINNED:
        return models.PINNED[settings.base].repository
    return str(Path(settings.base).resolve()) if Path(settings.base).is_dir() else settings.base


def _arguments(out: Path, settings: Settings, gpu: bool, validates: bool) -> dict[str, Any]:
    import torch

    return {
        "output_dir": str(out / "checkpoints"),
        "use_cpu": not gpu,
        "bf16": gpu and torch.cuda.is_bf16_supported(),
        "optim": "paged_adamw_32bit" if gpu else "adamw_torch",
        "learning_rate": settings.learning_rate,
        "warmup_steps": 0.03,
        "num_train_epochs": settings.epochs,
        "max_steps": settings.steps,
        "per_device_train_batch_size": settings.batch,
        "per_device_eval_batch_size": settings.batch,
        "gradient_accumulation_steps": settings.accumulate,
        "activation_checkpointing": settings.gradient_checkpointing,
        "eval_strategy": "steps" if validates else "no",
        "eval_steps": settings.evaluate_every,
        "save_steps": settings.evaluate_every,
        "save_total_limit": 2,
        "load_best_model_at_end": validates,
        "metric_for_best_model": "loss" if validates else None,
        "logging_steps": 1,
        "disable_tqdm": True,
        "dataloader_pin_memory": gpu,
        "report_to": "none",
        "seed": settings.seed,
    }


def _reporter(progress: Progress) -> Any:
    from transformers import TrainerCallback

    began = time.monotonic()

    class Reporter(TrainerCallback):  # type: ignore[misc]
        def on_log(self, args: Any, state: Any, control: Any, **given: Any) -> None:
            for key, name in (("loss", "loss"), ("eval_loss", "validation loss")):
                if key in given["logs"] and state.is_world_process_zero:
                    place = f"step {state.global_step}/{state.max_steps}"
                    progress(f"{place}  {name} {given['logs'][key]:.3f}  {time.monotonic() - began:.0f} s")

    return Reporter()


def _checkpoint(out: Path, run: dict[str, Any]) -> Path | None:
    """The last whole checkpoint of this very run. Another run's work is never resumed or overwritten."""
    claim = out / "checkpoints" / "run.json"
    saved = [state.parent for state in claim.parent.glob("checkpoint-*/trainer_state.json")]
    used = bool(saved) or (out / "adapter_config.json").exists()
    if used and not (claim.exists() and json.loads(claim.read_text(encoding="utf-8")) == run):
        raise ChronicleError(f"{out} holds a run with other pairs or settings; repeat those, or name another folder")
    if not used:
        claim.parent.mkdir(parents=True, exist_ok=True)
        claim.write_text(json.dumps(run), encoding="utf-8")
    return max(saved, key=lambda path: int(path.name.partition("-")[2]), default=None)


def train(pairs: Sequence[Pair], out: Path, settings: Settings, progress: Progress) -> Outcome:
    models.go_offline()
    path = models.locate(settings.base)
    digest = hashlib.sha256(json.dumps([asdict(pair) for pair in pairs]).encode()).hexdigest()
    run = {**asdict(settings), "base": _base_name(settings), "pairs": len(pairs), "pairs_sha256": digest}

    import torch
    import transformers
    from datasets import Dataset
    from trl import SFTConfig, SFTTrainer

    transformers.set_seed(settings.seed)
    gpu = not settings.cpu
    if gpu and not torch.cuda.is_available():
        raise ChronicleError("no GPU was found; use --preset cpu")
    encoder_decoder = transformers.AutoConfig.from_pretrained(path).is_encoder_decoder
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(path)
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    markers = sorted({marker for pair in pairs for marker in MARKER.findall(pair.input)} - set(tokenizer.get_vocab()))
    tokenizer.add_tokens(markers, special_tokens=True)
    if lost := unknown_characters(tokenizer, [MARKER.sub("", pair.input) + pair.target for pair in pairs]):
        raise ChronicleError(f"this model's tokenizer cannot spell {' '.join(lost)}; choose another base model")

    sets = []
    for name, part in zip(("training", "validation"), split(pairs, settings.validation, settings.seed), strict=True):
        made = [example(tokenizer, pair, settings.style, settings.max_tokens, encoder_decoder) for pair in part]
        tokens, shortened = sum(len(row["input_ids"]) for row, _ in made), sum(cut for _, cut in made)
        progress(f"{name}: {len(made)} pairs, {tokens} tokens, {shortened} inputs shortened")
        sets.append(Dataset.from_list([row for row, _ in made]) if made else None)

    checkpoint = _checkpoint(out, run)
    resumed = int(checkpoint.name.partition("-")[2]) if checkpoint else 0
    if checkpoint:
        progress(f"resuming after step {resumed}")
    arguments = _arguments(out, settings, gpu, validates=sets[1] is not None)
    stopping = [transformers.EarlyStoppingCallback(settings.patience)] if sets[1] else []
    shared = {
        "model": _with_adapter(_base_model(path, settings, encoder_decoder, gpu), tokenizer, markers, settings),
        "train_dataset": sets[0],
        "eval_dataset": sets[1],
        "processing_class": tokenizer,
        "data_collator": transformers.DataCollatorForSeq2Seq(tokenizer),
        "callbacks": [_reporter(progress), *stopping],
    }
    trainer: Any
    if encoder_decoder:
        trainer = transformers.Seq2SeqTrainer(args=transformers.Seq2SeqTrainingArguments(**arguments), **shared)
    else:
        prepared = {"skip_prepare_dataset": True}
        trainer = SFTTrainer(args=SFTConfig(**arguments, max_length=None, dataset_kwargs=prepared), **shared)
    trainer.remove_callback(transformers.PrinterCallback)
    with warnings.catch_warnings():
        # At each checkpoint peft looks for the base model on the hub, and says that it is offline.
        warnings.filterwarnings("ignore", "Could not find a config file")
        trainer.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)

    history = trainer.state.log_history
    losses, checked = ([round(entry[key], 4) for entry in history if key in entry] for key in ("loss", "eval_loss"))
    outcome = Outcome(trainer.state.global_step, losses, checked, resumed)
    if trainer.is_world_process_zero():
        trainer.model.peft_config["default"].base_model_name_or_path = run["base"]
        trainer.model.save_pretrained(out, save_embedding_layers=False)
        instruction = pairs[0].instruction if len({pair.instruction for pair in pairs}) == 1 else None
        record = {**run, "markers": markers, "instruction": instruction, "outcome": asdict(outcome)}
        (out / RECORD).write_text(json.dumps(record) + "\n", encoding="utf-8")
    return outcome
