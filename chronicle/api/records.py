"""Records to report from: files held for the moment, or the base of a store."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from chronicle.api.dossier import Dossier
from chronicle.api.filing import Intake
from chronicle.api.hints import Hints, Neural
from chronicle.api.history import History
from chronicle.core.dates import DateOrder
from chronicle.core.errors import AmbiguousPatientError, ChronicleError, UnknownPatientError
from chronicle.core.identity import Identity, may_be
from chronicle.core.person import Person
from chronicle.core.source import Failure, Slice
from chronicle.store import index, sources
from chronicle.store.database import Database
from chronicle.store.sources import Stored

if TYPE_CHECKING:
    from chronicle.core.export.sparql import Table

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
UNPACKED_BYTES = 8_000_000  # this much is kept parsed and uncompressed, which covers one patient's files
MOST_LISTED = 12
GROUP = 50  # sources to a transaction


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_LISTED]) + (" and others" if names[MOST_LISTED:] else "")


class Records:
    """Patients and their sources. Threads may share one."""

    def __init__(self, database: Database, date_order: DateOrder | None = None) -> None:
        self.failures: list[Failure] = []
        self._database = database
        self._date_order = date_order
        self._notices: Sequence[str] = ()
        self._parsed: dict[str, Any] = {}
        self._linked = lru_cache(maxsize=32)(self._link)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._linked.cache_clear()
        self._database.close()

    def patients(self) -> list[Person]:
        with self._database.transaction() as connection:
            return index.everyone(connection)

    def patient_ids(self) -> list[str]:
        with self._database.transaction() as connection:
            return index.ids(connection)

    def find(self, patient: str | None = None) -> Person:
        """The one patient with this id, identifier or name; without any, the only patient."""
        with self._database.transaction() as connection:
            if patient:
                found = index.search(connection, patient)
            else:
                found = [p for each in index.ids(connection, MOST_LISTED + 1) if (p := index.person(connection, each))]
            # Papers that may be the patient's do not make a folder ambiguous; the report names them instead.
            known = [person for person in found if not self._is_doubtful(person)]
            if not known and sum(bool(p.birth_date) for p in found) == 1:
                known = [person for person in found if person.birth_date]
            if len(known) == 1 and len(found) <= MOST_LISTED and all(p in known or may_be(p, known[0]) for p in found):
                found = known
        if len(found) == 1:
            return found[0]
        if found:
            cause = "several patients match" if patient else "the records hold several patients"
            ids = [person.id or "" for person in found]
            raise AmbiguousPatientError(f"{cause}; choose one with --patient: {_listed(ids)}")
        if self.failures and not self.patient_ids():
            raise ChronicleError(str(self.failures[0]))
        if patient:
            raise UnknownPatientError(f"no patient matches '{patient}'; `chronicle patients` lists them")
        raise UnknownPatientError("there are no patients; name files of records, or run `chronicle ingest` first")

    def _is_doubtful(self, person: Person) -> bool:
        with self._database.transaction() as connection:
            return all(identity.doubtful for identity in index.identities_of(connection, person.id or ""))

    def _person(self, patient_id: str) -> Person:
        with self._database.transaction() as connection:
            if person := index.person(connection, patient_id):
                return person
        raise UnknownPatientError("no patient has that id; `chronicle patients` lists them")

    def history(self, patient: str | None = None) -> History:
        return self.history_of(self.find(patient).id or "")

    def history_of(self, patient_id: str) -> History:
        """By exact id only. The last few histories are kept until their sources change."""
        with self._database.transaction() as connection:
            person = self._person(patient_id)
            state = (
                tuple(sources.listing(connection, patient_id)),
                sources.retractions(connection, patient_id),
                tuple(sources.failures_of(connection, patient_id)),
            )
        return self._linked(person, state)

    def _link(self, person: Person, _state: object) -> History:
        return self.dossier(person.id or "").history(self._parsed)

    def dossier(self, patient_id: str) -> Dossier:
        with self._database.transaction() as connection:
            person = self._person(patient_id)
            listed = sources.listing(connection, patient_id)
            stored = [s for _, digest, _ in listed if (s := sources.get(connection, digest, with_content=False))]
            retracted, failures = (
                sources.retractions(connection, patient_id),
                sources.failures_of(connection, patient_id),
            )
        orders = {Hints.from_json(each.hints).date_order for each in stored} - {None}
        order = self._date_order or (orders.pop() if len(orders) == 1 else None)
        return Dossier(person, stored, retracted, failures, [*self._notices, *self._unfiled(person, stored)], order)

    def _unfiled(self, person: Person, stored: Sequence[Stored]) -> Iterator[str]:
        """Papers that came with this patient's and may be theirs."""
        with self._database.transaction() as connection:
            doubtful = sources.doubtful_beside(connection, {each.delivery for each in stored}, person.id or "")
        names = [name for name, other in doubtful if may_be(other, person)]
        if names and (person.birth_date or not self._is_doubtful(person)):
            yield (
                f"Not read, for want of enough to identify the patient: {_listed(names)}."
                " If they are this patient's, add the name and number, or use --patient."
            )

    def query(self, sparql: str, patient: str | None = None) -> "Table":
        """Over one patient or, without any, over all of them together."""
        from chronicle.core.export.sparql import query

        wanted = [self.find(patient).id or ""] if patient else self.patient_ids()
        return query((self.history_of(each).chronicle for each in wanted), sparql)

    def _search(self, query: str) -> list[Person]:
        with self._database.transaction() as connection:
            return index.search(connection, query)

    def _owner(self, patient: str) -> Identity | None:
        """The fullest identity of the patient whom the user named, if there is such a patient yet."""
        if not self._search(patient):
            return None
        with self._database.transaction() as connection:
            identities = index.identities_of(connection, self.find(patient).id or "")
        return max(identities, key=lambda identity: len(identity.person.name or ""))

    def _filed(self, intake: Intake, patient: str | None) -> Iterator[Iterator[tuple[Slice, Identity]]]:
        """The slices in rounds, each of which may rest on those stored before it."""
        yield intake.named()
        yield intake.partly_named(self._search)
        yield intake.rest(patient, self._owner)

    def _put(self, stored: Iterable[Stored]) -> None:
        stored = iter(stored)
        while group := list(islice(stored, GROUP)):
            with self._database.transaction(write=True) as connection:
                sources.put(connection, group)

    def _hold(self, pieces: Iterable[Slice | Failure], hints: Hints, patient: str | None) -> Self:
        """File slices unread, so that only the patients who are asked for cost any reading."""
        held = 0

        def kept(filed: Iterable[tuple[Slice, Identity]]) -> Iterator[Stored]:
            nonlocal held
            for piece, identity in filed:
                held += len(piece.content)
                stored = Stored.of(piece, identity, "", hints.json(), level=int(held > UNPACKED_BYTES))
                if held <= UNPACKED_BYTES:
                    self._parsed[stored.digest] = piece.parsed
                yield stored

        intake = Intake(pieces)
        for filed in self._filed(intake, patient):
            self._put(kept(filed))
        self.failures = intake.failures
        with self._database.transaction(write=True) as connection:
            sources.record_failures(connection, "", self.failures)
        return self


def read(
    paths: Paths,
    date_order: DateOrder | None = None,
    patient: str | None = None,
    ner_model: str | None = None,
    mappings: Paths = (),
    neural: Neural = "auto",
) -> Records:
    """Files, folders and zip files, with nothing stored. `patient` says whose the notes that name nobody are."""
    from extract.inputs import slices

    hints = Hints(date_order, ner_model, neural)
    pieces = slices(as_paths(paths), hints.context(tuple(as_paths(mappings))))
    return Records(Database(None), date_order)._hold(pieces, hints, patient)


def read_bytes(name: str, data: bytes, notices: Sequence[str] = ()) -> Records:
    """FHIR JSON that is already in memory. `notices` are added to every report."""
    from extract.fhir import slices_of_json

    records = Records(Database(None))
    records._notices = notices
    return records._hold(slices_of_json(name, data), Hints(neural="off"), None)
