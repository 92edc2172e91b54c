"""A Bundle in, a report out, and nothing stored."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from pydantic import BaseModel, Field

from chronicle.api.history import History
from chronicle.core.errors import AmbiguousPatientError, UnknownPatientError
from chronicle.web.options import IN_ANY_FORMAT, BriefOptions, ReferralOptions, ReportOptions
from chronicle.web.problems import FHIR_JSON
from chronicle.web.site import FullyGranted, Grant, Site, TheSite, note

router = APIRouter(tags=["Stateless"], responses=IN_ANY_FORMAT)
_TAKES_A_BUNDLE = {"requestBody": {"required": True, "content": {FHIR_JSON: {"schema": {"type": "object"}}}}}


class Whose(BaseModel):
    patient: str | None = Field(default=None, description="Needed only when the Bundle holds several")


class PostedReport(ReportOptions, Whose): ...


class PostedBrief(BriefOptions, Whose): ...


class PostedReferral(ReferralOptions, Whose): ...


class Upload:
    """A body that is read only after its sender is known."""

    def __init__(self, request: Request, site: Site, grant: Grant, body: bytes) -> None:
        self._request, self._site, self._grant, self._body = request, site, grant, body

    def history(self, patient: str | None) -> History:
        try:
            history = self._site.read("Bundle.json", self._body, patient, [])
        except AmbiguousPatientError as error:
            raise HTTPException(400, "the Bundle holds several patients; choose one with ?patient=") from error
        except UnknownPatientError as error:
            raise HTTPException(404, "the Bundle does not hold that patient") from error
        note(self._request, self._grant, history.chronicle.patient)
        return history


async def _upload(request: Request, site: TheSite, grant: FullyGranted) -> Upload:
    body = await request.body()
    if not body.strip():
        raise HTTPException(400, "the body is empty; send a FHIR Bundle as JSON")
    return Upload(request, site, grant, body)


Uploaded = Annotated[Upload, Depends(_upload)]


@router.post("/api/report", openapi_extra=_TAKES_A_BUNDLE)
def report_of_bundle(upload: Uploaded, site: TheSite, options: Annotated[PostedReport, Query()]) -> Response:
    return options.respond(upload.history(options.patient), site)


@router.post("/api/brief", openapi_extra=_TAKES_A_BUNDLE)
def brief_of_bundle(upload: Uploaded, site: TheSite, options: Annotated[PostedBrief, Query()]) -> Response:
    return options.respond(upload.history(options.patient), site)


@router.post("/api/referral", openapi_extra=_TAKES_A_BUNDLE)
def referral_of_bundle(upload: Uploaded, site: TheSite, options: Annotated[PostedReferral, Query()]) -> Response:
    return options.respond(upload.history(options.patient), site)
