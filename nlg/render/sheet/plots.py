"""Small plots of the results that were measured more than once."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from chronicle.core.event import Event
from grammars.concepts import lexicon
from nlg.realise import dates
from nlg.realise.phrases import measure

MAX_PLOTS = 6
WIDTH, HEIGHT, MARGIN = 180, 40, 5
_NUMBER = re.compile(r"-?\d{1,12}(?:\.\d+)?")


@dataclass(frozen=True, slots=True)
class Plot:
    event: Event
    points: tuple[tuple[float, float], ...]
    first: str
    last: str
    span: str
    low: str
    high: str


def plots(events: Collection[Event], told: Collection[str]) -> list[Plot]:
    """Tumour markers first, then by salience, then what the text tells."""
    trends = [event for event in events if event.kind == "investigation" and event.real and event.occurrences]
    trends.sort(key=lambda e: ("tumour marker" not in e.classes, -_salience(e), e.id not in told, -len(e.occurrences)))
    return [plot for event in trends if (plot := _plot(event))][:MAX_PLOTS]


def _salience(event: Event) -> int:
    concept = lexicon().get(event.name)
    return concept.salience if concept else 0


def _plot(event: Event) -> Plot | None:
    results = [
        (each.date, each)
        for each in event.occurrences
        if each.date and _NUMBER.fullmatch(each.attributes.get("value", ""))
    ]
    # Values in two units do not belong on one axis, and the last value shown must be the latest.
    units = {each.attributes.get("unit") for _, each in results}
    if len({when.middle for when, _ in results}) < 2 or len(units) > 1 or results[-1][1] != event.occurrences[-1]:
        return None
    days = [when.middle.toordinal() for when, _ in results]
    values = [float(each.attributes["value"]) for _, each in results]
    # The axis spans at least a fifth of the values' size, so that noise does not look like a trend.
    middle = (max(values) + min(values)) / 2
    reach = max(max(values) - min(values), abs(middle) / 5) or 1
    first_day, length = min(days), max(days) - min(days)
    points = tuple(
        (
            round(MARGIN + (day - first_day) / length * (WIDTH - 2 * MARGIN), 1),
            round(HEIGHT / 2 - (value - middle) / reach * (HEIGHT - 2 * MARGIN), 1),
        )
        for day, value in zip(days, values, strict=True)
    )
    return Plot(
        event,
        points,
        first=measure(results[0][1].attributes, unit=False),
        last=measure(results[-1][1].attributes),
        span=dates.span(results[0][0].with_basis("began"), results[-1][0].with_basis("began")),
        low=measure(results[values.index(min(values))][1].attributes, unit=False),
        high=measure(results[values.index(max(values))][1].attributes, unit=False),
    )
