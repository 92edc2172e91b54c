"""The periods and words that linking goes by, from grammars/linking.toml."""

import tomllib
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

from chronicle.core.errors import UsageError
from grammars.files import find


@dataclass(frozen=True, slots=True)
class Rules:
    days: dict[str, int]
    course_gap: dict[str, int]
    lapse: dict[str, int]
    episode_gap: dict[str, int]
    signs: dict[str, list[str]]
    words: dict[str, list[str]]


@cache
def rules_of(site_folder: str) -> Rules:
    tables: dict[str, dict[str, Any]] = {field.name: {} for field in fields(Rules)}
    for path in find("linking.toml", site_folder):
        try:
            read = tomllib.loads(path.read_text(encoding="utf-8"))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise UsageError(f"{path}: not valid TOML: {error}") from error
        for title, table in read.items():
            if title not in tables or not isinstance(table, dict):
                raise UsageError(f"{path}: unknown table {title}; use {', '.join(tables)}")
            for key, value in table.items():
                listed = title in ("words", "signs")
                if listed and not (isinstance(value, list) and all(isinstance(w, str) for w in value)):
                    raise UsageError(f"{path}: {title}.{key} must be a list of words")
                if not listed and not isinstance(value, int):
                    raise UsageError(f"{path}: {title}.{key} must be a whole number of days")
            tables[title].update(table)
    return Rules(**tables)
