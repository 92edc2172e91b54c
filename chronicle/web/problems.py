"""Errors as responses: the cause in one line, in the form that the caller reads."""

import html
from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from chronicle.api.fhir_connection import FetchError
from chronicle.core.errors import AmbiguousPatientError, ChronicleError, UnknownPatientError, UsageError

FHIR_JSON = "application/fhir+json"
_ISSUE_TYPES = {401: "login", 403: "forbidden", 404: "not-found", 500: "exception"}
_STATUSES = {UnknownPatientError: 404, AmbiguousPatientError: 409, UsageError: 400, FetchError: 502}
_PAGE = """<!doctype html><html lang="en-GB"><meta charset="utf-8"><title>Chronicle</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="stylesheet" href="../assets/sheet.css">
<main><div class="card"><h1>Chronicle could not open the record</h1><p>{}.</p></div></main></html>"""


def problem(request: Request, status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    path = request.scope["path"]
    if path.startswith("/fhir/"):
        issue = {"severity": "error", "code": _ISSUE_TYPES.get(status, "invalid"), "diagnostics": cause}
        return JSONResponse({"resourceType": "OperationOutcome", "issue": [issue]}, status, headers, FHIR_JSON)
    if path.startswith("/smart/"):
        return HTMLResponse(_PAGE.format(html.escape(cause[0].upper() + cause[1:])), status, headers)
    return JSONResponse({"detail": cause}, status, headers)


async def _respond(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem(request, error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:3])
        return problem(request, 400, "; ".join(faults))
    if isinstance(error, ClientDisconnect):
        return problem(request, 400, "the request was cut short")
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 503)
    return problem(request, status, str(error))


def invalid(error: ValidationError) -> RequestValidationError:
    return RequestValidationError([{**each, "loc": ("body", *each["loc"])} for each in error.errors()])


def handle_problems(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, ClientDisconnect, ChronicleError):
        app.add_exception_handler(kind, _respond)
