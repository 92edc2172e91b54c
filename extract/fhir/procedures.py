"""Procedures, radiotherapy, requests, imaging studies and encounters."""

from dataclasses import replace
from datetime import datetime, timedelta

from chronicle.core.dates import PartialDate
from chronicle.core.statement import Link
from extract.fhir.elements import Json, code_in, codes_in, day, extension, extensions, label_of, many, span
from extract.fhir.problems import none_known
from extract.fhir.record import Item, Record, Said, status_of
from extract.fhir.terms import Term
from grammars.units import number

_SURGERY = "387713003"  # SNOMED CT: surgical procedure
_ENCOUNTERS = {
    "admission": Term("encounter", "hospital admission", ("admission",)),
    "emergency": Term("encounter", "emergency attendance", ("emergency",)),
    "visit": Term("encounter", "visit", ("visit", "routine")),
}


def procedure(record: Record, item: Item) -> None:
    resource = item.resource
    term = record.term("intervention", resource.get("code"))
    start, end = span(resource, "occurrence" if "occurrenceDateTime" in resource else "performed")
    start = start or PartialDate.parse(resource.get("performedString"))
    if term.nothing:
        return none_known(record, item, term, start) if resource.get("code") else record.unnamed(item)
    radiotherapy = "extension" in resource and any("radiotherapy" in part["url"] for part in resource["extension"])
    if radiotherapy and "radiotherapy" not in term.classes:
        term = replace(record.term("intervention", "radiotherapy"), codes=term.codes, label=term.label)
    if not start and not end:
        start = record.visit_day(item, "by" if term.past else "noted")
    withheld = resource.get("notDone") is True or resource.get("notPerformed") is True
    meaning = record.rules.meaning("done", "not-done" if withheld else status_of(resource))
    if start and end and not meaning[2] and _within_hours(resource["performedPeriod"]):
        end = None
    said = record.say(item, term, meaning, start, end)
    if (
        not term.known
        and term.classes == ("procedure",)
        and (ward := record.encounter(item))
        and "partOf" in ward.resource
    ):
        said.classes += ("routine",)  # a ward's own charting, such as a line or a cannula
    if not term.known and term.kind == "intervention" and _SURGERY in codes_in(resource.get("category")):
        said.classes = (*(name for name in said.classes if name not in ("procedure", "surgery")), "surgery")
    record.place(said, resource.get("bodySite"))
    record.reasons(said)
    record.intent(said)
    record.stop_reason(
        said, resource.get("statusReason") or resource.get("notDoneReason") or extension(resource, "termination-reason")
    )
    record.link(said, "part_of", resource.get("partOf"))
    record.link(said, "caused", resource.get("complicationDetail"))
    for place, concept in enumerate(many(resource.get("complication"))):
        if not (problem := record.term("problem", concept)).nothing:
            caused = record.say(item, problem, start=start and start.with_basis("noted"), part=f"#complication{place}")
            said.links.append(Link(type="caused", target=caused.id))
    if radiotherapy:
        _radiotherapy(record, said)
    return None


def _radiotherapy(record: Record, said: Said) -> None:
    """The dose and fractions of the volume that had most: volumes overlap, so doses are never added."""
    resource = said.item.resource
    doses = []
    for volume in extensions(resource, "dose-delivered-to-volume"):
        total = extension(volume, "totaldosedelivered") or {}
        if total.get("value") is not None:
            gray = float(total["value"]) / (100 if (total.get("code") or total.get("unit")) == "cGy" else 1)
            doses.append((gray, extension(volume, "fractionsdelivered") or 0))
        target = record.resolve(extension(volume, "volume"), said.item)
        if target and "bodySite" not in resource:
            record.place(said, target.resource.get("location"))
    gray, fractions = max(doses, default=(0, 0))
    if gray:
        said.attributes["dose"] = f"{number(gray)} Gy"
    if (
        fractions := fractions
        or extension(resource, "fractions-delivered")
        or (not gray and extension(resource, "sessions"))
    ):
        said.attributes["fractions"] = str(int(fractions))


def request(record: Record, item: Item) -> None:
    resource = item.resource
    referral = resource["resourceType"] == "ReferralRequest"
    concept = (
        resource.get("code")
        or resource.get("serviceRequested")
        or (resource.get("type") or "referral" if referral else None)
    )
    term = record.term("intervention", concept)
    if term.nothing:
        return record.unnamed(item)
    status = record.rules.meaning("order", status_of(resource))[0]
    if resource.get("doNotPerform") is True:
        status = "not_done"
    elif status == "ordered" and resource.get("intent") in ("proposal", "plan", "option"):
        status = "hypothetical" if resource["intent"] == "option" else "planned"
    written = day(resource.get("authoredOn") or resource.get("orderedOn") or resource.get("date"))
    due = span(resource, "occurrence")[0] or span(resource, "scheduled")[0]
    if status == "ordered" and due and not written:
        status = "planned"  # the one date that it has is when it is due, not when it was asked for
    start = due if status == "planned" else written or due
    said = record.say(item, term, (status, "unknown", None), start, recorded=written)
    record.place(said, resource.get("bodySite"))
    record.reasons(said)
    return None


def care_plan(record: Record, item: Item) -> None:
    """Advice is counted; an operation or a cancer treatment that a plan names is told as a plan."""
    record.uncounted[record.rules.tables["uncounted"]["CarePlan"]] += 1
    if status_of(item.resource) not in ("active", "draft"):
        return
    for place, activity in enumerate(many(item.resource.get("activity"))):
        detail = activity.get("detail") or {}
        product = detail.get("productCodeableConcept")
        term = record.term("drug" if product else "intervention", product or detail.get("code"))
        due = status_of(detail) in ("not-started", "scheduled") and not detail.get("doNotPerform")
        if due and {"surgery", "radiotherapy", "anticancer"} & set(term.classes):
            written = day(item.resource.get("created") or item.resource.get("period", {}).get("start"))
            record.say(
                item, term, ("planned", "unknown", None), span(detail, "scheduled")[0], None, written, f"#{place}"
            )


def imaging_study(record: Record, item: Item) -> None:
    resource = item.resource
    series = many(resource.get("series"))
    modalities = codes_in(resource.get("modality") or [part.get("modality") for part in series])
    names = [record.rules.tables["modalities"].get(code.upper()) for code in modalities]
    concept = resource.get("procedureCode") or resource.get("description") or next(filter(None, names), "imaging study")
    term = record.term("investigation", concept)
    said = record.say(item, term, record.rules.meaning("result", status_of(resource)), day(resource.get("started")))
    said.classes = tuple(dict.fromkeys((*said.classes, "imaging")))
    record.place(said, [part["bodySite"] for part in series[:1] if "bodySite" in part])
    record.reasons(said)


def _encounter_class(record: Record, item: Item, nights: int | None) -> str:
    resource = item.resource
    recorded: str = record.rules.tables["encounter_classes"].get(code_in(resource.get("class")), "visit")
    if recorded == "emergency":
        return "admission" if nights and nights > 1 else recorded
    if "partOf" in resource and record.resolve(resource["partOf"], item):  # a stay on one ward is no second admission
        return "visit"
    if nights is None:
        return recorded
    if nights == 1 and record.rules.says("clinic", label_of(resource.get("type"))):
        return "visit"
    return "admission" if nights and (recorded == "admission" or "hospitalization" in resource) else "visit"


def encounter(record: Record, item: Item) -> None:
    resource = item.resource
    period: Json = resource.get("period") or resource.get("actualPeriod") or {}
    start, end = day(period.get("start")), day(period.get("end"))
    label = label_of(resource.get("type"))
    if label and record.rules.says("death certificate", label):
        record.uncounted["death certificates"] += 1
        return
    nights = (0 if _within_hours(period) else (end.earliest - start.latest).days) if start and end else None
    term = _ENCOUNTERS[_encounter_class(record, item, nights)]
    meaning = record.rules.meaning("done", status_of(resource))
    said = record.say(item, term, meaning, start, end if nights else None)
    if "routine" not in term.classes:
        record.reasons(said)
        ranked = sorted(many(resource.get("diagnosis")), key=lambda diagnosis: diagnosis.get("rank", 99))
        record.link(said, "indication", [diagnosis.get("condition") for diagnosis in ranked[:1]])


def _within_hours(period: Json) -> bool:
    """An evening's treatment that runs past midnight still belongs to one day."""
    if period["start"][:10] == period["end"][:10]:
        return True
    if "T" not in period["start"] or "T" not in period["end"]:
        return False
    begun, ended = (datetime.fromisoformat(period[key][:16]) for key in ("start", "end"))
    return abs(ended - begun) < timedelta(hours=8)
