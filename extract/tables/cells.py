"""Dates, numbers, ids and coded words as they stand in cells."""

import html
import re
import unicodedata
from datetime import date, timedelta
from functools import cache, lru_cache

from chronicle.core.dates import DateOrder, PartialDate
from grammars.mappings import plain, plain_words

_ISO = re.compile(r"((?:1[89]|2[0-2])\d\d-\d\d-\d\d)(?:[T ](\d\d:\d\d).*)?")
_TIME = re.compile(r"(?i)[\s,T]*(?:at )?\d\d?[:.]\d\d(?::[\d.]+)?\s*(?:[ap]\.?m\.?)?\s*(?:z|utc|gmt|[+-]\d\d:?\d\d)?\Z")
_AROUND = re.compile(
    r"(?i)on (?:(?:mon|tue|wed|thu|fri|sat|sun)\w*\.?,? )?(?:the |c\.? ?|~ ?|approx\w*\.? |about )?\.?"
)
_EXCEL_ZERO = date(1899, 12, 30)
NUMBER = re.compile(
    r"(?P<comparator>[<>]=?|[≤≥])?\s*(?P<number>[-+−]?[\d.,'\xa0\u202f ]*\d"
    r"(?:[eE][-+]?\d+)?)(?:\s*(?P<unit>[^\W\d_].*|[%°\[/{].*))?"
)
_ROUNDED_ID = re.compile(r"-?\d(?:[.,]\d+)?[eE]\+\d+")


@cache
def meanings(table: str) -> dict[str, str]:
    """A table of tables.yaml, from each word to what it means."""
    lists: dict[str, str] = getattr(plain_words(), table)
    return {word: meaning for meaning, words in reversed(lists.items()) for word in words.split()}


@lru_cache(maxsize=4096)
def meaning_of(table: str, words: str) -> str | None:
    word = plain(words)
    return meanings(table).get(word) or meanings(table).get(word.removesuffix("s"))


@cache
def blanks() -> frozenset[str]:
    # "Na" is sodium and "NA" is nothing, so that one is told by its case.
    words = plain_words().blanks.split()
    return frozenset({"", "NA", "NaN", "NaT", "None", *words, *(word.upper() for word in words)} - {"NAT"})


@lru_cache(maxsize=16384)
def tidy(name: str) -> str:
    """A name without the formatting that was pasted in with it."""
    name = re.sub(r"(?i)\x1b\[[\d;]*m|</?(?:b|i|u|em|strong|span|font|p|br)\b[^<>]{0,80}>|\*\*", "", name)
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", unicodedata.normalize("NFC", html.unescape(name))).split())


def identifier(cell: str) -> str | None:
    """An id as it was before a spreadsheet guarded or damaged it; None where its digits are lost."""
    cell = cell.strip()
    if cell.isalnum():
        return cell
    return None if _ROUNDED_ID.fullmatch(cell) else re.sub(r"""^(?:="(.*)"|'(.*)|(-?\d+)\.0)$""", r"\1\2\3", cell)


@lru_cache(maxsize=65536)
def day_of(cell: str) -> tuple[str, str, DateOrder | None, bool] | None:
    """A cell's date in ISO form under dmy and under mdy, the order that it proves, and whether its year is short."""
    if iso := _ISO.fullmatch(cell):
        moment = f"{iso[1]}T{iso[2]}" if iso[2] else iso[1]
        return (moment, moment, None, False) if PartialDate.parse(iso[1]) else None
    if re.fullmatch(r"[2-5]\d{4}(?:[.,]\d+)?", cell):
        serial = (_EXCEL_ZERO + timedelta(int(cell[:5]))).isoformat()
        return serial, serial, None, False
    if month := re.fullmatch(r"((?:19|20)\d\d)[-/](0[1-9]|1[0-2])", cell):
        return f"{month[1]}-{month[2]}", f"{month[1]}-{month[2]}", None, False
    from extract.times import find_dates, order_of

    words = re.sub(r"^(\d{8})\.0$", r"\1", cell.strip("'"))
    words = "on " + (_TIME.sub("", words) if ":" in words else words)[:60]
    words = re.sub(r"^on (\d{1,4})[ .] ?(\d\d?)[ .] ?(\d{2,4})\.?$", r"on \1/\2/\3", words)
    found = find_dates(words)
    if (
        len(found) != 1
        or found[0].type != "date"
        or not _AROUND.fullmatch(words[: found[0].start] + words[found[0].end :])
    ):
        return None
    dmy, mdy = (found[0].resolve(None, order)[0] for order in ("dmy", "mdy"))
    if not (dmy and mdy):
        return None
    return dmy.iso, mdy.iso, order_of(words), str(dmy.earliest.year) not in words


def decimal_mark(cell: str) -> str | None:
    """The decimal mark that a number proves: 9,4 does and 1,234 does not."""
    found = re.fullmatch(r"[<>=\s-]*(?:0([.,])\d+|[\d.,]*\d([.,])(?:\d\d?|\d{4,})|\d{1,3}[.,]\d{3}([.,])\d+)", cell)
    return found[found.lastindex or 0] if found else None


@lru_cache(maxsize=65536)
def number_of(written: str, mark: str | None) -> float | None:
    """None where it is no number, or where 1,234 could be either of two."""
    written = re.sub(r"['\xa0\u202f ](?=\d{3}\b)", "", written).replace("−", "-")
    own = decimal_mark(written)
    if own is None and mark is None and re.fullmatch(r"-?\d{1,3},\d{3}", written):
        return None
    mark = own or mark or "."
    try:
        value = float(written.replace("," if mark == "." else ".", "").replace(",", "."))
    except ValueError:
        return None
    return value if abs(value) < 1e300 else None
