"""A document with its mentions, statuses and links: as JSON, or highlighted on a page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from chronicle.core.statement import Statement
from chronicle.core.terms import REAL
from extract.context import Context
from extract.letters.header import header
from extract.notes.reading import read_mentions, read_note
from extract.notes.statements import statements

Json = dict[str, Any]


def annotate(name: str, text: str, context: Context) -> Json:
    """A date that depends on an order of day and month which nothing settles is null."""
    found = header(text, name, context.date_order)
    source = read_note(found.document, text, replace(context, summariser=None), found.person, found.end, found.order)
    readings: dict[str, list[Statement]] = {}
    for statement in source.statements:
        readings.setdefault(statement.id, []).append(statement)
    told = [_mention(each) | {"told": True} for each in readings.values()]
    index = dict(zip(readings, told, strict=True))
    linked = [(index[s.id], link, index.get(link.target)) for s in source.statements for link in s.links]

    # A second reading adds what is too vague or doubtful for a history: "alert", "examination", "weight".
    order = context.date_order or found.order or source.order
    note = read_mentions(found.document, text, context, found.person, found.end, order or "dmy", everything=True)
    rest = statements(note, name, text, everything=True)
    owners = {at: mention for mention in reversed(told) for at in range(mention["start"], mention["end"])}
    others: dict[str, Json] = {}
    for statement in rest:
        mention: Json = _mention([statement]) | {"told": False} | ({} if order else {"date": None, "end_date": None})
        same = next((owners[at] for at in range(mention["start"], mention["end"]) if at in owners), None)
        others[statement.id] = same or mention
    for statement in rest:
        for link in statement.links:
            first, second = others[statement.id], others[link.target]
            if not (first["told"] and second["told"] and first["status"] in REAL and second["status"] in REAL):
                linked.append((first, link, second))

    mentions = sorted([*told, *(one for one in others.values() if not one["told"])], key=lambda one: one["start"])
    places = {id(mention): number for number, mention in enumerate(mentions)}
    relations = {
        (places[id(first)], link.type, places[id(second)]): "inferred" if link.inferred else "stated"
        for first, link, second in reversed(linked)
        if second and first is not second
    }
    listed = [{"from": a, "type": type, "to": b, "basis": basis} for (a, type, b), basis in sorted(relations.items())]
    return {"file": name, "mentions": mentions, "relations": listed}


def _mention(readings: list[Statement]) -> Json:
    def agreed(dates: set[str | None]) -> str | None:
        return dates.pop() if len(dates) == 1 else None

    # Where the two orders disagree on whether it has happened, say the less.
    statement = min(readings, key=lambda one: one.status == "occurred")
    place, dated = statement.evidence[0], statement.start or statement.end
    return {
        "start": place.start,
        "end": place.end,
        "text": place.quote,
        "kind": statement.kind,
        "name": statement.name,
        "status": statement.status,
        "date": agreed({when.iso if (when := one.start or one.end) else None for one in readings}),
        "date_basis": dated.basis if dated else None,
        "end_date": agreed({one.end.iso if one.end else None for one in readings}),
        "action": statement.action,
        "attributes": statement.attributes,
    }


def page(annotations: Sequence[Json], texts: Sequence[str]) -> str:
    """One page for all the documents. It loads nothing and runs no script."""
    from jinja2 import Environment

    template = Environment(autoescape=True).from_string(Path(__file__).with_name("annotation.html").read_text("utf-8"))
    documents = [
        {**annotation, "pieces": _pieces(text, annotation["mentions"]), "links": _links(annotation)}
        for annotation, text in zip(annotations, texts, strict=True)
    ]
    return template.render(documents=documents) + "\n"


def _pieces(text: str, mentions: list[Json]) -> list[tuple[str, int | None]]:
    """The text in order, each piece with the number of its mention."""
    pieces: list[tuple[str, int | None]] = []
    done = 0
    for number, mention in enumerate(mentions):
        start = max(done, mention["start"])
        pieces += [(text[done:start], None), (text[start : mention["end"]], number)]
        done = max(done, mention["end"])
    return [*pieces, (text[done:], None)]


def _links(annotation: Json) -> dict[int, list[Json]]:
    links: dict[int, list[Json]] = {}
    for relation in annotation["relations"]:
        links.setdefault(relation["from"], []).append(relation)
    return links
