"""Why a report says what it says: its selection and its trees."""

from chronicle.core.graph import Chronicle
from chronicle.core.report import Request
from nlg.plan.trees import outline
from nlg.render.text import printable
from nlg.reports.views import plan
from nlg.select import select


def explain(chronicle: Chronicle, request: Request) -> str:
    selection = select(chronicle, request)
    groups: dict[str, list[str]] = {"Spine": [], f"Within depth {request.depth}": [], "Left out": []}
    spine, related, rest = groups.values()
    for event in chronicle.events:
        rank = f"salience {selection.salience[event.id]}" if event.id in selection.salience else "outside the period"
        when = event.start.iso if event.start else "undated"
        line = f"  {event.name} [{event.id}]: {event.kind}, {event.status}, {when}, {rank}"
        distance = selection.distance.get(event.id)
        if distance:
            related.append(f"{line}, {distance} from [{selection.anchor[event.id]}]")
        else:
            (rest if distance is None else spine).append(line)
    lines = [line for title, found in groups.items() for line in (f"{title} ({len(found)})", *found, "")]
    for number, block in enumerate(plan(chronicle, request, selection), 1):
        place = ", ".join(part for part in (block.section, block.label) if part)
        lines += [f"Paragraph {number}{f' ({place})' if place else ''}", *outline(block.tree, depth=1), ""]
    return "\n".join(map(printable, lines))
