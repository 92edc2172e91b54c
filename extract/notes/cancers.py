"""Names for cancers and their spread, from the words and sites round them."""

import re
from dataclasses import replace
from functools import cache

from extract.notes.model import Mention, Note, Sentence, phrase
from grammars.concepts import Concept, Lexicon, lexicon

_ORGANS = ("lung", "breast", "pancreas", "stomach", "colon", "prostate", "oropharynx", "larynx", "oesophagus", "liver")
_SPREAD_REGIONS = ("lymph node", "brain", "bone", "lung", "liver", "peritoneum", "skin")
_NODE_SITES = ("lymph node", "axilla", "supraclavicular fossa", "mediastinum", "hilum", "neck", "groin")
ADJECTIVES = {
    "pelvis": "pelvic",
    "abdomen": "abdominal",
    "axilla": "axillary",
    "omentum": "omental",
    "rectum": "rectal",
    "oesophagus": "oesophageal",
    "stomach": "gastric",
    "pancreas": "pancreatic",
    "ovary": "ovarian",
    "kidney": "renal",
    "caecum": "caecal",
    "uterus": "uterine",
    "adrenal gland": "adrenal",
    "peritoneum": "peritoneal",
    "pleura": "pleural",
    "mediastinum": "mediastinal",
}
_TRUNK = ("pelvis", "hip", "shoulder", "back")
# A cancer found in one of these has more often spread there than begun there.
SEEDED = ("liver", "bone", "brain", "pleura", "peritoneum", "adrenal gland", "bone marrow", *_NODE_SITES)
_PLAIN = ("cancer", "carcinoma")
_TO = re.compile(r"\b(?:to|in|into|involving|within|affecting)\b|\(")


def name_cancers(note: Note, sentence: Sentence, found: list[Mention], sites: list[tuple[int, str]]) -> list[Mention]:
    named: list[Mention] = []
    for mention in found:
        if mention.kind != "problem":
            named.append(mention)
        elif (mention.is_spread and mention.has("generic")) or mention.name in (
            "metastatic disease",
            "disease progression",
        ):
            named += _spread(note, sentence, mention, found, sites)
        elif mention.is_spread:
            named += _sited_spread(note, sentence, mention)
        elif mention.has("cancer"):
            named += _primary(note, sentence, mention, found, sites)
        elif mention.words & {"metastatic"} and phrase("lesion_word").ends(mention.name):
            _become(mention, "metastatic disease")
            named += _spread(note, sentence, mention, found, sites)
        else:
            named.append(mention)
    return named


def _become(mention: Mention, name: str | Concept) -> Mention:
    concept = lexicon().concepts[name] if isinstance(name, str) else name
    mention.name, mention.classes = concept.name, concept.classes
    return mention


def _copy(mention: Mention) -> Mention:
    return replace(mention, attributes={}, sites=[], words=set(), ties=[])


def _primary(
    note: Note, sentence: Sentence, mention: Mention, found: list[Mention], sites: list[tuple[int, str]]
) -> list[Mention]:
    if said := phrase("spread_after").starts(note.low[mention.right : sentence.end]):
        mention.words.add(said[1])
    metastatic = bool(mention.words & {"metastatic", "met", "oligometastatic"})
    spread_to: list[str] = []
    if metastatic and (mention.has("generic") or _TO.search(note.low, mention.end, mention.right)):
        # "Metastatic adenocarcinoma in the liver" does not say where it began.
        if not mention.sites or _TO.search(note.low, mention.end, mention.right):
            spread_to, mention.sites = mention.sites, []
        if mention.has("generic") and not mention.sites:
            if mention.name not in _PLAIN:
                mention.attributes["histology"] = mention.name
            mention.sites = spread_to
            return _spread(note, sentence, _become(mention, "metastatic disease"), [], [])
    if mention.has("generic") and not mention.sites and not metastatic:
        mention.sites = _implied_site(note, sentence, mention, found, sites)
    if mention.has("generic") and mention.sites:
        site_cancer(mention, mention.sites[-1])
    elif mention.sites and (concept := lexicon().find(f"{mention.sites[-1]} {mention.name}", "problem")):
        _become(mention, concept)
    for adjective, extra, is_so in (
        ("metastatic", "metastasis", metastatic),
        ("recurrent", "relapse", bool(mention.words & {"recurrent", "relapsed"})),
    ):
        if is_so and not mention.is_spread:
            if concept := lexicon().find(f"{adjective} {mention.name}", "problem"):
                _become(mention, concept)
            else:
                mention.attributes.setdefault("primary", mention.name)
                mention.name = f"{adjective} {mention.name}"
        if is_so and not mention.has(extra):
            mention.classes = (*mention.classes, extra)
    return [mention, *_at_sites(note, sentence, _copy(mention), spread_to)]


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
    if any(known.within(site, region) for region in _NODE_SITES[:2]):
        return
    organs = [site, *(organ for organ in _ORGANS if known.within(site, organ))]
    named = (known.find(f"{organ} {histology}", "problem") or _by_site(known, " cancer").get(organ) for organ in organs)
    concept = next(filter(None, named), None)
    if concept:
        _become(mention, concept)
        if histology not in (*_PLAIN, concept.name):
            mention.attributes["histology"] = histology
    else:
        mention.classes = tuple(name for name in mention.classes if name != "generic")
        mention.name = f"{site} cancer" if histology == "cancer" else histology


@cache
def _by_site(known: Lexicon, ending: str) -> dict[str | None, Concept]:
    """The lexicon says "gastric cancer" where the site is "stomach"."""
    concepts = (c for c in reversed(known.concepts.values()) if c.name.endswith(ending) and "cancer" in c.classes)
    return {concept.site: concept for concept in concepts}


def _spread(
    note: Note, sentence: Sentence, mention: Mention, found: list[Mention], sites: list[tuple[int, str]]
) -> list[Mention]:
    """Spread or return that its own words do not place."""
    low = note.low
    link = phrase("interpreted_as").ends(low, mention.left)
    if not mention.sites and link and not any(m.is_spread and m.end <= link.start() for m in found):
        # "Lesions in the liver, consistent with metastases"
        earlier = [m for m in found if m.end <= link.start() and m.kind == "problem"]
        start = earlier[-1].left if earlier and not earlier[-1].has("cancer") else sentence.start
        start = max(
            [start, *(m.right for m in found if m.end <= link.start() and (m.has("cancer") or m.letter != "P"))]
        )
        mention.sites = [name for at, name in sites if start <= at < link.start()]
        mention.sites += [c.site for m in earlier[-1:] if (c := lexicon().get(m.name)) and c.site and m.left >= start]
    dated = next((time for time in sentence.times if 0 <= time.start - mention.right <= 5), None)
    if not mention.sites and dated and (where := phrase("where").starts(low[: sentence.end], dated.end)):
        # "Relapse in March 2020 (liver, bone)"
        limit = min((m.left for m in found if m.left > dated.end), default=sentence.end)
        mention.sites = [name for at, name in sites if dated.end <= at < min(where.end(), limit)]
        sentence.blanks += [where.span()] * bool(mention.sites and where.end() <= limit)
    if not mention.sites and sentence.label:
        mention.sites = [name for at, name in sites if at < sentence.label[1]][:1]
    if low.startswith("deposit", mention.start) and not (mention.sites and note.about_cancer):
        return []
    if mention.has("relapse"):
        if "local" in mention.words and mention.name == "recurrence":
            _become(mention, "local recurrence")
        return [mention]
    if not mention.sites and _regional(note, sentence, mention, True):
        return [_nodal(mention)]
    return _at_sites(note, sentence, mention, mention.sites) or [mention]


def _sited_spread(note: Note, sentence: Sentence, mention: Mention) -> list[Mention]:
    own = lexicon().concepts[mention.name].site if mention.name in lexicon().concepts else None
    if mention.name.endswith("metastases") and own:
        known = lexicon()
        # In "colorectal liver metastases" the first site is the primary's.
        listed = bool(re.search(r"[,/&+]|\band\b", note.low[mention.left : mention.right]))
        others = [site for site in mention.sites if listed or known.within(site, own) or own == "lymph node"]
        if own == "lymph node":
            mention.sites = others
            return [_nodal(mention) if _regional(note, sentence, mention, False) else mention]
        return _at_sites(note, sentence, mention, [own, *others], mention.name)
    if mention.has("metastasis") and _TO.search(note.low, mention.end, mention.right):
        sites, mention.sites = mention.sites, []
        return [mention, *_at_sites(note, sentence, _copy(mention), sites)]
    return [mention]


def _at_sites(note: Note, sentence: Sentence, mention: Mention, sites: list[str], name: str = "") -> list[Mention]:
    """One mention for each organ: "liver and lung metastases" are two problems."""
    known = lexicon()
    by_region: dict[str, list[str]] = {}
    for site in sites:
        nodal = any(known.within(site, region) for region in _NODE_SITES)
        region = "lymph node" if nodal else next((one for one in _SPREAD_REGIONS if known.within(site, one)), site)
        by_region.setdefault(region, []).append(site)
    if "bone" in by_region or phrase("bony").within(note.low[sentence.start : sentence.end]):
        for region in [one for one in by_region if one in _TRUNK]:
            by_region.setdefault("bone", []).extend(by_region.pop(region))
    if "lymph node" in sites:
        # In "pelvic and para-aortic nodes" every site but an organ of spread says where the nodes are.
        for region in [one for one in by_region if one not in _SPREAD_REGIONS]:
            by_region["lymph node"] += by_region.pop(region)
    made: list[Mention] = []
    for region, parts in by_region.items():
        one = _copy(mention) if made else mention
        concept = _by_site(known, " metastases").get(region)
        keep = not made and name
        one.name = name if keep else concept.name if concept else f"{ADJECTIVES.get(region, region)} metastases"
        one.classes = one.classes if keep else concept.classes if concept else ("cancer", "metastasis")
        one.sites = [part for part in parts if part != region] or [region]
        if len(by_region) > 1:
            one.attributes.pop("laterality", None)
        regional = region == "lymph node" and len(by_region) == 1 and _regional(note, sentence, one, False)
        made.append(_nodal(one) if regional else one)
    return made


def _regional(note: Note, sentence: Sentence, mention: Mention, must_say_nodes: bool) -> bool:
    """Cancer in nearby nodes is part of the stage, not a relapse, unless the sentence says otherwise."""
    words = note.low[sentence.start : sentence.end]
    if sentence.lead:
        words += " " + note.low[sentence.lead.start : sentence.lead.end]
    if must_say_nodes and not (phrase("node_word").within(words) or "macrometast" in words or "micrometast" in words):
        return False
    return not phrase("distant_word").within(words)


def _nodal(mention: Mention) -> Mention:
    mention.name, mention.classes = "lymph node involvement", ("finding",)
    mention.sites = [site for site in mention.sites if site != "lymph node"]
    mention.attributes.pop("histology", None)
    return mention
