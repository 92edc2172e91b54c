"""The sheet's HTML. Jinja2 escapes every value, and the script builds the rest from JSON as text nodes."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import orjson
from markupsafe import Markup

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.report import Report, Request
from nlg.render import captions
from nlg.render.sheet import plots, spine, timeline
from nlg.render.sheet.excerpts import Excerpts

ASSETS = Path(__file__).parent / "assets"
PLACES_IF_TOLD, PLACES_IF_NOT = 30, 4
GAPS = ("This record is incomplete", "Not read")  # notices that the reader needs before the text


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "caption": captions.caption,
        "period": captions.period_words,
        "status": captions.status_words,
    }
    return environment


def sheet(report: Report, chronicle: Chronicle, texts: Mapping[str, str], request: Request, *, whole: bool) -> Markup:
    """A `whole` sheet has figures, every event, and the words round each; any other, only what its text tells."""
    told = captions.told_events(report, chronicle)
    events = [event for event in chronicle.events if whole or event.id in told]
    omitted = defaultdict(list)
    for event_id in report.omitted_events if whole else ():
        omitted[chronicle.by_id[event_id].kind].append(chronicle.by_id[event_id])
    excerpts = Excerpts(chronicle, texts, context=whole)
    data = {
        "lanes": timeline.LANES,
        "since": request.since and timeline.day(request.since) - request.since.days // 2,
        "until": request.until and timeline.day(request.until) + request.until.days // 2,
        "events": [_event(event, chronicle, excerpts, told=event.id in told) for event in events],
        "conflicts": [
            [{"name": claim.value, "when": claim.where, **excerpts.of(claim.evidence, 4)} for claim in conflict.claims]
            for conflict in report.conflicts
        ],
    }
    html = templates().get_template("sheet.html")
    return Markup(
        html.render(
            report=report,
            whole=whole,
            gaps=[notice for notice in report.notices if notice.startswith(GAPS)],
            omitted=dict(sorted(omitted.items())),
            plots=plots.plots(events, told),
            plot_box=f"0 0 {plots.WIDTH} {plots.HEIGHT}",
            spine=spine.rows(chronicle, told & set(report.spine or told), told),
            # No "<" may stand in a script element, where it could end the element or open a comment.
            data=Markup(orjson.dumps(data).decode().replace("<", "\\u003c")),
        )
    )


def _event(event: Event, chronicle: Chronicle, excerpts: Excerpts, *, told: bool) -> dict[str, Any]:
    return {
        "id": event.id,
        "kind": event.kind,
        "name": captions.caption(event),
        "when": captions.period_words(event),
        "status": captions.status_words(event),
        "told": told,
        "mark": timeline.mark(event, chronicle),
        **excerpts.of(event.evidence, PLACES_IF_TOLD if told else PLACES_IF_NOT),
    }
