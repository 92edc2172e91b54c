"""What a sentence or a passage asserts: each word with its stance (affirmed, denied, ...) and whose it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from grammars.concepts import Concept, lexicon
from neural.check.language import phrases, stop_words
from neural.check.tokens import concepts, tokens
from neural.conversation.passages import Passage

Stance = Literal["affirmed", "denied", "hedged", "asked"]
PATIENT = "patient"
_NEGATION_REACH = 9  # tokens, renewed at each item of a list
_PRONOUN_REACH = 2  # passages
_OPENERS = frozenset("and so now okay ok well oh um uh alright all , but then".split())


@dataclass(slots=True)
class Word:
    written: str
    text: str  # in lower case
    stem: str  # "" for a word that carries no fact
    stance: Stance = "affirmed"
    owner: str = PATIENT
    concept: Concept | None = None
    by_clinician: bool = False  # stated by the clinician, not asked and answered
    opens: bool = False  # the first word of its concept


@dataclass(slots=True)
class Reading:
    language: str
    sentences: list[list[Word]] = field(default_factory=list)

    @property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence]

    def meanings(self, cue: str) -> set[str]:
        return {meaning for words in self.sentences for _, _, meaning in find(words, self.language, cue)}

    @property
    def concepts(self) -> list[Word]:
        return [word for word in self.words if word.opens]


def find(words: Sequence[Word], language: str, cue: str) -> list[tuple[int, int, str]]:
    return list(phrases(language, cue).within([word.text for word in words]))


def _stem(text: str) -> str:
    if text[0].isdigit():
        return f"{float(text):g}" if text.isascii() and text[-1].isdigit() else text
    for ending in ("ness", "ing", "ed", "es", "s", "e", "y"):
        if text.endswith(ending) and len(text) - len(ending) > 2:
            return text.removesuffix(ending)[:6]
    return text[:6]


def _words(text: str, language: str) -> list[Word]:
    written = tokens(text, language)
    words = [Word(form, form.lower(), "") for form in written]
    for word in words:
        if word.text[0].isalnum() and word.text not in stop_words(language):
            word.stem = _stem(word.text) if language == "en" or word.text[0].isdigit() else word.text[:5]
    for cue in ("negation", "framing"):
        for start, end, _ in find(words, language, cue):
            for word in words[start:end]:
                word.stem = ""
    for cue in ("same", "relatives", "units"):
        for start, _, meaning in find(words, language, cue):
            words[start].stem = meaning
    for start, end, concept in concepts(written, language):
        words[start].opens = True
        for word in words[start:end]:
            word.concept = concept
    return words


def _starts_a_clause(words: Sequence[Word], place: int) -> bool:
    """After a comma, a subject begins a new clause, where a noun only goes on with a list."""
    subjects = ("i", "he", "she", "it", "you", "we", "they", "my", "there", "that", "the", "this", "your", "his", "her")
    return place + 1 < len(words) and words[place].text == "," and words[place + 1].text in subjects


def _starts_a_consequence(texts: Sequence[str], place: int, language: str) -> bool:
    """In "if it is no better, we will get a scan", the scan is not yet planned."""
    return texts[place] == "," and bool(phrases(language, "consequence").at(texts, place + 2))


def _set_stances(words: list[Word], language: str) -> None:
    texts = [word.text for word in words]
    stance: Stance = "affirmed"
    until = clause = skip = 0
    for place, word in enumerate(words):
        if stance == "hedged" and "if" in texts[clause:place] and _starts_a_consequence(texts, place, language):
            until = place + _NEGATION_REACH
        elif word.text == ";" or phrases(language, "breaks").at(texts, place) or _starts_a_clause(words, place):
            stance, clause = "affirmed", place
        elif stance == "denied" and word.text in (",", "or", "nor"):
            until = place + _NEGATION_REACH
        word.stance = stance if place < until else "affirmed"
        if place < skip or (word.concept and not word.opens):
            continue
        if found := phrases(language, "not_negation").at(texts, place):
            skip = place + found[0]
        elif found := phrases(language, "negation").at(texts, place):
            # "No, twice a day" answers a question, and denies nothing that follows.
            if texts[place : place + 2] != ["no", ","] and word.stance != "hedged":
                short = word.text == "non"
                stance, until = "denied", place + found[0] + (1 if short else _NEGATION_REACH)
        elif phrases(language, "hedge").at(texts, place) and word.stance != "denied":
            stance, until = "hedged", place + _NEGATION_REACH
        if (found := phrases(language, "negation_after").at(texts, place)) and texts[place + found[0] :][:1] != ["for"]:
            for earlier in words[max(clause, place - (1 if word.text == "free" else 5)) : place]:
                earlier.stance = "denied"
        if word.text == ",":
            clause = place


def _set_owners(words: list[Word], language: str, owner: str, before: str) -> str:
    """`before` is whom "he" or "she" would mean. Returns whom the sentence ends on."""
    texts = [word.text for word in words]
    relatives = find(words, language, "relatives")
    named = {
        start: meaning for start, _, meaning in relatives if texts[start + 1 :][:1] not in (["doctor"], ["physician"])
    }
    for place, word in enumerate(words):
        if place in named:
            companion = "with" in texts[max(0, place - 2) : place] or "mit" in texts[max(0, place - 2) : place]
            word.owner = named[place]
            joined = "and" in texts[max(0, place - 2) : place] and any(n in named for n in (place - 2, place - 3))
            if not companion:
                owner = before = "family" if joined else named[place]
            for counted in words[max(0, place - 2) : place]:  # "two younger brothers"
                counted.owner = word.owner if counted.text.isdigit() else counted.owner
            # "Diabetes in her mother", "it runs in my family"
            if {"in", "bei", "u"} & set(texts[max(0, place - 3) : place]):
                for earlier in reversed(words[:place]):
                    if earlier.owner != PATIENT:
                        break
                    earlier.owner = owner
            continue
        if phrases(language, "self_words").at(texts, place) and texts[place + 1 :][:1] not in (
            ["s"],
            ["think"],
            ["know"],
        ):
            owner = PATIENT
        elif phrases(language, "third_person").at(texts, place) and before != PATIENT:
            owner = before
        word.owner = owner
    return owner


def read_sentence(text: str, language: str, owner: str = PATIENT) -> Reading:
    words = _words(text, language)
    _set_stances(words, language)
    _set_owners(words, language, owner, owner)
    return Reading(language, [words])


def _opening(words: Sequence[Word]) -> int:
    return next((place for place, word in enumerate(words) if word.text not in _OPENERS), len(words))


def _question(words: Sequence[Word], language: str, marked: bool) -> int | None:
    """Where a yes-or-no question begins. An open one ("How is your knee pain?") takes its subject for granted."""
    texts, first = [word.text for word in words], _opening(words)
    cues = [
        start
        for start, _, _ in find(words, language, "asks")
        if (texts[start] != "any" or (words[start].stance == "affirmed" and (marked or start == first)))
        and not (start and phrases(language, "not_asking").at(texts, start - 1))
    ]
    if cues:
        nearby = [start for start, _, _ in find(words, language, "asks_openly") if 0 < cues[0] - start <= 4]
        return cues[0] if not nearby else next((start for start in cues if texts[start] == "any"), None)
    tagged = bool(phrases(language, "tags").at(texts[::-1], 1))  # "We'll repeat it in May, okay?"
    return 0 if marked and not tagged and not phrases(language, "asks_openly").at(texts, first) else None


def _answer(question: list[Word], answer: list[Word], language: str) -> None:
    """Give the question's words the stance that the answer takes."""
    texts, first = [word.text for word in answer], _opening(answer)
    unsure = any(phrases(language, "not_negation").at(texts, place) for place in range(first, first + 3))
    denies = not unsure and phrases(language, "no").at(texts, first)
    agrees = not unsure and not denies and phrases(language, "yes").at(texts, first)
    repeated = {word.stem for word in answer if word.stem}
    # "Any fever or chills?" "Yes, chills" says nothing of fever.
    picks = any(word.text in ("or", ",") for word in question) and any(
        w.stem in repeated for w in question if w.concept
    )
    for place, word in enumerate(question):
        granted = any(before.text in ("your", "the") for before in question[max(0, place - 2) : place])
        if (word.stance == "denied" and (denies or agrees)) or (granted and not denies):
            continue
        if denies:
            excepted = any(said.stem == word.stem and said.stance == "affirmed" for said in answer if said.concept)
            word.stance = "asked" if excepted else "denied"
        else:
            word.stance = "affirmed" if agrees and (not picks or word.stem in repeated) else "asked"


def read_passages(passages: Sequence[Passage], language: str) -> list[Reading]:
    """Passages are read in order, because "she" may mean the mother of the sentence before."""
    readings, before, named_at = [], PATIENT, 0
    for number, passage in enumerate(passages):
        before = before if number - named_at <= _PRONOUN_REACH else PATIENT
        sentences = [_words(utterance.text, language) for utterance in passage.utterances]
        owner = PATIENT
        for words in sentences:
            _set_stances(words, language)
            owner = _set_owners(words, language, owner, before)
            if owner != PATIENT:
                before, named_at = owner, number
        for place, (utterance, words) in enumerate(zip(passage.utterances, sentences, strict=True)):
            marked = utterance.text.endswith("?")
            start = _question(words, language, marked) if marked or utterance.asks else None
            for word in words[:start]:
                word.by_clinician = utterance.role == "clinician"
            if start is not None:
                _answer(words[start:], sentences[place + 1] if place + 1 < len(sentences) else [], language)
        readings.append(Reading(language, sentences))
    return readings


def sided(reading: Reading) -> set[tuple[str, str]]:
    """Each side with the part of the body that it belongs to, or "" where none is named."""
    found = set()
    for words in reading.sentences:
        texts = [word.text for word in words]
        sides = find(words, reading.language, "sides")
        offers_both = texts[-1:] == ["?"] and {"left", "right"} <= {side for _, _, side in sides}  # "Left or right?"
        for start, end, side in () if offers_both else sides:
            after = words[end : end + 3]
            after = after[: next((n for n, w in enumerate(after) if w.text in ("now", ",", "so", "here")), 3)]
            sites = [site for word in after if (site := lexicon().find_site(word.text))]
            placed = texts[start - 1 : start] in (["the"], ["my"], ["your"], ["his"], ["her"])
            # In speech "right" is mostly a nod, and "both" is mostly not about the body.
            named = texts[start] not in ("right", "both") or (texts[start] == "right" and placed)
            follows = after and (after[0].concept or after[0].text in ("side", "sided", "sides", "handed"))
            if sites or named or (follows and texts[start] != "both"):
                found.add((side, sites[0] if sites else ""))
    return found
