"""The files under the paths that a user gives, a folder at a time, in a fixed order."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from chronicle.core.errors import UnreadableError
from chronicle.core.source import Failure
from extract.inputs import limits
from extract.inputs.clutter import hidden
from extract.inputs.file import File, file_of

if TYPE_CHECKING:
    from extract.inputs.archives import Budget

_GZIP, _ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")


def walk(paths: Sequence[Path]) -> Iterator[list[File] | Failure]:
    names: dict[Path, str] = {}
    for path in sorted(Path(os.path.abspath(path)) for path in paths):
        if path.is_dir():
            yield from _list(path, names)
        elif path.exists():
            names.setdefault(path, path.name)
        else:
            yield Failure(path.name, f"there is no such file or folder in {path.parent}; check the path")
    by_folder = defaultdict(list)
    for path, name in sorted(_distinct(names).items()):
        by_folder[path.parent].append((path, name))
    for folder, entries in by_folder.items():
        files = []
        for path, name in entries:
            try:
                files.append(_file(path, _printable(name), _printable(str(folder))))
            except UnreadableError as error:
                yield Failure(_printable(name), str(error))
        yield from _unpacked(files, None, 0)


def _list(root: Path, names: dict[Path, str]) -> Iterator[Failure]:
    errors: list[OSError] = []
    seen = {os.path.realpath(root)}
    for folder, folders, files in os.walk(root, onerror=errors.append, followlinks=True):
        for name in sorted(folders):
            real = os.path.realpath(os.path.join(folder, name))
            if hidden(name) or real in seen or Path(os.path.realpath(folder)).is_relative_to(real):
                folders.remove(name)
            seen.add(real)
        folders.sort()
        for path in (Path(folder, name) for name in files if not hidden(name)):
            if path.is_file() or not path.exists():  # a pipe would hang; a broken link is worth naming
                names.setdefault(path, path.relative_to(root).as_posix())
    for error in errors:
        yield Failure(str(error.filename), f"the folder cannot be listed ({error.strerror}); check its permissions")


def _distinct(names: dict[Path, str]) -> dict[Path, str]:
    """Evidence is known by its file's name, so files of one name in two folders take their folders' names too."""
    counts = Counter(names.values())
    clashing = [path for path, name in names.items() if counts[name] > 1]
    root = os.path.commonpath(clashing) if clashing else ""
    return names | {path: path.relative_to(root).as_posix() for path in clashing}


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _open(path: Path) -> BinaryIO:
    return path.open("rb")


def _file(path: Path, name: str, origin: str) -> File:
    if path.is_file() or not path.exists():
        return file_of(name, origin, path.stat().st_size if path.exists() else 0, partial(_open, path))
    # A pipe, such as /dev/stdin, can be read only once.
    return File.of(name, File(name, origin, 0, b"", partial(_open, path)).read(), origin)


def _unpacked(files: list[File], budget: "Budget | None", depth: int) -> Iterator[list[File] | Failure]:
    plain, zips = [], []
    for file in files:
        if not file.head.startswith((_GZIP, *_ZIP)):
            plain.append(file)
            continue
        from extract.inputs import archives

        left = budget or archives.Budget(limits.allowance(file.size))
        try:
            inner = archives.gunzipped(file, left) if file.head.startswith(_GZIP) else file
            if inner.head.startswith(_ZIP) and not archives.office_kind(inner):
                zips.append((inner, left))
            else:
                plain.append(inner)
        except UnreadableError as error:
            yield Failure(file.name, str(error))
    yield plain
    for file, left in zips:
        try:
            if depth == limits.ARCHIVE_DEPTH:
                raise UnreadableError(f"archives are nested over {depth} deep, past the limit; unpack them first")
            for folder in archives.folders(file, left):
                yield from [folder] if isinstance(folder, Failure) else _unpacked(folder, left, depth + 1)
        except UnreadableError as error:
            yield Failure(file.name, str(error))
