"""Letters, reports and transcripts: plain text, PDF, Word, RTF and HTML."""

from extract.letters.conversion import text_of
from extract.letters.reader import opening, read, slices

__all__ = ["opening", "read", "slices", "text_of"]
