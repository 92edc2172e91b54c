"""One patient's resources into statements."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable

import orjson

from chronicle.core.person import Person
from chronicle.core.source import Slice, Source, joined
from extract.context import Context
from extract.fhir import attachments, drugs, problems, procedures, results, summaries
from extract.fhir.converted import NOTE, POINTER
from extract.fhir.elements import MALFORMED, Json, UnclearDateError
from extract.fhir.entries import DAMAGED, FILE, STRANGER, UNCLAIMED, UNDATED, Entry, parse, stamp_of
from extract.fhir.oncology import gather
from extract.fhir.patients import local
from extract.fhir.record import Item, Record

# In the order of reading: a summary's date and the problems come before what refers to them.
_READERS: dict[str, Callable[[Record, Item], None]] = {
    "Composition": summaries.composition,
    "List": summaries.listing,
    "Condition": problems.condition,
    "AdverseEvent": problems.adverse_event,
    "AllergyIntolerance": problems.allergy,
    "FamilyMemberHistory": problems.family_history,
    "Flag": problems.flag,
    "Encounter": procedures.encounter,
    "Procedure": procedures.procedure,
    "ServiceRequest": procedures.request,
    "ProcedureRequest": procedures.request,
    "ReferralRequest": procedures.request,
    "CarePlan": procedures.care_plan,
    "ImagingStudy": procedures.imaging_study,
    "Observation": results.observation,
    "DiagnosticReport": results.report,
    "MedicationRequest": drugs.order,
    "MedicationOrder": drugs.order,
    "MedicationStatement": drugs.statement,
    "MedicationAdministration": drugs.administration,
    "MedicationDispense": drugs.supply,
    "Immunization": drugs.immunisation,
    "DocumentReference": attachments.document_reference,
    "ClinicalImpression": attachments.impression,
    NOTE: attachments.note,
}
_MARKS = {DAMAGED["resourceType"]: "damaged", STRANGER: "stranger", UNCLAIMED: "unclaimed", UNDATED: "unclear date"}
_LAST = "~"  # sorts after any time: nothing follows a withdrawal that carries no stamp of its own


def read(slice: Slice, context: Context) -> Source:
    try:
        return source_of(parse(slice.content) if slice.parsed is None else slice.parsed, slice, context)
    except UnclearDateError:
        from extract.fhir.dates import respell

        entries = parse(slice.content)
        removed = respell(entries, context.date_order)
        return source_of(entries + [("", {"resourceType": UNDATED})] * removed, slice, context, respelt=True)


def source_of(entries: list[Entry], slice: Slice, context: Context, respelt: bool = False) -> Source:
    """What the resources say. C-CDA and HL7 v2 are turned into resources, and then come through here too."""
    record = Record(slice.person)
    by_type, versions = _latest(record, entries, slice.name)
    for type, reader in _READERS.items():
        for item in by_type.pop(type, ()):
            before = len(record.said)
            try:
                reader(record, item)
            except MALFORMED as error:
                if isinstance(error, UnclearDateError) and slice.format == "fhir" and not respelt:
                    raise
                del record.said[before:]
                record.gaps["damaged"].append(item.resource.get(POINTER, item.id))
    for type, items in by_type.items():
        if type not in record.rules.supporting:
            record.uncounted[record.rules.tables["uncounted"].get(type, "entries of other kinds")] += len(items)
    gather(record)
    statements = []
    for said in record.said:
        try:
            statements.append(record.statement(said))
        except MALFORMED:
            record.gaps["damaged"].append(said.item.id)
    notes = attachments.read_notes(record, context) if record.notes else []
    source = Source(
        name=slice.name,
        origin=slice.origin,
        person=slice.person,
        statements=tuple(statements),
        versions=versions,
        uncounted=dict(sorted(record.uncounted.items())),
        notices=tuple(_notice(record, kind, slice.name) for kind in sorted(record.gaps)),
    )
    return joined(source, *notes) if notes else source


def _latest(record: Record, entries: list[Entry], name: str) -> tuple[dict[str, list[Item]], dict[str, str]]:
    """The resources by type, each in its latest version only, and the stamps of those that have one."""
    editions: dict[str, list[tuple[str, Item]]] = {}
    owner = _owner(record.person)
    for entry in entries:
        url, resource = entry
        type = resource["resourceType"]
        if type == FILE:
            name = str(resource.get("name"))
        elif type in _MARKS:
            record.gaps[_MARKS[type]].append("")
        else:
            own = resource.get("id") or (url and re.split("[/:]", local(url))[-1])
            key = f"{type}/{own or _digest(resource)}"
            item = Item(key, resource, name, f"{owner}/{key}" if own else None)
            editions.setdefault(key, []).append((stamp_of(resource), item))
            record.index(url, item)
    by_type: dict[str, list[Item]] = defaultdict(list)
    versions = {}
    for key, found in editions.items():
        stamp, item = found[0]
        standing = [item]
        if len(found) > 1:
            stamp, standing = _standing(found)
            record.index("", standing[0])
        type = item.resource["resourceType"]
        if _withdrawn(item.resource) if len(found) == 1 else any(_withdrawn(one.resource) for one in standing):
            stamp, standing = stamp or _LAST, []
        if stamp and item.record:
            versions[item.record] = stamp
        for item in standing:
            if type in _READERS and item.resource.get("modifierExtension"):
                record.gaps["modified"].append(key)
            else:
                by_type[type].append(item)
    return by_type, versions


def _standing(editions: list[tuple[str, Item]]) -> tuple[str, list[Item]]:
    """Where nothing says which of two differing copies is later, both stand."""
    latest = max(stamp for stamp, _ in editions)
    distinct = {_digest(item.resource): item for stamp, item in editions if stamp in (latest, "")}
    standing = [distinct[digest] for digest in sorted(distinct)]
    for number, item in enumerate(standing[1:], 2):
        item.resource = {POINTER: item.id} | item.resource
        item.id += f"~{number}"
    return latest, standing


def _owner(person: Person | None) -> str:
    return (person and person.id) or ""


def _digest(resource: Json) -> str:
    try:
        content = {name: value for name, value in resource.items() if name != POINTER}
        return hashlib.sha256(orjson.dumps(content, option=orjson.OPT_SORT_KEYS)).hexdigest()[:12]
    except orjson.JSONEncodeError:
        return "too-deep"


def _withdrawn(resource: Json) -> bool:
    statuses = f"{resource.get('status')}{resource.get('docStatus')}{resource.get('verificationStatus')}"
    return "entered-in-error" in statuses.lower()


def _notice(record: Record, kind: str, name: str) -> str:
    places = record.gaps[kind]
    distinct = sorted(set(filter(None, places)))
    count = len(distinct) + places.count("")
    sentence: str = record.rules.tables["gaps"][kind][count > 1].format(count, file=name)
    shown = kind == "damaged" and len(distinct) == count == 1 and len(distinct[0]) < 60
    return f"{sentence} ({distinct[0].replace('/', ' ')})." if shown else f"{sentence}."
