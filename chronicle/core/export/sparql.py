"""SPARQL over a Chronicle's RDF view."""

from collections.abc import Iterable
from dataclasses import dataclass

from rdflib import Graph
from rdflib.plugins.sparql import prepareQuery
from rdflib.plugins.sparql.parserutils import CompValue

from chronicle.core.errors import UsageError
from chronicle.core.export.rdf import PREFIXES, to_rdf
from chronicle.core.graph import Chronicle


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[tuple[str | None, ...], ...]


def _reaches_out(part: object) -> bool:
    if isinstance(part, CompValue):
        return part.name in ("ServiceGraphPattern", "DatasetClause") or any(map(_reaches_out, part.values()))
    return isinstance(part, list | tuple) and any(map(_reaches_out, part))


def query(chronicles: Iterable[Chronicle], sparql: str) -> Table:
    """ASK gives one cell; CONSTRUCT and DESCRIBE give a row for each triple."""
    try:
        prepared = prepareQuery(sparql, initNs={**PREFIXES, "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#"})
    except Exception as error:  # rdflib raises a bare Exception for an unknown prefix
        raise UsageError(f"not a SPARQL query: {' '.join(str(error).split())}") from error
    if _reaches_out(prepared.algebra):
        raise UsageError("SERVICE and FROM would reach outside the record; remove them from the query")
    graph = Graph()
    for chronicle in chronicles:
        graph += to_rdf(chronicle)
    try:
        result = graph.query(prepared)
        found = [] if result.type == "ASK" else [row for row in result if isinstance(row, tuple)]
    except Exception as error:
        raise UsageError(f"the query could not be run ({type(error).__name__}); check its expressions") from error
    if result.type == "ASK":
        return Table(("answer",), ((str(result.askAnswer).lower(),),))
    rows = [tuple(None if cell is None else str(cell) for cell in row) for row in found]
    if "order by" not in " ".join(sparql.lower().split()):
        rows.sort(key=str)
    return Table(tuple(map(str, result.vars or ("subject", "predicate", "object"))), tuple(rows))
