"""The course of a cancer, as queries over the Chronicle."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property

from chronicle.core.event import Event
from chronicle.core.graph import Chronicle
from chronicle.core.terms import RelationBasis
from grammars.clinical import clinical
from grammars.concepts import lexicon
from nlg.features import is_a, is_primary_cancer, is_umbrella
from nlg.select.landmarks import main_diagnoses
from nlg.select.ranking import weight

LEAD_IN = timedelta(days=548)  # how long before a diagnosis a complaint can have led to it
WORK_UP = timedelta(days=90)  # an operation can make the diagnosis, and so precede it
ONE_VISIT = timedelta(days=7)
ONE_REGIMEN = timedelta(days=10)
ONE_RELAPSE = timedelta(days=75)
FIRST_TREATMENT = timedelta(days=548)  # from a diagnosis or relapse to the last operation that it calls for
_MAJOR = 6  # the weight from which an operation may be for a cancer, however long afterwards
_VAGUE = ("generic", "drug class")


def together(events: Iterable[Event], within: timedelta) -> list[list[Event]]:
    """Runs of events that began at about one time."""
    runs: list[list[Event]] = []
    for event in sorted(events, key=lambda each: each.day):
        if runs and event.day - runs[-1][0].day <= within:
            runs[-1].append(event)
        else:
            runs.append([event])
    return runs


def _precise(events: list[Event]) -> list[Event]:
    """A bare "surgery" or "chemotherapy" answers a question only where nothing near it has a name."""
    named = [event for event in events if not is_a(event, *_VAGUE)]

    def beside(vague: Event, other: Event) -> bool:
        if vague.start is None or other.start is None:
            return True
        return other.day - WORK_UP <= vague.day <= (other.end or other.start).latest + WORK_UP

    return [event for event in events if not is_a(event, *_VAGUE) or not any(beside(event, other) for other in named)]


def _is_for_something_else(operation: Event) -> bool:
    """By its name alone: a cholecystectomy is for gallstones, and a bypass graft for no cancer."""
    concept, name = lexicon().get(operation.name), f" {operation.name.lower()}"
    if any(f" {word}" in name for word in clinical().unrelated):
        return True
    treats = [lexicon().get(problem) for problem in concept.treats] if concept else []
    is_benign = all(t and {"cancer", "in situ", "neoplasm"}.isdisjoint(t.classes) for t in treats)
    return bool(treats) and is_benign and weight(operation) < _MAJOR


class Course:
    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle = chronicle
        self.real = [event for event in chronicle.events if event.real]
        self.problems = [event for event in self.real if event.kind == "problem"]
        self._written = {document.name: document.date for document in chronicle.documents}

    @cached_property
    def cancers(self) -> list[Event]:
        """Primary cancers, the one that matters most first; metastases stand in where no primary is recorded."""
        rank = {event.id: place for place, event in enumerate(main_diagnoses(self.chronicle))}
        malignant = [event for event in self.problems if is_a(event, "cancer", "in situ")]
        found = [event for event in malignant if is_primary_cancer(event)] or malignant[:1]
        return sorted(_precise(found), key=lambda event: rank.get(event.id, len(rank)))

    @cached_property
    def diagnosed(self) -> date | None:
        """The last day on which the main cancer can have been diagnosed."""
        start = self.cancers[0].start if self.cancers else None
        return start.latest if start else None

    def first_written(self, event: Event) -> date:
        days = [when.middle for evidence in event.evidence if (when := self._written.get(evidence.source))]
        return min(days, default=event.day)

    def presenting(self) -> list[Event]:
        if not self.cancers:
            return []
        treated = min(
            (e.day for e in self.real if is_a(e, "anticancer", "radiotherapy") and self._since(e)), default=None
        )
        began = self.cancers[0].start
        limit = min(filter(None, (self.diagnosed and self.diagnosed + ONE_VISIT, treated)), default=date.max)
        opening = min((day.middle for day in self._written.values() if day), default=date.max)

        def in_time(event: Event) -> bool:
            if event.start is None or began is None:
                # An undated complaint counts when the record's first document tells it.
                return self.first_written(event) <= opening
            recent = began.earliest - LEAD_IN <= max(event.start.latest, self.first_written(event))
            return recent and event.start.earliest <= limit

        candidates = [
            event
            for event in self.problems
            if (is_a(event, "symptom") or "role" in event.attributes)
            and not is_a(event, "cancer", "in situ", "social")
            and in_time(event)
            and all(cause.kind == "problem" for cause in self.chronicle.sources(event, "caused", "stated"))
        ]
        told = [event for event in candidates if event.attributes.get("role") == "complaint"]
        noted = [
            event
            for event in candidates
            if is_a(event, "symptom") and event.evidence[0].start is not None and "role" not in event.attributes
        ]
        if not (found := told or noted):
            return []
        # The whole picture at the first visit, and whatever later letters say that the patient presented with.
        first = min(map(self.first_written, found))
        visit = [event for event in (*told, *noted) if self.first_written(event) - first <= ONE_VISIT]
        return list({event.id: event for event in (*told, *visit)}.values())

    def forerunners(self) -> list[Event]:
        """Symptoms that began shortly before the diagnosis. Coded records seldom say which was the complaint."""
        began = self.cancers[0].start if self.cancers else None
        return [
            event
            for event in self.problems
            if began and event.start and began.basis == event.start.basis == "began" and is_a(event, "symptom")
            if began.earliest - WORK_UP <= event.start.earliest <= began.earliest
            if not self.chronicle.sources(event, "caused", "stated")
        ]

    def screening(self) -> list[Event]:
        """The screening test that led to the diagnosis, if one did."""
        began = self.cancers[0].start if self.cancers else None
        return [
            event
            for event in self.real
            if event.kind == "investigation"
            and is_a(event, "screening")
            and began
            and event.start
            and event.start.overlaps(began, WORK_UP.days)
            and event.start.earliest <= began.latest
            and self.chronicle.targets(event, "revealed", "stated")
        ][:1]

    def _since(self, event: Event) -> bool:
        start = self.cancers[0].start
        if not start or not event.start:
            return False
        # A cancer that is only known to be there by some day may have been treated long before.
        is_older = start.basis in ("by", "noted") and event.start.basis == "began" and len(self.cancers) == 1
        return is_older or event.start.latest >= start.earliest - WORK_UP

    def _for_cancer(self, event: Event, basis: RelationBasis | None = None) -> bool:
        return any(is_a(reason, "cancer", "in situ") for reason in self.chronicle.targets(event, "indication", basis))

    @cached_property
    def all_operations(self) -> list[Event]:
        done = [event for event in self.real if event.status == "occurred" and event.kind == "intervention"]
        return _precise([event for event in done if is_a(event, "surgery")])

    def operations(self) -> list[Event]:
        """Those for a cancer; without a cancer, all."""
        if not self.cancers:
            return self.all_operations
        onsets = sorted(e.start.earliest for e in self.problems if is_a(e, "cancer", "in situ") and e.start)
        is_dated = all(cancer.start and cancer.start.basis in ("began", "relative") for cancer in self.cancers)

        def in_time(event: Event) -> bool:
            if event.start is None:
                return event.attributes.get("role") != "history" or weight(event) > _MAJOR
            before = bisect(onsets, event.start.latest + WORK_UP)
            if before == 0:  # only a cancer that the record does not date can be older than the operation
                return not onsets or (not is_dated and weight(event) >= _MAJOR)
            return weight(event) >= _MAJOR or event.start.earliest - onsets[before - 1] <= FIRST_TREATMENT

        own = {
            event.id: event
            for event in self.all_operations
            if self._for_cancer(event, "stated")
            or (not _is_for_something_else(event) and (self._for_cancer(event) or in_time(event)))
        }
        days = {event.day for event in own.values() if event.start and event.start.days == 1}
        return [e for e in self.all_operations if e.id in own or (e.start and e.start.days == 1 and e.day in days)]

    def declined(self) -> list[Event]:
        """Cancer treatment that was refused, and not had afterwards."""
        had = {name: event.day for event in self.real for name in (event.name, *event.classes)}
        return [
            event
            for event in self.chronicle.events
            if event.status == "declined" and is_a(event, "anticancer", "surgery", "radiotherapy")
            if had.get(event.name, date.min) < event.day
        ]

    def _treatments(self, *classes: str) -> list[Event]:
        return [event for event in self.real if event.kind in ("drug", "intervention") and is_a(event, *classes)]

    @cached_property
    def cytotoxics(self) -> list[Event]:
        return self._treatments("chemotherapy") if self.cancers else []

    def chemotherapy(self) -> list[list[Event]]:
        """Courses in time order, each a regimen or the drugs that began together."""
        chronicle = self.chronicle

        def is_dated(event: Event) -> bool:
            return event.start is not None and event.start.basis in ("began", "relative")

        def is_told_by_parts(event: Event) -> bool:
            """A bare "chemotherapy" counts only where it alone has the dates, which its drugs then take."""
            parts = chronicle.sources(event, "part_of")
            return is_umbrella(event, chronicle) and (not is_dated(event) or any(map(is_dated, parts)))

        kept = {event.id: event for event in self.cytotoxics if not is_told_by_parts(event)}
        whole = [e for e in kept.values() if not any(w.id in kept for w in chronicle.targets(e, "part_of"))]
        umbrellas = {event.id: event for event in whole if is_umbrella(event, chronicle)}
        named = [
            drug.model_copy(update={"start": umbrella.start, "end": umbrella.end})
            for umbrella in umbrellas.values()
            for drug in self.drugs_of([umbrella])
        ]
        # A bare "chemotherapy" for one cancer is not the named drugs that were given for another.
        by_cancer: dict[str, list[Event]] = defaultdict(list)
        for event in (*named, *(event for event in whole if event.id not in umbrellas)):
            reasons = filter(is_primary_cancer, chronicle.targets(event, "indication"))
            by_cancer[next((cancer.id for cancer in reasons), "") if len(self.cancers) > 1 else ""].append(event)
        unplaced = by_cancer.pop("", [])
        loose = {event.id for event in unplaced}
        everything = [event for events in by_cancer.values() for event in events]
        kept = {e.id: e for events in by_cancer.values() for e in _precise([*events, *unplaced]) if e.id not in loose}
        kept |= {e.id: e for e in _precise([*everything, *unplaced]) if e.id in loose}
        return together(kept.values(), ONE_REGIMEN)

    def drugs_of(self, wholes: Iterable[Event]) -> list[Event]:
        """What they are made of, without the drugs of a regimen that is itself among the parts."""
        found = (part for whole in wholes for part in self.chronicle.sources(whole, "part_of"))
        parts = {part.id: part for part in found if part.real and not is_a(part, "radiotherapy")}
        return [p for p in parts.values() if not any(w.id in parts for w in self.chronicle.targets(p, "part_of"))]

    def endocrine(self) -> list[Event]:
        return _precise(self._treatments("endocrine")) if self.cancers else []

    def other_treatments(self) -> list[Event]:
        found = self._treatments("radiotherapy", "targeted", "immunotherapy", "transplant")
        found = [event for event in found if not is_umbrella(event, self.chronicle) and not self._is_implied(event)]
        return [event for event in found if not (self.cancers and is_a(event, "chemotherapy"))]

    def _is_implied(self, drug: Event) -> bool:
        """R-CHOP says rituximab; FOLFIRI does not say the bevacizumab that was given with it."""
        regimens = (lexicon().get(w.name) for w in self.chronicle.targets(drug, "part_of") if is_a(w, "chemotherapy"))
        return any(regimen and drug.name in regimen.parts for regimen in regimens)

    @cached_property
    def relapses(self) -> list[list[Event]]:
        """Each time that the disease came back or progressed."""
        found = [e for e in self.problems if is_a(e, "relapse") or self.chronicle.targets(e, "relapse_of")]
        runs = together(found, ONE_RELAPSE)
        return [run for run in runs if run[0].day != date.max] or runs

    @cached_property
    def _early_spread(self) -> list[Event]:
        relapsed = {event.id for run in self.relapses for event in run}
        return [event for event in self.problems if is_a(event, "metastasis") and event.id not in relapsed]

    def spread_at_diagnosis(self, cancer: Event) -> list[Event]:
        return [
            event
            for event in self._early_spread
            if event.start
            and cancer.start
            and event.start.overlaps(cancer.start, WORK_UP.days)
            and all(whole.id == cancer.id for whole in self.chronicle.targets(event, "part_of"))
        ]

    def effects(self, treatments: Iterable[Event], stated: bool = True) -> list[Event]:
        """What they caused, or what a source gives as the reason for cutting them back."""
        found: dict[str, Event] = {}
        for treatment in treatments:
            reasons = (self.chronicle.by_id.get(reason) for change in treatment.changes for reason in change.reasons)
            caused = self.chronicle.targets(treatment, "caused", "stated" if stated else "inferred")
            for effect in (*caused, *(filter(None, reasons) if stated else ())):
                if effect.real and effect.kind == "problem" and not is_a(effect, "cancer", "relapse", "metastasis"):
                    found[effect.id] = effect
        # Numbness is a part of the neuropathy, and no second effect.
        whole = (e for e in found.values() if not any(w.id in found for w in self.chronicle.targets(e, "part_of")))
        return sorted(whole, key=lambda event: event.day)
