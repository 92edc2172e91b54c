"""Orders, statements, supplies and administrations of drugs, and vaccines."""

from dataclasses import replace
from typing import Any

from extract.fhir.dosage import dosage
from extract.fhir.elements import Json, day, extension, extensions, first, many, span
from extract.fhir.problems import none_known
from extract.fhir.record import Item, Record, Said, status_of
from extract.fhir.terms import Term

_UNNAMED = Term("drug", "unnamed drug", ("unnamed",))
_ORDERS = ("request", "authorizingPrescription", "prescription", "basedOn")


def _unclear(term: Term) -> bool:
    return bool(term.nothing) or "unnamed" in term.classes


def _product(record: Record, item: Item, depth: int = 0) -> list[Term]:
    """What a Medication is: by its code, a name among its identifiers, or its ingredients."""
    resource = item.resource
    coded = record.term("drug", resource.get("code"))
    if not _unclear(coded):
        return [coded]
    for identifier in many(resource.get("identifier")):
        if identifier.get("system", "").endswith("name") and identifier.get("value"):
            return [replace(record.term("drug", identifier["value"]), codes=coded.codes)]
    parts: list[Term] = []
    for ingredient in many(resource.get("ingredient")) if depth < 2 else ():
        if ingredient.get("isActive") is not False:
            inner = record.resolve(ingredient.get("itemReference"), item)
            concept = ingredient.get("itemCodeableConcept") or ingredient.get("itemReference", {}).get("display")
            parts += _product(record, inner, depth + 1) if inner else [record.term("drug", concept)]
    named = [part for part in parts if not _unclear(part)]
    active = [part for part in named if not record.rules.says("diluent", part.label or "")]
    return active or named[:1] or [coded]


def _drugs(record: Record, item: Item, depth: int = 0) -> list[Term]:
    resource = item.resource
    choice = resource.get("medication") or {}
    concept = resource.get("medicationCodeableConcept") or choice.get("concept")
    reference = resource.get("medicationReference") or choice.get("reference")
    product = record.resolve(reference, item) if reference else None
    terms = _product(record, product) if product else [record.term("drug", concept)]
    if not _unclear(terms[0]) or (terms[0].nothing and terms[0].codes) or terms[0].nothing == "none known":
        return terms
    if isinstance(reference, dict) and reference.get("display"):
        return [record.term("drug", reference["display"])]
    # A dose charted under a local code is named by the order that it carries out.
    order = next(filter(None, (record.resolve(first(resource.get(key)), item) for key in _ORDERS)), None)
    if order and depth < 2 and not _unclear((ordered := _drugs(record, order, depth + 1))[0]):
        return ordered
    if terms[0].nothing and reference:
        record.gaps["missing medication"].append(item.id)
    return [_UNNAMED] if terms[0].nothing else terms


def _say(record: Record, item: Item, group: str, dates: tuple[str | None, ...], withheld: bool = False) -> list[Said]:
    """`dates` are the start, the end and the day of recording."""
    resource = item.resource
    start, end, recorded = day(dates[0]), day(dates[1]), day(dates[2])
    terms = _drugs(record, item)
    if terms[0].nothing:
        none_known(record, item, terms[0], recorded or start)
        return []
    status, state, action = record.rules.meaning(group, status_of(resource))
    if withheld:
        status, state, action = "not_done", "unknown", None
    if action == "stop" and not end and not _why_stopped(resource):
        action = None  # many systems call every finished order "stopped"
    if not start and not end:
        start = recorded.with_basis("noted") if recorded else record.visit_day(item)
    instructions = many(resource.get("dosageInstruction") or resource.get("dosage"))
    directions = dosage(record, instructions[0]) if instructions else {}
    all_said = []
    for number, term in enumerate(terms):
        said = record.say(item, term, (status, state, action), start, end, recorded, f"#{number}" if number else "")
        said.attributes |= {name: value for name, value in directions.items() if name != "dose" or len(terms) == 1}
        if "dose" in said.attributes and not said.attributes["dose"].endswith(("tablets", "capsules", "puffs", "mL")):
            said.attributes.pop("strength", None)
        record.reasons(said)
        record.intent(said)
        record.stop_reason(said, _why_stopped(resource))
        all_said.append(said)
    return all_said


def _why_stopped(resource: Json) -> Any:
    reason = first(resource.get("statusReason") or resource.get("reasonEnded") or resource.get("reasonNotTaken"))
    if reason or "extension" not in resource:
        return reason
    reason = next((extension(part, "statusreason") for part in extensions(resource, "medicationstatusreason-1")), None)
    return reason or extension(resource, "termination-reason", "terminationreason-extension")


def order(record: Record, item: Item) -> None:
    resource = item.resource
    instruction = first(resource.get("dosageInstruction")) or {}
    bounds = instruction.get("timing", {}).get("repeat", {}).get("boundsPeriod", {})
    valid = resource.get("dispenseRequest", {}).get("validityPeriod", {})
    written = resource.get("authoredOn") or resource.get("dateWritten")
    start = written or bounds.get("start") or valid.get("start")
    end = resource.get("dateEnded") or bounds.get("end")
    if not end and status_of(resource) in ("completed", "stopped"):
        changes = (extension(part, "statuschangedate") for part in extensions(resource, "medicationstatusreason-1"))
        end = next(changes, None) or valid.get("end")
    if start and end and end[:10] < start[:10]:  # written up afterwards, or a repeat that copies its first dates
        start, end = (bounds["start"], end) if bounds.get("start") else (start, None)
    # In GP Connect a plan is the authorisation of a prescription, and each order is one issue of it.
    proposed = resource.get("intent") in ("proposal", "plan", "option") and not extension(
        resource, "prescriptiontype-1"
    )
    for said in _say(record, item, "order", (start, end, written), resource.get("doNotPerform") is True):
        if proposed and said.status == "ordered":
            said.status, said.state = "hypothetical" if resource["intent"] == "option" else "planned", "unknown"
        earlier = record.resolve(resource.get("priorPrescription"), item)
        if earlier and _drugs(record, earlier)[0].name != said.term.name:
            record.link(said, "replaced", resource["priorPrescription"])


def _period(resource: Json, element: str) -> tuple[str | None, str | None]:
    period = resource.get(element + "Period") or {}
    return resource.get(element + "DateTime") or period.get("start"), period.get("end")


def statement(record: Record, item: Item) -> None:
    resource = item.resource
    withheld = resource.get("taken") == "n" or resource.get("wasNotTaken") is True
    # GP Connect makes a statement of each prescription, and admits to not knowing whether it was taken.
    group = "order" if resource.get("taken") == "unk" else "taking"
    _say(record, item, group, (*_period(resource, "effective"), resource.get("dateAsserted")), withheld)


def administration(record: Record, item: Item) -> None:
    resource = item.resource
    method = record.words((first(resource.get("dosage")) or {}).get("method")) or " ".join(
        coding.get("code", "") for coding in (first(resource.get("dosage")) or {}).get("method", {}).get("coding", ())
    )
    withheld = resource.get("notGiven") is True or resource.get("wasNotGiven") is True or "not given" in method.lower()
    start, end = max(_period(resource, "effective"), _period(resource, "effectiveTime"), key=any)
    _say(record, item, "done", (start, end, None), withheld)


def supply(record: Record, item: Item) -> None:
    when = item.resource.get("whenHandedOver") or item.resource.get("whenPrepared")
    if not when and record.resolve(first(item.resource.get("authorizingPrescription")), item):
        record.uncounted["pharmacy entries that repeat a prescription"] += 1
    else:
        _say(record, item, "supply", (when, None, None), item.resource.get("notDone") is True)


def immunisation(record: Record, item: Item) -> None:
    resource = item.resource
    term = record.term("drug", resource.get("vaccineCode"))
    start = span(resource, "occurrence")[0] or day(resource.get("date"))
    if term.nothing:
        return none_known(record, item, replace(term, name="immunisations"), start)
    withheld = resource.get("notGiven") is True or resource.get("wasNotGiven") is True
    meaning = record.rules.meaning("done", "not-done" if withheld else status_of(resource))
    said = record.say(item, term, meaning, start, recorded=day(resource.get("recorded")))
    said.classes = tuple(dict.fromkeys((*said.classes, "vaccine", "routine")))
    record.stop_reason(
        said, first(resource.get("statusReason") or resource.get("explanation", {}).get("reasonNotGiven"))
    )
    return None
