import base64
import json

import pytest

from chronicle.api.fhir_client import fetch_patients
from chronicle.core.errors import ChronicleError, UnknownPatientError, UsageError


def fetch(ehr, patient="ada"):
    [(_, data, notices)] = fetch_patients(ehr.base, patient, "ehr-token")
    return {entry["resource"]["id"]: entry["resource"] for entry in json.loads(data)["entry"]}, " ".join(notices)


def page(*resources, **fields):
    return 200, {"resourceType": "Bundle", "entry": [{"resource": each} for each in resources], **fields}


@pytest.mark.parametrize("patient", ["ada", "Patient/ada", "MRN1001"])
def test_every_page_and_each_referenced_drug_is_fetched(ehr, people, patient):
    found, notices = fetch(ehr, patient)
    assert found.keys() == {each["id"] for each in people["ada"]}
    assert not notices


def test_without_a_patient_everyone_is_fetched(ehr):
    assert len({name for name, _, _ in fetch_patients(ehr.base + "/", None, "ehr-token")}) == 2


def test_a_passing_failure_is_retried(ehr):
    answers = [(503, {}), (429, {}, {"Retry-After": "0"})]
    ehr.faults["Condition"] = lambda query: answers and answers.pop()
    found, notices = fetch(ehr)
    assert "ada-2" in found
    assert not notices


@pytest.mark.parametrize(
    "answer",
    [
        (500, {}),
        (403, {}),
        (404, {}),
        (200, "<html>Please sign in</html>"),
        (200, {"resourceType": "OperationOutcome"}),
        page(total=3),
        page({"resourceType": "OperationOutcome", "issue": [{"severity": "warning", "code": "suppressed"}]}),
        page(link=[{"relation": "next", "url": "AllergyIntolerance?again"}]),
    ],
)
def test_what_cannot_be_fetched_is_named_and_the_rest_is_kept(ehr, answer):
    ehr.faults["AllergyIntolerance"] = lambda query: answer
    found, notices = fetch(ehr)
    assert "incomplete: allergies" in notices
    assert "ada-0" in found


def test_links_and_redirects_to_another_server_are_not_followed(ehr, elsewhere):
    attachment = {"contentType": "text/plain", "url": f"{elsewhere.base}/Binary/1"}
    ehr.faults["Condition"] = lambda query: page(link=[{"relation": "next", "url": f"{elsewhere.base}/Condition"}])
    ehr.faults["Procedure"] = lambda query: (302, {}, {"Location": f"{elsewhere.base}/Procedure"})
    ehr.faults["DocumentReference"] = lambda query: page({"id": "d", "content": [{"attachment": attachment}]})
    assert "documents, problems and procedures" in fetch(ehr)[1]
    assert elsewhere.asked == []


@pytest.mark.parametrize("path", ["/fhir-admin/x", "/fhir/../admin", "/fhir/%2e%2e/admin"])
def test_links_out_of_the_base_path_are_not_followed(ehr, path):
    ehr.faults["Condition"] = lambda query: page(link=[{"relation": "next", "url": ehr.origin + path}])
    assert "problems" in fetch(ehr)[1]
    assert not any("admin" in each for each in ehr.asked)


def test_a_redirect_within_the_server_is_followed(ehr):
    ehr.faults["Procedure"] = lambda query: "_count" in query and (307, {}, {"Location": "Procedure?patient=ada"})
    assert "ada-3" in fetch(ehr)[0]


def test_another_patients_resources_are_left_out(ehr, people):
    ehr.faults["Condition"] = lambda query: page(people["ada"][1], people["bea"][1])
    found, notices = fetch(ehr)
    assert "ada-0" in found
    assert "bea-0" not in found
    assert "another patient" in notices


def test_a_document_that_is_only_a_link_is_fetched(ehr):
    data = base64.b64encode(b"A letter").decode()
    ehr.faults["DocumentReference"] = lambda query: page({"id": "d", "content": [{"attachment": {"url": "Binary/1"}}]})
    ehr.faults["Binary/1"] = lambda query: (200, {"resourceType": "Binary", "contentType": "text/plain", "data": data})
    assert fetch(ehr)[0]["d"]["content"][0]["attachment"]["data"] == data


def test_results_are_asked_for_by_category_where_the_server_insists(ehr, people):
    laboratory = {"laboratory": page(people["ada"][7]), None: (400, {})}
    ehr.faults["Observation"] = lambda query: laboratory.get(query.get("category"), page())
    assert "ada-6" in fetch(ehr)[0]


def test_a_wrong_token_or_patient_gets_one_clear_line(ehr):
    with pytest.raises(ChronicleError, match="refused; check") as raised:
        list(fetch_patients(ehr.base, "ada", "a-wrong-token"))
    assert "a-wrong-token" not in str(raised.value)
    with pytest.raises(UnknownPatientError):
        fetch(ehr, "nobody")


def test_a_token_is_never_sent_unencrypted_off_the_machine(ehr, monkeypatch):
    monkeypatch.setattr("chronicle.api.fhir_connection.LOOPBACK", frozenset())
    with pytest.raises(UsageError, match="https"):
        fetch(ehr)
    assert ehr.asked == []


def test_a_stored_report_says_that_the_fetch_was_incomplete_until_one_is_whole(ehr, run, monkeypatch):
    monkeypatch.setenv("CHRONICLE_FHIR_TOKEN", "ehr-token")
    ehr.faults["AllergyIntolerance"] = lambda query: (500, {})
    run(f"ingest {ehr.base} --patient ada")
    assert "incomplete" in run("report").stdout
    ehr.faults.clear()
    assert run(f"ingest {ehr.base} --patient ada").exit_code == 0
    report = run("report").stdout
    assert "incomplete" not in report
    assert "penicillin" in report.lower()
