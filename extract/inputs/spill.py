"""Groups an export's records by patient in bounded memory."""

import marshal
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from chronicle.core.errors import ChronicleError
from extract.inputs.limits import MB

if TYPE_CHECKING:
    import sqlite3

_OVERHEAD = 64  # what Python spends on each item held


class Spill:
    """Lists of bytes by key, held in memory and, past `memory` bytes, in SQLite's private temporary database.

    SQLite unlinks that file as it makes it, so no other process can open it and not even a crash leaves it behind.
    """

    def __init__(self, memory: int = 64 * MB) -> None:
        self._memory, self._size = memory, 0
        self._held: defaultdict[str, list[bytes]] = defaultdict(list)
        self._database: sqlite3.Connection | None = None

    def __enter__(self) -> "Spill":
        return self

    def __exit__(self, *_: object) -> None:
        if self._database:
            self._database.close()

    def add(self, key: str, item: bytes) -> None:
        self._held[key].append(item)
        self._size += len(item) + _OVERHEAD
        if self._size > self._memory:
            self._flush()

    def get(self, key: str) -> list[bytes]:
        """A key's items, in the order in which they were added."""
        query = "SELECT items FROM spill WHERE key = ? ORDER BY rowid"
        rows = self._database.execute(query, (key,)) if self._database else ()
        return [item for (items,) in rows for item in marshal.loads(items)] + self._held.get(key, [])

    def __iter__(self) -> Iterator[tuple[str, list[bytes]]]:
        """Every key, in sorted order, with its items."""
        keys = set(self._held)
        if self._database:
            keys.update(key for (key,) in self._database.execute("SELECT DISTINCT key FROM spill"))
        return ((key, self.get(key)) for key in sorted(keys))

    def _flush(self) -> None:
        import sqlite3

        try:
            if self._database is None:
                self._database = sqlite3.connect("", check_same_thread=False)
                self._database.executescript(
                    "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                    "CREATE TABLE spill (key TEXT, items BLOB); CREATE INDEX by_key ON spill (key);"
                )
            rows = ((key, marshal.dumps(items)) for key, items in self._held.items())
            self._database.executemany("INSERT INTO spill VALUES (?, ?)", rows)
            self._database.commit()
        except sqlite3.OperationalError as error:
            raise ChronicleError(f"the temporary folder cannot hold this export ({error}); set TMPDIR") from error
        self._held.clear()
        self._size = 0
