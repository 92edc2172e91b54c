"""Errors planted in true sentences, to measure the check. Nothing here uses the check's own reading of a sentence."""

import random
import re
from collections.abc import Callable, Iterator, Mapping

from grammars.concepts import lexicon

_DRUGS = "warfarin metformin lisinopril sertraline amoxicillin gabapentin Lasix Tylenol prednisone Zoloft".split()
_OTHER_RELATIVE = {"mother": "father", "father": "mother", "sister": "aunt", "brother": "uncle", "son": "daughter"}
_UNDENIED = {
    "denies": "reports",
    "denied": "reported",
    "no": "",
    "not": "",
    "negative for": "positive for",
    "never": "",
}
_DENIED = {"reports": "denies", "has a": "has no", "endorses": "denies", "positive for": "negative for"}
_DENIED |= {"significant for": "negative for", "takes": "does not take", "is taking": "is not taking"}
Planter = Callable[[str, random.Random], str]


def _swap(sentence: str, words: Mapping[str, str]) -> str:
    pattern = rf"\b(?:{'|'.join(words)})\b"
    return " ".join(re.sub(pattern, lambda found: words[found[0].lower()], sentence, count=1, flags=re.I).split())


def _named(sentence: str, kind: str) -> list[str]:
    return [word for word in re.findall(r"[A-Za-z]{5,}", sentence) if lexicon().find(word, kind)]


def _dose(sentence: str, chance: random.Random) -> str:
    def changed(number: re.Match[str]) -> str:
        value = float(number[0])
        return f"{chance.choice([value * 2 + (not value), value + 1, value * 10 + (not value)]):g}"

    dose = re.sub(r"\b\d+(?:\.\d+)?(?= ?(?:mg|mcg|units))", changed, sentence, count=1)
    return dose if dose != sentence else re.sub(r"\b\d+(?:\.\d+)?\b", changed, sentence, count=1)


def _drug(sentence: str, chance: random.Random) -> str:
    drugs = _named(sentence, "drug")
    others = [drug for drug in _DRUGS if lexicon().find(drug) not in map(lexicon().find, drugs)]
    return sentence.replace(chance.choice(drugs), chance.choice(others), 1) if drugs else sentence


def _negation(sentence: str, _: random.Random) -> str:
    undenied = _swap(sentence, _UNDENIED)
    return undenied if undenied != sentence else _swap(sentence, _DENIED)


def _relative(sentence: str, chance: random.Random) -> str:
    if re.search(rf"\b(?:{'|'.join(_OTHER_RELATIVE)})\b", sentence, re.I):
        if chance.random() < 0.5:
            return _swap(sentence, _OTHER_RELATIVE)
        return re.sub(rf"(?i)\b(?:his |her |the patient's )?(?:{'|'.join(_OTHER_RELATIVE)})\b", "the patient", sentence)
    return (
        re.sub(r"^(?:The patient|She|He) ", "The patient's mother ", sentence)
        if _named(sentence, "problem")
        else sentence
    )


PLANTERS: dict[str, Planter] = {
    "dose": _dose,
    "drug": _drug,
    "side": lambda sentence, _: _swap(sentence, {"left": "right", "right": "left"}),
    "negation": _negation,
    "relative": _relative,
}


def planted(sentence: str) -> Iterator[tuple[str, str]]:
    """Each kind of error that the sentence has room for, with the false sentence. The same on every run."""
    sentence = " ".join(sentence.split())
    for kind, plant in PLANTERS.items():
        if (false := plant(sentence, random.Random(sentence))) != sentence:
            yield kind, false
