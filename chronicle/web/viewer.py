"""The viewer's page and assets, and the few routes that only it calls."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from chronicle.web.options import BriefOptions, ReferralOptions, ReportOptions
from chronicle.web.site import Granted, Opened, TheSite
from nlg.render import html
from nlg.render.sheet.markup import sheet

router = APIRouter(include_in_schema=False)
STATIC = Path(__file__).parent / "static"
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ASSETS = {
    **{path.name: path.read_text(encoding="utf-8") for path in STATIC.iterdir() if path.suffix in _MEDIA_TYPES},
    "sheet.css": html.style(),
    "sheet.js": html.script(),
}


class View(BaseModel):
    """The brief, unless another is asked for."""

    report: ReportOptions | None = None
    referral: ReferralOptions | None = None


class Place(BaseModel):
    source: str
    start: int = Field(ge=0)
    end: int = Field(ge=0)


@router.get("/assets/{name}")
async def asset(name: str) -> Response:
    if name not in _ASSETS:
        raise HTTPException(404, "no such file")
    return Response(_ASSETS[name], media_type=_MEDIA_TYPES[Path(name).suffix])


@router.get("/")
@router.get("/embed")
async def page() -> Response:
    """It holds no patient data, which its script fetches with a token."""
    return await asset("viewer.html")


@router.get("/api/session")
async def session(request: Request, grant: Granted) -> dict[str, Any]:
    request.state.audit = None  # no record is shown yet
    return {"patient": grant.patient and grant.patient.id, "banner": grant.banner}


@router.post("/api/patients/{id:path}/sheet")
def sheet_of(view: View, history: Opened, site: TheSite) -> Response:
    options = view.report or view.referral or BriefOptions()
    report = options.write(history, site)
    body = sheet(report, history.chronicle, history.texts, options.request(), whole=True)
    return JSONResponse({"banner": report.banner, "html": str(body)})


@router.post("/api/patients/{id:path}/document")
def document(place: Place, history: Opened) -> dict[str, str]:
    """Cut here, because a browser counts characters differently."""
    if (text := history.texts.get(place.source)) is None:
        raise HTTPException(404, "this patient has no such document")
    return {"before": text[: place.start], "quote": text[place.start : place.end], "after": text[place.end :]}
