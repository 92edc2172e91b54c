"""From a coded label, or a bare code, to a name in clinical English with the same meaning."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import cast, get_args

from chronicle.core.terms import Code, Status
from grammars import codes as code_tables
from grammars import files
from grammars.concepts import Concept, lexicon
from grammars.labels import rules
from grammars.labels.cancers import cancer
from grammars.labels.drugs import drug
from grammars.labels.forms import by_form
from grammars.labels.named import Named
from grammars.labels.tests import result, scan
from grammars.labels.wording import concepts_in, prose, without_side

__all__ = ["Named", "guess", "name_of"]

# The kinds that a record of each kind may turn out to hold, likeliest first.
_KINDS = {
    "problem": ("problem", "intervention", "death"),
    "intervention": ("intervention", "investigation", "encounter"),
    "drug": ("drug", "intervention"),
    "investigation": ("investigation", "assessment"),
    "assessment": ("assessment", "investigation"),
}
_PLAINEST = {"intervention": ("procedure",), "encounter": ("visit", "routine")}
_DEPENDENT = re.compile(
    r",| \(| (?:due to|caused by|secondary to|associated with|related to"
    r"|following|after|for|in(?! situ)|with|without|using|from|by) "
)
# Longer text is a comment, not a label, and patterns would be slow on it.
_LONGEST_LABEL = 300


def name_of(kind: str, label: str | None, codes: Sequence[Code] = ()) -> Named:
    named = _name_of(kind, label or "", tuple(codes), files.site())
    return replace(named, attributes=dict(named.attributes))


def guess(words: str) -> Named | None:
    """What words that the lexicon lacks must be, going by their form."""
    words = " ".join(words.split())
    if not words or len(words) > _LONGEST_LABEL:
        return None
    if named := cancer(words):
        return named
    named = by_form(words.split()[-1])
    return named.narrowed(prose(words)) if named and " " in words else named


@lru_cache(maxsize=20_000)
def _name_of(kind: str, label: str, codes: tuple[Code, ...], site_folder: str) -> Named:
    label = " ".join(label.replace("\u200b", "").split())
    if len(label) > _LONGEST_LABEL:
        label = label[:_LONGEST_LABEL].rsplit(" ", 1)[0] + "…"
    if not any(map(str.isalpha, label)) or (
        len(label) < 9 and label[-1].isdigit() and any(label == code.code for code in codes)
    ):
        label = ""
    vaccine = any(code_tables.system_name(code) == "CVX" for code in codes)
    named = _read(kind, label, vaccine) if label else None
    if named is None or not _understood(named):
        # A label in another language, or cut short for billing, says less than its code.
        obscure = named is None or not label.isascii() or label.isupper()
        titles = (code_tables.title(code, kind) if obscure else code_tables.listed_title(code) for code in codes)
        title = next(filter(None, titles), None)
        coded = _read(kind, title, vaccine) if title else None
        if coded and (named is None or not named.classes or (label.isupper() and _understood(coded))):
            named = coded
    if named is None:
        named = _unnamed(kind, codes)
    if (
        named.kind in ("problem", "drug")
        and not lexicon().get(named.name)
        and not named.status
        and "role" not in named.attributes
    ):
        named = named.classed(code_tables.chapter_classes(codes))
    return named.classed(["disorder"]) if named.kind == "problem" and not named.classes else named


def _understood(named: Named) -> bool:
    return bool(lexicon().get(named.name) or named.status or named.attributes)


def _unnamed(kind: str, codes: Sequence[Code]) -> Named:
    noun = {"intervention": "procedure", "investigation": "test", "allergy": "substance"}.get(kind, kind)
    code = next((code for code in codes if code.code.strip()), None)
    given = " ".join(f"{code_tables.system_name(code)} code {code.code}".split()) if code else ""
    return Named(kind, f"unnamed {noun} ({given})" if given else f"unnamed {noun}", ("unnamed",))


def _known(kind: str, label: str) -> Named | None:
    for one in _KINDS.get(kind, (kind,)):
        if concept := lexicon().find(label, one):
            return Named.of(concept).having(site=concept.site if concept.name.endswith("metastases") else None)
    return None


def _read(kind: str, label: str, vaccine: bool = False) -> Named:
    label = rules.rewritten("tags", label) or label
    if kind == "allergy":
        return _allergen(label)
    if not vaccine and (named := _known(kind, label)):
        return named
    if named := _framed(kind, label):
        return named
    if kind == "drug":
        return drug(label, vaccine=vaccine)
    label = rules.rewritten(kind if kind in ("problem", "encounter") else "procedure", label) or label
    if named := _known(kind, label):
        return named
    whole = _whole(kind, label)
    named = whole or _composed(kind, label) or _described(kind, label)
    if lexicon().get(named.name):
        return named
    rows = [rule.more for rule, _ in rules.matches("classes", label) if named.kind in rule.result.split()]
    added = [
        word for row in rows for word in row.split(", ") if not whole or word in ("social", "sensitive", "routine")
    ]
    named = named.classed(added)
    if "benign" in named.name and "cancer" in named.classes:
        named = replace(named, classes=("neoplasm",))
    return named if named.classes else named.classed(_PLAINEST.get(named.kind, ()))


def _framed(kind: str, label: str) -> Named | None:
    """A label that wraps another: "Family history of…", "Suspected…", "Allergy to…"."""
    for rule, found in rules.matches("frames", label):
        inner = found.groupdict().get("it")
        if kind not in rule.more.split() or not inner:
            continue
        if rule.result == "allergy":
            return _allergen(label)
        if rule.result in ("drug", "vaccine"):
            named = drug(inner, vaccine=rule.result == "vaccine")
            if lexicon().get(named.name) or "vaccine" in named.classes:
                return named
            continue
        named = _read(rule.result if rule.result in _KINDS else kind, inner)
        if rule.result in get_args(Status):
            named = replace(named, status=named.status or cast(Status, rule.result))
        relative = found.groupdict().get("relative")
        return named.having(
            role="history" if rule.result == "history" else None, relative=relative and relative.lower()
        )
    return None


def _allergen(label: str) -> Named:
    for rule, _ in rules.matches("none_known", label):
        return Named("allergy", rule.result, ("none known",), status="absent")
    kind = "intolerance" if "intoleran" in label.lower() else None
    substance = rules.rewritten("allergy", label) or label
    if concept := lexicon().find(substance, "allergy") or lexicon().find(substance, "drug"):
        return Named("allergy", concept.name, concept.classes if concept.kind == "allergy" else ()).having(type=kind)
    product = drug(substance)
    return Named("allergy", product.name if product.classes else prose(substance)).having(type=kind)


def _whole(kind: str, label: str) -> Named | None:
    """A label whose sort is plain from a few words, and which must not be taken apart: screening is no cancer."""
    for rule, found in rules.matches("whole", label):
        kinds, _, becomes = rule.result.partition(" > ")
        if kind in kinds.split():
            classes, _, name = rule.more.partition(" = ")
            name = found.expand(name) if name else label
            known = lexicon().get(name)
            return Named.of(known) if known else Named(becomes or kind, prose(name)).classed(classes.split(", "))
    return None


def _composed(kind: str, label: str) -> Named | None:
    if kind == "problem":
        return cancer(label) or _sited(kind, label)
    if kind in ("investigation", "assessment"):
        return scan(label) or result(label) or _sited(kind, label)
    if kind != "intervention":
        return None
    # A biopsy taken during an operation must not hide the operation.
    operation = re.search(r"(?:ectomy|otomy|resection|excision)\b.* (?:with|and) | (?:with|and) .*ectomy", label, re.I)
    return (None if operation else scan(label)) or _sited(kind, label)


def _sited(kind: str, label: str) -> Named | None:
    """A known thing with a side or a site: "Fracture of left ankle"."""
    label, side = without_side(label)
    if named := _known(kind, label):
        return named.having(laterality=side)
    parts = re.fullmatch(r"(.+?)(?: (?:of|to|in)|,) (?:the )?(.+)", label, re.I)
    head, where = (parts[1], parts[2]) if parts else label.rpartition(" ")[::-2]
    site = lexicon().find_site(where)
    if site is None or "metasta" in head.lower():
        return None
    if named := _known(kind, f"{site} {head}") or _known(kind, f"{head} of {site}"):
        return named.having(laterality=side)
    named = _known(kind, head)
    concept = lexicon().get(named.name) if named else None
    if named and concept and named.kind != "problem" and (concept.site or _is_major(concept)):
        return named.narrowed(named.name).having(laterality=side, site=None if site == concept.site else site)
    named = named or _described(kind, head)
    if parts is None or named.name in rules.words("after_site"):
        name = f"{prose(where)} {named.name}"
    else:
        name = f"{named.name} of the {prose(where)}"
    return named.narrowed(name).having(laterality=side)


def _is_major(treatment: Concept) -> bool:
    return "radiotherapy" in treatment.classes or treatment.salience > 7


def _described(kind: str, label: str) -> Named:
    """The label's own words, classed by what they are a case of: "acute viral pharyngitis" by "pharyngitis"."""
    name = prose(label) or label
    head = _DEPENDENT.split(name)[0]
    # English puts the noun that matters last, or just before "of": "cancer pain" is no cancer.
    words = head.partition(" of ")[0].split()
    for start in range(len(words)):
        ending = " ".join(words[start:])
        for one in _KINDS.get(kind, (kind,))[: 1 if kind == "problem" else 2]:
            if len(ending) > 3 and (concept := lexicon().find(ending, one)):
                named = Named.of(concept).narrowed(name)
                return (
                    replace(named, classes=("procedure",))
                    if one == "intervention" and "routine" in named.classes
                    else named
                )
    formed = by_form(words[-1]) if words else None
    if formed and formed.kind in _KINDS.get(kind, ()):
        return formed.narrowed(name)
    within = [concept for concept in concepts_in(head, kind) if {"cancer", "neoplasm"}.isdisjoint(concept.classes)]
    if within:
        return Named.of(within[0]).narrowed(name)
    # German nouns keep their capitals.
    return Named(kind, label if re.search("[äöüß]", label) else name)
