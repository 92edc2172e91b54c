"""Names for cancers and their spread, from the words and sites round them."""

from extract.notes.model import Mention, Note, Sentence, phrase
from extract.notes.spread import (
    NODE_SITES,
    SEEDED,
    TO_SITE,
    at_sites,
    become,
    by_site,
    copy_of,
    join_nodes,
    named_spread,
    place_spread,
    sites_after,
    sites_before,
)
from grammars.concepts import lexicon

_ORGANS = ("lung", "breast", "pancreas", "stomach", "colon", "prostate", "oropharynx", "larynx", "oesophagus", "liver")
_PLAIN = ("cancer", "carcinoma")


def name_cancers(note: Note, sentence: Sentence, found: list[Mention], sites: list[tuple[int, str]]) -> list[Mention]:
    named: list[Mention] = []
    for mention in found:
        if mention.kind != "problem":
            named.append(mention)
        elif (mention.is_spread and mention.has("generic")) or mention.name in (
            "metastatic disease",
            "disease progression",
        ):
            named += place_spread(note, sentence, mention, found, sites)
        elif mention.is_spread:
            named += named_spread(note, sentence, mention, found, sites)
        elif mention.has("cancer"):
            named += _primary(note, sentence, mention, found, sites)
        elif mention.words & {"metastatic"} and phrase("lesion_word").ends(mention.name):
            become(mention, "metastatic disease")
            named += place_spread(note, sentence, mention, found, sites)
        else:
            named.append(mention)
    for mention in named:
        if mention.has("relapse"):
            join_nodes(note, sentence, mention)
    return sorted(named, key=lambda mention: mention.start)


def _primary(
    note: Note, sentence: Sentence, mention: Mention, found: list[Mention], sites: list[tuple[int, str]]
) -> list[Mention]:
    if said := phrase("spread_after").starts(note.low[mention.right : sentence.end]):
        mention.words.add(said[1])
    metastatic = bool(mention.words & {"metastatic", "met", "oligometastatic"})
    spread_to: list[str] = []
    if metastatic and (mention.has("generic") or TO_SITE.search(note.low, mention.end, mention.right)):
        # "Metastatic adenocarcinoma in the liver" does not say where it began.
        if not mention.sites or TO_SITE.search(note.low, mention.end, mention.right):
            spread_to, mention.sites = mention.sites, []
        if mention.has("generic") and not mention.sites:
            if mention.name not in _PLAIN:
                mention.attributes["histology"] = mention.name
            mention.sites = spread_to
            return place_spread(note, sentence, become(mention, "metastatic disease"), found, sites)
    if mention.has("generic") and not mention.sites and not metastatic:
        mention.sites = _implied_site(note, sentence, mention, found, sites)
    if mention.has("generic") and mention.sites:
        site_cancer(mention, mention.sites[-1])
    elif mention.sites and (concept := lexicon().find(f"{mention.sites[-1]} {mention.name}", "problem")):
        become(mention, concept)
    for adjective, extra, is_so in (
        ("metastatic", "metastasis", metastatic),
        ("recurrent", "relapse", bool(mention.words & {"recurrent", "relapsed"})),
    ):
        if is_so and not mention.is_spread:
            if concept := lexicon().find(f"{adjective} {mention.name}", "problem"):
                become(mention, concept)
            else:
                mention.attributes.setdefault("primary", mention.name)
                mention.name = f"{adjective} {mention.name}"
        if is_so and not mention.has(extra):
            mention.classes = (*mention.classes, extra)
    if mention.has("relapse") and not mention.sites:
        mention.sites = sites_after(note, sentence, mention, found, sites) or sites_before(
            note, sentence, mention, found, sites
        )
    return [mention, *at_sites(note, sentence, copy_of(mention), spread_to)]


def _implied_site(
    note: Note, sentence: Sentence, mention: Mention, found: list[Mention], sites: list[tuple[int, str]]
) -> list[str]:
    """From "consistent with a lung primary", or from "prostate biopsy showed adenocarcinoma"."""
    if said := phrase("primary_site").pattern.search(note.low, mention.end, sentence.end):
        return [name for at, name in sites if said.start() <= at < said.end()][-1:]
    known = lexicon()
    taken = [m for m in found if m.end <= mention.start and m.has("biopsy", "surgery")][-1:]
    if not taken or not phrase("revealing").within(note.low[taken[0].end : mention.start]):
        return []
    concept = known.get(taken[0].name)
    organs = taken[0].sites or ([concept.site] if concept and concept.site else [])
    return [organ for organ in organs[:1] if not any(known.within(organ, region) for region in SEEDED)]


def site_cancer(mention: Mention, site: str) -> None:
    """Name "adenocarcinoma" for the organ that it is in."""
    known, histology = lexicon(), mention.name
    if any(known.within(site, region) for region in NODE_SITES[:2]):
        return
    organs = [site, *(organ for organ in _ORGANS if known.within(site, organ))]
    named = (known.find(f"{organ} {histology}", "problem") or by_site(known, " cancer").get(organ) for organ in organs)
    concept = next(filter(None, named), None)
    if concept:
        become(mention, concept)
        if histology not in (*_PLAIN, concept.name):
            mention.attributes["histology"] = histology
    else:
        mention.classes = tuple(name for name in mention.classes if name != "generic")
        mention.name = f"{site} cancer" if histology == "cancer" else histology
