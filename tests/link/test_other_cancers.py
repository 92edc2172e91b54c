"""Stories that breast and bowel cancer do not tell."""

import pytest


@pytest.mark.parametrize(
    ("names", "name"),
    [
        (["high-grade glioma", "glioblastoma", "brain cancer"], "glioblastoma"),
        (["germ cell tumour", "testicular cancer", "seminoma"], "seminoma"),
        (["rectal cancer", "colorectal adenocarcinoma"], "rectal cancer"),
    ],
)
def test_one_cancer_under_several_names_is_told_once(record, names, name):
    for month, each in enumerate(names, 1):
        record.letter(f"2022-0{month}-14")(each, f"noted 2022-0{month}-14")
    assert record.told() == [f"{name} 2022-01-14"]


def test_radiotherapy_keeps_its_dose_and_effects_within_chemoradiotherapy(record):
    say = record.letter("2018-11-19")
    say("radiotherapy", "2018-06-25", "2018-08-10", dose="70 Gy", links=[("caused", say("dry mouth"))])
    record.letter("2020-08-24")("chemoradiotherapy")
    assert "chemoradiotherapy 2018-06-25..2018-08-10" in record.told()
    assert record.relations() >= {
        ("radiotherapy", "part_of", "chemoradiotherapy", "inferred"),
        ("radiotherapy", "caused", "dry mouth", "stated"),
    }


def test_metastatic_carcinoma_in_a_node_is_the_nodal_recurrence_and_has_its_own_count(record):
    record.letter("2018-06-06")("nasopharyngeal cancer", "2018-05-17")
    say = record.letter("2020-08-24")
    say("metastatic disease", "2020-08-11")
    say("nodal recurrence", "noted 2020-08-24")
    say = record.letter("2020-09-15")
    say("neck dissection", "2020-09-09", links=[("indication", say("nasopharyngeal cancer", nodes="1 of 19"))])
    assert record.told()[1:] == ["nodal recurrence 2020-08-11", "neck dissection 2020-09-09"]
    assert "nodes" not in record.event("nasopharyngeal cancer").attributes


def test_the_liver_disease_is_the_liver_metastases(record):
    record.letter("2023-05-16")("liver metastases", "2023-05-16")
    record.letter("2023-09-27")("liver disease", "noted 2023-09-20")
    assert record.told() == ["liver metastases 2023-05-16"]


def test_a_bare_regimen_for_another_cancer_is_some_other_abbreviation(record):
    say = record.letter("2021-03-19")
    say("cervical cancer", "2021-03-11")
    say("VRd")
    assert record.told() == ["cervical cancer 2021-03-11"]


def test_the_sixth_cycle_months_later_is_the_same_course(record):
    record.letter("2017-10-17")("VCD", "2017-10-17", action="start")
    record.letter("2018-02-20")("VCD", "2018-02-20", cycles="6")
    assert record.told() == ["VCD 2017-10-17"]


def test_a_first_cycle_begins_a_new_course(record):
    say = record.letter("2022-10-21")
    say("temozolomide", "2022-03-07", dose="75 mg/m²")
    say("temozolomide", "2022-05-16", cycle="1", intent="adjuvant")
    say("temozolomide", "2022-06-13", cycle="2")
    say("temozolomide", end="2022-10-21", action="complete")
    assert record.told() == ["temozolomide 2022-03-07", "temozolomide 2022-05-16..2022-10-21"]


def test_an_undated_regimen_takes_no_date_from_an_old_course_of_one_of_its_drugs(record):
    record.letter("2021-05-07")("cytarabine", "2021-02-22", "2021-05-07")
    record.letter("2022-07-22")("FLAG-Ida")
    assert record.event("FLAG-Ida").start is None


def test_a_planned_regimen_is_confirmed_by_its_drugs(record):
    record.letter("2020-05-01")("GemCis", status="planned")
    say = record.letter("2020-07-28")
    say("gemcitabine", "2020-05-12")
    say("cisplatin", "2020-05-12")
    assert record.told() == ["cisplatin 2020-05-12", "gemcitabine 2020-05-12"]


def test_what_is_done_once_is_told_once(record):
    record.letter("2017-10-17")("autologous stem cell transplant")
    record.letter("2018-05-05")("autologous stem cell transplant", "2018-04-18")
    record.letter("2019-09-19")("low anterior resection", "2019-09-10")
    record.letter("2020-11-17")("low anterior resection", "2019-11-12")
    assert record.told() == ["autologous stem cell transplant 2018-04-18", "low anterior resection 2019-09-10"]
    assert [conflict.about for conflict in record.link().conflicts] == ["dates"]


def test_numbness_is_part_of_the_neuropathy_and_gives_it_its_date_and_cause(record):
    say = record.letter("2022-11-23")
    say("peripheral neuropathy")
    say("oxaliplatin", "2022-05-11", links=[("caused", say("numbness", "2022-09"))])
    assert record.event("peripheral neuropathy").start.iso == "2022-09"
    assert record.relations() >= {
        ("numbness", "part_of", "peripheral neuropathy", "inferred"),
        ("oxaliplatin", "caused", "peripheral neuropathy", "stated"),
    }


def test_a_stage_retold_after_salvage_surgery_still_conflicts(record):
    record.letter("2018-06-06")("nasopharyngeal cancer", "2018-05-17", stage="III")
    record.letter("2020-09-09")("neck dissection", "2020-09-09")
    record.letter("2022-03-03")("nasopharyngeal cancer", stage="II")
    assert [conflict.about for conflict in record.link().conflicts] == ["stage"]


def test_methylation_can_conflict(record):
    record.letter("2022-02-07")("glioblastoma", "2022-01-25", marker_MGMT="methylated")
    record.letter("2023-04-18")("recurrence", "2023-04-18")
    record.letter("2023-08-08")("glioblastoma", marker_MGMT="unmethylated")
    assert [conflict.about for conflict in record.link().conflicts] == ["marker:MGMT"]


def test_a_bare_relapse_in_the_letter_of_a_first_remission_is_a_fear(record):
    record.letter("2019-03-05")("Hodgkin lymphoma", "2019-02")
    say = record.letter("2019-10-02")
    say("complete metabolic response", "2019-09-25")
    say("recurrence")
    record.letter("2020-11-10")("recurrence", "2020-11-10")
    assert [told for told in record.told() if "recurrence" in told] == [
        "hypothetical recurrence",
        "recurrence 2020-11-10",
    ]


def test_a_relapse_in_the_nodes_is_not_told_again_by_every_later_letter(record):
    record.letter("2021-09-09")("lymphoma", "2021-09-02")
    record.letter("2023-06-07")("recurrence", "2023-06-07", site="retroperitoneal lymph node")
    record.letter("2023-08-22")("recurrence", "2023-06", site="retroperitoneum")
    record.letter("2023-10-20")("recurrence", "noted 2023-10-20")
    assert record.told()[1:] == ["recurrence 2023-06-07"]


def test_a_cancer_with_metastases_is_not_resolved(record):
    record.letter("2021-02-17")("uterine cancer", "noted 2021-02-17", state="resolved")
    record.letter("2021-03-22")("lung metastases", "noted 2021-03-22")
    assert record.event("uterine cancer").state == "unknown"


def test_chemotherapy_given_only_with_the_radiotherapy_is_the_chemoradiotherapy(record):
    say = record.letter("2020-04-08")
    for name in ("carboplatin", "paclitaxel", "chemotherapy"):
        say(name, "2020-03-09", "2020-04-06")
    say("radiotherapy", "2020-03-09", "2020-04-08")
    record.letter("2021-01-19")("chemoradiotherapy")
    assert {(part, whole) for part, kind, whole, _ in record.relations() if kind == "part_of"} == {
        (part, "chemoradiotherapy") for part in ("carboplatin", "paclitaxel", "radiotherapy")
    }
