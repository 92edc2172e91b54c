"""A bulk export, streamed: each patient's lines are gathered from all of its files, in bounded memory."""

import io
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import BinaryIO

import orjson

from chronicle.core.errors import UnreadableError
from chronicle.core.source import Failure, Slice
from chronicle.core.text import decode
from extract.fhir.bundles import is_fragment, slices_of_entries
from extract.fhir.entries import DAMAGED, FILE, UNCLAIMED, Entry, as_json, parse, parse_line, stamp_of
from extract.fhir.patients import aliases, differ, local, person_called, person_from, subject_of
from extract.inputs import File
from extract.inputs.limits import MB, WHOLE_FILE
from extract.inputs.spill import Spill
from grammars.files import site
from grammars.records import rules

# Most lines are filed without being parsed. One that names two patients, or has another shape, is parsed.
_PATIENT = re.compile(rb'"(?:subject|patient)": ?\{ ?"reference": ?"Patient/([\w.-]+)"')
_SHARED_TYPES = ("Medication", "Binary", "Substance")
_MEMORY = 32 * MB
_BLOCK = MB


def is_ndjson(file: File) -> bool:
    if re.match(rb"\s*[\[{]\s*\n", file.head):  # one document, spread over many lines
        return False
    return file.suffix in (".ndjson", ".jsonl") or bool(re.match(rb'[^\n]*"resourceType"[^\n]*\}\r?\n\{', file.head))


def slices(files: Sequence[File]) -> Iterator[Slice | Failure]:
    folder = PurePosixPath(files[0].name).parent.name or PurePosixPath(files[0].origin).name
    name = files[0].name if len(files) == 1 else folder or "bulk export"
    with Spill(_MEMORY) as own, Spill(_MEMORY) as shared:
        export = _Export(own, shared)
        for file in sorted(files, key=lambda file: file.name):
            try:
                yield from export.add(file)
            except UnreadableError as error:
                yield Failure(file.name, str(error))
        export.settle()
        for key, lines in own:
            yield export.slice(key, lines, name, files[0].origin)


class _Export:
    def __init__(self, own: Spill, shared: Spill) -> None:
        self._own, self._shared = own, shared
        self._supporting = rules(site()).supporting
        self._files: list[bytes] = []  # a line for each file, which tells the reader where the next lines came from
        self._indirect: set[str] = set()  # references to patients by anything but their id
        self._unclaimed = self._any_shared = False

    def add(self, file: File) -> Iterator[Slice | Failure]:
        """File every resource. A line that is a patient's whole Bundle needs nothing else, and is a slice at once."""
        mark = b"%07d" % len(self._files)
        self._files.append(orjson.dumps({"resourceType": FILE, "name": file.name}))
        if not is_ndjson(file):
            self._add_parsed(mark, parse(file.read()))
            return
        damaged, add, find = 0, self._own.add, _PATIENT.findall
        wide = b"\0" in file.head  # UTF-16 cannot be split into lines until it is decoded
        with io.BytesIO(decode(file.read()).encode()) if wide else file.open() as stream:
            for number, raw in enumerate(_lines(stream), 1):
                line = raw.strip()
                found = find(line)
                if len(found) == 1 and line[-1:] == b"}" and b'"contained"' not in line and b'"Bundle"' not in line:
                    add(f"Patient/{found[0].decode()}", mark + line)
                elif line:
                    entries = parse_line(line)
                    if len(entries) > 1 and not is_fragment(entries):
                        yield from slices_of_entries(file.name, line, entries, file.origin)
                    elif not self._add_parsed(mark, entries):
                        damaged = damaged or number
        if damaged:
            yield Failure(file.name, f"line {damaged} is not a whole resource, but the rest was read; export it again")

    def _add_parsed(self, mark: bytes, entries: list[Entry]) -> bool:
        for url, resource in entries:
            if resource is DAMAGED:
                return False
            type, text = resource["resourceType"], as_json({"fullUrl": url, "resource": resource})
            if type == "Patient":
                key = f"Patient/{resource.get('id') or url.rpartition(':')[2] or mark.decode()}"
                self._shared.add(key, text)
                for alias in aliases(url, resource):
                    self._shared.add(f"={alias}", key.encode())
                self._own.add(key, mark + text)
            elif subject := subject_of(resource):
                key = local(subject)
                if key.startswith("Patient/") and "urn:" not in key:
                    self._own.add(key, mark + text)
                else:
                    self._indirect.add(key)
                    self._shared.add(f">{key}", mark + text)
            elif type in _SHARED_TYPES:
                self._any_shared = True
                self._shared.add(f"{type}/{resource.get('id')}", text)
            elif type not in self._supporting and type != "Device":
                self._unclaimed = True
        return True

    def settle(self) -> None:
        """File the lines that name their patient indirectly, now that every Patient has been seen."""
        for reference in sorted(self._indirect):
            meant = set(self._shared.get(f"={reference}"))
            if len(meant) > 1 or (not meant and not reference.startswith(("?", "urn:"))):
                self._unclaimed = True
                continue
            key = meant.pop().decode() if meant else reference
            for line in self._shared.get(f">{reference}"):
                self._own.add(key, line)

    def slice(self, key: str, marked: list[bytes], name: str, origin: str) -> Slice | Failure:
        patients = [entry for line in self._shared.get(key) for entry in parse_line(line)]
        patients.sort(key=lambda entry: (stamp_of(entry[1]), as_json(entry[1])))
        people = [person_from(*entry) for entry in patients] or [person_called(key)]
        if patients and not stamp_of(patients[0][1]) and any(differ(people[-1], other) for other in people[:-1]):
            return Failure(
                name, "two patients have the same id, so neither was read; put each export in its own folder"
            )
        lines, mark = [], b""
        for line in marked:
            if not mark or not line.startswith(mark):
                mark = line[:7]
                lines.append(self._files[int(mark)])
            lines.append(line[7:])
        if self._unclaimed:
            lines.append(orjson.dumps({"resourceType": UNCLAIMED}))
        content = fresh = b"\n".join(lines)
        seen: set[str] = set()
        while self._any_shared and (wanted := {found.decode() for found in _shared_in(fresh)} - seen):
            seen |= wanted
            fresh = b"\n".join(line for reference in sorted(wanted) for line in self._shared.get(reference))
            content += b"\n" + fresh
        return Slice(name, "fhir", content, people[-1], origin)


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """In blocks, which is quicker than a line at a time through a decompressor."""
    rest: list[bytes] = []
    while block := stream.read(_BLOCK):
        whole, newline, tail = block.rpartition(b"\n")
        if newline:
            yield from b"".join((*rest, whole, newline)).splitlines()
            rest = []
        rest.append(tail)
        if len(rest) * _BLOCK > WHOLE_FILE:
            raise UnreadableError(f"a line is longer than the limit of {WHOLE_FILE // MB} MB; put one resource on each")
    yield from b"".join(rest).splitlines()


def _shared_in(content: bytes) -> list[bytes]:
    return [found for type in _SHARED_TYPES for found in re.findall(type.encode() + rb"/[\w.-]+", content)]
