"""The web application, and the server that runs it."""

import socket
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI
from starlette.middleware.cors import CORSMiddleware

from chronicle.api.records import Records
from chronicle.core.errors import ChronicleError
from chronicle.web import cds_hooks, patients, smart, stateless, viewer
from chronicle.web.cds_trust import CdsTrust
from chronicle.web.expiring import Expiring
from chronicle.web.guard import Guard
from chronicle.web.problems import handle_problems
from chronicle.web.settings import Settings
from chronicle.web.site import Site


def create_app(records: Records, settings: Settings) -> FastAPI:
    app = FastAPI(
        title="Chronicle",
        version=version("chronicle-nlg"),
        summary="Short, traceable clinical histories from patient records.",
        responses={"4XX": {"description": "Refused; `detail` gives the cause"}},
        docs_url=None,  # FastAPI's own pages load their scripts from a CDN
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.site = site = Site(records, settings)
    app.state.launches = Expiring[smart.Launch](10_000)
    app.state.cds_trust = CdsTrust(settings.cds_clients)
    for module in (patients, stateless, smart, cds_hooks, viewer):
        app.include_router(module.router)
    handle_problems(app)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=settings.origins,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization", "Content-Type"],
    )
    app.add_middleware(Guard, site=site)
    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise ChronicleError(f"cannot listen on {host}, port {port}: {error.strerror}; try another --port") from error
    # asyncio does this only for sockets of its own. Without it, each response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server(app: FastAPI) -> uvicorn.Server:
    # An access log would hold searches for names, and OAuth codes.
    config = uvicorn.Config(
        app, access_log=False, log_level="error", server_header=False, ws="none", timeout_graceful_shutdown=5
    )
    return uvicorn.Server(config)
