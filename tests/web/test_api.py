import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import chronicle
from chronicle.web import expiring
from chronicle.web.options import MEDIA_TYPES

ORIGIN = "https://ehr.example"
PATIENT_ROUTES = [
    *(("GET", f"/api/patients/ID/{name}") for name in ("report", "brief", "referral", "chronicle")),
    *(("POST", f"/api/patients/ID/{name}") for name in ("referral", "sheet", "document")),
    ("GET", "/fhir/Patient/ID/$summary"),
]
SITE_ROUTES = [("POST", f"/api/{name}") for name in ("report", "brief", "referral", "embed-tokens")]


@pytest.fixture(scope="module")
def api(serving, records):
    with serving(records, origins=(ORIGIN,), max_body_mb=1) as client:
        yield client


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def embed(api, patient, **more):
    return bearer(api.post("/api/embed-tokens", json={"patient": patient, **more}).json()["token"])


@pytest.mark.parametrize(("method", "path"), [("GET", "/api/patients"), *PATIENT_ROUTES, *SITE_ROUTES])
def test_no_patient_data_without_the_token(api, method, path):
    for header in ("", "Bearer wrong", f"Basic {api.token}", "Bearer wröng".encode()):
        assert api.request(method, path.replace("ID", "ada"), headers={"Authorization": header}).status_code == 401


@pytest.mark.parametrize(("method", "path"), PATIENT_ROUTES)
def test_an_unknown_patient_is_404_and_an_embed_token_opens_no_other(api, method, path):
    assert api.request(method, path.replace("ID", "nobody"), json={}).status_code == 404
    for other in ("bea", "nobody"):
        assert api.request(method, path.replace("ID", other), json={}, headers=embed(api, "ada")).status_code == 403


def test_an_embed_token_opens_its_own_patient_and_nothing_else(api):
    token = embed(api, "MRN1001")
    assert [each["id"] for each in api.get("/api/patients", headers=token).json()] == ["ada"]
    assert api.get("/api/patients/ada/brief", headers=token).status_code == 200
    for method, path in SITE_ROUTES:
        assert api.request(method, path, json={"patient": "bea"}, headers=token).status_code == 403


def test_an_embed_token_is_not_made_from_a_name(api):
    assert api.post("/api/embed-tokens", json={"patient": "Bea Okafor"}).status_code == 404


def test_an_embed_token_expires(api, monkeypatch):
    token, now = embed(api, "ada", seconds=600), expiring.monotonic
    monkeypatch.setattr(expiring, "monotonic", lambda: now() + 601)
    assert api.get("/api/patients/ada/brief", headers=token).status_code == 401


def test_an_embed_token_does_not_follow_an_id_to_a_stranger(serve, tmp_path, people, bundle_of):
    with chronicle.open_store(tmp_path / "store.db") as store:
        store.ingest_bytes("a.json", json.dumps(bundle_of(people["ada"])).encode())
        api = serve(store)
        token = embed(api, "ada")
        store.forget("ada")
        assert api.get("/api/patients/ada/brief").status_code == 404
        store.ingest_bytes("b.json", json.dumps(bundle_of(people["bea"])).replace("bea", "ada").encode())
        assert api.get("/api/patients/ada/brief").status_code == 200
        assert api.get("/api/patients/ada/brief", headers=token).status_code == 401


@pytest.mark.parametrize("query", ["nunez", "ada NÚÑEZ", "mrn 1001", "14/02/1961", "1961-02-14", "14 february"])
def test_patients_are_found_as_people_type(api, query):
    assert [each["id"] for each in api.get("/api/patients", params={"q": query}).json()] == ["ada"]


@pytest.mark.parametrize("format", MEDIA_TYPES)
def test_a_report_is_the_librarys_own_bytes(api, records, format):
    history = records.history("ada")
    response = api.get("/api/patients/ada/report", params={"focus": "drugs", "depth": 0, "format": format})
    assert response.content == history.render(history.report("drugs", 0), format)
    assert response.headers["content-type"].startswith(MEDIA_TYPES[format])


def test_summary_is_a_fhir_document_and_its_errors_are_fhir_too(api):
    assert api.get("/fhir/Patient/ada/$summary").json()["type"] == "document"
    assert api.get("/fhir/Patient/nobody/$summary").json()["resourceType"] == "OperationOutcome"


def test_concurrent_clients_each_get_their_own_patient(api):
    paths = [f"/api/patients/{id}/{kind}" for id in ("ada", "bea") for kind in ("report", "brief")]
    alone = [api.get(path).content for path in paths]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda path: api.get(path).content, paths * 10)) == alone * 10


@pytest.mark.parametrize("query", ["focus=teeth", "depth=-1", "format=rtf", "since=soon", "focsu=drugs"])
def test_a_wrong_option_is_named(api, query):
    response = api.get(f"/api/patients/ada/report?{query}")
    assert response.status_code == 400
    assert query.partition("=")[0] in response.json()["detail"]


def test_a_posted_bundle_gives_a_report_and_is_not_kept(api, people, bundle_of):
    bundle = json.dumps(bundle_of(people["bea"])).replace("bea", "cy").replace("MRN2002", "MRN3")
    assert "asthma" in api.post("/api/report?format=text", content=bundle).text.lower()
    assert api.get("/api/patients/cy/report").status_code == 404


def test_a_bundle_of_several_patients_needs_one_to_be_chosen(api, people, bundle_of):
    both = bundle_of(people["ada"] + people["bea"])
    assert "?patient=" in api.post("/api/brief", json=both).json()["detail"]
    assert api.post("/api/brief?patient=bea", json=both).json()["patient"]["id"] == "bea"


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"null", b"7", b"[]", b"{}", b"\xff\xfe\x00", b"[" * 5000, b'{"resourceType":"Bundle","entry":3}'],
)
def test_a_malformed_bundle_gets_400_with_a_cause(api, body):
    response = api.post("/api/report", content=body)
    assert response.status_code == 400
    assert response.json()["detail"]


def test_an_oversized_request_is_refused_whether_or_not_it_declares_its_size(api):
    body = b" " * (2**20 + 1)
    assert api.post("/api/report", content=body).status_code == 413
    assert api.post("/api/report", content=iter([body])).status_code == 413
    assert api.post("/api/embed-tokens", content=iter([body[:70_000]])).status_code == 413
    assert api.get("/api/patients", params={"q": "a" * 9000}).status_code == 414


@pytest.mark.parametrize("host", ["rebound.example", "127.0.0.1.rebound.example:80", "rebound.example:@localhost"])
def test_a_foreign_host_header_is_refused(api, host):
    assert api.get("/api/patients", headers={"Host": host}).status_code == 400


@pytest.mark.parametrize("path", ["/", "/api/patients", "/api/patients/ada/report?format=html", "/nowhere"])
def test_nothing_is_cached_and_only_configured_origins_may_frame(api, path):
    headers = api.get(path).headers
    assert headers["cache-control"] == "no-store"
    assert headers["content-security-policy"].startswith("default-src 'none'")
    assert headers["content-security-policy"].endswith(f"frame-ancestors {ORIGIN}")
    assert "unsafe" not in headers["content-security-policy"]


def test_only_configured_origins_get_cors(api, serve):
    def allowed(client, origin):
        return client.get("/api/patients", headers={"Origin": origin}).headers.get("access-control-allow-origin")

    assert (allowed(api, ORIGIN), allowed(api, "https://other.example")) == (ORIGIN, None)
    closed = serve()
    assert allowed(closed, ORIGIN) is None
    assert closed.get("/embed").headers["content-security-policy"].endswith("frame-ancestors 'none'")


def test_each_view_is_audited_without_names_or_tokens(serve, capfd):
    api = serve()
    token = embed(api, "ada", user="staff-7")
    api.get("/api/patients/ada/referral?reason=a+private+reason", headers=token)
    api.get("/api/patients?q=Okafor")
    api.get("/api/patients/Okafor/report")
    api.get("/api/patients/bea/report", headers=bearer("a-wrong-token"))
    lines = [json.loads(line) for line in api.audit.read_text().splitlines()]
    assert [line["status"] for line in lines] == [200, 200, 200, 404, 401]
    assert lines[1].items() >= {"via": "embed", "user": "staff-7", "patient": "ada"}.items()
    logged = api.audit.read_text() + "".join(capfd.readouterr())
    for secret in ("Núñez", "Okafor", "private", "a-wrong-token", api.token, token["Authorization"][7:]):
        assert secret not in logged


def test_an_id_that_is_made_of_a_name_is_not_audited_whole(serve):
    api, patient = serve(), {"resourceType": "Patient", "name": [{"text": "Bea Okafor"}], "birthDate": "1980-11-30"}
    id = api.post("/api/report", json={"resourceType": "Bundle", "entry": [{"resource": patient}]}).json()["patient"][
        "id"
    ]
    assert id[-6:] in api.audit.read_text()
    assert "okafor" not in api.audit.read_text().lower()


def test_a_fault_is_logged_without_its_message(api, monkeypatch, capfd):
    def fail(history):
        raise ValueError(history.chronicle.patient.name)

    monkeypatch.setattr(chronicle.History, "brief", fail)
    response = api.get("/api/patients/bea/brief")
    logged = capfd.readouterr().err
    assert response.status_code == 500
    assert "ValueError" in logged
    assert "Okafor" not in logged + response.text


def test_openapi_lists_the_routes(api):
    paths = api.get("/openapi.json").json()["paths"]
    assert {"/api/patients/{id}/report", "/api/report", "/fhir/Patient/{id}/$summary", "/smart/launch"} <= paths.keys()


def test_serve_prints_a_link_that_opens_the_files_given(record_files):
    command = [
        sys.executable,
        "-c",
        "from chronicle.cli.main import main; main()",
        "serve",
        record_files,
        "--port",
        "0",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env={**os.environ, "CHRONICLE_TOKEN": ""}
    ) as server:
        try:
            address, token = re.search(r"(http://127.0.0.1:\d+)/#token=(\S+)", server.stdout.readline()).groups()
            assert (
                len(httpx.get(f"{address}/api/patients", headers=bearer(token), timeout=120, trust_env=False).json())
                == 2
            )
        finally:
            server.terminate()


def test_without_the_web_extra_help_works_and_serve_says_what_to_install():
    without = "import sys; sys.modules.update(fastapi=None, uvicorn=None, httpx=None, jwt=None)"
    command = [sys.executable, "-c", f"{without}; from chronicle.cli.main import main; main()"]
    assert subprocess.run([*command, "--help"], capture_output=True).returncode == 0
    refused = subprocess.run([*command, "serve"], capture_output=True, text=True)
    assert refused.returncode == 2
    assert "`web` extra" in refused.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--allow-origin '*'", "https://host"),
        ("--allow-origin https://ehr.example/page", "an origin is"),
        ("--public-url http://chronicle.example", "use https"),
        ("--config site.toml", "orgins"),
    ],
)
def test_an_unsafe_or_misspelt_setting_is_refused(run, options, cause):
    result = run(f"serve --port 0 {options}", {"site.toml": 'orgins = ["https://ehr.example"]'})
    assert result.exit_code == 2
    assert cause in result.stderr
