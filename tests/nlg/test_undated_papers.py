NOTE = "Clinic note\n\nShe had an appendicectomy in 1972. She has invasive ductal carcinoma, high histologic grade."
HEADER = "Patient: Ada Marsh   DOB: 21 March 1950\n"


def test_an_undated_document_does_not_take_the_dates_of_its_events(run):
    assert run("report a.txt", {"a.txt": NOTE}).stdout.splitlines()[:2] == [
        "Unnamed patient",
        "History, from one undated document",
    ]


def test_undated_documents_are_counted_apart_and_a_made_up_id_is_no_number(run):
    files = {"in/a.txt": HEADER + NOTE, "in/b.txt": HEADER + "Date: 14 May 2020\n\nShe has gout."}
    assert run("report in", files).stdout.splitlines()[:2] == [
        "Ada Marsh, born 21 March 1950",
        "History, from one document dated 14 May 2020, and one undated document",
    ]


def test_a_grade_in_words_is_told(run):
    assert "high histologic grade" in " ".join(run("report a.txt", {"a.txt": NOTE}).stdout.split())


def test_a_drug_is_current_when_the_only_document_says_so_without_a_date(run):
    note = HEADER + NOTE + "\n\nMedications: She is currently on omeprazole."
    assert "- Omeprazole" in run("report in", {"in/a.txt": note}).stdout
    assert "- Omeprazole" not in run("report in", {"in/b.txt": HEADER + "Date: 14 May 2020\n\nShe has gout."}).stdout
