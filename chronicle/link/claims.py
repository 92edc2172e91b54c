"""The wording of a conflict: each value, and where it stands."""

from collections.abc import Mapping, Sequence

from chronicle.core.dates import PartialDate
from chronicle.core.event import Claim, Conflict
from chronicle.core.source import Document
from chronicle.link.mentions import Mention
from chronicle.link.threads import Thread

_MONTHS = "January February March April May June July August September October November December".split()


def in_words(when: PartialDate) -> str:
    if when.label:
        return when.label
    day = when.middle
    return " ".join(
        [str(day.day), _MONTHS[day.month - 1], str(day.year)][{"day": 0, "month": 1}.get(when.precision, 2) :]
    )


def on(when: PartialDate) -> str:
    return f"{'on' if when.precision == 'day' and not when.label else 'in'} {in_words(when)}"


class Wording:
    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents

    def where(self, mention: Mention) -> str:
        document = self._documents.get(mention.document) if mention.written else None
        if document and document.date:
            return f"the {document.type} of {in_words(document.date)}"
        if mention.written:
            return f"the undated {document.type} {mention.document}" if document else mention.document
        when = mention.recorded or mention.start
        return f"an entry of {in_words(when)}" if when else "an undated entry"

    def claim(self, value: str, mention: Mention) -> Claim:
        return Claim(value=value, where=self.where(mention), evidence=mention.said.evidence[:1])

    def conflict(
        self, threads: Sequence[Thread], about: str, subject: str, sides: Sequence[tuple[str, Mention]]
    ) -> Conflict:
        """ "SUBJECT is given as A in X, but as B in Y." """
        first, *others = claims = [self.claim(value, mention) for value, mention in sides]
        if all(claim.where == first.where for claim in others):
            rest = " and as ".join(claim.value for claim in others)
            where = first.where.replace("an entry", "entries").replace("an undated entry", "undated entries")
            text = f"{subject} is given both as {first.value} and as {rest} in {where}."
        else:
            rest = " and ".join(f"as {claim.value} in {claim.where}" for claim in others)
            text = f"{subject} is given as {first.value} in {first.where}, but {rest}."
        events = tuple(thread.id for thread in threads)
        return Conflict(events=events, about=about, text=text[0].upper() + text[1:], claims=tuple(claims))
