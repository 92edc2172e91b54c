"""Timing a call, and the time and memory of a whole process."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("chronicle"))


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # the peak of the largest process among it and its children


def median_seconds(call: Callable[[], object], times: int = 9) -> float:
    """After one call to warm up."""
    taken = []
    for _ in range(times + 1):
        began = time.perf_counter()
        call()
        taken.append(time.perf_counter() - began)
    return statistics.median(taken[1:])


def process(*command: object) -> Cost:
    began = time.perf_counter()
    child = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"failed with status {child.returncode}: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - began, usage.ru_maxrss / 1024)


def median_process(*command: object, times: int = 5) -> Cost:
    costs = [process(*command) for _ in range(times)]
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
