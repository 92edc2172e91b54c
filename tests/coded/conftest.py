import json

import pytest

from chronicle.core.source import Failure
from extract import formats
from extract.context import Context
from extract.inputs import File

PATIENT = {
    "resourceType": "Patient",
    "id": "p",
    "name": [{"family": "Quill", "given": ["Ada"]}],
    "gender": "female",
    "birthDate": "1960-05-17",
}


@pytest.fixture(scope="session")
def read_files():
    """The sources and the failures that one format's reader makes of files, given by name."""

    def read(format, files, **options):
        context = Context(**options)
        given = [File.of(name, data if isinstance(data, bytes) else data.encode()) for name, data in files.items()]
        pieces = list(formats.reader(format).slices(given, context))
        sources = [formats.read(piece, context) for piece in pieces if not isinstance(piece, Failure)]
        return sources, [piece for piece in pieces if isinstance(piece, Failure)]

    return read


@pytest.fixture(scope="session")
def bundle():
    """Ada Quill's Bundle. Each resource is (type, elements), and is hers unless it says otherwise."""

    def make(*resources):
        filled = [
            {"resourceType": type, "id": f"r{number}"}
            | ({} if type in ("Medication", "Binary", "Patient") else {"subject": {"reference": "Patient/p"}})
            | elements
            for number, (type, elements) in enumerate(resources)
        ]
        entries = [{"fullUrl": f"urn:uuid:url-{one['id']}", "resource": one} for one in (PATIENT, *filled)]
        return json.dumps({"resourceType": "Bundle", "type": "collection", "entry": entries})

    return make


@pytest.fixture(scope="session")
def fhir(read_files, bundle):
    def read(*resources, **options):
        (source,), failures = read_files("fhir", {"record.json": bundle(*resources)}, **options)
        assert not failures
        return source

    return read


@pytest.fixture(scope="session")
def cda():
    """A C-CDA document of 3 June 2021. Each section is (LOINC code, title, content)."""

    def make(*sections):
        body = "".join(
            f'<component><section><code code="{code}"/><title>{title}</title>{content}</section></component>'
            for code, title, content in sections
        )
        return f"""<?xml version="1.0"?>
<ClinicalDocument xmlns="urn:hl7-org:v3" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<title>Summary of care</title><effectiveTime value="20210603120000-0500"/>
<recordTarget><patientRole><id root="1.2.3" extension="77"/><patient>
<name><given>ADA</given><given>null</given><family>QUILL</family></name>
<administrativeGenderCode code="F"/><birthTime value="19600517"/></patient></patientRole></recordTarget>
<component><structuredBody>{body}</structuredBody></component></ClinicalDocument>"""

    return make
