"""People's names as headers write them."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache

from grammars.letters import letter_words, pattern

_TOKEN = re.compile(r"([^\W\d_](?:[\w'’-]*\w)?)(\.?)(, ?| |\Z|)")
_TITLE_AFTER = re.compile(r"\s*\(?(mrs?|ms|miss|mx)\b", re.I)


@dataclass(frozen=True, slots=True)
class Name:
    given: tuple[str, ...]
    family: str
    title: str | None = None
    certain: bool = True  # PENHALLOW HILARY does not say which is the family name
    rest: str = ""  # what followed it

    @property
    def full(self) -> str:
        return " ".join((*self.given, self.family))

    @property
    def words(self) -> set[str]:
        return {word for word in re.split(r"[\s-]", self.full.casefold()) if len(word.strip(".")) > 1}


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(getattr(letter_words(), kind).split())


def has_credentials(text: str) -> bool:
    return bool(re.match(rf"(?i)[\s,(-]*{pattern(letter_words().credentials)}\b", text.replace(".", "")))


def proper(word: str, first: bool = False) -> str:
    """A name in its usual case. One already in mixed case is left as it is."""
    if not (word.isupper() or word.islower()):
        return word
    if word.lower() in _words("particles") and len(word) > 1 and not first:
        return word.lower()
    return re.sub(r"^Mc(\w)", lambda found: "Mc" + found[1].upper(), word.title())


def name_at(text: str, any_case: bool = False) -> Name | None:
    """The name that opens a text. A title alone, or a phrase of other words, is none."""
    text = text.lstrip(" *_\"',;([").replace("\xa0", " ").replace("^", ", ", 1).replace("^", " ")
    text = re.sub(r' ["“(]\w+[")”](?= [A-Z][a-z]+(?![\w:]))', "", text)  # Margaret "Peggy" Jones
    text = re.sub(r"\b([A-Z]\.)(?=[A-Z])", r"\1 ", text)  # N.P. Quill
    words: list[str] = []
    title, comma, at = None, 0, 0
    while (token := _TOKEN.match(text, at)) and len(words) < 6:
        word, low = token[1], token[1].lower()
        if (low in letter_words().titles and word != "MDM") or (low in _words("staff_titles") and not words):
            if title or len(words) > comma:
                break
            title = proper(word)
        else:
            initial = len(word) == 1 and word.isupper() and not _is_sex(text, token, len(words))
            is_label = text[token.end(1) :].lstrip(" ").startswith(":")
            capital = (
                word[0].isupper()
                or low in _words("particles")
                or any_case
                or bool(re.match("[a-z]{1,2}['’-][A-Z]", word))
            )
            other = _is_other_word(word, words, text[token.end(1) :])
            if is_label or not capital or not (initial or (len(word) > 1 and not other)) or low.endswith(("'s", "’s")):
                break
            words.append(word)
        at = token.end()
        if token[3].startswith(",") and words:
            # "Smith, John" turns the name round; in "John Smith, Ward 3" the comma ends it.
            proper_words = [word for word in words if word.lower() not in _words("particles")]
            if comma or title or len(proper_words) > (2 if all(map(str.isupper, proper_words)) else 1):
                break
            comma = len(words)
        elif not token[3] or (token[2] and len(word) > 1 and words):
            break
    rest = text[at:]
    while words and words[-1] in _words("particles"):
        words.pop()
    if not any(len(word) > 1 for word in words):
        return None
    after = _TITLE_AFTER.match(rest)
    return _arranged(words, comma, title or (proper(after[1]) if after else None), rest)


def _is_other_word(word: str, before: list[str], after: str) -> bool:
    if word.lower() in _words("surnames_too"):
        # "Alan Ward" and "WARD, Alan" are names; "Alan Smith Ward 3" and "Good morning" hold other words.
        return not (word[0].isupper() and (len(before) == 1 or (not before and after.startswith(","))))
    return (
        word.lower() in _words("not_names")
        or (len(before) > 1 and has_credentials(word))
        or bool(re.search(r"\d{3}", word))
    )


def _is_sex(text: str, token: re.Match[str], before: int) -> bool:
    return token[1] in "FM" and before >= 2 and bool(re.match(r"\s*[\d/]", text[token.end() :]))


def _arranged(words: list[str], comma: int, title: str | None, rest: str) -> Name:
    shouted = [word.isupper() and len(word) > 1 for word in words]
    certain = True
    if 0 < comma < len(words):
        family, given = words[:comma], words[comma:]
    elif any(shouted) and any(len(word) > 1 and not word.isupper() for word in words):
        family = [word for word, loud in zip(words, shouted, strict=True) if loud or word in _words("particles")]
        given = [word for word in words if word not in family]
    else:
        suffix = words[-1].lower() in ("jr", "sr", "ii", "iii") and len(words) > 2
        words = words[:-1] if suffix else words
        particle = (at for at, word in enumerate(words[1:-1], 1) if word.lower() in _words("particles"))
        split = next(particle, len(words) - 1)
        family, given = (words[split:], words[:split]) if len(words[-1]) > 1 else (words[:1], words[1:])
        certain = bool(title) or not any(shouted)
    surname = " ".join(proper(word, first=len(family) == 1) for word in family)
    return Name(tuple(proper(word, first=True) for word in given), surname, title, certain, rest)


def same_person(first: Name, second: Name) -> bool:
    """Whether two names in one file may be one person's, allowing for initials and a slip of the keyboard."""
    fewer, more = sorted((first.words, second.words), key=len)
    matched = sum(any(_alike(word, other) for other in more) for word in fewer)
    return matched >= min(2, len(fewer))


def _alike(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    return (len(short) > 2 and long.startswith(short)) or SequenceMatcher(None, first, second).ratio() >= 0.8
