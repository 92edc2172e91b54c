"""Finds the lexicon's terms and the parts of the body in a sentence, longest first."""

import re
from functools import cache, lru_cache

from extract.notes.model import Mention, Note, Sentence, phrase
from extract.notes.pipeline import Pipeline
from extract.notes.table import Table, Tokens
from grammars import naming
from grammars.concepts import Concept, lexicon
from grammars.notes import rules

_DEFINITION = re.compile(r"\( ?[A-Za-z][\w-]{1,8} ?\)")
_PLACED = re.compile(r" (in|on|from|of) (?:the )?(?!her |his |breath|appetite|weight|consciousness)")
_MOST_DEFINITIONS = 200
_KINDS = ("problem", "drug", "intervention", "investigation")


class Terms:
    def __init__(self, site: str) -> None:
        self.concepts = Table[tuple[Concept, str | None]]()  # with the form, where its case matters
        self.sites = Table[str]()
        known = lexicon()
        for form, concept, cased in known.terms():
            if concept.kind in _KINDS or "disease status" in concept.classes:
                loose = not cased or (phrase("caseless").whole(form.lower()) and not form[-1].islower())
                self.concepts.add(form, (concept, None if loose else form.replace("-", "").replace(" ", "")))
                if "symptom" in concept.classes and _PLACED.search(form):  # "blood in his stool"
                    for owner in ("her", "his", "my", "your", "the"):
                        self.concepts.add(_PLACED.sub(rf" \1 {owner} ", form), (concept, None))
        for name, forms in rules.wordings(site).items():
            if wording := known.get(name):
                for form in forms:
                    self.concepts.add(form, (wording, None))
        for form, name in known.sites.items():
            self.sites.add(form, name)


@cache
def terms(site: str) -> Terms:
    return Terms(site)


def defined(note: Note, pipeline: Pipeline) -> dict[str, Concept | None]:
    """The note's own abbreviations. One that stands for nothing clinical hides the lexicon's meaning."""
    found: dict[str, Concept | None] = {}
    for count, match in enumerate(_DEFINITION.finditer(note.text)):
        short = match[0].strip("( )")
        if short in found or sum(map(str.isupper, short)) < 2 or count > _MOST_DEFINITIONS:
            continue
        before = re.split(r"[\n().;:]", note.text[max(0, match.start() - 100) : match.start()])[-1]
        for _, long in pipeline.definitions(f". {before} {match[0]}"):
            words = re.sub(r" ([-']) ", r"\1", long)
            concept = lexicon().find(words) or _guessed(words.lower())
            initials = "".join(word[0] for word in re.findall(r"\w+", words)).lower() == short.lower()
            if (concept and concept.kind in _KINDS) or (initials and phrase("place_word").ends(words.lower())):
                found[short] = concept
    return found


def find_terms(
    note: Note, sentence: Sentence, tokens: Tokens, table: Terms, own: dict[str, Concept | None]
) -> list[Mention]:
    words, found, index = tokens.words, [], 0
    shouted = len(words) > 3 and note.text[sentence.start : sentence.end].isupper()
    known = table.concepts.longest
    while index < len(words):
        word, start = words[index], tokens.starts[index]
        concept, end, guessed = None, index + 1, False
        if word in known:
            for stop, options in table.concepts.at(words, index):
                written = note.text[start : tokens.ends[stop - 1]]
                if " - " not in written and (concept := _choose(note, sentence, options, written, start, shouted)):
                    end = stop
                    break
        if own and end == index + 1:
            concept = own.get(note.text[start : tokens.ends[index]], concept)
        if concept is None and len(word) > 5 and (concept := _guessed(word)):
            guessed = True
        if concept:
            mention = Mention(start, tokens.ends[end - 1], concept.kind, concept.name, concept.classes)
            mention.guessed = guessed
            found.append(mention)
        index = end
    return found


def _choose(
    note: Note, sentence: Sentence, options: list[tuple[Concept, str | None]], written: str, start: int, shouted: bool
) -> Concept | None:
    bare = written.replace("-", "").replace(" ", "")
    ordinary = shouted and phrase("english_word").whole(written.lower())
    exact = [concept for concept, form in options if form == bare and not ordinary]
    fitting = exact or [concept for concept, form in options if form is None]
    if len(fitting) < 2:
        return fitting[0] if fitting else None
    # "Calcium 2.4" is a test and "calcium 500 mg" is a drug.
    end = start + len(written)
    taken = sentence.section in ("medication", "changes", "stopped") or phrase("as_drug_after").starts(note.low, end)
    wanted = "drug" if taken or phrase("as_drug_before").ends(note.low, start) else "investigation"
    return next((concept for concept in fitting if concept.kind == wanted), fitting[0])


@lru_cache(maxsize=50_000)
def _guessed(words: str) -> Concept | None:
    named = naming.guess(words) if phrase("word_form").ends(words) and not phrase("no_term").whole(words) else None
    return Concept(named.name, named.kind, tuple(named.classes)) if named and named.kind in _KINDS else None
