"""The Chronicle: one patient's events and typed relations."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from pydantic import Field

from chronicle.core.dates import PartialDate
from chronicle.core.event import Conflict, Event, Relation
from chronicle.core.model import Value
from chronicle.core.person import Person
from chronicle.core.source import Document
from chronicle.core.terms import RelationBasis, RelationType

if TYPE_CHECKING:
    import networkx

CURRENT_DAYS = 548  # eighteen months: an annual review, with room to be late


class Chronicle(Value):
    patient: Person
    events: tuple[Event, ...] = ()  # in time order
    relations: tuple[Relation, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    documents: tuple[Document, ...] = ()
    since: PartialDate | None = None  # the record's first date
    as_of: PartialDate | None = None  # its last; nothing is reckoned from today
    uncounted: dict[str, int] = Field(default_factory=dict)
    notices: tuple[str, ...] = ()

    @cached_property
    def by_id(self) -> dict[str, Event]:
        return {event.id: event for event in self.events}

    @cached_property
    def _incident(self) -> dict[str, list[Relation]]:
        incident = defaultdict(list)
        for relation in self.relations:
            incident[relation.source].append(relation)
            incident[relation.target].append(relation)
        return dict(incident)

    @cached_property
    def graph(self) -> "networkx.MultiDiGraph[str]":
        """Nodes are event ids and carry `event`; edges are keyed by type and carry `basis`."""
        import networkx  # its import takes longer than a whole report

        graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
        graph.add_nodes_from((event.id, {"event": event}) for event in self.events)
        for relation in self.relations:
            graph.add_edge(relation.source, relation.target, key=relation.type, basis=relation.basis)
        return graph

    def relations_of(self, event: Event) -> list[Relation]:
        return self._incident.get(event.id, [])

    def targets(self, event: Event, type: RelationType, basis: RelationBasis | None = None) -> list[Event]:
        found = (r for r in self.relations_of(event) if r.source == event.id and r.type == type)
        return [self.by_id[r.target] for r in found if basis in (None, r.basis)]

    def sources(self, event: Event, type: RelationType, basis: RelationBasis | None = None) -> list[Event]:
        found = (r for r in self.relations_of(event) if r.target == event.id and r.type == type)
        return [self.by_id[r.source] for r in found if basis in (None, r.basis)]

    def neighbourhood(self, spine: Iterable[Event], depth: int) -> dict[str, int]:
        """The ids within `depth` relations of the spine, with their distances."""
        distances = dict.fromkeys((event.id for event in spine), 0)
        edge, distance = list(distances), 0
        while edge and distance < depth:
            distance += 1
            ends = (end for node in edge for r in self._incident.get(node, ()) for end in (r.source, r.target))
            edge = [end for end in dict.fromkeys(ends) if end not in distances]
            distances.update(dict.fromkeys(edge, distance))
        return distances

    @cached_property
    def _is_one_document(self) -> bool:
        """Then what it calls current is the latest word, though the document has no date."""
        sources = {evidence.source for event in self.events for evidence in event.evidence}
        return len(sources) == 1 and sources == {document.name for document in self.documents}

    def is_current(self, event: Event) -> bool:
        """Active and recently confirmed, as of the record's last date."""
        if not event.real or event.state != "active" or self.patient.deceased:
            return False
        if event.last_confirmed is None or self.as_of is None:
            return self.as_of is None or self._is_one_document
        return (self.as_of.earliest - event.last_confirmed.latest).days <= CURRENT_DAYS
