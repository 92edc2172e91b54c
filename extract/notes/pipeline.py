"""The spaCy pipeline: medspaCy's sectionizer and ConText, and scispaCy's abbreviation detector, on small pieces.

Each of these takes time that grows faster than its input, so none sees more than a heading or a sentence.
"""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from extract.notes.loading import import_medspacy
from extract.notes.model import TOKEN, phrase
from extract.notes.table import Table
from grammars.notes import rules

_PLACEHOLDERS = frozenset("PDTIA")
_DENYING = frozenset({"negation", "bare_not", "condition"})
_FACTS = frozenset({"fact", "certain"})


@dataclass(frozen=True, slots=True)
class Governor:
    """A cue whose scope holds a mention."""

    name: str
    start: int  # offsets into the shape
    end: int
    words: str


class Pipeline:
    def __init__(self, site: str) -> None:
        import_medspacy()
        import spacy
        from medspacy.context import ConTextRule
        from medspacy.section_detection import SectionRule
        from spacy.tokens import Doc, Span

        self._doc, self._span = Doc, Span
        self._lock = threading.Lock()  # the abbreviation detector keeps state while it works
        self.nlp = spacy.Language()
        self.nlp.vocab.lex_attr_getters = {}  # matching is on exact words; working out their shapes is wasted time
        self.nlp.tokenizer = lambda text: Doc(self.nlp.vocab, words=TOKEN.findall(text))
        exact = {"rules": None, "span_attrs": None, "phrase_matcher_attr": "ORTH"}
        grouped = {"input_span_type": "group", "prune_on_modifier_overlap": False}
        self._sectionizer = self.nlp.add_pipe("medspacy_sectionizer", config=exact)
        self._context = self.nlp.add_pipe("medspacy_context", config=exact | grouped)
        self._abbreviations = self.nlp.add_pipe("abbreviation_detector")

        self.extents = {name: heading.extent for name, heading in reversed(rules.headings(site))}
        self._heading_words: set[str] = set()
        for name, heading in rules.headings(site):
            for phrases, anywhere in ((heading.titles, False), (heading.words, True)):
                titles = rules.literals(phrases)
                self._heading_words.update(TOKEN.findall(title)[0] for title in titles)
                self._sectionizer.add([SectionRule(title, name, metadata={"anywhere": anywhere}) for title in titles])
        self.cues = rules.cues(site)
        # medspaCy keeps one of two cues with the same words, and "possible" is both a suspicion and an option. So the
        # phrases are found here, longest first, and ConText is given one token for each that names all its cues.
        self._phrases = Table[str]()
        for name, cue in self.cues.items():
            for literal in rules.literals(cue.phrases):
                self._phrases.put(tuple(TOKEN.findall(literal)), name)
        self._acting = {name for name, cue in self.cues.items() if cue.status or name == "past"}
        self._nest_endings()
        for names in {tuple(names) for names in self._phrases.entries.values()}:
            for name in names:
                cue = self.cues[name]
                options = {"allowed_types": set(cue.kinds), "max_scope": cue.reach, "terminated_by": set(cue.until)}
                direction = "FORWARD" if name in self._acting else "PSEUDO"
                self._context.add(ConTextRule(_token(names), name, direction=direction, **options))
        # spaCy warns on every call to a matcher that has no token patterns.
        self._sectionizer.add(SectionRule("-", "aside", pattern=[{"ORTH": "\0"}], metadata={"anywhere": False}))
        self._context.add(ConTextRule("-", "stop", pattern=[{"ORTH": "\0"}], direction="PSEUDO"))
        self._abbreviations.global_matcher.add("-", [[{"ORTH": "\0"}]])
        self.section = lru_cache(maxsize=4096)(self._section)

    def _nest_endings(self) -> None:
        """A phrase that ends a scope also does what the shorter ones inside it do: "but she has" holds "but"."""
        entries = self._phrases.entries
        for words, names in entries.items():
            ends = range(1, len(words) + 1)
            inner = [name for end in ends for at in range(end) for name in entries.get(words[at:end], ())]
            if self._acting.isdisjoint(names):
                kept = [name for name in inner if name not in self._acting and "idle_negation" not in names]
            else:  # "could have" is a suspicion of a problem, and still holds the "could" that makes a drug an option
                kinds = {kind for name in names for kind in self.cues[name].kinds}
                kept = [name for name in inner if name == "option" and kinds.isdisjoint(self.cues[name].kinds)]
            names[:] = dict.fromkeys([*names, *kept])

    def _section(self, heading: str) -> str:
        """The kind of section that a heading opens, or ""."""
        words = TOKEN.findall(re.sub(r"\([^)]*\)?", " ", heading))
        if len(words) > 9 or self._heading_words.isdisjoint(words):
            return ""
        found = [one for one in self._sectionizer(self._doc(self.nlp.vocab, words=words))._.sections if one.category]
        found.sort(key=lambda one: (not one.rule.metadata["anywhere"], one.title_start - one.title_end))
        titled = {at for one in found for at in range(one.title_start, one.title_end)}
        for section in found:
            rest = [at for at in range(len(words)) if not section.title_start <= at < section.title_end]
            # "History and hospital course" is two headings in one.
            joined = not {"and", "/", "&"}.isdisjoint(words)
            if section.rule.metadata["anywhere"]:
                if not phrase("not_heading").within(" ".join(words[at] for at in rest)):
                    return str(section.category)
            elif all((joined and at in titled) or phrase("heading_filler").whole(words[at]) for at in rest):
                return str(section.category)
        return ""

    def governors(self, shape: str) -> dict[int, list[Governor]]:
        """The cues over each placeholder, by its place in the shape."""
        tokens = list(TOKEN.finditer(shape))
        said = [token[0] for token in tokens]
        words: list[str] = []
        spans: list[tuple[int, int]] = []
        at, acts, denying = 0, False, False
        while at < len(said):
            end, names = next(iter(self._phrases.at(said, at)), (at + 1, []))
            if denying and not _FACTS.isdisjoint(names) and self._acting.isdisjoint(names):
                names = []  # "no c/o", "if she developed": these words of fact are the cue's own
            denying = not _DENYING.isdisjoint(names)
            kept = [
                (said[one], tokens[one].span()) for one in range(at, end) if not names or said[one] in _PLACEHOLDERS
            ]
            if names:
                acts = acts or not self._acting.isdisjoint(names)
                kept.insert(said[at] in _PLACEHOLDERS, (_token(names), (tokens[at].start(), tokens[end - 1].end())))
            for word, span in kept:
                words.append(word)
                spans.append(span)
            at = end
        if not acts:
            return {}
        doc = self._doc(self.nlp.vocab, words=words, sent_starts=[True] + [False] * (len(words) - 1))
        targets = [self._span(doc, at, at + 1, label=word) for at, word in enumerate(words) if word in _PLACEHOLDERS]
        doc.spans[self._context.span_group_name] = targets
        found: dict[int, list[Governor]] = {}
        for target, modifier in self._context(doc)._.context_graph.edges:
            start, end = spans[modifier.modifier_span[0]]
            governor = Governor(modifier.category.lower(), start, end, shape[start:end])
            found.setdefault(spans[target.start][0], []).append(governor)
        return found

    def definitions(self, piece: str) -> list[tuple[str, str]]:
        """Short and long forms, from "immune thrombocytopenia (ITP)"."""
        with self._lock:
            doc: Any = self._abbreviations(self.nlp.make_doc(piece))
            return sorted({(short.text, short._.long_form.text) for short in doc._.abbreviations})


@cache
def pipeline(site: str) -> Pipeline:
    return Pipeline(site)


def _token(names: Sequence[str]) -> str:
    return "".join(names).replace("_", "").upper()
