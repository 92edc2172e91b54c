"""Files that come with records and are none: system files, licences, logs and style sheets."""

import re

from extract.inputs.file import File

_SYSTEM = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r", "_success", "dicomdir"}
_SUFFIXES = frozenset(
    ".log .xsl .xslt .xsd .css .js .ico .svg .lnk .url .ini .cfg .toml .yaml .yml .md5 .sha1 .sha256 .sig .crc .lock "
    ".tmp .py .sql .sh .bat .ttf .woff .woff2".split()
)
_NAMES = (
    r"(?:(?:bulk|data)[-_ ]?)?(?:licen[cs]es?|copying|copyright|notice|read[-_ ]?me|change[-_ ]?log|manifest|metadata"
    r"|checksums?|(?:md5|sha\d+)sums?|logo|key|data[-_ ]?dictionary|log"
    r"|(?:export|download|audit|error|job|run|extract)[-_ ]?(?:log|manifest|info))(?:[-_ .]?\d[-\dt_ .]*)?"
    r"|(?:licen[cs]e|readme)[-_.](?:mit|apache|odbl|cc|first)\b.*"
)


def hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM


def is_clutter(file: File) -> bool:
    """Going by its name. It is asked only of files whose content is no coded record."""
    return file.suffix in _SUFFIXES or re.fullmatch(_NAMES, file.stem) is not None
