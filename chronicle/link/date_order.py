"""Day first or month first: what the record as a whole says, and what holds when it does not say."""

from collections import Counter
from collections.abc import Sequence

from chronicle.core.dates import DateOrder, PartialDate
from chronicle.core.person import Person
from chronicle.core.source import Document, Source
from chronicle.core.statement import Statement

ORDERS: tuple[DateOrder, DateOrder] = ("dmy", "mdy")
NAMED_DOCUMENTS = 5


def settle_order(sources: Sequence[Source]) -> DateOrder | None:
    """The order that the record's own dates prove, if they all prove the same."""
    proofs = {source.order for source in sources if source.order} | _by_birth_date(sources)
    if proofs:
        return proofs.pop() if len(proofs) == 1 else None
    # Under the wrong order, letters tell of things that happened after they were written.
    impossible = Counter(
        statement.order
        for statement in {(s.id, s.order): s for source in sources for s in source.statements if s.order}.values()
        if statement.status == "occurred"
        and statement.start
        and statement.recorded
        and statement.recorded.before(statement.start)
    )
    return next((order for order, other in (ORDERS, ORDERS[::-1]) if impossible[other] > 1 > impossible[order]), None)


def _by_birth_date(sources: Sequence[Source]) -> set[DateOrder]:
    people = [source.person for source in sources if source.person and source.person.birth_date]
    known = {person.birth_date.iso for person in people if person.birth_date and not person.birth_date_mdy}
    return {
        order
        for person in people
        if person.birth_date and person.birth_date_mdy and person.birth_date != person.birth_date_mdy
        for order, reading in zip(ORDERS, (person.birth_date, person.birth_date_mdy), strict=True)
        if reading.iso in known
    }


def agreed(one: PartialDate | None, other: PartialDate | None) -> PartialDate | None:
    """A date only as precise as both of its readings."""
    if one is None or other is None or one == other:
        return one if one == other else None
    earliest, latest = min(one.earliest, other.earliest), max(one.latest, other.latest)
    if earliest.year != latest.year:
        return None
    if earliest.month == latest.month:
        return PartialDate.of(earliest.year, earliest.month, basis=one.basis)
    return PartialDate(earliest=earliest, latest=latest, precision="year", basis=one.basis)


def _read(dmy: PartialDate | None, mdy: PartialDate | None, order: DateOrder | None) -> PartialDate | None:
    if mdy is None or order == "dmy":
        return dmy
    return mdy if order == "mdy" else agreed(dmy, mdy)


def person_under(person: Person, order: DateOrder | None) -> Person:
    if person.birth_date_mdy is None:
        return person
    birth_date = _read(person.birth_date, person.birth_date_mdy, order)
    return person.model_copy(update={"birth_date": birth_date, "birth_date_mdy": None})


def document_under(document: Document, order: DateOrder | None) -> Document:
    if document.date_mdy is None:
        return document
    return document.model_copy(update={"date": _read(document.date, document.date_mdy, order), "date_mdy": None})


def statements_under(statements: Sequence[Statement], order: DateOrder | None) -> list[Statement]:
    if order:
        return [statement for statement in statements if statement.order in (None, order)]
    readings = {(statement.id, statement.order): statement for statement in statements if statement.order}
    kept = [statement for statement in statements if not statement.order]
    for (name, reading), statement in readings.items():
        twin = readings.get((name, "mdy" if reading == "dmy" else "dmy"))
        if twin is None:
            kept.append(statement)
        elif reading == "dmy":
            dates = {key: agreed(getattr(statement, key), getattr(twin, key)) for key in ("start", "end", "recorded")}
            # What is past under one reading and still to come under the other is not asserted.
            surer = twin if statement.status == "occurred" != twin.status else statement
            kept.append(surer.model_copy(update=dates))
    return kept


def order_notice(sources: Sequence[Source]) -> list[str]:
    """For a record that does not settle the order: which documents depend on it."""
    names = {d.name for source in sources for d in source.documents if d.date_mdy and d.date_mdy != d.date}
    names |= {s.evidence[0].source for source in sources for s in source.statements if s.order and s.evidence}
    if not names:
        return []
    listed = sorted(names)[:NAMED_DOCUMENTS]
    if more := len(names) - len(listed):
        listed.append(f"{more} more")
    where = f"{', '.join(listed[:-1])} and {listed[-1]}" if len(listed) > 1 else listed[0]
    return [
        f"Nothing in the record settles whether the day or the month comes first in {where}, so those dates are "
        "only as precise as both readings agree; give --date-order dmy or --date-order mdy."
    ]
