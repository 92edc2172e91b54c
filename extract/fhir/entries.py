"""The resources in a FHIR file, whatever holds them."""

from datetime import UTC, datetime
from typing import Any

import orjson

from chronicle.core.errors import UnreadableError
from chronicle.core.text import decode
from extract.fhir.converted import STAMP
from extract.fhir.elements import MALFORMED, Json

Entry = tuple[str, Json]  # fullUrl, resource
# Marks that stand among the resources of a slice.
DAMAGED: Json = {"resourceType": "(damaged)"}
STRANGER = "(about another patient)"
UNCLAIMED = "(about nobody)"
UNDATED = "(unclear date)"
FILE = "(file)"  # names the file of an export that the next resources came from


def parse(data: bytes) -> list[Entry]:
    """A Bundle, an array, one resource, or a resource on each line."""
    if data.startswith(b'{"resourceType":"%s"' % FILE.encode()):
        return [entry for line in data.split(b"\n") if line for entry in parse_line(line)]
    try:
        return entries_in(orjson.loads(data))
    except orjson.JSONDecodeError:
        text = decode(data)
    try:
        return entries_in(orjson.loads(text))
    except orjson.JSONDecodeError as error:
        lines = text.strip().split("\n")
        if len(lines) < 2 or ("", DAMAGED) in parse_line(lines[0]):
            fault = (
                "is cut short"
                if error.pos >= len(text.rstrip()) - 1
                else f"is broken at line {error.lineno}, column {error.colno}"
            )
            raise UnreadableError(f"its JSON {fault}; export or copy it again") from None
    return [entry for line in lines if line.strip() for entry in parse_line(line)]


def parse_line(line: bytes | str) -> list[Entry]:
    try:
        return entries_in(orjson.loads(line))
    except orjson.JSONDecodeError:
        try:
            return parse_line(decode(line)) if isinstance(line, bytes) else [("", DAMAGED)]
        except UnreadableError:
            return [("", DAMAGED)]


def entries_in(value: Any) -> list[Entry]:
    found: list[Entry] = []
    waiting = [value]
    while waiting:
        part: Any = waiting.pop()
        url: Any = ""
        if type(part) is dict and "resourceType" not in part:
            if "resource" not in part and ("request" in part or "response" in part):
                continue  # a deletion or a receipt
            part, url = part.get("resource"), part.get("fullUrl")
        if type(part) is list:
            waiting.extend(reversed(part))
        elif type(part) is not dict or type(part.get("resourceType")) is not str:
            found.append(("", DAMAGED))
        elif part["resourceType"] == "Bundle":
            waiting.append(part.get("entry") or [])
        else:
            found.append((url if type(url) is str else "", part))
    return found


def serialise(entries: list[Entry]) -> bytes:
    parts = [{"fullUrl": url, "resource": resource} if url else {"resource": resource} for url, resource in entries]
    return as_json({"resourceType": "Bundle", "type": "collection", "entry": parts})


def as_json(value: Json) -> bytes:
    try:
        return orjson.dumps(value)
    except orjson.JSONEncodeError:
        raise UnreadableError("its JSON is nested more than 250 deep, which no record is") from None


def stamp_of(resource: Json) -> str:
    """Text that sorts a resource's versions in time order; empty where it does not say."""
    if "meta" not in resource:
        return str(resource.get(STAMP, ""))
    try:
        updated, version = resource["meta"].get("lastUpdated"), str(resource["meta"].get("versionId", ""))
        moment = datetime.fromisoformat(updated) if updated else None
        moment = moment.astimezone(UTC) if moment and moment.tzinfo else moment
    except MALFORMED:
        return ""
    time = moment.isoformat(timespec="microseconds")[:26] if moment else ""
    return f"{time} {version.zfill(12) if version.isdigit() else ''}".rstrip()
