"""One patient's record from a FHIR server, as a Bundle, with a notice for whatever could not be fetched."""

import base64
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import orjson

from chronicle.api.fhir_connection import Connection, FetchError, Json, json_object
from chronicle.core.errors import AmbiguousPatientError, ChronicleError, UnknownPatientError

# What is searched for, with the words that a notice uses.
SEARCHED = {
    "Condition": "problems",
    "AllergyIntolerance": "allergies",
    "MedicationRequest": "prescriptions",
    "MedicationStatement": "medication lists",
    "MedicationAdministration": "doses given",
    "MedicationDispense": "dispensed drugs",
    "Procedure": "procedures",
    "Observation": "results",
    "DiagnosticReport": "diagnostic reports",
    "ServiceRequest": "requests",
    "Immunization": "immunisations",
    "Encounter": "visits",
    "FamilyMemberHistory": "family history",
    "DocumentReference": "documents",
    "CarePlan": "care plans",
}
OBSERVATION_CATEGORIES = ("laboratory", "vital-signs", "social-history")
FHIR_ID = re.compile(r"(?!\.+$)[\w.-]{1,256}", re.ASCII)  # longer than the standard's 64, as Epic's are
MAX_PAGES = 2000
MAX_RESOURCES = 200_000
MAX_LINKED = 500  # drugs and attachments that need a request each
_PATIENT_REFERENCE = re.compile(r"(?:^|/)Patient/([^/?]+)")


@dataclass
class Gathering:
    """The resources found so far for one patient, and the gaps among them."""

    patient: Json
    resources: list[Json] = field(default_factory=list)
    gaps: list[tuple[str, str]] = field(default_factory=list)  # what, and why

    def add(self, resources: Iterable[Json], what: str) -> None:
        """A server that ignores a search's filter must not put a stranger's facts in this record."""
        for resource in resources:
            whose = _PATIENT_REFERENCE.search(_reference(resource.get("subject") or resource.get("patient")))
            if whose and whose[1] != self.patient["id"]:
                self.gaps.append((what, "the server sent another patient's, which were left out"))
            elif resource.get("resourceType") != "Patient":
                self.resources.append(resource)

    def notices(self) -> list[str]:
        by_cause = defaultdict(list)
        for what, cause in sorted(set(self.gaps)):
            by_cause[cause].append(what)
        return [
            f"This record is incomplete: {_listed(what)} could not be fetched in full ({cause})."
            for cause, what in sorted(by_cause.items())
        ]

    def bundle(self) -> bytes:
        # In a fixed order, so that fetching an unchanged record gives the same bytes.
        unique = {orjson.dumps(resource, option=orjson.OPT_SORT_KEYS) for resource in self.resources}
        entries = [{"resource": self.patient}, *({"resource": orjson.Fragment(each)} for each in sorted(unique))]
        return orjson.dumps({"resourceType": "Bundle", "type": "collection", "entry": entries})

    @property
    def name(self) -> str:
        return f"Patient-{self.patient['id']}.json"


def fetch_patients(base_url: str, patient: str | None, token: str | None) -> Iterator[tuple[str, bytes, list[str]]]:
    """The name, Bundle and notices of one patient, chosen by id or identifier, or of every patient."""
    with closing(Connection(base_url, token)) as connection:
        try:
            for resource in [find_patient(connection, patient)] if patient else _every_patient(connection):
                gathering = fetch_record(connection, resource)
                yield gathering.name, gathering.bundle(), gathering.notices()
        except FetchError as error:
            raise ChronicleError(f"{connection.base}: {error}; check the FHIR base URL and the token") from error


def read_patient(connection: Connection, patient_id: str) -> Json:
    if not FHIR_ID.fullmatch(patient_id):
        raise FetchError("that is not a FHIR id", 404)
    resource = connection.get(f"Patient/{patient_id}")
    if (resource.get("resourceType"), resource.get("id")) != ("Patient", patient_id):
        raise FetchError("the answer was not the patient who was asked for")
    return resource


def find_patient(connection: Connection, patient: str) -> Json:
    try:
        return read_patient(connection, patient.removeprefix("Patient/"))
    except FetchError as error:
        if error.status not in (400, 404, 410):
            raise
    # A comma would ask for either of two identifiers.
    page = connection.get("Patient", identifier=re.sub(r"([\\,$])", r"\\\1", patient))
    found = [each for each in _patients_in(page) if patient in _identifiers(each)]
    if not found:
        raise UnknownPatientError(f"{connection.base}: no patient has that id or identifier; check --patient")
    if len(found) > 1:
        ids = ", ".join(each["id"] for each in found)
        raise AmbiguousPatientError(f"{connection.base}: several patients have that identifier; give one of {ids}")
    return found[0]


def fetch_record(connection: Connection, patient: Json) -> Gathering:
    gathering = Gathering(patient)
    fetch_types(connection, gathering, SEARCHED)
    return gathering


def fetch_types(connection: Connection, gathering: Gathering, types: Iterable[str]) -> None:
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda type: _search(connection, gathering, type), types))
        held = {f"{each.get('resourceType')}/{each.get('id')}" for each in gathering.resources}
        drugs = {_reference(each.get("medicationReference")) for each in gathering.resources}
        wanted = sorted(drug for drug in drugs - held if "Medication/" in drug)
        attachments = list(_linked_attachments(gathering.resources))
        list(pool.map(lambda drug: _fetch_drug(connection, gathering, drug), wanted[:MAX_LINKED]))
        list(pool.map(lambda each: _fetch_attachment(connection, gathering, each), attachments[:MAX_LINKED]))
    for what, linked in (("drug names", wanted), ("documents", attachments)):
        if len(linked) > MAX_LINKED:
            gathering.gaps.append((what, f"there were more than {MAX_LINKED}"))


def resources_in(bundle: Json) -> list[Json]:
    if bundle.get("resourceType") != "Bundle":
        raise FetchError("the answer was not a FHIR Bundle")
    return [entry["resource"] for entry in _objects(bundle.get("entry")) if isinstance(entry.get("resource"), dict)]


def next_link(bundle: Json) -> str | None:
    return next((str(link.get("url")) for link in _objects(bundle.get("link")) if link.get("relation") == "next"), None)


def _pages(connection: Connection, type: str, **query: str) -> Iterator[Json]:
    page = connection.get(type, _count="200", **query)
    seen: set[str] = set()
    yield page
    while link := next_link(page):
        if link in seen or len(seen) >= MAX_PAGES:
            raise FetchError("its pages did not end")
        seen.add(link)
        page = connection.get(str(connection.resolve(link, connection.resolve(type))))
        yield page


def _every_patient(connection: Connection) -> list[Json]:
    # Listed before any is fetched, since a server forgets a search's pages after a while.
    return list({each["id"]: each for page in _pages(connection, "Patient") for each in _patients_in(page)}.values())


def _search(connection: Connection, gathering: Gathering, type: str, **query: str) -> None:
    what, count, total = SEARCHED[type], 0, None
    try:
        for page in _pages(connection, type, patient=gathering.patient["id"], **query):
            found = resources_in(page)
            if any(map(_reports_a_gap, found)):
                gathering.gaps.append((what, "the server withheld some"))
            gathering.add((each for each in found if each.get("resourceType") != "OperationOutcome"), what)
            count += sum(each.get("resourceType") == type for each in found)
            total = page.get("total", total)
            if len(gathering.resources) > MAX_RESOURCES:
                raise FetchError(f"the record holds more than {MAX_RESOURCES:,} resources")
        if isinstance(total, int) and count < total:
            gathering.gaps.append((what, "the server sent fewer than it counted"))
    except FetchError as error:
        if error.status == 400 and type == "Observation" and not query:  # some EHRs insist on a category
            for category in OBSERVATION_CATEGORIES:
                _search(connection, gathering, type, category=category)
            gathering.gaps.append((what, "the server offers them only by category"))
        else:
            unsupported = error.status == 404 and not count
            gathering.gaps.append((what, "the server does not offer them" if unsupported else str(error)))


def _reports_a_gap(resource: Json) -> bool:
    return resource.get("resourceType") == "OperationOutcome" and any(
        issue.get("severity") in ("error", "fatal") or issue.get("code") in ("incomplete", "suppressed", "too-costly")
        for issue in _objects(resource.get("issue"))
    )


def _fetch_drug(connection: Connection, gathering: Gathering, reference: str) -> None:
    try:
        gathering.add([connection.get(reference)], "drug names")
    except FetchError as error:
        gathering.gaps.append(("drug names", str(error)))


def _linked_attachments(resources: list[Json]) -> Iterator[Json]:
    """For each document that is only a link, the form that is easiest to read."""
    for resource in resources:
        forms = _objects([content.get("attachment") for content in _objects(resource.get("content"))])
        forms += _objects(resource.get("presentedForm"))
        if resource.get("status") != "entered-in-error" and not any(form.get("data") for form in forms):
            media = ("image/", "audio/", "video/", "application/dicom")
            linked = [form for form in forms if form.get("url") and not str(form.get("contentType")).startswith(media)]
            yield from sorted(linked, key=lambda form: not str(form.get("contentType")).startswith("text/"))[:1]


def _fetch_attachment(connection: Connection, gathering: Gathering, attachment: Json) -> None:
    try:
        media_type, body = connection.download(str(attachment["url"]), "application/fhir+json, */*;q=0.5")
        if "json" in media_type:
            binary = json_object(body)
            if binary.get("resourceType") != "Binary" or not (binary.get("data") or binary.get("content")):
                raise FetchError("the answer held no document")
            attachment["data"] = binary.get("data") or binary["content"]
            attachment.setdefault("contentType", binary.get("contentType"))
        else:
            attachment["data"] = base64.b64encode(body).decode()
            attachment.setdefault("contentType", media_type)
    except FetchError as error:
        gathering.gaps.append(("documents", str(error)))


def _patients_in(page: Json) -> list[Json]:
    found = resources_in(page)
    return [each for each in found if each.get("resourceType") == "Patient" and FHIR_ID.fullmatch(str(each.get("id")))]


def _identifiers(patient: Json) -> set[str]:
    held = _objects(patient.get("identifier"))
    return {text for each in held for text in (f"{each.get('value')}", f"{each.get('system')}|{each.get('value')}")}


def _objects(value: Any) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _reference(value: Any) -> str:
    return str(value.get("reference", "")) if isinstance(value, dict) else ""


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
