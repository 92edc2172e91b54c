from itertools import count

import pytest

from chronicle.core.dates import PartialDate
from chronicle.core.person import Person
from chronicle.core.source import Document, Source
from chronicle.core.statement import Link, Statement
from chronicle.core.terms import Evidence
from chronicle.link import link
from grammars.concepts import lexicon

FIELDS = ("status", "state", "action", "encounter", "record", "order", "derived")


def when(text):
    """ "2018-04", or "noted 2018-04-10"."""
    if text is None:
        return None
    basis, _, iso = text.rpartition(" ")
    return PartialDate.parse(iso, basis or "began")


class Record:
    """Builds a patient's sources from statements, as a reader would make them."""

    def __init__(self):
        self.files = {}
        self._numbers = count()

    def letter(self, day, type="letter"):
        name = f"{type} {day}.txt"
        self.files[name] = ([], Document(name=name, type=type, date=when(day)))
        return lambda *words, **facts: self._say(name, *words, **facts)

    def coded(self, *words, **facts):
        self.files.setdefault("bundle.json", ([], None))
        return self._say("bundle.json", *words, **facts)

    def _say(self, file, name, start=None, end=None, *, kind=None, classes=(), links=(), recorded=None, **facts):
        statements, document = self.files[file]
        number, concept = next(self._numbers), lexicon().get(name)
        if document:
            place = Evidence(source=file, start=number * 100, end=number * 100 + len(name), quote=name)
        else:
            place = Evidence(source=file, pointer=f"Entry/{number}")
        statement = Statement(
            id=f"{file}#{number}",
            kind=kind or concept.kind,
            name=name,
            classes=(*(concept.classes if concept else ()), *classes),
            start=when(start),
            end=when(end),
            recorded=document.date if document else when(recorded),
            links=tuple(
                Link(type=type, target=other.id, about_action="about action" in rest, reverse="reverse" in rest)
                for type, other, *rest in links
            ),
            evidence=(place,),
            **{key: facts.pop(key) for key in FIELDS if key in facts},
            attributes={key.replace("marker_", "marker:"): value for key, value in facts.items()},
        )
        statements.append(statement)
        return statement

    @property
    def sources(self):
        return [
            Source(name=name, statements=tuple(statements), documents=(document,) if document else ())
            for name, (statements, document) in self.files.items()
        ]

    def link(self, patient=None, **options):
        return link(patient or Person(id="1"), self.sources, **options)

    def told(self):
        """Each event as "STATUS SIDE NAME START..END", without the parts that it lacks."""
        return [
            " ".join(
                part
                for part in (
                    event.status != "occurred" and event.status,
                    event.attributes.get("laterality"),
                    event.name,
                    "..".join(date.iso for date in (event.start, event.end) if date),
                )
                if part
            )
            for event in self.link().events
        ]

    def event(self, name):
        (found,) = [event for event in self.link().events if event.name == name]
        return found

    def relations(self):
        chronicle = self.link()
        names = {event.id: event.name for event in chronicle.events}
        return {(names[r.source], r.type, names[r.target], r.basis) for r in chronicle.relations}

    def conflicts(self):
        return [conflict.text for conflict in self.link().conflicts]


@pytest.fixture
def record():
    return Record()


@pytest.fixture(scope="session")
def new_record():
    return Record
