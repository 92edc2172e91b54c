"""Tables: CSV, TSV and workbooks, as a plain list of events or through a mapping file."""

from extract.tables.reading import read
from extract.tables.slicing import slices

__all__ = ["read", "slices"]
