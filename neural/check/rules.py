"""The rules: each compares one kind of fact in a claim with the evidence, and says what is wrong."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from grammars.concepts import lexicon
from neural.check.language import words_of
from neural.check.mentions import mentions
from neural.check.quantities import MEASURED, wrong_follow_up, wrong_numbers, wrong_pairs, wrong_times
from neural.check.reading import PATIENT, Reading, Word, find, sided
from neural.check.tokens import looks_like_a_drug

_DENIES = ("denies", "denied")
_ANYWHERE = ("pain", "tenderness", "swelling")  # rightly denied in one place and affirmed in another
_SHOWS = (":", "show", "reveal", "demonstrat")
_RESULT_REACH = 4  # sentences


def _terms(claim: Reading, evidence: Reading) -> Iterator[str]:
    for word in claim.concepts:
        if word.concept and not mentions(claim, word, evidence):
            kind = "drug" if word.concept.kind == "drug" else "term"
            yield f"{kind}: the source does not name {word.concept.name} here"
    said = {word.text for word in evidence.words}
    for word in claim.words:
        if not word.concept and looks_like_a_drug(word.text) and word.text not in said:
            yield f"drug: the source does not name {word.text} here"


def _sites(claim: Reading, evidence: Reading) -> Iterator[str]:
    texts = [{word.text for word in words} for words in evidence.sentences]
    said = set().union(*(own for own in texts if not own >= {"upper", "lower", "?"}))
    for word, after in pairwise([*claim.words, claim.words[-1]]):
        if (
            word.text in ("upper", "lower")
            and lexicon().find_site(after.text)
            and not {word.text, word.text[:-2]} & said
            and (not word.concept or (word.opens and word.text == "upper"))
        ):
            yield f"side: the source does not say {word.text} here"
        named = word.stance == "affirmed" and word.stem and not word.concept and lexicon().find_site(word.text)
        if named and {other.stance for other in evidence.words if other.stem == word.stem} == {"denied"}:
            yield f"negation: the source names the {word.text} only in a denial"


def _results(claim: Reading, whole: Reading) -> Iterator[str]:
    """What a test is said to show must be spoken of with that test, or just after it."""
    if not claim.concepts or not any(word.text.startswith(_SHOWS) for word in claim.words):
        return
    first, *others = claim.concepts
    test = first.concept
    findings = [word for word in others if word.concept and word.concept.kind == "problem"]
    if test and test.kind == "investigation" and findings:
        places = [n for n, words in enumerate(whole.sentences) if mentions(claim, first, Reading("en", [words]))]
        near = Reading(whole.language, [words for n in places for words in whole.sentences[n : n + _RESULT_REACH]])
        if places and not all(mentions(claim, word, near) for word in findings):
            yield f"term: the source does not give this as a result of the {test.name}"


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
        if fault := _stance_fault(word, mentions(claim, word, evidence)):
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


def _denials(claim: Reading, evidence: Reading, whole: Reading) -> Iterator[str]:
    """The patient does not deny what only the clinician found absent, nor an illness that is affirmed elsewhere."""
    if not any(word.text in _DENIES for word in claim.words):
        return
    stems = {word.stem for word in claim.words if word.stem and word.stance == "denied"}
    said = [word for word in evidence.words if word.stem in stems]
    if said and all(word.by_clinician for word in said) and not any(word.text in _DENIES for word in evidence.words):
        yield "person: the clinician says this, not the patient"
    for word in claim.concepts:
        if word.concept and word.stance == "denied" and word.concept.kind != "investigation":
            same = [other for other in whole.concepts if other.concept is word.concept and other.owner == word.owner]
            if any(other.stance == "affirmed" for other in same) and not (
                word.concept.name in _ANYWHERE and len(stems) > 1
            ):
                yield f"negation: elsewhere the source affirms {word.concept.name}"


def _plans(claim: Reading, evidence: Reading) -> Iterator[str]:
    """What the clinician is about to prescribe or order is not something that the patient has been taking or having."""
    for word in claim.concepts if claim.meanings("done") and not claim.meanings("senses") & {"start"} else ():
        said = mentions(claim, word, evidence) if word.concept and word.concept.kind != "problem" else []
        holding = [words for words in evidence.sentences if any(one is other for one in said for other in words)]
        planned = [
            words[0].by_clinician and find(words, claim.language, "planned") and not find(words, claim.language, "done")
            for words in holding
        ]
        if word.concept and planned and all(planned):
            yield f"certainty: the source only plans {word.concept.name}"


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
        if word.concept and not _same_owner(word, mentions(claim, word, evidence)):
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
            beside = [any(said is other for other in allergic) for said in mentions(claim, word, evidence)]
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
    yield from wrong_numbers(claim, evidence)
    yield from wrong_pairs(claim, evidence)
    yield from wrong_times(claim, evidence)
    yield from _sides(claim, evidence, whole)
    yield from wrong_follow_up(claim, evidence, whole)
    yield from _sites(claim, evidence)
    yield from _results(claim, whole)
    yield from _stances(claim, evidence)
    yield from _denials(claim, evidence, whole)
    yield from _plans(claim, evidence)
    yield from _owners(claim, evidence)
    yield from _allergies(claim, evidence)
    yield from _opposites(claim, evidence)
    yield from _names(claim, whole)
