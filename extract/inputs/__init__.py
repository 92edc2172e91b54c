"""From the paths that a user gives to one slice for each patient in each file or export."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from chronicle.core.errors import UnreadableError
from chronicle.core.source import Failure, Slice
from extract import formats
from extract.context import Context
from extract.inputs.file import File
from extract.inputs.walk import walk

__all__ = ["File", "slices"]


def slices(paths: Sequence[Path], context: Context) -> Iterator[Slice | Failure]:
    """A file that cannot be read is a Failure, and never stops the rest."""
    nothing = True
    for item in _slices(paths, context):
        nothing = False
        yield item
    if nothing and paths:
        named = ", ".join(str(path) for path in paths[:3])
        yield Failure(named, "no patient records were found; give FHIR, C-CDA, HL7 v2, letters or tables")


def _slices(paths: Sequence[Path], context: Context) -> Iterator[Slice | Failure]:
    for folder in walk(paths):
        if isinstance(folder, Failure):
            yield folder
            continue
        by_format = defaultdict(list)
        for file in folder:
            try:
                if format := formats.recognise(file):
                    by_format[format].append(file)
            except UnreadableError as error:
                yield Failure(file.name, str(error))
        for format, files in sorted(by_format.items()):
            yield from formats.reader(format).slices(files, context)
