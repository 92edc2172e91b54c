"""Whatever is done to a file, a reader gives a result or names the fault."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from extract.fhir import attachments

RECORD = (Path(__file__).parents[2] / "examples/records/maren-oakhurst.json").read_text()
MESSAGE = r"""MSH|^~\&|LAB|NORTH|||202002041000||ORU^R01|1|P|2.5
PID|1||77^^^^MR||QUILL^ADA||19600517|F
PV1|1|I
AL1|1|DA|^Codeine|SV|Rash
DG1|1||J18.9^Pneumonia^I10|||A
OBR|1||A1|11529-5^Surgical pathology study^LN|||20200203
OBX|1|NM|718-7^Hemoglobin^LN||9.4|g/dL|12-16|L|||F
OBX|2|SN|2857-1^PSA^LN||<^0.1|ng/mL|||||F
OBX|3|TX|22637-3^Final diagnosis^LN||Head \T\ neck \X41\: no tumour.||||||F
TXA|1|CN|TX|20200203||||||||D9
OBX|1|ED|||^text^plain^Base64^QSBub3Rl||||||F
"""
SECTIONS = [
    (
        "11450-4",
        "Problems",
        """<text><table><tr><th>Problem</th><th>Onset</th></tr><tr ID="a"><td>Gout</td><td>03/04/2013</td></tr></table>
        </text><entry><act><entryRelationship typeCode="SUBJ"><observation><text><reference value="#a"/></text>
        <effectiveTime><low value="20130304"/></effectiveTime><value code="90560007" displayName="Gout"/></observation>
        </entryRelationship></act></entry>""",
    ),
    (
        "10160-0",
        "Medications",
        """<entry><substanceAdministration moodCode="INT"><effectiveTime><period value="12" unit="h"/></effectiveTime>
        <doseQuantity value="20" unit="mg"/><consumable><manufacturedProduct><manufacturedMaterial>
        <code displayName="tamoxifen"/></manufacturedMaterial></manufacturedProduct></consumable>
        </substanceAdministration></entry>""",
    ),
    (
        "30954-2",
        "Results",
        """<entry><organizer><component><observation><code code="718-7" displayName="Hemoglobin"/>
        <value value="9.4" unit="g/dL"/></observation></component></organizer></entry>""",
    ),
    ("48765-2", "Allergies", "<text><table><tr><th>Substance</th></tr><tr><td>Codeine</td></tr></table></text>"),
]
JUNK = [
    None,
    True,
    0,
    -1.5,
    1e308,
    "",
    "x",
    "2020-13-45",
    "#",
    [],
    [[]],
    [None],
    ["x"],
    {},
    {"coding": 1},
    {"reference": 3},
]
seeds = st.integers(0, 10**6).map(random.Random)


@pytest.fixture(scope="module", autouse=True)
def _notes_are_left_to_their_own_tests():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(attachments, "read_notes", lambda record, context: [])
        yield


def scrambled(data, chance):
    for _ in range(chance.randint(1, 4)):
        at, length = chance.randrange(len(data) + 1), chance.randint(1, 40)
        patch = chance.choice([b"", data[at : at + length] * 2, chance.randbytes(3), b"\n", b"|", b"\\", b"<"])
        data = data[:at] + patch + (b"" if chance.random() < 0.1 else data[at + length :])
    return data


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from places(inner)


@pytest.mark.parametrize("name", ["a.json", "a.ndjson", "a.xml", "a.hl7"])
@given(chance=seeds)
def test_scrambled_bytes_give_a_result_or_one_line(read_files, cda, name, chance):
    format, whole = {
        "a.json": ("fhir", RECORD),
        "a.ndjson": ("fhir", "\n".join(json.dumps(entry["resource"]) for entry in json.loads(RECORD)["entry"])),
        "a.xml": ("ccda", cda(*SECTIONS)),
        "a.hl7": ("hl7v2", MESSAGE),
    }[name]
    sources, failures = read_files(format, {name: scrambled(whole.encode(), chance)})
    assert sources or failures
    assert not any("\n" in failure.cause or "Quill" in failure.cause.title() for failure in failures)


@given(chance=seeds)
def test_junk_in_some_resources_leaves_the_others(read_files, chance):
    record = json.loads(RECORD)
    resources = [entry["resource"] for entry in record["entry"]]
    kept = resources.pop(next(at for at, one in enumerate(resources) if one["id"] == "lumpectomy"))
    for resource in chance.sample(resources[1:], 25):
        holder, key = chance.choice(list(places(resource)))
        holder[key] = chance.choice(JUNK)
    (source,), _ = read_files("fhir", {"a.json": json.dumps(record)})
    assert f"Procedure/{kept['id']}" in [said.id for said in source.statements]


@given(chance=seeds)
def test_a_document_with_elements_missing_or_emptied_is_still_read(read_files, cda, chance):
    root = etree.fromstring(cda(*SECTIONS).encode())
    for element in chance.sample(list(root.iter())[1:], 6):
        for name in element.attrib:
            element.set(name, chance.choice(["", "x", "0", "-1", "99999999"]))
        if chance.random() < 0.5:
            element.clear()
    sources, failures = read_files("ccda", {"a.xml": etree.tostring(root)})
    assert (len(sources), failures) == (1, [])


@given(chance=seeds)
def test_the_order_of_entries_changes_no_statement(read_files, chance):
    def statements(record):
        (source,), _ = read_files("fhir", {"a.json": json.dumps(record)})
        return sorted(source.statements, key=lambda said: said.id)

    record = json.loads(RECORD)
    expected = statements(record)
    chance.shuffle(record["entry"])
    assert statements(record) == expected
