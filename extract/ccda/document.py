"""A CDA document: whose it is, and its sections."""

import base64
import hashlib
import re
from collections.abc import Iterator, Sequence

from chronicle.core.errors import UnreadableError
from chronicle.core.person import Person
from chronicle.core.source import Failure, Slice, Source
from extract import times as written_times
from extract.ccda import care, tables
from extract.ccda.entries import Conversion, acts_in
from extract.ccda.markup import Element, Narrative, attribute, lines, parse, times, words
from extract.context import Context
from extract.fhir.converted import NOTE, POINTER, iso, present, system_uri
from extract.fhir.elements import MALFORMED, Json
from extract.fhir.entries import DAMAGED
from extract.fhir.patients import person_of
from extract.fhir.reading import source_of
from extract.inputs import File
from extract.inputs.limits import DOCUMENT_FILE
from grammars.files import site
from grammars.records import rules

_SSN = "http://hl7.org/fhir/sid/us-ssn"
_NONE_KNOWN = {"allergies": "AllergyIntolerance", "problems": "Condition"}


def slices(files: Sequence[File], context: Context) -> Iterator[Slice | Failure]:
    for file in files:
        try:
            data = file.read(DOCUMENT_FILE)
            root = parse(data)
            # A number is only unique beside its issuer, so one document's says nothing of another's.
            yield Slice(file.name, "ccda", data, _patient(root), f"cda:{_digest(root)}")
        except UnreadableError as error:
            yield Failure(file.name, str(error))


def _digest(root: Element) -> str:
    parts = (f"{part.tag}{sorted(part.items())}{(part.text or '').split()}" for part in root.iter())
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:10]


def _patient(root: Element) -> Person | None:
    if root.find(".//ClinicalDocument") is None and root.find(".//section") is None:
        raise UnreadableError("it is XML but not a CDA document; export it as C-CDA or FHIR JSON")
    people = [_person(root, role) for role in root.iterfind(".//recordTarget/patientRole")]
    if len({(person.family, person.birth_date) for person in people}) > 1:
        raise UnreadableError("it is about more than one patient; export a document for each")
    return people[0] if people and (people[0].id or people[0].name) else None


def _person(root: Element, role: Element) -> Person:
    numbers = [
        {"system": system_uri(part.get("root", "")), "value": part.get("extension").strip()}
        for part in role.findall("id")
        if part.get("extension", "").strip() and not part.get("nullFlavor")
    ]
    numbers = [number for number in numbers if number["system"] != _SSN] or numbers
    names = [
        {
            "use": "official" if name.get("use") == "L" else None,
            "text": words(name),
            "given": [words(part) for part in name.findall("given") if part.get("qualifier") != "CL"],
            "family": [words(part) for part in name.findall("family") if part.get("qualifier") != "BR"],
            "prefix": [words(part) for part in name.findall("prefix")],
        }
        for name in role.findall("patient/name")
    ]
    deaths = (part for part in root.iter("observation") if attribute(part, "templateId", "root").endswith("22.4.79"))
    death = next((part for part in deaths if next(part.iterancestors("organizer"), None) is None), None)
    patient = {
        "id": numbers[0]["value"]
        if numbers
        else attribute(role, "id", "root")
        if "-" in attribute(role, "id", "root")
        else None,
        "identifier": numbers,
        "name": names,
        "gender": attribute(role, "patient/administrativeGenderCode"),
        "birthDate": iso(attribute(role, "patient/birthTime", "value")),
        "deceasedBoolean": attribute(role, "patient/deceasedInd", "value") == "true" or death is not None,
        "deceasedDateTime": iso(attribute(role, "patient/deceasedTime", "value"))
        or (None if death is None else times(death)[0]),
    }
    return person_of("", patient)


def read(slice: Slice, context: Context) -> Source:
    root = parse(slice.content)
    document = next(root.iter("ClinicalDocument"), root)
    # C-CDA is American, so its narrative is month first unless its own dates or the user say otherwise.
    order = written_times.order_of(" ".join(root.itertext())) or context.date_order or "mdy"
    conversion = Conversion(_digest(root), rules(site()), Narrative(root), times(document)[0], order, pointer="header")
    conversion.add("Composition", date=conversion.date)
    seen = _header(conversion, document)
    prose = []
    for number, section in enumerate(root.iter("section"), 1):
        conversion.pointer = f"section[{number}]"
        if text := _section(conversion, section):
            prose.append(text)
    conversion.pointer = "narrative"
    title = words(document.find("title")).lower()
    type = (
        "operation note"
        if re.search("operat|procedure note", title)
        else "discharge summary"
        if "discharge" in title
        else "summary"
    )
    if prose:
        conversion.add(NOTE, text="\n\n".join(prose), type=type, date=seen or conversion.date, order=order)
    for body in document.iterfind("component/nonXMLBody/text"):
        conversion.pointer = "nonXMLBody"
        conversion.add("DocumentReference", type=type, date=conversion.date, content={"attachment": _attachment(body)})
    return source_of([("", resource) for resource in conversion.resources], slice, context)


def _header(conversion: Conversion, document: Element) -> str | None:
    """Add the encounter and operations that the header names, and return the day on which the patient was seen."""
    seen = None
    for encounter in document.iterfind("componentOf/encompassingEncounter"):
        start, end = times(encounter)
        if start:
            care.visit_of(conversion, encounter)
        seen = end or start
    is_operation = re.search(
        "operat|procedure", words(document.find("title")) + attribute(document, "code", "displayName"), re.I
    )
    sides = {words(part.find("text")) for part in document.iter("section") if words(part.find("title")) == "Laterality"}
    side = next(iter(sides)) if len(sides) == 1 else None
    for event in document.iterfind("documentationOf/serviceEvent") if is_operation else ():
        if concept := conversion.narrative.concept(event.find("code")):
            conversion.add("Procedure", code=concept, performedDateTime=times(event)[0], bodySite=side)
            seen = times(event)[0] or seen
    return seen


def _attachment(body: Element) -> Json:
    content = "".join(body.itertext()).strip()
    data = content if body.get("representation") == "B64" else base64.b64encode(content.encode()).decode()
    return present({"contentType": body.get("mediaType"), "data": data, "url": attribute(body, "reference", "value")})


def _section(conversion: Conversion, section: Element) -> str:
    """Convert its entries and tables, and return whatever must be read as prose."""
    conversion.section = _kind(conversion, section)
    place, before = conversion.pointer, len(conversion.resources)
    if conversion.section == "instructions":
        if section.find("entry") is not None or len(words(section.find("text"))) > 60:
            conversion.add("(administration)")
        return ""
    for number, holder in enumerate(section.iterfind("entry"), 1):
        conversion.pointer = f"{place}/entry[{number}]"
        try:
            for entry in acts_in(holder):
                care.convert(conversion, entry)
        except MALFORMED:
            conversion.resources.append(DAMAGED)
    added = conversion.resources[before:]
    narrative = section.find("text")
    coded = any(resource["resourceType"] not in ("CarePlan", "Goal", "Appointment") for resource in added)
    if conversion.section == "procedures":  # an operation note lists again what its header has coded
        coded = coded or any(
            r.get(POINTER) == "header" and r["resourceType"] == "Procedure" for r in conversion.resources[:20]
        )
    if coded and conversion.section in ("problems", "allergies", "medications", "procedures"):
        conversion.pointer = place
        tables.convert_leftovers(conversion, section)
    if narrative is None or (coded and (conversion.section or any(r["resourceType"] == NOTE for r in added))):
        return ""
    for number, table in enumerate(narrative.findall(".//table"), 1):
        conversion.pointer = f"{place}/table[{number}]"
        if tables.convert(conversion, table):
            table.clear(keep_tail=True)
    for heading in narrative.xpath(".//thead | .//tr[not(td)]"):
        heading.clear(keep_tail=True)
    conversion.pointer = place
    nothing = conversion.rules.tables["narrative"]["nothing"]
    kept = [line for line in lines(narrative).split("\n") if len(line) > 150 or not re.search(nothing, line, re.I)]
    text = "\n".join(kept)
    if conversion.section in _NONE_KNOWN and len(text) < 60 and conversion.rules.says("none known", text):
        conversion.add(_NONE_KNOWN[conversion.section], code={"text": text.rstrip(".")})
        return ""
    title = words(section.find("title")) or attribute(section, "code", "displayName")
    if conversion.section == "family":
        title = "Family history"
    return f"{title.rstrip(':')}:\n{text}" if text and conversion.section not in ("vitals", "encounters") else ""


def _kind(conversion: Conversion, section: Element) -> str:
    kind = conversion.rules.entry("sections", words(section.find("title")), (attribute(section, "code"),))
    parent = next(section.iterancestors("section"), None)
    inherited = _kind(conversion, parent) if parent is not None else ""
    return inherited if inherited in ("family", "plan") else kind or ""
