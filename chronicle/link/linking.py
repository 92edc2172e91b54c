"""The steps from one patient's sources to their Chronicle."""

from collections.abc import Collection, Sequence

from chronicle.core.dates import DateOrder
from chronicle.core.event import Relation
from chronicle.core.graph import Chronicle
from chronicle.core.person import Person
from chronicle.core.source import Source
from chronicle.link.claims import Wording
from chronicle.link.conflicts import find_conflicts
from chronicle.link.currency import close_lapsed
from chronicle.link.date_order import order_notice, person_under, settle_order
from chronicle.link.events import assign_ids, event_of
from chronicle.link.knowledge import knowledge
from chronicle.link.mentions import NEVER, gather
from chronicle.link.merging import merge
from chronicle.link.record import documents_of, period_of, uncounted_in, with_death
from chronicle.link.threads import Thread


def link(
    patient: Person,
    sources: Sequence[Source],
    *,
    date_order: DateOrder | None = None,
    retracted: Collection[str] = (),
    notices: Sequence[str] = (),
) -> Chronicle:
    """Merge what the sources say into events. Their order, and repeats among them, change nothing."""
    know = knowledge()
    order = date_order or settle_order(sources)
    mentions = gather(sources, order, retracted)
    documents = documents_of(sources, order)
    since, as_of = period_of(mentions, documents)
    threads, links = merge(mentions, know)
    close_lapsed(threads, links, as_of, know)
    threads.sort(key=_in_time_order)
    assign_ids(threads)
    patient = with_death(person_under(patient, order), threads)
    wording = Wording({document.name: document for document in documents})
    place = {thread: index for index, thread in enumerate(threads)}
    relations = (
        Relation(source=source.id, type=relation, target=target.id, basis=links[source, relation, target])
        for source, relation, target in sorted(links, key=lambda key: (place[key[0]], key[1], place[key[2]]))
    )
    told = sorted({notice for source in sources for notice in source.notices})
    return Chronicle(
        patient=patient,
        events=tuple(event_of(thread) for thread in threads),
        relations=tuple(relations),
        conflicts=tuple(find_conflicts(threads, links, patient.death_date, wording, know)),
        documents=tuple(documents),
        since=since,
        as_of=as_of,
        uncounted=uncounted_in(sources),
        notices=tuple(dict.fromkeys([*notices, *told, *([] if order else order_notice(sources))])),
    )


def _in_time_order(thread: Thread) -> tuple[int, int, str]:
    when = thread.start or thread.end or thread.last_confirmed
    # Within a day: the test, then what it found, then what was done about it.
    step = {"encounter": 0, "investigation": 1, "problem": 2, "death": 4}.get(thread.kind, 3)
    return when.middle.toordinal() if when else NEVER, step, thread.name
