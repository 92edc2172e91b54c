import json
import os
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from chronicle.cli.main import main

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _apart_from_the_user(tmp_path_factory):
    """No test sees the user's own store, models or grammars."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CHRONICLE_MODELS", str(tmp_path_factory.mktemp("models")))
        patch.setenv("CHRONICLE_STORE", str(tmp_path_factory.mktemp("store") / "store.db"))
        patch.delenv("CHRONICLE_GRAMMARS", raising=False)
        yield


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("CHRONICLE_DATA", ROOT.parent / "shared" / "data")).resolve()
    if not folder.is_dir():
        pytest.skip("the public data is absent; set CHRONICLE_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command line in an empty folder with a store of its own, after writing `files` there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CHRONICLE_STORE", str(tmp_path / "store" / "store.db"))
    monkeypatch.setenv("CHRONICLE_GRAMMARS", "")

    def invoke(line, files=None):
        for name, content in (files or {}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)

    return invoke


@pytest.fixture(scope="session")
def bundle():
    """A small FHIR Bundle as JSON text: one patient, and a Condition for each problem."""

    def make(id="1", family="Marsh", given="Ada", born="1950-03-21", number=None, problems=("Asthma",)):
        patient = {"resourceType": "Patient", "id": id, "gender": "female", "birthDate": born}
        patient["name"] = [{"family": family, "given": [given]}]
        patient["identifier"] = [{"system": "urn:example:hospital", "value": number}] if number else []
        conditions = [
            {
                "resourceType": "Condition",
                "id": f"{id}-{problem}".replace(" ", "-"),
                "subject": {"reference": f"Patient/{id}"},
                "code": {"text": problem},
                "onsetDateTime": f"{2010 + place}-05-14",
            }
            for place, problem in enumerate(problems)
        ]
        entries = [{"resource": resource} for resource in (patient, *conditions)]
        return json.dumps({"resourceType": "Bundle", "type": "collection", "entry": entries})

    return make
