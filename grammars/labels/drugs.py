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
    r"|mmol|ml|l|hr|hour|actuat|day|dose)(?![a-z]))(?P<per> ?(?:/|per) ?[\d.,]* ?(?:ml|l|mg|g|hr|h|hours?|actuat\w*|dose)\b)?",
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
    if (
        route in _NOT_SYSTEMIC
        or named.name == "methotrexate"
        and strength in ("2.5 mg", "5 mg", "7.5 mg", "10 mg", "15 mg")
    ):
        named = replace(named, classes=tuple(word for word in named.classes if word not in _ANTICANCER))
    return named.having(route=route, strength=strength if len(parts) == 1 else None)


def _vaccine(label: str, sure: bool = True) -> Named | None:
    names = list(dict.fromkeys(rule.result for rule, _ in rules.matches("vaccines", label) if sure or rule.more))
    if not names:
        return None
    return Named("drug", f"{listed(names)} vaccine", ("vaccine", "routine"))


def _ingredients(product: str) -> list[Named]:
    whole = _ingredient(_AMOUNT.sub(" ", product))
    if whole and lexicon().get(whole.name):
        return [whole]
    text = _AMOUNT.sub(" ", product)
    pieces = re.split(r"[/+&]|\b(?:and|with)\b", text, flags=re.I)
    parts = [part for piece in pieces if (part := _ingredient(piece))]
    if len(parts) == 1 and not lexicon().get(parts[0].name):
        halves = [_ingredient(piece) for piece in text.split("-")]
        if len(halves) > 1 and all(half and lexicon().get(half.name) for half in halves):
            parts = [half for half in halves if half]
    names = {part.name: part for part in parts}
    return [part for name, part in names.items() if not any(name in lexicon().ancestors(other) for other in names)]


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
    if concept := lexicon().find(re.sub(r"(?<=[a-z]{6})-[a-z]{4}$", "", name), "drug"):
        return Named.of(concept)
    known = [Named.of(concept) for concept in concepts_in(name.replace("-", " "), "drug")]
    if len(set(one.name for one in known)) == 1 and all(lexicon().find(word, "drug") for word in name.split()):
        return known[0]
    known += [named for word in name.split() if (named := by_form(word, "drug"))]
    return Named("drug", name).classed(word for one in known for word in one.classes).narrowed(name)


def _combined(parts: list[Named]) -> Named:
    if len(parts) == 1:
        return parts[0]
    names = [part.name for part in parts]
    if known := lexicon().find(" ".join(names), "drug") or lexicon().find(" ".join(reversed(names)), "drug"):
        return Named.of(known)
    names.sort(key=lambda name: (-concept.salience if (concept := lexicon().get(name)) else 0, name))
    classes = sorted({word for part in parts for word in part.classes})
    routine = all("routine" in part.classes for part in parts)
    return Named("drug", f"{names[0]} with {listed(names[1:])}").classed(
        c for c in classes if c != "routine" or routine
    )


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
