"""One patient's rows into statements."""

import hashlib
from collections import Counter, defaultdict
from typing import Any

import orjson

from chronicle.core.dates import DateOrder, PartialDate
from chronicle.core.errors import UnreadableError
from chronicle.core.source import Slice, Source
from chronicle.core.statement import Statement
from extract.context import Context
from extract.fhir.converted import POINTER
from extract.fhir.entries import FILE, Entry
from extract.fhir.reading import source_of
from extract.tables.cells import meaning_of
from extract.tables.codes import icd_edition
from extract.tables.resources import BUILDERS, Setting, attributes_of
from extract.tables.rows import Fields

_DATES = ("date", "end", "recorded")
_DETAILS = frozenset({"status", "end", "side", "grade", "fractions", "dose", "dating"})
_TREATMENTS = {"drug": "MedicationStatement", "prescription": "MedicationRequest", "intervention": "Procedure"}


def read(slice: Slice, context: Context) -> Source:
    try:
        content = orjson.loads(slice.content)
    except orjson.JSONDecodeError as error:
        raise UnreadableError("its stored rows are damaged; ingest the table again") from error
    tables = content["tables"]
    is_open = any("|" in row.get(name, "") for table in tables for _, row in table["rows"] for name in _DATES)
    source = _source(tables, slice, context, context.date_order or "dmy")
    if is_open and not context.date_order:
        source = _under_either_order(source, _source(tables, slice, context, "mdy"))
    return source.model_copy(update={"order": content["order"] or source.order})


def _under_either_order(dmy: Source, mdy: Source) -> Source:
    """Linking chooses between the two readings, from the record as a whole."""
    first, second = ({(each.id, each.order): each for each in source.statements} for source in (dmy, mdy))
    statements = [each for key, each in first.items() if second.get(key) == each]
    for order, own, other in (("dmy", first, second), ("mdy", second, first)):
        differing = (each for key, each in own.items() if other.get(key) != each and each.order in (None, order))
        statements += [each.model_copy(update={"order": order}) for each in differing]
    dates = {document.name: document.date for document in mdy.documents}
    documents = (
        each.model_copy(update={"date_mdy": dates[each.name]}) if dates.get(each.name, each.date) != each.date else each
        for each in dmy.documents
    )
    return dmy.model_copy(update={"statements": tuple(statements), "documents": tuple(documents)})


def _id(row: Fields) -> str:
    """A row with no id is known by what it says, so sorting the table changes nothing."""
    return row.get("id") or hashlib.blake2b(orjson.dumps(row), digest_size=7).hexdigest()


def _setting(rows: list[Fields]) -> Setting:
    editions: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        if row["kind"] == "problem" and (edition := icd_edition(row.get("source_code") or row.get("code", ""))):
            editions[row.get("visit", "")][edition] += 1
    causes = {row["why"].casefold() for row in rows if "why" in row and row["kind"] in ("problem", "adverse event")}
    given = (row for row in rows if row["kind"] in _TREATMENTS and row.get("name", "").casefold() in causes)
    treatments = {
        row["name"].casefold(): f"{_TREATMENTS[row['kind']]}/{_id(row)}"
        for row in sorted(given, key=lambda row: row.get("date", ""), reverse=True)
    }
    return Setting(None, {visit: next(iter(c)) for visit, c in editions.items() if len(c) == 1}, treatments)


def _source(tables: list[dict[str, Any]], slice: Slice, context: Context, order: DateOrder) -> Source:
    setting = _setting([row for table in tables for _, row in table["rows"]])
    entries: list[Entry] = []
    uncounted: Counter[str] = Counter()
    changes: dict[str, tuple[Fields, dict[str, str]]] = {}
    seen, person = set(), slice.person
    for table in tables:
        entries.append(("", {"resourceType": FILE, "name": table["source"]}))
        setting.mark = table["mark"] or None
        for number, row in table["rows"]:
            kind, key = row["kind"], _id(row)
            if "status" in row and meaning_of("statuses", row["status"]) == "error":
                continue
            if kind.startswith("count "):
                uncounted[kind.removeprefix("count ")] += 1
            if kind not in BUILDERS or (kind, key) in seen:
                continue
            seen.add((kind, key))
            for name in _DATES:
                if "|" in row.get(name, ""):
                    row = row | {name: row[name].split("|")[order == "mdy"]}
            resource = BUILDERS[kind](row, setting) | {"id": key, POINTER: f"{table['place']}{number}"}
            if "visit" in row:
                resource["encounter"] = {"reference": f"Encounter/{row['visit']}"}
            entries.append(("", resource))
            if kind != "note" and "text" in row and len(row["text"].split()) > 1:
                remark = BUILDERS["note"]({name: row[name] for name in ("text", "date") if name in row}, setting)
                entries.append(("", remark | {"id": key, POINTER: resource[POINTER]}))
            if not _DETAILS.isdisjoint(row) or kind == "intervention":
                changes[f"{resource['resourceType']}/{key}"] = row, attributes_of(row, setting)
    source = source_of(entries, Slice(slice.name, slice.format, b"", person, slice.origin), context)
    statements = (_amended(each, *changes[each.id]) if each.id in changes else each for each in source.statements)
    uncounted.update(source.uncounted)
    return source.model_copy(update={"statements": tuple(statements), "uncounted": dict(sorted(uncounted.items()))})


def _amended(statement: Statement, row: Fields, attributes: dict[str, str]) -> Statement:
    """With the row's own status, which may be one that its kind of resource lacks."""
    update: dict[str, object] = {"attributes": statement.attributes | attributes} if attributes else {}
    status, state, action = [*(meaning_of("statuses", row.get("status", "")) or "-").split(), None, None][:3]
    if status != "-":
        update |= {"status": status, "state": "unknown", "action": None}
        if status in ("absent", "declined", "not_done", "family", "hypothetical") and not statement.recorded:
            update["recorded"] = statement.start
    elif state and statement.kind in ("problem", "allergy", "drug", "intervention"):
        treatment = statement.kind in ("drug", "intervention")
        if statement.kind != "intervention" or action != "complete":
            ended = "stopped" if treatment else "resolved"
            update |= {"state": state if state == "active" else ended, "action": action if treatment else None}
    start, end = PartialDate.parse(row.get("date")), PartialDate.parse(row.get("end"))
    if start and row.get("dating") == "by":
        update["start"] = start.with_basis("by")
    if start and end and end.before(start):  # linking tells this as a conflict
        update |= {"start": start, "end": end}
    return statement.model_copy(update=update) if update else statement
