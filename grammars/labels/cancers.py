"""Labels of the shape "Secondary malignant neoplasm of left lung" or "sigmoid adenocarcinoma"."""

import re

from grammars.concepts import Concept, lexicon
from grammars.labels import rules
from grammars.labels.named import Named
from grammars.labels.wording import listed, prose, sites_in, without_side

# "Skin of breast" is skin, whereas "neck of bladder" is bladder.
_TISSUES = ("skin", "soft tissue", "lymph node", "bone")
_SIGNS = {"+": "positive", "-": "negative"}
_UNSPECIFIC = ("cancer", "carcinoma")


def cancer(label: str) -> Named | None:
    if "benign" in label.lower():
        return None
    attributes: dict[str, str] = {}
    for rule, found in rules.matches("cancer_attributes", label):
        if rule.regex.search(label):
            value = found.expand(rule.more)
            attributes |= dict.fromkeys(rule.result.split(), _SIGNS.get(value, value))
            label = " ".join(rule.regex.sub(" ", label).split()).strip(" ,;-")
    if "stage" in attributes:
        attributes["stage"] = _roman(attributes["stage"].upper())
    label, side = without_side(label)
    named = _growth(label)
    return named and named.having(laterality=side, **attributes)


def _roman(stage: str) -> str:
    return re.sub("^[1-4]", lambda digit: ("I", "II", "III", "IV")[int(digit[0]) - 1], stage)


def _problem(words: str) -> Concept | None:
    concept = lexicon().find(words, "problem")
    return concept if concept and not {"cancer", "neoplasm"}.isdisjoint(concept.classes) else None


def _growth(label: str) -> Named | None:
    if concept := _problem(label):
        return Named.of(concept).having(site=concept.site if concept.name.endswith("metastases") else None)
    for rule, found in rules.matches("spread", label):
        parts = found.groupdict()
        primary = _growth(parts["primary"]) if parts.get("primary") else None
        if rule.result == "to" and (named := _metastases(parts["site"])):
            return named
        if primary and "cancer" in primary.classes:
            spread = sites_in(parts.get("spread") or "")
            return _returned(primary, rule.result).having(site=listed(spread) if spread else None)
    words = label.split()
    if of := re.fullmatch(r"(.+?)(?: of|,| in(?! situ)| -) (?:the )?(.+)", label, re.I):
        head = _problem(of[1])
        sited = sites_in(of[2]) or " of " in label.lower()
        return _at(head, of[2]) if head and sited else None
    for cut in range(1, len(words)):
        head, site = _problem(" ".join(words[cut:])), lexicon().find_site(" ".join(words[:cut]))
        if not (head and site):  # "Ca colon"
            head, site = _problem(" ".join(words[:cut])), lexicon().find_site(" ".join(words[cut:]))
        if head and site:
            return _at(head, site)
    return None


def _returned(primary: Named, how: str) -> Named:
    again = "relapsed" if "haematological" in primary.classes else "recurrent"
    word, added = (again, "relapse") if how == "recurrent" else ("metastatic", "metastasis")
    known = _problem(f"{word} {primary.name}")
    return (
        (Named.of(known) if known else primary.narrowed(f"{word} {primary.name}"))
        .classed([added])
        .having(**primary.attributes)
    )


def _metastases(where: str) -> Named | None:
    spread = Named("problem", "metastatic disease", ("cancer", "metastasis"))
    sites = sites_in(where)
    if not sites:
        return spread.having(site=prose(where))
    nodal = [site for site in sites if lexicon().within(site, "lymph node")]
    if nodal:
        return spread.narrowed("lymph node metastases").having(site=nodal[0])
    if len(sites) > 1 and re.search(r"\b(?:and|or)\b", where):
        site = " or ".join(sites) if " or " in where else listed(sites)
        return spread.narrowed(f"{site} metastases").having(site=site)
    site = next((tissue for tissue in _TISSUES if tissue in sites), sites[-1])
    known = _by_site(site, "metastases")
    return spread.narrowed(known.name if known else f"{site} metastases").having(site=site)


def _by_site(site: str, noun: str) -> Concept | None:
    """The lexicon's own name for a cancer there or in the organ round it: "gastric cancer" for the stomach."""
    for region in lexicon().regions(site):
        if region == site or region != "head and neck":
            for word in lexicon().site_words(region):
                if concept := _problem(f"{word} {noun}"):
                    return concept
    return None


def _at(head: Concept, where: str) -> Named | None:
    if head.name == "metastatic disease":
        return _metastases(where)
    named, sites = Named.of(head), sites_in(where)
    spelt_out = f"of the {prose(where)}"
    if not sites:
        return named.narrowed(f"cancer {spelt_out}") if head.name == "cancer" and _is_anatomy(where) else None
    site = next((tissue for tissue in _TISSUES if tissue in sites), sites[-1])
    if head.name == "tumour" or ("in situ" in head.classes and not head.site):
        if known := _problem(f"{site} {head.name}"):
            return Named.of(known)
        return named.narrowed(f"{'neoplasm' if head.name == 'tumour' else head.name} of the {site}").having(site=site)
    if head.name not in _UNSPECIFIC and "histology" not in head.classes:
        others = [one for one in sites if one != head.site and (one != "skin" or "melanoma" not in head.name)]
        return named.having(site=others[-1] if others else None)
    organ = _by_site(site, "cancer")
    several = re.search(r"\b(?:and|or)\b", where) and len({_by_site(one, "cancer") for one in sites}) > 1
    if organ is None or (several and site not in _TISSUES):
        return named.narrowed(f"{head.name} {spelt_out}")
    within = [
        one for one in sites if one != organ.site and (site in _TISSUES or lexicon().within(one, organ.site or ""))
    ]
    histology = None if head.name in _UNSPECIFIC else head.name
    return Named.of(organ).having(site=within[0] if within else None, histology=histology)


def _is_anatomy(where: str) -> bool:
    """Labels such as "cancer of unknown origin" and "cancer in pregnancy" name no part of the body."""
    return not re.search(r"unknown|uncertain|other|multiple|pregnan|child|remission|[,'’]", where, re.I)
