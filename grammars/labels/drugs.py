"""Labels of medicinal products: the ingredients, without pack, salt, form or brand."""

import re
from dataclasses import replace

from grammars.concepts import lexicon
from grammars.labels import rules
from grammars.labels.forms import by_form
from grammars.labels.named import Named
from grammars.labels.wording import concepts_in, listed, prose
from grammars.units import number, unit_name

_AMOUNT = re.compile(
    r"(?<![\w.])(?P<value>\d[\d,]*(?:\.\d+)?|\.\d+) ?(?P<unit>%|(?:mg|mcg|micrograms?|ug|g|gm|grams?|units?|unt|iu|meq"
    r"|mmol|ml|l|hr|hour|actuat|day|dose)(?![a-z]))"
    r"(?P<per> ?(?:/|per) ?[\d.,]* ?(?:ml|l|mg|kg|m2|m²|g|day|hr|h|hours?|actuat\w*|dose)\b)?",
    re.I,
)
_ANTICANCER = ("anticancer", "chemotherapy", "endocrine", "targeted", "immunotherapy")
_NOT_SYSTEMIC = ("topical", "eye")


def drug(label: str, *, vaccine: bool = False) -> Named:
    if (vaccine or re.search("vaccin|immuni[sz]|toxoid", label, re.I)) and (named := _vaccine(label)):
        return named
    brands = re.findall(r"\[([^][]+)\]", label) + re.findall(r"\(([^()]+)\)", label)
    product = rules.rewritten("products", label)
    parts = _ingredients(product) or _ingredients(label.replace("(", " ").replace(")", " "))
    if not any(part.classes for part in parts):
        branded = [concept for brand in brands if (concept := lexicon().find(brand, "drug"))]
        parts = [Named.of(branded[0])] if branded else parts
    if not any(part.classes for part in parts) and (named := _vaccine(label, sure=vaccine)):
        return named
    named = _combined(parts) if parts else Named("drug", prose(label))
    forms = rules.words("dose_forms")
    route = next((forms[word] for word in re.findall("[a-z]+", label.lower()) if forms.get(word, "-") != "-"), None)
    strength = _strength(product)
    # Creams, eye drops and the small weekly methotrexate tablet treat other things than a cancer inside the body.
    if route in _NOT_SYSTEMIC or (
        named.name == "methotrexate" and strength in ("2.5 mg", "5 mg", "7.5 mg", "10 mg", "15 mg")
    ):
        named = replace(named, classes=tuple(word for word in named.classes if word not in _ANTICANCER))
    return named.having(route=route, strength=strength if len(parts) == 1 else None)


def _vaccine(label: str, sure: bool = True) -> Named | None:
    names = list(dict.fromkeys(rule.result for rule, _ in rules.matches("vaccines", label) if sure or rule.more))
    if not names:
        return None
    return Named("drug", f"{listed(names)} vaccine", ("vaccine", "routine"))


def _ingredients(product: str) -> list[Named]:
    """After the first strength come directions, so there a word must be a known drug or have a strength of its own."""
    text = _AMOUNT.sub("§", product)
    whole = _ingredient(text)
    if whole and lexicon().get(whole.name):
        return [whole]
    parts: list[Named] = []
    directions = False
    for found in re.finditer(
        r"(?P<joined>[/+&]|\b(?:and|with)\b)?(?P<words>(?:(?!\b(?:and|with)\b)[^/+&§])+)(?P<amount>§)?", text, re.I
    ):
        named = _hyphenated(found["words"])
        if not directions or (found["joined"] and found["amount"]):
            parts += named
        else:
            parts += [
                part
                for part in named
                if lexicon().get(part.name)
                and {"routine", "drug class"}.isdisjoint(part.classes)
                and not _letters(part)
            ]
        directions = directions or bool(parts and found["amount"])
    names = {part.name: part for part in parts}
    return [part for name, part in names.items() if not any(name in lexicon().ancestors(other) for other in names)]


def _letters(part: Named) -> bool:
    """Beside another drug's name, AC and EC mean "before meals" and "enteric-coated", not regimens."""
    return "regimen" in part.classes and len(part.name) < 4


def _hyphenated(words: str) -> list[Named]:
    whole = _ingredient(words)
    if whole and not lexicon().get(whole.name) and "-" in words:
        halves = [half for piece in words.split("-") if (half := _ingredient(piece))]
        if halves and all(lexicon().get(half.name) and not _letters(half) for half in halves):
            return halves
    return [whole] if whole else []


def _ingredient(piece: str) -> Named | None:
    forms, salts = rules.words("dose_forms"), rules.words("salts")
    written = re.findall(r"[^\W_][\w'-]*", piece)
    words = [word for word in written if word.lower() not in forms and not word.isdigit()]
    base = words[:1] + [word for word in words[1:] if word.lower() not in salts]
    for candidate in (written, words, base):
        if concept := lexicon().find(" ".join(candidate), "drug"):
            return Named.of(concept)
    if not words:
        return None
    name = prose(" ".join(base if len(base) > 1 or base[0].lower() not in salts else words))
    # A biosimilar's suffix, as in trastuzumab-anns, names no other drug.
    name = re.sub(r"(mab|stim|tecan|tin|ase|cept|alfa|sine)-[a-z]{4}$", r"\1", name)
    if concept := lexicon().find(name, "drug"):
        return Named.of(concept)
    known = [Named.of(concept) for concept in concepts_in(name.replace("-", " "), "drug")]
    known = [one for one in known if not _letters(one)]
    if len({one.name for one in known}) == 1 and all(lexicon().find(word, "drug") for word in name.split()):
        return known[0]
    known += [named for word in name.split() if (named := by_form(word, "drug"))]
    return (
        Named("drug", name).classed(word for one in known for word in one.classes if word != "routine").narrowed(name)
    )


def _combined(parts: list[Named]) -> Named:
    if len(parts) == 1:
        return parts[0]
    names = [part.name for part in parts]
    if known := lexicon().find(" ".join(names), "drug") or lexicon().find(" ".join(reversed(names)), "drug"):
        return Named.of(known)
    concepts = [concept for name in names if (concept := lexicon().get(name))]
    if len(concepts) == len(names):  # one name for one product, in whatever order its label has it
        names = [concept.name for concept in sorted(concepts, key=lambda one: (-one.salience, one.name))]
    classes = sorted({word for part in parts for word in part.classes})
    of_all_or_none = [word for word in ("routine", "dual use") if not all(word in part.classes for part in parts)]
    name = f"{names[0]} with {listed(names[1:])}"
    return Named("drug", name, tuple(word for word in classes if word not in of_all_or_none)).narrowed(name)


def _strength(product: str) -> str | None:
    amounts = [
        found
        for found in _AMOUNT.finditer(product)
        if found["unit"].lower() not in ("ml", "l", "hr", "hour", "actuat", "day", "dose")
    ]
    if len(amounts) != 1 or product[amounts[0].start() - 1 : amounts[0].start()] in ("-", "/"):
        return None
    value, unit, per = amounts[0].groups()
    per = re.sub(r"/|per|\s", "", (per or "").lower())
    if not re.fullmatch(r"(?:\d+ml|ml)?", per) or not re.fullmatch(
        r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d{1,3})?", value
    ):
        return None
    amount = number(value.replace(",", "")) + ("%" if unit == "%" else f" {unit_name(unit)}")
    return f"{amount}/{per.replace('ml', ' mL').strip()}" if per else amount
