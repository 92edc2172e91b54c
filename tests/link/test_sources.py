import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronicle.core.dates import PartialDate
from chronicle.core.errors import UsageError
from chronicle.core.person import Person
from chronicle.core.source import Source
from chronicle.link import link, retraction_keys

PATIENT = Person(id="1")


def ambiguous(record):
    """A letter that dates a mastectomy 03/04/2018."""
    said = record.letter("2018-06-20")("mastectomy", "2018-04-03", order="dmy")
    other = said.model_copy(update={"order": "mdy", "start": PartialDate.of(2018, 3, 4)})
    return record.sources[0].model_copy(update={"statements": (said, other)})


@pytest.mark.parametrize(("order", "day"), [("dmy", "2018-04-03"), ("mdy", "2018-03-04")])
def test_another_document_or_the_user_settles_the_order(record, order, day):
    letter = ambiguous(record)
    for chronicle in (
        link(PATIENT, [letter, Source(name="b", order=order)]),
        link(PATIENT, [letter], date_order=order),
    ):
        assert [event.start.iso for event in chronicle.events] == [day]
        assert chronicle.notices == ()


@pytest.mark.parametrize("others", [[], [Source(name="b", order="dmy"), Source(name="c", order="mdy")]])
def test_an_unsettled_order_gives_vague_dates_and_a_notice(record, others):
    chronicle = link(PATIENT, [ambiguous(record), *others])
    assert [event.start.iso for event in chronicle.events] == ["2018"]
    (notice,) = chronicle.notices
    assert "letter 2018-06-20.txt" in notice and "--date-order" in notice


def test_a_birth_date_that_is_known_elsewhere_settles_the_order(record):
    born = {"birth_date": PartialDate.of(1957, 9, 8), "birth_date_mdy": PartialDate.of(1957, 8, 9)}
    letter = ambiguous(record).model_copy(update={"person": Person(**born)})
    bundle = Source(name="b", person=Person(birth_date=PartialDate.of(1957, 8, 9)))
    chronicle = link(Person(**born), [letter, bundle])
    assert (chronicle.patient.birth_date.iso, chronicle.events[0].start.iso) == ("1957-08-09", "2018-03-04")


def test_a_later_version_replaces_an_earlier_one_even_with_nothing(record):
    said = record.coded("asthma", "2001-01-01", record="Condition/1")
    old = Source(name="old", statements=(said,), versions={"Condition/1": "1"})
    assert link(PATIENT, [Source(name="new", versions={"Condition/1": "2"}), old]).events == ()
    assert link(PATIENT, [Source(name="new", origin="elsewhere", versions={"Condition/1": "2"}), old]).events


def test_two_versions_in_no_known_order_both_stand_and_conflict(record):
    said = record.coded("haemoglobin", "2001-01-01", value="9.4", unit="g/dL")
    other = said.model_copy(update={"attributes": {"value": "12.4", "unit": "g/dL"}})
    (conflict,) = link(PATIENT, [Source(name="a", statements=(said,)), Source(name="b", statements=(other,))]).conflicts
    assert conflict.text == "The haemoglobin is given both as 12.4 g/dL and as 9.4 g/dL in entries of 1 January 2001."


def test_an_undated_entry_is_noted_at_its_visit(record):
    visit = record.coded("admission", "2128-09-05", kind="encounter", classes=["admission"])
    record.coded("lung cancer", encounter=visit.id)
    start = record.event("lung cancer").start
    assert (start.iso, start.basis) == ("2128-09-05", "noted")


def test_a_retraction_outlasts_a_new_reading_and_leaves_other_ids_alone(record):
    say = record.letter("2018-03-21")
    misread, kept = say("asthma", "2001"), say("breast cancer", "2018-03")
    keys, kept_id = retraction_keys(record.event("asthma")), record.event("breast cancer").id
    wider = misread.evidence[0].model_copy(update={"end": misread.evidence[0].end + 7})
    again = misread.model_copy(update={"id": "other", "name": "asthma attack", "evidence": (wider,)})
    chronicle = link(PATIENT, [Source(name="a", statements=(again, kept))], retracted=keys)
    assert [event.id for event in chronicle.events] == [kept_id]
    assert "asthma" not in "".join(keys)


def test_a_death_in_a_letter_is_the_patients(record):
    record.letter("2020-02-01")("death", "2020-01-28", kind="death")
    patient = record.link().patient
    assert (patient.deceased, patient.death_date.iso) == (True, "2020-01-28")


def test_a_site_can_change_a_period_and_a_mistake_in_it_is_named(record, tmp_path, monkeypatch):
    record.coded("cisplatin", "2020-01-01")
    record.coded("cisplatin", "2020-03-01")
    for folder, text in [("short", "[course_gap]\nchemotherapy = 30"), ("wrong", "[days]\nplan = 'long'")]:
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "linking.toml").write_text(text)
    assert len(record.told()) == 1
    monkeypatch.setenv("CHRONICLE_GRAMMARS", str(tmp_path / "short"))
    assert len(record.told()) == 2
    monkeypatch.setenv("CHRONICLE_GRAMMARS", str(tmp_path / "wrong"))
    with pytest.raises(UsageError, match=r"days\.plan must be a whole number"):
        record.link()


NAMES = [
    "breast cancer", "invasive ductal carcinoma", "adenocarcinoma", "metastatic breast cancer", "bone metastases",
    "recurrence", "mastectomy", "surgery", "radiotherapy", "chemotherapy", "FEC-T", "docetaxel", "tamoxifen",
    "CT scan", "haemoglobin", "nausea", "back pain", "pain",
]  # fmt: skip
DATES = [None, "2018", "2018-04", "2018-04-10", "noted 2018-06-01", "by 2019-01-01", "relative 2021-02-03"]
SAYINGS = st.tuples(
    st.sampled_from([None, "2018-06-01", "2019-01-01", "2022-03-04"]),
    st.sampled_from(NAMES),
    st.sampled_from(DATES),
    st.sampled_from([None, None, *DATES]),
    st.fixed_dictionaries(
        {},
        optional={
            "status": st.sampled_from(["ordered", "planned", "suspected", "absent", "declined"]),
            "state": st.sampled_from(["active", "stopped"]),
            "action": st.sampled_from(["start", "stop", "reduce"]),
            "laterality": st.sampled_from(["left", "right"]),
            "stage": st.sampled_from(["II", "IV"]),
        },
    ),
    st.sampled_from([None, "indication", "caused", "revealed", "replaced"]),
)


@given(st.lists(SAYINGS, min_size=5, max_size=40), st.randoms(use_true_random=False))
def test_shuffling_or_repeating_the_input_changes_nothing_and_no_statement_is_lost(new_record, sayings, random):
    record, said = new_record(), []
    writers = {day: record.letter(day) if day else record.coded for day in dict.fromkeys(s[0] for s in sayings)}
    for day, name, start, end, facts, relation in sayings:
        links = [(relation, said[-1])] if relation and said else []
        said.append(writers[day](name, start, end, links=links, **facts))
    chronicle = record.link()
    mixed = [
        source.model_copy(update={"statements": tuple(random.sample(source.statements, len(source.statements)))})
        for source in record.sources * 2
    ]
    random.shuffle(mixed)
    assert link(PATIENT, mixed).model_dump_json() == chronicle.model_dump_json()
    assert {place for e in chronicle.events for place in e.evidence} == {each.evidence[0] for each in said}
    assert all({r.source, r.target} <= chronicle.by_id.keys() for r in chronicle.relations)
    assert [event.day for event in chronicle.events] == sorted(event.day for event in chronicle.events)
