"""The headings of a SOAP note, in order, and the prompt that asks for them."""

import re

SECTION_OF = {
    "Complaint": "Subjective",
    "History": "Subjective",
    "Past history": "Subjective",
    "Medications": "Subjective",
    "Allergies": "Subjective",
    "Family history": "Subjective",
    "Social history": "Subjective",
    "Systems": "Subjective",
    "Examination": "Objective",
    "Results": "Objective",
    "Assessment": "Assessment",
    "Plan": "Plan",
}
INSTRUCTION = "Write SOAP note lines."
_HEADINGS = {
    "Complaint": "(?:chief )?complaint|cc",
    "History": "history of present illness|hpi|genhx|edcourse|subjective",
    "Past history": "past surger(?:y|ies)|(?:past )?(?:medical |surgical )?history|"
    "past(?:medicalhx|surgical)|gynhx|immunizations|other_history",
    "Medications": "(?:current )?medications",
    "Allergies": "allerg(?:y|ies)",
    "Family history": "family history",
    "Social history": "social history|fam/sochx",
    "Systems": "(?:review of )?systems|ros",
    "Examination": "(?:physical )?exam(?:ination)?|vitals(?: reviewed)?|procedures?|objective",
    "Results": "results|imaging|labs",
    "Assessment": "assessment(?: and plan)?|impression|diagnosis",
    "Plan": "plan|instructions|disposition",
}


def heading_named(line: str) -> str | None:
    name = line.strip(" :").lower()
    return next((heading for heading, names in _HEADINGS.items() if re.fullmatch(names, name)), None)
