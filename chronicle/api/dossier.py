"""Everything on file for one patient. A dossier needs no store, so a worker can turn it into a history."""

import gc
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from chronicle.api.hints import Hints
from chronicle.api.history import History
from chronicle.core.dates import DateOrder
from chronicle.core.errors import ChronicleError, UnreadableError
from chronicle.core.person import Person
from chronicle.core.source import Failure, Source
from chronicle.link import link
from chronicle.store.sources import Stored

MOST_NAMED = 10  # unread files that a report names one by one


@contextmanager
def collector_paused() -> Iterator[None]:
    """Linking makes many small objects and no cycles; searching them for garbage grows faster than the record."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def read_stored(stored: Stored, parsed: Any = None) -> Source | Failure:
    from extract.formats import read

    try:
        return read(stored.slice(parsed), Hints.from_json(stored.hints).context())
    except UnreadableError as error:
        return Failure(stored.name, str(error))
    except ChronicleError:
        raise
    except Exception as error:  # one bad record never stops the rest; the message could quote the patient
        return Failure(stored.name, f"reading it failed inside Chronicle ({type(error).__name__}); please report this")


def _renamed(source: Source, prefix: str) -> Source:
    """The source with its documents under another name, and all that points into them."""
    names = {name: f"{prefix}/{name}" for name in source.texts}

    def moved(key: str) -> str:
        name, mark, number = key.rpartition("#")
        return f"{names[name]}{mark}{number}" if name in names else key

    statements = tuple(
        statement.model_copy(
            update={
                "id": moved(statement.id),
                "links": tuple(each.model_copy(update={"target": moved(each.target)}) for each in statement.links),
                "evidence": tuple(
                    each.model_copy(update={"source": names.get(each.source, each.source)})
                    for each in statement.evidence
                ),
            }
        )
        for statement in source.statements
    )
    documents = tuple(each.model_copy(update={"name": names.get(each.name, each.name)}) for each in source.documents)
    texts = {names[name]: text for name, text in source.texts.items()}
    return source.model_copy(update={"statements": statements, "documents": documents, "texts": texts})


@dataclass(frozen=True)
class Dossier:
    patient: Person
    stored: Sequence[Stored]
    retracted: Sequence[str] = ()
    failures: Sequence[Failure] = ()
    notices: Sequence[str] = ()
    date_order: DateOrder | None = None

    def fingerprint(self) -> str:
        """Changes whenever the history could."""
        stored = [(each.digest, each.name, each.hints, zlib.crc32(each.reading or b"")) for each in self.stored]
        return repr((self.patient, stored, self.retracted, self.failures, self.notices, self.date_order))

    def readings(self, parsed: Mapping[str, Any] | None = None) -> dict[str, Source | Failure]:
        """By digest. Two different files can both be called "letter.txt", and evidence must tell them apart."""
        found: dict[str, Source | Failure] = {}
        texts: dict[str, str] = {}
        for stored in self.stored:
            reading = stored.source() or read_stored(stored, (parsed or {}).get(stored.digest))
            if isinstance(reading, Source):
                if any(texts.get(name, text) != text for name, text in reading.texts.items()):
                    reading = _renamed(reading, stored.digest[:8])
                texts.update(reading.texts)
            found[stored.digest] = reading
        return found

    def history(self, parsed: Mapping[str, Any] | None = None) -> History:
        readings = self.readings(parsed).values()
        sources = [reading for reading in readings if isinstance(reading, Source)]
        failed = [reading for reading in readings if isinstance(reading, Failure)]
        failures = [*failed, *self.failures]
        notices = [f"Not read: {str(failure).rstrip('.')}." for failure in failures[:MOST_NAMED]]
        if more := failures[MOST_NAMED:]:
            notices.append(f"Also not read: {len(more)} more of the files given.")
        with collector_paused():
            chronicle = link(
                self.patient,
                sources,
                date_order=self.date_order,
                retracted=self.retracted,
                notices=[*notices, *self.notices],
            )
        texts = {name: text for source in sources for name, text in source.texts.items()}
        return History(chronicle, texts, tuple(map(str, failed)))
