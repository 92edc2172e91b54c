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


@pytest.fixture(scope="session")
def relapsed(build):
    """Breast cancer, from a lump to bone metastases: the casebook's story as a perfect reader would leave it."""
    e, change, seen, last = build.event, build.change, build.occurrence, "2023-02-07"
    cancer, chemotherapy, endocrine = "invasive ductal carcinoma", "anticancer,chemotherapy", "anticancer,endocrine"
    going = {"state": "active", "seen": last}
    events = [
        e("problem", "breast lump", "relative 2018-02", classes="symptom", laterality="left", role="complaint"),
        e("investigation", "mammogram", "2018-03-14", classes="imaging,mammogram"),
        e("investigation", "core biopsy", "2018-03-14", classes="biopsy", site="breast", laterality="left"),
        e("problem", cancer, "2018-03-14", classes="cancer", site="breast", laterality="left", stage="IIB", grade="3"),
        e("intervention", "mastectomy", "noted 2018-03-21", classes="surgery", status="declined"),
        e("intervention", "wide local excision", "2018-04-10", classes="surgery"),
        e("intervention", "sentinel lymph node biopsy", "2018-04-10", classes="surgery"),
        e("investigation", "CT scan", "2018-04-27", classes="imaging,CT"),
        e("problem", "liver metastases", "noted 2018-04-27", classes="metastasis", status="absent"),
        e(
            "drug",
            "FEC-T",
            "2018-05-24",
            "2018-09-06",
            classes=f"{chemotherapy},regimen",
            cycles="6",
            intent="adjuvant",
        ),
        e("drug", "epirubicin", "2018-05-24", classes=chemotherapy),
        e(
            *("drug", "docetaxel", "2018-07-26"),
            classes=chemotherapy,
            changes=(change("reduce", None, "neutropenic sepsis", dose="75 mg/m²", cycle="5"),),
        ),
        e("problem", "nausea", "2018-05", classes="symptom,toxicity"),
        e("problem", "alopecia", "noted 2018-06-14", classes="toxicity"),
        e("problem", "neutropenic sepsis", "2018-08-02", classes="infection"),
        e("drug", "meropenem", "2018-08-02", "2018-08-06", classes="antibiotic"),
        e(
            *("investigation", "haemoglobin", "2018-05-20"),
            classes="lab",
            occurrences=tuple(
                seen(day, value=value, unit="g/dL")
                for day, value in (("2018-05-20", "13.1"), ("2018-08-02", "7.2"), ("2018-09-05", "9.4"))
            ),
        ),
        e(
            *("drug", "anastrozole", "2018-11-07", "2020-03"),
            classes=endocrine,
            changes=(change("stop", "2020-03", "arthralgia"),),
        ),
        e("problem", "arthralgia", "noted 2020-03-04", classes="symptom"),
        e("drug", "exemestane", "2020-03", "by 2022-07-12", classes=endocrine, state="stopped"),
        e(
            *("problem", "back pain", "relative 2022-04"),
            classes="symptom",
            seen="2022-07-12",
            occurrences=(seen("2022-06-14", score="8/10"), seen("2022-07-12", score="2/10", control="improved")),
        ),
        e("investigation", "MRI scan", "2022-06-09", classes="imaging,MRI", site="spine"),
        e("problem", "bone metastases", "2022-06-09", classes="metastasis", **going),
        e(
            *("intervention", "radiotherapy", "2022-06-23"),
            classes="radiotherapy",
            site="T8-T9",
            dose="8 Gy",
            fractions="1",
            intent="palliative",
        ),
        e("drug", "fulvestrant", "2022-07-12", classes=endocrine, **going),
        e(
            *("drug", "palbociclib", "2022-07-12"),
            **{"classes": "anticancer,targeted", "dose": "125 mg", "frequency": "daily", **going},
            changes=(change("reduce", "2022-09", dose="100 mg", reason="low blood counts"),),
        ),
        e("drug", "levothyroxine", "noted 2018-03-05", dose="75 micrograms", frequency="daily", **going),
        e("drug", "omeprazole", "2018-05-24", state="active"),
        e("problem", "hypothyroidism", "noted 2018-03-05", classes="chronic", role="history", **going),
        e("problem", "hip pain", "relative 2023-01", classes="symptom", laterality="right", role="complaint", **going),
        e("assessment", "performance status", last, classes="performance status", value="ECOG 1"),
        e("problem", "bowel cancer", classes="cancer", status="family", relative="father"),
        e("problem", "lymphoedema", "noted 2018-03-21", status="hypothetical"),
        e("allergy", "penicillin", "noted 2018-03-05", state="active", reaction="rash"),
    ]
    relations = [
        ("core biopsy", "revealed", cancer),
        ("CT scan", "revealed", "liver metastases"),
        ("MRI scan", "revealed", "bone metastases"),
        *((name, "indication", cancer) for name in ("wide local excision", "sentinel lymph node biopsy", "FEC-T")),
        ("anastrozole", "indication", cancer, "inferred"),
        ("epirubicin", "part_of", "FEC-T"),
        ("docetaxel", "part_of", "FEC-T"),
        ("FEC-T", "caused", "nausea"),
        ("FEC-T", "caused", "alopecia"),
        ("docetaxel", "caused", "neutropenic sepsis"),
        ("meropenem", "indication", "neutropenic sepsis"),
        ("exemestane", "replaced", "anastrozole"),
        ("radiotherapy", "indication", "back pain"),
        ("bone metastases", "relapse_of", cancer, "inferred"),
        *((name, "indication", "bone metastases") for name in ("fulvestrant", "palbociclib")),
    ]
    patient = Person(id="RK447190", name="Hilary Penhallow", family="Penhallow", title="Mrs", sex="female")
    return build.chronicle(events, relations, patient)
