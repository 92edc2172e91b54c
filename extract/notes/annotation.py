"""A document with its mentions, statuses and links: as JSON, or highlighted on a page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from chronicle.core.statement import Statement
from extract.context import Context
from extract.letters.header import header
from extract.notes.reading import read_note

Json = dict[str, Any]


def annotate(name: str, text: str, context: Context) -> Json:
    """A date that depends on an order of day and month which nothing settles is null."""
    found = header(text, name, context.date_order)
    source = read_note(found.document, text, replace(context, summariser=None), found.person, found.end, found.order)
    readings: dict[str, list[Statement]] = {}
    for statement in source.statements:
        readings.setdefault(statement.id, []).append(statement)
    ordered = sorted(readings.values(), key=lambda each: each[0].evidence[0].start or 0)
    index = {each[0].id: number for number, each in enumerate(ordered)}
    relations = [
        {"from": number, "type": link.type, "to": index[link.target]}
        for number, each in enumerate(ordered)
        for link in each[0].links
        if link.target in index
    ]
    return {"file": name, "mentions": [_mention(each) for each in ordered], "relations": relations}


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
