"""Where sources disagree about a cancer, as against where the cancer or the knowledge of it changed."""

import re
from collections.abc import Iterator, Sequence

from chronicle.core.event import Conflict
from chronicle.link.claims import Wording
from chronicle.link.mentions import Mention
from chronicle.link.staging import categories, claims_about, found_on, is_distant, stage_group, stage_type, stages_agree
from chronicle.link.threads import Thread

_SUBJECTS = {
    "stage": "the stage of",
    "tnm": "the TNM stage of",
    "grade": "the grade of",
    "gleason": "the Gleason score of",
    "margins": "the resection margin of",
    "nodes": "the number of involved nodes in",
}
_OPPOSITES = (
    {"positive", "negative"},
    {"mutant", "wild-type"},
    {"mutated", "wild-type"},
    {"proficient", "deficient"},
    {"methylated", "unmethylated"},
    {"stable", "unstable"},
)
_REPORTED = 45  # days within which a test is written up
_MOST = 60  # claims looked at for one finding


def cancer_conflicts(cancer: Thread, threads: Sequence[Thread], wording: Wording) -> Iterator[Conflict]:
    """`threads` are the real, dated events after which a finding may rightly differ."""
    stated = [m for m in cancer.mentions if "laterality" in m.attributes and not m.said.derived]
    stated.sort(key=found_on)
    sided = {mention.side: mention for mention in reversed(stated) if mention.side in ("left", "right")}
    if len(sided) == 2 and cancer.side in sided and all(mention.side != "bilateral" for mention in cancer.mentions):
        sides = sorted(sided.items(), key=lambda pair: pair[0] != cancer.side)
        subject = f"the side of the {cancer.name}"
        yield wording.conflict([cancer], "laterality", subject, [(side or "", mention) for side, mention in sides])
    staged_apart = False
    for key, claims in claims_about(cancer).items():
        subject = (
            f"the {key.removeprefix('marker:')} status of" if key.startswith("marker:") else _SUBJECTS.get(key, "")
        )
        if not subject or (key == "tnm" and staged_apart):
            continue
        milestones = [thread for thread in threads if _may_change(thread, key, cancer)]
        if pair := _disagreement(key, claims[:_MOST], milestones):
            staged_apart = staged_apart or key == "stage"
            sides_told = [(mention.attributes[key], mention) for mention in pair]
            yield wording.conflict([cancer], key, f"{subject} the {cancer.name}", sides_told)


def _may_change(thread: Thread, key: str, cancer: Thread) -> bool:
    if key == "margins":
        return "surgery" in thread.classes
    if "surgery" in thread.classes or ("biopsy" in thread.classes and (key != "nodes" or "node" in thread.name)):
        return True
    if key in ("stage", "tnm"):
        work_up = "imaging" in thread.classes and abs(thread.day - cancer.day) <= 120
        return work_up or thread.kind == "problem"
    return thread.kind == "problem" and key not in ("nodes", "gleason")


def _explains(milestone: Thread, key: str, earlier: Mention, claim: Mention) -> bool:
    """Whether it came between two claims, and could have turned the one into the other."""
    # An operation note can only quote the biopsy; the specimen is reported later.
    awaited = found_on(earlier) == milestone.day < found_on(claim) <= milestone.day + _REPORTED
    if not (awaited or found_on(earlier) < milestone.day <= found_on(claim)):
        return False
    if _about_before(claim, milestone):
        return False
    if key == "nodes":
        examined = {mention.attributes[key].partition(" of ")[2] for mention in (earlier, claim)}
        if len(examined) == 1 and (count := examined.pop()).isdecimal() and int(count) >= 5:
            return False  # two operations seldom yield the same number of nodes
    if "imaging" in milestone.classes:
        return found_on(claim) - milestone.day <= _REPORTED * 2 or is_distant(claim.attributes[key])
    if (
        milestone.kind != "problem"
        and key in ("stage", "tnm", "nodes", "margins")
        and milestone.day - found_on(earlier) > 365
    ):
        return found_on(claim) - milestone.day <= _REPORTED * 2  # years later, it only adds findings of its own
    if milestone.kind == "problem" and key.startswith("marker:") and claim.written and claim.kind == "problem":
        # Without new tissue, only a relapse's own result, or a mutation found in the blood, can be news.
        return claim.name != claim.said.name or claim.attributes[key] in ("mutant", "mutated")
    if milestone.kind == "problem" and key == "stage":
        # A relapse may raise the stage. It does not lower the one at diagnosis.
        return claim.name != claim.said.name or _rank(claim.attributes[key]) > _rank(earlier.attributes[key])
    return True


def _about_before(claim: Mention, milestone: Thread) -> bool:
    """ "Gleason 3+4 in March 2019" is about March 2019, whenever it was written."""
    return claim.firm and claim.last + _REPORTED < milestone.day


def _rank(stage: str) -> tuple[int, str]:
    number, letter = stage_group(stage)
    return {"I": 1, "II": 2, "III": 3, "IV": 4}.get(number, 0), letter


def _disagreement(key: str, claims: list[Mention], milestones: list[Thread]) -> tuple[Mention, Mention] | None:
    """The first claim that fits no earlier one, though nothing had happened in between to change the finding."""
    known: list[Mention] = []
    for claim in claims:
        rivals = [other for other in known if _differ(key, other, claim)]
        fits_one = any(_comparable(key, other, claim) and other not in rivals for other in known)
        # One letter that gives two values knows of both: two specimens, or then and now.
        told_together = claim.written and any(m.document == claim.document for m in claims if m is not claim and (
            m.attributes[key] != claim.attributes[key]
        ))  # fmt: skip
        first_since = bool(known) and any(_explains(each, key, known[-1], claim) for each in milestones)
        restaged = (
            key in ("stage", "tnm")
            and is_distant(claim.attributes[key])
            and any(each.day <= found_on(claim) and not _about_before(claim, each) for each in milestones)
            and (not claim.firm or claim.name != claim.said.name or not known or claim.first > found_on(known[0]))
        )
        if rivals and not (fits_one or told_together or first_since or restaged or claim.unsure):
            return max(
                rivals, key=lambda rival: (rival.attributes[key] == rivals[-1].attributes[key], -found_on(rival))
            ), claim
        known.append(claim)
    return None


def _comparable(key: str, one: Mention, other: Mention) -> bool:
    a, b = one.attributes[key], other.attributes[key]
    if key in ("stage", "tnm"):
        kinds, systems = {stage_type(one), stage_type(other)}, {m.attributes.get("stage_system") for m in (one, other)}
        shared = key == "stage" or bool(categories(a).keys() & categories(b).keys())
        return shared and len(kinds - {None}) < 2 and len(systems - {None}) < 2
    if key.startswith("marker:"):
        return any({a, b} <= pair for pair in _OPPOSITES)
    if key == "margins":
        return {a, b} <= {"clear", "involved", "positive"}
    if key == "nodes":
        # Sentinel nodes and a clearance are counted apart: only the same number examined is the same count.
        return a.partition(" of ")[2] == b.partition(" of ")[2] or a.partition(" of ")[0] == b.partition(" of ")[0]
    return bool(re.search(r"\d", a) and re.search(r"\d", b)) and ("+" in a) == ("+" in b)


def _differ(key: str, one: Mention, other: Mention) -> bool:
    a, b = one.attributes[key], other.attributes[key]
    if a == b or not _comparable(key, one, other):
        return False
    if key == "stage":
        return not stages_agree(a, b)
    if key == "tnm":
        here, there = categories(a), categories(b)
        values = [(here[letter][1], there[letter][1]) for letter in here.keys() & there.keys()]
        return any(not (x.startswith(y) or y.startswith(x) or "X" in (x, y)) for x, y in values)
    if key == "margins":
        return a == "clear"  # involved and then clear is a re-excision, recorded or not
    if key == "nodes":
        return " of " in a and " of " in b
    if key == "gleason":
        return re.findall(r"\d\s*\+\s*\d|^\d+$", a.replace(" ", "")) != re.findall(r"\d\+\d|^\d+$", b.replace(" ", ""))
    return key != "grade" or not set(re.findall(r"\d", a)) & set(re.findall(r"\d", b))
