"""A stand-in for a record viewer that embeds Chronicle. Its back end keeps the server's token; its page never sees it.

export CHRONICLE_TOKEN=$(openssl rand -hex 24)
chronicle serve examples/casebook/*/records --allow-origin http://127.0.0.1:8001 &
python examples/embed/host.py
"""

import html
import os
import secrets
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from urllib.parse import parse_qs, urlsplit

import click
import httpx

PAGE = Template((Path(__file__).parent / "index.html").read_text(encoding="utf-8"))


def page(chronicle: httpx.Client, wanted: str | None, key: str) -> str:
    patients = chronicle.get("/api/patients").raise_for_status().json()
    chosen = next((each for each in patients if each["id"] == wanted), patients[0])
    # A real host checks here that its signed-in user may see this patient.
    asked = {"patient": chosen["id"], "seconds": 900, "user": "example-host"}
    token = chronicle.post("/api/embed-tokens", json=asked).raise_for_status().json()["token"]
    links = (
        f'<li><a href="?{html.escape(str(httpx.QueryParams(key=key, patient=each["id"])))}">'
        f"{html.escape(each['name'] or each['id'])}</a></li>"
        for each in patients
    )
    return PAGE.substitute(
        chronicle=html.escape(str(chronicle.base_url).rstrip("/")),
        token=token,
        name=html.escape(chosen["name"] or chosen["id"]),
        patients="".join(links),
    )


@click.command()
@click.option("--chronicle", "address", default="http://127.0.0.1:8000", show_default=True)
@click.option("--port", default=8001, show_default=True)
def main(address: str, port: int) -> None:
    """Serve the example host page."""
    if not (token := os.environ.get("CHRONICLE_TOKEN")):
        raise click.UsageError("set CHRONICLE_TOKEN to the token that `chronicle serve` was started with")
    chronicle = httpx.Client(
        base_url=address, headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60
    )
    key = secrets.token_urlsafe(16)  # stands in for the host's own sign-in

    class Host(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            query = {name: values[0] for name, values in parse_qs(urlsplit(self.path).query).items()}
            if not secrets.compare_digest(query.get("key", "").encode(), key.encode()):
                return self.send_error(401, "Open the link that this example printed")
            try:
                body = page(chronicle, query.get("patient"), key).encode()
            except httpx.HTTPError:
                return self.send_error(502, "Chronicle is not running there, or has another token")
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            """Addresses hold the key and a patient's id."""

    with ThreadingHTTPServer(("127.0.0.1", port), Host) as server:
        click.echo(f"Open http://127.0.0.1:{server.server_port}/?key={key}")
        server.serve_forever()


if __name__ == "__main__":
    main()
