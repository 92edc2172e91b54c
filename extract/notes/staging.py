"""What a sentence says of a tumour (stage, grade, markers, nodes, margins, size), and performance status."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extract.notes.model import Note, Sentence, phrase
from extract.notes.numerals import number

_ROMAN = {"1": "I", "2": "II", "3": "III", "4": "IV"}
_ARABIC = {roman.lower(): arabic for arabic, roman in _ROMAN.items()}
_TNM_PART = re.compile(r"(y?[cpr]?)([tnm])\s?(is|[0-4xoa])((?:mi|[a-d])?\d?)(?![a-b])")
_ACRONYMS = ("figo", "iss", "r-iss", "bclc", "inss", "inrgss", "enets", "ensat", "rmh")
_MARKER_NAMES = {
    "oestrogen": "ER",
    "estrogen": "ER",
    "progesterone": "PR",
    "pgr": "PR",
    "her": "HER2",
    "c-erb": "HER2",
    "erbb": "HER2",
    "hormone": "HR",
    "ki": "Ki-67",
    "pd": "PD-L1",
    "p16": "p16",
    "p53": "p53",
    "k-ras": "KRAS",
    "1p": "1p/19q",
}


@dataclass(slots=True)
class Fact:
    start: int
    end: int
    type: str  # the class of the assessment that it would make
    attributes: dict[str, str]


def tumour_facts(note: Note, sentence: Sentence) -> list[Fact]:
    low = note.low[sentence.start : sentence.end]
    found: list[Fact] = []
    for hint, finder in _FINDERS:
        if hint.search(low):
            for fact in finder(low):
                fact.start += sentence.start
                fact.end += sentence.start
                if not any(fact.start < other.end and other.start < fact.end for other in found):
                    found.append(fact)
    return sorted(found, key=lambda fact: fact.start)


def _tnm(low: str) -> Iterator[Fact]:
    for match in phrase("tnm").pattern.finditer(low):
        parts = _TNM_PART.findall(re.sub(r"\((?:sn|m|f|i[+-]|\d+/\d+)\)", " ", match[0]))
        value = " ".join(
            f"{prefix}{axis.upper()}{level.replace('o', '0').replace('x', 'X')}{rest}"
            for prefix, axis, level, rest in parts
        )
        kind = {"p": "pathological", "c": "clinical"}.get(parts[0][0][-1:]) if parts else None
        if not kind and (said := re.search(r"(clinical|patholog)\w*(?: stag\w+)?:? \Z", low[: match.start()][-30:])):
            kind = "clinical" if said[1] == "clinical" else "pathological"
        # "CT2" after a name is a doctor's grade.
        if value and not (re.fullmatch(r"ct[1-3]", match[0]) and low.count(" ") < 4 and not low.startswith("ct")):
            yield Fact(*match.span(), "stage", {"tnm": value} | ({"stage_type": kind} if kind else {}))


def _stage(low: str) -> Iterator[Fact]:
    if (match := phrase("bare_stage").starts(low)) and re.match(r" \((?:y?[cp])?t\d", low[match.end() :]):
        yield Fact(*match.span(), "stage", {"stage": match[0].upper()})
    for match in phrase("stage").pattern.finditer(low):
        if phrase("other_staging").within(low[max(0, match.start() - 30) : match.end() + 30]):
            continue
        words, attributes = match[0], {}
        if match["group"]:
            level = match["group"]
            level = str(number(level)) if level in ("one", "two", "three", "four") else level
            sub = re.sub(r"(?<=\d)\D+", lambda part: part[0].lower(), (match["sub"] or "").strip(" -").upper())
            attributes["stage"] = _ROMAN.get(level, level.upper()) + sub
        else:
            attributes["stage"] = (match["letter"] or "").upper() or match["extent"]
        if (system := phrase("stage_system").within(words)) and system[0] not in ("ajcc", "uicc"):
            named = system[0].upper() if system[0] in _ACRONYMS else system[0].title()
            attributes["stage_system"] = "Dukes" if "duke" in words else named
        if kind := re.match(r"clinical|patholog", words):
            attributes["stage_type"] = "clinical" if kind[0] == "clinical" else "pathological"
        yield Fact(*match.span(), "stage", attributes)


def _unlabelled_stage(low: str) -> Iterator[Fact]:
    """With no word "stage": "cT3 N1 M0 (IIIB)", "IIB carcinoma of the cervix"."""
    for tnm in phrase("tnm").pattern.finditer(low):
        if match := phrase("stage_beside_tnm").pattern.match(low, tnm.end()):
            yield Fact(*match.span("group"), "stage", {"stage": match["group"].upper()})
    if phrase("cancer_word").within(low) and not phrase("other_numeral").within(low):
        for match in phrase("stage_unlabelled").pattern.finditer(low):
            yield Fact(*match.span(), "stage", {"stage": match[0].upper()})


def _grade(low: str) -> Iterator[Fact]:
    for match in phrase("gleason").pattern.finditer(low):
        value = f"{match['first']}+{match['second']}" if match["first"] else match["sum"]
        yield Fact(*match.span(), "grade", {"gleason": value})
    for match in phrase("grade").pattern.finditer(low):
        level = match["level"] or match["short"]
        grouped = "group" in match[0] or ("isup" in match[0] and re.search("prostat|gleason", low))
        key = "grade_group" if grouped else "grade"
        yield Fact(*match.span(), "grade", {key: _ARABIC.get(level, level)})
    for match in phrase("differentiation").pattern.finditer(low):
        yield Fact(*match.span(), "grade", {"differentiation": match[0].replace("-", " ")})


def _markers(low: str) -> Iterator[Fact]:
    for match in phrase("triple_negative").pattern.finditer(low):
        yield Fact(*match.span(), "marker", {f"marker:{name}": "negative" for name in ("ER", "PR", "HER2")})
    for value in ("proficient", "deficient"):
        for match in phrase(f"mmr_{value}").pattern.finditer(low):
            if not phrase("denial").ends(low, match.start()):
                yield Fact(*match.span(), "marker", {"marker:MMR": value})
    for match in phrase("allred").pattern.finditer(low):
        value = "positive" if match["score"] >= "3" else "negative"
        yield Fact(*match.span(), "marker", {f"marker:{match['name'].upper()}": value})
    for match in phrase("markers").pattern.finditer(low):
        names = [_marker(one[0]) for one in phrase("marker").pattern.finditer(match[0])]
        result = phrase("marker_result").pattern.match(low, match.end())
        lead = phrase("marker_lead").ends(low, match.start())
        if lead and (not result or re.search("mutation|rearrangement|fusion|amplification|expression", result[0])):
            words = lead[0] + (result[0] if result else "")
        elif result:
            words = result[0]
        else:
            continue
        if phrase("marker_pending").within(low[max(0, match.start() - 30) : (result or match).end() + 25]):
            continue
        if status := _marker_value(names, words):
            end = result.end() if result else match.end()
            yield Fact(match.start(), end, "marker", {f"marker:{name}": status for name in names})


def _marker(words: str) -> str:
    return next((name for start, name in _MARKER_NAMES.items() if words.startswith(start)), words.upper())


def _marker_value(names: list[str], words: str) -> str | None:
    gene = bool(phrase("gene").whole(names[0].lower()))
    if "equivocal" in words or "borderline" in words:
        return "equivocal"
    if "unmethylated" in words or "methylated" in words:
        return "unmethylated" if re.search(r"unmethylated|not? ", words) else "methylated"
    if phrase("marker_negative").within(words) or re.search(r"-(?!\s*[\w(])", words):
        return "wild-type" if gene else "negative"
    figure = re.search(r"([<>≥]? ?\d+(?:\.\d)?) ?(%|\+|/8)?", words)
    if names[0] in ("Ki-67", "PD-L1") and figure and figure[2] == "%":
        return figure[1].replace(" ", "") + "%"
    if phrase("marker_positive").within(words) or re.search(r"(?<!\d)\+", words):
        return "mutated" if gene else "positive"
    if figure and names[0] == "HER2" and (figure[2] == "+" or figure[1].strip() == "0"):
        return {"3": "positive", "2": "equivocal"}.get(figure[1].strip(), "negative")
    if figure and names[0] in ("ER", "PR") and "<" not in figure[1]:
        score = float(figure[1].strip(">≥ "))
        if figure[2] == "%" or score <= 8:  # an Allred score is positive from 3
            return "positive" if score >= (1 if figure[2] == "%" else 3) else "negative"
    return None


def _nodes(low: str) -> Iterator[Fact]:
    for name in ("nodes_counted", "nodes_labelled", "nodes_bracketed"):
        for match in phrase(name).pattern.finditer(low):
            involved, examined = number(match["involved"]), number(match["examined"])
            if phrase("nodes_clear").starts(low, match.end()) and involved == examined:
                involved = 0
            if involved <= examined and not re.match(r"/\d", low[match.end() : match.end() + 2]):
                start = match.start("involved") - 1 if name == "nodes_bracketed" else match.start()
                yield Fact(start, match.end(), "tumour", {"nodes": f"{involved} of {examined}"})


def _margins(low: str) -> Iterator[Fact]:
    for value in ("clear", "involved"):
        for match in phrase(f"margins_{value}").pattern.finditer(low):
            if not phrase("margin_aim").ends(low, match.start()) and not phrase("form_question").starts(
                low, match.end()
            ):
                yield Fact(*match.span(), "tumour", {"margins": value})


def _size(low: str) -> Iterator[Fact]:
    for match in phrase("size").pattern.finditer(low):
        if phrase("specimen_before").ends(low, match.start()) or phrase("specimen_after").starts(low, match.end()):
            continue
        if not phrase("distance_after").starts(low, match.end()) and not phrase("distance_before").ends(
            low, match.start()
        ):
            figures = " x ".join(re.findall(r"\d+(?:[.,]\d+)?", match[0])).replace(",", ".")
            yield Fact(*match.span(), "size", {"size": f"{figures} {match[0][-2:]}"})


def _performance(low: str) -> Iterator[Fact]:
    for match in phrase("performance").pattern.finditer(low):
        if match["karnofsky"]:
            value = f"Karnofsky {match['karnofsky']}%"
        else:
            score = "-".join(str(number(part)) for part in re.split(r" ?(?:-|to|/) ?", match["score"]))
            value = f"{'WHO' if 'who' in match[0] else 'ECOG'} {score}"
        yield Fact(*match.span(), "performance status", {"value": value})


# A cheap test first: most sentences hold none of these.
_FINDERS = (
    (re.compile(r"[tn] ?(?:[0-4x]|is\b|a\b)|m stage"), _tnm),
    (re.compile(r"^i|sta?g|figo|duke|iss\b|binet|bclc|\brai |arbor|lugano|masaoka|durie|inss|ensat|ajcc"), _stage),
    (re.compile(r"\b(?:iv|i{1,3})[abc]|\dm[01x]|m[01x]\w? ?[(=,]"), _unlabelled_stage),
    (re.compile(r"\bps|ecog|perform|kps|karnof|zubrod"), _performance),
    (re.compile(r"grad|\bgr? ?[0-5]\b|gleason|differentiated|isup"), _grade),
    (re.compile(r"nod|\bs?lns?\b"), _nodes),
    (re.compile(r"margin|\br[01]\b|completely"), _margins),
    (
        re.compile(
            r"\b[ep]g?r|recept|her|\bhr\b|ras|raf|egfr|alk|ros|brca|\bpd|\bki|mmr|ms[is]|repair|satell|idh|mgmt|p16|hpv|tripl|flt|npm|jak"
        ),
        _markers,
    ),
    (re.compile(r"\d[ -]?[cm]m\b"), _size),
)
