"""Where grammar files are found: in this package, then in a site's own folder."""

import os
from pathlib import Path
from typing import Any

from chronicle.core.errors import UsageError
from grammars.cache import remembered

SITE_VARIABLE = "CHRONICLE_GRAMMARS"
BUILT_IN = Path(__file__).parent


def site() -> str:
    """The site's folder, or "". Whatever caches grammar data keys its cache on this."""
    return os.environ.get(SITE_VARIABLE, "")


def find(pattern: str, site_folder: str) -> list[Path]:
    """The files that match, such as "lexicon/*.txt": the built-in ones first, so that a site's win."""
    if site_folder and not Path(site_folder).is_dir():
        raise UsageError(f"{site_folder}: no such folder of grammar files; check --grammars and {SITE_VARIABLE}")
    folders = [BUILT_IN, Path(site_folder)] if site_folder else [BUILT_IN]
    return [path for folder in folders for path in sorted(folder.glob(pattern))]


def load_yaml(path: Path) -> Any:
    source = path.read_bytes()
    return remembered(source, lambda: _parsed(path, source))


def _parsed(path: Path, source: bytes) -> Any:
    import yaml

    try:
        return yaml.load(source, Loader=yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise UsageError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from error
