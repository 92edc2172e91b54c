import pytest

import chronicle

ADA = "PID|1||123-45-6789^^^^SS~77^^^^MR||QUILL^ADA||19600517|F"
ORDER = "OBR|1||A1|11529-5^Surgical pathology study^LN|||20200203"


def message(*segments, type="ORU^R01", sent="202002041000"):
    return "\r".join([rf"MSH|^~\&|LAB|NORTH|||{sent}||{type}|1|P|2.5", *segments]) + "\r"


def haemoglobin(value, status):
    return f"OBX|1|NM|718-7^Hemoglobin^LN||{value}|g/dL|12-16||||{status}"


def text(words, status="F", label="22637-3^Final diagnosis^LN"):
    return f"OBX|1|TX|{label}||{words}||||||{status}"


@pytest.fixture
def read(read_files):
    def one(content):
        (source,), failures = read_files("hl7v2", {"a.hl7": content})
        assert not failures
        return source

    return one


@pytest.mark.parametrize("ending", ["\r", "\n", "\r\n", "\n\n", " "])
def test_a_result_is_read_whatever_ends_its_segments(read, ending):
    source = read("\ufeff" + message(ADA, "OBR|1||A1||||20200203", haemoglobin(9.4, "F")).replace("\r", ending))
    (said,) = source.statements
    assert (source.person.id, source.person.name, said.start.iso) == ("77", "Ada Quill", "2020-02-03")
    assert said.attributes == {"value": "9.4", "unit": "g/dL", "interpretation": "low"}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"Head \T\ neck\.br\clear", "Head & neck\nclear"),
        ("ER+ | PR+ & 3^2", "ER+ | PR+ & 3^2"),
        ("A mass of ~3 cm~Margins clear", "A mass of ~3 cm\nMargins clear"),
        ("Broken\nover lines", "Broken\nover lines"),
        (r"In C:\scans\new", r"In C:\scans\new"),
    ],
)
def test_escapes_and_stray_delimiters_leave_the_text_whole(read, caplog, written, meant):
    assert list(read(message(ADA, ORDER, text(written))).texts.values()) == [f"Final diagnosis:\n{meant}"]
    assert not [record for record in caplog.records if record.name.startswith("hl7")]


def test_a_report_spread_over_segments_is_one_note_without_its_unanswered_questions(read):
    parts = text("Invasive ductal"), text("carcinoma."), text("Not applicable", label="Distant metastasis")
    assert list(read(message(ADA, ORDER, *parts)).texts.values()) == ["Final diagnosis:\nInvasive ductal\ncarcinoma."]


@pytest.mark.parametrize(("status", "values"), [("C", ["12.4"]), ("W", [])])
def test_a_correction_in_another_file_replaces_the_result_even_if_that_is_sent_again(tmp_path, status, values):
    order = "OBR|1||A1||||20200203"
    (tmp_path / "a.hl7").write_text(message(ADA, order, haemoglobin(12.4, status)))
    (tmp_path / "b.hl7").write_text(message(ADA, order, haemoglobin(4.2, "F"), sent="202003010900"))
    events = chronicle.read([tmp_path]).history().chronicle.events
    assert [event.attributes["value"] for event in events] == values
    assert not any(event.occurrences for event in events)


def test_corrected_text_replaces_the_report_but_an_addendum_joins_it(read):
    first = message(ADA, ORDER, text("Benign naevus."))
    assert "naevus" not in str(read(first + message(ADA, ORDER, text("Melanoma in situ.", "C"))).texts)
    assert len(read(first + message(ADA, ORDER, text("Margins are clear.", "C", "35265-8^Addendum^LN"))).texts) == 2


def test_a_cancelled_document_is_withdrawn(read):
    notice = "TXA|1|CN|TX|20200203||||||||D9"
    note = message(ADA, notice, text("She has a cough."), type="MDM^T02")
    assert len(read(note).documents) == 1
    assert read(note + message(ADA, notice, type="MDM^T11", sent="202002050900")).documents == ()


def test_an_admission_has_its_diagnosis_and_allergies(read):
    stay = "PV1|1|I" + "|" * 17 + "V1" + "|" * 25 + "20200201|20200204"
    source = read(message(ADA, stay, "AL1|1|DA|^Codeine|SV|Rash", "DG1|1||^Pneumonia|||A", type="ADT^A03"))
    problem, allergy, admission = source.statements
    assert (allergy.name, allergy.attributes) == ("codeine", {"reaction": "rash", "severity": "severe"})
    assert (admission.start.iso, admission.end.iso, admission.links[0].target) == (
        "2020-02-01",
        "2020-02-04",
        problem.id,
    )


def test_two_patients_in_one_message_are_kept_apart(read_files):
    other = "PID|2||88^^^^MR||ROOK^BERT||19310623|M"
    content = message(ADA, "OBR|1||A1", haemoglobin(9.4, "F"), other, "OBR|1||A2", haemoglobin(15, "F"))
    sources, _ = read_files("hl7v2", {"a.hl7": content})
    values = {source.person.id: [said.attributes["value"] for said in source.statements] for source in sources}
    assert values == {"77": ["9.4"], "88": ["15"]}


def test_a_message_about_nobody_is_named_and_the_rest_is_kept(read_files):
    content = message(ORDER, haemoglobin(9.4, "F")) + message(ADA, haemoglobin(12, "F"))
    (source,), (failure,) = read_files("hl7v2", {"a.hl7": content})
    assert len(source.statements) == 1
    assert failure.cause.startswith("message 1 was not read, as it has no PID")
