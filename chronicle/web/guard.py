"""What every request passes through: the Host check, size limits, security headers and the audit line."""

import sys
import traceback
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from chronicle.api.fhir_connection import LOOPBACK
from chronicle.web.problems import problem
from chronicle.web.site import Site

MAX_ADDRESS = 8192
SMALL_BODY = 64 * 1024  # for all but the routes that take a record
TAKE_RECORDS = ("/api/report", "/api/brief", "/api/referral", "/cds-services/")
NONE = "'none'"
VIEWER_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        settings = site.settings
        self._app = app
        self._site = site
        named = {settings.host, urlsplit(settings.public_url or "").hostname}
        self._hosts = (LOOPBACK | named) - {None, "0.0.0.0", "::"}
        self._framing = f"frame-ancestors {' '.join(settings.origins) or NONE}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        request.state.audit = None
        limit = self._site.settings.max_body_mb << 20 if scope["path"].startswith(TAKE_RECORDS) else SMALL_BODY
        received, started = 0, False

        async def bounded() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise _too_large(limit)
            return message

        async def secured(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                self._audit(request, message["status"])  # first: what cannot be audited is not shown
                self._secure(MutableHeaders(scope=message))
                started = True
            await send(message)

        try:
            self._check(scope, request.headers, limit)
            await self._app(scope, bounded, secured)
        except HTTPException as refusal:
            await problem(request, refusal.status_code, refusal.detail)(scope, receive, secured)
        except Exception as error:
            # Its message could quote the record, so only its type and place are logged.
            place = "".join(traceback.format_tb(error.__traceback__)[-3:])
            print(f"chronicle: a request failed with {type(error).__name__}\n{place}", file=sys.stderr, flush=True)
            if not started:
                request.state.audit = None
                await problem(request, 500, "Chronicle failed; see the server's log")(scope, receive, secured)

    def _check(self, scope: Scope, headers: Headers, limit: int) -> None:
        host, _, port = headers.get("host", "").lower().rpartition(":")
        if not port.isdecimal():
            host = headers.get("host", "").lower()
        if host.strip("[]") not in self._hosts:
            raise HTTPException(400, "the Host header is not this server's; behind a proxy, set --public-url")
        if len(scope["path"]) + len(scope["query_string"]) > MAX_ADDRESS:
            raise HTTPException(414, f"the address is longer than {MAX_ADDRESS} characters")
        if int(headers.get("content-length", 0)) > limit:
            raise _too_large(limit)

    def _secure(self, headers: MutableHeaders) -> None:
        policy = headers.get("content-security-policy", VIEWER_POLICY)
        headers["content-security-policy"] = f"{policy}; {self._framing}"
        headers.update({"cache-control": "no-store", "x-content-type-options": "nosniff"})
        headers["referrer-policy"] = "no-referrer"

    def _audit(self, request: Request, status: int) -> None:
        if request.state.audit or status in (401, 403):
            # The route's pattern, not the address, which holds whatever the caller typed.
            route = getattr(request.scope.get("route"), "path_format", None)
            client = request.client and request.client.host
            self._site.audit.record(route=route, status=status, client=client, **request.state.audit or {})


def _too_large(limit: int) -> HTTPException:
    size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
    return HTTPException(413, f"the request's body is larger than the limit of {size}")
