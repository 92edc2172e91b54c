"""The side, site and adjectives that stand beside a mention."""

import re
from functools import lru_cache

from extract.notes.model import Mention, Note, phrase
from extract.notes.table import Table, Tokens

_VERTEBRA = re.compile(r"[ctls]\d{1,2}")
_SIDES = ("left", "right", "bilateral")
_LINKS = (",", "and", "or", "/", "+", "&")
_MOST_WORDS = 24


@lru_cache(maxsize=20_000)
def word_class(word: str) -> str:
    """A side, "adjective", "place" (a word that narrows a site), "determiner" or ""."""
    return next((name for name in (*_SIDES, "adjective", "place", "determiner") if phrase(name).whole(word)), "")


def _lists_fields(mention: Mention, sites: list[str]) -> bool:
    """In "CT of the neck, chest and abdomen is clear", the verb is the scan's and opens no new clause."""
    return mention.has("imaging") and len(sites) > 1


class Modifiers:
    """Reads outwards from each mention of one sentence. A word belongs to the first mention that takes it."""

    def __init__(self, note: Note, tokens: Tokens, sites: Table[str], taken: list[tuple[int, int]]) -> None:
        self.note, self.tokens, self.words = note, tokens, tokens.words
        self.index = {start: at for at, start in enumerate(tokens.starts)}
        self.after = {end: at + 1 for at, end in enumerate(tokens.ends)}
        self.free = [True] * len(self.words)
        self.skipped = [False] * len(self.words)  # measurements, which may stand among the adjectives
        for start, end in taken:
            for at in range(self.index.get(start, 0), self.after.get(end, 0) if start in self.index else 0):
                self.skipped[at] = True
        self.starting: dict[int, tuple[int, str]] = {}
        self.ending: dict[int, tuple[int, str]] = {}
        self.table = sites

    def read(self, mentions: list[Mention]) -> None:
        spans = [(self.index.get(m.start), self.after.get(m.end), m) for m in mentions]
        placed = [(first, last, m) for first, last, m in spans if first is not None and last is not None]
        for first, last, _ in placed:
            self.free[first:last] = [False] * (last - first)
        self._find_sites()
        for first, _, mention in placed:
            if mention.kind != "assessment":
                self._leftwards(mention, first)
        for _, last, mention in placed:
            if mention.kind not in ("assessment", "drug") and not mention.has("lab", "vital", "tumour marker"):
                self._rightwards(mention, last)

    def sites(self) -> list[tuple[int, str]]:
        """Every site in the sentence, with its offset."""
        return [(self.tokens.starts[at], name) for at, (_, name) in self.starting.items()]

    def _find_sites(self) -> None:
        at, words = 0, self.words
        while at < len(words):
            end, name = at + 1, ""
            if not self.free[at] or self.skipped[at]:
                pass
            elif _VERTEBRA.fullmatch(words[at]):
                if (
                    self.note.text[self.tokens.starts[at]].isupper()
                    and words[at - 1 : at] != ["pd"]
                    and not phrase("signal").starts(*self._rest(end))
                ):
                    joined = end < len(words) and self.note.text[self.tokens.ends[at]] == "-"
                    end += bool(joined and re.fullmatch(r"[ctls]?\d{1,2}", words[end]))
                    name = self.note.text[self.tokens.starts[at] : self.tokens.ends[end - 1]]
            elif words[at] in self.table.longest:
                fitting = [(stop, names[0]) for stop, names in self.table.at(words, at) if all(self.free[at:stop])]
                end, name = fitting[0] if fitting else (end, "")
            if name:
                self.starting[at], self.ending[end] = (end, name), (at, name)
            at = end

    def _rest(self, at: int) -> tuple[str, int]:
        return self.note.low, self.tokens.ends[at - 1]

    def _side(self, mention: Mention, side: str) -> None:
        known = mention.attributes.setdefault("laterality", side)
        if known != side:
            mention.attributes["laterality"] = "bilateral"

    def _leftwards(self, mention: Mention, first: int) -> None:
        at, words = first, self.words
        anatomical = mention.kind != "drug" and not mention.has("lab", "vital")
        listing = mention.has("cancer", "imaging", "radiotherapy", "symptom")
        while at > 0 and first - at < _MOST_WORDS and self.free[at - 1]:
            if " - " in self.note.text[self.tokens.ends[at - 1] : self.tokens.starts[at]]:
                break
            word, kind = words[at - 1], word_class(words[at - 1])
            if self.skipped[at - 1]:
                at -= 1
                continue
            if anatomical and at in self.ending:
                at, site = self.ending[at]
                mention.sites.insert(0, site)
                self._side_within(mention, at)
            elif (
                anatomical
                and kind in _SIDES
                and (len(word) > 1 or self.note.text[self.tokens.starts[at - 1]].isupper())
            ):
                self._side(mention, kind)
                at -= 1
            elif kind == "adjective" or (kind == "place" and anatomical):
                mention.words.add(word)
                at -= 1
            elif word in _LINKS and listing and at - 1 in self.ending and self._opens_with_site(mention, at, first):
                # "of the breast and liver metastases": that site belongs to what came before.
                if (word == "," and not mention.has("metastasis")) or self._is_object(self.ending[at - 1][0]):
                    break
                at -= 1
                continue
            else:
                break
            mention.left = self.tokens.starts[at]
        start = self.index[mention.left]
        self.free[start:first] = [False] * (first - start)

    def _side_within(self, mention: Mention, at: int) -> None:
        """A site such as "right lower lobe" or "RLL" holds its own side."""
        for side in ("left", "right"):
            if self.words[at] == side or phrase(f"{side}_site").whole(self.words[at]):
                self._side(mention, side)

    def _opens_with_site(self, mention: Mention, at: int, first: int) -> bool:
        return at in self.starting or (at == first and bool(self.table.at(self.words, first)))

    def _is_object(self, at: int) -> bool:
        while at > 0 and word_class(self.words[at - 1]):
            at -= 1
        return at > 1 and self.words[at - 1] in ("of", "in", "to") and not self.free[at - 2]

    def _rightwards(self, mention: Mention, last: int) -> None:
        words, at = self.words, last
        while at < len(words) and self.skipped[at] and self.free[at]:
            at += 1
        if at >= len(words) or not self.free[at]:
            return
        links = "site_link_spread" if mention.is_spread else "site_link_scan" if mention.has("imaging") else "site_link"
        link = phrase(links).starts(*self._rest(at))
        opener = words[at]
        if link:
            at = self.after.get(link.end(), at)
        linked = bool(link) or words[last - 1] in ("to", "in", "into")  # "spread to" is one term
        listing = mention.has("metastasis", "relapse", "imaging", "radiotherapy", "symptom", "finding")
        sites: list[str] = []
        sides: list[str] = []
        end, sided = 0, 0
        while at < len(words) and at - last < _MOST_WORDS and self.free[at]:
            kind = word_class(words[at])
            if at in self.starting:
                if (
                    sites
                    and end != at
                    and not _lists_fields(mention, sites)
                    and phrase("clause_verb").starts(*self._rest(self.starting[at][0]))
                ):
                    break
                self._side_within(mention, at)
                end, site = self.starting[at]
                sites.append(site)
                at, sided = end, len(sides)
                continue
            if end == at and words[at] in ("node", "nodes", "gland", "glands"):
                sites += ["lymph node"] * (mention.is_spread and words[at].startswith("node"))
                end = at + 1
            elif kind in _SIDES:
                # "In both the bronchus and the node" names no side.
                sides += [kind] * (words[at] != "both" or "and" not in words[at + 2 : at + 5] or words[at + 1] != "the")
                closed = at + 1 >= len(words) or words[at + 1] in (")", ".", ",", ";", "side", "sided")
                if closed and (sites or opener in ("(", ",", "on") or not linked):
                    end, sided = at + 1, len(sides)
            elif words[at] in _LINKS and (sites or sides):
                if sites and not listing:
                    break
            elif words[at] == "of" and at > last and (end == at or word_class(words[at - 1]) == "place"):
                sites = [] if end == at and len(sites) == 1 else sites
            elif kind not in ("place", "determiner") or (kind == "determiner" and not linked):
                break
            at += 1
        if not end or (opener == "," and end < len(words) and words[end] not in (",", ".", ";", ")", ":", "(")):
            return
        if (
            (not linked or opener == "-")
            and phrase("clause_verb").starts(*self._rest(end))
            and mention.kind == "problem"
        ):
            return
        end += opener == "(" and end < len(words) and words[end] == ")"
        mention.sites += sites
        for side in sides[:sided]:
            self._side(mention, side)
        mention.right = self.tokens.ends[end - 1]
        self.free[last:end] = [False] * (end - last)
