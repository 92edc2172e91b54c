"""Printed pages back into text: running headers set aside, wrapped lines joined, paragraphs parted."""

import re
import unicodedata
from collections import Counter
from functools import cache
from itertools import pairwise

from extract.letters import dating
from extract.letters.fields import is_prose, lines_of
from extract.letters.identity import identities
from extract.letters.pdf import CELL_GAP, Page, Row
from grammars.concepts import Lexicon, lexicon

_PAGE_NUMBER = re.compile(
    r"(?i)\b(?:page|pg|p\.) ?\d+(?: ?(?:of|/) ?\d+)?|^[- ]*\d{1,3}(?: ?(?:of|/) ?\d{1,3})?[- ]*$|\(?continued\)?"
)
_OPENS = re.compile(
    r"[-•*·▪◦#\uf0b7\x7f]\s|\(?\d\d?[.)]\s|[A-Z][.)]\s|[A-Z][\w/&'() -]{0,40}:(?:\s|$)|[A-Z][A-Z /&-]+$|Dear "
)
_SENTENCE_END = (".", "!", "?", ":")
_UNFINISHED = re.compile(
    r"(?i)(?:,|\b(?:and|or|of|the|a|an|to|with|for|in|on|by|no|not|was|is|from|at|her|his|Dr|Mrs?))\Z"
)
_ENDING = re.compile(r"\w{0,2}(?:ing|ed|ion|ment|ly|ity|ive|ous|ance|ence|ical|ies|ent|ate)s?(?<!based)(?<!sided)")
_TABULAR = re.compile(rf"{CELL_GAP}| \| |\.{{4}}")
_EDGE_ROWS = 3


def text_of_pages(pages: list[Page]) -> str:
    documents: list[list[Page]] = []
    seen = None
    for page in (page for page in pages if page.rows):
        opening = _opening(page)
        if not documents or (opening and opening != seen):
            documents.append([])
            seen = opening
        documents[-1].append(page)
    return "\n\f".join(_document(pages) for pages in documents)


def _opening(page: Page) -> object:
    """What marks the first page of a document: a greeting, or the patient's details with a date."""
    lines = lines_of("\n".join(row.text for row in page.rows[:25]))
    blocks = identities(lines)
    head = dating.header_lines(lines, blocks[0].last if blocks else 0)
    if any(dating.GREETING.match(line.text) for line in head):
        return object()
    numbered = re.search(r"(?i)\bpage (?!1\b)\d", "\n".join(line.text for line in head))
    day = dating.own_date(dating.labelled_dates(head), "document")
    return (day, blocks[0].numbers[:1]) if blocks and day and not numbered else None


def _edges(page: Page) -> list[Row]:
    by_height = sorted(page.rows, key=lambda row: -row.base)
    top = [row for row in by_height[:_EDGE_ROWS] if row.base > 0.85 * page.height]
    return top + [row for row in by_height[-_EDGE_ROWS:] if row.base < 0.12 * page.height]


def _document(pages: list[Page]) -> str:
    def key(row: Row) -> tuple[str, int]:
        return _PAGE_NUMBER.sub("", row.text), round(row.base / 12)

    repeats = Counter(each for page in pages for each in {key(row) for row in _edges(page)})
    bodies = []
    above: list[str] = []
    below: list[str] = []
    for number, page in enumerate(pages):
        running = []
        for row in _edges(page):
            names = (
                number > 0 and row.base > page.height / 2 and not is_prose(row.text) and identities(lines_of(row.text))
            )
            if repeats[key(row)] > 1 or (_PAGE_NUMBER.search(row.text) and not is_prose(row.text)) or names:
                running.append(row)
                words = _PAGE_NUMBER.sub("", row.text).strip(" -|–")
                (above if number == 0 and row.base > page.height / 2 else below).append(words)
        bodies.append([row for row in page.rows if not any(row is each for each in running)])
    # They are kept, once, because they may be all that names the patient, or may name another.
    margins = [words for words in dict.fromkeys(below) if words and words not in above]
    text = "\n".join((*filter(None, above), _flowed(bodies), "", *margins)).strip()
    return re.sub("[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)


def _flowed(bodies: list[list[Row]]) -> str:
    rows = [row for body in bodies for row in body]
    if not rows:
        return ""
    steps = Counter(
        round(a.base - b.base) for body in bodies for a, b in pairwise(body) if a.base - b.base > 0.8 * a.height
    )
    leading = (
        min((step for step, count in steps.items() if count * 6 >= steps.total()), default=0) or 1.2 * rows[0].height
    )
    prose = [row for row in rows if CELL_GAP not in row.text and len(row.text) > 45] or rows
    margin, longest = max(row.right for row in prose), max(len(row.text) for row in prose)
    page_tops = {id(body[0]) for body in bodies if body}
    pieces = [rows[0].text]
    for above, row in pairwise(rows):
        step = leading if id(row) in page_tops else above.base - row.base
        if (
            step < 0
            and row.left > above.right
            and id(row) not in page_tops
            and -step < 4 * leading
            and len(above.text) < 45
        ):
            joint = " "  # the next cell of a table row whose last cell wrapped
        elif not 0 < step < 1.45 * max(leading, row.height):
            joint = "\n\n"
        else:
            joint = " " if _is_wrapped(above, row, margin, longest) else "\n"
        if joint != "\n\n" and (broken := re.search(r"(\w+)-\Z", above.text)) and row.text[0].isalnum():
            joint = ""
            pieces[-1] = pieces[-1] if _keeps_hyphen(broken[1], row.text) else pieces[-1][:-1]
        pieces += [joint, row.text]
    return "".join(pieces)


def _is_wrapped(above: Row, row: Row, margin: float, longest: int) -> bool:
    if _TABULAR.search(row.text) or abs(above.height - row.height) > 0.15 * row.height:
        return False
    # Text may have been wrapped to the page's width, or to so many characters before it was printed.
    wide = above.right + 0.3 * row.height + row.first_word > margin
    full = len(above.text) > 45 and (wide or len(above.text) + len(row.text.split()[0]) >= longest)
    if _UNFINISHED.search(above.text) and len(above.text) > 35 and not row.text.startswith(("- ", "• ")):
        return True
    if _OPENS.match(row.text):
        return (
            full and row.text.isupper() and above.text.isupper() and not row.text.endswith(":") and is_prose(above.text)
        )
    if above.text.endswith(_SENTENCE_END):
        return full and not row.text[0].isdigit()
    if full or not row.text[0].islower():
        return full
    return len(above.text) > max(45, 0.7 * longest) or (len(above.text) > 30 and is_prose(f"{above.text} {row.text}"))


@cache
def _vocabulary(words: Lexicon) -> frozenset[str]:
    return frozenset(word for term, _, _ in words.terms() for word in term.lower().split())


def _keeps_hyphen(left: str, below: str) -> bool:
    """Most hyphens at the end of a line were typed, since word processors break no words by default."""
    right, known = re.split(r"\W", below)[0], _vocabulary(lexicon())
    if f"{left}-{right}".lower() in known or not (left.isalpha() and right.islower()):
        return True
    return not ((left + right).lower() in known or _ENDING.fullmatch(right))
