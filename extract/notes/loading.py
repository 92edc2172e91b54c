"""Importing medspaCy without the seconds that its unused dependencies cost."""

import sys
import warnings
from importlib import import_module

# spaCy and NLTK import these where they are installed, and do without them where they are not.
_OPTIONAL = ("torch", "sklearn", "scipy.stats")


def import_medspacy() -> None:
    hidden = [name for name in _OPTIONAL if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        with warnings.catch_warnings():  # importing medspaCy switches off every warning in the process
            import_module("medspacy")
            import_module("scispacy.abbreviation")
    finally:
        for name in hidden:
            del sys.modules[name]
