"""Mapping files, which say what the columns of a table mean. docs/tables.md describes them."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import yaml
from pydantic import Field, ValidationError, field_validator, model_validator

from chronicle.core.errors import UsageError
from chronicle.core.model import Value
from grammars import files

Name = Literal[
    "patient", "patient_name", "given", "family", "title", "sex", "born", "birth_year", "birth_month", "birth_day",
    "died", "identifier", "nhs_number", "kind", "id", "name", "code", "system", "source_code", "date", "end",
    "recorded", "dating", "status", "intent", "value", "value_code", "comparator", "unit", "low", "high", "flag",
    "category", "dose", "route", "frequency", "fractions", "side", "site", "histology", "stage", "tnm", "grade",
    "severity", "reaction", "relative", "reason", "why", "stop_reason", "about", "cause", "visit", "text",
]  # fmt: skip
Kind = Literal[
    "patient", "problem", "adverse event", "family history", "allergy", "investigation", "result", "stage",
    "intervention", "treatment", "drug", "prescription", "vaccine", "admission", "emergency", "visit", "death",
    "note", "finding",
]  # fmt: skip
# A source is a column, "column + column" to join some, or "column -> lookup.column".
LOOKUP = re.compile(r"(.+?) *-> *([^.]+)\.(.+)")


def plain(words: str) -> str:
    """A heading or a coded word without its case, spacing, punctuation or bracketed hint."""
    return re.sub(r"[\W_]", "", re.sub(r"(?<=\w)\s*[(\[].*", "", words.replace("#", "no")).casefold())


class Table(Value):
    file: str = "*"  # a pattern for the name of the file, without its ending, or of the sheet
    needs: tuple[str, ...] = ()  # columns by which the table is known; by default, the first source of every field
    columns: dict[Name, tuple[str, ...]] = Field(default_factory=dict)  # the first source with a value gives it
    constants: dict[Name, str] = Field(default_factory=dict)  # for rows in which no column gives one
    values: dict[Name, dict[str, str]] = Field(default_factory=dict)  # "*" stands for any other value
    count: str | None = None  # its rows are no events, and are counted under this plural noun
    skip: bool = False  # it only repeats other tables
    refuse: str | None = None  # why it cannot be read
    open_is_active: bool = True  # a problem or drug with an empty end goes on

    @field_validator("columns", mode="before")
    @classmethod
    def _listed(cls, columns: object) -> object:
        if not isinstance(columns, dict):
            return columns
        return {name: [sources] if isinstance(sources, str) else sources for name, sources in columns.items()}

    @model_validator(mode="after")
    def _recognisable(self) -> "Table":
        if not (self.needs or self.columns) or not all(self.columns.values()):
            raise ValueError("a table needs `columns` or `needs`, and a column for each field")
        return self


class Lookup(Value):
    key: str
    none: str = ""  # the key that stands for no entry
    needs: tuple[str, ...]


class Mapping(Value):
    name: str
    tables: tuple[Table, ...]
    lookups: dict[str, Lookup] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _lookups_exist(self) -> "Mapping":
        for source in (source for table in self.tables for sources in table.columns.values() for source in sources):
            if (found := LOOKUP.fullmatch(source)) and found[2] not in self.lookups:
                raise ValueError(f"there is no lookup called {found[2]}")
        return self


class PlainWords(Value):
    """What people call the columns, kinds and statuses of a plain event table."""

    columns: dict[Name, str]
    shapes: dict[Name, str]
    typed: dict[Kind, str]
    kinds: dict[Kind, str]
    statuses: dict[str, str]
    systems: dict[str, str]
    blanks: str
    ongoing: str


def _load(path: Path) -> object:
    try:
        # Every scalar stays text, so that a code keeps its zeros and "no" is a word.
        return yaml.load(path.read_bytes(), Loader=yaml.CBaseLoader)
    except (OSError, yaml.YAMLError) as error:
        raise UsageError(f"{path}: the mapping file cannot be read: {' '.join(str(error).split())}") from error


def _mapping(path: Path) -> Mapping:
    try:
        return Mapping.model_validate(_load(path))
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "its top"
        raise UsageError(f"{path}: not a mapping file, at {where}: {fault['msg']}; see docs/tables.md") from error


@cache
def _shipped(site_folder: str) -> list[Mapping]:
    return [_mapping(path) for path in reversed(files.find("mappings/*.yaml", site_folder))]


def mappings(own: Sequence[Path] = ()) -> list[Mapping]:
    """The user's first, then the site's, then the built-in ones."""
    return [*map(_mapping, own), *_shipped(files.site())]


@cache
def plain_words() -> PlainWords:
    return PlainWords.model_validate(_load(files.BUILT_IN / "tables.yaml"))
