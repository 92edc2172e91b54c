"""Parsed grammar files and compiled patterns, kept between runs as Python keeps bytecode. No record text comes here."""

import hashlib
import marshal
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from platformdirs import user_cache_path


def remembered(source: bytes, make: Callable[[], Any]) -> Any:
    """What `make` gives, which must depend on `source` alone. A cache that cannot be used costs only time."""
    path = user_cache_path("chronicle") / f"{hashlib.sha256(source).hexdigest()[:32]}.{sys.implementation.cache_tag}"
    with suppress(OSError, ValueError, EOFError, TypeError):
        return marshal.loads(path.read_bytes())
    made = make()
    with suppress(OSError, ValueError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        content, unfinished = marshal.dumps(made), path.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(content)
        unfinished.replace(path)
    return made
