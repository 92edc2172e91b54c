"""A Bundle, array or single resource, cut into one slice for each patient."""

import re
from collections import defaultdict
from collections.abc import Iterator

from chronicle.core.errors import UnreadableError
from chronicle.core.person import Person
from chronicle.core.source import Slice
from extract.fhir.elements import many
from extract.fhir.entries import DAMAGED, STRANGER, UNCLAIMED, Entry, serialise
from extract.fhir.patients import aliases, local, person_called, person_from, subject_of
from grammars.files import site
from grammars.records import rules

_REFERENCE = re.compile(rb'"(?:reference|url)":"([^"]+)"')


def slices_of_entries(name: str, data: bytes, entries: list[Entry], origin: str) -> Iterator[Slice]:
    if all(resource is DAMAGED for _, resource in entries):
        raise UnreadableError("it holds no FHIR resources; check that the export found the patient")
    for person, share in _shares(entries):
        yield Slice(name, "fhir", data if share is entries else serialise(share), person, origin, share)


def is_fragment(entries: list[Entry]) -> bool:
    """Whether it needs the files beside it: it is only patients, or only what refers to patients who are elsewhere."""
    types = {resource["resourceType"] for _, resource in entries}
    if "Patient" in types:
        return len(types) == 1
    supporting = rules(site()).supporting
    return (
        bool(entries)
        and not _inner(entries)
        and all(r["resourceType"] in supporting or subject_of(r) for _, r in entries)
    )


class _Patients:
    """The patients of one file, and the references that mean each."""

    def __init__(self, entries: list[Entry]) -> None:
        self.people: list[Person] = []
        self.places: dict[int, int] = {}  # from the id() of a Patient resource
        self._meant: dict[str, int | None] = {}
        self._servers: dict[int, str] = {}
        numbers: dict[object, int] = {}
        for url, patient in [entry for entry in entries if entry[1]["resourceType"] == "Patient"] or _inner(entries):
            person = person_from(url, patient)
            number = numbers.setdefault((person.id, person.birth_date, person.family), len(self.people))
            if number == len(self.people):
                self.people.append(person)
            self.places[id(patient)] = number
            if url.startswith("http"):
                self._servers[number] = url.partition("/Patient/")[0]
            for alias in aliases(url, patient):
                self._meant[alias] = number if self._meant.get(alias, number) == number else None
        self.listed = bool(self.people)

    def meant(self, reference: str) -> int | None:
        if reference not in self._meant:
            key = local(reference)
            if not self.listed and key not in self._meant:
                self._meant[key] = len(self.people)
                self.people.append(person_called(key))
            number = self._meant.get(key)
            # The same id on another server is somebody else.
            elsewhere = reference.startswith("http") and not reference.startswith(self._servers.get(number or 0, ""))
            self._meant[reference] = None if elsewhere else number
        return self._meant[reference]


def _inner(entries: list[Entry]) -> list[Entry]:
    inner = (part for _, resource in entries for part in many(resource.get("contained")))
    return [("", part) for part in inner if isinstance(part, dict) and part.get("resourceType") == "Patient"]


def _shares(entries: list[Entry]) -> Iterator[tuple[Person | None, list[Entry]]]:
    patients = _Patients(entries)
    owned: dict[int | None, list[Entry]] = defaultdict(list)
    common: list[Entry] = []
    for entry in entries:
        resource = entry[1]
        if resource["resourceType"] == "Patient":
            owned[patients.places[id(resource)]].append(entry)
        elif subject := subject_of(resource):
            owned[patients.meant(subject)].append(entry)
        else:
            common.append(entry)
    strays = owned.pop(None, [])
    supporting = rules(site()).supporting
    if len(patients.people) <= 1 and not strays:
        if patients.people or any(resource["resourceType"] not in supporting for _, resource in common):
            yield next(iter(patients.people), None), entries
        return
    # Only the fact that something was left out is kept, so that no slice holds a stranger's data.
    marks: list[Entry] = [("", {"resourceType": STRANGER}) for _, r in strays if r["resourceType"] not in supporting]
    if len(patients.people) == 1:
        yield patients.people[0], owned[0] + common + marks
        return
    index = {key: entry for entry in common for key in (entry[0], f"{entry[1]['resourceType']}/{entry[1].get('id')}")}
    marks += [
        ("", DAMAGED if resource is DAMAGED else {"resourceType": UNCLAIMED})
        for _, resource in common
        if resource["resourceType"] not in supporting
    ]
    kinds = list({resource["resourceType"]: ("", resource) for _, resource in marks}.values())
    for number, person in enumerate(patients.people):
        yield person, owned[number] + _referred_to(owned[number], index, supporting) + kinds


def _referred_to(own: list[Entry], index: dict[str, Entry], supporting: frozenset[str]) -> list[Entry]:
    """The shared resources, such as Medications, that these need."""
    found: dict[int, Entry] = {}
    fresh = own
    while fresh and index:
        references = [reference.decode() for reference in _REFERENCE.findall(serialise(fresh))]
        targets = (index.get(reference) or index.get(local(reference)) for reference in references)
        new = {id(e): e for e in targets if e and id(e) not in found and e[1]["resourceType"] in supporting}
        found |= new
        fresh = list(new.values())
    return list(found.values())
