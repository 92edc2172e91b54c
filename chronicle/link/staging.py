"""Stage, grade and markers belong to a cancer: fold them in, and find where its sources disagree."""

import re
from collections.abc import Sequence

from chronicle.link.cancers import cancer_at, organ_of
from chronicle.link.knowledge import Knowledge, same_side
from chronicle.link.mentions import NEVER, Mention
from chronicle.link.threads import Thread

FOLDED = frozenset({"stage", "grade", "marker", "tumour"})
FINDINGS = ("stage", "tnm", "grade", "gleason", "size", "nodes", "margins", "histology")
_GROUP = re.compile(r"(IV|III|II|I|[0-4])\s*([A-D]?\d?)", re.I)
_ROMAN = {"1": "I", "2": "II", "3": "III", "4": "IV"}
_CATEGORY = re.compile(r"(y?[cp]?)([TNM])(is|[0-4X][a-d]?(?:mi)?)(\([a-z+-]+\))?")


def fold_assessments(mentions: Sequence[Mention], primaries: Sequence[Thread], know: Knowledge) -> list[Mention]:
    """Give each to its cancer. Returns those that no cancer can have."""
    left = []
    for mention in mentions:
        named = (other.thread for link, other in mention.targets if link.type == "describes" and other.thread)
        cancer = next((thread for thread in named if thread in primaries), None)
        if cancer is None:
            sided = [thread for thread in primaries if same_side(thread.side, mention.side)]
            if "gleason" in mention.attributes:
                sided = [thread for thread in sided if organ_of(thread, know) == "prostate"]
            here = [t for t in sided if len(sided) > 1 and any(m.document == mention.document for m in t.mentions)]
            cancer = cancer_at(mention.day, here or sided, know, mention.site) or next(iter(sided), None)
        if cancer and any(key in FINDINGS or key.startswith("marker:") for key in mention.attributes):
            cancer.echo(mention)
        else:
            left.append(mention)
    return left


def claims_about(cancer: Thread) -> dict[str, list[Mention]]:
    """For each finding, the mentions that give it, in the order in which they were written."""
    claims: dict[str, list[Mention]] = {}
    told = [*cancer.mentions, *(m for m in cancer.echoes if m.kind == "assessment" and m.status == "occurred")]
    if "in situ" not in cancer.classes:
        told = [mention for mention in told if not _about_in_situ(mention)]
    for mention in sorted(told, key=lambda each: (found_on(each), each.kind != "assessment")):
        for key in mention.attributes:
            if key in FINDINGS or key.startswith("marker:"):
                claims.setdefault(key, []).append(mention)
    return {key: [m for m in each if not m.said.derived] or each for key, each in sorted(claims.items())}


def _about_in_situ(mention: Mention) -> bool:
    """The grade and size of the in situ disease beside an invasive cancer are not the cancer's."""
    subjects = [mention, *(other for link, other in mention.targets if link.type == "describes")]
    measured = mention.attributes.keys() & {"grade", "size"} and not mention.attributes.keys() & {
        "stage",
        "tnm",
        "nodes",
    }
    return mention.written and bool(measured) and any("in situ" in subject.classes for subject in subjects)


def found_on(mention: Mention) -> int:
    """The day on which a finding was made or, in prose, told."""
    return mention.said_on if mention.written or not mention.dated else mention.last


def stage_group(value: str) -> tuple[str, str]:
    """("II", "B") for both "2b" and "IIB"."""
    match = _GROUP.fullmatch(value.strip())
    return (_ROMAN.get(match[1], match[1].upper()), match[2].upper()) if match else (value, "")


def stages_agree(one: str, other: str) -> bool:
    (number, letter), (other_number, other_letter) = stage_group(one), stage_group(other)
    return number == other_number and (letter.startswith(other_letter) or other_letter.startswith(letter))


def categories(tnm: str) -> dict[str, tuple[str, str, str]]:
    """{"T": ("p", "2", "pT2"), ...}"""
    return {match[2]: (match[1], match[3], match[0]) for match in _CATEGORY.finditer(tnm)}


def stage_type(mention: Mention) -> str | None:
    prefixes = {prefix for prefix, _, _ in categories(mention.attributes.get("tnm", "")).values()}
    if any(prefix.startswith("y") for prefix in prefixes):
        return "after treatment"
    return mention.attributes.get("stage_type") or (
        "pathological" if "p" in prefixes else "clinical" if "c" in prefixes else None
    )


def settle_findings(cancer: Thread, relapses: Sequence[Thread], treatments: Sequence[Thread], know: Knowledge) -> None:
    """The findings at diagnosis: from the resection where there was one, and never from a relapse."""
    operated = min((thread.day for thread in treatments if "surgery" in thread.classes), default=0)
    if any(thread.start and thread.day <= operated for thread in relapses):
        operated = 0  # it was first operated on when it came back
    treated_first = any(
        thread.attributes.get("intent") == "neoadjuvant" or (thread.dated and thread.first < operated - 21)
        for thread in treatments
        if thread.classes & {"anticancer", "radiotherapy"}
    )
    relapse = min((thread for thread in relapses if thread.start), key=lambda thread: thread.day, default=None)
    relapsed = relapse.start.earliest.toordinal() if relapse and relapse.start else NEVER
    salvages = [t.day for t in treatments if "surgery" in t.classes and t.dated and t.day >= relapsed]
    for key in ("stage_type", *FINDINGS, *(key for key in cancer.attributes if key.startswith("marker:"))):
        cancer.attributes.pop(key, None)
    for key, claims in claims_about(cancer).items():
        late = [m for m in claims if relapse and found_on(m) >= relapsed and not (m.firm and m.last < relapsed)]
        late = [m for m in late if found_on(m) != NEVER or is_distant(m.attributes[key])]
        if key in ("nodes", "margins", "size"):  # what an operation for the relapse found is the relapse's
            salvaged = [m for m in late if any(0 <= found_on(m) - day <= 45 for day in salvages)]
            claims = [mention for mention in claims if mention not in salvaged]
            late = [mention for mention in late if mention not in salvaged]
        restaged = [m for m in late if key in ("stage", "tnm") and is_distant(m.attributes[key])]
        if relapse and restaged and not any(is_distant(m.attributes[key]) for m in claims if m not in late):
            known = [thread for thread in relapses if thread.start and thread.day <= found_on(restaged[0])]
            spread = [thread for thread in known if "metastasis" in thread.classes]
            cause = min(spread or known or [relapse], key=lambda thread: thread.day)
            cause.attributes.setdefault(key, restaged[0].attributes[key])
        early = [m for m in claims if m not in late] or [m for m in late if m not in restaged]
        if treated_first and key in ("stage", "tnm"):
            early = [mention for mention in early if found_on(mention) < operated] or early
            early = [mention for mention in early if stage_type(mention) != "pathological"] or early
        if not early:
            continue
        if key == "tnm":
            cancer.attributes[key] = _whole_tnm(early)
        elif key == "stage":
            _settle_stage(cancer, early)
        else:
            resected = [mention for mention in early if found_on(mention) >= operated]
            cancer.attributes[key] = _best(key, resected or early)
    cancer.attributes.pop("primary", None)
    if "lymph node" in cancer.attributes.get("site", "") and know.is_a(cancer.name, "lymphoma"):
        del cancer.attributes["site"]  # the node that was sampled is not where a lymphoma is
    if (organ := know.site(cancer.name)) and cancer.name.endswith("carcinoma"):
        cancer.attributes.setdefault("site", organ)
    named = [m.name for m in cancer.mentions if m.name != cancer.name and m.name.endswith("oma")]
    named = [name for name in named if name != "carcinoma" and not know.is_a(cancer.name, name)]
    if named and not cancer.name.endswith("oma"):
        cancer.attributes.setdefault("histology", named[0])


def is_distant(value: str) -> bool:
    return stage_group(value)[0] == "IV" or "M1" in value


def _best(key: str, claims: list[Mention]) -> str:
    values = [mention.attributes[key] for mention in claims]
    decided = [value for value in values if value not in ("equivocal", "pending", "unknown")] or values
    if key == "histology":
        return max((value for value in decided if decided[0] in value), key=len)
    return decided[0]  # the first to say it saw the report; later letters copy


def _settle_stage(cancer: Thread, claims: list[Mention]) -> None:
    # Neoadjuvant treatment lowers the pathological stage, so then the clinical one is the stage at diagnosis.
    before = [mention for mention in claims if stage_type(mention) != "after treatment"] or claims
    pathological = [mention for mention in before if stage_type(mention) == "pathological"]
    distant = [mention for mention in before if is_distant(mention.attributes["stage"])]
    distant = [mention for mention in distant if found_on(mention) - found_on(before[0]) <= 90]
    first = (distant or pathological or before)[0]
    agreeing = [mention for mention in before if stages_agree(mention.attributes["stage"], first.attributes["stage"])]
    fullest = max(agreeing, key=lambda mention: len(stage_group(mention.attributes["stage"])[1]))
    cancer.attributes["stage"] = fullest.attributes["stage"]
    for key in ("stage_type", "stage_system"):
        if value := fullest.attributes.get(key) or first.attributes.get(key):
            cancer.attributes[key] = value


def _whole_tnm(claims: list[Mention]) -> str:
    """T, N and M often come one by one. Pathological categories come first, unless treatment came before them."""
    before = [mention for mention in claims if stage_type(mention) != "after treatment"] or claims
    ranked = sorted(before, key=lambda mention: stage_type(mention) != "pathological")
    found: dict[str, str] = {}
    for mention in ranked:
        for letter, (_, value, text) in categories(mention.attributes["tnm"]).items():
            if letter not in found or (found[letter].endswith("X") and value != "X"):
                found[letter] = text
    return " ".join(found[letter] for letter in "TNM" if letter in found) or ranked[0].attributes["tnm"]
