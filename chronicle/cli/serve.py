"""chronicle serve"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

import chronicle
from chronicle.cli.options import patient_option, reading_options, store_option
from chronicle.cli.output import warn
from chronicle.core.errors import ChronicleError, UsageError

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("serve")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--host", help="The address to listen on; by default 127.0.0.1.")
@click.option("--public-url", metavar="URL", help="The HTTPS address of the proxy through which users reach it.")
@click.option("--allow-origin", "origins", multiple=True, metavar="ORIGIN", help="A site that may frame or call it.")
@click.option("--fhir-server", "servers", multiple=True, metavar="URL", help="A FHIR server that may launch it.")
@click.option("--client-id", default="chronicle", show_default=True, help="Its SMART client id at those servers.")
@click.option("--audit", type=click.Path(dir_okay=False, path_type=Path), help="A file for the audit trail.")
@click.option("--template", "referral_template", type=FILE, help="A site's own referral template.")
@click.option("--config", type=FILE, help="A TOML file of settings.")
@store_option
@patient_option
@reading_options
def command(
    paths: tuple[Path, ...],
    port: int,
    servers: tuple[str, ...],
    client_id: str,
    config: Path | None,
    store: Path | None,
    patient: str | None,
    **options: Any,
) -> None:
    """Serve the viewer and the API, from files or the store.

    The token is CHRONICLE_TOKEN, or else is made now and printed in the link to open.
    """
    try:
        from chronicle.api.fhir_connection import LOOPBACK
        from chronicle.web import app, settings
    except ModuleNotFoundError as error:
        raise UsageError(f"serving needs the `web` extra ({error.name} is missing): pip install '.[web]'") from error

    reading = {name: options.pop(name) for name in ("date_order", "ner_model", "mappings", "neural")}
    given_token = os.environ.get("CHRONICLE_TOKEN", "").strip()
    fhir_servers = [{"url": url, "client_id": client_id} for url in servers]
    chosen = settings.load(config, {**options, "token": given_token, "fhir_servers": fhir_servers})
    if chosen.host not in LOOPBACK and not chosen.public_url:
        warn(f"{chosen.host} can be reached from other machines, unencrypted; use an HTTPS proxy and --public-url")

    with app.listen(chosen.host, port) as listener, _open(paths, store, patient, reading) as records:
        server = app.server(app.create_app(records, chosen))
        host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(chosen.host, chosen.host)
        host = f"[{host.strip('[]')}]" if ":" in host else host
        address = chosen.public_url or f"http://{host}:{listener.getsockname()[1]}"
        if "token" in chosen.model_fields_set:  # a lasting secret, and a service's output is often kept as a log
            click.echo(f"Chronicle is at {address}/ and asks for your token. Ctrl-C stops it.")
        else:
            click.echo(f"Open {address}/#token={quote(chosen.token)}\nCtrl-C stops it.")
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _open(
    paths: tuple[Path, ...], store: Path | None, patient: str | None, reading: dict[str, Any]
) -> "chronicle.Records":
    if not paths:
        if patient:
            raise UsageError("the whole store is served; to open one patient only, make an embed token")
        return chronicle.open_store(store, date_order=reading["date_order"])
    records = chronicle.read(paths, patient=patient, **reading)
    for failure in records.failures:
        warn(failure)
    if not records.patient_ids():
        records.close()
        raise ChronicleError("those files hold no patient's record")
    return records
