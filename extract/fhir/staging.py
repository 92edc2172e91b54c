"""Stage groups and TNM categories, from the labels and codes that give them."""

import re

_NUMERALS = {"0": "0", "1": "I", "2": "II", "3": "III", "4": "IV"}
_GROUP = r"(?:^|\bstage:? *|: *)(?:y?[cp] ?)?(IV|I{1,3}|[0-4]) ?([A-D][1-3]?|is|S)?(?![\w.])"
_CATEGORY = (
    r"(?<![A-Za-z])(y?[cpr]?)([TNM])((?:[0-4]|is|[Xx]|a)(?:mi|[a-d]\d?)?(?:\((?:sn|i[+-]|m)\))?)(?=y?[cp]?[NM]|\W|$)"
)


def categories(value: str, prefix: str = "") -> dict[str, str]:
    """T, N and M, each with its prefix: {"T": "pT2"}."""
    apart = re.sub(r"(?<=[0-4Xx])(?=[cp]?[NM][0-3Xx])|(?<=[0-4][a-d])(?=p?[NM][0-3Xx])", " ", value)
    return {axis: f"{own or prefix}{axis}{rest}" for own, axis, rest in re.findall(_CATEGORY, apart)}


def stage_type(label: str) -> str:
    words = label.lower()
    return "pathological" if "patholog" in words else "clinical" if "clinical" in words else ""


def stage_attributes(value: str, about: str = "") -> dict[str, str]:
    """What a stage's value says; `about` is the name of the observation or the type of the stage."""
    found = {}
    if group := re.search(_GROUP, value.strip(), re.I):
        suffix = group[2] or ""
        found["stage"] = _NUMERALS.get(group[1], group[1].upper()) + (suffix if suffix == "is" else suffix.upper())
    if tnm := categories(value):
        found["tnm"] = " ".join(tnm.values())
    if not found and (other := re.search(r"\b(limited|extensive)\b|(dukes'? (?:stage )?[A-D]\d?)\b", value, re.I)):
        found["stage"] = other[1].lower() if other[1] else other[2]
    if found and (type := stage_type(f"{about} {value}")):
        found["stage_type"] = type
    if found and "figo" in f"{about} {value}".lower():
        found["stage_system"] = "FIGO"
    return found
