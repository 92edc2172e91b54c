import base64
import gzip
import json

import pytest

import chronicle
from extract import fhir as reader
from extract.context import Context
from extract.fhir import bulk
from extract.inputs import File

ASTHMA = ("Condition", {"code": {"text": "Asthma"}, "onsetDateTime": "2019-03-04"})
LETTER = "Seen in clinic today. She has had a cough for two weeks."
TEMPLATED = """
2020-01-10

# Chief Complaint
- Confusion

# History of Present Illness
Ada12 is a 59 year-old non-hispanic white female. Patient has a history of acute bronchitis (disorder).

# Social History
Patient is married. Patient is an active smoker and is an alcoholic.

# Allergies
No Known Allergies.

# Medications
aspirin 81 mg oral tablet

# Assessment and Plan
{}
## Plan

The following procedures were conducted:
- colonoscopy
"""


def lines(*resources):
    return "".join(json.dumps(resource) + "\n" for resource in resources)


def patient(id, family, born="1950-01-01"):
    return {"resourceType": "Patient", "id": id, "name": [{"family": family}], "birthDate": born}


def condition(id, about, name):
    return {"resourceType": "Condition", "id": id, "subject": {"reference": about}, "code": {"text": name}}


def attached(text):
    return {"contentType": "text/plain", "data": base64.b64encode(text.encode()).decode()}


def document(attachment, **elements):
    return "DocumentReference", {"date": "2020-01-10", "content": [{"attachment": attachment}]} | elements


def names(sources):
    return {source.person.id: sorted(said.name for said in source.statements) for source in sources}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_bundle_reads_the_same_in_any_encoding(read_files, bundle, encoding):
    text = bundle(ASTHMA).replace("Quill", "González")
    assert read_files("fhir", {"a.json": text.encode(encoding)}) == read_files("fhir", {"a.json": text})


def test_an_array_reads_like_a_bundle(read_files, bundle):
    array = json.dumps([entry["resource"] for entry in json.loads(bundle(ASTHMA))["entry"]])
    assert read_files("fhir", {"a.json": array}) == read_files("fhir", {"a.json": bundle(ASTHMA)})


@pytest.mark.parametrize("written", ["4 March 2019", "2019/03/04", "20190304", "March 4, 2019"])
def test_a_respelt_date_is_read(fhir, written):
    assert fhir(("Condition", ASTHMA[1] | {"onsetDateTime": written})) == fhir(ASTHMA)


def test_a_date_that_could_be_either_of_two_is_not_guessed(fhir):
    doubtful = ("Condition", ASTHMA[1] | {"onsetDateTime": "04/03/2019"})
    source = fhir(doubtful)
    assert source.statements[0].start is None
    assert "--date-order" in source.notices[0]
    assert fhir(doubtful, date_order="dmy") == fhir(ASTHMA)


def test_synthea_digits_are_no_part_of_a_name(read_files):
    person = {"resourceType": "Patient", "id": "1", "name": [{"given": ["Agustín529"], "family": "O'Keefe54"}]}
    assert read_files("fhir", {"a.json": json.dumps(person)})[0][0].person.name == "Agustín O'Keefe"


def test_truncated_json_is_refused_with_its_cause(read_files, bundle):
    sources, (failure,) = read_files("fhir", {"a.json": bundle(ASTHMA)[:-40]})
    assert (sources, str(failure)) == ([], "a.json: its JSON is cut short; export or copy it again")


def test_a_bad_resource_costs_only_itself(fhir):
    source = fhir(("Procedure", {"code": 7}), ASTHMA)
    assert [said.name for said in source.statements] == ["asthma"]
    assert source.notices == ("One entry in record.json is damaged and was not read (Procedure r0).",)


def test_a_resource_about_a_stranger_is_neither_read_nor_kept(bundle):
    stray = ("Condition", {"code": {"text": "Melanoma"}, "subject": {"reference": "Patient/other"}})
    (piece,) = reader.slices_of_json("a.json", bundle(ASTHMA, stray).encode())
    source = reader.read(piece, Context())
    assert b"Melanoma" not in piece.content
    assert [said.name for said in source.statements] == ["asthma"]
    assert source.notices == ("One entry is about another patient and was left out.",)


def test_a_bundle_of_two_patients_gives_each_their_own_and_the_drugs_they_share(read_files, bundle):
    order = {"medicationReference": {"reference": "Medication/r1"}}
    text = bundle(
        ("Patient", patient("q", "Rook")),
        ("Medication", {"code": {"text": "Tamoxifen"}}),
        ASTHMA,
        ("MedicationRequest", order),
        ("MedicationRequest", order | {"subject": {"reference": "urn:uuid:url-q"}}),
    )
    assert names(read_files("fhir", {"a.json": text})[0]) == {"p": ["asthma", "tamoxifen"], "q": ["tamoxifen"]}


def test_only_a_version_that_says_it_is_later_replaces_another(fhir):
    def edition(name, **meta):
        return "Condition", {"id": "c", "code": {"text": name}} | ({"meta": meta} if meta else {})

    earlier = edition("Asthma", lastUpdated="2020-01-01T09:00:00+02:00")
    later = edition("Gout", lastUpdated="2020-01-01T08:00:00Z")
    assert [said.name for said in fhir(later, earlier).statements] == ["gout"]
    assert [
        said.name for said in fhir(edition("Gout", versionId="10"), edition("Asthma", versionId="9")).statements
    ] == ["gout"]
    assert len(fhir(edition("Gout"), edition("Gout")).statements) == 1
    assert fhir(edition("Gout"), edition("Asthma")) == fhir(edition("Asthma"), edition("Gout"))
    assert len(fhir(edition("Gout"), edition("Asthma")).statements) == 2


def test_a_later_file_withdraws_what_was_entered_in_error(tmp_path, bundle):
    first = ("Condition", ASTHMA[1] | {"meta": {"versionId": "1"}})
    second = ("Condition", ASTHMA[1] | {"meta": {"versionId": "2"}, "verificationStatus": "entered-in-error"})
    (tmp_path / "new.json").write_text(bundle(second))
    (tmp_path / "old.json").write_text(bundle(first))
    assert len(chronicle.read([tmp_path / "old.json"]).history().chronicle.events) == 1
    assert chronicle.read([tmp_path]).history().chronicle.events == ()


EXPORT = {
    "Patient.ndjson": lines(
        patient("a", "Ash") | {"identifier": [{"system": "urn:mrn", "value": "9"}]}, patient("b", "Birch")
    ),
    "Condition.0.ndjson": lines(condition("1", "Patient/a", "Asthma"), condition("2", "Patient/b", "Gout")),
    "Condition.1.ndjson": lines(condition("3", "Patient?identifier=urn:mrn|9", "Melanoma")),
    "Medication.ndjson": lines(
        {"resourceType": "Medication", "id": "m", "code": {"text": "Allopurinol"}},
        {"resourceType": "Medication", "id": "unused", "code": {"text": "Warfarin"}},
    ),
    "MedicationRequest.ndjson": lines(
        {
            "resourceType": "MedicationRequest",
            "subject": {"reference": "Patient/b"},
            "medicationReference": {"reference": "Medication/m"},
        }
    ),
}
EXPORTED = {"a": ["asthma", "melanoma"], "b": ["allopurinol", "gout"]}


@pytest.mark.parametrize("memory", [10**6, 100])
def test_an_export_is_gathered_by_patient_whether_or_not_it_fits_in_memory(read_files, monkeypatch, memory):
    monkeypatch.setattr(bulk, "_MEMORY", memory)
    sources, failures = read_files("fhir", EXPORT)
    assert (names(sources), failures) == (EXPORTED, [])
    assert [said.evidence[0].source for said in sources[0].statements] == ["Condition.0.ndjson", "Condition.1.ndjson"]


def test_a_slice_of_an_export_holds_nothing_of_anybody_else():
    ash, birch = reader.slices([File.of(name, text.encode()) for name, text in EXPORT.items()], Context())
    assert not any(word in ash.content for word in (b"Birch", b"Gout", b"Allopurinol"))
    assert not any(word in birch.content for word in (b"Ash", b"Warfarin"))


def test_a_gzipped_export_reads_the_same(tmp_path):
    for name, text in EXPORT.items():
        (tmp_path / f"{name}.gz").write_bytes(gzip.compress(text.encode()))
    assert {event.name for event in chronicle.read([tmp_path]).history("Birch").chronicle.events} == set(EXPORTED["b"])


def test_a_folder_with_a_file_for_each_resource_is_one_export(read_files):
    resources = [line for text in EXPORT.values() for line in text.splitlines()]
    files = {f"{number}.json": json.dumps(json.loads(line), indent=1) for number, line in enumerate(resources)}
    assert names(read_files("fhir", files)[0]) == EXPORTED


def test_a_cut_line_is_named_and_the_rest_is_kept(read_files):
    sources, (failure,) = read_files("fhir", EXPORT | {"Condition.0.ndjson": EXPORT["Condition.0.ndjson"][:-9]})
    assert names(sources) == EXPORTED | {"b": ["allopurinol"]}
    assert str(failure).startswith("Condition.0.ndjson: line 2 ")


def test_two_exports_that_give_one_id_to_strangers_are_not_mixed(read_files):
    sources, (failure,) = read_files("fhir", EXPORT | {"More.ndjson": lines(patient("a", "Yew", "1999-09-09"))})
    assert list(names(sources)) == ["b"]
    assert "two patients have the same id" in failure.cause


def test_a_note_is_read_once_wherever_it_is_carried(fhir):
    source = fhir(
        ("Binary", attached(LETTER)),
        document({"url": "Binary/r0"}, status="superseded"),
        (
            "DiagnosticReport",
            {"code": {"text": "Consult note"}, "issued": "2020-01-10", "presentedForm": [attached(LETTER)]},
        ),
    )
    (note,) = source.documents
    (cough,) = (said for said in source.statements if said.name == "cough")
    place = cough.evidence[0]
    assert (note.date.iso, source.texts[place.source][place.start : place.end]) == ("2020-01-10", "cough")


@pytest.mark.parametrize(
    ("resource", "notice"),
    [
        (document({"url": "https://example.org/letter.pdf"}), "only a link"),
        (document({"contentType": "image/png", "data": "iVBORw0K"}), "no text"),
        (document(attached("Patient: Bert Rook\nDOB: 23 June 1931\n\n" + LETTER)), "another patient"),
    ],
)
def test_a_note_that_is_not_read_is_reported(fhir, resource, notice):
    source = fhir(resource)
    assert source.statements == ()
    assert notice in source.notices[0]


def test_a_templated_note_adds_only_allergy_status_and_what_a_person_wrote(fhir):
    printed = fhir(document(attached(TEMPLATED.format(""))))
    assert [(said.name, said.status) for said in printed.statements] == [("allergies", "absent")]
    allergic = fhir(document(attached(TEMPLATED.format(""))), ("AllergyIntolerance", {"code": {"text": "Penicillin"}}))
    assert [said.name for said in allergic.statements] == ["penicillin"]
    amended = fhir(document(attached(TEMPLATED.format("She has a cough.\n"))))
    assert [said.name for said in amended.statements] == ["cough"]
