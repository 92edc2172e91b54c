"""Where a cancer has spread or come back, and when nodes are only part of its stage."""

import re
from dataclasses import replace
from functools import cache

from extract.notes.model import Mention, Note, Sentence, phrase
from grammars.concepts import Concept, Lexicon, lexicon

_SPREAD_REGIONS = ("lymph node", "brain", "bone", "lung", "liver", "peritoneum", "skin")
NODE_SITES = ("lymph node", "axilla", "supraclavicular fossa", "mediastinum", "hilum", "neck", "groin")
_TRUNK = ("pelvis", "hip", "shoulder", "back")
TO_SITE = re.compile(r"\b(?:to|in|into|involving|within|affecting)\b|\(")
_NODES = re.compile(r"([a-z]+) nod(?:es?|al)\b")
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
    "retroperitoneum": "retroperitoneal",
    "hilum": "hilar",
    "supraclavicular fossa": "supraclavicular",
    "mediastinum": "mediastinal",
}
# A cancer found in one of these has more often spread there than begun there.
SEEDED = ("liver", "bone", "brain", "pleura", "peritoneum", "adrenal gland", "bone marrow", *NODE_SITES)


def become(mention: Mention, name: str | Concept) -> Mention:
    concept = lexicon().concepts[name] if isinstance(name, str) else name
    mention.name, mention.classes = concept.name, concept.classes
    return mention


def copy_of(mention: Mention) -> Mention:
    return replace(mention, attributes={}, sites=[], words=set(), ties=[])


@cache
def by_site(known: Lexicon, ending: str) -> dict[str | None, Concept]:
    """The lexicon says "gastric cancer" where the site is "stomach"."""
    concepts = (c for c in reversed(known.concepts.values()) if c.name.endswith(ending) and "cancer" in c.classes)
    return {concept.site: concept for concept in concepts}


def place_spread(
    note: Note, sentence: Sentence, mention: Mention, found: list[Mention], sites: list[tuple[int, str]]
) -> list[Mention]:
    """Spread or return that its own words do not place."""
    low = note.low
    mention.sites = mention.sites or sites_before(note, sentence, mention, found, sites)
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
        mention.sites += [s for s in sites_after(note, sentence, mention, found, sites) if s not in mention.sites]
        if "local" in mention.words and mention.name == "recurrence":
            become(mention, "local recurrence")
        return [mention, *_again_elsewhere(note, sentence, mention, sites)]
    if not mention.sites and _regional(note, sentence, mention, True):
        return [_nodal(mention)]
    return at_sites(note, sentence, mention, mention.sites) or [mention]


def sites_before(
    note: Note, sentence: Sentence, mention: Mention, found: list[Mention], sites: list[tuple[int, str]]
) -> list[str]:
    """From "lesions in the liver, consistent with metastases", or "liver biopsy showed metastatic carcinoma"."""
    known = lexicon()
    earlier = [m for m in found if m.end <= mention.left]
    if any(m.is_spread for m in earlier):
        return []
    link = phrase("interpreted_as").ends(note.low, mention.left)
    if earlier and earlier[-1].has("biopsy") and phrase("revealing").within(note.low[earlier[-1].end : mention.left]):
        concept = known.get(earlier[-1].name)
        if taken := earlier[-1].sites or ([concept.site] if concept and concept.site else []):
            return [
                site for site in taken if any(known.within(site, region) for region in (*SEEDED, "lung", "omentum"))
            ]
        earlier.pop()
    if not link:
        return []
    if len(earlier) > 1 and earlier[-1].has("imaging") and earlier[-2].kind == "problem":
        earlier.pop()  # "lesions in the liver on CT represent recurrence"
    lesion = earlier[-1] if earlier and earlier[-1].kind == "problem" and not earlier[-1].has("cancer") else None
    start = lesion.left if lesion else earlier[-1].right if earlier else sentence.start
    concept = known.get(lesion.name) if lesion else None
    return [name for at, name in sites if start <= at < link.start()] + (
        [concept.site] if concept and concept.site else []
    )


def sites_after(
    note: Note, sentence: Sentence, mention: Mention, found: list[Mention], sites: list[tuple[int, str]]
) -> list[str]:
    """From "recurrence was seen on CT, in the right lung", and "relapse with peritoneal and nodal disease"."""
    others = [m for m in found if m.left >= mention.right and (m.is_treatment or m.is_spread or m.has("symptom"))]
    limit = min([sentence.end, mention.right + 130, *(m.left for m in others)])
    if closed := phrase("site_barrier").pattern.search(note.low, mention.right, limit):
        limit = closed.start()
    if mention.sites:  # only a list can go on
        more = phrase("more_sites").pattern.match(note.low, mention.right, limit)
        listed = [name for at, name in sites if more and at == more.end()]
        if more and listed and (word := re.compile(r"[a-z]+(?: wall| nodes?)?").match(note.low, more.end())):
            sentence.blanks.append((more.start(), word.end()))
        return listed
    opened = phrase("site_opener").pattern.search(note.low, mention.right, limit)
    scans = [m for m in found if m.kind == "investigation"]
    there = [(at, name) for at, name in sites if opened and opened.end() <= at < limit]
    return [name for at, name in there if not any(m.left <= at < m.right for m in scans)]


def join_nodes(note: Note, sentence: Sentence, mention: Mention) -> None:
    """ "Retroperitoneal lymph nodes" are one site, and "liver and nodes" two."""
    at = mention.sites.index("lymph node") if "lymph node" in mention.sites else 0
    if at and not phrase("nodes_apart").pattern.search(note.low, mention.left, sentence.end):
        region = mention.sites[at - 1]
        if "node" not in region:
            mention.sites[at - 1 : at + 1] = [f"{ADJECTIVES.get(region, region)} lymph node"]
    nodal = {lexicon().find_site(word) for word in _NODES.findall(note.low, mention.left, sentence.end)}
    mention.sites = [
        f"{ADJECTIVES.get(site, site)} lymph node" if site in nodal and "node" not in site else site
        for site in mention.sites
    ]


def _again_elsewhere(note: Note, sentence: Sentence, mention: Mention, sites: list[tuple[int, str]]) -> list[Mention]:
    """In "recurred in the chest wall in 2017 and in the lungs in 2020", the second return has only its site."""
    made = []
    for time in (time for time in sentence.times if time.start > mention.right):
        said = phrase("and_elsewhere").starts(note.low, time.end)
        if said and said.end() <= sentence.end and (there := [name for at, name in sites if at == said.start("site")]):
            made.append(Mention(*said.span("site"), mention.kind, mention.name, mention.classes, sites=there))
    return made


def named_spread(
    note: Note, sentence: Sentence, mention: Mention, found: list[Mention], sites: list[tuple[int, str]]
) -> list[Mention]:
    own = lexicon().concepts[mention.name].site if mention.name in lexicon().concepts else None
    if mention.name.endswith("metastases") and own:
        known = lexicon()
        # In "colorectal liver metastases" the first site is the primary's.
        listed = bool(re.search(r"[,/&+]|\band\b", note.low[mention.left : mention.right]))
        others = [site for site in mention.sites if listed or known.within(site, own) or own == "lymph node"]
        if own == "lymph node":
            mention.sites = others
            return [_nodal(mention) if _regional(note, sentence, mention, False) else mention]
        return at_sites(note, sentence, mention, [own, *others], mention.name)
    if mention.has("relapse") and not mention.sites and not own:
        mention.sites = sites_after(note, sentence, mention, found, sites)
    if mention.has("metastasis") and TO_SITE.search(note.low, mention.end, mention.right):
        spread_to, mention.sites = mention.sites, []
    else:
        spread_to = sites_before(note, sentence, mention, found, sites) if mention.has("metastasis") else []
    return [mention, *at_sites(note, sentence, copy_of(mention), spread_to)]


def at_sites(note: Note, sentence: Sentence, mention: Mention, sites: list[str], name: str = "") -> list[Mention]:
    """One mention for each organ: "liver and lung metastases" are two problems."""
    known = lexicon()
    by_region: dict[str, list[str]] = {}
    for site in sites:
        nodal = any(known.within(site, region) for region in NODE_SITES)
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
        one = copy_of(mention) if made else mention
        concept = by_site(known, " metastases").get(region)
        keep = not made and name
        one.name = name if keep else concept.name if concept else f"{ADJECTIVES.get(region, region)} metastases"
        one.classes = one.classes if keep else concept.classes if concept else ("cancer", "metastasis")
        one.sites = [part for part in parts if part != region] or [region]
        if len(by_region) > 1 or "spine" in parts:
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
