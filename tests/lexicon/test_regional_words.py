import pytest

from grammars.concepts import lexicon


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Grastofil", "filgrastim"),
        ("Endone", "oxycodone"),
        ("Thyronorm", "levothyroxine"),
        ("IDC out", "urinary catheterisation"),
        ("CTRT", "chemoradiotherapy"),
        ("gated heart pool scan", "MUGA scan"),
        ("blood in the semen", "haematospermia"),
        ("sore mouth", "sore mouth"),
        ("gem/cis", "GemCis"),
    ],
)
def test_words_of_other_countries_and_clinics_are_known(words, name):
    assert lexicon().find(words).name == name


def test_scores_names_and_containers_are_not_taken_for_drugs_or_cancers():
    assert not {"ipi", "bev", "dara", "cup", "scr"} & {form.lower() for form, _, _ in lexicon().terms()}
