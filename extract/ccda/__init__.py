"""C-CDA documents and their forerunners (CCD, C32): coded entries, and narrative that has none."""

from extract.ccda.document import read, slices

__all__ = ["read", "slices"]
