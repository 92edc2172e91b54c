import base64
from urllib.parse import parse_qs, urlsplit

import pytest


@pytest.fixture
def api(serve, ehr):
    client = serve(fhir_servers=[{"url": ehr.base}])
    del client.headers["Authorization"]
    return client


def callback_of(api, ehr, patient="ada"):
    authorize = api.get("/smart/launch", params={"iss": ehr.base, "launch": patient}).headers["location"]
    return api.get(authorize).headers["location"]


def finish(api, callback):
    token = parse_qs(urlsplit(api.get(callback).headers["location"]).fragment)["token"][0]
    return {"Authorization": f"Bearer {token}"}


def test_a_launch_opens_the_patient_in_context_and_no_other(api, ehr):
    signed_in = finish(api, callback_of(api, ehr))
    assert "tamoxifen" in api.get("/api/patients/ada/report?format=text", headers=signed_in).text.lower()
    assert [each["id"] for each in api.get("/api/patients", headers=signed_in).json()] == ["ada"]
    assert api.get("/api/patients/bea/report", headers=signed_in).status_code == 403
    assert "Practitioner/7" in api.audit.read_text()


def test_a_launch_never_opens_a_stored_patient_who_has_the_same_id(api, ehr, people):
    ehr.faults["Patient/ada"] = lambda query: (200, {**people["bea"][0], "id": "ada", "name": [{"text": "Cy Lee"}]})
    signed_in = finish(api, callback_of(api, ehr))
    assert api.get("/api/patients/ada/report", headers=signed_in).json()["patient"]["name"] == "Cy Lee"


def test_two_launches_in_one_browser_keep_their_own_patients(api, ehr):
    callbacks = {patient: callback_of(api, ehr, patient) for patient in ("ada", "bea")}
    sign_ins = {patient: finish(api, callback) for patient, callback in callbacks.items()}
    for patient, signed_in in sign_ins.items():
        assert api.get("/api/session", headers=signed_in).json()["patient"] == patient


def test_a_server_that_is_not_listed_is_never_contacted(api, elsewhere):
    assert api.get("/smart/launch", params={"iss": elsewhere.base, "launch": "x"}).status_code == 403
    assert elsewhere.asked == []


def test_a_token_endpoint_on_another_host_must_be_listed(api, serve, ehr, elsewhere):
    ehr.configuration["token_endpoint"] = f"{elsewhere.origin}/token"
    launch = {"iss": ehr.base, "launch": "ada"}
    assert "auth_origins" in api.get("/smart/launch", params=launch).text
    listed = serve(fhir_servers=[{"url": ehr.base, "auth_origins": [elsewhere.origin]}])
    assert listed.get("/smart/launch", params=launch).status_code == 302


def test_a_state_is_good_once_and_only_in_its_own_browser(api, ehr):
    callback = callback_of(api, ehr)
    assert api.get(callback.replace("state=", "state=x")).status_code == 400
    finish(api, callback)
    assert api.get(callback).status_code == 400
    callback = callback_of(api, ehr)
    api.cookies.clear()
    assert api.get(callback).status_code == 400
    assert len(ehr.grants) == 1


def test_a_refusal_or_a_launch_without_a_patient_is_explained(api, ehr):
    assert "did not grant" in api.get(callback_of(api, ehr).replace("code=", "error=")).text
    ehr.context["patient"] = None
    assert "named no patient" in api.get(callback_of(api, ehr)).text


@pytest.mark.parametrize("refresh_token", ["r1", None])
def test_a_token_that_expires_midway_is_renewed_or_the_report_says_so(api, ehr, refresh_token):
    ehr.context["refresh_token"] = refresh_token
    ehr.faults["Medication/tam"] = lambda query: ehr.tokens.clear() if len(ehr.grants) == 1 else None
    report = api.get("/api/patients/ada/report?format=text", headers=finish(api, callback_of(api, ehr))).text.lower()
    assert ("tamoxifen" in report, "incomplete" in report) == (bool(refresh_token), not refresh_token)


def test_a_confidential_client_sends_its_secret_in_the_header_only(serve, ehr):
    api = serve(fhir_servers=[{"url": ehr.base, "client_id": "app", "client_secret": "s3cret"}])
    finish(api, callback_of(api, ehr))
    assert ehr.grants[0]["authorization"] == f"Basic {base64.b64encode(b'app:s3cret').decode()}"
    assert "client_id" not in ehr.grants[0]


def test_behind_https_the_cookie_suits_a_frame_and_the_redirect_uri_is_the_public_one(serve, ehr):
    api = serve(fhir_servers=[{"url": ehr.base}], public_url="https://chronicle.example/app")
    headers = api.get("/smart/launch", params={"iss": ehr.base, "launch": "ada"}).headers
    assert parse_qs(headers["location"])["redirect_uri"] == ["https://chronicle.example/app/smart/callback"]
    assert headers["set-cookie"].endswith("HttpOnly; SameSite=None; Secure; Partitioned")
