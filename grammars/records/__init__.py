"""Rules for reading coded records: statuses, negations and the observations that describe a cancer."""

import re
from functools import cache
from typing import Any, cast, get_args

from chronicle.core.errors import UsageError
from chronicle.core.terms import Action, State, Status
from grammars.files import find, load_yaml

Meaning = tuple[Status, State, Action | None]


class Rules:
    """The files in this folder, with a site's own entries laid over them."""

    def __init__(self, site_folder: str) -> None:
        self.tables: dict[str, Any] = {}
        for path in find("records/*.yaml", site_folder):
            for name, table in load_yaml(path).items():
                self.tables[name] = self.tables.get(name, {}) | table if isinstance(table, dict) else table
        self._statuses = {
            group: {code: _meaning(words) for code, words in codes.items()}
            for group, codes in self.tables["statuses"].items()
        }
        self.supporting = frozenset(self.tables["supporting"])

    def meaning(self, group: str, code: str) -> Meaning:
        codes = self._statuses[group]
        return codes.get(code) or codes["*"]

    def says(self, pattern: str, label: str) -> bool:
        return bool(re.search(self.tables["patterns"][pattern], label, re.I))

    def entry(self, table: str, label: str, codes: tuple[str, ...]) -> str | None:
        """The entry of `roles` or `markers` that has one of the codes or, failing that, fits the label."""
        entries: dict[str, dict[str, Any]] = self.tables[table]
        by_code = (name for name, entry in entries.items() if any(code in codes for code in entry.get("codes", ())))
        by_label = (name for name, entry in entries.items() if re.search(entry.get("label", "(?!)"), label, re.I))
        return next(by_code, None) or next(by_label, None)

    def told(self, role: str, value: str) -> str:
        wordings: dict[str, str] = self.tables["values"][role]
        return next((words for pattern, words in wordings.items() if re.search(pattern, value, re.I)), value)


def _meaning(words: list[Any]) -> Meaning:
    status, state, action = [*words, None][:3]
    if status not in get_args(Status) or state not in get_args(State) or action not in (None, *get_args(Action)):
        raise UsageError(f"grammar files under records/: {words} is not a status, a state and an action")
    return cast(Meaning, (status, state, action))


@cache
def rules(site_folder: str) -> Rules:
    return Rules(site_folder)
