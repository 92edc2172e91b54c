"""Mapping a function over many items, in this process or on Dask workers."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from time import monotonic
from typing import Any, Protocol, TypeVar

from chronicle.core.errors import ChronicleError, UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")

TASK_SECONDS = 0.4  # long enough to hide the cost of a task, short enough to lose little with a worker
MOST_PER_TASK = 64
TASKS_PER_WORKER = 3  # in flight; this is what keeps memory from growing with the input


class Mapper(Protocol):
    def __call__(
        self, function: Callable[[Item], Result], items: Iterable[Item], lost: Callable[[Item], Result]
    ) -> Iterator[Result]:
        """Results in any order. `lost` gives the result for an item that kills every worker that tries it."""


def _here(
    function: Callable[[Item], Result], items: Iterable[Item], lost: Callable[[Item], Result]
) -> Iterator[Result]:
    return map(function, items)


class _Parcel:
    """Items in a wrapper that Dask does not look into: it would search a list for futures and log its contents."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items


def _task(function: Callable[[Any], Any], parcel: _Parcel) -> tuple[_Parcel | ChronicleError, float]:
    began = monotonic()
    try:
        return _Parcel([function(item) for item in parcel.items]), monotonic() - began
    except ChronicleError as error:
        return error, 0.0


def _on_workers(
    client: Any, function: Callable[[Item], Result], items: Iterable[Item], lost: Callable[[Item], Result]
) -> Iterator[Result]:
    from distributed import KilledWorker, as_completed

    waiting, running, size = iter(items), as_completed(loop=client.loop), 1
    sent: dict[Any, list[Item]] = {}
    room = TASKS_PER_WORKER * max(1, sum(client.nthreads().values()))

    def send(part: list[Item]) -> None:
        future = client.submit(_task, function, _Parcel(part), pure=False)
        sent[future] = part
        running.add(future)

    while True:
        while len(sent) < room and (part := list(islice(waiting, size))):
            send(part)
        if not sent:
            return
        future = next(running)
        part = sent.pop(future)
        try:
            results, seconds = future.result()
        except KilledWorker:
            if len(part) == 1:
                yield lost(part[0])
            else:
                for item in part:
                    send([item])
            continue
        except Exception as error:
            raise ChronicleError(
                f"the Dask cluster failed ({type(error).__name__}); check that it is up and that its workers have this"
                " version of Chronicle, then run this again to resume"
            ) from error
        if isinstance(results, ChronicleError):
            raise results
        size = max(1, min(MOST_PER_TASK, 2 * size, int(TASK_SECONDS * len(part) / max(seconds, 1e-3))))
        yield from results.items


@contextmanager
def pool(workers: int | None, scheduler: str | None) -> Iterator[Mapper]:
    """One worker is this process; None is one for each core."""
    workers = workers or os.cpu_count() or 1
    if workers == 1 and not scheduler:
        yield _here
        return
    try:
        from distributed import Client, LocalCluster
    except ImportError as error:
        raise UsageError(
            "parallel work needs Dask: install Chronicle with its `batch` extra, or use --workers 1"
        ) from error
    with ExitStack() as stack:
        cluster = scheduler or stack.enter_context(
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                scheduler_port=0,
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                # Any local user could otherwise connect, and run code on the workers.
                security=True,
                protocol="tls://",
                memory_limit=0,
                silence_logs=logging.CRITICAL,
            )
        )
        try:
            client = stack.enter_context(Client(cluster, set_as_default=False))
            client.wait_for_workers(1, timeout=60)
        except (OSError, TimeoutError, ValueError) as error:
            raise ChronicleError(f"{scheduler}: no Dask scheduler with a worker answers there") from error
        yield partial(_on_workers, client)
