"""One input file, on disk or in an archive."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import BinaryIO

from chronicle.core.errors import UnreadableError
from extract.inputs.limits import MB, WHOLE_FILE

HEAD = 4096


@dataclass(frozen=True, slots=True)
class File:
    name: str  # relative to the folder that the user gave
    origin: str  # the folder or archive that holds it
    size: int
    head: bytes = field(repr=False)
    opener: Callable[[], BinaryIO] = field(compare=False, repr=False)

    @staticmethod
    def of(name: str, data: bytes, origin: str = "") -> "File":
        return File(name, origin, len(data), data[:HEAD], lambda: io.BytesIO(data))

    @property
    def basename(self) -> str:
        """In lower case, and without any .gz."""
        return self.name.rpartition("/")[2].lower().removesuffix(".gz")

    @property
    def suffix(self) -> str:
        _, dot, suffix = self.basename.rpartition(".")
        return dot and dot + suffix

    @property
    def stem(self) -> str:
        return self.basename.removesuffix(self.suffix)

    def open(self) -> BinaryIO:
        """Its bytes, decompressed. Opening and reading raise UnreadableError."""
        return opened(self.opener)

    def read(self, limit: int = WHOLE_FILE) -> bytes:
        if self.size <= limit:
            with self.open() as stream:
                # A stream in a gzip file can be longer than the file declares.
                data = stream.read(self.size + 1)
                data += stream.read(limit + 1 - len(data)) if len(data) > self.size else b""
            if len(data) <= limit:
                return data
        raise UnreadableError(f"it is larger than the limit of {limit // MB} MB; split it into smaller files")


def opened(opener: Callable[[], BinaryIO]) -> BinaryIO:
    try:
        return opener()
    except OSError as error:
        raise UnreadableError(f"it cannot be opened ({error.strerror}); check the path and its permissions") from error


def file_of(name: str, origin: str, size: int, opener: Callable[[], BinaryIO]) -> File:
    with opened(opener) as stream:
        return File(name, origin, size, stream.read(HEAD), opener)
