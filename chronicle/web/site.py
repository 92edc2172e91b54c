"""What one running server holds, and who is asking it."""

import re
import secrets
import threading
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from chronicle.api.history import History
from chronicle.api.records import Records, read_bytes
from chronicle.api.store import Store
from chronicle.core.errors import UnknownPatientError
from chronicle.core.identity import has_made_up_id
from chronicle.core.person import Person
from chronicle.core.text import decode
from chronicle.web.audit import Audit
from chronicle.web.expiring import Expiring
from chronicle.web.settings import Settings


@dataclass(frozen=True)
class Grant:
    """What a token opens: every patient, or one."""

    via: str  # token, embed, smart or cds
    patient: Person | None = None
    user: str | None = None
    history: History | None = field(default=None, repr=False)  # fetched at a SMART launch, and never stored
    banner: bool = True


class Site:
    def __init__(self, records: Records, settings: Settings) -> None:
        self.records = records
        self.settings = settings
        self.audit = Audit(settings.audit)
        self.referral_template = decode(path.read_bytes()) if (path := settings.referral_template) else None
        self.embeds = Expiring[Grant](100_000)
        self.sign_ins = Expiring[Grant](200)
        self._reading = threading.Lock()

    def grant_of(self, token: str) -> Grant | None:
        for_one_patient = self.embeds.get(token) or self.sign_ins.get(token)
        is_own = secrets.compare_digest(token.encode(), self.settings.token.encode())
        return Grant("token") if is_own else for_one_patient

    def history_of(self, patient_id: str) -> History:
        # Files that are served directly are read when first asked for, and the text pipeline is not thread-safe.
        with nullcontext() if isinstance(self.records, Store) else self._reading:
            return self.records.history_of(patient_id)

    def base_url(self, request: Request) -> str:
        return self.settings.public_url or str(request.base_url).rstrip("/")

    def read(self, name: str, bundle: bytes, patient: str | None, notices: list[str]) -> History:
        """A history from FHIR JSON, with nothing stored. One is read at a time, which bounds memory."""
        with self._reading, read_bytes(name, bundle, notices) as records:
            if records.failures and not records.patient_ids():
                raise HTTPException(400, records.failures[0].cause)
            if not records.patient_ids():
                raise HTTPException(400, "the Bundle holds no patient")
            return records.history(patient)


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def unauthorised(cause: str) -> HTTPException:
    return HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})


def _nameless_id(patient: Person) -> str | None:
    """A patient with no number has an id made of their name and a fingerprint. Only the fingerprint is logged."""
    made = re.fullmatch(r"\D+?((?:-[0-9a-f]{6})+)", patient.id or "")
    return f"*{made[1]}" if made and has_made_up_id(patient) else patient.id


def note(request: Request, grant: Grant, patient: Person | None = None) -> None:
    """Say, for the audit line, who saw whom."""
    request.state.audit = {"via": grant.via, "user": grant.user, "patient": patient and _nameless_id(patient)}


async def _grant(request: Request, site: TheSite, bearer: Bearer) -> Grant:
    grant = bearer and site.grant_of(bearer.credentials)
    if not grant:
        raise unauthorised("the token is missing, wrong or expired; send Authorization: Bearer TOKEN")
    note(request, grant)
    return grant


Granted = Annotated[Grant, Depends(_grant)]


async def _full_grant(grant: Granted) -> Grant:
    if grant.patient:
        raise HTTPException(403, "this token opens one patient's record, and nothing else")
    return grant


FullyGranted = Annotated[Grant, Depends(_full_grant)]


def _history(id: str, request: Request, site: TheSite, grant: Granted) -> History:
    """The only way from a patient's id to their record."""
    if grant.patient and grant.patient.id != id:
        raise HTTPException(403, "this token opens another patient's record")
    try:
        history = grant.history or site.history_of(id)
    except UnknownPatientError as error:
        raise HTTPException(404, "no patient has that id; /api/patients lists them") from error
    now, then = history.chronicle.patient, grant.patient
    # An id can pass to a stranger when one patient is forgotten and another is ingested.
    if then and (now.name, now.birth_date) != (then.name, then.birth_date):
        raise unauthorised("the record's name or birth date has changed since this token was made; ask for another")
    note(request, grant, now)
    return history


Opened = Annotated[History, Depends(_history)]
