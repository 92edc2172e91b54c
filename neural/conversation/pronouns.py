"""A chunk of talk seldom says whether the patient is "he" or "she", so the model guesses. This undoes the guess."""

import re
from typing import Literal

from chronicle.core.turns import Role
from neural.check.reading import read_sentence

Sex = Literal["male", "female"]
_AGED = r"\bold,? (?:\w+ )?"
_SAID: dict[Sex, str] = {
    "male": rf"{_AGED}(?:male|man|gentleman|boy)\b|\bmr\b|\bmister\b|^doctor:.*\bsir\b",
    "female": rf"{_AGED}(?:female|woman|lady|girl)\b|\b(?:mrs|ms)\b\.? [a-z]|^doctor:.*\b(?:ma'am|madam)\b",
}
_PRONOUN = re.compile(r"\b(?:he|she|his|her|him|himself|herself)\b", re.I)
_TWICE = re.compile(r"(?<=^The patient) (?:also )?(?:reports|states|says) that the patient(?= )")
_NOUN = re.compile(r"(?<=old )(?:male|female|man|woman|gentleman|lady)\b")
_NO_NOUN_FOLLOWS = re.compile(r"\s*(?:[.,;]|$|(?:to|an?|the|on|in|for|with|that|and|from|about|at|some)\b(?! pain))")
_FORMS = {
    "male": ("he", "his", "him", "himself"),
    "female": ("she", "her", "her", "herself"),
    None: ("the patient", "their", "the patient", "themselves"),
}


_THIRD = ("the patient", "the patient", "the patient's", "the patient is", "the patient has", "the patient will")
_OWN_WORDS = dict(zip(("i", "me", "my", "i'm", "i've", "i'll"), _THIRD, strict=True))
_ADDRESS = dict(zip(("you", "ya", "your", "you're", "you've", "you'll"), _THIRD, strict=True))


def sex_in(talk: str) -> Sex | None:
    """What the talk itself says. A first name is not taken as evidence."""
    found = [sex for sex, pattern in _SAID.items() if re.search(pattern, talk, re.I | re.M)]
    if not found:
        # A clinician who dictates says "she is here for ..." at the start.
        opening = talk.partition("\n")[0].lower()
        own = opening.startswith("doctor:") and not read_sentence(opening, "en").meanings("relatives")
        found = [sex for sex in _SAID if own and re.search(rf"\b(?:{'|'.join(_FORMS[sex])})\b", opening)]
    return found[0] if len(found) == 1 else None


def agreeing(sentence: str, sex: Sex | None) -> str:
    """The sentence with the patient's pronouns set right. Those after a relative is named are left alone."""

    def pronoun(match: re.Match[str]) -> str:
        word = match[0].lower()
        if read_sentence(sentence[: match.start()], "en").meanings("relatives"):
            return match[0]
        is_object = word == "him" or (word == "her" and _NO_NOUN_FOLLOWS.match(sentence, match.end()))
        form = _FORMS[sex][3 if word.endswith("self") else 2 if is_object else 0 if word in ("he", "she") else 1]
        if form == "their" and not match.start():
            form = "the patient's"
        return form.capitalize() if match[0][0].isupper() else form

    return _TWICE.sub("", _NOUN.sub(sex or "patient", _PRONOUN.sub(pronoun, sentence)))


def narrated(said: str, role: Role) -> str:
    """Speech with the patient in the third person."""
    if role == "other":
        return agreeing(said, None)
    forms = _OWN_WORDS if role == "patient" else _ADDRESS
    return re.sub(
        r"[\w']+",
        lambda word: forms.get(word[0].lower(), word[0]),
        agreeing(said, None) if role == "clinician" else said,
    )


def without_unspoken_names(sentence: str, talk: str) -> str:
    name = re.match(r"(?:M(?:rs?|s)\.? [A-Z]\w+(?: [A-Z]\w+)?|[A-Z]\w+ [A-Z]\w+(?= is an? ))(?!\w|['’]s)", sentence)
    unspoken = name and name[0].split()[-1].lower() not in talk.lower()
    return "The patient" + sentence[name.end() :] if name and unspoken else sentence
