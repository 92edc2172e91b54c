"""Values that are held in memory for a limited time."""

import threading
from time import monotonic
from typing import Generic, TypeVar

from fastapi import HTTPException

T = TypeVar("T")


class Expiring(Generic[T]):
    """When it is full, the oldest value gives way; without `evict`, the new one is refused."""

    def __init__(self, capacity: int, *, evict: bool = True) -> None:
        self._capacity = capacity
        self._evict = evict
        self._held: dict[str, tuple[float, T]] = {}
        self._swept = monotonic()
        self._lock = threading.Lock()

    def add(self, key: str, value: T, seconds: float) -> bool:
        """False if the key is held already."""
        with self._lock:
            if self._find(key) is not None:
                return False
            if len(self._held) >= self._capacity:
                if not self._evict:
                    raise HTTPException(429, "too many requests are in progress; try again in a few minutes")
                del self._held[next(iter(self._held))]
            self._held[key] = (monotonic() + seconds, value)
            return True

    def get(self, key: str) -> T | None:
        with self._lock:
            return self._find(key)

    def take(self, key: str) -> T | None:
        with self._lock:
            value = self._find(key)
            self._held.pop(key, None)
            return value

    def _find(self, key: str) -> T | None:
        now = monotonic()
        if now - self._swept > 5:
            self._held = {each: entry for each, entry in self._held.items() if entry[0] > now}
            self._swept = now
        entry = self._held.get(key)
        return entry[1] if entry and entry[0] > now else None
