"""What a bare code means."""

import re
from collections.abc import Sequence
from functools import cache

from chronicle.core.terms import Code
from grammars import entries, files

_SYSTEMS = (
    ("snomed-requested", "mCODE"), ("loinc-requested", "mCODE"), ("snomed", "SNOMED CT"), ("loinc", "LOINC"),
    ("rxnorm", "RxNorm"), ("cvx", "CVX"), ("icd-10-pcs", "ICD-10-PCS"), ("procedure-icd10", "ICD-10-PCS"),
    ("cms.gov/medicare/coding/icd10", "ICD-10-PCS"), ("procedure-icd9", "ICD-9 procedure"), ("icd-10", "ICD-10"),
    ("icd10", "ICD-10"), ("icd-9", "ICD-9"), ("icd9", "ICD-9"), ("ndc", "NDC"), ("cpt", "CPT"), ("atc", "ATC"),
)  # fmt: skip


def system_name(code: Code) -> str:
    """The short name of the code's system; "" for a local one."""
    system = code.system.lower()
    return next((name for part, name in _SYSTEMS if part in system), "")


@cache
def _table(system: str, site_folder: str) -> dict[str, str]:
    stem = re.sub(r"\W+", "-", system.lower()) or "local"
    return {
        code: label
        for path in files.find(f"lexicon/codes/{stem}.txt", site_folder)
        for code, label in entries.rows(path, 2)
    }


def listed_title(code: Code) -> str | None:
    """The code's title in the lexicon's own tables, which cost next to nothing to open."""
    return _table(system_name(code), files.site()).get(code.code.strip())


def title(code: Code, kind: str) -> str | None:
    if listed := listed_title(code):
        return listed
    system, plain = system_name(code), code.code.strip().replace(".", "").upper()
    if system == "ICD-10" and kind != "intervention":
        return _icd10(plain)
    return None


def _icd10(code: str) -> str | None:
    import simple_icd_10_cm

    # National editions subdivide the same categories in their own ways.
    for length in range(len(code), 2, -1):
        if simple_icd_10_cm.is_category_or_subcategory(code[:length]):
            return str(simple_icd_10_cm.get_description(code[:length]))
    return None


@cache
def _chapters(site_folder: str) -> list[list[str]]:
    return [row for path in files.find("lexicon/codes/chapters.txt", site_folder) for row in entries.rows(path, 4)]


def chapter_classes(codes: Sequence[Code]) -> list[str]:
    """The classes of a problem that follow from where its ICD code stands."""
    for code in codes:
        system, plain = system_name(code), code.code.strip().replace(".", "").upper()
        for listed, first, last, classes in _chapters(files.site()) if system.startswith("ICD") else ():
            if listed == system and first <= plain and plain[: len(last)] <= last:
                return [word.strip() for word in classes.split(",")]
    return []
