"""The system of a code that comes without one, going by its shape."""

import re

from extract.tables.cells import meaning_of

_ICD10 = re.compile(r"[A-Z]\d[\dAB](?:\.?[\dA-Z]{1,4})?")
_ICD9 = re.compile(r"(?:\d{3}|V\d\d)(?:\.?\d\d?)?|E[089]\d\d(?:\.?\d)?")
_SHAPES = {
    "intervention": {
        r"\d\d\.?\d\d?": "icd9proc", r"\d{5}|[A-Z]\d{4}": "cpt", r"\d{6,18}": "snomed", r"[\dA-Z]{7}": "icd10pcs",
    },
    "drug": {r"\d{11}|\d{4,5}-\d{3,4}-\d\d?": "ndc", r"[A-Z]\d\d[A-Z]{2}\d\d": "atc"},
    "result": {r"\d{1,6}-\d": "loinc"},
    "problem": {r"\d{6,18}": "snomed"},
}  # fmt: skip


def looks_coded(words: str) -> bool:
    """Whether a name is really an ICD code. "B12" is a vitamin."""
    return bool(_ICD10.fullmatch(words.upper()) and words.upper() != "B12") or bool(
        "." in words and _ICD9.fullmatch(words)
    )


def icd_edition(code: str) -> str | None:
    """None where it is no ICD code, and "" where both editions have its shape, as with E876 and V103."""
    ten, nine = _ICD10.fullmatch(code.upper()), _ICD9.fullmatch(code.upper())
    return "" if ten and nine else "icd10" if ten else "icd9" if nine else None


def system_of(given: str, code: str, family: str, edition: str | None = None) -> str:
    """`family` is problem, intervention, drug or result; `edition` is the ICD edition of the codes recorded with it."""
    system = meaning_of("systems", given) or given
    if family == "intervention" and "/sid/icd-" in system and system.endswith("-cm"):
        return meaning_of("systems", "icd10pcs" if "10" in system else "icd9proc") or system
    if system:
        return system
    name = icd_edition(code) if family == "problem" else None
    if name == "":
        name = edition or ("icd9" if code[0] in "Vv" or (len(code) > 4 and code[1] != "0") else "icd10")
    name = name or next((name for shape, name in _SHAPES[family].items() if re.fullmatch(shape, code)), "")
    return meaning_of("systems", name) or ""
