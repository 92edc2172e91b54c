import json

ADA = "Patient: Ada Marsh   DOB: 21 March 1950   Hospital No: RK1\nDate: 14 May 2020\n\nShe has asthma."
BERT = "Patient: Bert Cole   DOB: 22 June 1940   Hospital No: RK2\nDate: 14 May 2020\n\nHe has psoriasis."
NOBODY = "Clinic note\nDate: 15 June 2020\n\nThe patient has gout."
NAME_ONLY = "Patient: Ada Marsh\nDate: 16 July 2020\n\nShe has migraine."


def exported(result):
    found = json.loads(result.stdout)
    return {event["name"] for event in found["events"]}, " ".join(found["notices"])


def test_files_that_name_nobody_are_one_unnamed_patient(run):
    files = {"in/a.txt": NOBODY, "in/b.txt": NOBODY.replace("gout", "asthma")}
    assert exported(run("export in", files))[0] == {"gout", "asthma"}
    assert json.loads(run("export in --patient X7").stdout)["patient"]["id"] == "X7"


def test_papers_without_a_number_are_named_and_left_out_until_the_user_claims_them(run):
    names, notices = exported(run("export in", {"in/a.txt": ADA, "in/b.txt": NOBODY, "in/c.txt": NAME_ONLY}))
    assert names == {"asthma"}
    assert "b.txt" in notices
    assert "c.txt" in notices
    assert exported(run("export in --patient RK1")) == ({"asthma", "gout", "migraine"}, "")


def test_a_note_that_names_somebody_else_is_never_filed_under_the_patient(run):
    files = {"in/a.txt": ADA, "in/b.txt": BERT, "in/c.txt": NAME_ONLY}
    assert exported(run("export in --patient RK2", files))[0] == {"psoriasis"}
    assert run("export in").exit_code == 2


def test_a_claimed_note_stays_with_its_patient_in_the_store(run):
    run("ingest a.txt b.txt", {"a.txt": ADA, "b.txt": BERT, "later/c.txt": NOBODY})
    run("ingest later --patient 'Ada Marsh'")
    run("reindex")
    assert exported(run("export --patient RK1"))[0] == {"asthma", "gout"}
    assert exported(run("export --patient RK2"))[0] == {"psoriasis"}


def test_an_unknown_patient_is_one_line_and_exit_2(run):
    result = run("report a.txt --patient RK9", {"a.txt": ADA})
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_an_odd_header_is_recognised_by_a_known_number_and_name_together(run):
    known = ADA.replace("RK1", "RK1234")
    files = {"in/a.txt": known, "in/b.txt": "re marsh ada, our rk1234\n" + NOBODY, "in/c.txt": "bed rk1234\nHas acne."}
    names, notices = exported(run("export in", files))
    assert names == {"asthma", "gout"}
    assert "c.txt" in notices


def test_a_letter_with_a_birth_date_but_no_number_does_not_join_on_the_name_alone(run):
    files = {
        "in/a.txt": ADA.replace("DOB: 21 March 1950", ""),
        "in/b.txt": NAME_ONLY.replace("\n", " DOB: 21 May 1960\n", 1),
    }
    names, notices = exported(run("export in", files))
    assert names == {"asthma"}
    assert "b.txt" in notices


def test_an_odd_header_is_recognised_by_a_known_name_and_birthday_together(run):
    claim = "Claim form\nThe life assured is Ada Marsh (21.3.{})\n\nShe has {}."
    files = {"in/a.txt": ADA, "in/b.txt": claim.format(50, "gout"), "in/c.txt": claim.format(51, "acne")}
    assert exported(run("export in", files))[0] == {"asthma", "gout"}


def test_a_lone_unreadable_file_is_one_line_and_exit_1(run, bundle):
    result = run("report cut.json", {"cut.json": bundle()[:150]})
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "cut.json" in result.stderr
