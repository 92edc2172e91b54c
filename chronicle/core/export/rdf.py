"""A Chronicle as RDF, and back. docs/graph.md lists the vocabulary."""

from collections.abc import Iterator
from typing import Any, get_args, get_origin
from typing import Literal as OneOf
from urllib.parse import quote

import orjson
from pydantic import BaseModel
from rdflib import PROV, RDF, RDFS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from chronicle.core.dates import PartialDate
from chronicle.core.event import Event, Relation
from chronicle.core.graph import Chronicle
from chronicle.core.terms import Code, Evidence

CH = Namespace("urn:chronicle:vocabulary:")
PREFIXES = {"ch": str(CH), "prov": str(PROV), "rdfs": str(RDFS), "xsd": "http://www.w3.org/2001/XMLSchema#"}
CODE_IRIS = {
    "http://snomed.info/sct": "http://snomed.info/id/",
    "http://loinc.org": "http://loinc.org/rdf/",
    "http://www.nlm.nih.gov/research/umls/rxnorm": "http://purl.bioontology.org/ontology/RXNORM/",
    "http://hl7.org/fhir/sid/icd-10-cm": "http://purl.bioontology.org/ontology/ICD10CM/",
    "http://hl7.org/fhir/sid/icd-9-cm": "http://purl.bioontology.org/ontology/ICD9CM/",
    "http://hl7.org/fhir/sid/icd-10": "http://purl.bioontology.org/ontology/ICD10/",
}
# Maps, and lists of plain values, keep their order and repeats in nodes of these types.
_ENTRY, _ITEM = CH.Entry, CH.Item


def _predicate(field: str) -> URIRef:
    first, *rest = field.split("_")
    return PROV.wasDerivedFrom if field == "evidence" else CH[first + "".join(map(str.title, rest))]


class _Writer:
    def __init__(self, chronicle: Chronicle) -> None:
        self.graph = Graph(bind_namespaces="core")
        for prefix, iri in PREFIXES.items():
            self.graph.bind(prefix, iri)
        self.base = f"urn:chronicle:patient:{quote(chronicle.patient.id or '', safe='')}"
        self.model(URIRef(self.base), chronicle)

    def event(self, event_id: str) -> URIRef:
        return URIRef(f"{self.base}/event/{quote(event_id, safe='')}")

    def model(self, node: URIRef, value: BaseModel) -> None:
        self.graph.add((node, RDF.type, CH[type(value).__name__]))
        for field in type(value).model_fields:
            self.field(node, field, getattr(value, field))
        for predicate, target in self.shortcuts(value):
            self.graph.add((node, predicate, target))
        if isinstance(value, Relation):
            self.graph.add((self.event(value.source), _predicate(value.type), self.event(value.target)))

    def field(self, node: URIRef, field: str, value: object) -> None:
        add, predicate = self.graph.add, _predicate(field)
        if isinstance(value, BaseModel):
            add((node, predicate, URIRef(f"{node}/{field}")))
            self.model(URIRef(f"{node}/{field}"), value)
        elif isinstance(value, tuple | dict):
            for position, item in enumerate(value):
                child = self.event(item.id) if isinstance(item, Event) else URIRef(f"{node}/{field}/{position}")
                add((node, predicate, child))
                add((child, CH.position, Literal(position)))
                if isinstance(item, BaseModel):
                    self.model(child, item)
                elif isinstance(value, dict):
                    add((child, RDF.type, _ENTRY))
                    add((child, CH.key, Literal(item)))
                    add((child, RDF.value, Literal(value[item])))
                else:
                    add((child, RDF.type, _ITEM))
                    add((child, RDF.value, Literal(item)))
        elif value is not None:
            add((node, predicate, Literal(value)))

    def shortcuts(self, value: BaseModel) -> Iterator[tuple[URIRef, Node]]:
        """Triples that only make queries shorter; reading back passes over them."""
        if isinstance(value, Event):
            yield RDFS.label, Literal(value.name)
            yield from ((CH["class"], Literal(name)) for name in value.classes)
            yield from ((CH.concept, iri) for code in value.codes if (iri := code_iri(code)))
            if value.start:
                yield CH.date, Literal(value.start.iso)
        elif isinstance(value, PartialDate):
            yield RDFS.label, Literal(value.iso)
        elif isinstance(value, Evidence):
            yield RDF.type, PROV.Entity
            yield PROV.wasQuotedFrom, URIRef(f"{self.base}/source/{quote(value.source, safe='')}")


def code_iri(code: Code) -> URIRef | None:
    return URIRef(CODE_IRIS[code.system] + quote(code.code, safe="")) if code.system in CODE_IRIS else None


def to_rdf(chronicle: Chronicle) -> Graph:
    return _Writer(chronicle).graph


def _model_in(annotation: Any) -> type[BaseModel] | None:
    kinds = (annotation, *get_args(annotation))
    return next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)


def _python(node: Node | None) -> Any:
    return node.toPython() if isinstance(node, Literal) else None


def _read(graph: Graph, node: Node, model: type[BaseModel]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, field in model.model_fields.items():
        found, inner = list(graph.objects(node, _predicate(name))), _model_in(field.annotation)
        shape = get_origin(field.annotation)
        if shape in (tuple, dict):
            found.sort(key=lambda child: _python(graph.value(child, CH.position)))
        values = [
            _read(graph, each, inner)
            if inner
            else _python(graph.value(each, RDF.value) if shape in (tuple, dict) else each)
            for each in found
        ]
        if shape is dict:
            fields[name] = dict(zip((_python(graph.value(each, CH.key)) for each in found), values, strict=True))
        elif shape is tuple:
            fields[name] = values
        elif values:
            fields[name] = values[0]
    return fields


def from_rdf(text: str, format: OneOf["turtle", "jsonld"] = "turtle") -> Chronicle:
    graph = Graph().parse(data=text, format="json-ld" if format == "jsonld" else "turtle")
    return Chronicle.model_validate(_read(graph, next(graph.subjects(RDF.type, CH.Chronicle)), Chronicle))


def _in_order(value: Any) -> Any:
    if isinstance(value, list):
        return sorted(map(_in_order, value), key=orjson.dumps)
    return {key: _in_order(value[key]) for key in sorted(value)} if isinstance(value, dict) else value


def serialise(chronicle: Chronicle, format: OneOf["turtle", "jsonld"]) -> str:
    graph = to_rdf(chronicle)
    if format == "turtle":
        return graph.serialize(format="turtle")
    # rdflib writes JSON-LD in hash order, which differs from run to run.
    document = _in_order(orjson.loads(graph.serialize(format="json-ld", context=PREFIXES)))
    return orjson.dumps(document, option=orjson.OPT_INDENT_2).decode() + "\n"
