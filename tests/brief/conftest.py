import pytest

from chronicle.core.dates import PartialDate
from chronicle.core.event import Event, Relation
from chronicle.core.graph import Chronicle
from chronicle.core.person import Person
from chronicle.core.terms import Evidence
from grammars.concepts import lexicon


@pytest.fixture(scope="session")
def history():
    """A Chronicle from (name, start, fields) and (name, relation, name, basis); an event's id is its name."""

    def event(name, start, fields=None):
        fields, concept = dict(fields or {}), lexicon().get(name)
        known = {"kind": concept.kind, "classes": concept.classes} if concept else {}
        began, ended = PartialDate.parse(start), PartialDate.parse(fields.pop("end", None))
        times = {"start": began, "end": ended, "last_confirmed": ended or began}
        return Event(id=name, name=name, evidence=(Evidence(source="a.json", pointer=name),), **known | times | fields)

    def make(events, relations=()):
        made = sorted((event(*each) for each in events), key=lambda each: each.day)
        return Chronicle(
            patient=Person(id="RK1", name="Ada Marsh", sex="female", birth_date=PartialDate.of(1950, 3, 21)),
            events=tuple(made),
            relations=tuple(Relation(source=a, type=type, target=b, basis=basis) for a, type, b, basis in relations),
            as_of=max(
                (each.last_confirmed for each in made if each.last_confirmed), key=lambda d: d.latest, default=None
            ),
        )

    return make
