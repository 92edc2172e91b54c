"""An encounter as labelled fields in a fixed order, from a file or from a Chronicle."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from chronicle.core.errors import UnreadableError, UsageError
from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.terms import Evidence
from chronicle.core.text import decode
from grammars.summaries import letter_words
from neural.training.pairs import read_rows

RECORD, EPICRISIS = "<|record|>", "<|epicrisis|>"
PARTS = ("Diagnosis", "Therapy", "Follow-up")
SYSTEM_MESSAGE = (
    "You are a hospital doctor who writes a short closing letter to a colleague, in the language of the record. "
    "Use only facts from the record. Write three lines, beginning Diagnosis:, Therapy: and Follow-up:."
)
_FIELD_OF_KIND = {"problem": "Diagnosis", "investigation": "Results", "allergy": "Allergies", "encounter": "Reason"}
_STATUS_WORDS = {
    "absent": "no",
    "suspected": "suspected",
    "hypothetical": "possible",
    "declined": "declined, not given:",
    "not_done": "not done:",
    "planned": "planned",
    "ordered": "ordered",
    "family": "family history of",
}


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    text: str
    evidence: tuple[Evidence, ...] = ()


def named(title: str, patterns: Mapping[str, str]) -> str | None:
    title = " ".join(re.sub(r"[\W_]", " ", title).split())
    return next((label for label, pattern in patterns.items() if re.fullmatch(pattern, title, re.I)), None)


def in_order(fields: Iterable[Field]) -> list[Field]:
    """Known fields in their fixed order, then a site's own by name. Empty ones go."""
    order = {label: place for place, label in enumerate(letter_words().fields)}
    filled = (field for field in fields if re.search(r"\w", field.text))
    return sorted(filled, key=lambda field: (order.get(field.label, len(order)), field.label))


def prompt(fields: Iterable[Field]) -> str:
    joined: dict[str, list[str]] = {}
    for field in fields:
        joined.setdefault(field.label, []).append(" ".join(field.text.replace("<|", "< |").split()))
    return "\n".join([RECORD, *(f"{label}: {'; '.join(texts)}" for label, texts in joined.items()), EPICRISIS])


def sections(text: str, patterns: Mapping[str, str]) -> Iterator[tuple[str, int, int]]:
    """Each labelled part of a text, with its place. What comes before any label has the label ""."""
    label, start = "", 0
    for line in re.finditer(r"^[ \t]*([^\n:]{2,45}?)[ \t]*(?::[ \t]*|\r?$)", text, re.M):
        if found := named(line[1], patterns):
            yield label, start, line.start()
            label, start = found, line.end()
    yield label, start, len(text)


def _flat(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name}: {_flat(item)}" for name, item in value.items() if _flat(item))
    if isinstance(value, list):
        return "; ".join(filter(None, map(_flat, value)))
    return "" if value is None else str(value).strip()


def _row_fields(row: Mapping[str, object], source: str, number: int) -> list[Field]:
    fields = []
    for name, value in row.items():
        label, text = named(name, letter_words().fields), _flat(value)
        evidence = (Evidence(source=source, pointer=f"{number}/{name}", quote=text),)
        shown = f"{name} {text}" if label == "Patient" and text else text
        fields.append(Field(label or name.strip().capitalize(), shown, evidence))
    return in_order(fields)


def read_encounters(path: Path) -> list[list[Field]]:
    """From JSON, JSON Lines or CSV with one encounter a row, or from text with "Label: value" lines."""
    source = str(path)
    if path.suffix.lower() in (".csv", ".tsv", ".jsonl"):
        return [_row_fields(row, source, number) for number, row in enumerate(read_rows(path), 1)] or [[]]
    try:
        text = decode(path.read_bytes())
        if text.lstrip().startswith(("{", "[")):
            parsed = json.loads(text)
            rows = parsed if isinstance(parsed, list) else [parsed]
            return [_row_fields(row, source, number) for number, row in enumerate(rows, 1)] or [[]]
    except (ValueError, AttributeError, RecursionError, UnreadableError) as error:
        raise UnreadableError(f"{path}: give an encounter's fields as a JSON object, a table or text") from error
    found = [
        Field(label or "History", said, (Evidence(source=source, start=start, end=end, quote=text[start:end]),))
        for label, start, end in sections(text, letter_words().fields)
        if (said := text[start:end].strip())
    ]
    return [in_order(found)]


def _event_fields(event: Event, day: str) -> Iterator[Field]:
    sessions = [one.attributes for one in event.occurrences if one.date and one.date.iso == day]
    changes = [change for change in event.changes if change.date and change.date.iso == day]
    began = event.start is not None and event.start.iso == day
    ended = not began and event.end is not None and event.end.iso == day and not event.occurrences
    if not (began or ended or sessions or changes):
        return
    details = (sessions[0] if sessions else changes[0].attributes if changes else event.attributes).items()
    words = [_STATUS_WORDS.get(event.status, ""), *(change.action for change in changes), "ended" * ended, event.name]
    text = ", ".join([" ".join(filter(None, words)), *(f"{name.replace('_', ' ')} {value}" for name, value in details)])
    label = _FIELD_OF_KIND.get(event.kind, "Therapy" if event.kind in ("drug", "intervention") else "History")
    if event.status in ("planned", "ordered") and event.kind in ("investigation", "encounter"):
        label = "Follow-up"
    elif event.status in ("family", "absent", "hypothetical"):
        label = "Family history" if event.status == "family" else "History"
    yield Field(label, text, event.evidence)


def of_chronicle(chronicle: Chronicle, encounter: str) -> list[Field]:
    """What a Chronicle dates to one encounter's day. `encounter` is an event's id, a day, or "last"."""
    dated = {event.id: event.start.iso for event in chronicle.events if event.start}
    visits = [dated[e.id] for e in chronicle.events if e.kind == "encounter" and e.real and e.id in dated]
    day = max(visits or dated.values(), default="") if encounter == "last" else dated.get(encounter, encounter)
    if encounter != "last" and not re.fullmatch(r"\d{4}(-\d\d){0,2}", day):
        raise UsageError(f"no encounter is '{encounter}'; give an event's id, a day such as 2021-03-15, or 'last'")
    return in_order(field for event in chronicle.events for field in _event_fields(event, day))
