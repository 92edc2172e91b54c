"""What the English and the clinical grammar share: checked entries, and conditions on features."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

from chronicle.core.errors import UsageError
from grammars.files import BUILT_IN, find, load_yaml


@dataclass(frozen=True, slots=True)
class Condition:
    """A rule's `when`: each term must hold. A term is a feature, "A|B" or "not A|B"."""

    needed: tuple[frozenset[str], ...]
    barred: frozenset[str]

    @staticmethod
    def of(terms: Sequence[object]) -> "Condition":
        words = [str(term) for term in terms]
        needed = tuple(frozenset(word.split("|")) for word in words if not word.startswith("not "))
        barred = frozenset(part for word in words if word.startswith("not ") for part in word[4:].split("|"))
        return Condition(needed, barred)

    def holds(self, features: frozenset[str]) -> bool:
        return features.isdisjoint(self.barred) and not any(map(features.isdisjoint, self.needed))


class Conditional(Protocol):
    @property
    def when(self) -> Condition: ...


Rule = TypeVar("Rule", bound=Conditional)


def first(rules: Iterable[Rule], features: frozenset[str]) -> Rule | None:
    return next((rule for rule in rules if rule.when.holds(features)), None)


def tested(rules: Iterable[Conditional]) -> frozenset[str]:
    """Every feature that one of the rules asks about."""
    return frozenset().union(*(terms for rule in rules for terms in (*rule.when.needed, rule.when.barred)))


@dataclass(frozen=True, slots=True)
class Entry:
    """One rule as it was written, and where."""

    place: str
    fields: dict[str, Any]

    def fault(self, cause: str) -> UsageError:
        return UsageError(f"{self.place}: {cause}")

    def checked(self, required: dict[str, type], optional: dict[str, type]) -> dict[str, Any]:
        allowed = required | optional
        for name, value in self.fields.items():
            if name not in allowed:
                raise self.fault(f"unknown field {name!r}; the fields are {', '.join(allowed)}")
            if not isinstance(value, allowed[name]):
                raise self.fault(f"{name!r} must be of type {allowed[name].__name__}")
        for name in required:
            if name not in self.fields:
                raise self.fault(f"{name!r} is missing")
        return self.fields

    def choice(self, name: str, *allowed: str) -> str:
        """The field's value, which defaults to the first that is allowed."""
        value: str = self.fields.get(name, allowed[0])
        if value not in allowed:
            raise self.fault(f"{name!r} must be one of {', '.join(allowed)}")
        return value


def entries(folder: str, site_folder: str, lists: Sequence[str]) -> dict[str, list[Entry]]:
    """Each named list from every file of a grammar. A site's entries come first, so that they win."""
    found: dict[str, list[Entry]] = {name: [] for name in lists}
    for path in sorted(find(f"{folder}/*.yaml", site_folder), key=lambda path: path.is_relative_to(BUILT_IN)):
        for name, entry in _read(path, lists):
            found[name].append(entry)
    return found


def _read(path: Path, lists: Sequence[str]) -> Iterator[tuple[str, Entry]]:
    content = load_yaml(path) or {}
    if not isinstance(content, dict):
        raise UsageError(f"{path}: expected named lists: {', '.join(lists)}")
    for name, items in content.items():
        if name not in lists:
            raise UsageError(f"{path}: unknown list {name!r}; the lists are {', '.join(lists)}")
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise UsageError(f"{path}: {name!r} must be a list of rules, each with named fields")
        for number, item in enumerate(items, 1):
            yield name, Entry(f"{path}, {name} rule {number}", item)
