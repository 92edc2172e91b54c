"""The clinical lexicon: concepts, the words for them, and how they stand to one another."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from grammars import entries, files
from grammars.entries import Line
from grammars.spelling import american, fold, is_abbreviation, plural, singular

# These describe the word, not the thing, so narrower concepts do not take them.
_NOT_INHERITED = frozenset(
    {"generic", "drug class", "regimen", "routine", "none known", "histology", "dual use", "toxicity"}
)
_DEFAULT_SALIENCE = 3


@dataclass(frozen=True, slots=True)
class Concept:
    name: str
    kind: str
    classes: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()  # matched in any case
    abbreviations: tuple[str, ...] = ()  # matched only in their own case
    labels: tuple[str, ...] = ()  # safe as the whole label of a code, too ambiguous to look for in prose
    broader: tuple[str, ...] = ()
    site: str | None = None
    parts: tuple[str, ...] = ()
    treats: tuple[str, ...] = ()
    salience: int = _DEFAULT_SALIENCE
    countable: bool = False
    plural: bool = False


class Lexicon:
    """Concepts are built when first asked for, because a report needs a few dozen of the thousands."""

    def __init__(self, site_folder: str = "") -> None:
        self._site_folder = site_folder
        self._lines: dict[str, list[Line]] = {}
        self._names: dict[str, tuple[str, ...]] = {}
        self._built: dict[str, Concept] = {}
        self._ancestors: dict[str, frozenset[str]] = {}
        own: list[str] = []
        for path in files.find("lexicon/*.txt", site_folder):
            built_in = path.parent.parent == files.BUILT_IN
            for name, keys, line in entries.lines(path):
                self._lines.setdefault(name, []).append(line)
                for key in keys:
                    known = self._names.get(key, ())
                    self._names[key] = (*known, name) if built_in else (name, *known)
                if not built_in:
                    own.append(name)
        for name in own:
            self.get(name)

    @cached_property
    def concepts(self) -> dict[str, Concept]:
        return {name: self._concept(name) for name in self._lines}

    def get(self, name: str) -> Concept | None:
        return self._concept(name) if name in self._lines else None

    def find(self, words: str, kind: str | None = None) -> Concept | None:
        """The concept that the whole phrase names, whatever its case, hyphens, spelling or number."""
        words = " ".join(words.split())
        key = fold(words)
        # "ACS" is not the plural of "AC".
        others = (singular(key), plural(key)) if len(key) > 4 or (len(key) > 2 and not words.isupper()) else ()
        for variant in (key, *others):
            found = [self._concept(name) for name in self._names.get(variant, ())]
            found = [concept for concept in found if kind in (None, concept.kind)]
            if len(variant) < 4 and variant == key:  # so short that folding would make "Cl" of "CLL"
                found = [concept for concept in found if words.lower() in map(_plain, self._forms(concept.name))]
            if found:
                return next((concept for concept in found if words in concept.abbreviations), found[0])
        return None

    def is_a(self, name: str, broader: str) -> bool:
        return name == broader or broader in self.ancestors(name)

    def ancestors(self, name: str) -> frozenset[str]:
        if name not in self._ancestors:
            parents = self._concept(name).broader if name in self._lines else ()
            self._ancestors[name] = frozenset(parents).union(*map(self.ancestors, parents))
        return self._ancestors[name]

    def terms(self) -> Iterator[tuple[str, Concept, bool]]:
        """Every form to look for in prose, with its concept and whether its case matters."""
        written = {form.lower() for concept in self.concepts.values() for form in (concept.name, *concept.synonyms)}
        written.update(label.lower() for concept in self.concepts.values() for label in concept.labels)
        for concept in self.concepts.values():
            for abbreviation in concept.abbreviations:
                yield abbreviation, concept, True
                if (concept.countable and abbreviation.isupper() and len(abbreviation) > 2) or abbreviation == "CT":
                    yield abbreviation + "s", concept, True
            named = () if concept.name in concept.abbreviations + concept.labels else (concept.name,)
            forms = dict.fromkeys((*named, *concept.synonyms))
            for form in (*forms, *self._site_phrases(concept)):
                for variant in _variants(form, concept):
                    if variant.lower() not in written:
                        forms[variant] = None
                        written.add(variant.lower())
            for form in forms:
                yield form, concept, False

    @cached_property
    def _anatomy(self) -> dict[str, Line]:
        paths = files.find("lexicon/anatomy/*.txt", self._site_folder)
        return {name: line for path in paths for name, _, line in entries.lines(path)}

    @cached_property
    def sites(self) -> dict[str, str]:
        """Each word for a part of the body, with that part's name."""
        return {
            variant: name
            for name, line in self._anatomy.items()
            for form in line.forms
            for variant in (form, american(form))
        }

    @cached_property
    def _folded_sites(self) -> dict[str, str]:
        return dict(zip(fold("\n".join(self.sites)).split("\n"), self.sites.values(), strict=True))

    def find_site(self, words: str) -> str | None:
        key = fold(words)
        return self._folded_sites.get(key) or self._folded_sites.get(singular(key))

    def within(self, site: str, region: str) -> bool:
        """Whether the site is the region or a part of it. A run of vertebrae ("T8-T9") goes by its first."""
        name = self.find_site(site) or self.find_site(site.partition("-")[0])
        whole = self.find_site(region)
        if name is None or whole is None:
            return fold(site) == fold(region)
        return whole in self.regions(name)

    def regions(self, site: str) -> list[str]:
        """The site, then everything that it lies in, nearest first."""
        found = [site]
        for part in found:
            if part in self._anatomy:
                found += [whole for whole in entries.fields(self._anatomy[part]).broader if whole not in found]
        return found

    def site_words(self, site: str) -> list[str]:
        return self._anatomy[site].forms if site in self._anatomy else []

    def _forms(self, name: str) -> list[str]:
        return [form for line in self._lines[name] for form in line.forms]

    def _site_phrases(self, concept: Concept) -> list[str]:
        phrases = entries.fields(self._lines[concept.name][0]).phrases
        forms = self.site_words(concept.site) if phrases and concept.site else []
        return [phrase.replace("_", form) for phrase in phrases for form in forms]

    def _concept(self, name: str, below: tuple[str, ...] = ()) -> Concept:
        if name not in self._built:
            self._built[name] = self._build(name, below)
        return self._built[name]

    def _build(self, name: str, below: tuple[str, ...]) -> Concept:
        """A later entry of the same name adds to the first: that is how a site gives a concept its own words."""
        first, *_ = lines = self._lines[name]
        if name in below:
            raise first.fault(f'"{name}" is broader than itself')
        stated = [entries.fields(line) for line in lines]
        for line, one in zip(lines, stated, strict=True):
            if not line.kind or not all(line.forms):
                raise line.fault("a name or the header's kind is empty")
            if line.kind != first.kind:
                raise line.fault(f'"{name}" is already of the kind {first.kind}')
            for other in (*one.broader, *one.parts, *one.treats):
                if other not in self._lines:
                    raise line.fault(f'"{other}" is not the name of a concept')
        broader = tuple(dict.fromkeys(other for one in stated for other in one.broader if other != name))
        parents = [self._concept(other, (*below, name)) for other in broader]
        parts = tuple(dict.fromkeys(part for one in stated for part in one.parts))
        sources = parents + [self._concept(part, (*below, name)) for part in parts]
        classes = [word for one in stated for word in one.classes]
        classes += [word for source in sources for word in source.classes if word not in _NOT_INHERITED]
        saliences = [one.salience for one in reversed(stated) if one.salience is not None]
        treats = tuple(dict.fromkeys(problem for one in stated for problem in one.treats))
        forms = self._forms(name)
        cased = [form for form in forms if form[0] == "^" or (form[0] != "~" and is_abbreviation(form))]
        return Concept(
            name=name,
            kind=first.kind,
            classes=tuple(dict.fromkeys(classes)),
            synonyms=tuple(form for form in forms if form[0] != "~" and form not in cased and form != name),
            abbreviations=tuple(form.lstrip("^") for form in cased),
            labels=tuple(form[1:] for form in forms if form[0] == "~"),
            broader=broader,
            site=next(filter(None, [one.site for one in stated] + [parent.site for parent in parents]), None),
            parts=parts,
            treats=treats or next((parent.treats for parent in parents if parent.treats), ()),
            salience=next(iter(saliences or [parent.salience for parent in parents]), _DEFAULT_SALIENCE),
            countable=stated[0].number == "a",
            plural=stated[0].number == "plural",
        )


def _plain(form: str) -> str:
    return form.lstrip("~^").lower()


def _takes_plural(form: str, concept: Concept) -> bool:
    counted = concept.countable or "drug class" in concept.classes or form.endswith(("oma", "cancer", "pain", "tumour"))
    noun = form[-1].isalpha() and " of " not in form and not form.endswith(("ing", "ed"))
    return counted and noun and singular(form) == form


def _variants(form: str, concept: Concept) -> list[str]:
    forms = [form]
    if concept.plural:
        forms.append(singular(form))
    elif _takes_plural(form, concept):
        forms.append(plural(form))
    forms += [american(form) for form in forms]
    forms += [form.replace("'s", ending) for form in forms if "'s" in form for ending in ("’s", "s", "") if " " in form]
    forms += [form.replace("-", joint) for form in forms if "-" in form for joint in (" ", "")]
    return forms


@cache
def _lexicon(site_folder: str) -> Lexicon:
    return Lexicon(site_folder)


def lexicon() -> Lexicon:
    return _lexicon(files.site())
