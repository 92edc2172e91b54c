"""Bytes into text."""

from chronicle.core.errors import UnreadableError

# Left to choose among all code pages, the detector mistakes short Western letters for Asian ones.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None or "\x00" in str(match):
        raise UnreadableError("it is binary data, not text; save it as text, PDF or Word")
    return str(match)
