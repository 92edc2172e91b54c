"""What holds for the record as a whole: its documents, the period that it covers, and a death."""

from collections import Counter
from collections.abc import Iterable, Sequence

from chronicle.core.dates import DateOrder, PartialDate
from chronicle.core.person import Person
from chronicle.core.source import Document, Source
from chronicle.link.date_order import document_under
from chronicle.link.mentions import Mention
from chronicle.link.threads import Thread


def documents_of(sources: Sequence[Source], order: DateOrder | None) -> list[Document]:
    """Once each, in time order."""
    documents = {document_under(document, order) for source in sources for document in source.documents}
    return sorted(documents, key=lambda d: (d.date is None, d.date.iso if d.date else "", d.name, d.type))


def uncounted_in(sources: Sequence[Source]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for _, _, each in {(source.origin, source.name, tuple(sorted(source.uncounted.items()))) for source in sources}:
        counts.update(dict(each))
    return dict(sorted(counts.items()))


def period_of(
    mentions: Iterable[Mention], documents: Sequence[Document]
) -> tuple[PartialDate | None, PartialDate | None]:
    """The first and last days on which something was written or done. What is still to come does not count."""
    dates = [document.date for document in documents if document.date]
    told: list[PartialDate] = []
    for mention in mentions:
        if mention.recorded:
            dates.append(mention.recorded)
        if mention.status != "occurred" and (mention.status != "ordered" or mention.recorded):
            continue
        into = told if mention.written else dates
        if mention.start and not (mention.recorded and mention.recorded.before(mention.start) and mention.written):
            into.append(mention.start)
        # The end of a prescription or of an allergy's validity may lie in the future; the end of a stay does not.
        if mention.end and (mention.kind in ("encounter", "intervention") or mention.said.state == "resolved"):
            into.append(mention.end)
    dates = dates or told
    if not dates:
        return None, None
    first = min(dates, key=lambda when: (when.latest, when.days))
    last = max(dates, key=lambda when: (when.earliest, -when.days))
    return first.with_basis("began"), last.with_basis("began")


def with_death(patient: Person, threads: Sequence[Thread]) -> Person:
    deaths = [thread for thread in threads if thread.kind == "death" and thread.status == "occurred"]
    deaths = [thread for thread in deaths if not all(mention.said.derived for mention in thread.mentions)]
    if not deaths:
        return patient
    dates = (thread.start for thread in deaths if thread.start and thread.start.basis in ("began", "relative"))
    return patient.model_copy(update={"deceased": True, "death_date": patient.death_date or next(dates, None)})
