"""Letters, reports and transcripts: plain text, PDF, Word, RTF and HTML."""

from extract.letters.conversion import text_of
from extract.letters.reader import read, slices

__all__ = ["read", "slices", "text_of"]
