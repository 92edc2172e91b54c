"""The API over the patients whom the server holds."""

import secrets
import unicodedata
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from chronicle.core.errors import UnknownPatientError
from chronicle.core.export import ExportFormat, patient_json
from chronicle.core.person import Person
from chronicle.web.options import IN_ANY_FORMAT, BriefOptions, ReferralOptions, ReportOptions
from chronicle.web.problems import FHIR_JSON
from chronicle.web.site import FullyGranted, Grant, Granted, Opened, TheSite, note
from nlg.realise import dates

router = APIRouter(tags=["Patients"])
_EXPORT_TYPES = {
    "json": "application/json",
    "turtle": "text/turtle",
    "jsonld": "application/ld+json",
    "graphml": "application/graphml+xml",
}


class Patient(BaseModel):
    id: str
    name: str | None
    birth_date: str | None
    identifiers: list[str]
    sex: str | None
    deceased: bool
    death_date: str | None


class EmbedRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    patient: str = Field(min_length=1, description="An id or identifier; never a name")
    seconds: int = Field(default=900, ge=1, le=3600)
    user: str | None = Field(default=None, max_length=100, description="A staff id, for the audit trail")


class EmbedToken(BaseModel):
    token: str
    patient: str
    expires_in: int


def _folded(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if each.isalnum())


def _matches(person: Person, words: list[str]) -> bool:
    known = [person.id, person.name, *(each.value for each in person.identifiers)]
    if born := person.birth_date:
        known += [born.iso, dates.plain(born)]
        if born.precision == "day":
            known += [f"{born.middle:%d%m%Y}", f"{born.middle:%m%d%Y}"]
    text = " ".join(_folded(each) for each in known if each)
    return all(word in text for word in words)


@router.get("/api/patients")
def patients(
    site: TheSite,
    grant: Granted,
    q: Annotated[str, Query(description="Words from a name, an identifier or a birth date")] = "",
    limit: Annotated[int | None, Query(ge=1)] = None,
) -> list[Patient]:
    """The patients whom this token opens."""
    words = [_folded(word) for word in q.split()]
    people = [grant.patient] if grant.patient else site.records.patients()
    found = [person for person in people if not words or _matches(person, words)]
    found.sort(key=lambda person: (not person.name, _folded(person.family or person.name or ""), person.id))
    return [Patient.model_validate(patient_json(person)) for person in found[:limit]]


@router.get("/api/patients/{id:path}/report", responses=IN_ANY_FORMAT)
def report(history: Opened, site: TheSite, options: Annotated[ReportOptions, Query()]) -> Response:
    """The longitudinal report, or one perspective."""
    return options.respond(history, site)


@router.get("/api/patients/{id:path}/brief", responses=IN_ANY_FORMAT)
def brief(history: Opened, site: TheSite, options: Annotated[BriefOptions, Query()]) -> Response:
    """The ten key questions, and how the patient is now."""
    return options.respond(history, site)


@router.get("/api/patients/{id:path}/referral", responses=IN_ANY_FORMAT)
def referral(history: Opened, site: TheSite, options: Annotated[ReferralOptions, Query()]) -> Response:
    """Referral text. What is not given is left as a visible blank."""
    return options.respond(history, site)


@router.post("/api/patients/{id:path}/referral", responses=IN_ANY_FORMAT)
def referral_by_post(history: Opened, site: TheSite, options: ReferralOptions) -> Response:
    """The same, with the clinician's words kept out of the address, which a proxy might log."""
    return options.respond(history, site)


@router.get("/api/patients/{id:path}/chronicle")
def chronicle(history: Opened, format: ExportFormat = "json") -> Response:
    """Every event, relation and conflict, with its evidence."""
    return Response(history.export(format), media_type=_EXPORT_TYPES[format])


@router.get("/fhir/Patient/{id:path}/$summary", responses={200: {"content": {FHIR_JSON: {}}}})
def summary(history: Opened) -> Response:
    """An International Patient Summary, as a document Bundle."""
    return Response(history.render(history.report(), "fhir"), media_type=FHIR_JSON)


@router.post("/api/embed-tokens", tags=["Embedding"])
def embed_token(wanted: EmbedRequest, request: Request, site: TheSite, grant: FullyGranted) -> EmbedToken:
    """A short-lived token that opens one patient. The host's back end asks for it, and hands it to its page."""
    unknown = HTTPException(404, "no patient has that id or identifier")
    try:
        found = site.records.find(wanted.patient)
    except UnknownPatientError as error:
        raise unknown from error
    # A name that is unique here may still be another person's in the host's system.
    if _folded(wanted.patient) not in {
        _folded(each) for each in (found.id or "", *(i.value for i in found.identifiers))
    }:
        raise unknown
    patient = site.history_of(found.id or "").chronicle.patient
    token = secrets.token_urlsafe(32)
    site.embeds.add(token, Grant("embed", patient, wanted.user), wanted.seconds)
    note(request, Grant(grant.via, user=wanted.user), patient)
    return EmbedToken(token=token, patient=patient.id or "", expires_in=wanted.seconds)
