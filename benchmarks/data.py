"""Where the public data is."""

import os
import sys
from pathlib import Path


def data_folder() -> Path:
    folder = Path(os.environ.get("CHRONICLE_DATA", "../shared/data"))
    if not folder.is_dir():
        sys.exit(f"{folder}: the public data is absent; set CHRONICLE_DATA to its folder")
    return folder
