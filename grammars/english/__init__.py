"""The general grammar of English: word forms, articles, and the wording of rhetorical relations."""

from dataclasses import dataclass
from functools import cache

from grammars.files import site
from grammars.rules import Entry, entries


@dataclass(frozen=True, slots=True)
class Connective:
    """How a satellite joins its nucleus: as a phrase, a relative clause, or a sentence of its own."""

    rhetoric: str
    form: str
    pattern: str
    entry: Entry


@dataclass(frozen=True, slots=True)
class English:
    verbs: dict[str, tuple[str, str]]  # past and past participle
    plurals: dict[str, str]
    articles: tuple[tuple[str, tuple[str, ...]], ...]  # an article, and the beginnings of words that take it
    connectives: dict[str, Connective]


def english() -> English:
    return _load(site())


@cache
def _load(site_folder: str) -> English:
    found = entries("english", site_folder, ("verbs", "nouns", "articles", "rhetoric"))
    verbs = [entry.checked({"base": str, "past": str}, {"participle": str}) for entry in found["verbs"]]
    nouns = [entry.checked({"base": str, "plural": str}, {}) for entry in found["nouns"]]
    articles = [entry.checked({"article": str, "before": list, "example": str}, {}) for entry in found["articles"]]
    return English(
        verbs={verb["base"]: (verb["past"], verb.get("participle", verb["past"])) for verb in reversed(verbs)},
        plurals={noun["base"]: noun["plural"] for noun in reversed(nouns)},
        articles=tuple((rule["article"], tuple(map(str, rule["before"]))) for rule in articles),
        connectives={rule.rhetoric: rule for rule in map(_connective, reversed(found["rhetoric"]))},
    )


def _connective(entry: Entry) -> Connective:
    fields = entry.checked({"name": str, "form": str, "example": str}, {"pattern": str, "given": list})
    form = entry.choice("form", "phrase", "relative", "sentence")
    if form != "sentence" and "pattern" not in fields:
        raise entry.fault("'pattern' is missing")
    return Connective(fields["name"], form, fields.get("pattern", ""), entry)
