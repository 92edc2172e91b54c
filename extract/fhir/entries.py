"""The resources in a FHIR file, whatever holds them."""

from typing import Any

import orjson

from chronicle.core.errors import UnreadableError
from chronicle.core.text import decode
from extract.fhir.elements import Json

Entry = tuple[str, Json]  # fullUrl, resource
# Marks that stand among the resources of a slice.
DAMAGED: Json = {"resourceType": "(damaged)"}
STRANGER = "(about another patient)"
UNCLAIMED = "(about nobody)"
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
            fault = "is cut short" if error.pos >= len(text.rstrip()) - 1 else f"is broken at line {error.lineno}"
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
        part, url = waiting.pop(), ""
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
    try:
        return orjson.dumps({"resourceType": "Bundle", "type": "collection", "entry": parts})
    except orjson.JSONEncodeError:
        raise UnreadableError("its JSON is nested more than 250 deep, which no record is") from None
