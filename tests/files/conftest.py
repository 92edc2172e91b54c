import io
import zipfile

import pytest

from chronicle.core.source import Failure
from extract import formats, inputs
from extract.context import Context


@pytest.fixture
def sliced(tmp_path_factory):
    """Write files into a new folder, and return its slices and the failures as text."""

    def slice_files(files, **context):
        folder = tmp_path_factory.mktemp("files")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        found = list(inputs.slices([folder], Context(**context)))
        failures = [str(each) for each in found if isinstance(each, Failure)]
        return [each for each in found if not isinstance(each, Failure)], failures

    return slice_files


@pytest.fixture
def sources(sliced):
    def read_files(files, **context):
        slices, failures = sliced(files, **context)
        return [formats.read(each, Context(**context)) for each in slices], failures

    return read_files


@pytest.fixture(scope="session")
def zipped():
    def pack(files):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return file.getvalue()

    return pack
