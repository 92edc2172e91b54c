"""The headings of a SOAP note, in order, and the prompt that asks for them."""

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
