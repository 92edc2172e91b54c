"""Entries about care: drugs, procedures, results and encounters, and the choice among all kinds of entry."""

import re

from extract.ccda import entries
from extract.ccda.entries import ENDED, Conversion, body_site, negated, related
from extract.ccda.markup import Element, attribute, lines, times, words
from extract.fhir.converted import NOTE, present, quantity, reference_to
from extract.fhir.elements import Json, label_of

_INTENDED = ("INT", "RQO", "ARQ", "APT", "PRP", "PRMS")
_PRODUCT = "consumable/manufacturedProduct/*"
_ENDINGS = {"aborted": "stopped", "suspended": "on-hold", "held": "on-hold", "cancelled": "cancelled"}


def convert(conversion: Conversion, entry: Element, concern: Element = None, visit: Json | None = None) -> Json | None:
    template, section, mood = conversion.template(entry), conversion.section, entry.get("moodCode", "EVN")
    if attribute(entry, "statusCode") == "nullified" or template in ("instruction", "status"):
        return None
    if section == "family" or (entry.find("subject/relatedSubject") is not None and entry.tag != "encounter"):
        entries.family_history(conversion, entry)
    elif entry.tag == "substanceAdministration":
        (_immunisation if template == "immunisation" or section == "immunisations" else _drug)(conversion, entry)
    elif entry.tag == "encounter":
        _encounter(conversion, entry)
    elif mood == "GOL" or mood == "RSK":
        conversion.add("Goal")
    elif entry.tag == "supply":
        conversion.add("Device")
    elif template == "note":
        text = lines(conversion.narrative.part(entry.find("text")))
        conversion.add(NOTE, text=text, type="note", date=times(entry)[0] or conversion.date)
    elif entry.tag == "organizer":
        _organiser(conversion, entry)
    elif mood in _INTENDED:
        _request(conversion, entry)
    elif entry.tag == "procedure" or template == "procedure" or (section == "procedures" and not template):
        _procedure(conversion, entry)
    elif entry.tag == "act":
        for type, part in related(entry):
            if type == "SUBJ" or conversion.template(part) in ("problem", "allergy") or section != "function":
                found = convert(conversion, part, entry, visit)
                if found and negated(entry) and found["resourceType"] == "Condition":
                    found["verificationStatus"] = "refuted"
    elif section == "allergies" or (template == "allergy" and section not in ("problems", "history")):
        if template not in ("reaction", "severity"):
            entries.allergy(conversion, entry, concern)
    elif template == "problem" or (section in ("problems", "history") and template in (None, "allergy")) or visit:
        return entries.problem(conversion, entry, concern, visit)
    elif template != "death":
        return _observation(conversion, entry)
    return None


def _drug(conversion: Conversion, entry: Element) -> None:
    drug = conversion.named(entry, f"{_PRODUCT}/code", f"{_PRODUCT}/name", column="drug")
    if not drug or (negated(entry) and "coding" not in drug and not words(entry.find(f"{_PRODUCT}/name"))):
        denies = attribute(entry, f"{_PRODUCT}/code") or conversion.rules.says("none known", label_of(drug))
        if denies and negated(entry):
            conversion.add("MedicationStatement", medicationCodeableConcept={"text": "No known medications"})
        return
    start, end = times(entry)
    end = end or conversion.day(conversion.cells(entry).get("end", ""))
    dosage = _dosage(conversion, entry)
    status = _drug_status(conversion, entry, end, dosage.get("text", ""))
    end = None if status == "active" else end
    shared: Json = {
        "medicationCodeableConcept": drug,
        "statusReason" if negated(entry) else "reasonCode": conversion.reasons(entry),
    }
    period = present({"start": start, "end": end})
    if entry.get("moodCode") in _INTENDED:
        dosage["timing"] = {"repeat": dosage.get("timing", {}).get("repeat", {}) | {"boundsPeriod": period}}
        intent = "plan" if conversion.section == "plan" else "order"
        conversion.add(
            "MedicationRequest",
            status=status,
            intent=intent,
            doNotPerform=negated(entry),
            dosageInstruction=dosage,
            **shared,
        )
    elif conversion.section == "administered" or negated(entry):
        status = "not-done" if negated(entry) else "completed"
        conversion.add("MedicationAdministration", status=status, effectivePeriod=period, dosage=dosage, **shared)
    else:
        status = "not-taken" if status == "cancelled" else status
        conversion.add("MedicationStatement", status=status, effectivePeriod=period, dosage=dosage, **shared)


def _drug_status(conversion: Conversion, entry: Element, end: str | None, directions: str) -> str:
    said, code = conversion.status(entry), attribute(entry, "statusCode")
    if code in _ENDINGS or said == "on-hold":
        return _ENDINGS.get(code, said)
    if re.search(ENDED, said):
        return "completed"
    if end and conversion.date:
        return "active" if end > conversion.date or (said == "active" and end == conversion.date) else "completed"
    if said == "active" or code in ("active", "ordered"):
        return "active"
    # Before release 2, "completed" meant only that the entry was, and a list of current drugs was full of it.
    if code == "completed" and (end or attribute(entry, "templateId[@extension]", "extension")):
        return "completed"
    listed = conversion.section in ("medications", "discharge medications")
    return "active" if listed and not re.search(r"(?i)\b(?:for|x) ?\d+ (?:day|week|dose)", directions) else "unknown"


def _dosage(conversion: Conversion, entry: Element) -> Json:
    unit = attribute(entry, "doseQuantity", "unit").replace("(s)", "").strip("{}").lower()
    if unit in ("", "1"):
        unit = attribute(entry, "administrationUnitCode", "displayName").lower()
    interval = entry.find("effectiveTime/period")
    period = quantity(interval.get("value"), interval.get("unit")) if interval is not None else None
    repeat = None
    if period and period["value"] > 0:
        repeat = {"period": period["value"], "periodUnit": period.get("unit")}
        hours = period["value"] * {"h": 1, "d": 24}.get(period.get("unit", ""), 0)
        # "Three times a day" is sent as every 8 hours, at times that the institution chooses.
        if 0 < hours < 24 and (interval.getparent().get("institutionSpecified") == "true" or period["unit"] == "d"):
            repeat = {"frequency": round(24 / hours), "period": 1, "periodUnit": "d"}
    directions = next((part.find("text") for _, part in related(entry) if attribute(part, "code") == "76662-6"), None)
    part = conversion.narrative.part(entry.find("text"))
    own = "" if part is not None and part.tag in ("tr", "item") else conversion.narrative.text(entry.find("text"))
    return present(
        {
            "text": conversion.narrative.text(directions) or own or conversion.cells(entry).get("directions"),
            "route": conversion.narrative.concept(entry.find("routeCode")),
            "doseQuantity": quantity(attribute(entry, "doseQuantity", "value"), unit),
            "timing": repeat and {"repeat": repeat},
            "asNeededBoolean": bool(attribute(entry, "precondition/criterion/value")) or None,
        }
    )


def _immunisation(conversion: Conversion, entry: Element) -> None:
    vaccine = conversion.named(entry, f"{_PRODUCT}/code", f"{_PRODUCT}/name", column="immunisation")
    if vaccine and ("coding" in vaccine or not negated(entry)):
        withheld = negated(entry) or attribute(entry, "statusCode") in ("cancelled", "aborted")
        status = "not-done" if withheld else "planned" if entry.get("moodCode") in _INTENDED else "completed"
        reasons = conversion.reasons(entry)
        conversion.add(
            "Immunization", vaccineCode=vaccine, status=status, occurrenceDateTime=times(entry)[0], statusReason=reasons
        )


def _procedure(conversion: Conversion, entry: Element) -> None:
    concept = conversion.named(entry, "code")
    if not concept or (negated(entry) and "coding" not in concept):
        return
    start, end = times(entry)
    code, row = attribute(entry, "statusCode"), conversion.cells(entry).get("status", "").lower()
    if code == "new" or row in ("ordered", "pending"):
        conversion.add("ServiceRequest", code=concept, status="active", authoredOn=start)
        return
    ahead = "scheduled" in row or bool(start and conversion.date and start > conversion.date and code == "active")
    status = "not-done" if negated(entry) else "preparation" if ahead else _ENDINGS.get(code, "completed")
    conversion.add(
        "Procedure",
        code=concept,
        status=status,
        performedPeriod=present({"start": start or end, "end": end}),
        bodySite=body_site(conversion, entry),
        **{"statusReason" if negated(entry) else "reasonCode": conversion.reasons(entry)},
    )


def _request(conversion: Conversion, entry: Element) -> None:
    concept = conversion.named(entry, "code")
    if "coding" in concept and attribute(entry, "code") not in ("409073007", "311401005"):  # instruction, education
        conversion.add(
            "ServiceRequest",
            code=concept,
            status=_ENDINGS.get(attribute(entry, "statusCode"), "active"),
            intent="order" if entry.get("moodCode") == "RQO" else "plan",
            doNotPerform=negated(entry),
            occurrenceDateTime=times(entry)[0],
            reasonCode=conversion.reasons(entry),
        )
    elif concept and not negated(entry):
        conversion.add("CarePlan")


def _organiser(conversion: Conversion, entry: Element) -> None:
    when = times(entry)[0]
    parts = [part for _, part in related(entry) if conversion.section != "results" or part.tag != "procedure"]
    results = [result for part in parts if (result := convert(conversion, part))]
    for result in results:
        if when and result["resourceType"] == "Observation":
            result.setdefault("effectiveDateTime", when)
    panel = conversion.narrative.concept(entry.find("code"))
    if conversion.section == "results" and label_of(panel) and len(results) > 1:
        when = results[0].get("effectiveDateTime")
        conversion.add(
            "DiagnosticReport", code=panel, effectiveDateTime=when, result=[reference_to(r) for r in results]
        )


def _observation(conversion: Conversion, entry: Element) -> Json | None:
    value = entry.find("value")
    answer = conversion.narrative.concept(value)
    concept = conversion.named(entry, "code")
    if conversion.section == "social" and attribute(entry, "code") == "ASSERTION":
        concept = {"text": "Smoking status"} if re.search("smok|tobacco", label_of(answer) or "smok", re.I) else concept
    if not concept or negated(entry):
        return None
    measured, text = None, ""
    if value is not None and "coding" not in answer:
        text = lines(value) or lines(conversion.narrative.part(value)) or value.get("value", "") or label_of(answer)
        number, _, unit = text.partition(" ")
        unit = value.get("unit") or attribute(value, "translation", "displayName") or unit
        measured = quantity(number, unit) if len(unit.split()) < 2 or value.get("unit") else None
        measured = measured or quantity(
            attribute(value, "translation", "value"), words(value.find("translation/originalText"))
        )
        measured = measured or _bounded(value)
    limits = {
        side: quantity(attribute(entry, path, "value"), attribute(entry, path, "unit"))
        for side in ("low", "high")
        for path in [f"referenceRange/observationRange/value/{side}"]
    }
    code = attribute(entry, "statusCode")
    empty = not (measured or text or answer)
    return conversion.add(
        "Observation",
        code=concept,
        status="cancelled"
        if code in ("cancelled", "aborted")
        else "registered"
        if empty and code == "active"
        else "final",
        category={"vitals": "vital-signs", "results": "laboratory"}.get(conversion.section, "survey"),
        effectiveDateTime=times(entry)[0] if conversion.section != "social" else None,
        issued=conversion.date if conversion.section == "social" else None,
        valueQuantity=measured,
        valueString=None if measured else text,
        valueCodeableConcept=answer if "coding" in answer else None,
        dataAbsentReason="unknown" if empty else None,
        interpretation=attribute(entry, "interpretationCode"),
        referenceRange=present(limits) if len(entry.findall("referenceRange")) == 1 else None,
    )


def _bounded(interval: Element) -> Json | None:
    """A result beyond what the test can measure, such as "<0.1", comes as an interval with one end."""
    ends = [end for end in interval if end.tag in ("low", "high") and quantity(end.get("value"))]
    ends = [end for end in ends if len(ends) == 1 or end.tag == "high" or float(end.get("value"))]
    if len(ends) != 1:
        return None
    sign = ("<" if ends[0].tag == "high" else ">") + ("" if ends[0].get("inclusive") == "false" else "=")
    return quantity(sign + ends[0].get("value"), ends[0].get("unit"))


def _encounter(conversion: Conversion, entry: Element) -> None:
    if entry.get("moodCode") in _INTENDED:
        conversion.add("Appointment")
        return
    start, end = times(entry)
    visit = visit_of(conversion, entry) if start or end else None
    for _, part in related(entry):
        if part.tag == "act" or conversion.template(part) == "problem":
            convert(conversion, part, None, visit)
        elif conversion.template(part) == "indication" and attribute(part, "value"):  # often the visit's only diagnosis
            entries.problem(conversion, part, None, visit)
    if visit:
        visit.update(present({"reasonCode": conversion.reasons(entry)}))


def visit_of(conversion: Conversion, entry: Element) -> Json:
    start, end = times(entry)
    coded = [entry.find("code"), *entry.iterfind("code/translation")]
    said = " ".join(f"{part.get('code')} {part.get('displayName')}" for part in coded if part is not None)
    inpatient = re.search(r"\bIMP\b|\bACUTE\b|(?i:\binpatient|hospital (?:care|admission))|\b992[23][1-3]\b", said)
    emergency = re.search(r"\bEMER\b|(?i:emergency)|\b9928[1-5]\b", said)
    kind = "IMP" if inpatient else "EMER" if emergency else "AMB"
    return conversion.add("Encounter", period=present({"start": start, "end": end}), **{"class": kind})
