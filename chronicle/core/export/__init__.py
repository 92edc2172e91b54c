"""A Chronicle as JSON, GraphML or RDF."""

from typing import Any, Literal

import orjson

from chronicle.core.dates import PartialDate
from chronicle.core.event import Conflict, Event
from chronicle.core.graph import Chronicle
from chronicle.core.person import Person

ExportFormat = Literal["json", "turtle", "jsonld", "graphml"]
Json = dict[str, Any]


def _iso(when: PartialDate | None) -> str | None:
    return when.iso if when else None


def _span(when: PartialDate | None) -> Json | None:
    return when.model_dump(mode="json", exclude_none=True) if when else None


def patient_json(person: Person) -> Json:
    return {
        "id": person.id,
        "name": person.name,
        "birth_date": _iso(person.birth_date),
        "identifiers": [each.value for each in person.identifiers],
        "sex": person.sex,
        "deceased": person.deceased,
        "death_date": _iso(person.death_date),
    }


def event_json(event: Event) -> Json:
    return {
        "id": event.id,
        "kind": event.kind,
        "name": event.name,
        "classes": list(event.classes),
        "status": event.status,
        "state": event.state,
        "start": _iso(event.start),
        "end": _iso(event.end),
        "start_span": _span(event.start),
        "end_span": _span(event.end),
        "last_confirmed": _iso(event.last_confirmed),
        "codes": [code.model_dump() for code in event.codes],
        "attributes": event.attributes,
        "occurrences": [{"date": _iso(each.date), "attributes": each.attributes} for each in event.occurrences],
        "changes": [
            {"action": c.action, "date": _iso(c.date), "attributes": c.attributes, "reasons": list(c.reasons)}
            for c in event.changes
        ],
        "evidence": [each.model_dump(exclude_none=True) for each in event.evidence],
        "model_derived": event.derived,
    }


def conflict_json(conflict: Conflict) -> Json:
    return conflict.model_dump(mode="json", exclude_none=True)


def chronicle_json(chronicle: Chronicle) -> Json:
    return {
        "patient": patient_json(chronicle.patient),
        "as_of": _iso(chronicle.as_of),
        "events": [event_json(event) for event in chronicle.events],
        "relations": [
            {"from": r.source, "type": r.type, "to": r.target, "basis": r.basis} for r in chronicle.relations
        ],
        "conflicts": [conflict_json(conflict) for conflict in chronicle.conflicts],
        "documents": [{"name": d.name, "type": d.type, "date": _iso(d.date)} for d in chronicle.documents],
        "notices": list(chronicle.notices),
    }


def export(chronicle: Chronicle, format: ExportFormat) -> str:
    if format == "json":
        return orjson.dumps(chronicle_json(chronicle), option=orjson.OPT_INDENT_2).decode() + "\n"
    if format == "graphml":
        from chronicle.core.export.graphml import to_graphml

        return to_graphml(chronicle)
    from chronicle.core.export.rdf import serialise

    return serialise(chronicle, format)
