"""Small records, a running Chronicle, and an EHR with FHIR and OAuth endpoints: all on loopback, on any free port."""

import base64
import hashlib
import json
import os
import secrets
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import jwt
import pytest

import chronicle
from chronicle.api import fhir_connection
from chronicle.web import app
from chronicle.web.settings import Settings

TOKEN = "the-servers-own-token"


def person(id, given, family, born, number, *resources):
    patient = {
        "resourceType": "Patient",
        "id": id,
        "name": [{"given": [given], "family": family}],
        "birthDate": born,
        "gender": "female",
        "identifier": [{"system": "urn:test:mrn", "value": number}],
    }
    owned = [
        {"resourceType": type, "id": f"{id}-{n}", **fields}
        | {"patient" if type == "AllergyIntolerance" else "subject": {"reference": f"Patient/{id}"}}
        for n, (type, fields) in enumerate(resources)
    ]
    return [patient, *owned]


def active(system):
    return {"coding": [{"system": f"http://terminology.hl7.org/CodeSystem/{system}-clinical", "code": "active"}]}


def condition(name, onset):
    return "Condition", {"code": {"text": name}, "onsetDateTime": onset, "clinicalStatus": active("condition")}


def haemoglobin(value, day):
    quantity = {"value": value, "unit": "g/dL"}
    code = {"coding": [{"system": "http://loinc.org", "code": "718-7"}], "text": "Haemoglobin"}
    return "Observation", {"status": "final", "code": code, "effectiveDateTime": day, "valueQuantity": quantity}


@pytest.fixture(scope="session")
def people():
    """Ada has a cancer history; Bea has asthma and nothing else."""
    cancer = {"reasonReference": [{"reference": "Condition/ada-0"}]}
    mastectomy = {"status": "completed", "code": {"text": "Mastectomy"}, "performedDateTime": "2020-04-10", **cancer}
    tamoxifen = {"status": "active", "medicationReference": {"reference": "Medication/tam"}, **cancer}
    ada = person(
        *("ada", "Ada", "Núñez", "1961-02-14", "MRN1001"),
        condition("Breast cancer", "2020-03-02"),
        condition("Hypertension", "2015-06-01"),
        condition("Osteoporosis", "2021-01-15"),
        ("Procedure", mastectomy),
        (
            "MedicationStatement",
            {**tamoxifen, "effectivePeriod": {"start": "2020-06-01"}, "dateAsserted": "2021-03-01"},
        ),
        ("AllergyIntolerance", {"code": {"text": "Penicillin"}, "clinicalStatus": active("allergyintolerance")}),
        haemoglobin(13.1, "2020-03-02"),
        haemoglobin(11.2, "2020-09-01"),
        haemoglobin(9.4, "2021-03-01"),
    )
    ada.append({"resourceType": "Medication", "id": "tam", "code": {"text": "Tamoxifen"}})
    return {
        "ada": ada,
        "bea": person("bea", "Bea", "Okafor", "1980-11-30", "MRN2002", condition("Asthma", "2019-05-05")),
    }


@pytest.fixture(scope="session")
def bundle_of():
    return lambda resources: {
        "resourceType": "Bundle",
        "type": "collection",
        "entry": [{"resource": r} for r in resources],
    }


@pytest.fixture(scope="session")
def record_files(tmp_path_factory, people, bundle_of):
    folder = tmp_path_factory.mktemp("records")
    for name, resources in people.items():
        (folder / f"{name}.json").write_text(json.dumps(bundle_of(resources)))
    return folder


@pytest.fixture(scope="session")
def records(record_files):
    with chronicle.read([record_files], neural="off") as held:
        yield held


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    """Run Chronicle, and give a client that carries its token."""

    @contextmanager
    def serve(records, once_bound=lambda address, token: {}, **settings):
        audit = tmp_path_factory.mktemp("audit") / "audit.jsonl"
        with app.listen("127.0.0.1", 0) as listener:
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            chosen = Settings(token=TOKEN, audit=audit, **settings, **once_bound(address, TOKEN))
            server = app.server(app.create_app(records, chosen))
            thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
            thread.start()
            headers = {"Authorization": f"Bearer {TOKEN}"}
            with httpx.Client(base_url=address, headers=headers, timeout=120, trust_env=False) as client:
                client.address, client.token, client.audit = address, TOKEN, audit
                client.get("/")
                try:
                    yield client
                finally:
                    server.should_exit = True
                    thread.join()

    return serve


@pytest.fixture
def serve(serving, records):
    with ExitStack() as stack:
        yield lambda records=records, **settings: stack.enter_context(serving(records, **settings))


@pytest.fixture(scope="session")
def medplum():
    """A real FHIR engine, if CHRONICLE_MEDPLUM names a folder where it is installed; else None."""
    if not (folder := os.environ.get("CHRONICLE_MEDPLUM")):
        yield None
        return
    command, lock = ["node", str(Path(__file__).parent / "medplum.mjs")], threading.Lock()
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

        def ask(action, argument):
            with lock:
                print(json.dumps([action, argument]), file=node.stdin, flush=True)
                return json.loads(node.stdout.readline())

        yield ask


class Ehr(ThreadingHTTPServer):
    """Pages hold two resources. `faults` maps a path under the base to a function that may answer in its place."""

    def __init__(self, resources, medplum):
        super().__init__(("127.0.0.1", 0), EhrHandler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.base = f"{self.origin}/fhir"
        self.resources, self.medplum = resources, medplum
        self.faults, self.asked, self.codes, self.grants = {}, [], {}, []
        self.tokens, self.context, self.pages = {"ehr-token"}, {}, {}
        self.configuration = {
            "authorization_endpoint": f"{self.origin}/authorize",
            "token_endpoint": f"{self.origin}/token",
            "code_challenge_methods_supported": ["S256"],
        }
        if medplum:
            medplum("load", resources)

    def read(self, path):
        if self.medplum:
            return self.medplum("get", path)
        return next((r for r in self.resources if f"{r['resourceType']}/{r['id']}" == path), None)

    def search(self, type, query):
        offset = int(query.get("_offset", 0))
        if self.medplum:  # its in-memory repository wants whole references, and leaves links to its server
            whole = {"patient": f"Patient/{query['patient']}"} if "patient" in query else {}
            page = self.medplum("get", f"{type}?{urlencode({**query, **whole, '_count': 2, '_offset': offset})}")
        else:
            found = [r for r in self.resources if r["resourceType"] == type]
            if "patient" in query:
                found = [r for r in found if r.get("subject", r.get("patient"))["reference"][8:] == query["patient"]]
            if "identifier" in query:
                found = [r for r in found if r["identifier"][0]["value"] == query["identifier"]]
            entries = [{"resource": r} for r in found[offset : offset + 2]]
            page = {"resourceType": "Bundle", "type": "searchset", "total": len(found), "entry": entries}
        if offset + 2 < page["total"]:
            page["link"] = [
                {"relation": "next", "url": f"{self.base}/{type}?{urlencode({**query, '_offset': offset + 2})}"}
            ]
        return page

    def authorize(self, query):
        assert (query["response_type"], query["aud"], query["code_challenge_method"]) == ("code", self.base, "S256")
        assert "launch" in query["scope"].split()
        self.codes[code := secrets.token_hex()] = query
        return 302, {}, {"Location": f"{query['redirect_uri']}?{urlencode({'code': code, 'state': query['state']})}"}

    def token(self, form, authorization):
        self.grants.append({**form, "authorization": authorization})
        answer = {"access_token": secrets.token_hex(), "token_type": "Bearer", "expires_in": 600, **self.context}
        if form["grant_type"] == "authorization_code":
            asked = self.codes.pop(form["code"])
            challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
            if (challenge.decode(), form["redirect_uri"]) != (asked["code_challenge"], asked["redirect_uri"]):
                return 400, {"error": "invalid_grant"}
            user = jwt.encode({"fhirUser": "Practitioner/7"}, secrets.token_hex())
            answer = {"patient": asked["launch"], "id_token": user, **answer}
        elif form["refresh_token"] != self.context["refresh_token"]:
            return 400, {"error": "invalid_grant"}
        self.tokens.add(answer["access_token"])
        return 200, answer


class EhrHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        ehr, url = self.server, urlsplit(self.path)
        path, query = url.path.removeprefix("/fhir/"), dict(parse_qsl(url.query))
        ehr.asked.append(path)
        if path in ehr.faults and (answer := ehr.faults[path](query)):
            self.answer(*answer)
        elif path in ehr.pages:
            self.answer(200, ehr.pages[path], {"Content-Type": "text/html"})
        elif path == ".well-known/smart-configuration":
            self.answer(200, ehr.configuration)
        elif path == "/authorize":
            self.answer(*ehr.authorize(query))
        elif self.headers.get("Authorization", "").removeprefix("Bearer ") not in ehr.tokens:
            self.answer(401, {"resourceType": "OperationOutcome"})
        elif "/" in path:
            self.answer(*((200, found) if (found := ehr.read(path)) else (404, {"resourceType": "OperationOutcome"})))
        else:
            self.answer(200, ehr.search(path, query))

    def do_POST(self):
        self.server.asked.append(self.path)
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.answer(*self.server.token(form, self.headers.get("Authorization")))

    def answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"Content-Type": "application/fhir+json", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


@contextmanager
def running(server):
    thread = threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True)
    thread.start()
    with server:
        yield server
        server.shutdown()


@pytest.fixture
def ehr(people, medplum, monkeypatch):
    monkeypatch.setattr(fhir_connection, "PAUSES", (0, 0))
    with running(Ehr([*people["ada"], *people["bea"]], medplum)) as server:
        yield server


@pytest.fixture
def elsewhere():
    """A second server, which is on nobody's list."""
    with running(Ehr([], None)) as server:
        yield server
