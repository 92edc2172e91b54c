"""Conditions, allergies, adverse events and the family's history."""

from dataclasses import replace

from chronicle.core.dates import PartialDate
from chronicle.core.statement import Link
from extract.fhir.elements import Json, code_in, codes_in, day, extension, first, label_of, many, plain, span
from extract.fhir.record import Item, Record, Said
from extract.fhir.staging import stage_attributes
from extract.fhir.terms import Term

_DISEASE_STATUS = {"remission": "in remission", "relapse": "relapsed", "recurrence": "relapsed"}


def none_known(record: Record, item: Item, term: Term, when: PartialDate | None) -> None:
    """Say "no known problems" or the like, which is a statement and no problem."""
    if term.nothing == "none known":
        record.say(item, term, ("absent", "active" if term.kind == "allergy" else "unknown", None), recorded=when)


def _at_age(record: Record, age: Json | None) -> PartialDate | None:
    born = record.person and record.person.birth_date
    if not (born and age and age.get("value") is not None and (age.get("code") or age.get("unit", "a"))[0] in "ay"):
        return None
    year = born.earliest.year + int(age["value"])
    first_day = PartialDate.of(year, born.earliest.month).earliest
    last_day = PartialDate.of(year + 1, born.latest.month).latest
    return PartialDate(earliest=first_day, latest=last_day, precision="year", basis="relative")


def _onset(record: Record, resource: Json, element: str) -> PartialDate | None:
    start, end = span(resource, element)
    return (
        (end or start if element == "abatement" else start)
        or PartialDate.parse(resource.get(element + "String"))
        or _at_age(record, resource.get(element + "Age"))
    )


def _recorded(resource: Json) -> PartialDate | None:
    return day(resource.get("recordedDate") or resource.get("dateRecorded") or resource.get("assertedDate"))


def condition(record: Record, item: Item) -> None:
    resource = item.resource
    term = record.term("problem", resource.get("code"))
    recorded = _recorded(resource) or record.visit_day(item, "began")
    if term.nothing:
        return none_known(record, item, term, recorded) if resource.get("code") else record.unnamed(item)
    status = record.rules.meaning("verification", code_in(resource.get("verificationStatus")))[0]
    course = code_in(resource.get("clinicalStatus"))
    state = record.rules.meaning("clinical", course)[1]
    start = _onset(record, resource, "onset") or day(extension(resource, "asserteddate", "dateofdiagnosis"))
    end = _onset(record, resource, "abatement")
    if not start and recorded:
        noted = recorded.with_basis("by" if term.past else "noted")
        start = None if end and end.before(noted) else noted
    if resource.get("abatementBoolean") or (end and course not in _DISEASE_STATUS) or (term.past and not course):
        state = "resolved"
    if "bodySite" in resource or ":" in (term.label or ""):
        term = _more_exactly(record, term, resource)
    said = record.say(item, term, (status, state, None), start, end, recorded)
    if term.past:
        said.attributes["role"] = "history"
    if severity := record.words(resource.get("severity")):
        said.attributes["severity"] = severity
    record.place(said, resource.get("bodySite"))
    if "extension" in resource or "stage" in resource or course in _DISEASE_STATUS:
        _describe_cancer(record, said, course)
    for evidence in many(resource.get("evidence")):
        record.link(said, "revealed", evidence.get("detail"), reverse=True)
    if said.status in ("occurred", "suspected"):
        record.problems[term.name].append(said)


def _more_exactly(record: Record, term: Term, resource: Json) -> Term:
    """A TNM category on a problem list is a stage, and "malignant tumour" takes its name from its site."""
    category, colon, _ = (term.label or "").partition(":")
    if colon and (found := stage_attributes(category)).get("tnm") == category:
        return Term("assessment", "stage", ("stage",), tuple(found.items()), term.codes, term.label)
    site = dict(record.term("site", resource.get("bodySite")).attributes).get("site")
    noun = {"cancer": "cancer", "metastatic disease": "metastases"}.get(term.name)
    if site and noun and (sited := record.term("problem", f"{site} {noun}")).known:
        return replace(term, name=sited.name, classes=sited.classes)
    return term


def _describe_cancer(record: Record, said: Said, course: str) -> None:
    resource = said.item.resource
    morphology = extension(resource, "histology-morphology-behavior", "histologymorphologybehavior-extension")
    if morphology and (histology := record.histology(morphology)):
        said.attributes["histology"] = histology
    related = extension(resource, "related-condition", "relatedprimarycancercondition", "condition-related")
    if related and {"metastasis", "relapse"} & set(said.classes):
        record.link(said, "relapse_of", related)
    record.link(said, "caused", extension(resource, "condition-dueto"), reverse=True)
    for stage in many(resource.get("stage")):
        value = label_of(stage.get("summary")) or next(iter(codes_in(stage.get("summary"))), "")
        for name, words in stage_attributes(value, label_of(stage.get("type"))).items():
            said.attributes.setdefault(name, words)
        record.link(said, "describes", stage.get("assessment"), reverse=True)
    if course in _DISEASE_STATUS and "cancer" in said.classes:
        term = Term("assessment", "disease status", ("disease status",), label=course)
        since = said.end if course == "remission" else None
        status = record.say(said.item, term, start=since, recorded=record.written, part="#status")
        status.attributes["value"] = _DISEASE_STATUS[course]
        status.links.append(Link(type="describes", target=said.id))


def allergy(record: Record, item: Item) -> None:
    resource = item.resource
    reactions = many(resource.get("reaction"))
    substances = [resource.get("code"), resource.get("substance"), *(part.get("substance") for part in reactions)]
    terms = [record.term("allergy", substance) for substance in substances if substance]
    if not terms:
        return record.unnamed(item)
    term = next((term for term in terms if "unnamed" not in term.classes), terms[0])
    recorded = _recorded(resource)
    verification = code_in(resource.get("verificationStatus") or resource.get("status"))
    if term.nothing:
        if verification != "refuted" and code_in(resource.get("clinicalStatus")) not in ("inactive", "resolved"):
            none_known(record, item, term, recorded)
        return None
    # An unconfirmed allergy is the usual kind, and must reach the heading like any other.
    state = record.rules.meaning("clinical", code_in(resource.get("clinicalStatus")) or verification)[1]
    start = (
        _onset(record, resource, "onset") or day(resource.get("onset")) or (recorded and recorded.with_basis("noted"))
    )
    meaning = ("absent" if verification == "refuted" else "occurred", state, None)
    said = record.say(item, replace(term, kind="allergy"), meaning, start, recorded=recorded)  # type: ignore[arg-type]
    signs = [record.term("problem", sign) for part in reactions for sign in many(part.get("manifestation"))]
    names = sorted({sign.name for sign in signs if not sign.nothing and "unnamed" not in sign.classes})
    severities = [code_in(part.get("severity")) for part in reactions]
    details = {
        "reaction": " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:]))),
        "severity": next((word for word in ("severe", "moderate", "mild") if word in severities), ""),
        "type": "intolerance" if code_in(resource.get("type")) == "intolerance" else "",
        "certainty": "unconfirmed" if verification in ("unconfirmed", "presumed") else "",
    }
    said.attributes |= {name: value for name, value in details.items() if value}
    return None


def adverse_event(record: Record, item: Item) -> None:
    resource = item.resource
    term = record.term("problem", resource.get("event") or resource.get("code") or resource.get("type"))
    if term.nothing:
        return record.unnamed(item)
    status = "hypothetical" if resource.get("actuality") == "potential" else "occurred"
    state = "resolved" if code_in(resource.get("outcome")).startswith(("resolved", "recovered")) else "unknown"
    start = day(resource.get("date")) or span(resource, "occurrence")[0] or day(resource.get("recordedDate"), "noted")
    said = record.say(item, term, (status, state, None), start, recorded=_recorded(resource))  # type: ignore[arg-type]
    grade = next((code for code in codes_in(extension(resource, "grade")) if code in "12345"), None)
    if (
        severity := f"grade {grade}"
        if grade
        else record.words(resource.get("severity")) or code_in(resource.get("severity"))
    ):
        said.attributes["severity"] = severity
    for suspect in many(resource.get("suspectEntity")):
        verdicts = " ".join(code_in(cause.get("assessment")) for cause in many(suspect.get("causality")))
        if "unlikely" not in verdicts and "unrelated" not in verdicts:
            record.link(said, "caused", suspect.get("instance") or suspect.get("instanceReference"), reverse=True)
    return None


def family_history(record: Record, item: Item) -> None:
    resource = item.resource
    relationship = resource.get("relationship")
    known = (record.rules.tables["relatives"].get(code) for code in codes_in(relationship))
    relative = next(filter(None, known), None) or plain(label_of(relationship)).removeprefix("natural ") or "relative"
    conditions = many(resource.get("condition"))
    if not conditions:
        record.uncounted["relatives with no recorded illness"] += 1
    for number, entry in enumerate(conditions):
        term = record.term("problem", entry.get("code"))
        if not term.nothing and term.status != "absent":
            when = day(resource.get("date"))
            said = record.say(item, replace(term, status="family"), recorded=when, part=f"#{number}")
            said.attributes["relative"] = relative.lower()
            if (age := (first(entry.get("onsetAge")) or {}).get("value")) is not None:
                said.attributes["age"] = str(int(age))


def flag(record: Record, item: Item) -> None:
    """An alert is told as the finding that it names."""
    term = record.term("problem", item.resource.get("code"))
    if term.nothing:
        return record.unnamed(item)
    period = item.resource.get("period", {})
    meaning = record.rules.meaning("clinical", code_in(item.resource.get("status")))
    record.say(item, term, meaning, day(period.get("start"), "noted"), day(period.get("end")))
    return None
