"""One patient's resources while they are read: what refers to what, and what has been said."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from chronicle.core.dates import Basis, DateOrder, PartialDate
from chronicle.core.person import Person
from chronicle.core.statement import Link, Statement
from chronicle.core.terms import Action, Evidence, RelationType, State, Status
from extract.fhir.converted import POINTER
from extract.fhir.elements import Json, code_in, codes_in, day, extension, first, label_of, many, plain
from extract.fhir.patients import identifier_keys, local, target
from extract.fhir.terms import Term, term_of
from grammars.files import site
from grammars.records import rules


@dataclass(slots=True)
class Item:
    """A resource, and the id that its statement has."""

    id: str
    resource: Json
    source: str
    record: str | None = None


@dataclass(slots=True)
class Note:
    item: Item
    text: str
    type: str
    date: PartialDate | None
    order: DateOrder | None = None


@dataclass(slots=True)
class Said:
    """A statement that other resources may still add to."""

    id: str
    item: Item
    term: Term
    status: Status
    state: State
    action: Action | None
    start: PartialDate | None
    end: PartialDate | None
    recorded: PartialDate | None
    attributes: dict[str, str]
    classes: tuple[str, ...]
    links: list[Link] = field(default_factory=list)
    also: tuple[Evidence, ...] = ()

    @property
    def evidence(self) -> Evidence:
        item = self.item
        return Evidence(source=item.source, pointer=item.resource.get(POINTER, item.id), quote=self.term.label)


class Record:
    def __init__(self, person: Person | None) -> None:
        self.person = person
        self.site = site()
        self.rules = rules(self.site)
        self.items: list[Item] = []
        self.said: list[Said] = []
        self.notes: list[Note] = []
        self.problems: dict[str, list[Said]] = defaultdict(list)  # by name
        self.uncounted: Counter[str] = Counter()
        self.gaps: dict[str, list[str]] = defaultdict(list)  # pointers, by the kind of gap
        self.written: PartialDate | None = None  # a summary's own date, on which its active entries held
        self._index: dict[str, Item] = {}

    def index(self, url: str, item: Item) -> None:
        self._index[item.id] = item
        if url:
            self._index[url] = item

    @cached_property
    def _loose_index(self) -> dict[str, Item]:
        """For the rarer styles of reference. A key that two resources share means neither."""
        keys: dict[str, dict[str, Item]] = defaultdict(dict)
        for known, item in self._index.items():
            bare = str(item.resource.get("id"))
            for key in (local(known), bare, f"urn:uuid:{bare}", *identifier_keys(item.resource.get("identifier"))):
                keys[key][item.id] = item
        return {key: next(iter(items.values())) for key, items in keys.items() if len(items) == 1}

    def resolve(self, reference: Any, holder: Item) -> Item | None:
        key = target(reference)
        if not key:
            return None
        if found := self._index.get(key):
            return found
        if key.startswith("#"):
            inner = (part for part in many(holder.resource.get("contained")) if part.get("id") in (key, key[1:]))
            if part := next(inner, None):
                return Item(holder.id + key, {"contained": holder.resource["contained"]} | part, holder.source)
            return None
        key = local(key)
        return self._index.get(key) or self._loose_index.get(key)

    def term(self, kind: str, concept: Any) -> Term:
        return term_of(kind, concept, self.site)

    def words(self, concept: Any) -> str:
        """A coded answer in plain words; "" if it has none."""
        table = self.rules.tables["words"]
        return next((table[code] for code in codes_in(concept) if code in table), None) or plain(label_of(concept))

    def encounter(self, item: Item) -> Item | None:
        reference = item.resource.get("encounter") or item.resource.get("context")
        if not reference:
            return None
        return (type(reference) is dict and self._index.get(reference.get("reference", ""))) or self.resolve(
            reference, item
        )

    def visit_day(self, item: Item, basis: Basis = "noted") -> PartialDate | None:
        visit = self.encounter(item)
        return day(visit.resource.get("period", {}).get("start"), basis) if visit else None

    def say(
        self,
        item: Item,
        term: Term,
        meaning: tuple[Status, State, Action | None] = ("occurred", "unknown", None),
        start: PartialDate | None = None,
        end: PartialDate | None = None,
        recorded: PartialDate | None = None,
        part: str = "",
    ) -> Said:
        status, state, action = meaning
        if term.status and (status in ("occurred", "ordered") or term.status == "family"):
            status = term.status
        if self.written and (state == "active" or not (recorded or start or end)):
            recorded = self.written
        said = Said(
            item.id + part, item, term, status, state, action, start, end, recorded, dict(term.attributes), term.classes
        )
        self.said.append(said)
        return said

    def link(self, said: Said, type: RelationType, references: Any, reverse: bool = False) -> None:
        for reference in many(references):
            found = self.resolve(reference, said.item)
            # One that is not here may be in another file from the same system.
            if key := found.id if found else local(target(reference) or ""):
                said.links.append(Link(type=type, target=key, reverse=reverse))
                if not found:
                    self.gaps["dangling"].append(f"{said.id} {key}")

    def problem(self, term: Term, by: PartialDate | None) -> Said | None:
        """The recorded problem that a coded reason means: its latest episode by then, and on the same side."""
        side = dict(term.attributes).get("laterality")
        fitting = [p for p in self.problems.get(term.name, ()) if not side or p.attributes.get("laterality") == side]
        begun = [p for p in fitting if not (by and p.start and by.before(p.start))]
        return max(begun, key=lambda p: (p.start.earliest if p.start else date.min, p.id), default=None)

    def reasons(self, said: Said, coded: Any = None) -> None:
        """Link to what it was for. A reason that is no recorded problem stays words, and becomes no diagnosis."""
        resource = said.item.resource
        references = many(resource.get("reasonReference") or resource.get("reasonForUseReference"))
        concepts = many(coded or resource.get("reasonCode") or resource.get("reasonCodeableConcept"))
        for reason in many(resource.get("reason")):
            if isinstance(reason, dict) and "reference" in reason:
                references = [*references, reason if isinstance(reason["reference"], str) else reason["reference"]]
            else:
                concepts = [*concepts, reason.get("concept", reason)]
        if references:
            self.link(said, "indication", references)
            lost = (r for r in references if isinstance(r, dict) and not self.resolve(r, said.item))
            concepts = [*concepts, *(reference["display"] for reference in lost if reference.get("display"))]
        for concept in concepts:
            term = self.term("problem", concept)
            if problem := self.problem(term, said.start):
                said.links.append(Link(type="indication", target=problem.id))
            elif not term.nothing and "unnamed" not in term.classes and term.status != "absent":
                frame = {"suspected": "suspected ", "family": "a family history of "}.get(term.status or "", "")
                said.attributes.setdefault("reason", frame + term.phrase)

    def stop_reason(self, said: Said, concept: Any) -> None:
        """Why it was stopped or not given; a refusal makes it declined."""
        if not concept:
            return
        if self.rules.says("refusal", " ".join([label_of(concept), *codes_in(concept)])):
            said.status = "declined" if said.status == "not_done" else said.status
        elif said.action or said.status == "not_done":
            term = self.term("problem", concept)
            if problem := self.problem(term, said.end):
                said.links.append(Link(type="indication", target=problem.id, about_action=True))
            elif not term.nothing and "unnamed" not in term.classes:
                said.attributes["stop_reason"] = term.phrase

    def place(self, said: Said, body_sites: Any) -> None:
        """The side and site, from a bodySite and the qualifiers on it."""
        for body_site in many(body_sites):
            attributes = dict(self.term("site", body_site).attributes)
            side = attributes.get("laterality")
            qualifier = isinstance(body_site, dict) and extension(body_site, "laterality", "laterality-qualifier")
            if qualifier and self.words(qualifier) in ("left", "right", "bilateral"):
                side = self.words(qualifier)
            if side and said.attributes.setdefault("laterality", side) != side:
                said.attributes["laterality"] = "bilateral" if body_site is not first(body_sites) else side
            if (where := attributes.get("site")) and where not in said.attributes.setdefault("site", where):
                said.attributes["site"] = (
                    f"{said.attributes['site']} and {where}" if said.term.kind != "problem" else where
                )

    def intent(self, said: Said) -> None:
        concept = extension(said.item.resource, "procedure-intent", "treatment-intent", "treatmentintent-extension")
        if concept and (found := re.search(r"neoadjuvant|adjuvant|curative|palliative", self.words(concept), re.I)):
            said.attributes["intent"] = found[0].lower()

    def histology(self, concept: Any) -> str | None:
        term = self.term("problem", concept)
        if term.nothing or "unnamed" in term.classes:
            return None
        return dict(term.attributes).get("histology") or term.name.partition(",")[0]

    def unnamed(self, item: Item) -> None:
        self.gaps["nameless"].append(item.resource.get(POINTER, item.id))

    def statement(self, said: Said) -> Statement:
        item, term = said.item, said.term
        visit = self.encounter(item)
        return Statement(
            id=said.id,
            kind=term.kind,
            name=term.name,
            classes=said.classes,
            status=said.status,
            state=said.state,
            action=said.action,
            start=said.start,
            end=said.end,
            recorded=said.recorded,
            codes=term.codes,
            attributes=said.attributes,
            links=tuple(said.links),
            evidence=(said.evidence, *said.also),
            encounter=visit.id if visit else None,
            record=item.record,
        )


def status_of(resource: Json) -> str:
    return code_in(resource.get("status"))
