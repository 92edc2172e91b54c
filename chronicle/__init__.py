"""Short, traceable clinical histories from patient records.

    history = chronicle.read(["letters/"]).history()
    print(history.render(history.report(focus="interventions")).decode())

Names are imported on first use, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from chronicle.api.annotate import annotate as annotate
    from chronicle.api.batch import batch as batch
    from chronicle.api.history import History as History
    from chronicle.api.records import Records as Records
    from chronicle.api.records import read as read
    from chronicle.api.records import read_bytes as read_bytes
    from chronicle.api.store import Store as Store
    from chronicle.api.store import open_store as open_store
    from chronicle.core.errors import AmbiguousPatientError as AmbiguousPatientError
    from chronicle.core.errors import ChronicleError as ChronicleError
    from chronicle.core.errors import UnknownPatientError as UnknownPatientError
    from chronicle.core.errors import UsageError as UsageError
    from chronicle.core.event import Event as Event
    from chronicle.core.export.rdf import from_rdf as from_rdf
    from chronicle.core.graph import Chronicle as Chronicle
    from chronicle.core.person import Person as Person
    from chronicle.core.report import Report as Report

_HOMES = {
    "AmbiguousPatientError": "core.errors",
    "Chronicle": "core.graph",
    "ChronicleError": "core.errors",
    "Event": "core.event",
    "History": "api.history",
    "Person": "core.person",
    "Records": "api.records",
    "Report": "core.report",
    "Store": "api.store",
    "UnknownPatientError": "core.errors",
    "UsageError": "core.errors",
    "annotate": "api.annotate",
    "batch": "api.batch",
    "from_rdf": "core.export.rdf",
    "open_store": "api.store",
    "read": "api.records",
    "read_bytes": "api.records",
}


def __dir__() -> list[str]:
    return list(_HOMES)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'chronicle' has no attribute {name!r}")
        return getattr(import_module(f"chronicle.{_HOMES[name]}"), name)
