"""Narrative tables, where entries are lacking: each row is read by its column headings."""

import re
from collections.abc import Container

from extract.ccda.entries import ENDED, Conversion
from extract.ccda.markup import Element, words
from extract.fhir.converted import present, quantity

# What a row is, by its section, when its column is only headed "Name".
_SUBJECTS = {
    "problems": "problem", "history": "problem", "family": "problem", "medications": "drug", "administered": "drug",
    "discharge medications": "drug", "allergies": "allergy", "procedures": "procedure", "results": "test",
    "vitals": "test", "immunisations": "immunisation",
}  # fmt: skip


def convert(conversion: Conversion, table: Element, coded: Container[Element] = ()) -> bool:
    """Read the rows that no entry has coded, and return whether the headings were understood."""
    rows = [[] if row in coded else [words(cell) for cell in row] for row in table.xpath("tr | */tr") if words(row)]
    roles = [conversion.role(heading) for heading in rows[0]] if rows else []
    subject = _SUBJECTS.get(conversion.section) or next((role for role in roles if role in _SUBJECTS.values()), None)
    named_by = (subject, "name", "drug") if subject == "allergy" else (subject, "name")
    column = next((roles.index(role) for role in named_by if role in roles), None)
    if not subject or column is None or conversion.section == "plan" or (subject == "test" and "value" not in roles):
        return False
    place = conversion.pointer
    for number, row in enumerate(rows[1:], 1):
        cells = dict(reversed(list(zip(roles, row, strict=False))))
        name = (
            row[column]
            if len(row) == len(roles)
            else row[0]
            if len(row) == 1 and row[0].lower().startswith("no")
            else ""
        )
        if name and not re.search(conversion.rules.tables["narrative"]["nothing"], name, re.I):
            conversion.pointer = f"{place}/row[{number}]"
            _row(conversion, subject, name, cells)
    conversion.pointer = place
    return True


def convert_leftovers(conversion: Conversion, section: Element) -> None:
    """Where entries point to their rows, a row that none points to was too vague to code, and is read too."""
    parts = (conversion.narrative.part(reference.getparent()) for reference in section.iterfind("entry//reference"))
    coded = {row for part in parts if part is not None for row in (part, *part.iterancestors("tr")) if row.tag == "tr"}
    place = conversion.pointer
    for number, table in enumerate(section.iterfind("text//table"), 1):
        if len(coded) >= len(section.findall("entry")) and any(row in coded for row in table.iter("tr")):
            conversion.pointer = f"{place}/table[{number}]"
            convert(conversion, table, coded)


def _row(conversion: Conversion, subject: str, name: str, cells: dict[str, str]) -> None:
    concept, status = {"text": name}, cells.get("status", "").lower()
    onset, noted, end = (conversion.day(cells.get(role, "")) for role in ("onset", "date", "end"))
    start = onset or noted
    ended, active = bool(re.search(ENDED, status)), status.startswith(("active", "current", "chronic"))
    withheld = bool(re.search("refus|declin|cancel|not (?:given|done)", status))
    if "error" in status:
        return
    if conversion.section == "family" or cells.get("relative"):
        conversion.add(
            "FamilyMemberHistory", relationship={"text": cells.get("relative")}, condition=[{"code": concept}]
        )
    elif subject == "problem":
        verdict = "refuted" if re.search("ruled out|refuted|denie|^no$", status) else None
        verdict = "provisional" if re.search("rule out|suspect|possible|provisional", status) else verdict
        course = "resolved" if ended else "active" if active else None
        conversion.add(
            "Condition",
            code=concept,
            clinicalStatus=course,
            verificationStatus=verdict,
            onsetDateTime=onset,
            recordedDate=noted,
            abatementDateTime=end,
        )
    elif subject == "allergy":
        reaction = [{"manifestation": cells["reaction"]}] if cells.get("reaction") else None
        conversion.add(
            "AllergyIntolerance", code=concept, clinicalStatus="inactive" if ended else "active", reaction=reaction
        )
    elif subject == "drug":
        over = ended or (end and conversion.date and end <= conversion.date)
        conversion.add(
            "MedicationStatement",
            medicationCodeableConcept=concept,
            status="not-taken" if withheld else "completed" if over else "active" if active else "unknown",
            effectivePeriod=present({"start": start, "end": end if over else None}),
            dosage=present({"text": cells.get("directions")}),
        )
    elif subject == "test":
        number, _, unit = cells.get("value", "").partition(" ")
        measured = quantity(number, cells.get("unit") or unit) if " " not in unit else None
        category = "vital-signs" if conversion.section == "vitals" else "laboratory"
        value = {"valueQuantity": measured} if measured else {"valueString": cells.get("value")}
        conversion.add("Observation", code=concept, category=category, effectiveDateTime=start, **value)
    else:
        planned = re.search("order|plan|schedul|pending|due", status)
        state = "not-done" if withheld else "planned" if planned else "completed"
        kind, element = ("Procedure", "code") if subject == "procedure" else ("Immunization", "vaccineCode")
        conversion.add(
            kind, status=state, occurrenceDateTime=start, statusReason={"text": status}, **{element: concept}
        )
