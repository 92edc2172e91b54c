"""An order's results, and a document's text, as FHIR resources."""

import re
from collections import Counter
from collections.abc import Iterator

from extract.fhir.converted import NOTE, POINTER, STAMP, present, quantity, reference_to
from extract.fhir.elements import Json, codes_in, label_of
from extract.hl7v2.segments import Segment
from grammars.files import site
from grammars.records import rules

_STATUSES = {"D": "entered-in-error", "W": "entered-in-error", "X": "cancelled", "N": "cancelled"}
_PENDING = ("I", "O", "S")
# A correction outranks a final result, and a final a preliminary one, whenever each was sent.
_RANKS = {"I": 0, "O": 0, "S": 0, "P": 1, "R": 1, "C": 3, "D": 3, "W": 3}


def _stamp(status: str, order: Segment, header: Segment) -> str:
    times = (re.match(r"\d*", time.strip()) for time in (order.raw(22) or header.raw(7), header.raw(7)))
    return " ".join([str(_RANKS.get(status, 2)), *(time[0].ljust(14, "0") for time in times if time)])


def _is_text(result: Segment, narrative: bool) -> bool:
    kind = result.get(2)
    if kind == "ST":
        return narrative or len(result.raw(5)) > 60
    return kind in ("TX", "FT") and (narrative or not quantity(result.raw(5)))


def order(header: Segment, request: Segment, parts: list[Segment], key: str) -> Iterator[Json]:
    """An OBR, or the MSH itself where results come without one, with the segments under it."""
    if request.name != "OBR":
        request = Segment(request.message, ["OBR"], request.pointer)
    name = request.concept(4)
    number = request.get(3) or request.get(2)
    key = f"{number}-{''.join(codes_in(name)[:1])}-{request.date(7)}" if number else key
    results = [part for part in parts if part.name == "OBX"]
    when = request.date(7) or next(filter(None, (part.date(14) for part in results)), None)
    issued = request.date(22) or header.date(7)
    narrative = sum(part.get(2) in ("TX", "FT") for part in results) * 2 > len(results) and any(
        " " in part.raw(5) for part in results
    )
    texts = [part for part in results if _is_text(part, narrative)]
    members, seen = [], Counter[str]()
    for part in results:
        if not _is_text(part, narrative) and (part.raw(3) or part.raw(5)):
            identity = f"{key}-{part.get(3)}-{part.get(4)}"
            seen[identity] += 1
            found = _attachment(part) if part.get(2) in ("ED", "RP") else _observation(part)
            status = part.get(11) or request.get(25)
            dates = {"effectiveDateTime": part.date(14) or when, "issued": issued, "date": when}
            members.append(
                found
                | present(dates)
                | {"id": f"{identity}-{seen[identity]}", POINTER: part.pointer, STAMP: _stamp(status, request, header)}
            )
    yield from members
    statuses = [request.get(25), *(part.get(11) for part in texts)]
    stamp = _stamp(max(statuses, key=lambda status: _RANKS.get(status, 2) if status else -1), request, header)
    if texts:
        kept = [part for part in texts if part.get(11) not in ("D", "W")]
        text = report_text(kept)
        # An addendum sent alone adds to the report, and must not replace it.
        addendum = re.match(rf"\W*\w*\W*(?:{rules(site()).tables['narrative']['addendum']})", text, re.I)
        note = {"text": text, "type": _report_type(label_of(name)), "date": when or issued}
        yield {
            "resourceType": NOTE,
            "id": f"{key}-{stamp}" if addendum else key,
            POINTER: request.pointer,
            STAMP: stamp,
        } | note
    if name:
        status = _STATUSES.get(request.get(25)) or (
            "registered" if request.get(25) in _PENDING or header.get(9) in ("ORM", "OML") else "final"
        )
        observations = [reference_to(member) for member in members if member["resourceType"] == "Observation"]
        report = {
            "code": name,
            "status": status,
            "effectiveDateTime": when,
            "issued": issued,
            "category": request.get(24),
            "result": observations,
        }
        yield {"resourceType": "DiagnosticReport", "id": key, POINTER: request.pointer, STAMP: stamp} | present(report)


def _report_type(label: str) -> str:
    if re.search("patholog|histolog|synoptic|biopsy|cytolog|cytometry", label, re.I):
        return "histopathology report"
    return (
        "radiology report"
        if re.search(r"\b(?:CT|MRI?|XR|US|PET)\b|(?i:x-?ray|ultraso|mammo|radiol)", label)
        else "report"
    )


def report_text(parts: list[Segment]) -> str:
    """Many OBX as one text, under the headings that their labels give."""
    labels = [re.sub(r"(?i)^path(?:ology)? report[. ]|\s*:?\s*$", "", label_of(part.concept(3))) for part in parts]
    headed = len(set(labels)) > 1 or bool(labels and re.search("diagnos|history|impression|addend", labels[0], re.I))
    lines, last, patterns = [], "", rules(site()).tables["narrative"]
    for part, label in zip(parts, labels, strict=True):
        text = part.text(5).strip()
        # A question left unanswered, such as "Distant metastasis: not applicable", says nothing.
        if re.search(patterns["template line"], label, re.I) or (
            label and re.search(patterns["no answer"], text, re.I)
        ):
            continue
        if label.lower() == "header":
            lines += ["", text.rstrip(":") + ":"]
        elif headed and label and label != last:
            heading = label[0].upper() + label[1:]
            heading = "Clinical history" if label.lower() == "relevant hx" else heading
            lines += ["", f"{heading}:", text] if "coding" in part.concept(3) else [f"{heading}: {text}"]
        else:
            lines.append(text)
        last = label
    return "\n".join(lines).strip()


def _observation(part: Segment) -> Json:
    kind, status = part.get(2), part.get(11)
    written = "".join(part.repeats(5)[0]).removeprefix("=") if kind == "SN" else part.text(5)
    measured = quantity(written, part.get(6) or part.get(6, 2))
    answer = part.concept(5) if kind in ("CE", "CWE", "CNE") else None
    limits = re.fullmatch(r"([\d.]+) ?(?:-|to) ?([\d.]+)", part.get(7))
    return present(
        {
            "resourceType": "Observation",
            "code": part.concept(3),
            "status": _STATUSES.get(status) or ("registered" if status in _PENDING and not written else "final"),
            "category": "laboratory",
            "valueQuantity": None if answer else measured,
            "valueCodeableConcept": answer,
            "valueString": None if measured or answer or kind in ("DT", "TS", "DTM") else written,
            "dataAbsentReason": None if written and kind not in ("DT", "TS", "DTM") else "unknown",
            "interpretation": part.get(8),
            "referenceRange": limits and present({"low": quantity(limits[1]), "high": quantity(limits[2])}),
        }
    )


def _attachment(part: Segment) -> Json:
    _, kind, subtype, encoding, data = part.repeats(5)[0][:5]
    media_type = (
        "text/plain"
        if subtype.lower() in ("", "plain", "txt") and kind.lower() in ("text", "tx")
        else f"application/{subtype.lower()}"
    )
    content = (
        {"contentType": media_type, "data": data}
        if encoding.lower() == "base64"
        else {"url": part.get(5) if part.get(2) == "RP" else ""}
    )
    return {
        "resourceType": "DocumentReference",
        "status": _STATUSES.get(part.get(11), "current"),
        "content": {"attachment": content},
    }


def document(header: Segment, notice: Segment, parts: list[Segment], key: str) -> Iterator[Json]:
    """A TXA with its text. A replacement or a cancellation withdraws what came before."""
    key, event = notice.get(12) or notice.get(12, 3) or key, header.get(9, 2)
    stamp = _stamp("F", Segment(header.message, [""], ""), header)
    identity = {"resourceType": NOTE, "id": key, POINTER: notice.pointer, STAMP: stamp}
    if event in ("T09", "T10") and notice.get(13) not in ("", key):
        yield identity | {"id": notice.get(13), "status": "entered-in-error"}
    results = [part for part in parts if part.name == "OBX"]
    when = notice.date(4, 6, 7) or header.date(7)
    type = {
        "DS": "discharge summary",
        "OP": "operation note",
        "SP": "histopathology report",
        "DI": "radiology report",
    }.get(notice.get(2), "note")
    if event == "T11" or notice.get(19) in ("CA", "OB"):
        yield identity | {"status": "entered-in-error"}
    elif text := report_text([part for part in results if part.get(2) not in ("ED", "RP")]):
        addendum = event in ("T05", "T06") and notice.get(13) in ("", key)
        yield identity | {"id": f"{key}-{stamp}" if addendum else key, "text": text, "type": type, "date": when}
    for number, part in enumerate(part for part in results if part.get(2) in ("ED", "RP")):
        yield identity | _attachment(part) | present({"id": f"{key}-{number}", "date": when, "type": type})
