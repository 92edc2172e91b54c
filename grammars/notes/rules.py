"""Loads and checks the rules for reading text. A site's files add to the built-in ones."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from chronicle.core.errors import UsageError
from chronicle.core.model import Value
from chronicle.core.terms import Status
from chronicle.core.text import decode
from grammars import files

T = TypeVar("T")
REACH = 70  # characters searched for a phrase that must end at a given place

_REFERENCE = re.compile(r"%([a-z_]+)%")
_CHOICE = re.compile(r"\(([^()]*)\)")
_START, _END = r"(?:(?<!\w)|(?!\w))", r"(?:(?!\w)|(?<!\w))"


class Heading(Value):
    """The titles that open one kind of section."""

    titles: str = ""  # the whole heading, but for filler words
    words: str = ""  # enough anywhere in a heading
    extent: Literal["line", "list", "open"] = "open"


class Cue(Value):
    """Words that set the status of what follows them, or that only end another cue's scope."""

    phrases: str
    status: Status | None = None
    kinds: str = "PDTIA"  # the placeholders that it can apply to
    reach: int | None = None  # in tokens; otherwise to the end of the sentence
    until: tuple[str, ...] = ()  # the cues that end its scope


@dataclass(frozen=True)
class Phrase:
    """Alternative regular expressions for one idea, which never match part of a word."""

    source: str

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(f"{_START}(?:{self.source}){_END}")

    @cached_property
    def _ending(self) -> re.Pattern[str]:
        return re.compile(rf"{_START}(?:{self.source}) ?\Z")

    def within(self, text: str) -> re.Match[str] | None:
        return self.pattern.search(text)

    def whole(self, text: str) -> re.Match[str] | None:
        return self.pattern.fullmatch(text)

    def starts(self, text: str, at: int = 0) -> re.Match[str] | None:
        return self.pattern.match(text, at + text.startswith(" ", at))

    def ends(self, text: str, at: int | None = None) -> re.Match[str] | None:
        at = len(text) if at is None else at
        return self._ending.search(text, max(0, at - REACH), at)


def literals(phrases: str) -> list[str]:
    """Spell out "no (new|) signs of, denies": commas and line ends part phrases, and brackets hold choices."""
    found = []
    for phrase in re.split(r", |,?\n", phrases):
        choices = [part.split("|") if index % 2 else [part] for index, part in enumerate(_CHOICE.split(phrase))]
        found += [" ".join("".join(parts).replace("COMMA", ",").split()) for parts in product(*choices)]
    return [phrase for phrase in dict.fromkeys(found) if phrase]


def _load(path: Path, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_python(files.load_yaml(path))
    except ValidationError as error:
        fault = error.errors()[0]
        raise UsageError(f"{path}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error


@cache
def headings(site: str) -> list[tuple[str, Heading]]:
    paths = files.find("notes/sections*.yaml", site)
    return [entry for path in paths for entry in _load(path, dict[str, Heading]).items()]


@cache
def cues(site: str) -> dict[str, Cue]:
    found: dict[str, Cue] = {}
    for path in files.find("notes/cues*.yaml", site):
        for name, cue in _load(path, dict[str, Cue]).items():
            known = found.get(name)
            found[name] = known.model_copy(update={"phrases": f"{known.phrases}\n{cue.phrases}"}) if known else cue
        if unknown := {name for cue in found.values() for name in cue.until} - set(found):
            raise UsageError(f"{path}: until: no cue is named {min(unknown)}")
    return found


@cache
def phrases(site: str) -> dict[str, Phrase]:
    """An entry is "name: expression", with more expressions on indented lines. %name% stands for an earlier entry."""
    sources: dict[str, str] = {}
    for path in files.find("notes/phrases/*.txt", site):
        text = re.sub(r"(?m)^#.*", "", decode(path.read_bytes()))
        for entry in re.split(r"\n(?=\S)", text.strip()) if text.strip() else ():
            name, _, lines = entry.partition(":")
            try:
                written = "|".join(line.strip() for line in lines.strip().splitlines() if line.strip())
                source = _REFERENCE.sub(lambda reference: f"(?:{sources[reference[1]]})", written)
                if not path.is_relative_to(files.BUILT_IN):  # the built-in ones are compiled when first used
                    re.compile(source)
            except (KeyError, re.error) as error:
                raise UsageError(f"{path}: {name}: not a valid phrase: {error}") from error
            if not source:
                raise UsageError(f'{path}: {name}: write each entry as "name: regular expression"')
            sources[name] = f"{sources[name]}|{source}" if name in sources else source
    return {name: Phrase(source) for name, source in sources.items()}


@cache
def wordings(site: str) -> dict[str, list[str]]:
    """Verbs and turns of phrase that stand for a concept of the lexicon, by its name."""
    found: dict[str, list[str]] = {}
    for path in files.find("notes/wordings*.yaml", site):
        for name, forms in _load(path, dict[str, str]).items():
            found.setdefault(name, []).extend(literals(forms))
    return found
