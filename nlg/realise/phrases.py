"""Noun phrases for events, with their sides, sites, stages and doses."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from chronicle.core.event import Event
from grammars.clinical import PhraseRule, clinical
from grammars.concepts import lexicon
from nlg.features import features, is_a
from nlg.realise.english import indefinite, listed, plural_of
from nlg.realise.patterns import fill

__all__ = ["dosage", "listed", "noun_phrase"]

Detail = Literal["none", "key", "doses", "full"]  # "doses" is full for drugs, and key for the rest
MODEL_MARK = "[model-derived]"

_SIDES = ("left", "right", "bilateral")
_ORGANS = ("lymph node", "liver", "lung", "brain", "bone", "peritoneum", "pleura")
_UNPAIRED = ("spine", "bone", "liver", "brain", "pelvis", "abdomen", "chest", "neck", "back", "peritoneum", "prostate")
_ROUTES = {
    "oral": "orally",
    "intravenous": "intravenously",
    "subcutaneous": "subcutaneously",
    "intramuscular": "intramuscularly",
    "topical": "topically",
    "rectal": "rectally",
    "sublingual": "sublingually",
    "transdermal": "transdermally",
    "intrathecal": "intrathecally",
    "nasal": "nasally",
    "vaginal": "vaginally",
}
_ALWAYS_GIVEN = ("severity", "dose", "fractions")  # so that a pattern may treat them as text
_MARKER_ORDER = {"ER": 0, "PR": 1, "HER2": 2}
_INTENT = re.compile(r"(?:(?:\w+-line|adjuvant|neoadjuvant|palliative|maintenance|concurrent) )+")
_AMOUNT = re.compile(r"\d ?(?:m?g|micro|unit)")
_MASS_NOUN = re.compile(r"(?:therapy|surgery|care|ing|tion|sis|ment|ance|ence|ology|metry|graphy|s)$")
_COUNT_NOUN = re.compile(r"(?:ectomy|otomy|ostomy|plasty|scopy|gram|excision|resection|operation|injection|analysis)$")


def noun_phrase(event: Event, article: bool = True, detail: bool = False) -> str:
    """ "a biopsy of the left breast"; with `detail`, its stage, dose or severity too."""
    return described(event, "full" if detail else "none", article)


def described(event: Event, detail: Detail, article: bool = True, sided: bool = True) -> str:
    if detail == "doses":
        detail = "full" if event.kind == "drug" else "key"
    rule = clinical().phrase(features(event))
    values = _values(event, sided, detail)
    words = fill(rule.name, values, rule.entry)
    if article and _takes_article(event, rule) and not words.startswith(("a ", "an ", "the ")):
        words = indefinite(words)
    pattern = {"none": "", "key": rule.key, "full": rule.full}[detail]
    if pattern and event.attributes:
        values |= {
            "stage": stage(event),
            "tumour": _tumour(event),
            "dosage": dose_of(event.attributes),
            "result": result(event.attributes),
        }
        words = f"{words} {fill(pattern, values, rule.entry)}".rstrip()
    return f"{words} {MODEL_MARK}" if event.derived else words


def _values(event: Event, sided: bool, detail: Detail) -> dict[str, object]:
    name, attributes = event.name, event.attributes
    words = set(re.findall(r"\w+", name.lower()))
    # An attribute that the name already says is not said again.
    values: dict[str, object] = dict.fromkeys(_ALWAYS_GIVEN, "")
    values |= {key: value for key, value in attributes.items() if value.lower() not in words}
    if values.get("intent") == "curative":  # "curative doxorubicin" would promise a cure
        values |= {"intent": "", "aim": "curative intent"}
    side = attributes.get("laterality", "") if sided and words.isdisjoint(_SIDES) else ""
    site = _site_to_say(event, words, side) if sided else ""
    if side == "bilateral" and site.endswith(_UNPAIRED):
        side = ""
    first, _, last = name.partition(" ")
    if event.kind == "problem" and is_a(event, "symptom") and last.isalpha() and _lies_in(site, first):
        name, site = f"{site} {last}", ""  # "calf swelling", not "leg swelling in the calf"
    if detail != "full":
        values["severity"] = ""
        # The organ is in the name, or the place adds little.
        site = (
            ""
            if event.kind == "problem" and (name.endswith(" cancer") or (is_a(event, "toxicity") and not side))
            else site
        )
    name, side, site = _placed(name, side, site)
    if side in ("left", "right") and not site and name.isalpha() and is_a(event, "symptom", "toxicity", "finding"):
        side += "-sided"
    place = site if not site or re.match(r"[CTLS]\d|segments? |both |the ", site) else f"the {site}"
    return values | {"name": name, "side": side, "place": place}


def _lies_in(site: str, region: str) -> bool:
    return site.isalpha() and region in lexicon().sites and lexicon().within(site, lexicon().sites[region])


def _placed(name: str, side: str, site: str) -> tuple[str, str, str]:
    """Put the side and the site where a clinician would: "left axillary lymph node metastases"."""
    first, _, last = name.rpartition(" ")
    if first and site.endswith(f" {first}") and " and " not in site:
        return f"{site} {last}", "" if site.startswith(_SIDES) else side, ""
    if site:
        both = f"both {plural_of(site)}" if site.isalpha() and not site.endswith("s") else f"{site} on both sides"
        sided = both if side == "bilateral" else f"{side} {site}"
        return name, "", site if not side or site.startswith(_SIDES) else sided
    parts = re.fullmatch(r"(.+ (?:of|in|to)) (?:the )?(\w+(?: \w+)?)", name) if side in ("left", "right") else None
    if parts and parts[2] in lexicon().sites:
        return f"{parts[1]} the {side} {parts[2]}", "", ""
    return name, side, ""


def _site_to_say(event: Event, words: set[str], side: str) -> str:
    site = event.attributes.get("site", "")
    concept = lexicon().get(event.name)
    implied = concept.site if concept else None
    is_tumour = event.kind == "problem" and is_a(event, "cancer", "in situ")
    if not site and is_tumour and side:
        site = implied or ""
    if event.name.endswith(" metastases") and implied and " and " in site:
        # Of "bone and lymph node", bone metastases lie only in the first.
        site = listed(p for p in re.split(", | and ", site) if p != implied and not _is_elsewhere(p, implied))
    is_in_marrow = site == "bone marrow" or (site == "bone" and "myeloma" in words)
    if is_tumour and is_in_marrow and not is_a(event, "relapse"):  # where else a leukaemia would be
        return ""
    if not site or site.lower() in event.name.lower() or any(lexicon().sites.get(word) == site for word in words):
        return ""
    # "Mastectomy" needs no "of the breast", but a reader may not know where a ductal carcinoma lies.
    return "" if site == implied and not (is_tumour and "carcinoma" in words) else site


def _is_elsewhere(place: str, organ: str) -> bool:
    other = next((name for name in _ORGANS if place.endswith(name)), organ)
    return other != organ


def is_countable(event: Event) -> bool:
    return _takes_article(event, clinical().phrase(features(event)))


def _takes_article(event: Event, rule: PhraseRule) -> bool:
    if rule.article is not None:
        return rule.article
    if event.kind == "problem" and event.attributes.get("laterality") == "bilateral":
        return False
    concept = lexicon().get(event.name)
    if concept:
        return concept.countable and not concept.plural
    if event.kind == "drug" or is_plural(event):
        return False
    head = _head(event.name)
    if known := lexicon().get(head):
        return known.countable
    if event.kind == "problem" or (is_a(event, "lab", "vital") and not head.endswith(("panel", "test", "count"))):
        return False
    return bool(_COUNT_NOUN.search(head)) or (event.kind in _COUNTED_KINDS and not _MASS_NOUN.search(head))


_COUNTED_KINDS = ("intervention", "investigation", "encounter")


def _head(name: str) -> str:
    """The noun that governs a name: "fracture" in "stress fracture of the ankle"."""
    words = re.split(r" (?:of|for|to|in|on|with|without|by|from|due|using|via|and) |,| \(", name)[0].split()
    return words[-1] if words else name


def is_plural(event: Event) -> bool:
    concept = lexicon().get(event.name)
    if concept:
        return concept.plural
    return event.kind != "drug" and bool(re.search(r"[a-z](?<![siu'])(?<!diabete)(?<!herpe)s$", _head(event.name)))


def everyday(event: Event) -> str:
    """A diagnosis as it is spoken of: "left breast cancer" for an invasive ductal carcinoma."""
    concept = lexicon().get(event.name)
    hides_organ = concept and concept.site and concept.site not in event.name and event.name.endswith(" carcinoma")
    return by_organ(event) if hides_organ else described(event, "none", article=False)


def by_organ(event: Event) -> str:
    """ "lung cancer", for any kind of it."""
    concept = lexicon().get(event.name)
    broader = f"{concept.site} cancer" if concept else ""
    if event.name.endswith(("cancer", "carcinoma")) and lexicon().is_a(event.name, broader):
        event = event.model_copy(update={"name": broader})
    return described(event, "none", article=False)


def parts_of(whole: Event, parts: Sequence[Event]) -> str:
    """A regimen's drugs. Where the record names only some, the list does not pass for all of them."""
    concept = lexicon().get(whole.name)
    names = [described(part, "none") for part in parts if not is_a(part, "radiotherapy")]
    # The dose of radiotherapy is kept, without brackets inside brackets.
    names += [described(p, "key").replace(" (", ", ").replace(")", "") for p in parts if is_a(p, "radiotherapy")]
    if intent := whole.attributes.get("intent"):
        names = [name.removeprefix(f"{intent} ") for name in names]
    if all(name.lower() in whole.name.lower() for name in names):
        return ""
    is_whole = concept is not None and bool(concept.parts) and set(concept.parts) <= {part.name for part in parts}
    return (
        listed(names)
        if is_whole or (len(parts) > 1 and not (concept and concept.parts))
        else f"including {listed(names)}"
    )


def stage(event: Event) -> str:
    """The stage group, or else the TNM categories."""
    attributes = event.attributes
    if "stage" not in attributes:
        return attributes.get("tnm", "")
    if attributes["stage"].isalpha() and attributes["stage"].islower():
        return f"{attributes['stage']} stage"  # "limited stage"
    system = attributes.get("stage_system", "")
    return f"{'' if system in ('AJCC', 'TNM') else system} stage {attributes['stage']}".strip()


def _tumour(event: Event) -> list[str]:
    attributes = event.attributes
    histology, nodes = attributes.get("histology", ""), attributes.get("nodes", "")
    markers = {key.removeprefix("marker:"): value for key, value in attributes.items() if key.startswith("marker:")}
    if "ER" in markers:
        markers.pop("hormone receptor", None)
    parts = [
        "" if histology.lower().removesuffix(" carcinoma") in event.name.lower() else histology,
        stage(event),
        attributes.get("tnm", ""),
        _labelled("grade", attributes.get("grade", "")) or attributes.get("differentiation", ""),
        _labelled("Gleason", attributes.get("gleason", "")),
        attributes.get("size", ""),
        f"{nodes} nodes involved"
        if re.fullmatch(r"\d+ of \d+( or .*)?|(?!1$)\d+", nodes)
        else _labelled("nodes", nodes),
        _labelled("margins", attributes.get("margins", "")),
        *(f"{name} {markers[name]}" for name in sorted(markers, key=lambda name: (_MARKER_ORDER.get(name, 3), name))),
    ]
    return [part for part in dict.fromkeys(parts) if part]


def _labelled(label: str, value: str) -> str:
    return value if not value or label.lower() in value.lower() else f"{label} {value}"


def pathology(event: Event, without: str = "") -> str:
    """ "grade 3, 24 mm, ER positive": what is known of a tumour, apart from what `without` already says."""
    return ", ".join(part for part in _tumour(event) if part.lower() not in without.lower())


def sharing_words(names: Iterable[str]) -> str:
    """ "adjuvant docetaxel and cyclophosphamide"; "bone and liver metastases"."""
    names = list(dict.fromkeys(names))
    if names and all(name.endswith(" metastases") for name in names):
        sites = [name.removesuffix(" metastases") for name in names]
        if not any(site.startswith(_SIDES) for site in sites[:-1]):  # "left adrenal and lung" would side the lung
            return f"{listed(sites)} metastases"
    if names and (intent := _INTENT.match(names[0])) and all(name.startswith(intent[0]) for name in names):
        return intent[0] + listed(name.removeprefix(intent[0]) for name in names)
    return listed(names)


def dosage(event: Event) -> str:
    """The latest dose, route and frequency."""
    attributes = dict(event.attributes)
    for change in event.changes:
        if change.action in ("reduce", "increase") and not change.attributes.keys() & {"dose", "frequency"}:
            # The old dose is known to be wrong, and the new one is not known.
            attributes["dose"] = f"at a {'reduced' if change.action == 'reduce' else 'higher'} dose"
        attributes |= change.attributes
    return dose_of(attributes) or (f"({attributes['strength']} strength)" if "strength" in attributes else "")


def dose_of(attributes: Mapping[str, str]) -> str:
    route, strength = attributes.get("route", ""), attributes.get("strength", "")
    dose, frequency = attributes.get("dose", ""), attributes.get("frequency", "")
    # A product's strength is not a dose: the patient may take two tablets.
    product = (
        f"({strength} strength)"
        if strength and (dose or (frequency and "/mL" not in strength)) and not _AMOUNT.search(dose)
        else ""
    )
    how = _ROUTES.get(route, f"by the {route} route" if route.endswith(("al", "ic", "ar")) else route)
    return " ".join(part for part in (product, dose, how if dose or frequency else "", frequency) if part)


def measure(attributes: Mapping[str, str], unit: bool = True) -> str:
    """ "<0.1 ng/mL"."""
    value, name = attributes.get("value", ""), attributes.get("unit", "") if unit else ""
    name = "" if name.lower().endswith("score") else name
    comparator = attributes.get("comparator", "").replace("<=", "≤").replace(">=", "≥")
    return f"{comparator}{value}{'' if name == '%' else ' '}{name}".strip() if value else ""


def result(attributes: Mapping[str, str]) -> str:
    """ "9.4 g/dL (low)"."""
    value, reading = measure(attributes), attributes.get("interpretation", "")
    return f"{value} ({reading})" if value and reading and reading not in value.lower() else value or reading
