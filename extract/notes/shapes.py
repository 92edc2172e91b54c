"""A sentence's shape: its plain words, with a capital for each mention and "@" for each time.

"Her mammogram on 14 March showed a 26 mm mass." has the shape "her I on @ showed a P". Rules for status, time and
relations match shapes, so they hold for any drug or problem.
"""

import re

from extract.notes.model import Group, Mention, Note, Sentence, phrase

_MARKS = re.compile(r"([,;:()?+&|=\[\]])")
_TIDY = re.compile(r"\( (?:(?:[,;:+]|and|in|at|x|to) )*\) ?|(?<=, )(?:, )+|[\"*]")
_LEADER = re.compile(r" ?\.{3,}|_{3,}")
_WORD = re.compile(r"\w+")
_SPOKEN = {
    "can't": "cannot",
    "won't": "will not",
    "n't": " not",
    "'ve ": " have ",
    "\t": " | ",
    " - ": " ~ ",
    " > ": " -> ",
}
_CONTRACTED = re.compile("|".join(_SPOKEN))


def shape(note: Note, sentence: Sentence) -> None:
    base = sentence.start
    text = note.low[base : sentence.end].rstrip(".! ")
    for start, end in sentence.blanks:
        text = text[: start - base] + " " * (end - start) + text[end - base :]
    marks: list[tuple[int, int, Mention | None]] = [(m.left, m.right, m) for m in sentence.mentions]
    sentence.times = [t for t in sentence.times if not any(a <= t.start and t.end <= b for a, b in sentence.blanks)]
    marks += [(time.start, time.end, None) for time in sentence.times]
    made, done = "", 0
    for start, end, mention in sorted(marks, key=lambda mark: mark[0]):
        words = _plain(note, text[done : max(done, start - base)])
        # Mentions that share their words ("liver and lung metastases") are a list.
        made += f"{words} " if words else "and " if mention and end - base <= done else ""
        if mention:
            mention.at = len(made)
        else:
            sentence.time_places.append(len(made))
        made += f"{mention.letter if mention else '@'} "
        done = max(done, end - base)
    sentence.shape = (made + _plain(note, text[done:])).rstrip()
    sentence.mentions.sort(key=lambda mention: mention.at)
    _group(sentence)


def _plain(note: Note, words: str) -> str:
    if note.others:
        words = _WORD.sub(lambda word: note.others.get(word[0], word[0]), words)
    words = words.replace("(-)", "( ~ )").replace("(+)", "( yes )").replace("( )", "[ ]").replace("(x)", "[x]")
    words = _LEADER.sub(" : ", words)
    words = _CONTRACTED.sub(lambda match: _SPOKEN[match[0]], words).strip("-")
    return _TIDY.sub("", " ".join(_MARKS.sub(r" \1 ", words).split()) + " ").strip()


def _group(sentence: Sentence) -> None:
    shape, groups = sentence.shape, sentence.groups
    for mention in sentence.mentions:
        last = groups[-1].members[-1] if groups else None
        gap = shape[last.at + 1 if last else 0 : mention.at].strip()
        if last and _together(last, mention, gap) and not _opens_clause(shape, groups[-1], mention, gap):
            groups[-1].members.append(mention)
        else:
            if groups:
                groups[-1].after = gap
            outer = (groups[-1].outer or groups[-1]) if groups and _depth(shape, mention.at) else None
            groups.append(Group([mention], gap, outer if outer and not _depth(shape, outer.first) else None))
    if groups:
        groups[-1].after = shape[groups[-1].last :].strip()


def _together(first: Mention, second: Mention, gap: str) -> bool:
    if "encounter" in (first.kind, second.kind) or "A" in (first.letter, second.letter):
        return False
    if first.is_treatment and second.is_treatment:
        if gap == "with" and first.has("generic", "drug class") and not first.has("radiotherapy", "surgery"):
            return False  # "chemotherapy with FEC"
        return bool(phrase("treatment_joiner").whole(gap))
    procedures = all(m.has("surgery", "biopsy", "endoscopy", "procedure") for m in (first, second))
    if procedures:
        return bool(phrase("treatment_joiner").whole(gap))
    return first.letter == second.letter and bool(phrase("joiner").whole(gap))


def _opens_clause(shape: str, group: Group, mention: Mention, gap: str) -> bool:
    """In "there is no rash and the cough is better", the second is the subject of its own verb."""
    if "and" not in gap and gap != ",":
        return False
    governed = gap == ", and" or phrase("governed").ends(shape, group.first)
    return bool(governed and phrase("own_verb").starts(shape, mention.at + 1))


def _depth(shape: str, at: int) -> int:
    return max(0, shape.count("(", 0, at) - shape.count(")", 0, at))
