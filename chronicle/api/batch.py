"""Reports for every patient of an export or store."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

from chronicle.api.dossier import Dossier
from chronicle.api.history import FORMATS
from chronicle.api.records import Records
from chronicle.api.workers import pool
from chronicle.core.errors import ChronicleError, UsageError
from chronicle.core.report import Request
from chronicle.core.source import Failure
from extract.context import EXTRACTOR_VERSION

Kind = Literal["report", "brief", "referral"]
SUFFIXES = dict(zip(FORMATS, ("txt", "md", "html", "json", "docx", "pdf", "fhir.json"), strict=True))
JOURNAL = ".chronicle-batch"
FAILURES = "_failures.txt"
_SAFE = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9-]{0,63}")


@dataclass
class Outcome:
    patients: int
    written: int = 0
    kept: int = 0  # already there from an earlier run, with the same sources and options
    failures: list[Failure] = field(default_factory=list)


@dataclass(frozen=True)
class _Job:
    dossier: Dossier
    name: str
    stamp: str


@dataclass(frozen=True)
class _Done:
    name: str
    stamp: str
    content: bytes | None
    failures: tuple[Failure, ...] = ()


def file_name(patient_id: str, format: str) -> str:
    """Safe on any system, and distinct for distinct ids even where file names ignore case."""
    if not _SAFE.fullmatch(patient_id):
        stem = re.sub(r"[^A-Za-z0-9]+", "-", patient_id).strip("-")[:48] or "patient"
        patient_id = f"{stem}_{hashlib.sha256(patient_id.encode()).hexdigest()[:10]}"
    return f"{patient_id}.{SUFFIXES[format]}"


def _write_one(kind: Kind, request: Request, format: str, cite: bool, job: _Job) -> _Done:
    try:
        history = job.dossier.history()
        report = history.report(**dict(request)) if kind == "report" else getattr(history, kind)()
        unread = tuple(Failure(job.name, f"written without {cause}") for cause in history.unread)
        return _Done(job.name, job.stamp, history.render(report, format, cite), unread)
    except UsageError:
        raise
    except Exception as error:  # one bad record never stops the rest; the message could quote the patient
        cause = str(error) if isinstance(error, ChronicleError) else f"failed inside Chronicle ({type(error).__name__})"
        return _Done(job.name, job.stamp, None, (Failure(job.name, cause),))


def _lost(job: _Job) -> _Done:
    return _Done(job.name, job.stamp, None, (Failure(job.name, "every worker that tried this patient died"),))


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _save(path: Path, content: bytes) -> None:
    """A file is there whole or not at all."""
    unfinished = path.with_name(".chronicle-unfinished")
    with open(unfinished, "wb", opener=_private) as file:
        file.write(content)
    unfinished.replace(path)


def batch(
    records: Records,
    out: str | os.PathLike[str],
    kind: Kind = "report",
    request: Request | None = None,
    format: str = "text",
    cite: bool = False,
    patient: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[Outcome], None] | None = None,
) -> Outcome:
    """Write one file for each patient into `out`. Run again, it writes only what is missing or out of date."""
    if format not in SUFFIXES:
        raise UsageError(f"format: '{format}' is unknown; choose from {', '.join(SUFFIXES)}")
    folder, request = Path(out), request or Request()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    journal = folder / JOURNAL
    stamps = dict(line.partition(" ")[::2] for line in journal.read_text().splitlines()) if journal.exists() else {}
    wanted = [records.find(patient).id or ""] if patient else records.patient_ids()
    outcome = Outcome(len(wanted), failures=list(records.failures))
    options = f"{EXTRACTOR_VERSION} {kind} {request.model_dump_json()} {cite}"

    def jobs() -> Iterator[_Job]:
        for patient_id in wanted:
            name, dossier = file_name(patient_id, format), records.dossier(patient_id)
            stamp = hashlib.sha256(f"{options} {dossier.fingerprint()}".encode()).hexdigest()[:16]
            if stamps.get(name) == stamp and (folder / name).exists():
                outcome.kept += 1
            else:
                yield _Job(dossier, name, stamp)

    with pool(workers, scheduler) as mapper, open(journal, "a", buffering=1, opener=_private) as lines:
        for done in mapper(partial(_write_one, kind, request, format, cite), jobs(), _lost):
            outcome.failures += done.failures
            if done.content is None:
                (folder / done.name).unlink(missing_ok=True)
            else:
                _save(folder / done.name, done.content)
                lines.write(f"\n{done.name} {'' if done.failures else done.stamp}")
                lines.flush()
                outcome.written += 1
            if progress:
                progress(outcome)
    if outcome.failures:
        _save(folder / FAILURES, "".join(sorted(f"{failure}\n" for failure in outcome.failures)).encode())
    else:
        (folder / FAILURES).unlink(missing_ok=True)
    return outcome
