"""What the summariser adds to the rules on PriMock57, against the concepts that the rules read in each GP's note."""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from benchmarks.data import data_folder
from benchmarks.soap_notes import Remembered
from chronicle.core.source import Document
from chronicle.core.statement import Statement
from chronicle.core.text import decode
from extract.context import Context
from extract.letters.transcripts import merged
from extract.notes.reading import read_note
from grammars.concepts import lexicon
from neural import models
from neural.conversation.soap import drafts


def _affirmed(statements: Iterable[Statement]) -> set[str]:
    return {one.name for one in statements if one.status not in ("absent", "hypothetical") and one.kind != "encounter"}


def _matched(names: set[str], others: set[str]) -> int:
    """A broader or narrower concept counts."""
    return sum(any(lexicon().is_a(name, other) or lexicon().is_a(other, name) for other in others) for name in names)


def consultations() -> list[tuple[str, str]]:
    """Each conversation, with the GP's note."""
    folder = data_folder() / "text/primock57"
    found = []
    for note in sorted(folder.glob("notes/*.json")):
        files = {path.name: decode(path.read_bytes()) for path in sorted(folder.glob(f"transcripts/{note.stem}_*"))}
        found.append((merged(files).text, json.loads(note.read_bytes())["note"]))
    return found


def main(scratch: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, help="only the first consultations")
    parser.add_argument("--cache", type=Path, default=scratch / "written.jsonl", help="delete it after retraining")
    options = parser.parse_args()
    context = Context(summariser=partial(drafts, model=partial(Remembered, str(models.SOAP_ADAPTER), options.cache)))
    counts: dict[str, Counter[str]] = {"rules alone": Counter(), "with the fallback": Counter()}
    for talk, note in consultations()[: options.limit]:
        wanted = _affirmed(read_note(Document(name="note"), note, Context()).statements)
        read = read_note(Document(name="talk"), talk, context).statements
        for count, found in zip(
            counts.values(), (_affirmed(s for s in read if not s.derived), _affirmed(read)), strict=True
        ):
            count.update(
                wanted=len(wanted), found=len(found), recalled=_matched(wanted, found), right=_matched(found, wanted)
            )
    for name, count in counts.items():
        print(f"{name}: finds {count['recalled']} of the notes' {count['wanted']} concepts", end="; ")
        print(f"{count['right']} of its {count['found']} are in the notes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
