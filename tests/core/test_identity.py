import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronicle.core.dates import PartialDate
from chronicle.core.identity import Identity, matching, patients
from chronicle.core.person import Identifier, Person


def who(name=None, born=None, number=None, issuer=None, id=None, origin="", letter=False, born_mdy=None):
    person = Person(
        id=id,
        name=name,
        birth_date=PartialDate.parse(born),
        birth_date_mdy=PartialDate.parse(born_mdy),
        identifiers=(Identifier(value=number, issuer=issuer),) if number is not None else (),
    )
    return Identity(person=person, origin=origin, letter=letter)


ADA = who("Ada Marsh", "1950-03-04", "RK1", "urn:hospital", id="1")

SAME = {
    "issuer and value": who(number="RK1", issuer="urn:hospital"),
    "a bare number and the name": who("A Marsh", number="rk 1"),
    "a bare number and the birthday": who(born="1950-03-04", number="RK1"),
    "a married name": who("Ada Okafor", "1950-03-04", "RK1", "urn:hospital"),
    "a letter with the name and birthday": who("Ada Marsh", "1950-03-04", "GP77", letter=True),
    "the other order of day and month": who("Ada Marsh", "1950-04-03", "RK1", born_mdy="1950-03-04"),
}
OTHER = {
    "the name alone": who("Ada Marsh", letter=True),
    "a bare number alone": who(number="RK1"),
    "another issuer": who("Ada Marsh", number="RK1", issuer="urn:elsewhere"),
    "another birthday": who("Ada Marsh", "1951-03-04", "RK1", "urn:hospital"),
    "a name with nothing in common": who("Bert Cole", "1950-03-04", "RK1", "urn:hospital"),
    "a twin": who("Eve Marsh", "1950-03-04", letter=True),
    "a relative who is also Patient/1": who("Tom Marsh", id="1", origin="other"),
    "a namesake with another number": who("Ada Marsh", "1950-03-04", "RK2", "urn:hospital", letter=True),
}


@pytest.mark.parametrize("case", SAME)
def test_sources_are_joined_on(case):
    [(person, _)] = patients([ADA, SAME[case]])
    assert (person.id, person.birth_date.iso, person.birth_date_mdy) == ("1", "1950-03-04", None)


@pytest.mark.parametrize("case", OTHER)
def test_sources_stay_apart_on(case):
    assert len({person.id for person, _ in patients([ADA, OTHER[case]])}) == 2


@pytest.mark.parametrize("value", ["", "0000000", "UNKNOWN"])
def test_a_placeholder_joins_nobody(value):
    assert len(patients([who("A Marsh", None, value, "urn:h", "1"), who(None, "1950", value, "urn:h", "2")])) == 2


def test_a_source_that_fits_two_strangers_goes_to_neither():
    bert = who("Bert Cole", "1950-03-04", "RK1", "urn:hospital")
    assert [len(group) for _, group in patients([ADA, bert, who(number="RK1", issuer="urn:hospital")])] == [1, 1, 1]


def test_strangers_with_one_id_are_both_found_by_it():
    people = [person for person, _ in patients([ADA, who("Bert Cole", "1940", id="1")])]
    assert len(matching(people, "1")) == 2
    assert matching(people, people[0].id) == people[:1]
    assert [person.name for person in matching(people, "MARSH, ada")] == ["Ada Marsh"]


@given(st.permutations([ADA, *SAME.values(), *OTHER.values()]))
def test_the_order_of_sources_changes_nothing(shuffled):
    assert patients(shuffled) == patients([ADA, *SAME.values(), *OTHER.values()])
