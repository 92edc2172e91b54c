"""A value on which the sources disagree is never stated alone."""

from chronicle.core.graph import Chronicle

_DISPUTABLE = ("stage", "tnm", "grade", "gleason", "size", "nodes", "margins", "marker:")


def with_both_values(chronicle: Chronicle) -> Chronicle:
    """The same Chronicle, with "IIB or IIIC" in place of a disputed stage, size, count or marker."""
    events = dict(chronicle.by_id)
    for conflict in chronicle.conflicts:
        values = list(dict.fromkeys(claim.value for claim in conflict.claims))
        for id in conflict.events if conflict.about.startswith(_DISPUTABLE) and len(values) > 1 else ():
            if id in events and events[id].attributes.get(conflict.about) in values:
                attributes = events[id].attributes | {conflict.about: " or ".join(values)}
                events[id] = events[id].model_copy(update={"attributes": attributes})
    if all(events[event.id] is event for event in chronicle.events):
        return chronicle
    # Not a copy, which would keep the old events in its caches.
    fields = {name: getattr(chronicle, name) for name in Chronicle.model_fields}
    fields["events"] = tuple(events.values())
    return Chronicle.model_construct(**fields)
