"""The mapping that a plain event table's own headings imply."""

import re
from collections.abc import Sequence, Sized

from extract.tables.cells import meaning_of
from extract.tables.meaning import kind_of
from grammars.mappings import Kind, Name, Table, plain_words

_ENDINGS = ("", "name", "description", "desc")
_WHO: tuple[Name, ...] = ("patient", "nhs_number", "patient_name", "family", "given", "sex", "born", "died")
# The details that belong to each kind of thing, where one row names several.
_DETAILS = {
    "problem": "side site stage tnm histology grade severity code system",
    "allergy": "reaction",
    "drug": "dose unit route frequency intent stop_reason end status reason why",
    "intervention": "fractions intent",
    "treatment": "dose unit route frequency fractions intent stop_reason end status reason why",
    "result": "value unit low high flag",
}


def _typed(headings: list[str]) -> dict[Kind, list[tuple[str, str]]]:
    return {
        kind: found
        for kind, words in plain_words().typed.items()
        if (
            found := [
                (word, word + end)
                for word in words.split()
                for end in _ENDINGS
                if word + end in headings and word + end != "result"
            ]
        )
    }


def _offered(headings: list[str], typed: Sized) -> dict[Name, list[str]]:
    """The headings that each field might have, likeliest first."""
    words = plain_words()
    offered = {name: [word for word in each.split() if word in headings] for name, each in words.columns.items()}
    taken = {heading for found in offered.values() for heading in found}
    for name, shape in words.shapes.items():
        # Where a row names several things, an unfamiliar date may belong to any of them.
        if not offered[name] and (len(typed) < 2 or name not in ("date", "end")):
            offered[name] = [each for each in headings if each not in taken and re.fullmatch(shape, each)][:1]
    if offered["patient"] == ["id"] and offered["nhs_number"]:
        offered["patient"] = []
    return offered


def plain_tables(headings: list[str], sample: Sequence[list[str]]) -> list[Table]:
    """One table for each event in a row; none if these are not the headings of events or patients."""

    def cells(heading: str) -> list[str]:
        place = headings.index(heading)
        return [row[place].strip() for row in sample if len(row) > place and row[place].strip()]

    def share(heading: str, of_kinds: bool) -> float:
        values = cells(heading)[:30]
        return sum(bool(meaning_of("kinds", each) if of_kinds else kind_of(each)) for each in values) / max(
            len(values), 1
        )

    typed = _typed(headings)
    offered = _offered(headings, typed)
    if sum(map(bool, offered.values())) + bool(typed) < 2 or len(headings) < 2:
        return []
    # "Event" may hold kinds or names, and "Name" may be the event's or the patient's: the cells decide.
    kinds = [
        each for each in offered["kind"] if not cells(each) or share(each, True) >= 0.5 or each in ("kind", "eventkind")
    ]
    if "event" in kinds and offered["name"] == ["event"]:
        kinds.remove("event")
    offered["kind"] = kinds = sorted(kinds, key=lambda each: -share(each, True))[:1]
    names = [each for each in offered["name"] if each not in kinds]
    if (
        "name" in names
        and (len(names) > 1 or typed or offered["born"])
        and not share("name", False)
        and _is_a_person(headings, offered, sample)
    ):
        names.remove("name")
        offered["patient_name"].append("name")
    offered["name"] = sorted(names, key=lambda each: -round(share(each, False), 1)) if len(names) > 1 else names
    known = {each for found in offered.values() for each in found} | {
        each for found in typed.values() for _, each in found
    }
    if not any(offered[name] for name in _WHO[:4]) and any(each and each not in known for each in headings):
        return []  # a column that is not understood may be all that tells its patients apart
    columns = {name: found[:1] for name, found in offered.items() if found}
    if columns.get("patient") == columns.get("patient_name"):
        columns.pop("patient_name", None)
    return _tables(columns, typed, headings)


def _is_a_person(headings: list[str], offered: dict[Name, list[str]], sample: Sequence[list[str]]) -> bool:
    """Whether "Name" is the same on all of each patient's rows."""
    who = next((found[0] for name in ("patient", "nhs_number") if (found := offered[name])), "name")
    first, second = headings.index(who), headings.index("name")
    pairs = {(row[first], row[second].casefold()) for row in sample if len(row) > max(first, second)}
    return len(pairs) <= 1.2 * len({patient for patient, _ in pairs})


def _tables(
    columns: dict[Name, list[str]], typed: dict[Kind, list[tuple[str, str]]], headings: list[str]
) -> list[Table]:
    who = {name: columns[name] for name in _WHO if name in columns}
    named = bool({"patient", "nhs_number", "patient_name", "family"} & set(who))
    coded = {"system": columns["code"][0]} if "code" in columns and meaning_of("systems", columns["code"][0]) else {}
    if "name" in columns and ("kind" in columns or not typed):
        reason = (
            {"reason": [typed["problem"][0][1]]} if "problem" in typed and not {"reason", "why"} & set(columns) else {}
        )
        dated = "date" in columns or "recorded" in columns or (named and "kind" in columns)
        return [Table.model_validate({"columns": columns | reason, "constants": coded})] if dated else []
    tables = []
    for kind, found in typed.items():
        stem, heading = found[0]
        own = [
            each for each in (f"{stem}date", f"dateof{stem}", f"{stem}startdate", f"{stem}start") if each in headings
        ]
        own += [
            each for each in ("datediagnosed", "diagnosed", "diagnosisdate") if each in headings and kind == "problem"
        ]
        details = _DETAILS.get(kind, "").split()
        mine = {name: each for name, each in columns.items() if len(typed) == 1 or name in details} | who
        mine |= {"name": [heading]}
        mine.pop("kind", None)
        if ends := [each for each in (f"{stem}enddate", f"{stem}end", f"{stem}stopdate") if each in headings]:
            mine["end"] = ends
        if own or "date" in columns:
            # A diagnosis beside a dated treatment was known by then, but need not have begun then.
            mine["date" if own or len(typed) == 1 or kind != "problem" else "recorded"] = own or columns["date"]
        if named or "date" in mine:
            tables.append(Table.model_validate({"columns": mine, "constants": {"kind": kind} | coded}))
    if tables or not named:
        return tables
    if "date" in columns and ("code" in columns or "kind" in columns or "text" in columns):
        note = {} if "code" in columns or "kind" in columns else {"kind": "note"}
        return [Table.model_validate({"columns": columns, "constants": coded | note})]
    is_register = ("born" in who or "sex" in who) and "date" not in columns
    return [Table.model_validate({"columns": who, "constants": {"kind": "patient"}})] if is_register else []
