"""Training pairs, read from CSV or JSON Lines, and the prompt that frames them."""

import csv
import io
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from chronicle.core.errors import UnreadableError
from chronicle.core.text import decode

INPUT_NAMES = ("input", "source", "dialogue", "text", "document", "prompt")
TARGET_NAMES = ("target", "output", "summary", "note", "section_text", "completion")
DEFAULT_INSTRUCTION = "Summarise the text."


@dataclass(frozen=True, slots=True)
class Pair:
    input: str
    target: str
    instruction: str = DEFAULT_INSTRUCTION
    group: str = ""  # pairs cut from one document stay on one side of the validation split


def alpaca(instruction: str, text: str) -> str:
    return f"### Instruction:\n{instruction}\n\n### Input:\n{text}\n\n### Response:\n"


def _cell(value: object) -> str:
    return "; ".join(map(_cell, value)) if isinstance(value, list) else "" if value is None else str(value)


def read_rows(path: Path) -> list[dict[str, str]]:
    """Rows with lower-case column names."""
    try:
        text = decode(path.read_bytes())
        csv.field_size_limit(max(len(text), csv.field_size_limit()))  # a cell may hold a whole visit
        if text.lstrip().startswith("{"):
            rows = [json.loads(line) for line in text.split("\n") if line.strip()]
        elif text.lstrip().startswith("["):
            rows = json.loads(text)
        else:
            delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
            rows = list(csv.DictReader(io.StringIO(text.lstrip(), newline=""), delimiter=delimiter))
        named = [{str(name).strip().lower(): _cell(cell) for name, cell in row.items()} for row in rows]
    except (OSError, ValueError, AttributeError, csv.Error, UnreadableError) as error:
        raise UnreadableError(f"{path}: not readable as CSV or JSON Lines ({type(error).__name__})") from error
    return [row for row in named if any(cell.strip() for cell in row.values())]


def read_pairs(path: Path) -> list[Pair]:
    pairs = []
    for number, row in enumerate(read_rows(path), 1):
        source, target = (next((row[n] for n in names if n in row), "") for names in (INPUT_NAMES, TARGET_NAMES))
        if not source.strip() or not target.strip():
            raise UnreadableError(f"{path}: pair {number} lacks an 'input' or a 'target'; every pair needs both")
        pairs.append(Pair(source, target, row.get("instruction") or DEFAULT_INSTRUCTION, row.get("group", "")))
    if not pairs:
        raise UnreadableError(f"{path}: it holds no pairs; give the columns 'input' and 'target'")
    return pairs


def write_pairs(pairs: Iterable[Pair], path: Path) -> None:
    path.touch(0o600)
    path.write_text("".join(json.dumps(asdict(pair), ensure_ascii=False) + "\n" for pair in pairs), encoding="utf-8")
