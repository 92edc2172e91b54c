"""The rules for numbers, units and dates."""

from collections.abc import Iterator
from itertools import pairwise

from grammars.concepts import lexicon
from neural.check.reading import Reading, find

MEASURED = ("drug", "investigation")
DOSE_UNITS = ("mg", "microgram", "g", "ml", "unit")
_TIME_UNITS = ("day", "week", "month", "year")
_UNSAID_UNITS = ("percent", "year", "lb")  # speech leaves these out: "I'm fifty", "sats are 98"


def _quantities(reading: Reading) -> Iterator[tuple[str, str, str]]:
    """Each number, with its unit and the drug or test that it follows."""
    for words in reading.sentences:
        units = {start: unit for start, _, unit in find(words, reading.language, "units")}
        spelt = {start: figure for start, _, figure in find(words, reading.language, "figures")}
        for place, word in enumerate(words):
            if not (word.text[0].isdigit() or place in spelt):
                continue
            ranged = [w.text for w in words[place + 1 : place + 2]] in (["to"], ["or"], ["and"])
            reach = 3 if ranged else 2 if place in spelt or place + 1 not in units else 1
            unit = next((units[n] for n in range(place + 1, place + 1 + reach) if n in units), "")
            unit = "" if reach == 2 and words[place + 1 :][:1] and words[place + 1].text in ("a", "per", ",") else unit
            following = words[place + 3 : place + 4] if [w.text for w in words[place + 2 : place + 3]] == ["of"] else []
            nearby = [*following, *reversed(words[max(0, place - 7) : place])]
            subject = next((w.concept.name for w in nearby if w.concept and w.concept.kind in MEASURED), "")
            yield spelt.get(place) or word.stem, unit, subject


def _implied(unit: str, evidence: Reading) -> bool:
    return unit in _UNSAID_UNITS or (unit not in DOSE_UNITS and unit in evidence.meanings("units"))


def _related(one: str, other: str) -> bool:
    return lexicon().is_a(one, other) or lexicon().is_a(other, one)


def wrong_numbers(claim: Reading, evidence: Reading) -> Iterator[str]:
    said = list(_quantities(evidence))
    months = {time.split()[1] for time in evidence.meanings("times") if time.startswith("month ")}
    years = {number[2:].lstrip("0") for number, _, _ in said if len(number) == 4}
    written = {word.stem for word in claim.words if word.text[0].isdigit() and not word.concept}
    subjects = {subject for _, _, subject in said}
    for number, unit, subject in _quantities(claim):
        same = [(its_unit, its_subject) for its_number, its_unit, its_subject in said if its_number == number]
        if number not in written and (
            number in ("1", "0.5") or not any(w.text in ("twice", "thrice") for w in claim.words)
        ):
            continue
        if not same:
            short_year = len(number) == 4 and any(number[2:].lstrip("0") == other for other, _, _ in said)
            one = number == "1" and unit and any(word.stem == unit for word in evidence.words)
            if not (short_year or one or (not unit and number in months | years)):
                yield f"number: the source does not say {number} here"
        elif unit and not any(its == unit or (not its and _implied(unit, evidence)) for its, _ in same):
            yield f"unit: the source does not give {number} in this unit"
        elif subject and subject in subjects and all(its and not _related(its, subject) for _, its in same):
            yield f"number: the source gives {number} for something other than {subject}"
    for mark, words in (("<", "< ≤ less under below"), (">", "> ≥ more over above greater")):
        if any(w.text == mark for w in claim.words) and not any(w.text in words.split() for w in evidence.words):
            yield f"number: the source does not say {mark} here"


def wrong_pairs(claim: Reading, evidence: Reading) -> Iterator[str]:
    """120/80 is not 80/120. A date with its month in words is left to the other rules."""
    if any(time.startswith("month ") for time in evidence.meanings("times")):
        return
    said = set(pairwise(number for number, _, _ in _quantities(evidence)))
    words = [word for word in claim.words if word.text not in ("over", "out", "of")]
    for one, other in pairwise(words):
        figures = all(word.text[0].isdigit() and not word.concept for word in (one, other))
        if figures and (one.stem, other.stem) not in said and len(other.stem) < 4:
            yield f"number: the source does not say {one.stem} and {other.stem} together"


def intervals(reading: Reading) -> set[tuple[str, str]]:
    """The lengths of time in sentences about coming back."""
    returning = [words for words in reading.sentences if any(word.stem == "return" for word in words)]
    return {(n, unit) for n, unit, _ in _quantities(Reading(reading.language, returning)) if unit in _TIME_UNITS}


def wrong_follow_up(claim: Reading, evidence: Reading, whole: Reading) -> Iterator[str]:
    """Two weeks' tablets are not a visit in two weeks."""
    claimed = intervals(claim)
    if claimed and (said := intervals(evidence) or intervals(whole)) and not claimed & said:
        yield "date: the source gives another time for coming back"


def wrong_times(claim: Reading, evidence: Reading) -> Iterator[str]:
    figures = {f"month {word.stem}" for word in evidence.words if word.text[0].isdigit()}
    for time in sorted(claim.meanings("times") - evidence.meanings("times") - figures):
        yield f"date: the source does not say {'this month' if time.startswith('month ') else time} here"
