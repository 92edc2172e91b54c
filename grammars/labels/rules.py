"""Tables of patterns in lexicon/naming. A pattern is compiled only once a label holds one of its cues."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from chronicle.core.errors import UsageError
from grammars import entries, files


class Rule(NamedTuple):
    cues: tuple[str, ...]
    pattern: str
    result: str
    more: str
    path: Path

    @property
    def regex(self) -> re.Pattern[str]:
        return _compiled(self.pattern, self.path)


@cache
def _compiled(pattern: str, path: Path) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.IGNORECASE)
    except re.error as error:
        raise UsageError(f'{path}: "{pattern}" is not a valid pattern: {error}') from error


@cache
def _rules(table: str, site_folder: str) -> tuple[Rule, ...]:
    paths = reversed(files.find(f"lexicon/naming/{table}.txt", site_folder))
    return tuple(
        Rule(tuple(cue.strip() for cue in cues.split(",") if cue.strip()), pattern, result, more, path)
        for path in paths
        for cues, pattern, result, more in entries.rows(path, 4)
    )


def matches(table: str, label: str) -> Iterator[tuple[Rule, re.Match[str]]]:
    lower = label.lower()
    for rule in _rules(table, files.site()):
        if any(map(lower.__contains__, rule.cues)) and (found := rule.regex.search(label)):
            yield rule, found


def rewritten(table: str, label: str) -> str:
    """The label after every rule of the table in turn."""
    lower = label.lower()
    for rule in _rules(table, files.site()):
        if any(map(lower.__contains__, rule.cues)):
            label = " ".join(rule.regex.sub(rule.result, label).split()).strip(" ,;:-")
            lower = label.lower()
    return label


@cache
def _words(table: str, site_folder: str) -> dict[str, str]:
    paths = files.find(f"lexicon/naming/{table}.txt", site_folder)
    rows = [row for path in paths for row in entries.rows(path, 2)]
    return {word.strip().lower(): meaning for meaning, listed in rows for word in listed.split(";")}


def words(table: str) -> dict[str, str]:
    """A table of "meaning | word; word", by word in lower case."""
    return _words(table, files.site())
