"""A CodeableConcept as a name, with the status that its words give it."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from chronicle.core.terms import Code, Status
from grammars.codes import listed_title
from grammars.concepts import lexicon
from grammars.labels.wording import sites_in, without_side
from grammars.naming import name_of
from grammars.records import rules

Coding = tuple[str, str, str | None]
_NO_CODE = ("NullFlavor", "data-absent-reason")
_LABEL_LIMIT = 300  # characters; what is longer is a note in the wrong field


@dataclass(frozen=True, slots=True, eq=False)  # terms are cached, so identity serves as a cheap key
class Term:
    kind: str
    name: str
    classes: tuple[str, ...] = ()
    attributes: tuple[tuple[str, str], ...] = ()
    codes: tuple[Code, ...] = ()
    label: str | None = None  # as recorded
    status: Status | None = None  # "suspected lung cancer"
    past: bool = False  # "history of breast cancer"
    known: bool = False  # the lexicon has it
    nothing: str | None = None  # "none known" or "no information", where the label names no event

    @property
    def phrase(self) -> str:
        side = dict(self.attributes).get("laterality")
        return f"{side} {self.name}" if side else self.name


def term_of(kind: str, concept: Any, site: str) -> Term:
    if type(concept) is list:
        concept = concept[0] if concept else None
    if not concept or isinstance(concept, str):
        return _term(kind, concept or None, (), site)
    codings = concept.get("coding") or ((concept,) if "code" in concept or "display" in concept else ())
    key = tuple([(coding.get("system", ""), coding.get("code", ""), coding.get("display")) for coding in codings])
    return _term(kind, concept.get("text"), key, site)


@lru_cache(maxsize=16384)
def _term(kind: str, text: str | None, codings: tuple[Coding, ...], site: str) -> Term:
    codings = tuple(coding for coding in codings if not coding[0].endswith(_NO_CODE))
    codes = tuple(Code(system=system, code=str(code)) for system, code, _ in codings if code)
    # Some systems put the name where the code should be.
    spelt = (code for system, code, display in codings if not display and _is_name(system, code))
    given = (text, *(display for _, _, display in codings), *spelt)
    labels = list(
        dict.fromkeys(" ".join(label.split())[:_LABEL_LIMIT] for label in given if label and label.strip("? "))
    )
    if nothing := _nothing(kind, labels, codes, site):
        return nothing
    readings = [_reading(kind, label, codes) for label in labels] or [_reading(kind, None, codes)]
    # The author's words come first, but a standard label that the lexicon knows beats a local one that it does not.
    best = next((reading for reading in readings if reading.known), readings[0])
    sides = {name: value for reading in readings for name, value in reading.attributes if name == "laterality"}
    return replace(
        best,
        attributes=tuple((sides | dict(best.attributes)).items()),
        status=next((reading.status for reading in readings if reading.status), None),
        past=any(reading.past for reading in readings),
    )


def _is_name(system: str, code: str) -> bool:
    return system.endswith("name") or (" " in code and code.replace(" ", "").isalpha())


def _nothing(kind: str, labels: list[str], codes: tuple[Code, ...], site: str) -> Term | None:
    table = rules(site)
    label = labels[0] if labels else None
    none_of = next((words for code in codes if (words := table.tables["none_known"].get(code.code))), None)
    blank = table.says("no information", label or (codes[0].code if codes else ""))
    if blank and not none_of:
        return Term(kind, "", codes=codes, label=label, nothing="no information")
    if none_of or (label and kind != "investigation" and table.says("none known", label)):
        name = none_of or _what_is_denied(kind, label or "")
        kind, classes = ("allergy", ("none known",)) if "allerg" in name else (kind, ("none known", "routine"))
        return Term(kind, name, classes, codes=codes, label=label, nothing="none known")
    if label and not codes and kind in ("drug", "intervention", "allergy") and table.says("empty list", label):
        return Term(kind, "", label=label, nothing="no information")
    return None


def _what_is_denied(kind: str, label: str) -> str:
    if kind == "allergy" or re.search(r"allerg|^nk[df]?a$", label, re.I):
        named = name_of("allergy", label)
        return named.name if "none known" in named.classes else "allergies"
    return {"problem": "problems", "drug": "medicines"}.get(kind, "procedures")


def _reading(kind: str, label: str | None, codes: tuple[Code, ...]) -> Term:
    if kind == "site":
        return _body_site(label or next(filter(None, map(listed_title, codes)), ""))
    named = name_of(kind, label, codes)
    known = lexicon().get(named.name) is not None
    past = named.attributes.get("role") == "history"
    return Term(
        named.kind, named.name, named.classes, tuple(named.attributes.items()), codes, label, named.status, past, known
    )


def _body_site(label: str) -> Term:
    words, side = without_side(label)
    found = {"laterality": side, "site": next(iter(sites_in(words)), None)}
    return Term("site", label, attributes=tuple((k, v) for k, v in found.items() if v), known=bool(found["site"]))
