"""English syntax and morphology. SimpleNLG is used here and nowhere else."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from grammars.english import english
from grammars.files import site

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LETTERS_WITH_A_VOWEL_SOUND = "AEFHILMNORSX"
_BRACKETS = re.compile(r"\([^()]*\)")
_SUBJECT, _REST = "xsubjectx", "xrestx"


def clause(
    subject: str,
    verb: str,
    rest: str = "",
    *,
    plural: bool = False,
    passive: bool = False,
    perfect: bool = False,
    negated: bool = False,
    present: bool = False,
) -> str:
    """A clause whose verb agrees with its subject. With no subject it is a bare predicate."""
    before, between, after = _skeleton(site(), verb, plural, passive, perfect, negated, present)
    return f"{before}{subject}{between}{rest}{after}".strip()


@cache
def _skeleton(
    site_folder: str, verb: str, plural: bool, passive: bool, perfect: bool, negated: bool, present: bool
) -> list[str]:
    # A clause costs SimpleNLG a millisecond, so each shape is built once, round placeholders.
    # That also keeps a record's words from being re-spelt.
    from simplenlg import Feature, NumberAgreement, Tense

    factory, realiser = _engine(site_folder)
    subject = factory.createNounPhrase(_SUBJECT)
    subject.setFeature(Feature.NUMBER, NumberAgreement.PLURAL if plural else NumberAgreement.SINGULAR)
    phrase = factory.createClause()
    phrase.setVerb(verb)
    if passive:
        phrase.setObject(subject)
    else:
        phrase.setSubject(subject)
    phrase.addPostModifier(factory.createStringElement(_REST))
    phrase.setFeature(Feature.TENSE, Tense.PRESENT if present else Tense.PAST)
    phrase.setFeature(Feature.PASSIVE, passive)
    phrase.setFeature(Feature.PERFECT, perfect)
    phrase.setFeature(Feature.NEGATED, negated)
    return re.split(f"{_SUBJECT}(?:es)?|{_REST}", realiser.realise(phrase).getRealisation())


@cache
def _engine(site_folder: str) -> tuple[Any, Any]:
    from simplenlg import LexicalCategory, LexicalFeature, Lexicon, NLGFactory, WordElement
    from simplenlg.realiser.english.Realiser import Realiser

    words = english()

    # The stock lexicon takes 0.2 s to load, and gives "under went" and "metastasises".
    class Words(Lexicon):  # type: ignore[misc]
        def getWords(self, base: str, category: Any) -> list[Any]:
            word = WordElement(base, category)
            if category == LexicalCategory.VERB and base in words.verbs:
                word.setFeature(LexicalFeature.PAST, words.verbs[base][0])
                word.setFeature(LexicalFeature.PAST_PARTICIPLE, words.verbs[base][1])
                if base == "have":
                    word.setFeature(LexicalFeature.PRESENT3S, "has")
            elif category == LexicalCategory.NOUN and base in words.plurals:
                word.setFeature(LexicalFeature.PLURAL, words.plurals[base])
            return [word]

        def getWordsByID(self, key: str) -> list[Any]:
            return []

        def getWordsFromVariant(self, variant: str, category: Any) -> list[Any]:
            return []

    lexicon = Words()
    return NLGFactory(lexicon), Realiser(lexicon)


def plural_of(noun: str) -> str:
    before, space, head = noun.rpartition(" ")
    return before + space + _plural(site(), head)


@cache
def _plural(site_folder: str, word: str) -> str:
    factory, realiser = _engine(site_folder)
    phrase = factory.createNounPhrase(word)
    phrase.setPlural(True)
    return str(realiser.realise(phrase).getRealisation())


def indefinite(phrase: str) -> str:
    for article, beginnings in english().articles:
        if phrase.startswith(beginnings):
            return f"{article} {phrase}"
    if phrase[:1].isupper() and not phrase[1:3].islower():
        vowel = phrase[0] in _LETTERS_WITH_A_VOWEL_SOUND
    else:
        vowel = bool(re.match(r"[aeiouAEIOU]|8|1[18](?!\d)|X-|Hb[A-Z]|m[A-Z]", phrase))
    return f"{'an' if vowel else 'a'} {phrase}"


def number_word(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def count(number: int | str, noun: str, words: bool = True) -> str:
    """ "one cycle", "36 sessions"; nothing for a number that is not given."""
    if not str(number).isdecimal():
        return f"{number} {plural_of(noun)}" if number else ""
    number = int(number)
    return f"{number_word(number) if words else f'{number:,}'} {noun if number == 1 else plural_of(noun)}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """ "A, B and C", with a last comma where an item has an "and" of its own."""
    items = [item for item in dict.fromkeys(items) if item]
    if len(items) < 2:
        return "".join(items)
    outside_brackets = [_BRACKETS.sub("", item) for item in items]
    if len(items) > 2 and any(", " in item for item in outside_brackets[:-1]):
        return f"{'; '.join(items[:-1])}; {conjunction} {items[-1]}"
    comma = (
        "," if any(f" {conjunction} " in item for item in outside_brackets) or " with " in outside_brackets[-2] else ""
    )
    return f"{', '.join(items[:-1])}{comma} {conjunction} {items[-1]}"


def capitalised(text: str) -> str:
    """With a first capital, unless that would respell a term such as eGFR or pT2."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capitalised(" ".join(text.split())).rstrip(" .,;:") + "."
