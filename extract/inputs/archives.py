"""Zip and gzip files, read in place: nothing is unpacked to disk, so no path can escape."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, BinaryIO

from chronicle.core.errors import UnreadableError
from chronicle.core.source import Failure
from extract.inputs import limits
from extract.inputs.clutter import hidden
from extract.inputs.file import File, file_of

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, NotImplementedError)
_DAMAGED = "its compressed data is damaged or cut short; ask for a fresh copy"
_TOO_BIG = f"it expands to over {limits.EXPANSION_RATIO} times its size, past the limit; unpack it if you trust it"
_OFFICE = {"word/document.xml": "word", "xl/workbook.xml": "workbook", "xl/workbook.bin": "workbook"}
_OPEN_DOCUMENT = b"mimetypeapplication/vnd.oasis.opendocument."


@dataclass(slots=True)
class Budget:
    """What is left to an archive and to all the archives inside it."""

    size: int
    members: int = limits.ARCHIVE_MEMBERS

    def spend(self, members: list[zipfile.ZipInfo]) -> None:
        self.size -= sum(member.file_size for member in members)
        self.members -= len(members)
        if self.size < 0:
            raise UnreadableError(_TOO_BIG)
        if self.members < 0:
            raise UnreadableError(f"it holds over {limits.ARCHIVE_MEMBERS:,} files, past the limit; unpack it first")


class _Guarded(io.RawIOBase):
    """A decompressed stream whose damage and excess are UnreadableErrors."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile, limit: int, *beneath: IO[bytes]) -> None:
        self._stream, self._left, self._beneath = stream, limit, beneath

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(min(len(buffer), limits.MB))
        except _DAMAGE as error:
            raise UnreadableError(_DAMAGED) from error
        self._left -= len(data)
        if self._left < 0:
            raise UnreadableError(_TOO_BIG)
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        for stream in (self._stream, *self._beneath):
            stream.close()
        super().close()


def gunzipped(file: File, budget: Budget) -> File:
    limit = min(budget.size, limits.allowance(file.size))

    def opener() -> BinaryIO:
        packed = file.open()
        return io.BufferedReader(_Guarded(gzip.GzipFile(fileobj=packed), limit, packed), 1 << 16)

    # Measuring it first refuses a bomb or a cut file before any of it has been believed.
    with opener() as stream:
        size = sum(map(len, iter(partial(stream.read, limits.MB), b"")))
    budget.size -= size
    return file_of(file.name, file.origin, size, opener)


def _zip(stream: BinaryIO) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(stream)
    except _DAMAGE as error:
        raise UnreadableError(_DAMAGED) from error


def _seekable(file: File, stack: ExitStack) -> BinaryIO:
    stream = stack.enter_context(file.open())
    return stream if stream.seekable() else io.BytesIO(file.read())


def office_kind(file: File) -> str | None:
    """ "word" or "workbook", for a zip file that is really one of those."""
    with ExitStack() as stack:
        archive = _zip(_seekable(file, stack))
        kind = next((_OFFICE[name] for name in archive.namelist() if name in _OFFICE), None)
        if _OPEN_DOCUMENT in file.head[:100]:
            if _OPEN_DOCUMENT + b"spreadsheet" not in file.head:
                raise UnreadableError("it is an OpenDocument file; save it as Word (.docx) or PDF")
            kind = "workbook"
        if kind:
            Budget(min(limits.allowance(file.size), limits.WORKBOOK_EXPANDED)).spend(archive.infolist())
        return kind


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> BinaryIO:
    if member.flag_bits & 1:
        raise UnreadableError("it is protected by a password; unpack the archive first")
    try:
        return io.BufferedReader(_Guarded(archive.open(member), member.file_size), 1 << 16)
    except _DAMAGE as error:
        raise UnreadableError(_DAMAGED) from error


def folders(file: File, budget: Budget) -> Iterator[list[File] | Failure]:
    """The files of each folder in a zip file. They can be read until the next folder is asked for."""
    with ExitStack() as stack:
        archive = _zip(_seekable(file, stack))
        budget.spend(archive.infolist())
        by_folder = defaultdict(list)
        for member in archive.infolist():
            parts = [part for part in member.filename.replace("\\", "/").split("/") if part not in ("", ".", "..")]
            if parts and not member.filename.endswith(("/", "\\")) and not any(map(hidden, parts)):
                by_folder[tuple(parts[:-1])].append((parts[-1], member))
        for folder, members in sorted(by_folder.items()):
            origin, files = "/".join((file.origin, file.name.rpartition("/")[2], *folder)), []
            for base, member in sorted(members, key=lambda pair: pair[0]):
                name = "/".join((file.name, *folder, base))
                try:
                    files.append(file_of(name, origin, member.file_size, partial(_member, archive, member)))
                except UnreadableError as error:
                    yield Failure(name, str(error))
            yield files
