"""A folder's FHIR files, sorted into those that stand alone and those that make one export together."""

from collections.abc import Iterator, Sequence

from chronicle.core.errors import UnreadableError
from chronicle.core.source import Failure, Slice
from extract.context import Context
from extract.fhir import bulk
from extract.fhir.bundles import is_fragment, slices_of_entries
from extract.fhir.entries import parse
from extract.inputs import File


def slices(files: Sequence[File], context: Context) -> Iterator[Slice | Failure]:
    export = []
    for file in files:
        try:
            if bulk.is_ndjson(file):
                export.append(file)
                continue
            data = file.read()
            entries = parse(data)
            if len(files) > 1 and is_fragment(entries):
                export.append(file)
            else:
                yield from slices_of_entries(file.name, data, entries, file.origin)
        except UnreadableError as error:
            yield Failure(file.name, str(error))
    if export:
        yield from bulk.slices(export)


def slices_of_json(name: str, data: bytes, origin: str = "") -> Iterator[Slice | Failure]:
    """One file that is already in memory."""
    try:
        yield from slices_of_entries(name, data, parse(data), origin)
    except UnreadableError as error:
        yield Failure(name, str(error))
