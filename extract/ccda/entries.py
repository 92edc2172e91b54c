"""Coded entries as FHIR resources."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from chronicle.core.dates import DateOrder, PartialDate
from extract import times as written_times
from extract.ccda.markup import Element, Narrative, attribute, times
from extract.fhir.converted import POINTER, iso, present, reference_to
from extract.fhir.elements import Json, codes_in, label_of
from grammars.records import Rules

ENDED = r"resolved|inactive|completed|discontinued|stopped|no longer"  # in a status
_ACTS = ("act", "observation", "procedure", "substanceAdministration", "organizer", "encounter", "supply")


@dataclass(slots=True)
class Conversion:
    """A document on its way to resources, and the place that has been reached."""

    key: str  # sets its ids apart from another document's
    rules: Rules
    narrative: Narrative
    date: str | None
    order: DateOrder
    resources: list[Json] = field(default_factory=list)
    section: str = ""
    pointer: str = ""

    def add(self, kind: str, **elements: object) -> Json:
        identity = {"resourceType": kind, "id": f"{self.key}-{len(self.resources)}", POINTER: self.pointer}
        self.resources.append(identity | present(elements))
        return self.resources[-1]

    def template(self, entry: Element) -> str | None:
        roots = (part.get("root", "").removeprefix("2.16.840.1.113883.10.20.") for part in entry.findall("templateId"))
        return next(filter(None, map(self.rules.tables["templates"].get, roots)), None)

    def named(self, entry: Element, *paths: str, column: str = "name") -> Json:
        """The first of these elements that names something; failing that, the entry's row or its own text."""
        bare: Json = {}
        for path in paths:
            concept = self.narrative.concept(entry.find(path))
            if set(codes_in(concept)[:1]) & set(self.rules.tables["placeholders"]):
                concept = {}
                if column == "problem" and path == "value":
                    concept = present({"text": self.narrative.name(entry.find("value/originalText"))})
            if self._names(label_of(concept)):
                return concept if "coding" in concept else bare | concept
            bare = bare or present({"coding": [part for part in concept.get("coding", ()) if "display" not in part]})
        cells = self.cells(entry)
        written = (cells.get(column, ""), cells.get("name", ""), self.narrative.name(entry.find("text")))
        return bare | present({"text": next(filter(self._names, written), None)})

    def _names(self, label: str) -> bool:
        """Whether it could be a name, and not a paragraph or "No information available"."""
        return 0 < len(label) < 200 and not self.rules.says("no information", label)

    def status(self, entry: Element) -> str:
        """What a status observation says or, without one, the status cell of the entry's row."""
        for _, part in related(entry):
            if self.template(part) == "status" or attribute(part, "code") == "33999-4":
                said: str = self.rules.tables["status_values"].get(attribute(part, "value"), "")
                return said or attribute(part, "value", "displayName").lower()
        return self.cells(entry).get("status", "").lower()

    def role(self, heading: str) -> str:
        """What a table's column holds."""
        patterns: dict[str, str] = self.rules.tables["columns"]
        return next((role for role in patterns if re.search(patterns[role], heading, re.I)), "")

    def cells(self, entry: Element) -> dict[str, str]:
        """An entry's row, by role. It often has the stop date, directions or reaction that the entry lacks."""
        return {self.role(heading): cell for heading, cell in reversed(self.narrative.row(entry)) if cell}

    def day(self, cell: str) -> str | None:
        if re.fullmatch(r"(?:19|20)\d\d", cell):
            return cell
        found = next((time for time in written_times.find(cell) if time.type in ("date", "range")), None)
        start = found.resolve(PartialDate.parse(self.date), self.order)[0] if found else None
        return start.iso if start else None

    def reasons(self, entry: Element) -> list[Json]:
        parts = (part for type, part in related(entry) if type == "RSON" or attribute(part, "code") == "77301-0")
        stated = (part for part in parts if self.template(part) != "priority")
        return [concept for part in stated if (concept := self.named(part, "value", "code"))]


def related(entry: Element) -> Iterator[tuple[str, Element]]:
    for relationship in entry:
        if relationship.tag in ("entryRelationship", "component"):
            yield from ((relationship.get("typeCode", ""), part) for part in acts_in(relationship))


def acts_in(holder: Element) -> list[Element]:
    return [part for part in holder if part.tag in _ACTS]


def negated(entry: Element) -> bool:
    return bool(entry.get("negationInd") in ("true", "1"))


def _recorded(*entries: Element) -> str | None:
    return next(filter(None, (iso(attribute(entry, "author/time", "value")) for entry in entries)), None)


def problem(conversion: Conversion, entry: Element, concern: Element, visit: Json | None) -> Json | None:
    concept = conversion.named(entry, "value", "code", column="problem")
    placeholder = attribute(entry, "value") in conversion.rules.tables["placeholders"]
    if negated(entry) and (placeholder or conversion.rules.says("none known", label_of(concept))):
        return None if _unknown(conversion, entry) else conversion.add("Condition", code={"text": "No known problems"})
    if not concept:
        return None
    start, end = times(entry)
    tracked = times(concern)[0] if concern is not None else None
    status = conversion.status(entry)
    end = end or conversion.day(conversion.cells(entry).get("end", ""))
    status = "resolved" if re.search(ENDED, status) else status
    known = status in conversion.rules.tables["statuses"]["clinical"]
    followed = attribute(concern, "statusCode")
    course = (status if known else "") or (
        "resolved" if end and end != start else "active" if followed == "active" else ""
    )
    if not course and conversion.section == "problems" and followed not in ("completed", "aborted", "suspended"):
        course = "active"
    if conversion.section == "history" and not start and not course:
        concept = concept | {"text": f"History of {label_of(concept)}"} if label_of(concept) else concept
    for _, part in related(entry):  # a cancer registry's stage and grade
        if attribute(part, "code") and conversion.rules.entry("roles", "", (attribute(part, "code"),)):
            code, value = (conversion.narrative.concept(part.find(name)) for name in ("code", "value"))
            conversion.add("Observation", code=code, valueCodeableConcept=value, effectiveDateTime=times(part)[0])
    severity = next((part.find("value") for _, part in related(entry) if conversion.template(part) == "severity"), None)
    staged = (re.search(r"(?i)\bcancer,? stage \w+", cell) for _, cell in conversion.narrative.row(entry))
    verdict = "refuted" if negated(entry) or status == "ruled out" else "provisional" if status == "rule out" else None
    return conversion.add(
        "Condition",
        code=concept,
        verificationStatus=verdict,
        clinicalStatus=course,
        onsetDateTime=start,
        abatementDateTime=end if course != "active" and (end != start or course) else None,
        recordedDate=tracked or _recorded(entry),
        severity=conversion.narrative.concept(severity),
        stage=[{"summary": found[0]} for found in staged if found],
        bodySite=body_site(conversion, entry),
        encounter=visit and reference_to(visit),
    )


def body_site(conversion: Conversion, entry: Element) -> Json:
    site = conversion.narrative.concept(entry.find("targetSiteCode"))
    sides = (conversion.rules.tables["words"].get(value.get("code")) for value in entry.iterfind("*/qualifier/value"))
    side = next((side for side in sides if side in ("left", "right", "bilateral")), None)
    return {"text": f"{side} {label_of(site)}"} if side else site


def allergy(conversion: Conversion, entry: Element, concern: Element) -> None:
    entity = "participant/participantRole/playingEntity"
    concept = conversion.named(entry, f"{entity}/code", f"{entity}/name", "value", column="allergy")
    coded = codes_in(concept) or any(
        conversion.narrative.concept(entry.find(f"{entity}/{part}")) for part in ("code", "name")
    )
    signals = (attribute(entry, "value"), attribute(entry, "value", "displayName"), attribute(entry, f"{entity}/code"))
    sort = " ".join(signals).lower()
    if negated(entry) and not conversion.rules.says("none known", label_of(concept)) and not coded:
        if not attribute(entry, "value") or _unknown(conversion, entry):
            return  # a negated blank says only that there is no information
        drugs = any(sign in sort for sign in ("drug", "416098002", "419511003", "410942007", "373873005"))
        concept = {"text": f"No known {'drug ' if drugs else 'food ' if 'food' in sort else ''}allergies"}
    if not concept:
        return
    parts = [(conversion.template(part) or type, part) for type, part in related(entry)]
    severities = [part for part in entry.iter("observation") if conversion.template(part) == "severity"]
    severity = conversion.narrative.concept(severities[0].find("value")) if severities else {}
    told = next(filter(None, map(conversion.rules.tables["words"].get, codes_in(severity))), label_of(severity).lower())
    signs = [sign for role, part in parts if role in ("reaction", "MFST") and (sign := conversion.named(part, "value"))]
    if not signs and (written := conversion.cells(entry).get("reaction")):
        signs = [{"text": sign.strip()} for sign in re.split("[,;]", written)]
    start, end = times(entry)
    none = conversion.rules.says("none known", label_of(concept))
    conversion.add(
        "AllergyIntolerance",
        code=concept,
        verificationStatus="refuted" if negated(entry) and not none else None,
        # Only a status that says so ends an allergy: many systems complete the concern of one that goes on.
        clinicalStatus=conversion.status(entry)
        or ("resolved" if end and end != start and attribute(concern, "statusCode") == "completed" else "active"),
        type="intolerance" if "intolerance" in sort else None,
        onsetDateTime=start,
        recordedDate=(times(concern)[0] if concern is not None else None) or _recorded(entry),
        reaction=[present({"manifestation": signs, "severity": told})],
    )


def _unknown(conversion: Conversion, entry: Element) -> bool:
    """Whether the words of a negated entry say that nobody knows, which is not "none known"."""
    said = conversion.narrative.text(entry.find("text"))
    return bool(said) and conversion.rules.says("no information", said)


def family_history(conversion: Conversion, entry: Element) -> None:
    relationship = conversion.narrative.concept(entry.find("subject/relatedSubject/code"))
    conditions = []
    for part in [part for _, part in related(entry)] if entry.tag != "observation" else [entry]:
        ages = (attribute(age, "value", "value") for _, age in related(part) if conversion.template(age) == "age")
        age = next((int(age) for age in ages if age.isdecimal()), None)
        if not negated(part) and (concept := conversion.named(part, "value")):
            conditions.append(present({"code": concept, "onsetAge": age and {"value": age}}))
    if conditions:
        conversion.add("FamilyMemberHistory", relationship=relationship, condition=conditions)
