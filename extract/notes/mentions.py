"""One sentence's mentions, named and with their attributes."""

import itertools
import re
from collections.abc import Sequence

from extract.notes import allergies, cancers, dosing, tumours
from extract.notes.cycles import unnamed_cycle
from extract.notes.model import Mention, Note, Sentence, phrase
from extract.notes.modifiers import Modifiers
from extract.notes.spread import ADJECTIVES
from extract.notes.staging import tumour_facts
from extract.notes.table import Tokens
from extract.notes.terms import Terms, find_terms
from grammars.concepts import Concept, lexicon

_INITIALS = re.compile(r"[A-Z]{2,3}[/:][a-z]{2,3}$")  # who dictated and typed it
_SEVERITIES = ("mild", "moderate", "severe")
_SITED = frozenset({"pain", "lump", "mass", "nodule", "lesion", "swelling", "tumour", "ache", "weakness", "biopsy"})
_OPERATIONS = frozenset({"resection", "excision", "surgery", "repair", "drainage"})


def find_mentions(
    note: Note, sentence: Sentence, table: Terms, own: dict[str, Concept | None], proposed: Sequence[Mention]
) -> None:
    """`proposed` are what trained models found; the lexicon and rules come first."""
    tokens = Tokens.of(note.low, sentence.start, sentence.end)
    facts = tumour_facts(note, sentence)
    found = find_terms(note, sentence, tokens, table, own)
    # "Triple-negative breast cancer" is a term, but the "margins" of "margins clear" is not.
    facts = [fact for fact in facts if not any(m.has("cancer") and _overlap(m, fact.start, fact.end) for m in found)]
    spans = [(fact.start, fact.end) for fact in facts]
    spans += [(time.start, time.end) for time in sentence.times]
    found = [m for m in found if not any(_overlap(m, *span) for span in spans)]
    for mention in (*_events(note, sentence), *proposed):
        if not any(_overlap(mention, *span) for span in (*spans, *((m.start, m.end) for m in found))):
            found.append(mention)
    found = [m for m in sorted(found, key=lambda m: m.start) if not _idle(note, sentence, m)]
    found = allergies.read_allergies(note, sentence, found)
    if not found and not facts:
        sentence.mentions = unnamed_cycle(note, sentence)
        dosing.read_doses(note, sentence)
        return
    modifiers = Modifiers(
        note, tokens, table.sites, [*((fact.start, fact.end) for fact in facts), *_gray(note, sentence, found)]
    )
    modifiers.read(found)
    sentence.mentions = cancers.name_cancers(note, sentence, _joined(note, sentence, found), modifiers.sites())
    _share_sites(note, sentence)
    labelled = [site for at, site in modifiers.sites() if sentence.label and at < sentence.label[1]]
    for mention in sentence.mentions:
        if len(labelled) == 1 and not mention.sites and mention.name in _SITED and mention.start > sentence.start:
            mention.sites = labelled  # "Liver: three masses"
        _describe(mention)
    tumours.attach_facts(note, sentence, facts)
    sentence.mentions = sorted([*sentence.mentions, *unnamed_cycle(note, sentence)], key=lambda mention: mention.start)
    dosing.read_doses(note, sentence)
    dosing.read_results(note, sentence)


def _gray(note: Note, sentence: Sentence, found: list[Mention]) -> list[tuple[int, int]]:
    """A dose may stand between radiotherapy and its site: "RT 20 Gy/5# to L3"."""
    if not any(mention.has("radiotherapy") for mention in found):
        return []
    matches = (
        phrase(name).pattern.finditer(note.low, sentence.start, sentence.end)
        for name in ("radiation_dose", "fractions")
    )
    return [match.span() for some in matches for match in some]


def _overlap(mention: Mention, start: int, end: int) -> bool:
    return mention.start < end and start < mention.end


def _events(note: Note, sentence: Sentence) -> list[Mention]:
    words = note.low[sentence.start : sentence.end]
    found = []
    for hint, kind, name in (("admi", "encounter", "admission"), ("hospitali", "encounter", "admission")):
        if hint in words and (match := phrase(name).pattern.search(note.low, sentence.start, sentence.end)):
            found.append(Mention(*match.span(), kind, "admission", ("admission",)))
    if any(hint in words for hint in ("died", "passed away", "death", "expired", "dead")) and (
        match := phrase("death").pattern.search(note.low, sentence.start, sentence.end)
    ):
        found.append(Mention(*match.span(match.lastindex or 0), "death", "death"))
    return found


def _idle(note: Note, sentence: Sentence, mention: Mention) -> bool:
    """Whether the words are part of a name, a title or an idiom, and so no event."""
    low = note.low
    head = phrase("compound_head").starts(low, mention.end + low.startswith("-", mention.end))
    if head and head.end() <= sentence.end and not phrase("true_compound").starts(low, mention.start):
        return True
    before, after = low[max(sentence.start, mention.start - 30) : mention.start], low[mention.end : sentence.end][:40]
    if phrase("name_before").ends(before):
        return True
    if mention.end + 4 >= sentence.end - 1 and _INITIALS.match(note.text, mention.start, sentence.end):
        return True
    if _signs_entries(note, sentence, mention):
        return True
    if sentence.in_header and (mention.has("generic") or not (mention.letter in "DTI" or mention.has("cancer"))):
        return True
    if sentence.label and mention.end <= sentence.label[1] and mention.letter == "P":
        # A question of a form that has no answer, or that only names the tumour: "Treatment effect on carcinoma: none".
        about = mention.has("generic") and not mention.is_spread and mention.start > sentence.start
        if phrase("no_answer").starts(low, sentence.label[1]) or (about and sentence.section != "history"):
            return True
    words = low[mention.start : mention.end]
    if mention.kind == "drug" and phrase("drug_level").starts(low, mention.end):
        return True
    if mention.has("imaging") and low.endswith("specimen ", 0, mention.start):
        return True
    if phrase("no_event").whole(mention.name):
        return True
    if not phrase("ambiguous").starts(words):
        return False
    marked = f"{before}[{words}]{after}"
    return any("[" + words in match[0] for match in phrase("idle_term").pattern.finditer(marked))


def _signs_entries(note: Note, sentence: Sentence, mention: Mention) -> bool:
    """Capitals that stand alone at the end of several lines are the writer's initials: "Tolerated well. AF"."""
    if (mention.start, mention.end) != (sentence.start, sentence.end) or mention.end - mention.start > 3:
        return False
    ending = f". {note.text[mention.start : mention.end]}\n"
    return ending.isupper() and sentence.section != "history" and note.text.find(ending) != note.text.rfind(ending)


def _joined(note: Note, sentence: Sentence, found: list[Mention]) -> list[Mention]:
    """Make one mention of "fulvestrant (Faslodex)", "FEC-T chemotherapy" and "MRI scan"."""
    kept: list[Mention] = []
    is_a = lexicon().is_a
    for mention in found:
        last = kept[-1] if kept else None
        gap = note.low[last.right : mention.left].strip() if last else "."
        if (last and last.letter in "DT" and mention.letter in "DT") or (last and last.kind == mention.kind):
            vague = mention.has("generic", "drug class") and not mention.is_spread
            same = mention.name == last.name and gap in ("(", "") and not (last.sites and mention.sites)
            narrower = gap == "(" and is_a(last.name, mention.name) and last.kind == "problem"
            typed = (
                last.has("cancer") and not last.has("generic") and mention.has("histology") and gap in ("(", ",", "-")
            )
            if typed and not mention.sites and not mention.words & {"metastatic", "recurrent"}:
                last.attributes["histology"], narrower = mention.name, True
            if same or narrower or (not gap and vague and (is_a(last.name, mention.name) or last.kind != "problem")):
                last.sites += mention.sites
                last.words |= mention.words
                last.attributes = mention.attributes | last.attributes
                last.right = mention.right + (gap == "(" and note.low.startswith(")", mention.right))
                continue
        if last and not gap and mention.has("cancer") and note.low[last.start : last.end] == "relapsed":
            mention.left = kept.pop().left
            mention.words.add("relapsed")
        elif (
            last
            and last.has("imaging")
            and len(gap) < 2
            and ("guided" in mention.words or (not gap and mention.has("biopsy")))
        ):
            mention.left = kept.pop().left
        kept.append(mention)
    return kept


def _describe(mention: Mention) -> None:
    sites = list(dict.fromkeys(mention.sites))
    known = lexicon()
    sites = (
        [site for site in sites if not any(other != site and known.within(other, site) for other in sites)]
        if not mention.has("imaging")
        else sites
    )
    if len(sites) == 1 and not mention.has("cancer", "imaging", "radiotherapy"):
        regions = [sites[0], *(organ for organ in ("lung", "brain", "colon") if known.within(sites[0], organ))]
        concept = next(filter(None, (known.find(f"{one} {mention.name}", mention.kind) for one in regions)), None)
        if concept:
            mention.name, mention.classes = concept.name, concept.classes
        elif mention.name in _SITED or mention.name in _OPERATIONS:
            mention.name = f"{ADJECTIVES.get(sites[0], sites[0])} {mention.name}"
            mention.classes = tuple(name for name in mention.classes if name != "generic")
    if sites:
        listed = f"{', '.join(sites[:-1])} and {sites[-1]}" if len(sites) > 1 else sites[0]
        mention.attributes.setdefault("site", listed)
    if mention.has("radiotherapy") and sites:
        mention.classes = tuple(name for name in mention.classes if name != "generic")
    if (
        mention.kind == "problem"
        and not mention.has("cancer")
        and (severity := next((word for word in _SEVERITIES if word in mention.words), None))
    ):
        mention.attributes["severity"] = severity


def _share_sites(note: Note, sentence: Sentence) -> None:
    """In "carcinoma and DCIS of the right breast", and under "Right breast, biopsy:", both are on the right."""
    growths = [m for m in sentence.mentions if m.has("cancer", "in situ") and not m.is_spread]
    for first, second in itertools.pairwise(growths):
        if (
            second.right > second.end
            and "laterality" in second.attributes
            and not first.sites
            and phrase("sharing_site").whole(note.low[first.right : second.left].strip())
        ):
            first.attributes.setdefault("laterality", second.attributes["laterality"])
    label = (sentence.lead.start, sentence.lead.end) if sentence.lead else sentence.label
    sides = set(re.findall(r"\b(?:left|right)\b", note.low[slice(*label)])) if label else set()
    if len(sides) == 1 and sentence.section in ("conclusion", "findings", "diagnosis"):
        for mention in growths:
            mention.attributes.setdefault("laterality", *sides)
