"""The SQLite file: opening, its format version, transactions and erasure."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chronicle.core.errors import ChronicleError

APPLICATION_ID = 0x4348524E  # "CHRN"
WAIT_SECONDS = 10.0
# One list of statements for each format version. Append only: every released store must open.
MIGRATIONS = (
    (
        "CREATE TABLE patients (id TEXT PRIMARY KEY, person TEXT NOT NULL) WITHOUT ROWID",
        "CREATE TABLE terms (term TEXT, patient TEXT REFERENCES patients ON DELETE CASCADE,"
        " PRIMARY KEY (term, patient)) WITHOUT ROWID",
        "CREATE INDEX terms_by_patient ON terms (patient)",
        "CREATE TABLE identities (digest TEXT PRIMARY KEY, patient TEXT, doubtful INTEGER, identity TEXT NOT NULL)",
        "CREATE INDEX doubtful_identities ON identities (digest) WHERE doubtful",
        "CREATE INDEX identities_by_patient ON identities (patient)",
        "CREATE TABLE keys (key TEXT, identity TEXT REFERENCES identities ON DELETE CASCADE,"
        " PRIMARY KEY (key, identity)) WITHOUT ROWID",
        "CREATE INDEX keys_by_identity ON keys (identity)",
        "CREATE TABLE sources (digest TEXT PRIMARY KEY, identity TEXT NOT NULL REFERENCES identities,"
        " name TEXT NOT NULL, format TEXT NOT NULL, origin TEXT NOT NULL, delivery TEXT NOT NULL, hints TEXT NOT NULL,"
        " extractor INTEGER, checksum INTEGER, reading BLOB, content BLOB NOT NULL)",
        "CREATE INDEX sources_by_identity ON sources (identity)",
        "CREATE INDEX sources_by_delivery ON sources (delivery)",
        "CREATE TABLE retractions (source TEXT REFERENCES sources ON DELETE CASCADE, key TEXT,"
        " PRIMARY KEY (source, key)) WITHOUT ROWID",
        "CREATE TABLE failures (delivery TEXT, name TEXT, cause TEXT, PRIMARY KEY (delivery, name, cause))",
    ),
)
_REMEDIES = {
    "SQLITE_BUSY": "another program is writing to the store; try again when it has finished",
    "SQLITE_FULL": "the disk is full; free some space and run this again, as nothing stored was lost",
    "SQLITE_IOERR": "the disk refused a read or write, and may be full; nothing stored was lost",
    "SQLITE_NOTADB": "it is not a Chronicle store; name another file with --store",
    "SQLITE_CORRUPT": "the store is damaged; restore it from a backup, or ingest again into a new one",
    "SQLITE_READONLY": "the store cannot be written; check its permissions",
    "SQLITE_CANTOPEN": "the store cannot be opened; check the path and its permissions",
}


class Database:
    """One connection that threads share. Without a path, a private one that vanishes when it is closed."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = threading.RLock()
        if path and not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite gives its log the permissions of this file.
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        with self._explained():
            self._connection = sqlite3.connect(
                path or "", timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connection.executescript(
                f"PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cache_size = -{16 if path else 128}000"
            )
            if self._version() < len(MIGRATIONS):
                self._migrate()

    def _version(self) -> int:
        application, version, tables = self._connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise ChronicleError(f"{self.path}: {_REMEDIES['SQLITE_NOTADB']}")
        if version > len(MIGRATIONS):
            raise ChronicleError(f"{self.path}: a later Chronicle wrote this store (format {version}); upgrade")
        return int(version)

    def _migrate(self) -> None:
        if self.path:
            self.path.chmod(0o600)
            self._connection.execute("PRAGMA journal_mode = WAL")
        with self.transaction(write=True) as connection:
            for statements in MIGRATIONS[self._version() :]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            if name not in _REMEDIES:
                raise
            raise ChronicleError(f"{self.path or 'temporary space'}: {_REMEDIES[name]}") from error

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing; a reader sees one moment's state, even during another program's write."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._connection:
                yield self._connection

    def scrub(self) -> None:
        """Rewrite the file and empty its log, so that deleted bytes are in neither."""
        with self._lock, self._explained():
            self._connection.execute("VACUUM")
            busy, _, _ = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise ChronicleError(
                f"{self.path}: the records are removed, but a reader still holds the log;"
                " close other programs, then run `chronicle forget --scrub`"
            )

    def close(self) -> None:
        self._connection.close()
