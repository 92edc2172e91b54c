import re

import pytest

from chronicle.core.errors import UsageError
from chronicle.core.terms import Code
from grammars import entries, files
from grammars.concepts import Lexicon, lexicon
from grammars.labels import rules
from grammars.naming import name_of
from grammars.units import frequency_name, number, unit_name

PATTERN_TABLES = "tags frames none_known allergy problem procedure encounter whole classes cancer_attributes spread"


@pytest.fixture
def site(tmp_path, monkeypatch):
    def write(content, name="local.txt"):
        path = tmp_path / "lexicon" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.setenv("CHRONICLE_GRAMMARS", str(tmp_path))

    return write


def test_every_entry_is_valid_and_is_found_by_its_name():
    known = lexicon()
    lost = [name for name, concept in known.concepts.items() if known.find(name, concept.kind) is None]
    assert lost == []
    assert {concept.site for concept in known.concepts.values()} - {None} <= set(known.sites.values())


def test_no_name_holds_a_code_label_or_an_article():
    assert [name for name in lexicon().concepts if re.search(r"[][|~^]|^(?:an?|the) ", name)] == []


@pytest.mark.parametrize("table", [*PATTERN_TABLES.split(), "methods", "loinc", "products", "vaccines"])
def test_every_pattern_compiles(table):
    (path,) = files.find(f"lexicon/naming/{table}.txt", "")
    assert all(re.compile(pattern) for _, pattern, _, _ in entries.rows(path, 4))


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Esophageal Cancer", "oesophageal cancer"),
        ("NON SMALL CELL LUNG CANCER", "non-small cell lung cancer"),
        ("core biopsies", "core biopsy"),
        ("liver metastasis", "liver metastases"),
        ("Crohn disease", "Crohn's disease"),
        ("Taxotere", "docetaxel"),
        ("XELOX", "CAPOX"),
        ("ACS", "acute coronary syndrome"),
    ],
)
def test_a_phrase_is_found_whatever_its_case_spelling_or_number(words, name):
    assert lexicon().find(words).name == name


def test_folding_does_not_make_one_abbreviation_of_another():
    assert lexicon().find("Cl", "problem") is None
    assert lexicon().find("CLL", "problem").name == "chronic lymphocytic leukaemia"


def test_the_kind_chooses_between_two_meanings():
    assert lexicon().find("albumin", "investigation").kind == "investigation"
    assert lexicon().find("albumin", "drug").kind == "drug"


def test_classes_are_inherited_but_vagueness_is_not():
    docetaxel = lexicon().get("docetaxel")
    assert {"anticancer", "chemotherapy"} <= set(docetaxel.classes)
    assert {"generic", "drug class"}.isdisjoint(docetaxel.classes)
    assert lexicon().is_a("docetaxel", "chemotherapy")
    assert not lexicon().is_a("chemotherapy", "docetaxel")


def test_every_regimen_has_drugs_and_is_anticancer():
    regimens = [concept for concept in lexicon().concepts.values() if "regimen" in concept.classes]
    assert regimens
    assert [one.name for one in regimens if not one.parts or "anticancer" not in one.classes] == []


def test_prose_terms_keep_the_case_of_abbreviations_and_leave_out_ordinary_words():
    terms = {(form, cased): concept.name for form, concept, cased in lexicon().terms()}
    assert terms["MI", True] == "myocardial infarction"
    assert terms["anemia", False] == "anaemia"
    assert terms["carcinoma of the breast", False] == "breast cancer"
    assert {"all", "cold", "fall", "map", "ice", "stress", "tip"}.isdisjoint(form.lower() for form, _ in terms)


@pytest.mark.parametrize(
    ("part", "region", "inside"),
    [("T8-T9", "bone", True), ("sigmoid colon", "colon", True), ("hepatic", "liver", True), ("colon", "caecum", False)],
)
def test_sites_lie_within_regions(part, region, inside):
    assert lexicon().within(part, region) is inside


def test_a_site_adds_concepts_and_words_from_its_own_folder(site):
    site("\ufeff[drug | <taxane]\r\ntrialtaxel; TT-101 | >breast cancer\r\n[drug]\r\ndocetaxel; the blue bag\r\n")
    assert "anticancer" in name_of("drug", "TT-101 20 MG Injection").classes
    assert lexicon().find("the blue bag").name == "docetaxel"


def test_a_site_names_its_own_codes(site):
    site("X17 | wide local excision\n", "codes/local.txt")
    assert name_of("intervention", None, [Code(system="urn:ours", code="X17")]).name == "wide local excision"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("newdrug\n", "line 1: an entry comes before any header"),
        ("[drug\nnewdrug\n", "line 1: the header has no closing"),
        ("[drug]\nnewdrug | <taxanes\n", 'line 2: "taxanes" is not the name of a concept'),
        ("[drug]\nnewdrug | chemotherapy\n", 'line 2: "chemotherapy" is no field'),
        ("[drug]\nnewdrug;\n", "line 2: a name or the header's kind is empty"),
        ("[problem]\ndocetaxel\n", "already of the kind drug"),
        ("[drug]\none | <other\nother | <one\n", "broader than itself"),
        ("[drug]\nnéwdrug\n".encode("latin-1"), "not UTF-8"),
    ],
)
def test_a_faulty_site_file_is_refused_with_its_line(site, tmp_path, content, message):
    site(content)
    with pytest.raises(UsageError, match=message):
        Lexicon(str(tmp_path))


def test_a_faulty_site_pattern_is_refused(site):
    site("draft | (draft\n", "naming/tags.txt")
    with pytest.raises(UsageError, match="not a valid pattern"):
        rules.rewritten("tags", "a draft")


@pytest.mark.parametrize(
    ("unit", "name"),
    [("mm[Hg]", "mmHg"), ("ug", "micrograms"), ("10*3/uL", "×10⁹/L"), ("kg/m2", "kg/m²"), ("{score}", ""), ("{#}", "")],
)
def test_units_are_fit_to_print(unit, name):
    assert unit_name(unit) == name


@pytest.mark.parametrize(
    ("value", "text"),
    [(3.604131706593254, "3.6"), (1.0, "1"), (".5", "0.5"), (112.5, "112.5"), (3.125, "3.125"), (12345.678, "12346")],
)
def test_noise_is_rounded_and_doses_are_not(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("b.i.d.", "twice daily"),
        ("q3w", "every 3 weeks"),
        ("q4-6h prn", "every 4 to 6 hours as needed"),
        ("3-weekly", "every 3 weeks"),
        ("3 weeks", None),
    ],
)
def test_frequencies_are_spelt_out(written, name):
    assert frequency_name(written) == name
