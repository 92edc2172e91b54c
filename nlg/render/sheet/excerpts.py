"""The words of a source around a piece of evidence."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from chronicle.core.graph import Chronicle
from chronicle.core.terms import Evidence
from nlg.realise import dates
from nlg.render.sheet.timeline import day

REACH = 120  # characters on each side of the quoted words
_WRAP = re.compile(r"\n(?![ \t]*(?:[A-Z*•-]|\d+[.)] ))")  # a break within a sentence, as opposed to a new line


class Excerpts:
    """Without `context`, an excerpt is the quoted words alone."""

    def __init__(self, chronicle: Chronicle, texts: Mapping[str, str], *, context: bool) -> None:
        self._documents = {document.name: document for document in chronicle.documents}
        self._texts = texts if context else {}

    def of(self, evidence: Sequence[Evidence], limit: int) -> dict[str, Any]:
        """The first and the last places, up to `limit`, and a count of those between."""
        more = max(0, len(evidence) - limit)
        kept = [*evidence[: limit // 2], *evidence[limit // 2 + more :]]
        return {"places": [self._place(each) for each in kept], "more": more}

    def _place(self, evidence: Evidence) -> dict[str, Any]:
        place: dict[str, Any] = {"source": evidence.source, "quote": evidence.quote or ""}
        if document := self._documents.get(evidence.source):
            place["title"] = ", ".join(filter(None, [document.type, dates.plain(document.date)]))
            place["day"] = document.date and day(document.date)
        if evidence.pointer:
            place["pointer"] = evidence.pointer
        text, start, end = self._texts.get(evidence.source), evidence.start, evidence.end
        if text is not None and start is not None and end is not None:
            place |= {"start": start, "end": end, "quote": text[start:end]}
            place |= {"before": _WRAP.sub(" ", _before(text, start)), "after": _WRAP.sub(" ", _after(text, end))}
        return place


def _before(text: str, start: int) -> str:
    words = text[max(0, start - REACH) : start]
    if "\n\n" in words:
        return words.rpartition("\n\n")[2].lstrip()
    return words.lstrip() if start <= REACH else "… " + words.split(" ", 1)[-1].lstrip()


def _after(text: str, end: int) -> str:
    words = text[end : end + REACH]
    if "\n\n" in words:
        return words.partition("\n\n")[0].rstrip()
    return words.rstrip() if end + REACH >= len(text) else words.rsplit(" ", 1)[0].rstrip() + " …"
