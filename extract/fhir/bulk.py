"""A bulk export, streamed: each patient's lines are gathered from all of its files, in bounded memory."""

import io
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

import orjson

from chronicle.core.errors import UnreadableError
from chronicle.core.source import Failure, Slice
from chronicle.core.text import decode
from extract.fhir.entries import DAMAGED, FILE, UNCLAIMED, parse_line
from extract.fhir.patients import aliases, local, person_called, person_from, subject_of
from extract.inputs import File
from extract.inputs.spill import Spill
from grammars.files import site
from grammars.records import rules

# Most lines are filed without being parsed. One that names two patients, or has another shape, is parsed.
_PATIENT = re.compile(rb'"(?:subject|patient)": ?\{ ?"reference": ?"Patient/([\w.-]+)"')
_SHARED_TYPES = ("Medication", "Binary", "Substance")
_MEMORY = 32 << 20


def is_bulk(file: File) -> bool:
    return file.suffix in (".ndjson", ".jsonl") or bool(re.match(rb'[^\n]*"resourceType"[^\n]*\}\r?\n\{', file.head))


def slices(files: Sequence[File]) -> Iterator[Slice | Failure]:
    folder = PurePosixPath(files[0].name).parent.name or PurePosixPath(files[0].origin).name
    name = files[0].name if len(files) == 1 else folder or "bulk export"
    with Spill(_MEMORY) as own, Spill(_MEMORY) as shared:
        export = _Export(own, shared)
        for file in sorted(files, key=lambda file: file.name):
            try:
                if damaged := export.add(file):
                    yield Failure(
                        file.name, f"line {damaged} is not whole JSON, but the rest was read; export it again"
                    )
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

    def add(self, file: File) -> int | None:
        """File every line, and return the number of the first that is damaged."""
        mark = b"%05d" % len(self._files)
        self._files.append(orjson.dumps({"resourceType": FILE, "name": file.name}))
        damaged, add, find = None, self._own.add, _PATIENT.findall
        plain = file.head.lstrip()[:1] == b"{" and b"\0" not in file.head
        with io.BufferedReader(file.open(), 1 << 20) if plain else io.BytesIO(decode(file.read()).encode()) as stream:
            for number, raw in enumerate(stream, 1):
                line = raw.strip()
                found = find(line)
                if len(found) == 1 and line[-1:] == b"}" and b'"contained"' not in line and b'"Bundle"' not in line:
                    add(f"Patient/{found[0].decode()}", mark + line)
                elif line and not self._add_parsed(mark, line):
                    damaged = damaged or number
        return damaged

    def _add_parsed(self, mark: bytes, line: bytes) -> bool:
        entries = parse_line(line)
        for url, resource in entries:
            if resource is DAMAGED:
                return False
            type = resource["resourceType"]
            text = orjson.dumps({"fullUrl": url, "resource": resource} if url else resource)
            if type == "Patient":
                key = f"Patient/{resource.get('id') or url.rpartition(':')[2]}"
                self._shared.add(key, text)
                for alias in aliases(url, resource):
                    self._shared.add(f"={alias}", key.encode())
                self._own.add(key, mark + text)
            elif subject := subject_of(resource):
                key = local(subject)
                if key.startswith("Patient/"):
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

    def slice(self, key: str, marked: list[bytes], name: str, origin: str) -> Slice:
        lines, mark = [], b""
        for line in marked:
            if not mark or not line.startswith(mark):
                mark = line[:5]
                lines.append(self._files[int(mark)])
            lines.append(line[5:])
        if self._unclaimed:
            lines.append(orjson.dumps({"resourceType": UNCLAIMED}))
        content = fresh = b"\n".join(lines)
        seen: set[str] = set()
        while self._any_shared and (wanted := {local(found.decode()) for found in _shared_in(fresh)} - seen):
            seen |= wanted
            fresh = b"\n".join(line for reference in sorted(wanted) for line in self._shared.get(reference))
            content += b"\n" + fresh
        patient = self._shared.get(key)
        return Slice(
            name, "fhir", content, person_from(*parse_line(patient[-1])[0]) if patient else person_called(key), origin
        )


def _shared_in(content: bytes) -> list[bytes]:
    return [found for type in _SHARED_TYPES for found in re.findall(type.encode() + rb"/[\w.-]+", content)]
