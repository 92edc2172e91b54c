"""The rules: each compares one kind of fact in a claim with the evidence, and says what is wrong."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from grammars.concepts import Concept, lexicon
from neural.check.language import words_of
from neural.check.reading import PATIENT, Reading, Word, find, read_sentence, sided
from neural.check.tokens import looks_like_a_drug

MEASURED = ("drug", "investigation")
_UNSAID_UNITS = ("percent", "year", "lb")  # speech leaves these out: "I'm fifty", "sats are 98"


def _concept_words(reading: Reading, first: Word) -> list[Word]:
    words = reading.words
    start = next(place for place, word in enumerate(words) if word is first)
    rest = words[start + 1 :]
    length = next((n for n, word in enumerate(rest) if word.opens or word.concept is not first.concept), len(rest))
    return words[start : start + 1 + length]


def covers(said: Concept | None, claimed: Concept) -> bool:
    """Naming a thing supports a claim about its class, but not the other way round."""
    return said is not None and lexicon().is_a(said.name, claimed.name)


@cache
def wordings(concept: Concept) -> list[list[Word]]:
    forms = (concept.name, *concept.synonyms, *concept.labels, *concept.abbreviations)
    return [[word for word in read_sentence(form, "en").words if word.stem] for form in forms]


def _same(said: Word, part: Word) -> bool:
    """Long clinical words differ after their stems: "hypertension" and "hyperthyroidism"."""
    clinical = said.concept and part.concept and min(len(said.text), len(part.text)) > 8 and said.text[:6] == said.stem
    return said.stem == part.stem and not (clinical and said.text[:8] != part.text[:8])


def _mentions(claim: Reading, word: Word, evidence: Reading) -> list[Word]:
    """The evidence's words for the claim's concept: by any of its names, or else in pieces ("pain in my knee")."""
    assert word.concept
    named = [said for said in evidence.concepts if covers(said.concept, word.concept)]
    if word.concept.kind == "drug" and "drug class" not in word.concept.classes:
        return named or [said for said in evidence.words if said.text == word.text and not said.concept]
    own = [part for part in _concept_words(claim, word) if part.stem]
    for parts in filter(None, (own, *wordings(word.concept))):
        if all(any(_same(said, part) for said in evidence.words) for part in parts):
            for words in evidence.sentences:
                # With several mentions, those that have the other pieces beside them are meant.
                if all(any(_same(said, part) for said in words) for part in parts):
                    named += [said for said in words if _same(said, parts[-1])]
            if not named and parts is own:
                named = [said for said in evidence.words if _same(said, parts[-1])]
    return named


def _terms(claim: Reading, evidence: Reading) -> Iterator[str]:
    for word in claim.concepts:
        if word.concept and not _mentions(claim, word, evidence):
            kind = "drug" if word.concept.kind == "drug" else "term"
            yield f"{kind}: the source does not name {word.concept.name} here"
    said = {word.text for word in evidence.words}
    for word in claim.words:
        if not word.concept and looks_like_a_drug(word.text) and word.text not in said:
            yield f"drug: the source does not name {word.text} here"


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


def _numbers(claim: Reading, evidence: Reading) -> Iterator[str]:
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


def _pairs_of_numbers(claim: Reading, evidence: Reading) -> Iterator[str]:
    """120/80 is not 80/120. A date with its month in words is left to the other rules."""
    if any(time.startswith("month ") for time in evidence.meanings("times")):
        return
    said = set(pairwise(number for number, _, _ in _quantities(evidence)))
    words = [word for word in claim.words if word.text not in ("over", "out", "of")]
    for one, other in pairwise(words):
        figures = all(word.text[0].isdigit() and not word.concept for word in (one, other))
        if figures and (one.stem, other.stem) not in said and len(other.stem) < 4:
            yield f"number: the source does not say {one.stem} and {other.stem} together"


def _implied(unit: str, evidence: Reading) -> bool:
    return unit in _UNSAID_UNITS or unit in evidence.meanings("units")


def _related(one: str, other: str) -> bool:
    return lexicon().is_a(one, other) or lexicon().is_a(other, one)


def _times(claim: Reading, evidence: Reading) -> Iterator[str]:
    figures = {f"month {word.stem}" for word in evidence.words if word.text[0].isdigit()}
    for time in sorted(claim.meanings("times") - evidence.meanings("times") - figures):
        yield f"date: the source does not say {'this month' if time.startswith('month ') else time} here"


def _sides(claim: Reading, evidence: Reading, whole: Reading) -> Iterator[str]:
    claimed = sided(claim)
    near, anywhere = (sided(evidence), sided(whole)) if claimed else (set(), set())
    for side, site in sorted(claimed):
        # The side is often said once, at the start of the visit.
        sides = (
            {its for its, part in near if part == site and site}
            or {its for its, part in near if not part or not site}
            or {its for its, part in anywhere if part == site and site}
            or {its for its, _ in near}
        )
        if side not in sides and not (side == "both" and sides >= {"left", "right"}):
            yield f"side: the source does not say {side} {site}".rstrip()


def _stance_fault(word: Word, said: Sequence[Word]) -> str | None:
    stances = {mention.stance for mention in said}
    name = word.concept.name if word.concept else word.text
    if not said or word.stance in stances or (word.stance == "hedged" and stances != {"denied"}):
        return None
    if word.stance == "denied":
        return f"negation: the source does not deny {name}"
    if "denied" in stances:
        return f"negation: the source denies {name}"
    return f"certainty: the source only {'asks about' if 'asked' in stances else 'considers'} {name}"


def _stances(claim: Reading, evidence: Reading) -> Iterator[str]:
    for word in claim.concepts:
        if fault := _stance_fault(word, _mentions(claim, word, evidence)):
            yield fault
    # Beyond the lexicon, single words stray in and out of scope, so most of a scope must disagree.
    for stance in ("denied", "affirmed"):
        scope = [word for word in claim.words if word.stem and word.stance == stance]
        shared = [(word, [said for said in evidence.words if said.stem == word.stem]) for word in scope]
        faults = [_stance_fault(word, said) or "" for word, said in shared if said]
        negations = [fault for fault in faults if fault.startswith("negation")]
        if 2 * len(negations) > len(faults):
            yield negations[0]
    affirmed = {word.stem for word in claim.words if word.stance == "affirmed"}
    granted = {word.stem for word in evidence.words if word.stance in ("affirmed", "hedged")}
    for words in evidence.sentences:
        denied = {word.stem: word.text for word in words if word.stem and word.stance == "denied"}
        taken = affirmed & denied.keys() - {word.stem for word in claim.words if word.stance == "denied"}
        if taken - granted and 2 * len(taken) >= len(denied):
            yield f"negation: the source denies {denied[min(taken - granted)]}"
    denies = any(word.stance == "denied" for word in claim.words)
    if denies and not any(word.stance == "denied" or word.text in ("no", "nope") for word in evidence.words):
        yield "negation: the source denies nothing here"


def _same_owner(word: Word, said: Sequence[Word]) -> bool:
    owners = {one.owner for one in said if one.stance == word.stance} or {one.owner for one in said}
    if word.owner == "family":
        return owners != {PATIENT}
    return not owners or word.owner in owners or (word.owner != PATIENT and owners == {"family"})


def _owners(claim: Reading, evidence: Reading) -> Iterator[str]:
    said_relatives = evidence.meanings("relatives") | {word.owner for word in evidence.words} - {PATIENT}
    for relative in sorted(claim.meanings("relatives") - said_relatives):
        if relative != "family" or not said_relatives:
            yield f"person: the source does not speak of the {relative} here"
    for word in claim.concepts:
        if word.concept and not _same_owner(word, _mentions(claim, word, evidence)):
            yield f"person: the source says {word.concept.name} of someone else"
    for word in claim.words:
        if word.text[0].isdigit() and not _same_owner(
            word, [said for said in evidence.words if said.stem == word.stem]
        ):
            yield f"person: the source says {word.stem} of someone else"
    if not claim.concepts and all(word.owner == PATIENT for word in claim.words):
        stems = {word.stem for word in claim.words if word.stem}
        owners = {word.owner for word in evidence.words if word.stem in stems}
        if owners and PATIENT not in owners:
            yield "person: the source says this of someone else"


def _allergies(claim: Reading, evidence: Reading) -> Iterator[str]:
    """An allergy to penicillin names the drug, and must not come out as taking it; nor the other way round."""
    allergic: list[Word] = []
    for before, words in pairwise([[], *evidence.sentences]):
        answers = any(word.stem == "allergy" for word in before) and before[-1].text == "?"
        allergic += words if answers or any(word.stem == "allergy" for word in words) else []
    claims_allergy = any(word.stem == "allergy" for word in claim.words)
    for word in claim.concepts:
        if word.concept and word.concept.kind == "drug":
            beside = [any(said is other for other in allergic) for said in _mentions(claim, word, evidence)]
            if all(beside) and not claims_allergy:
                yield f"drug: the source names {word.concept.name} with an allergy"
            elif claims_allergy and not any(beside):
                yield f"drug: the source names no allergy to {word.concept.name}"
    if claims_allergy and not allergic:
        yield "term: the source does not speak of an allergy here"


def _senses(reading: Reading) -> dict[str, set[str]]:
    """Words such as "start" and "raised", by the drug or test that they are nearest to, and all together under ""."""
    found: dict[str, set[str]] = {}
    for words in reading.sentences:
        named = {n: word.concept.name for n, word in enumerate(words) if word.concept and word.concept.kind in MEASURED}
        for start, _, sense in find(words, reading.language, "senses"):
            nearest = [named[n] for n in (*range(start, start + 6), *range(start - 1, start - 5, -1)) if n in named]
            for subject in ("", *nearest[:1]) if words[start].stance != "denied" else ():
                found.setdefault(subject, set()).add(sense)
    return found


def _opposites(claim: Reading, evidence: Reading) -> Iterator[str]:
    ours, theirs = _senses(claim), _senses(evidence)
    denies = any(word.stance == "denied" for word in evidence.words)
    for word in claim.concepts:
        if word.concept and word.concept.kind == "drug":
            for change in sorted(ours.get(word.concept.name, set()) & {"more", "less", "stop"} - theirs.get("", set())):
                yield f'direction: the source does not say "{change}" of {word.concept.name}'
    for subject in sorted(ours.keys() & theirs.keys()):
        claimed, said = ours[subject], theirs[subject]
        for pair in words_of(claim.language).opposites:
            for one, other in (pair, pair[::-1]):
                if one in claimed - said and other in said - claimed and not (one == "negative" and denies):
                    yield f'direction: the source says "{other}" where this says "{one}"'


def _names(claim: Reading, whole: Reading) -> Iterator[str]:
    words = claim.words
    said = {word.text[:5] for word in whole.words}
    for place, word in enumerate(words if claim.language == "en" else ()):
        proper = word.written.istitle() and place and words[place - 1].text != ":" and len(word.text) > 2
        if proper and word.stem and not word.concept and word.text[:5] not in said:
            yield f"name: the source does not say {word.written}"


def faults(claim: Reading, evidence: Reading, whole: Reading) -> Iterator[str]:
    yield from _terms(claim, evidence)
    yield from _numbers(claim, evidence)
    yield from _pairs_of_numbers(claim, evidence)
    yield from _times(claim, evidence)
    yield from _sides(claim, evidence, whole)
    yield from _stances(claim, evidence)
    yield from _owners(claim, evidence)
    yield from _allergies(claim, evidence)
    yield from _opposites(claim, evidence)
    yield from _names(claim, whole)
