"""CDS Hooks: a card with the patient's history when their record is opened."""

from contextlib import closing
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import BaseModel, Field, ValidationError

from chronicle.api.fhir_client import FHIR_ID, SEARCHED, Gathering, fetch_types, next_link, read_patient, resources_in
from chronicle.api.fhir_connection import Connection, FetchError, Json
from chronicle.core.report import Report
from chronicle.web.problems import invalid
from chronicle.web.site import Bearer, Grant, Site, TheSite, note, unauthorised

router = APIRouter(tags=["CDS Hooks"])
SERVICE = "chronicle-summary"
MAX_SUMMARY = 139
PREFETCHED = {
    "conditions": "Condition",
    "allergies": "AllergyIntolerance",
    "medicationRequests": "MedicationRequest",
    "medicationStatements": "MedicationStatement",
    "medicationAdministrations": "MedicationAdministration",
    "procedures": "Procedure",
    "observations": "Observation",
}


class Context(BaseModel):
    patientId: str
    userId: str | None = Field(default=None, max_length=200)


class FhirAuthorization(BaseModel):
    access_token: str


class Call(BaseModel):
    hook: Literal["patient-view"]
    hookInstance: str
    context: Context
    fhirServer: str | None = None
    fhirAuthorization: FhirAuthorization | None = None
    prefetch: dict[str, Json | None] | None = None


def _caller(request: Request, site: TheSite, bearer: Bearer) -> Grant:
    if bearer is None:
        raise unauthorised("send the CDS client's signed JWT as Authorization: Bearer JWT")
    grant = site.grant_of(bearer.credentials)
    if grant is None or grant.patient:
        issuer = request.app.state.cds_trust.verify(bearer.credentials, site.base_url(request) + request.url.path)
        grant = Grant(f"cds {issuer}")
    note(request, grant)
    return grant


Caller = Annotated[Grant, Depends(_caller)]


async def _call(request: Request, _: Caller) -> Call:
    try:
        return Call.model_validate_json(await request.body())
    except ValidationError as error:
        raise invalid(error) from error


@router.get("/cds-services")
async def discovery() -> dict[str, Any]:
    searches = {key: f"{type}?patient={{{{context.patientId}}}}" for key, type in PREFETCHED.items()}
    service = {
        "id": SERVICE,
        "hook": "patient-view",
        "title": "Chronicle",
        "description": "A short history of the patient, written by rule from their coded record.",
        "prefetch": {"patient": "Patient/{{context.patientId}}", **searches},
    }
    return {"services": [service]}


@router.post(
    f"/cds-services/{SERVICE}",
    openapi_extra={"requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}},
)
def patient_view(call: Annotated[Call, Depends(_call)], caller: Caller, request: Request, site: TheSite) -> Json:
    """One card, from what was prefetched. The rest is fetched if the call allows it; else the card says so."""
    try:
        record = _gather(call, site)
    except FetchError as error:
        raise HTTPException(412, f"the patient's record could not be read: {error}") from error
    history = site.read(record.name, record.bundle(), record.patient["id"], record.notices())
    brief = history.brief()
    note(request, Grant(caller.via, user=call.context.userId), history.chronicle.patient)
    card: Json = {
        "summary": _summary(brief, incomplete=bool(record.gaps)),
        "detail": history.render(brief, "markdown").decode(),
        "indicator": "info",
        "source": {"label": "Chronicle"},
    }
    if site.settings.fhir_servers:
        launch = f"{site.base_url(request)}/smart/launch"
        card["links"] = [{"label": "Open the history and its sources", "url": launch, "type": "smart"}]
    return {"cards": [card]}


def _gather(call: Call, site: Site) -> Gathering:
    if not FHIR_ID.fullmatch(call.context.patientId):
        raise HTTPException(400, "context.patientId is not a FHIR id")
    given = call.prefetch or {}
    patient = given.get("patient")
    if patient and (patient.get("resourceType"), patient.get("id")) != ("Patient", call.context.patientId):
        raise HTTPException(400, "prefetch.patient is not the Patient that context.patientId names")
    # Null means that there are none. A missing key, an OperationOutcome or a first page leaves some unknown.
    bundles = {
        type: given[key] or {"resourceType": "Bundle"}
        for key, type in PREFETCHED.items()
        if key in given and (given[key] or {}).get("resourceType", "Bundle") == "Bundle"
    }
    wanting = [type for type in PREFETCHED.values() if type not in bundles or next_link(bundles[type])]
    server = site.settings.fhir_server(call.fhirServer or "")
    if server and call.fhirAuthorization:
        with closing(Connection(server.url, call.fhirAuthorization.access_token)) as connection:
            record = _prefetched(patient or read_patient(connection, call.context.patientId), bundles)
            fetch_types(connection, record, wanting)
        return record
    if not patient or not bundles:
        raise FetchError("it was not prefetched, and the call gives no token for a FHIR server on this site's list")
    record = _prefetched(patient, bundles)
    record.gaps += [(SEARCHED[type], "the EHR did not send them all") for type in wanting]
    return record


def _prefetched(patient: Json, bundles: dict[str, Json]) -> Gathering:
    record = Gathering(patient)
    for type, bundle in bundles.items():
        record.add(resources_in(bundle), SEARCHED[type])
    return record


def _summary(brief: Report, *, incomplete: bool) -> str:
    """Whole sentences of the heading: half of one could drop a "suspected" or an allergy."""
    opening = "Incomplete record. " if incomplete else ""
    heading = [section for section in brief.sections if section.style == "heading"]
    sentences = [each.text for section in heading for paragraph in section.paragraphs for each in paragraph.sentences]
    sentences += [remark for section in heading for remark in section.remarks]
    for count in range(len(sentences), 0, -1):
        summary = opening + " ".join(sentences[:count]) + (" More below." if sentences[count:] else "")
        if len(summary) <= MAX_SUMMARY:
            return summary
    return f"{opening}A short history of this patient is below."
