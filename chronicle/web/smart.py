"""SMART App Launch from an EHR: sign in, fetch the patient in context, and open the viewer on them alone."""

import secrets
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlsplit

import jwt
from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse

from chronicle.api.fhir_client import fetch_record, read_patient
from chronicle.api.fhir_connection import Connection, FetchError, Json
from chronicle.web.expiring import Expiring
from chronicle.web.oauth import Authoriser, Renewal, discover
from chronicle.web.site import Grant, TheSite, note

router = APIRouter(tags=["SMART App Launch"], default_response_class=RedirectResponse)
LAUNCH_SECONDS = 600  # for the user to sign in
SHORTEST_VIEW, LONGEST_VIEW = 300, 3600


@dataclass(frozen=True, repr=False)
class Launch:
    authoriser: Authoriser
    redirect_uri: str
    verifier: str
    browser: str  # also in a cookie, so that only the browser that began a launch can finish it


def _launches(request: Request) -> Expiring[Launch]:
    launches: Expiring[Launch] = request.app.state.launches
    return launches


def _cookie(state: str) -> str:
    # One for each launch, since a clinician may open two patients at once.
    return f"chronicle-launch-{state[:12]}"


def _set_cookie(response: Response, state: str, value: str, redirect_uri: str) -> None:
    address = urlsplit(redirect_uri)
    # Within an EHR's frame a cookie is third-party: browsers keep it only if it is partitioned, which needs HTTPS.
    reach = "SameSite=None; Secure; Partitioned" if address.scheme == "https" else "SameSite=Lax"
    life = f"Max-Age={LAUNCH_SECONDS if value else 0}"
    response.headers.append("set-cookie", f"{_cookie(state)}={value}; Path={address.path}; {life}; HttpOnly; {reach}")


@router.get("/smart/launch", status_code=302)
def launch(iss: str, launch: Annotated[str, Query(min_length=1)], request: Request, site: TheSite) -> Response:
    """The launch URL to register with the EHR."""
    server = site.settings.fhir_server(iss)
    if server is None:
        raise HTTPException(403, "that FHIR server is not on this site's list; start Chronicle with --fhir-server")
    try:
        with closing(Connection(server.url)) as connection:
            authoriser = discover(connection, server)
    except FetchError as error:
        raise FetchError(f"the EHR's sign-in could not be found: {error}") from error
    state, verifier, browser = (secrets.token_urlsafe(48) for _ in range(3))
    redirect_uri = f"{site.base_url(request)}/smart/callback"
    _launches(request).add(state, Launch(authoriser, redirect_uri, verifier, browser), LAUNCH_SECONDS)
    response = RedirectResponse(authoriser.authorization_url(launch, redirect_uri, state, verifier), 302)
    _set_cookie(response, state, browser, redirect_uri)
    return response


@router.get("/smart/callback", status_code=303)
def callback(state: str, request: Request, site: TheSite, code: str | None = None) -> Response:
    """The redirect URI to register with the EHR."""
    begun = _launches(request).take(state)
    if begun is None:
        raise HTTPException(400, "this launch is unknown, used or expired; launch again from the EHR")
    if not secrets.compare_digest(request.cookies.get(_cookie(state), "").encode(), begun.browser.encode()):
        raise HTTPException(400, "this launch began in another browser, or cookies are blocked; launch again")
    if not code:
        raise HTTPException(403, "the EHR did not grant access")
    try:
        tokens = begun.authoriser.exchange(
            grant_type="authorization_code", code=code, redirect_uri=begun.redirect_uri, code_verifier=begun.verifier
        )
        if not tokens.get("patient"):
            raise HTTPException(400, "the EHR named no patient; launch Chronicle from a patient's record")
        renew = Renewal(begun.authoriser, tokens["refresh_token"]) if tokens.get("refresh_token") else None
        with closing(Connection(begun.authoriser.server.url, tokens["access_token"], renew)) as connection:
            record = fetch_record(connection, read_patient(connection, str(tokens["patient"])))
    except FetchError as error:
        raise FetchError(f"the patient could not be read from the EHR: {error}") from error

    history = site.read(record.name, record.bundle(), record.patient["id"], record.notices())
    banner = str(tokens.get("need_patient_banner")).lower() != "false"
    grant = Grant("smart", history.chronicle.patient, _user(tokens), history, banner)
    token = secrets.token_urlsafe(32)
    site.sign_ins.add(token, grant, _view_seconds(tokens.get("expires_in")))
    note(request, grant, grant.patient)
    # A fragment is sent to no server, and a token, unlike a cookie, belongs to this one tab or frame.
    response = RedirectResponse(f"{site.base_url(request)}/embed#token={token}", 303)
    _set_cookie(response, state, "", begun.redirect_uri)
    return response


def _view_seconds(expires_in: Any) -> int:
    return min(max(int(expires_in), SHORTEST_VIEW), LONGEST_VIEW) if str(expires_in).isdecimal() else LONGEST_VIEW


def _user(tokens: Json) -> str | None:
    """For the audit trail only. The ID token came straight from the token endpoint, so TLS vouches for it."""
    try:
        claims = jwt.decode(tokens.get("id_token", ""), options={"verify_signature": False})
    except jwt.InvalidTokenError:
        return None
    return str(claims.get("fhirUser") or claims.get("sub") or "")[:200] or None
