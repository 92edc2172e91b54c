import pytest

from chronicle.core.dates import PartialDate
from chronicle.core.event import Change, Event, Occurrence, Relation
from chronicle.core.graph import Chronicle
from chronicle.core.person import Person
from chronicle.core.report import Request
from chronicle.core.terms import Evidence
from nlg.render import render
from nlg.reports import report


class Build:
    """Small Chronicles, written by hand. An event's id is its name."""

    @staticmethod
    def date(text):
        """ "2018-04", or with a basis, "by 2018-04"."""
        if text is None:
            return None
        basis, _, iso = text.rpartition(" ")
        return PartialDate.parse(iso, basis or "began")

    def event(self, kind, name, start=None, end=None, *, seen=None, classes="", **more):
        fields = {key: more.pop(key) for key in list(more) if key in Event.model_fields}
        return Event(
            **{"id": name, "attributes": more, **fields},
            kind=kind,
            name=name,
            classes=tuple(filter(None, classes.split(","))),
            start=self.date(start),
            end=self.date(end),
            last_confirmed=self.date(seen or start),
            evidence=(Evidence(source="record.json", pointer=f"Entry/{len(name)}"),),
        )

    def change(self, action, date, *reasons, **attributes):
        return Change(action=action, date=self.date(date), reasons=reasons, attributes=attributes)

    def occurrence(self, date, **attributes):
        return Occurrence(date=self.date(date), attributes=attributes)

    def chronicle(self, events, relations=(), patient=None, **more):
        """A relation is (source, type, target), with "inferred" as a fourth item where it is."""
        dates = [date for e in events for date in (e.start, e.end, e.last_confirmed) if date]
        return Chronicle(
            patient=patient or Person(id="P1", name="Ann Lee", sex="female"),
            events=tuple(sorted(events, key=lambda event: event.day)),
            relations=tuple(
                Relation(**dict(zip(("source", "type", "target", "basis"), r, strict=False))) for r in relations
            ),
            since=min(dates, key=lambda date: date.middle, default=None),
            as_of=max(dates, key=lambda date: date.middle, default=None),
            **more,
        )

    @staticmethod
    def prose(chronicle, **request):
        """The body of a report, a paragraph to a line."""
        sections = report(chronicle, Request(**request)).sections
        return "\n".join(p.text for section in sections if section.style != "heading" for p in section.paragraphs)

    @staticmethod
    def text(chronicle, format="text", cite=False, **request):
        return render(report(chronicle, Request(**request)), chronicle, format, cite=cite).decode()


@pytest.fixture(scope="session")
def build():
    return Build()
