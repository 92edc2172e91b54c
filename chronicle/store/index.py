"""The patient index: which identities make which patient, kept up as sources come and go."""

import hashlib
from collections.abc import Iterable
from sqlite3 import Connection

import orjson

from chronicle.core import identity as rules
from chronicle.core.identity import Identity
from chronicle.core.person import Person

_AMONG = "IN (SELECT value FROM json_each(?))"


def _list(values: Iterable[str]) -> tuple[str]:
    return (orjson.dumps(sorted(values)).decode(),)


def digest_of(identity: Identity) -> str:
    return hashlib.sha256(identity.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:32]


def register(connection: Connection, identities: Iterable[Identity]) -> None:
    added = []
    for identity in identities:
        digest = digest_of(identity)
        row = (digest, identity.doubtful, identity.model_dump_json(exclude_defaults=True))
        if connection.execute("INSERT OR IGNORE INTO identities VALUES (?, NULL, ?, ?)", row).rowcount:
            connection.executemany("INSERT INTO keys VALUES (?, ?)", [(k, digest) for k in rules.keys(identity)[0]])
            added.append(digest)
    _regroup(connection, added)


def drop_unused(connection: Connection, digests: Iterable[str]) -> None:
    """Forget those identities that no source has any longer."""
    unused = [d for d in digests if not connection.execute("SELECT 1 FROM sources WHERE identity = ?", (d,)).fetchone()]
    neighbours = _component(connection, unused)
    _unassign(connection, neighbours)
    connection.execute(f"DELETE FROM identities WHERE digest {_AMONG}", _list(unused))
    _regroup(connection, [digest for digest in neighbours if digest not in unused])


def _component(connection: Connection, digests: Iterable[str]) -> dict[str, Identity]:
    """These identities and all that shared keys lead to: nothing outside can change how they are grouped."""
    found: dict[str, Identity] = {}
    edge = set(digests)
    while edge:
        sought: set[str] = set()
        for digest, text in connection.execute(
            f"SELECT digest, identity FROM identities WHERE digest {_AMONG}", _list(edge)
        ):
            found[digest] = Identity.model_validate_json(text)
            sought |= rules.keys(found[digest])[1]
        near = connection.execute(f"SELECT identity FROM keys WHERE key {_AMONG}", _list(sought))
        edge = {digest for (digest,) in near} - found.keys()
    return found


def _unassign(connection: Connection, digests: Iterable[str]) -> None:
    connection.execute(
        f"DELETE FROM patients WHERE id IN (SELECT patient FROM identities WHERE digest {_AMONG})", _list(digests)
    )


def _regroup(connection: Connection, digests: Iterable[str]) -> None:
    done: set[str] = set()
    for digest in digests:
        if digest in done:
            continue
        component = _component(connection, [digest])
        done |= component.keys()
        _unassign(connection, component)
        for person, members in rules.patients(component.values()):
            # Two groups can be alike in all that the id is made from, and still not be joined.
            if connection.execute("SELECT 1 FROM patients WHERE id = ?", (person.id,)).fetchone():
                person = person.model_copy(update={"id": f"{person.id}-{digest_of(members[0])[:6]}"})
            text = person.model_dump_json(exclude_defaults=True)
            connection.execute("INSERT INTO patients VALUES (?, ?)", (person.id, text))
            connection.executemany(
                "INSERT INTO terms VALUES (?, ?)", [(t, person.id) for t in rules.search_terms(person)]
            )
            connection.execute(
                f"UPDATE identities SET patient = ? WHERE digest {_AMONG}", (person.id, *_list(map(digest_of, members)))
            )


def everyone(connection: Connection) -> list[Person]:
    return [Person.model_validate_json(text) for (text,) in connection.execute("SELECT person FROM patients")]


def ids(connection: Connection, limit: int = -1) -> list[str]:
    return [patient for (patient,) in connection.execute("SELECT id FROM patients LIMIT ?", (limit,))]


def person(connection: Connection, patient: str) -> Person | None:
    row = connection.execute("SELECT person FROM patients WHERE id = ?", (patient,)).fetchone()
    return Person.model_validate_json(row[0]) if row else None


def search(connection: Connection, query: str) -> list[Person]:
    rows = connection.execute(
        f"SELECT person FROM patients WHERE id IN (SELECT patient FROM terms WHERE term {_AMONG})",
        _list(rules.query_terms(query)),
    )
    return rules.matching((Person.model_validate_json(text) for (text,) in rows), query)


def identities_of(connection: Connection, patient: str) -> list[Identity]:
    rows = connection.execute("SELECT identity FROM identities WHERE patient = ? ORDER BY digest", (patient,))
    return [Identity.model_validate_json(text) for (text,) in rows]
