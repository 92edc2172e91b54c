"""A long document as sentences and chunks, without its repeated footers."""

import re
from collections import Counter
from collections.abc import Iterator

from neural.conversation.passages import Passage, Utterance

_LEAST_REPEATS = 3
_PAGE_EDGE = 2  # lines at the top and the bottom of a page
_PAGE_NUMBER = re.compile(r"\b(?:page|seite|strona|str\.)\s*\d+|^\W*\d+\W*$", re.I)
_LONGEST_SENTENCE = 80  # words
_BREAK = re.compile(
    r"(?<!\b[A-Za-z]\.)(?<!\b(?:Dr|dr|Mr|Ms|np|ok|ca|vs|Nr)\.)(?<!\b(?:Mrs|bzw|ggf|tzw|tgl)\.)(?<!\b\d\.)"
    r"(?<=[.?!])\s+(?=[^\d\s])|\n[ \t\r]*\n\s*|\n(?=[ \t]*(?:[-•*]|\d+\.) )|\f"
)


def without_footers(text: str) -> str:
    """Running headers and footers become spaces, so that every other word keeps its place in the text."""
    pages = [list(re.finditer(r"[^\n\f]*\S[^\n\f]*", page[0])) for page in _pages(text)]
    starts = [page.start() for page in _pages(text)]
    edges = [
        (start + line.start(), line[0])
        for start, lines in zip(starts, pages, strict=True)
        for place, line in enumerate(lines)
        # Without page breaks, only a page number tells a footer from a sentence that is rightly repeated.
        if (min(place, len(lines) - 1 - place) < _PAGE_EDGE if len(pages) > 1 else _PAGE_NUMBER.search(line[0]))
    ]
    counts = Counter(_shape(line) for _, line in edges)
    characters = list(text)
    for start, line in edges:
        if counts[_shape(line)] >= max(min(_LEAST_REPEATS, len(pages)) if len(pages) > 1 else 3, len(pages) / 2):
            characters[start : start + len(line)] = " " * len(line)
    return "".join(characters)


def _pages(text: str) -> list[re.Match[str]]:
    return list(re.finditer(r"[^\f]+", text))


def _shape(line: str) -> str:
    """The line apart from its page number. Other numbers count: two doses are not one footer."""
    return re.sub(r"\s\d+$", "", _PAGE_NUMBER.sub("", " ".join(line.split())))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    gaps = [gap for gap in _BREAK.finditer(text) if not text[gap.end() : gap.end() + 1].islower()]
    for end, following in [*(gap.span() for gap in gaps), (len(text), 0)]:
        words = list(re.compile(r"\S+").finditer(text, start, end))
        for first in range(0, len(words), _LONGEST_SENTENCE):
            yield words[first].start(), words[first : first + _LONGEST_SENTENCE][-1].end()
        start = following


def document_passages(source: str, text: str) -> list[Passage]:
    clean = without_footers(text)
    return [
        Passage((Utterance(source, "other", start, end, text[start:end], " ".join(clean[start:end].split())),))
        for start, end in _spans(clean)
    ]
