"""Labels of tests: LOINC's long, short and formal names, and scans with their sites."""

import re

from grammars.concepts import Concept, lexicon
from grammars.labels import rules
from grammars.labels.named import Named
from grammars.labels.wording import listed, prose, sites_in, without_side

_LOINC = re.compile(
    r"(?P<component>.+?)(?: \[(?P<property>[^]]*)\])?"
    r"(?: (?:in|of|-) (?P<specimen>(?:(?! by ).)+?))?(?: by .+?)?(?: --.*)?"
)


def _test(words: str) -> Concept | None:
    return lexicon().find(words, "investigation") or lexicon().find(words, "assessment")


def result(label: str) -> Named | None:
    """A LOINC name, without its property and method, and without its specimen where that is blood."""
    label = rules.rewritten("loinc", label)
    if concept := _test(label):
        return Named.of(concept)
    parts = _LOINC.fullmatch(label)
    if not parts:
        return None
    specimen = rules.words("specimens").get((parts["specimen"] or "blood").lower())
    if specimen is None and not parts["property"]:
        return None
    component = parts["component"]
    concept = _test(component) or _test(component.removesuffix(" panel"))
    if not (concept or parts["property"] or parts["specimen"]):
        return None
    named = (
        Named.of(concept)
        if concept
        else Named("investigation", prose(component), ("lab",) if parts["specimen"] else ())
    )
    if specimen == "-" or named.kind == "assessment":
        return named
    name = f"{specimen} {named.name}" if specimen else f"{named.name} in {prose(parts['specimen'])}"
    known = _test(name) or (concept if concept and specimen and specimen[:3] in concept.name else None)
    return (
        Named.of(known)
        if known
        else Named("investigation", name, ("lab", "routine") if specimen == "urine" else ("lab",))
    )


def scan(label: str) -> Named | None:
    """Imaging or a biopsy, named for its method, with what was examined as its site."""
    for rule, found in rules.matches("methods", label):
        concept = lexicon().get(rule.result)
        if concept is None:
            continue
        where, side = without_side(f"{label[: found.start()]} {label[found.end() :]}")
        sites = sites_in(where)
        if len(sites) == 1 and (known := _test(f"{sites[0]} {concept.name}")):
            concept = known
        sites = [site for site in sites if site != concept.site]
        if re.search(r"\b(?:and|or)\b|[+&/]", where) is None:
            sites = [
                site for site in sites if not any(other != site and lexicon().within(other, site) for other in sites)
            ]
        named = Named.of(concept).having(laterality=side if sites or concept.site else None)
        return named.narrowed(named.name).having(site=listed(sites)) if sites else named
    return None
