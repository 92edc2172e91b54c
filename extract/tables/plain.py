"""The mapping that a plain event table's own headings imply."""

from collections.abc import Sequence
from functools import lru_cache

from extract.tables.cells import meaning_of
from grammars.concepts import lexicon
from grammars.mappings import Kind, Name, Table, plain_words
from grammars.naming import guess, name_of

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


@lru_cache(maxsize=16384)
def kind_of(name: str) -> str | None:
    """The kind of thing that a name is, where the row does not say."""
    known = lexicon().find(name) or guess(name)
    kinds = ("problem", "intervention", "investigation", "drug")
    named = (name_of(kind, name) for kind in kinds)
    kind = known.kind if known else next((each.kind for each in named if lexicon().get(each.name)), None)
    return {"assessment": "result", "encounter": "visit"}.get(kind or "", kind)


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

    offered = {
        name: [word for word in words.split() if word in headings] for name, words in plain_words().columns.items()
    }
    if sum(map(bool, offered.values())) < 2 or len(headings) < 2:
        return []
    # "Event" may hold kinds or names, and "Name" may be the event's or the patient's: the cells decide.
    kinds = [
        each for each in offered["kind"] if not cells(each) or share(each, True) >= 0.5 or each in ("kind", "eventkind")
    ]
    if "event" in kinds and offered["name"] == ["event"]:
        kinds.remove("event")
    offered["kind"] = kinds = sorted(kinds, key=lambda each: -share(each, True))[:1]
    names = [each for each in offered["name"] if each not in kinds]
    typed = {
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
    if (
        "name" in names
        and (len(names) > 1 or typed or offered["born"])
        and not share("name", False)
        and _is_a_person(headings, offered, sample)
    ):
        names.remove("name")
        offered["patient_name"].append("name")
    offered["name"] = sorted(names, key=lambda each: -round(share(each, False), 1)) if len(names) > 1 else names
    if (
        not offered["patient"]
        and "id" in headings
        and ((not names and not typed) or len(set(cells("id"))) < len(cells("id")))
    ):
        offered["patient"] = ["id"]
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
