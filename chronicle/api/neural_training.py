"""Models, training pairs and fine-tuning."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from chronicle.api.neural_drafts import document
from chronicle.core.errors import UnreadableError
from neural import models
from neural.conversation.visit_pairs import visit_pairs
from neural.documents.alignment import CHUNK_WORDS, aligned_pairs
from neural.letters.letter_pairs import letter_pair
from neural.letters.tokenizer_cost import Cost, costs
from neural.training import run
from neural.training.pairs import Pair, read_pairs, read_rows, write_pairs
from neural.training.settings import settings

ABSTRACT = ".abstract"


def train(
    files: Sequence[Path], out: Path, preset: str = "cpu", progress: Callable[[str], None] = print, **changes: Any
) -> run.Outcome:
    """Fine-tune an adapter into `out`. The same call again resumes an interrupted run."""
    pairs = [pair for path in files for pair in read_pairs(path)]
    return run.train(pairs, out, settings(preset, **changes), progress)


def download(names: Sequence[str] = ()) -> Iterator[tuple[str, Path]]:
    """Fetch these models, or else the three that drafts need."""
    for name in names or models.ESSENTIAL:
        yield name, models.download(name)


def model_list() -> list[tuple[str, str, str, bool]]:
    """Each pinned model's name, repository and purpose, and whether it is here."""
    return [(name, model.repository, model.purpose, models.downloaded(name)) for name, model in models.PINNED.items()]


def _files(paths: Sequence[Path]) -> list[Path]:
    found = [file for path in paths for file in (sorted(path.rglob("[!.]*")) if path.is_dir() else [path])]
    return [file for file in found if file.is_file()]


def _letters(path: Path) -> Iterator[Pair | None]:
    if path.suffix.lower() not in (".csv", ".jsonl"):
        yield letter_pair(document(path).text, path.name)
        return
    for number, row in enumerate(read_rows(path), 1):
        yield letter_pair(row.get("note") or row.get("letter") or row.get("text", ""), f"{path.stem}:{number}")


def _documents(path: Path, words: int) -> list[Pair]:
    abstracts = sorted(other for other in path.parent.iterdir() if other.stem == path.stem + ABSTRACT)
    if not abstracts:
        raise UnreadableError(f"{path}: it has no abstract; put that beside it as {path.stem}{ABSTRACT}.txt")
    return list(aligned_pairs(document(path).text, document(abstracts[0]).text, path.name, words))


def make_pairs(kind: str, paths: Sequence[Path], out: Path, words: int = CHUNK_WORDS) -> tuple[int, int]:
    """Write pairs from "visits", "letters" or "documents". Returns their count, and that of texts that gave none."""
    made: list[Pair | None] = []
    for path in _files(paths):
        if kind == "visits":
            made += visit_pairs(path)
        elif kind == "letters":
            made += _letters(path)
        elif not path.stem.endswith(ABSTRACT):
            made += _documents(path, words) or [None]
    pairs = [pair for pair in made if pair]
    if not pairs:
        raise UnreadableError(f"no pairs could be made of these {kind}; chronicle pairs --help says what they need")
    write_pairs(pairs, out)
    return len(pairs), len(made) - len(pairs)


def tokenizer_costs(paths: Sequence[Path], names: Sequence[str] = ()) -> list[Cost]:
    """Without names, every downloaded model that writes is compared."""
    writers = [name for name in ("writer", "small-writer", "small-encoder-decoder") if models.downloaded(name)]
    texts = [document(path).text for path in _files(paths)]
    if not texts:
        raise UnreadableError(f"{paths[0]}: it holds no text to count")
    return costs(names or writers or ["writer"], texts)
