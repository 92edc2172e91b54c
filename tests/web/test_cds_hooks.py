import json
import time
import uuid

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

ISSUER = "https://ehr.example"
PATH = "/cds-services/chronicle-summary"
KEY = ec.generate_private_key(ec.SECP384R1())
KEY_SET = {"keys": [{**jwt.algorithms.ECAlgorithm.to_jwk(KEY.public_key(), as_dict=True), "kid": "k1"}]}


@pytest.fixture
def api(serve, ehr, tmp_path):
    (tmp_path / "keys.json").write_text(json.dumps(KEY_SET))
    return serve(
        cds_clients=[{"issuer": ISSUER, "jwks": str(tmp_path / "keys.json")}], fhir_servers=[{"url": ehr.base}]
    )


@pytest.fixture
def prefetch(api, people, bundle_of):
    """What a client would send for the templates that discovery gives."""
    [service] = api.get("/cds-services", headers={"Authorization": ""}).json()["services"]
    assert (service["hook"], service["prefetch"].pop("patient")) == ("patient-view", "Patient/{{context.patientId}}")
    found = {
        key: [r for r in people["ada"] if query.startswith(r["resourceType"] + "?")]
        for key, query in service["prefetch"].items()
    }
    return {"patient": people["ada"][0], **{key: bundle_of(each) if each else None for key, each in found.items()}}


def signed(api, key=KEY, algorithm="ES384", header=None, **changes):
    now = int(time.time())
    claims = {
        "iss": ISSUER,
        "aud": api.address + PATH,
        "iat": now,
        "exp": now + 600,
        "jti": uuid.uuid4().hex,
        **changes,
    }
    return jwt.encode({k: v for k, v in claims.items() if v}, key, algorithm, {"kid": "k1", **(header or {})})


def call(api, prefetch, token=None, patient="ada", **more):
    context = {"patientId": patient, "userId": "Practitioner/7"}
    body = {"hook": "patient-view", "hookInstance": "1", "context": context, "prefetch": prefetch, **more}
    return api.post(PATH, json=body, headers={"Authorization": f"Bearer {token or signed(api)}"})


def test_a_card_is_made_from_prefetch_alone(api, prefetch, ehr):
    [card] = call(api, prefetch).json()["cards"]
    assert len(card["summary"]) < 140
    assert "breast cancer" in card["summary"].lower()
    assert "penicillin" in card["detail"].lower()
    assert (card["indicator"], card["links"][0]["type"]) == ("info", "smart")
    assert ehr.asked == []


def test_a_long_diagnosis_never_makes_a_long_summary(api, prefetch, people, bundle_of):
    long = {**people["ada"][1], "code": {"text": "Breast cancer " + "of an unusual and lengthy description " * 5}}
    assert len(call(api, {**prefetch, "conditions": bundle_of([long])}).json()["cards"][0]["summary"]) < 140


def test_only_a_fresh_jwt_signed_by_a_listed_client_for_this_service_is_accepted(api, prefetch, elsewhere):
    used, stranger = signed(api), ec.generate_private_key(ec.SECP384R1())
    assert call(api, prefetch, used).status_code == 200
    refused = [
        used,
        "not-a-jwt",
        api.post("/api/embed-tokens", json={"patient": "ada"}).json()["token"],
        signed(api, stranger, header={"jku": f"{elsewhere.base}/keys"}),
        signed(api, None, "none"),
        signed(api, "a-shared-secret-of-a-respectable-length", "HS256"),
        signed(api, header={"kid": "k2"}),
        signed(api, iss="https://other.example"),
        signed(api, aud=f"{api.address}/cds-services/other"),
        signed(api, exp=int(time.time()) - 600),
        signed(api, exp=int(time.time()) + 86400),
        signed(api, jti=None),
    ]
    assert [call(api, prefetch, token).status_code for token in refused] == [401] * len(refused)
    assert elsewhere.asked == []


def test_keys_may_be_published_at_a_configured_address(serve, ehr, prefetch):
    ehr.faults["/keys"] = lambda query: (200, KEY_SET)
    assert call(serve(cds_clients=[{"issuer": ISSUER, "jwks": f"{ehr.origin}/keys"}]), prefetch).status_code == 200


def test_a_missing_prefetch_is_fetched_if_allowed_and_else_declared(api, prefetch, ehr, elsewhere):
    del prefetch["allergies"]
    access = {"fhirAuthorization": {"access_token": "ehr-token"}}
    [card] = call(api, prefetch, fhirServer=elsewhere.base, **access).json()["cards"]
    assert card["summary"].startswith("Incomplete")
    assert elsewhere.asked == []
    [card] = call(api, prefetch, fhirServer=ehr.base, **access).json()["cards"]
    assert "penicillin" in card["detail"].lower()
    assert "Incomplete" not in card["summary"]


def test_a_call_without_a_record_or_for_another_patient_is_refused(api, prefetch):
    assert call(api, {}).status_code == 412
    assert call(api, prefetch, patient="bea").status_code == 400
    assert "hook" in call(api, prefetch, hook="order-sign").json()["detail"]
