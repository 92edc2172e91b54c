"""Files of messages, cut by patient and read."""

import hashlib
from collections.abc import Iterator, Sequence

from chronicle.core.errors import UnreadableError
from chronicle.core.person import Person
from chronicle.core.source import Failure, Slice, Source
from chronicle.core.text import decode
from extract.context import Context
from extract.fhir.converted import POINTER
from extract.fhir.elements import MALFORMED, Json
from extract.fhir.entries import DAMAGED
from extract.fhir.reading import source_of
from extract.hl7v2 import admissions, orders
from extract.hl7v2.segments import Segment, messages, segments
from extract.inputs import File


def slices(files: Sequence[File], context: Context) -> Iterator[Slice | Failure]:
    for file in files:
        try:
            yield from _slices(file)
        except UnreadableError as error:
            yield Failure(file.name, str(error))


def _slices(file: File) -> Iterator[Slice | Failure]:
    shares: dict[tuple[str, Person], list[str]] = {}
    number, fault = 0, None
    for number, lines in enumerate(messages(decode(file.read())), 1):
        try:
            for sender, person, share in _by_patient(lines):
                shares.setdefault((sender or file.origin, person), []).extend(share)
        except UnreadableError as error:
            fault = fault or Failure(file.name, f"message {number} was not read, as {error}; ask for it again")
    if not number:
        raise UnreadableError("it has no MSH segment, so it is no HL7 v2 message; ask for it again")
    for (origin, person), share in shares.items():
        yield Slice(file.name, "hl7v2", "\r".join(share).encode(), person, origin)
    if fault:
        yield fault


def _by_patient(lines: list[str]) -> Iterator[tuple[str, Person, list[str]]]:
    """One message may report on several patients, each under a PID."""
    places = [place for place, line in enumerate(lines) if line.startswith("PID")]
    header, *identities = segments([lines[0], *(lines[place] for place in places)], 0)
    if not places:
        if header.get(9) == "ACK":
            return
        raise UnreadableError("it has no PID segment to say whose it is")
    # Order numbers and record numbers are unique to their sender, in whichever folder its messages lie.
    sender = f"hl7:{header.raw(3)}|{header.raw(4)}" if header.raw(3) or header.raw(4) else ""
    pending: list[Segment] = []
    for place, end, pid, following in zip(
        places, [*places[1:], len(lines)], identities, [*identities[1:], None], strict=True
    ):
        pending.append(pid)
        if (
            following
            and end == place + 1
            and (following.get(5).lower(), following.date(7)) == (pid.get(5).lower(), pid.date(7))
        ):
            continue
        person = admissions.patient(pending)
        if not person:
            raise UnreadableError("its PID segment names nobody")
        yield sender, person, lines[: places[0]] + lines[place:end]
        pending = []


def read(slice: Slice, context: Context) -> Source:
    resources: list[Json] = []
    for number, lines in enumerate(messages(decode(slice.content)), 1):
        key = hashlib.sha256("\r".join(lines).encode()).hexdigest()[:10]
        try:
            resources += list(_resources(segments(lines, number), key))
        except MALFORMED:
            resources.append(DAMAGED)
    return source_of([("", resource) for resource in resources], slice, context)


def _resources(message: list[Segment], key: str) -> Iterator[Json]:
    header = message[0]
    happened = next((part.date(6, 2) for part in message if part.name == "EVN"), None) or header.date(7)
    groups: list[tuple[Segment, list[Segment]]] = [(header, [])]
    visit = None
    for place, segment in enumerate(message):
        identity = {"id": f"{key}-{place}", POINTER: segment.pointer}
        if segment.name in ("OBR", "TXA"):
            groups.append((segment, []))
        elif segment.name == "OBX":
            groups[-1][1].append(segment)
        elif segment.name == "PV1" and (found := admissions.visit(header, segment, happened)):
            visit = identity | found
        elif found := admissions.listed(segment, header.date(7)):
            yield identity | found
            if visit and segment.name == "DG1" and segment.get(6) == "A":  # the admitting diagnosis
                visit.setdefault("diagnosis", [{"condition": {"reference": f"Condition/{identity['id']}"}}])
    if visit:
        yield visit
    for number, (lead, parts) in enumerate(groups):
        yield from (orders.document if lead.name == "TXA" else orders.order)(header, lead, parts, f"{key}-{number}")
