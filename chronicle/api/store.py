"""The store: records that are read once and kept."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from chronicle.api.dossier import read_stored
from chronicle.api.filing import Intake
from chronicle.api.hints import Hints, Neural
from chronicle.api.records import Paths, Records, as_paths
from chronicle.api.workers import Mapper, pool
from chronicle.core.dates import DateOrder
from chronicle.core.errors import UsageError
from chronicle.core.event import Event
from chronicle.core.identity import Identity
from chronicle.core.source import Failure, Slice, Source
from chronicle.link import retraction_keys
from chronicle.store import sources
from chronicle.store.database import Database
from chronicle.store.sources import Stored
from extract.context import EXTRACTOR_VERSION


@dataclass
class Tally:
    """What an ingest or reindex has done so far."""

    read: int = 0
    unchanged: int = 0
    failures: list[Failure] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # the first few things that readers could not read well


Progress = Callable[[Tally], None]
MOST_NOTICES = 20


def _read(stored: Stored) -> tuple[Stored, tuple[str, ...]] | Failure:
    reading = read_stored(stored)
    if isinstance(reading, Failure):
        return reading
    return stored.read_as(reading, EXTRACTOR_VERSION), reading.notices


def _lost(stored: Stored) -> Failure:
    return Failure(stored.name, "every worker that tried to read it died")


class Store(Records):
    def ingest(
        self,
        paths: Paths,
        date_order: DateOrder | None = None,
        patient: str | None = None,
        ner_model: str | None = None,
        mappings: Paths = (),
        neural: Neural = "auto",
        workers: int = 1,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> Tally:
        """Read and keep files. Each source is stored whole or not at all, and a repeat changes nothing."""
        from extract.inputs import slices

        given, hints = as_paths(paths), Hints(date_order, ner_model, neural)
        pieces = slices(given, hints.context(tuple(as_paths(mappings))))
        delivery = "\n".join(sorted(str(path.resolve()) for path in given))
        with pool(workers, scheduler) as mapper:
            return self._ingest(Intake(pieces), delivery, hints, patient, mapper, progress)

    def ingest_bytes(self, name: str, data: bytes, origin: str = "", notices: Sequence[str] = ()) -> Tally:
        """Keep FHIR JSON that is already in memory. `notices` say what could not be fetched with it."""
        from extract.fhir import slices_of_json

        intake = Intake([*slices_of_json(name, data, origin), *(Failure(name, notice) for notice in notices)])
        with pool(1, None) as mapper:
            return self._ingest(intake, f"{origin}\n{name}", Hints(), None, mapper, None)

    def ingest_server(
        self, base_url: str, patient: str | None = None, token: str | None = None, progress: Progress | None = None
    ) -> Tally:
        """Fetch one patient, or all, from a FHIR server. The token defaults to CHRONICLE_FHIR_TOKEN."""
        try:
            from chronicle.api.fhir_client import fetch_patients
        except ImportError as error:
            raise UsageError("reading a FHIR server needs Chronicle's `web` extra; install it") from error
        total = Tally()
        for name, data, notices in fetch_patients(base_url, patient, token or os.environ.get("CHRONICLE_FHIR_TOKEN")):
            tally = self.ingest_bytes(name, data, base_url.rstrip("/"), notices)
            total.read += tally.read
            total.unchanged += tally.unchanged
            total.failures += tally.failures
            if progress:
                progress(total)
        return total

    def _ingest(
        self, intake: Intake, given: str, hints: Hints, patient: str | None, mapper: Mapper, progress: Progress | None
    ) -> Tally:
        tally = Tally(failures=intake.failures)
        delivery = hashlib.sha256(os.fsencode(given)).hexdigest()[:16]

        def new(filed: Iterable[tuple[Slice, Identity]]) -> Iterator[Stored]:
            for piece, identity in filed:
                stored = Stored.of(piece, identity, delivery, hints.json(), level=0)
                with self._database.transaction() as connection:
                    earlier = sources.hints_of(connection, stored.digest)
                # A repeat without options keeps the options that were given before.
                if earlier and (earlier == stored.hints or hints == Hints()):
                    tally.unchanged += 1
                else:
                    yield stored

        for filed in self._filed(intake, patient):
            self._read_all(new(filed), mapper, tally, progress)
        with self._database.transaction(write=True) as connection:
            sources.record_failures(connection, delivery, tally.failures)
        self.failures = tally.failures
        return tally

    def _read_all(self, unread: Iterable[Stored], mapper: Mapper, tally: Tally, progress: Progress | None) -> None:
        def readable() -> Iterator[Stored]:
            for result in mapper(_read, unread, _lost):
                if isinstance(result, Failure):
                    tally.failures.append(result)
                    continue
                stored, notices = result
                tally.read += 1
                tally.notices = list(dict.fromkeys([*tally.notices, *notices]))[:MOST_NOTICES]
                if progress:
                    progress(tally)
                yield stored

        self._put(readable())

    def reindex(
        self,
        patient: str | None = None,
        workers: int = 1,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> Tally:
        """Read stored sources again, as after an upgrade. One that now fails keeps its earlier statements."""
        with self._database.transaction() as connection:
            digests = sources.digests(connection, self.find(patient).id if patient else None)

        def stored() -> Iterator[Stored]:
            for digest in digests:
                with self._database.transaction() as connection:
                    found = sources.get(connection, digest)
                if found:
                    yield found

        tally = Tally()
        with pool(workers, scheduler) as mapper:
            self._read_all(stored(), mapper, tally, progress)
        return tally

    def source_names(self, patient: str | None = None) -> list[str]:
        with self._database.transaction() as connection:
            return [name for name, _, _ in sources.listing(connection, self.find(patient).id or "")]

    def forget(self, patient: str, source: str | None = None) -> int:
        """Erase a patient, or one of their sources, from the database and its log. Gives the number erased."""
        with self._database.transaction(write=True) as connection:
            listed = sources.listing(connection, self.find(patient).id or "")
            if source:
                exact = [row for row in listed if source in (row[0], f"{row[1][:8]}/{row[0]}")]
                found = exact or [row for row in listed if row[0].endswith(f"/{source}")]
                if len(found) != 1:
                    names = ", ".join(f"{digest[:8]}/{name}" for name, digest, _ in (found or listed)[:20])
                    raise UsageError(
                        f"{'several' if found else 'no'} sources are called '{source}'; choose from {names}"
                    )
                listed = found
            sources.delete(connection, [digest for _, digest, _ in listed])
        self.scrub()
        return len(listed)

    def scrub(self) -> None:
        """Clear deleted bytes from the file and its log. `forget` does this itself."""
        self._linked.cache_clear()
        self._database.scrub()

    def retract(self, patient: str | None, event_id: str) -> Event:
        """Remove a misread event. The places that it was read from stay unread, through any reindex."""
        with self._database.transaction(write=True) as connection:
            patient_id = self.find(patient).id or ""
            event = self.history_of(patient_id).chronicle.by_id.get(event_id)
            if event is None:
                raise UsageError(f"this patient has no event '{event_id}'; `chronicle export` gives the ids")
            places = {evidence.source for evidence in event.evidence}
            for digest, reading in self.dossier(patient_id).readings().items():
                statements = reading.statements if isinstance(reading, Source) else ()
                if any(evidence.source in places for statement in statements for evidence in statement.evidence):
                    sources.retract(connection, digest, retraction_keys(event))
        return event

    def restore(self, patient: str | None = None) -> bool:
        """Undo all of a patient's retractions, and say whether there were any."""
        with self._database.transaction(write=True) as connection:
            return bool(sources.restore(connection, self.find(patient).id or ""))


def open_store(
    path: str | os.PathLike[str] | None = None, create: bool = True, date_order: DateOrder | None = None
) -> Store:
    """The store at `path`, else at CHRONICLE_STORE, else in the user's data folder."""
    if not (path := path or os.environ.get("CHRONICLE_STORE")):
        from platformdirs import user_data_path

        path = user_data_path("chronicle") / "store.db"
    if not create and not Path(path).exists():
        raise UsageError(f"{path}: there is no store yet; name files of records, or run `chronicle ingest` first")
    return Store(Database(Path(path)), date_order)
