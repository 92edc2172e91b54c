import pytest

from neural.check.language import language_of, weakness
from neural.check.verdicts import Checker, Claim
from neural.conversation.transcript import passages_of
from neural.evaluation.planted import planted
from neural.generation.loops import loop_length
from neural.words import figures, sentences

TRUE = [
    "The patient reports left knee pain for 3 weeks.",
    "She denies chest pain.",
    "She reports chills.",
    "She takes metformin 500 mg twice a day.",
    "She takes lisinopril 10 mg daily.",
    "She is allergic to penicillin.",
    "Her mother had breast cancer.",
    "Her mother had asthma.",
    "Blood pressure is 130/80.",
    "Start naproxen 250 mg.",
    "She will come back in 2 weeks.",
]


def why(checker, text, heading=""):
    return checker.check([Claim(text, heading=heading)])[0].why


@pytest.mark.parametrize("sentence", TRUE)
def test_a_true_sentence_passes(by_rule, visit, sentence):
    assert why(by_rule(visit), sentence) is None


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("She takes metformin 850 mg twice a day.", "number"),
        ("She takes metformin 10 mg twice a day.", "number"),
        ("She takes metformin 500 mcg twice a day.", "unit"),
        ("She takes lisinopril 10 mg weekly.", "date"),
        ("She takes ramipril 10 mg daily.", "drug"),
        ("She takes zorbanopril 10 mg daily.", "drug"),
        ("She takes penicillin.", "drug"),
        ("Blood pressure is 80/130.", "number"),
        ("The patient reports right knee pain for 3 weeks.", "side"),
        ("The patient reports left knee pain for 3 months.", "unit"),
        ("Come back in two weeks, on Friday.", "date"),
        ("She reports chest pain.", "negation"),
        ("She denies chills.", "negation"),
        ("She reports fever.", "certainty"),
        ("She has a rash.", "certainty"),
        ("She had breast cancer.", "person"),
        ("She has asthma.", "person"),
        ("Her father had breast cancer.", "person"),
        ("Her mother takes lisinopril 10 mg daily.", "person"),
        ("Stop naproxen 250 mg.", "direction"),
        ("She plays tennis on Sundays with friends.", "support"),
    ],
)
def test_a_false_sentence_is_stopped_with_its_reason(by_rule, visit, sentence, kind):
    assert why(by_rule(visit), sentence).startswith(kind)


def test_every_error_planted_in_a_true_sentence_is_stopped(by_rule, visit):
    errors = [error for sentence in TRUE for error in planted(sentence)]
    assert {kind for kind, _ in errors} == {"dose", "drug", "side", "negation", "relative"}
    assert [false for _, false in errors if not why(by_rule(visit), false)] == []


def test_a_heading_is_part_of_what_a_sentence_says(by_rule, visit):
    checker = by_rule(visit)
    assert why(checker, "Breast cancer.", "Family history") is None
    assert why(checker, "Breast cancer.", "Past history")
    assert why(checker, "Penicillin.", "Allergies") is None
    assert why(checker, "Penicillin.", "Medications")
    assert why(checker, "Metformin.", "Allergies")


@pytest.mark.parametrize("answer", ["", "Patient: I'm not sure.", "Patient: What do you mean?"])
@pytest.mark.parametrize("sentence", ["She has chest pain.", "She denies chest pain."])
def test_a_question_without_an_answer_settles_nothing(by_rule, answer, sentence):
    assert why(by_rule(f"Patient: Hello.\nDoctor: Any chest pain?\n{answer}"), sentence)


@pytest.mark.parametrize(
    ("talk", "sentence"),
    [
        ("Doctor: Come back in about a week. Here is a two week supply.", "Follow up in 2 weeks."),
        ("Doctor: Increase the Lasix to 80 mg. Continue lisinopril 20 mg.", "Increase lisinopril 20 mg."),
        ("Doctor: Your legs have oedema. The chest X-ray is normal.", "Chest X-ray: oedema."),
        ("Doctor: Is the pain in the left knee or the right knee?\nPatient: The left knee.", "Right knee pain."),
        ("Doctor: We can prescribe you meloxicam 15 mg.", "He has been taking meloxicam 15 mg."),
        ("Doctor: There is no fracture.", "He denies any history of fractures."),
        ("Patient: I have anaemia. They have not said why I have anaemia.", "She denies anaemia."),
        ("Doctor: If it is no better, we will get an MRI.", "We will get an MRI."),
        ("Patient: I have pain in my back.\nDoctor: Any chest pain?\nPatient: No.", "Pain in the back and chest."),
    ],
)
def test_true_words_wrongly_joined_are_stopped(by_rule, talk, sentence):
    assert why(by_rule(talk), sentence)


def test_entailment_stops_what_no_rule_sees(have):
    have("checker")
    checker = Checker(passages_of("", "The wound is wide open and leaking. The patient walks to work every morning."))
    assert why(checker, "The wound is closed and not open.") is not None
    assert why(checker, "The patient drives to work every morning.").startswith("entailment")
    assert why(checker, "The patient walks to work every morning.") is None


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        ("Die Patientin hat kein Fieber und ist mobil.", "Kein Fieber.", "Die Patientin hat Fieber."),
        ("Es besteht eine Katarakt am linken Auge.", "Katarakt am linken Auge.", "Katarakt am rechten Auge."),
        ("Wir geben Ramipril 2,5 mg für den Blutdruck.", "Ramipril 2,5 mg.", "Ramipril 5 mg."),
        ("Pacjent nie ma gorączki i jest w domu.", "Pacjent nie ma gorączki.", "Pacjent ma gorączki."),
    ],
)
def test_german_and_polish_are_checked_by_rule(by_rule, source, true, false):
    assert why(by_rule(source), true) is None
    assert why(by_rule(source), false)


def test_a_weaker_check_is_declared():
    assert weakness(language_of("The patient has a cough and is at home.")) is None
    assert "German" in weakness(language_of("Der Patient hat Husten und ist zu Hause."))
    assert "much weaker" in weakness(language_of("Le patient présente une toux sèche depuis trois jours. " * 6))


@pytest.mark.parametrize(
    ("spoken", "written"),
    [("one twenty over eighty", "120 over 80"), ("Ninety eight point six", "98.6"), ("two thousand eight", "2008")],
)
def test_spoken_numbers_become_figures(spoken, written):
    assert figures(spoken) == written


def test_list_numbers_are_not_sentences():
    assert sentences("1. Migraine. 2. Diabetes type 2. Seen by Dr. Ross.") == [
        "Migraine.",
        "Diabetes type 2.",
        "Seen by Dr. Ross.",
    ]


def test_a_loop_is_seen_and_plain_repetition_is_not():
    assert loop_length(["then", *"take it daily with food".split() * 3]) == 10
    assert loop_length(list("10000")) == 0
    assert loop_length("no fever , no cough , no rash ,".split()) == 0
