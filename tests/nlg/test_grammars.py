"""Every rule's own example, and what a site can do with grammar files alone."""

from typing import get_args

import pytest

from chronicle.core.errors import UsageError
from chronicle.core.terms import State, Status
from grammars.clinical import clinical
from grammars.english import english
from nlg.features import features
from nlg.plan.trees import Message
from nlg.realise.english import indefinite
from nlg.realise.patterns import fill
from nlg.realise.phrases import noun_phrase
from nlg.realise.sentences import Realiser

KINDS = ("problem", "investigation", "intervention", "drug", "allergy", "assessment", "encounter", "death", "device")


def terms_of(rule):
    return [str(term).split("|")[0] for term in rule.entry.fields.get("when", ()) if not str(term).startswith("not ")]


def event_for(build, terms, name, **attributes):
    def among(options, default):
        return next((term for term in terms if term in options), default)

    kind, status, state = among(KINDS, "thing"), among(get_args(Status), "occurred"), among(get_args(State), "unknown")
    return build.event(kind, name, classes=",".join(terms), status=status, state=state, **attributes)


def check_clause(build, rule):
    terms, given = terms_of(rule), dict(rule.entry.fields["given"])
    event = event_for(build, terms, given.pop("name"))
    others = (build.event("problem", given.pop("others")),) if "others" in given else ()
    basis = next((term for term in terms if term in ("noted", "by")), "began")
    message = Message(
        rule.entry.fields.get("act", "happened"),
        (event,),
        others,
        start=None
        if others and rule.entry.fields.get("act", "replace") != "replace"
        else build.date(f"{basis} 2018-04-10"),
        end=build.date("2018-09-06") if {"span", "repeats"} & set(terms) else None,
        days=tuple(build.date(f"2018-0{month}-10") for month in range(4, 9)) if "repeats" in terms else (),
        facts=given,
        marks=frozenset(terms),
    )
    said = Realiser(build.chronicle([event]), "none").paragraph(message).text
    if message.act != "happened":
        said = said.replace("The ", "", 1).replace(" the ", " ", 1) if f"he {event.name}" in said else said
    assert message.rule is rule
    assert said.lower() == rule.entry.fields["example"].lower()


def check_phrase(build, rule):
    given = dict(rule.entry.fields["given"])
    event = event_for(build, terms_of(rule), given.pop("name"), **given)
    assert clinical().phrase(features(event)) is rule
    assert noun_phrase(event, detail=True) == rule.entry.fields["example"]


def example(rule):
    return rule.entry.fields["example"]


@pytest.mark.parametrize("rule", [rule for rules in clinical().clauses.values() for rule in rules], ids=example)
def test_a_clause_rule_makes_its_example(build, rule):
    check_clause(build, rule)


@pytest.mark.parametrize("rule", clinical().phrases, ids=example)
def test_a_phrase_rule_makes_its_example(build, rule):
    check_phrase(build, rule)


@pytest.mark.parametrize("rule", clinical().relations, ids=example)
def test_a_relation_rule_makes_its_example(build, rule):
    (kind, name), (other_kind, other_name) = (words.split(" ", 1) for words in rule.entry.fields["given"])
    status = "ordered" if "ordered" in terms_of(rule) else "occurred"
    events = [build.event(kind, name, "2018-04-10"), build.event(other_kind, other_name, "2018-04-10", status=status)]
    source, target = (name, other_name) if rule.nucleus == "source" else (other_name, name)
    chronicle = build.chronicle(events, [(source, rule.relation, target, rule.basis)])
    assert example(rule) in build.prose(chronicle, select=(kind,), everything=True)


@pytest.mark.parametrize("rule", [rule for rule in english().connectives.values() if rule.pattern], ids=example)
def test_a_connective_makes_its_example(rule):
    nucleus, satellite = rule.entry.fields["given"]
    assert fill(rule.pattern, {"nucleus": nucleus, "satellite": satellite}, rule.entry) == example(rule)


@pytest.mark.parametrize(
    "phrase",
    [
        *("an MRI scan", "a CT scan", "an X-ray", "an ECG", "a MUGA scan", "a urinalysis", "an ultrasound"),
        *("an unidentified mass", "a unilateral mastectomy", "a Hartmann's procedure", "an 8 mm nodule", "an hour"),
        *("a 12-lead ECG", "an HbA1c test", "a PET scan"),
    ],
)
def test_the_article_follows_the_sound(phrase):
    assert indefinite(phrase.partition(" ")[2]) == phrase


@pytest.fixture
def site(monkeypatch, tmp_path):
    def write(text):
        (tmp_path / "clinical").mkdir()
        (tmp_path / "clinical" / "site.yaml").write_text(text)
        monkeypatch.setenv("CHRONICLE_GRAMMARS", str(tmp_path))

    return write


def test_a_new_kind_and_a_house_style_need_only_grammar_files(build, examples, monkeypatch):
    events = [
        build.event("intervention", "mastectomy", "2018-04-10", classes="surgery"),
        build.event("device", "wheelchair", "2018-05-02", model="W3"),
    ]
    assert "had a mastectomy" in build.text(build.chronicle(events))
    monkeypatch.setenv("CHRONICLE_GRAMMARS", str(examples / "site-grammar"))
    text = build.text(build.chronicle(events))
    assert "underwent a mastectomy" in text
    assert "Equipment: On 2 May 2018 she was lent a wheelchair (model W3)." in text
    for rule in clinical().clauses["happened"][:2]:
        check_clause(build, rule)
    check_phrase(build, clinical().phrases[0])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("clauses: [{say: she had it, example: x}]", "verb in angle brackets"),
        ("clauses: [{say: 'a <be> b'}]", "'example' is missing"),
        ("clauses: [{say: 'a <be> b', example: x, wen: []}]", "unknown field 'wen'"),
        ("clauses: [{say: 'a <be> b', example: x, time: soon}]", "'time' must be one of"),
        ("clause: []", "unknown list 'clause'"),
        ("clauses: [{say: '{{ event }} <be> {{ oops', example: x}]", "cannot be filled"),
        ("clauses: [{say: '{{ event }} <be> {{ event.__class__.__mro__ }}', example: x}]", "SecurityError"),
    ],
)
def test_a_faulty_rule_is_named_in_one_line(build, site, text, cause):
    site(text)
    with pytest.raises(UsageError, match=cause) as caught:
        build.text(build.chronicle([build.event("problem", "asthma", "2018")]))
    assert "site.yaml" in str(caught.value) and "\n" not in str(caught.value)
