"""Limits on input, well above real records. docs/formats.md states them."""

MB = 1 << 20

WHOLE_FILE = 512 * MB  # a file that must be held in memory; NDJSON and CSV are streamed, and have no limit
DOCUMENT_FILE = 128 * MB
DOCUMENT_CHARACTERS = 5_000_000
DOCUMENT_PAGES = 2_000
WORKBOOK_EXPANDED = 1024 * MB
WORKBOOK_CELLS = 20_000_000
PATIENT_ROWS = 300_000
TABLE_COLUMNS = 2_000
TABLE_LINE = 8 * MB
ARCHIVE_DEPTH = 3
ARCHIVE_MEMBERS = 200_000
EXPANSION_RATIO = 200  # text packs to a tenth and repetitive NDJSON to a fiftieth; a bomb packs to a thousandth
EXPANSION_FLOOR = 32 * MB


def allowance(packed: int) -> int:
    """How many bytes an archive of this size may expand to, with every archive inside it."""
    return max(EXPANSION_FLOOR, packed * EXPANSION_RATIO)
