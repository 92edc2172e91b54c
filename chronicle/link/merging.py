"""Mentions into threads: each kind of thing is merged by its own sense of "the same"."""

from collections import defaultdict
from collections.abc import Sequence

from chronicle.link.bounds import date_by_changes, date_by_inference, date_by_links, date_by_plans, date_by_telling
from chronicle.link.cancers import SPREAD, is_primary, merge_primaries, organ_of
from chronicle.link.courses import merge_courses
from chronicle.link.details import settle_details
from chronicle.link.doubts import (
    doubt_denied,
    doubt_relapse_in_remission,
    trust_results,
    without_homonyms,
    without_stray_regimens,
)
from chronicle.link.knowledge import Knowledge, same_side
from chronicle.link.mentions import Mention
from chronicle.link.occasions import merge_occasions, merge_series
from chronicle.link.plans import resolve, settle_remark
from chronicle.link.problems import merge_problems
from chronicle.link.regimens import (
    close_companions,
    fold_into_chemoradiotherapy,
    share_dates,
    stop_replaced,
    tie_radiotherapy,
    tie_to_regimens,
)
from chronicle.link.relations import Links, follow_spread, infer_links, stated_links
from chronicle.link.sides import join_slips
from chronicle.link.signs import tie_signs
from chronicle.link.spread import (
    folds_as_regional,
    merge_spread,
    name_in_blood_cancer,
    split_from_primary,
    tie_to_primaries,
)
from chronicle.link.staging import FOLDED, fold_assessments, settle_findings
from chronicle.link.threads import Register, Thread
from chronicle.link.timing import settle_dates

_MANY = 4  # repeats of one test or procedure that make it a series
_MEASURED = frozenset({"lab", "vital", "tumour marker", "routine", "vaccine", "visit"})
_PROLONGED = frozenset({"radiotherapy", "anticancer", "therapy"})
_AGAINST_CANCER = frozenset({"anticancer", "chemotherapy", "endocrine", "targeted", "immunotherapy"})
_SINGULAR = frozenset({"surgery", "transplant", "biopsy", "pathology", "admission", "emergency"})


def merge(mentions: list[Mention], know: Knowledge) -> tuple[list[Thread], Links]:
    piles: defaultdict[str, list[Mention]] = defaultdict(list)
    mentions = without_homonyms(mentions, know)
    doubt_denied(mentions)
    doubt_relapse_in_remission(mentions, know)
    trust_results(mentions)
    for mention in mentions:
        pile = _pile(mention)
        if pile == "spread" and (spread := split_from_primary(mention, know)):
            piles["spread"].append(spread)
            pile = "primary"
        piles[pile].append(mention)
    register = Register(know)
    primaries = merge_primaries(piles["primary"], mentions, register)
    spread_threads = merge_spread(piles["spread"], primaries, register)
    others = [m for m in piles["problem"] if not _joins_spread(m, spread_threads, know)]
    merge_problems([m for m in others if not _joins_cancer(m, primaries, know)], register)
    for mention in piles["course"]:
        if "dual use" in mention.classes and not _is_for_cancer(mention, [*primaries, *spread_threads], know):
            mention.classes -= _AGAINST_CANCER
    join_slips(piles["occasion"], primaries, know)
    _name_re_excisions(piles["occasion"], primaries, know)
    _move_repeats(piles, [*primaries, *spread_threads], know)
    merge_courses(share_dates(without_stray_regimens(piles["course"], primaries, know)), piles["unreal"], register)
    merge_occasions(piles["occasion"], register)
    merge_series(piles["series"], register)
    for thread in register.threads:
        settle_dates(thread)
    settled = len(register.threads)
    merge_series(fold_assessments(piles["finding"], primaries, know), register)
    for thread in register.threads[settled:]:
        settle_dates(thread)
    for thread in [each for each in spread_threads if folds_as_regional(each, primaries, know)]:
        spread_threads.remove(thread)
        register.drop(thread)
    remarks = resolve(piles["unreal"], register)
    for thread in remarks:
        settle_remark(thread)
    for thread in register.threads:
        settle_details(thread, know)
    links = stated_links([*mentions, *(m for m in piles["spread"] if m.name != m.said.name)], know)
    follow_spread(links, spread_threads, know)
    date_by_plans(register.threads)
    date_by_links(links)
    courses = [thread for thread in register.threads if thread.shape == "course"]
    date_by_changes(courses)
    date_by_telling(register.threads)
    tie_to_primaries(spread_threads, primaries, know)
    tie_radiotherapy(courses)
    tie_to_regimens(courses, know)
    close_companions(courses)
    fold_into_chemoradiotherapy(courses, links, register)
    for new, relation, old in links:
        if relation == "replaced":
            stop_replaced(new, old)
    threads = register.threads + remarks
    tie_signs(register.threads, links, know)
    infer_links(threads, links, know)
    date_by_inference(links)
    for cancer in primaries:
        relapses = [thread for thread in spread_threads if ("relapse_of", cancer) in thread.implied]
        treatments = [source for source, _, target in links if target is cancer and source.real]
        if relapses:
            first = min(thread.day for thread in relapses)
            treatments += [t for t in register.threads if "surgery" in t.classes and t.dated and t.day >= first]
        settle_findings(cancer, relapses, treatments, know)
    name_in_blood_cancer(spread_threads, primaries, know)
    return threads, links


def _pile(mention: Mention) -> str:
    kind, classes = mention.kind, mention.classes
    # An order for a drug is all that most records hold of it; an order for anything else awaits its outcome.
    if mention.status != "occurred" and (mention.status != "ordered" or kind != "drug"):
        return "unreal"
    if kind == "problem":
        return "spread" if classes & SPREAD else "primary" if is_primary(mention) else "problem"
    if kind == "assessment":
        return "finding" if classes & FOLDED else "series"
    if kind == "allergy":
        return "problem"
    if kind == "drug":
        return "series" if "vaccine" in classes else "course"
    if classes & _SINGULAR:
        return "occasion"
    if classes & _PROLONGED:
        return "course"
    measured = kind == "investigation" and "value" in mention.attributes and not classes & {"imaging", "endoscopy"}
    return "series" if measured or classes & _MEASURED or kind == "encounter" else "occasion"


def _is_for_cancer(drug: Mention, primaries: Sequence[Thread], know: Knowledge) -> bool:
    """Methotrexate for arthritis is no chemotherapy."""
    reasons = [other for link, other in drug.targets if link.type == "indication" and not link.about_action]
    if reasons:
        return any("cancer" in reason.classes or "neoplasm" in reason.classes for reason in reasons)
    return any(not cancer.dated or cancer.first - know.days["work_up"] <= drug.last for cancer in primaries)


def _joins_spread(mention: Mention, spread: Sequence[Thread], know: Knowledge) -> bool:
    """The "lesions" of a report that concludes "liver metastases" are those metastases."""
    if not mention.written:
        return False
    organ, _, head = mention.name.rpartition(" ")
    if head in ("disease", "lesion", "involvement") and organ in know.lexicon.sites:
        # Once there are metastases in the liver, they are "the liver disease".
        for thread in spread[-20:]:
            there = thread.dated and 0 <= mention.first - thread.first <= 730 and "metastasis" in thread.classes
            if there and know.lexicon.sites[organ] == know.site(thread.name):
                thread.echo(mention)
                return True
    if head not in know.rules.words["shadows"]:
        return False
    site = mention.site or know.site(mention.name)
    if not site and not mention.generic:
        return False
    for thread in reversed(spread[-20:]):
        place = know.site(thread.name) or thread.site
        named_here = any(each.document == mention.document for each in thread.mentions[-50:])
        if place and named_here and know.same_place(site, place):
            mention.unsure = not site
            thread.echo(mention)
            return True
    return False


def _joins_cancer(mention: Mention, primaries: Sequence[Thread], know: Knowledge) -> bool:
    """A tumour or neoplasm that is not called benign is the cancer of that organ and time."""
    if "in situ" in mention.classes and (organ := know.site(mention.name)):
        beside = (t for t in primaries if organ_of(t, know) == organ and same_side(t.side, mention.side))
        if cancer := next((t for t in beside if t.dated and t.distance(mention) <= know.days["work_up"]), None):
            cancer.echo(mention)
            return True
    if not primaries or "neoplasm" not in mention.classes or "benign" in mention.name:
        return False
    bare = mention.generic or mention.name.startswith(("neoplasm", "tumour")) or len(mention.name.split()) <= 2
    if not bare or not know.has_word(mention.name, "growths"):
        return False
    site = know.site(mention.name) or mention.site
    for cancer in reversed(primaries):
        organ = organ_of(cancer, know)
        placed = know.same_place(site, organ) and (organ is not None or site is None)
        begun = not cancer.dated or cancer.first - 2 * know.days["work_up"] <= mention.last
        if placed and begun and mention.side in (None, cancer.side or mention.side) and (site or mention.written):
            cancer.echo(mention)
            return True
    return False


def _name_re_excisions(operations: Sequence[Mention], primaries: Sequence[Thread], know: Knowledge) -> None:
    """In the breast a re-excision follows a wide local excision. In the skin it is the wide local excision."""
    wide = any(mention.name == "wide local excision" for mention in operations)
    if wide and primaries and all(organ_of(each, know) == "skin" or "melanoma" in each.name for each in primaries):
        for mention in operations:
            if mention.name == "re-excision" and mention.written and (mention.first < mention.last or not mention.firm):
                mention.name = "excision"


def _is_brief(stay: Mention) -> bool:
    return stay.end is not None and stay.end.latest.toordinal() - stay.first <= 1


def _move_repeats(piles: defaultdict[str, list[Mention]], cancers: Sequence[Thread], know: Knowledge) -> None:
    """Forty dialyses are a course and ten yearly mammograms a series, but the one that found a cancer stands alone."""
    days: defaultdict[tuple[str, str | None], set[int]] = defaultdict(set)
    for mention in piles["occasion"]:
        if not mention.written and not mention.classes & _SINGULAR:
            days[mention.name, mention.site].add(mention.day)
    overnight = {m for m in piles["occasion"] if "admission" in m.classes and not m.written and _is_brief(m)}
    once = []
    for mention in piles["occasion"]:
        if mention in overnight and len(overnight) >= _MANY:
            piles["series"].append(mention)
        elif len(days.get((mention.name, mention.site), ())) < _MANY or mention.classes & _SINGULAR:
            once.append(mention)
        elif mention.kind == "intervention":
            piles["course"].append(mention)
        elif any(link.type == "revealed" for link, _ in mention.targets) or any(
            -14 <= cancer.first - mention.day <= know.days["work_up"] for cancer in cancers[:10]
        ):
            once.append(mention)
        else:
            piles["series"].append(mention)
    piles["occasion"] = once
