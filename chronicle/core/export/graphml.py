"""GraphML, for Gephi, yEd and networkx. It holds only plain values, so lists and maps are JSON text."""

import re

import networkx
import orjson

from chronicle.core.export import event_json, patient_json
from chronicle.core.graph import Chronicle

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _plain(fields: dict[str, object]) -> dict[str, str]:
    return {
        name: _NOT_XML.sub(" ", value if isinstance(value, str) else orjson.dumps(value).decode())
        for name, value in fields.items()
        if value
    }


def to_graphml(chronicle: Chronicle) -> str:
    graph = chronicle.graph.copy()
    graph.graph.update(_plain({"patient": patient_json(chronicle.patient)}))
    for _, fields in graph.nodes(data=True):
        event = fields.pop("event")
        fields.update(_plain({**event_json(event), "id": None, "label": event.name}))
    for number, (_, _, key, fields) in enumerate(graph.edges(keys=True, data=True), 1):
        fields.update(type=key, id=f"r{number}")
    lines = networkx.generate_graphml(graph, edge_id_from_attribute="id")
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + "\n".join(lines) + "\n"
