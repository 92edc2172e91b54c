"""The pinned models, where they are kept, and the only code that downloads."""

import os
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from chronicle.core.errors import ChronicleError

SOAP_ADAPTER = Path(__file__).parent / "adapters" / "soap"
_FILES = ["*.json", "*.safetensors", "*.txt", "*.model", "*.jinja"]
_COMPLETE = ".complete"  # written last, so an interrupted download is not taken for a model


@dataclass(frozen=True, slots=True)
class Model:
    repository: str
    revision: str
    purpose: str


PINNED = {
    "writer": Model(
        "HuggingFaceTB/SmolLM2-360M-Instruct", "a10cc1512eabd3dde888204e902eca88bddb4951", "writes the draft"
    ),
    "retriever": Model(
        "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "finds passages"
    ),
    "checker": Model(
        "cross-encoder/nli-deberta-v3-small", "fa2804872c3b4bd748f38c0185cc85775361e735", "checks entailment"
    ),
    "listener": Model("openai/whisper-small", "973afd24965f72e36ca33b3055d56a652f456b4d", "transcribes audio"),
    "scorer": Model("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b", "gives BERTScore"),
    "small-writer": Model(
        "HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac", "for quick trials"
    ),
    "small-listener": Model("openai/whisper-tiny", "169d4a4341b33bc18d8881c4b69c2e104e1cc0af", "for quick trials"),
    "small-encoder-decoder": Model(
        "google/flan-t5-small", "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab", "for quick trials"
    ),
}
ESSENTIAL = ("writer", "retriever", "checker")
_LIBRARIES = ("torch", "transformers", "peft", "sentence_transformers", "bm25s")


def folder(name: str) -> Path:
    """Where a pinned name, or a hub name such as "owner/model", is kept."""
    from platformdirs import user_data_path

    home = Path(os.environ.get("CHRONICLE_MODELS") or user_data_path("chronicle") / "models")
    return home / (PINNED[name].repository if name in PINNED else name).replace("/", "--")


def downloaded(name: str) -> bool:
    return (folder(name) / _COMPLETE).exists()


def extra_installed() -> bool:
    return all(find_spec(library) for library in _LIBRARIES)


def ready() -> bool:
    return all(downloaded(name) for name in ESSENTIAL) and extra_installed()


def require_extra() -> None:
    if not extra_installed():
        raise ChronicleError("this needs the neural extra; in Chronicle's folder, run: pip install '.[neural]'")


def go_offline() -> None:
    """Call before importing any model library: peft and bitsandbytes fetch a kernel, and trl sends telemetry."""
    require_extra()
    os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_PROGRESS_BARS="1")
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    # Threads that spin while they wait make torch several times slower as soon as anything else wants a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    _set_offline(True)


def _set_offline(offline: bool) -> None:
    """The hub client reads its environment only once, when it is first imported."""
    from huggingface_hub import constants

    constants.HF_HUB_OFFLINE = offline


def locate(name: str) -> Path:
    """The folder of a model given by pinned name, hub name or path."""
    if name not in PINNED and Path(name).is_dir():
        if not (Path(name) / "config.json").exists():
            raise ChronicleError(f"{name} holds no model: config.json is missing")
        return Path(name)
    if not downloaded(name):
        raise ChronicleError(f"the model '{name}' is not here; name a folder, or run: chronicle models download {name}")
    return folder(name)


def download(name: str) -> Path:
    if downloaded(name):
        return folder(name)
    if name not in PINNED and name.count("/") != 1:
        raise ChronicleError(f"no model is called '{name}'; choose from {', '.join(PINNED)}, or give OWNER/MODEL")
    require_extra()
    from huggingface_hub import snapshot_download

    pinned = PINNED.get(name) or next((model for model in PINNED.values() if model.repository == name), None)
    _set_offline(False)
    try:
        snapshot_download(
            pinned.repository if pinned else name,
            revision=pinned.revision if pinned else None,
            local_dir=folder(name),
            allow_patterns=_FILES,
            ignore_patterns=["onnx/*", "openvino/*", "runs/*"],
        )
    except Exception as error:  # the hub client raises its own, its HTTP library's and the system's errors
        raise ChronicleError(f"could not download '{name}' ({type(error).__name__}); check name and network") from error
    finally:
        _set_offline(True)
    (folder(name) / _COMPLETE).touch()
    return folder(name)
