"""Scoring drafts against reference notes, and by clinicians' blinded choices."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from chronicle.core.errors import ChronicleError, UnreadableError
from neural import models
from neural.evaluation import blind
from neural.evaluation.systems import SYSTEMS, Row, measured, scored, table
from neural.generation.writer import writer
from neural.note import BANNER
from neural.training.pairs import TARGET_NAMES, read_rows

__all__ = ["SYSTEMS", "ab_score", "ab_sheet", "evaluate", "table"]


def evaluate(
    path: Path, systems: Sequence[str] = (), model: str | None = None, limit: int | None = None, bert: str | None = None
) -> list[Row]:
    """Score the file's own drafts if it has a "draft" column, or else each system's notes for its dialogues."""
    rows = read_rows(path)[:limit]
    column = "draft" if rows and "draft" in rows[0] and not systems else "dialogue"
    texts = [
        (row.get(column, ""), next((row[name] for name in ("reference", *TARGET_NAMES) if name in row), ""))
        for row in rows
    ]
    if not texts or not all(reference.strip() and (column == "draft" or own.strip()) for own, reference in texts):
        raise UnreadableError(f"{path}: every row needs a 'dialogue' or a 'draft', and a 'note' or a 'reference'")
    models.require_extra()
    if bert:
        models.locate(bert)  # before the long work, not after it
    if column == "draft":
        return [scored(path.name, [(draft.removeprefix(BANNER), reference) for draft, reference in texts], bert)]
    tuned = model or str(models.SOAP_ADAPTER)
    return [
        measured(system, texts, partial(writer, "writer" if system == "base" else tuned), bert)
        for system in systems or ("extractive", "default")
    ]


def ab_sheet(first: Path, second: Path, out: Path, key: Path, seed: int | None = None) -> int:
    """Write a sheet and its key, and return the number of items. Neither may exist: ratings would be lost."""
    if out == key or out.exists() or key.exists():
        raise ChronicleError(f"{out} and {key} must be two new files, so that no ratings lose their key")
    sheet, order = blind.sheet(first, second, seed)
    key.write_text(json.dumps(order) + "\n", encoding="utf-8")
    out.touch(0o600)
    out.write_text(sheet, encoding="utf-8-sig", newline="")
    return len(order)


def ab_score(key: Path, sheets: Sequence[Path]) -> dict[str, Any]:
    try:
        order = {item: {side: sides[side] for side in "ab"} for item, sides in json.loads(key.read_bytes()).items()}
    except (ValueError, AttributeError, KeyError, TypeError) as error:
        raise UnreadableError(f"{key}: this is not a key from chronicle ab sheet; give the key first") from error
    return blind.score(order, sheets)
