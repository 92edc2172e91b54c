"""One thread for each primary cancer, however it is named."""

from collections.abc import Sequence

from chronicle.link.knowledge import Knowledge, same_side
from chronicle.link.mentions import NEVER, Mention
from chronicle.link.sides import take_sides
from chronicle.link.threads import Register, Thread

SPREAD = frozenset({"metastasis", "relapse"})
MOST_CANCERS = 30  # compared with one another; it keeps linking linear whatever a file holds


def is_primary(thing: Mention | Thread) -> bool:
    return "cancer" in thing.classes and not thing.classes & SPREAD


def primary_named_in(spread: str, know: Knowledge) -> str | None:
    """The "breast cancer" in "metastatic breast cancer" or "recurrent breast cancer"."""
    first, _, rest = spread.partition(" ")
    names = [*know.broader(spread), *([rest] if first in ("metastatic", "recurrent", "relapsed") else [])]
    for name in names:
        concept = know.lexicon.get(name)
        if concept is None and name.endswith(" cancer"):
            return name
        if concept and "cancer" in concept.classes and not SPREAD & set(concept.classes) and name != "cancer":
            return name if know.site(name) or not _any_organ(name, know) else None
    return None


def organ_of(thing: Mention | Thread, know: Knowledge) -> str | None:
    if organ := know.site(thing.name):
        return organ
    if thing.name.endswith(" cancer") and not know.lexicon.get(thing.name):
        return thing.site or thing.name.removesuffix(" cancer")
    return thing.site if _any_organ(thing.name, know) else None


def _any_organ(name: str, know: Knowledge) -> bool:
    """Whether a name says how a cancer looks under the microscope, and not what or where it is."""
    if concept := know.lexicon.get(name):
        return name in ("cancer", "carcinoma in situ") or "histology" in concept.classes
    return know.has_word(name, "any_organ")


def _epithelial(name: str, know: Knowledge) -> bool:
    return any(word in name for word in ("cancer", "carcinoma", "neoplasm of")) or know.is_a(name, "carcinoma")


def merge_primaries(mentions: Sequence[Mention], everything: Sequence[Mention], register: Register) -> list[Thread]:
    know = register.know
    primaries = _gather(mentions, know)
    sides = {(organ_of(thread, know), thread.side) for thread in primaries}
    if twice := sorted(organ for organ, side in sides if organ and side == "left" and (organ, "right") in sides):
        for organ in twice:
            told = [m for t in primaries if organ_of(t, know) == organ for m in t.mentions]
            take_sides(told, organ, everything, know)
        primaries = _gather(mentions, know)
    for thread in primaries:
        _name(thread, know)
    primaries = _without_twins(primaries, know)
    for later in primaries[:MOST_CANCERS]:
        for earlier in primaries[:MOST_CANCERS]:
            _return_slips(later, earlier, know)
    for thread in primaries:
        register.threads.append(thread)
        register.file(thread)
    return sorted(primaries, key=lambda thread: thread.first)


def _gather(mentions: Sequence[Mention], know: Knowledge) -> list[Thread]:
    def clearest_first(mention: Mention) -> tuple[bool, bool, bool, bool]:
        placeless = organ_of(mention, know) is None and _any_organ(mention.name, know)
        return placeless, mention.generic, mention.side is None, not mention.firm

    primaries: list[Thread] = []
    for mention in sorted(mentions, key=clearest_first):
        near = primaries if len(primaries) <= MOST_CANCERS else [t for t in primaries if t.name == mention.name]
        if found := [thread for thread in near[-MOST_CANCERS:] if _same_cancer(mention, thread, know)]:
            _nearest(mention, found, know).add(mention)
        else:
            primaries.append(Thread(mention, "problem"))
    return _without_stray_sides(primaries, know)


def _without_twins(primaries: list[Thread], know: Knowledge) -> list[Thread]:
    """ "Testicular cancer" and "germ cell tumour" begin apart, and meet once a fuller name has joined either."""
    kept: list[Thread] = []
    for thread in primaries:
        named = [mention for mention in thread.mentions if mention.name == thread.name and mention.written]
        alike = [other for other in kept[:MOST_CANCERS] if named and same_side(thread.side, other.side)]
        firm = [mention for mention in thread.mentions[:50] if mention.firm]
        alike = [other for other in alike if not any(_begins_apart(m, other, know.days["in_situ"]) for m in firm)]
        if twin := next((other for other in alike if _same_cancer(named[0], other, know)), None):
            for mention in thread.mentions:
                twin.add(mention)
            _name(twin, know)
        else:
            kept.append(thread)
    return kept


def _same_cancer(mention: Mention, thread: Thread, know: Knowledge) -> bool:
    here, there = organ_of(mention, know), organ_of(thread, know)
    if here is None and _any_organ(mention.name, know):
        return _may_describe(mention, thread, know)
    akin = know.akin(mention.name, thread.name)
    if here and there:
        if not (know.same_place(here, there) or akin):
            return False
        # A lymphoma of the stomach is not its carcinoma.
        names = (mention.name, thread.name)
        bare = any(name.endswith("cancer") for name in names)
        family = set(know.broader(mention.name)) & set(know.broader(thread.name)) - {"cancer"}
        if not (akin or bare or family or all(_epithelial(name, know) for name in names)):
            return False
    elif not akin:
        # A sarcoma of the uterus is what a later letter calls uterine cancer.
        organ, entity = (here, thread) if here else (there, mention)
        bare = (mention.name if here else thread.name).endswith(" cancer")
        if not (organ and bare and entity.site and know.same_place(organ, entity.site)):
            return False
    if here in know.rules.words["paired"] and not same_side(mention.side, thread.side):
        return False
    if here in know.rules.words["many_primaries"]:
        one_place = know.same_place(mention.site, thread.site)
        return akin and one_place and not _begins_apart(mention, thread, know.days["in_situ"])
    if ("in situ" in mention.classes) != ("in situ" in thread.classes) or not akin:
        return not _begins_apart(mention, thread, know.days["in_situ"])
    return True


def _may_describe(mention: Mention, thread: Thread, know: Knowledge) -> bool:
    """Whether a bare "adenocarcinoma" or "the tumour" can be this cancer."""
    if not same_side(mention.side, thread.side):
        return False
    if organ_of(thread, know) == "skin" and mention.name != "cancer":
        return know.akin(mention.name, thread.name) or "squamous" in mention.name
    if thread.dated and mention.last < thread.first - 365 and thread.mentions[0].firm:
        return False
    return mention.name == "cancer" or _epithelial(thread.name, know) or know.akin(mention.name, thread.name)


def _begins_apart(mention: Mention, thread: Thread, days: int) -> bool:
    told = thread.mentions[:50]
    starts = [each for each in told if each.firm] or [each for each in told if each.dated][:1]
    if not starts or not mention.dated:
        return False
    if mention.firm:
        return all(max(mention.first - each.last, each.first - mention.last) > days for each in starts)
    # Invasive disease, first noted long after the in situ disease was last heard of, is news.
    return "in situ" in thread.classes and thread.distance(mention) > days


def _nearest(mention: Mention, found: list[Thread], know: Knowledge) -> Thread:
    if len(found) == 1:
        return found[0]
    # What a biopsy of the prostate shows is most likely the cancer of the prostate.
    sampled = [site for test in mention.found_by if (site := test.site or know.site(test.name))]

    # "Breast cancer" is no likelier to mean the one that is known by no other name.
    organs = {organ_of(thread, know) for thread in found}
    telling = not (mention.written and mention.name.endswith(" cancer") and len(organs) == 1)

    def fit(thread: Thread) -> tuple[bool, bool, bool, bool, int]:
        organ = organ_of(thread, know)
        there = organ is not None and any(know.same_place(site, organ) for site in sampled)
        retold = mention.written and (not mention.dated or mention.name == "cancer")
        named_here = retold and any(each.document == mention.document for each in thread.mentions[-50:])
        on_the_day = mention.firm and thread.first <= mention.last and mention.first <= thread.first + 60
        return there, on_the_day, telling and thread.name == mention.name, named_here, -_remoteness(thread, mention.day)

    return max(found, key=fit)


def _remoteness(cancer: Thread, day: int) -> int:
    """How unlikely it is that something of this day concerns the cancer."""
    if not cancer.dated:
        return NEVER
    onsets = [mention.last for mention in cancer.mentions[:50] if mention.firm]
    ahead = min([cancer.first, *onsets]) - day  # "in 2001" is vague, yet long before the first note of it
    # A cancer that is only noted on some day may have been found months before it.
    may_precede = 60 if onsets else 365
    return abs(ahead) if ahead <= may_precede else NEVER + ahead


def _without_stray_sides(primaries: list[Thread], know: Knowledge) -> list[Thread]:
    """A cancer of the other side that has no story of its own is a slip: one cancer, and a conflict."""
    kept: list[Thread] = []
    for thread in sorted(primaries, key=lambda each: (-_diagnoses(each), _first_told(each), each.first)):
        twin = next((other for other in kept[:MOST_CANCERS] if _is_slip(thread, other, know)), None)
        both = next((other for other in kept[:MOST_CANCERS] if _on_both_sides(thread, other, know)), None)
        if into := both or twin:
            for mention in thread.mentions:
                into.add(mention)
            into.side = "bilateral" if both else into.side
        else:
            kept.append(thread)
    return kept


def _return_slips(later: Thread, earlier: Thread, know: Knowledge) -> None:
    """With a different cancer on each side, histology and date say which is meant more surely than the side does."""
    if same_side(later.side, earlier.side) or know.akin(later.name, earlier.name):
        return
    if organ_of(later, know) != organ_of(earlier, know) or not earlier.dated:
        return
    named = min(mention.day for mention in later.mentions if mention.name == later.name) - 3 * know.days["work_up"]
    others = [mention for mention in later.mentions if mention.written and mention.name != later.name]
    slips = [m for m in others if m.name == earlier.name or earlier.first - 31 <= m.day < named]
    if slips:
        kept = [mention for mention in later.mentions if mention not in slips]
        later.mentions, later.first, later.last = [], NEVER, 0
        for mention in kept:
            later.add(mention)
        for mention in slips:
            earlier.add(mention)


def _on_both_sides(thread: Thread, other: Thread, know: Knowledge) -> bool:
    """Codes have one side each, so a lung cancer that reaches both main bronchi is coded twice."""
    one, two = thread.mentions[0], other.mentions[0]
    alike = thread.name == other.name and one.day == two.day and not (one.written or two.written)
    return alike and not same_side(thread.side, other.side) and organ_of(thread, know) != "breast"


def _first_told(thread: Thread) -> int:
    """The first letter to give a side saw the scan; later ones copy."""
    return min((mention.said_on for mention in thread.mentions if mention.side and mention.written), default=0)


def _diagnoses(thread: Thread) -> int:
    return len({mention.document for mention in thread.mentions if mention.side})


def _is_slip(thread: Thread, other: Thread, know: Knowledge) -> bool:
    organ = organ_of(thread, know)
    if same_side(thread.side, other.side) or organ != organ_of(other, know) or organ == "skin":
        return False
    sided = [mention for mention in thread.mentions if mention.side]
    documents = {mention.document for mention in sided}
    if len(documents) > 1 or any(m.side and m.document in documents for m in other.mentions):
        return False
    if any(mention.firm and _begins_apart(mention, other, 60) for mention in sided):
        return False
    # A test that found it gives it a story.
    return not any(mention.found_by for mention in sided)


def _name(thread: Thread, know: Knowledge) -> None:
    """The most telling name that says where it is: invasive before in situ, narrow before wide."""
    counts: dict[str, int] = {}
    for mention in thread.mentions:
        counts[mention.name] = counts.get(mention.name, 0) + 1

    organs = {organ for name in counts if (organ := know.site(name))}

    def telling(mention: Mention) -> tuple[bool, bool, int, bool, int, int]:
        organ = know.site(mention.name)
        wide = organ == "large bowel" and len(organs) > 1  # "colorectal" says less than "rectal"
        placed = 0 if _any_organ(mention.name, know) else 1 if wide else 2
        invasive = "in situ" not in mention.classes
        depth = len(know.broader(mention.name))
        return not mention.said.derived, not mention.generic, placed, invasive, depth, counts[mention.name]

    best = max(thread.mentions, key=telling)
    # "Breast cancer" in later letters does not make a ductal carcinoma in situ invasive.
    in_situ = [mention for mention in thread.mentions if "in situ" in mention.classes]
    if in_situ and not any(_says_invasive(mention) for mention in thread.mentions):
        best = max(in_situ, key=telling)
    thread.rename(best)
    thread.first = min((m.first for m in thread.mentions if m.dated and not m.vague), default=thread.first)


def _says_invasive(mention: Mention) -> bool:
    if "in situ" in mention.classes or mention.generic or "cancer" not in mention.classes:
        return False
    detailed = not mention.name.endswith(" cancer") or {"histology", "stage", "nodes"} & mention.attributes.keys()
    return bool(detailed) or not mention.written or mention.name != mention.said.name


def cancer_at(day: int, primaries: Sequence[Thread], know: Knowledge, site: str | None = None) -> Thread | None:
    """The cancer that something of this day most likely concerns: the latest by then, and at that site if any is."""
    begun = [t for t in primaries if t.first == NEVER or t.day <= day + know.days["work_up"] or not _firm(t)]
    placed = [t for t in begun if site and (organ := organ_of(t, know)) and know.same_place(site, organ)]

    def weight(thread: Thread) -> tuple[bool, bool, int]:
        minor = organ_of(thread, know) == "skin" and "melanoma" not in thread.name
        past = all(mention.attributes.get("role") == "history" for mention in thread.mentions[:20])
        return not minor, not past, -_remoteness(thread, day)

    return max(placed or begun, key=weight, default=None)


def _firm(thread: Thread) -> bool:
    return thread.start is not None and thread.start.basis in ("began", "relative")
