"""Sources as the store keeps them: the bytes received, compressed, with what was read from them."""

import hashlib
import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Connection
from typing import Any

from chronicle.core.identity import Identity
from chronicle.core.person import Person
from chronicle.core.source import Failure, Slice, Source
from chronicle.store import index

_OF_PATIENT = "identity IN (SELECT digest FROM identities WHERE patient = ?)"


@dataclass(frozen=True, slots=True)
class Stored:
    digest: str
    identity: Identity
    name: str
    format: str
    origin: str
    delivery: str  # the paths that were given together; their unread files concern this source's patient
    hints: str  # JSON: what the user said about how to read it
    content: bytes = field(repr=False)
    extractor: int | None = None
    reading: bytes | None = field(default=None, repr=False)

    @staticmethod
    def of(piece: Slice, identity: Identity, delivery: str, hints: str, level: int) -> "Stored":
        digest = hashlib.sha256(piece.content)
        digest.update(identity.person.model_dump_json(exclude_defaults=True).encode())
        content = zlib.compress(piece.content, level)
        return Stored(
            digest.hexdigest()[:32], identity, piece.name, piece.format, piece.origin, delivery, hints, content
        )

    def slice(self, parsed: Any = None) -> Slice:
        return Slice(self.name, self.format, zlib.decompress(self.content), self.identity.person, self.origin, parsed)

    def source(self) -> Source | None:
        return Source.model_validate_json(zlib.decompress(self.reading)) if self.reading else None

    def read_as(self, source: Source, extractor: int) -> "Stored":
        reading = zlib.compress(source.model_dump_json(exclude_defaults=True).encode(), 3)
        content = zlib.compress(zlib.decompress(self.content), 6)
        return replace(self, extractor=extractor, reading=reading, content=content)


def put(connection: Connection, sources: Sequence[Stored]) -> None:
    index.register(connection, (source.identity for source in sources))
    connection.executemany(
        "INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (digest) DO UPDATE SET hints ="
        " excluded.hints, extractor = excluded.extractor, checksum = excluded.checksum, reading = excluded.reading",
        (
            (
                *(s.digest, index.digest_of(s.identity), s.name, s.format, s.origin, s.delivery, s.hints),
                *(s.extractor, zlib.crc32(s.reading or b""), s.reading, s.content),
            )
            for s in sources
        ),
    )
    # An identity is registered before it is known whether its source is a repeat.
    index.drop_unused(connection, {index.digest_of(source.identity) for source in sources})


def hints_of(connection: Connection, digest: str) -> str | None:
    row = connection.execute("SELECT hints FROM sources WHERE digest = ?", (digest,)).fetchone()
    return str(row[0]) if row else None


def digests(connection: Connection, patient: str | None = None) -> list[str]:
    where, values = (f"WHERE {_OF_PATIENT}", (patient,)) if patient else ("", ())
    return [digest for (digest,) in connection.execute(f"SELECT digest FROM sources {where}", values)]


def get(connection: Connection, digest: str, with_content: bool = True) -> Stored | None:
    content = "content" if with_content else "iif(reading IS NULL, content, x'')"
    row = connection.execute(
        f"SELECT identities.identity, name, format, origin, delivery, hints, {content}, extractor, reading"
        " FROM sources JOIN identities ON identities.digest = sources.identity WHERE sources.digest = ?",
        (digest,),
    ).fetchone()
    return Stored(digest, Identity.model_validate_json(row[0]), *row[1:]) if row else None


def listing(connection: Connection, patient: str) -> list[tuple[str, str, int]]:
    """The name, digest and reading's checksum of each of a patient's sources, by name."""
    query = f"SELECT name, digest, checksum FROM sources WHERE {_OF_PATIENT} ORDER BY name, digest"
    return connection.execute(query, (patient,)).fetchall()


def doubtful_beside(connection: Connection, deliveries: Collection[str], patient: str) -> list[tuple[str, Person]]:
    """Other sources of these deliveries that do not say clearly whose they are, with whom they name."""
    rows = connection.execute(
        "SELECT name, delivery, i.identity FROM identities AS i CROSS JOIN sources ON sources.identity = i.digest"
        " WHERE i.doubtful AND i.patient != ? ORDER BY name",
        (patient,),
    )
    return [(name, Identity.model_validate_json(text).person) for name, among, text in rows if among in deliveries]


def delete(connection: Connection, doomed: Iterable[str]) -> None:
    rows = [
        row
        for digest in doomed
        for row in connection.execute("DELETE FROM sources WHERE digest = ? RETURNING identity, delivery", (digest,))
    ]
    index.drop_unused(connection, {identity for identity, _ in rows})
    connection.executemany(
        "DELETE FROM failures WHERE delivery = ?1 AND NOT EXISTS (SELECT 1 FROM sources WHERE delivery = ?1)",
        {(delivery,) for _, delivery in rows},
    )


def record_failures(connection: Connection, delivery: str, failures: Iterable[Failure]) -> None:
    connection.execute("DELETE FROM failures WHERE delivery = ?", (delivery,))
    rows = [(delivery, failure.name, failure.cause) for failure in failures]
    connection.executemany("INSERT OR IGNORE INTO failures VALUES (?, ?, ?)", rows)


def failures_of(connection: Connection, patient: str) -> list[Failure]:
    """Unread files that came with this patient's, unless one of that name has been read for them since."""
    rows = connection.execute(
        "SELECT DISTINCT name, cause FROM failures"
        f" WHERE delivery IN (SELECT delivery FROM sources WHERE {_OF_PATIENT})"
        f" AND NOT EXISTS (SELECT 1 FROM sources WHERE {_OF_PATIENT} AND name = failures.name"
        " AND delivery != failures.delivery) ORDER BY name, cause",
        (patient, patient),
    )
    return [Failure(*row) for row in rows]


def retract(connection: Connection, digest: str, keys: Iterable[str]) -> None:
    connection.executemany("INSERT OR IGNORE INTO retractions VALUES (?, ?)", [(digest, key) for key in keys])


def restore(connection: Connection, patient: str) -> int:
    query = f"DELETE FROM retractions WHERE source IN (SELECT digest FROM sources WHERE {_OF_PATIENT})"
    return connection.execute(query, (patient,)).rowcount


def retractions(connection: Connection, patient: str) -> tuple[str, ...]:
    query = f"SELECT DISTINCT key FROM retractions WHERE source IN (SELECT digest FROM sources WHERE {_OF_PATIENT})"
    return tuple(sorted(key for (key,) in connection.execute(query, (patient,))))
