import json

import networkx
import pytest

import chronicle
from chronicle.core.dates import PartialDate
from chronicle.core.event import Change, Claim, Conflict, Event, Occurrence, Relation
from chronicle.core.export import export
from chronicle.core.export.sparql import query
from chronicle.core.person import Identifier, Person
from chronicle.core.terms import Code, Evidence

AWKWARD = 'a "lump" <b>\\ } . \n ünï'
PLACE = (
    Evidence(source="letter 1.txt", start=0, end=4, quote="lump"),
    Evidence(source="b.json", pointer="Condition/1"),
)
MADE = chronicle.Chronicle(
    patient=Person(
        id="a/b c", name="Ada Marsh", identifiers=(Identifier(value="007"),), birth_date=PartialDate.of(1950)
    ),
    events=(
        Event(
            id="e1",
            kind="problem",
            name=AWKWARD,
            classes=("symptom", "finding"),
            start=PartialDate.of(2018, 3, basis="relative"),
            codes=(Code(system="http://snomed.info/sct", code="254837009"),),
            attributes={"size": "24 mm", "marker:ER": "positive", "empty": ""},
            evidence=PLACE,
        ),
        Event(
            id="e2",
            kind="drug",
            name="docetaxel",
            occurrences=(Occurrence(), Occurrence()),
            changes=(Change(action="reduce", reasons=("e1",)),),
            evidence=PLACE,
            derived=True,
        ),
    ),
    relations=(Relation(source="e2", type="indication", target="e1", basis="inferred"),),
    conflicts=(Conflict(events=("e1",), about="size", text="Two sizes.", claims=(Claim(value="1", evidence=PLACE),)),),
    uncounted={"claims": 3},
    notices=("One.", "One."),
)


@pytest.mark.parametrize("format", ["turtle", "jsonld"])
def test_rdf_reads_back_to_an_equal_chronicle(format, examples):
    read = chronicle.read(examples / "casebook/uk-breast/records").history().chronicle
    for original in (MADE, read):
        assert chronicle.from_rdf(export(original, format), format).model_dump() == original.model_dump()


def test_graphml_holds_the_events_and_relations():
    graph = networkx.parse_graphml(export(MADE, "graphml"))
    assert graph.nodes["e2"]["name"] == "docetaxel"
    assert json.loads(graph.nodes["e1"]["attributes"])["size"] == "24 mm"
    assert [(a, b, fields["type"]) for a, b, fields in graph.edges(data=True)] == [("e2", "e1", "indication")]


def test_sparql_follows_relations_codes_and_evidence():
    table = query(
        [MADE],
        """SELECT ?drug ?why ?quote WHERE {
             ?d rdfs:label ?drug; ch:indication ?p .
             ?p ch:name ?why; ch:concept <http://snomed.info/id/254837009>; prov:wasDerivedFrom/ch:quote ?quote }""",
    )
    assert table.rows == (("docetaxel", AWKWARD, "lump"),)


@pytest.mark.parametrize(
    ("sparql", "cause"),
    [
        ("SELECT * WHERE { SERVICE <http://127.0.0.1:9/> { ?s ?p ?o } }", "outside the record"),
        ("ASK { FILTER EXISTS { SERVICE <http://127.0.0.1:9/> { ?s ?p ?o } } }", "outside the record"),
        ("SELECT * FROM <file:///no/such/file> WHERE { ?s ?p ?o }", "outside the record"),
        ("DELETE WHERE { ?s ?p ?o }", "not a SPARQL query"),
        ("SELECT * WHERE { ?s nope:x ?o }", "not a SPARQL query"),
    ],
)
def test_a_query_that_cannot_run_locally_is_refused(sparql, cause):
    with pytest.raises(chronicle.UsageError, match=cause):
        query([MADE], sparql)


def test_the_query_command_spans_patients(run, bundle):
    files = {"in/a.json": bundle("a", problems=["Gout"]), "in/b.json": bundle("b", "Cole", "Bea")}
    result = run("query in --sparql 'SELECT ?name WHERE { ?e a ch:Event; ch:name ?name }'", files)
    assert result.stdout.split() == ["name", "asthma", "gout"]
