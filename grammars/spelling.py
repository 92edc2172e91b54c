"""Spellings and plurals of clinical terms."""

import re
from functools import cache

# Both sides of a lookup are folded alike, so a fold need not give a real word.
_FOLDS = (
    ("’", "'"), ("'s", ""), ("'", ""), ("-", " "), ("–", " "), ("ae", "e"), ("oe", "e"), ("our", "or"), ("iz", "is"),
    ("yz", "ys"), ("sulph", "sulf"), ("leuc", "leuk"), ("tre", "ter"), ("ll", "l"), ("logue", "log"), ("ö", "o"),
    ("é", "e"), ("è", "e"), ("non ", "non"), ("post ", "post"), ("pre ", "pre"), ("anti ", "anti"),
)  # fmt: skip
# British, then American.
_SPELLINGS = (
    ("aemi", "emi"), ("haem", "hem"), ("oesoph", "esoph"), ("oedem", "edem"), ("oestr", "estr"), ("tumour", "tumor"),
    ("rrhoea", "rrhea"), ("pnoea", "pnea"), ("paedi", "pedi"), ("gynaec", "gynec"), ("aesthe", "esthe"),
    ("caec", "cec"), ("faec", "fec"), ("coeliac", "celiac"), ("isation", "ization"), ("behaviour", "behavior"),
    ("counselling", "counseling"), ("labour", "labor"), ("colour", "color"), ("foet", "fet"), ("naev", "nev"),
    ("alised", "alized"), ("terised", "terized"), ("sulph", "sulf"), ("fibre", "fiber"), ("programme", "program"),
)  # fmt: skip
_PLURALS = (
    ("sis", "ses"),
    ("embolus", "emboli"),
    ("calculus", "calculi"),
    ("thrombus", "thrombi"),
    ("varix", "varices"),
)


def fold(text: str) -> str:
    """The text without its differences of case, hyphen, apostrophe or national spelling."""
    text = text.lower()
    for old, new in _FOLDS:
        text = text.replace(old, new)
    return text


def american(term: str) -> str:
    for ours, theirs in _SPELLINGS:
        term = term.replace(ours, theirs)
    return term


@cache
def _american_parts() -> re.Pattern[str]:
    return re.compile(
        r"(?<=[a-z]{2})(?<![ah])(?<!syst)(?<!pid)(?<!and)(?<!cad)emi(?=as?\b|c\b)|(?<=isch)emi|(?:\b|(?<=post))hem(?=[ao])"
        r"|\besoph|\bedem|(?<=lymph|angio)edem|\bestr(?=ogen)|tumor(?=s?\b)|rrhea|pnea|pedi(?=atric|c\b)|gynec"
        r"|(?<=an|ar)esthe|\bcec(?=al|um)|\bfec(?=al|es)|\bceliac|ization|behavior|counseling|labor\b|color\b"
        r"|\bnev(?=us|i\b)|alized|terized"
    )


def british(text: str) -> str:
    ours = {theirs: ours for ours, theirs in _SPELLINGS}
    return _american_parts().sub(lambda found: ours[found[0]], text)


def plural(term: str) -> str:
    for one, many in _PLURALS:
        if term.endswith(one):
            return term.removesuffix(one) + many
    if term.endswith("y") and term[-2:-1] not in "aeou":
        return term[:-1] + "ies"
    return term + ("es" if term.endswith(("s", "sh", "ch", "x")) else "s")


def singular(term: str) -> str:
    for one, many in (
        ("stasis", "stases"),
        *_PLURALS[1:],
        ("osis", "oses"),
        ("y", "ies"),
        ("ss", "sses"),
        ("sh", "shes"),
    ):
        if term.endswith(many):
            return term.removesuffix(many) + one
    return term if term.endswith(("ss", "is", "us")) else term.removesuffix("s")


def is_abbreviation(form: str) -> bool:
    """Whether a form is so short that only its capitals tell it from an ordinary word: "MI", "Hb", "CHOP"."""
    letters = sum(map(str.isalpha, form))
    capitals = sum(map(str.isupper, form))
    return " " not in form and ((letters <= 4 and capitals >= 2) or (letters <= 3 and capitals == 1))
