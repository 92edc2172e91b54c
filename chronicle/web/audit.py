"""The audit trail: one line of JSON for each view and each refusal, with no name, token or record text."""

import os
import sys
import threading
from datetime import UTC, datetime
from pathlib import Path

import orjson


class Audit:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._write("")  # a file that cannot be written stops the server from starting

    def record(self, **fields: object) -> None:
        line = {"time": datetime.now(UTC).isoformat(timespec="seconds"), **fields}
        self._write(orjson.dumps({name: value for name, value in line.items() if value is not None}).decode() + "\n")

    def _write(self, line: str) -> None:
        with self._lock:
            if self._path is None:
                print(line, end="", file=sys.stderr, flush=True)
                return
            # Opened each time, so that the file can be rotated.
            with open(
                self._path, "a", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)
            ) as file:
                file.write(line)
