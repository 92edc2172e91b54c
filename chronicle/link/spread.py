"""Metastases, recurrence and progression: one thread for each piece of news, tied to its primary."""

from collections.abc import Sequence

from chronicle.link.cancers import MOST_CANCERS, SPREAD, cancer_at, primary_named_in
from chronicle.link.knowledge import Knowledge
from chronicle.link.mentions import NEVER, Mention
from chronicle.link.staging import claims_about, found_on, is_distant
from chronicle.link.threads import Register, Thread, told_before


def split_from_primary(mention: Mention, know: Knowledge) -> Mention | None:
    """ "Metastatic breast cancer" says two things. The mention becomes the cancer, and its spread is returned."""
    primary = primary_named_in(mention.name, know)
    if primary is None:
        return None
    spread = Mention(mention.said, mention.origin)
    spread.date(mention.start, mention.end, mention.recorded)
    spread.name = "metastatic disease" if "metastasis" in mention.classes else "recurrence"
    spread.classes = mention.classes | {"generic"}
    for name in (mention.name, *know.broader(mention.name)):
        phase = know.lexicon.get(name)
        if phase and SPREAD & set(phase.classes) == {"relapse"} and know.is_a(name, primary):
            spread.name, spread.classes = name, frozenset(phase.classes)  # castration resistance is news in itself
    # "Lymphoma" has no organ, so where it came back says nothing of where it began.
    organ = know.site(primary) or (None if "relapse" in mention.classes else spread.site)
    if spread.site and organ and know.same_place(spread.site, organ):
        spread.site = None
    spread.side = None
    spread.attributes = {"site": spread.site} if spread.site else {}
    spread.targets = [(link, other) for link, other in mention.targets if link.type == "revealed"]
    mention.targets = [(link, other) for link, other in mention.targets if link.type != "revealed"]
    concept = know.lexicon.get(primary)
    mention.name, mention.classes = primary, frozenset(concept.classes) if concept else mention.classes - SPREAD
    if spread.site:
        mention.site, mention.attributes = None, {k: v for k, v in mention.attributes.items() if k != "site"}
    if mention.start:  # the date is that of the spread; the cancer was there by then
        mention.date(mention.start.with_basis("by" if "relapse" in spread.classes else "noted"), None, mention.recorded)
    return spread


def _place(thing: Mention | Thread, know: Knowledge) -> str | None:
    return thing.site if primary_named_in(thing.name, know) else know.site(thing.name) or thing.site


def merge_spread(mentions: Sequence[Mention], primaries: Sequence[Thread], register: Register) -> list[Thread]:
    know = register.know

    def clearest_first(mention: Mention) -> tuple[bool, bool, bool, bool]:
        return "metastasis" not in mention.classes, not _place(mention, know), not mention.dated, mention.vague

    threads: list[Thread] = []
    returns = {m.document for m in mentions if "relapse" in m.classes and m.written and "progress" not in m.name}
    diagnosed = min((cancer.mentions[0].first for cancer in primaries if cancer.dated), default=0)
    diagnosed = min([diagnosed, *(m.first for cancer in primaries[:MOST_CANCERS] for m in cancer.mentions if m.firm)])
    for mention in mentions:
        if mention.start and mention.start.basis == "relative" and mention.day < diagnosed - 180:
            mention.date(None, None, mention.recorded)  # "after fifteen months" was counted from the wrong day
    for mention in sorted(mentions, key=clearest_first):
        found = [thread for thread in threads[-40:] if _same_news(mention, thread, know)]
        if (mention.document in returns and mention.dated) or "relapse" in mention.classes:
            # What has come back where it was at diagnosis is news, though the site is not.
            found = [thread for thread in found if not _left_behind(thread, mention, primaries, know)]
        if not found:
            threads.append(register.begin(mention, "problem"))
            continue
        # "Metastatic disease" is the distant spread, not the nodes beside the tumour.
        thread = min(found, key=lambda t: (t.name != mention.name, _in_nodes(t, know), _apart(mention, t)))
        if mention.name != mention.said.name and "relapse" not in mention.classes:
            thread.shadows.append(mention)
            mention.thread = thread
        elif thread.name == mention.name or _place(mention, know) or "relapse" in mention.classes:
            thread.add(mention)
            if know.site(mention.name) and know.is_a(thread.name, mention.name) and mention.name != thread.name:
                thread.rename(mention)  # "bone metastases" takes in those of the spine
                register.file(thread)
        else:
            thread.echo(mention)
    for thread in threads:
        _name_relapse(thread, register)
    _fold_into_nodes(threads, register)
    return threads


def _name_relapse(thread: Thread, register: Register) -> None:
    """ "Local recurrence" says more than "recurrence"."""
    named = [m for m in thread.mentions if not m.generic and register.know.is_a(m.name, "recurrence")]
    if (
        thread.name == "recurrence"
        and named
        and "metastasis" not in named[0].classes
        and "node" not in (thread.site or "")
    ):
        thread.rename(named[0])
        register.file(thread)


def _fold_into_nodes(threads: list[Thread], register: Register) -> None:
    """A needle in a node that finds "metastatic carcinoma" has found the nodal recurrence, not distant spread."""
    nodal = [thread for thread in threads if thread.dated and "metastasis" not in thread.classes][:MOST_CANCERS]
    nodal = [thread for thread in nodal if thread.name == "nodal recurrence" or _in_nodes(thread, register.know)]
    for thread in [each for each in threads if nodal and each.generic and "metastasis" in each.classes]:
        into = next((each for each in nodal if abs(each.first - thread.first) <= 45), None)
        if into and not thread.site and thread.last - into.first <= 90 and all(m.written for m in thread.mentions):
            for mention in thread.mentions:
                into.add(mention)
            for mention in (*thread.echoes, *thread.shadows):
                into.echo(mention)
            threads.remove(thread)
            register.drop(thread)


def name_in_blood_cancer(spread: Sequence[Thread], primaries: Sequence[Thread], know: Knowledge) -> None:
    """Myeloma and lymphoma involve a bone; they do not metastasise to it, unless the record says so."""
    if primaries and all(know.is_a(cancer.name, "haematological malignancy") for cancer in primaries):
        for thread in spread:
            quotes = ((mention.said.evidence[0].quote or "met").lower() for mention in thread.mentions)
            if (site := know.site(thread.name)) and thread.name.endswith("ses") and not any("met" in q for q in quotes):
                thread.name = f"{site} involvement"


def _left_behind(thread: Thread, mention: Mention, primaries: Sequence[Thread], know: Knowledge) -> bool:
    """Whether it was found with the primary, and has not been heard of for a long time."""
    if not thread.dated or "relapse" in thread.classes or mention.first - thread.last <= 180:
        return False
    diagnoses = (cancer.first for cancer in primaries[:MOST_CANCERS] if cancer.dated)
    return any(abs(thread.first - day) < know.days["at_diagnosis"] for day in diagnoses)


def _apart(mention: Mention, thread: Thread) -> int:
    return abs(mention.day - thread.first) if thread.dated else NEVER


def _in_nodes(thread: Thread, know: Knowledge) -> bool:
    return "node" in (_place(thread, know) or thread.name)


def _same_news(mention: Mention, thread: Thread, know: Knowledge) -> bool:
    here, there = _place(mention, know), _place(thread, know)
    days = know.days["same_relapse"]
    beside = "relapse" in mention.classes and thread.site is not None and know.same_place(here, thread.site)
    if here and not (there and know.same_place(here, there)) and not beside and (there or thread.name != mention.name):
        return False
    if "metastasis" in mention.classes:
        if "metastasis" not in thread.classes:
            return False
        if here:
            # Nodes removed with the tumour and nodes found years later are two findings.
            again = _in_nodes(thread, know) and thread.dated and mention.dated and thread.distance(mention) > 365
            return not again
        if _in_nodes(thread, know):
            return mention.written and thread.dated and thread.distance(mention) <= 30
        return not thread.dated or thread.first <= mention.last + days
    # A local or biochemical recurrence is not the metastasis that was found beside it.
    nodal = mention.name == "nodal recurrence" and _in_nodes(thread, know)
    wide = mention.generic or mention.name == "disease progression"
    if not (wide or nodal or here or know.akin(mention.name, thread.name)):
        return False
    if thread.name == mention.name and not mention.generic and "progress" not in mention.name and not mention.firm:
        return True
    progression = "progress" in mention.name
    if not mention.dated:
        grew = "progress" in thread.name or (progression and any("progress" in m.name for m in thread.mentions[:50]))
        return bool(told_before(mention, [thread])) and grew == progression
    if not thread.dated:
        return not progression
    if mention.first - days <= thread.first <= mention.last + days:
        return not progression or "progress" in thread.name or _apart(mention, thread) <= 21
    # A letter that still says "recurrent disease" tells of the last recurrence, not of another.
    came_back = not _in_nodes(thread, know) or any("relapse" in each.classes for each in thread.mentions[:50])
    return not mention.firm and thread.first <= mention.last and not progression and came_back


def folds_as_regional(thread: Thread, primaries: Sequence[Thread], know: Knowledge) -> bool:
    """Surgeons call a cancer in the nodes "metastatic". If it was then staged without distant spread, it had none."""
    cancer = _named_beside(thread, primaries) or cancer_at(thread.day, primaries, know)
    told = [*thread.mentions, *thread.echoes, *thread.shadows]
    if (
        cancer is None
        or not thread.generic
        or thread.site
        or any("relapse" in m.classes or not m.written for m in told)
    ):
        return False
    claims = claims_about(cancer)
    stages = [(found_on(m), m.attributes[key]) for key in ("stage", "tnm") for m in claims.get(key, ())]
    new = cancer.start is not None and abs(thread.day - cancer.day) <= know.days["at_diagnosis"]
    if not new or any(is_distant(value) for _, value in stages):
        return False
    staged_after = any(day > thread.day and "M0" in value for day, value in stages)
    if not staged_after or thread.last - thread.day > know.days["at_diagnosis"] * 2:
        return False
    for mention in told:
        cancer.echo(mention)
    return True


def tie_to_primaries(spread: Sequence[Thread], primaries: Sequence[Thread], know: Knowledge) -> None:
    """Spread that was there at diagnosis is part of the cancer; later spread is its relapse."""
    for thread in spread:
        named = [
            other.thread
            for mention in (*thread.mentions, *thread.echoes)
            for link, other in mention.targets
            if link.type == "relapse_of" and other.thread in primaries
        ]
        primary = next((each for each in named if each), None) or _named_beside(thread, primaries)
        # A coded "personal history of" some cancer does not say where these metastases came from.
        live = [each for each in primaries if not all(_coded_as_past(mention) for mention in each.mentions)]
        primary = primary or cancer_at(thread.day, live, know)
        if primary is None:
            continue
        heard = (thread.last_confirmed, primary.last_confirmed)
        if primary.state == "resolved" != thread.state and heard[0] and heard[1] and not heard[0].before(heard[1]):
            primary.state = "unknown"  # a "history of" cancer whose metastases are being treated is not over
        returned = any("relapse" in mention.classes for mention in thread.mentions)
        if returned or _came_later(thread, primary, know):
            thread.implied.append(("relapse_of", primary))
        else:
            thread.implied.append(("part_of", primary))


def _coded_as_past(mention: Mention) -> bool:
    return not mention.written and mention.attributes.get("role") == "history"


def _named_beside(thread: Thread, primaries: Sequence[Thread]) -> Thread | None:
    said = {id(mention.said) for mention in thread.mentions}
    return next((p for p in primaries if any(id(mention.said) in said for mention in p.mentions)), None)


def _came_later(thread: Thread, primary: Thread, know: Knowledge) -> bool:
    if any(_coded_as_past(mention) and mention.day < thread.day for mention in primary.mentions):
        return True
    if primary.start is None or (primary.start.basis == "by" and primary.attributes.get("role") == "history"):
        return thread.start is not None and (thread.start.basis != "by" or primary.start is not None)
    days = know.days["at_diagnosis"] * (3 if _in_nodes(thread, know) else 1)  # nodes wait for the operation
    limit = primary.start.latest.toordinal() + days
    if thread.start and thread.start.basis in ("began", "relative"):
        return thread.start.earliest.toordinal() >= limit
    # Spread without a date of its own came later if the cancer was first known without it.
    claims = claims_about(primary)
    stages = sorted((*claims.get("stage", ()), *claims.get("tnm", ())), key=found_on)
    if stages and any(is_distant(stages[0].attributes.get(key, "")) for key in ("stage", "tnm")):
        return found_on(stages[0]) < limit and thread.day - found_on(stages[0]) > 365 and thread.dated
    if _in_nodes(thread, know) and not thread.dated:
        return False
    return limit <= thread.day < NEVER
