"""A document's type, and which of its many dates is its own."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from chronicle.core.dates import DateOrder, PartialDate
from extract.letters.details import opening_date
from extract.letters.fields import Line, cells, role_of
from extract.times import find_dates
from extract.times.values import Calendar, Setting
from grammars.concepts import lexicon
from grammars.letters import letter_words, pattern

_DATE_ROLES = "seen done discharged dated appointment signed collected admitted started".split()
_OF_A_PROCEDURE = ("operation note", "radiology report", "endoscopy report", "procedure note")
_OF_A_SPECIMEN = ("histopathology report", "cytology report", "laboratory report")
_TYPING_DAYS = 60  # how long after a clinic its letter may be dated
_AFTER_A_DATE = re.compile(
    r"(?i)[\s,.)*]*(?:(?:at |t)?\d\d?:?\d\d\S*(?: ?[ap]m| hrs)?)?\s*(?:\Z|[(|\t]|- |  )|\s{2}|\s*\t"
)
_ITS_OWN = re.compile(rf"(?i)\b{pattern(letter_words().own_date)}\b")
_NOT_ITS_OWN = re.compile(rf"(?i)\b{pattern(letter_words().not_own_date)}\b")
_IN_THE_BODY = re.compile(r"(?i)\b(?:today,? \(?|(?<![\w,] )(?:i|we) (?:saw|reviewed|assessed|met)\b[^.\n]{0,70}? on )")
_SIGNED = re.compile(
    r"(?i)\b(?:signed|dictated|reported|authori[sz]ed|verified)(?: by)?\b[^"
    r"\n]{0,60}?(?=\d\d?[-/. ]\w|\d{4}-|[a-z]{3,9} \d\d?,)|^d: ?",
    re.M,
)
_RANGE_GOES_ON = re.compile(r" ?(?:[-–]|to) ?\d")
GREETING = re.compile(r"(?i)dear\b|to whom it may")


def readings(day: Calendar | None, order: DateOrder | None) -> tuple[PartialDate | None, PartialDate | None]:
    """A date, and its other reading if the order is open."""
    if day is None:
        return None, None
    other = day.resolve(Setting(None, "mdy")) if day.numeric and order is None else None
    return day.resolve(Setting(None, order or "dmy")), other


def header_lines(lines: Sequence[Line], last_detail: int) -> Sequence[Line]:
    """Up to the first running text after the patient's details, which a notice of confidentiality may precede."""
    start = last_detail if last_detail < 40 else 0
    return lines[: next((at for at in range(start, min(len(lines), 70)) if lines[at].prose), 70)]


@cache
def _types() -> dict[str, re.Pattern[str]]:
    types = letter_words().types.items()
    return {name: re.compile(rf"(?<![a-z]){pattern(titles)}(?![a-z])") for name, titles in types}


def titled(text: str) -> str | None:
    return next((name for name, title in _types().items() if title.search(text.lower())), None)


def type_of(head: Sequence[Line], text: str, name: str) -> str:
    titles = []
    for index, line in enumerate([line for line in head if line.text][:12]):
        label, colon, value = re.sub(r"\.{3,}", ":", line.text).partition(":")
        if (
            not colon
            and not GREETING.match(label)
            and (index < 4 or (len(label.split()) < 5 and "report" in label.lower()))
        ):
            titles.append(label)
        elif re.fullmatch(r"(?i)(?:\w+ type|type(?: of \w+)?|title|sample name|re|subject)", label):
            titles.append(value)
        elif re.fullmatch(r"(?i)exam(?:ination)?|study|modality", label) and titled(value) == "radiology report":
            titles.append("radiology")
    stem = re.sub(r"[-_]|(?<=[a-z])(?=[A-Z])", " ", name.rpartition("/")[2].rpartition(".")[0])
    found = titled("\n".join(titles))
    if not any(GREETING.match(line.text) for line in head):
        visit = "note" if any(line.has("seen") for line in head) else "document"
        return (found if found not in (None, "note") else titled(stem) or found) or visit
    # A department's letterhead does not make its letter a report.
    if found in ("discharge summary", "referral letter", "clinic letter"):
        return found
    if re.search(
        r"(?i)grateful if you (?:would|could) (?:see|assess)|thank you for seeing|(?:like|writing) to refer",
        text[:3000],
    ):
        return "referral letter"
    in_clinic = any(line.has("seen") for line in head) or re.search(r"(?i)\bclinic\b", text[:1500])
    return "clinic letter" if in_clinic else "letter"


def labelled_dates(head: Sequence[Line], patients: Collection[Calendar | None] = ()) -> dict[str, Calendar]:
    """The first date under each kind of label; "alone" is one with no label, and never one of `patients`."""
    found: dict[str, Calendar] = {}
    in_body = False
    for line in head:
        for field in line.fields:
            if field.role in _DATE_ROLES and (opening := opening_date(field.value)):
                # In a list of past events, "Discharged 2016" is history.
                if field.marked or (opening[0].day and not in_body):
                    found.setdefault(field.role, opening[0])
            elif (
                not in_body
                and line.text[:2] not in ("- ", "• ")
                and field.role not in ("birth", "other_date", "clinical", "relative")
            ):
                for day in (day for day in _alone(field.value, field.role) if day not in patients):
                    found.setdefault("alone", day)
        if not in_body and not line.has("clinical", "relative"):
            for role, day in (each for each in _cued(line.text) if each[1] not in patients):
                found.setdefault(role, day)
        in_body = in_body or bool(GREETING.match(line.text)) or role_of(line.text) == "clinical"
    return found


def _alone(value: str, role: str) -> Iterator[Calendar]:
    for index, cell in enumerate(cells(value)):
        for found in find_dates(cell):
            day, before, after = found.meaning, cell[: found.start], cell[found.end :]
            if not (isinstance(day, Calendar) and day.day and day.year is not None) or _NOT_ITS_OWN.search(before):
                continue
            is_title = (
                len(before.split()) <= 6
                and ":" not in before
                and (before.rstrip().endswith((",", "-", "–", "(")) or titled(before))
            )
            timed = re.match(r",? ?(?:at )?\d\d?:?\d\d\b", after)
            stands = (
                not before.strip("*# ")
                or is_title
                or re.fullmatch(r"(?i)(?:mon|tue|wed|thu|fri|sat|sun)(?:\w*day|s|rs?)?\.?,? (?:the )?", before)
            ) and (role == "" or index)
            if (stands and _AFTER_A_DATE.match(after) and not _RANGE_GOES_ON.match(after)) or (
                timed and role in ("number", "patient", "name", "nhs")
            ):
                yield day


def _cued(text: str) -> Iterator[tuple[str, Calendar]]:
    """Dates under labels of a hospital's own making: "cued" after such as "Home visit", and else "any"."""
    last = 0
    for found in find_dates(text):
        day, before = found.meaning, re.split(r"\s{2,}(?=\w)|[|;]", text[last : found.start].rstrip(" :.\t"))[-1]
        opens = not last and before in ("[", "(")
        last = found.end
        if not (isinstance(day, Calendar) and day.day and day.year is not None) or _NOT_ITS_OWN.search(before):
            continue
        if (role_of(before) and before.strip() != "to") or _RANGE_GOES_ON.match(text, last):
            continue
        if (
            opens
            or re.fullmatch(r"(?i)(?:mon|tue|wed|thu|fri|sat|sun)(?:\w*day|s|rs?)?,?", before)
            or _ITS_OWN.search(before)
        ):
            yield "cued", day
        elif len(before.split()) <= 3 and not any(map(lexicon().find, re.findall(r"[\w-]+", before + text[last:]))):
            yield "any", day  # unless it dates something clinical, as in "Mastectomy 20/04/2021"


def _days_between(first: Calendar, second: Calendar) -> list[int]:
    pairs = ((readings(first, order)[0], readings(second, order)[0]) for order in ("dmy", "mdy"))
    return [(late.earliest - early.earliest).days for early, late in pairs if early and late]


def is_long_before(first: Calendar, second: Calendar, days: int) -> bool:
    # A short year that seems to lie ahead is last century's.
    return all(gap > days or (gap < -days and (first.year or 0) < 100) for gap in _days_between(first, second))


def own_date(dates: dict[str, Calendar], type: str) -> Calendar | None:
    """The day that its "today" means."""
    written = dates.get("dated") or dates.get("alone") or dates.get("signed")
    if type in _OF_A_SPECIMEN:
        preferred = ["dated", "signed"]
    elif type == "discharge summary":
        preferred = ["discharged"]
    else:
        preferred = ["done", "seen"] if type in _OF_A_PROCEDURE else ["seen", *["appointment"] * bool(written)]
        preferred += ["discharged"] if "admitted" in dates and "letter" not in type else []
    for role in preferred:
        gaps = _days_between(dates[role], written) if role in dates and written else [0]
        if role in dates and any(gap >= 0 and (gap <= _TYPING_DAYS or role == "seen") for gap in gaps):
            return dates[role]
    # A letter's "Date of surgery" is history; a report's is the best that it has.
    weaker = (
        ("appointment", "discharged")
        if "letter" in type
        else ("done", "discharged", "collected", "admitted", "appointment", "started")
    )
    return written or next((dates[role] for role in ("seen", "cued", *weaker, "any") if role in dates), None)


def _opens_a_list(line: Line) -> bool:
    """Dates under "History:" are past events; those under "Regimen: FEC" are a log's own entries."""
    return role_of(line.text) == "clinical" or any(
        field.role == "clinical" and not field.value for field in line.fields
    )


def fallback_date(lines: Sequence[Line], text: str, name: str) -> Calendar | None:
    """From the signature, the first sentence, a dated first entry or, last of all, the file's name."""
    tail = text[-600:]
    places = [tail[found.end() :] for found in _SIGNED.finditer(tail)]
    places += [field.value for line in lines[-12:] for field in line.fields[:1] if field.label == "date"]
    places += [text[found.end() :][:80] for found in _IN_THE_BODY.finditer(text, 0, 1500)]
    first = next((line for line in lines[:12] if line.prose or line.text[:1].isdigit() or _opens_a_list(line)), None)
    entry = next((line for line in lines[:12] if re.match(r"#?\d\d?[.)]? +\d", line.text)), None)
    places += [first.text] if first else []
    places += [entry.text.split(maxsplit=1)[1]] if entry else []
    stem = name.rpartition("/")[2].rpartition(".")[0]
    stem = re.sub(r"(?<!\d)(\d{1,4})[_ ](\d\d)[_ ](\d{2,4})(?!\d)", r"\1-\2-\3", stem).replace("_", " ")
    if not re.search(r"(?i)dob|born|scan(?:ned)? ?\d|export|print", stem):
        places += [
            stem[found.start() :] for found in re.finditer(r"(?i)(?<![\d.])(?<!\d-)\d|\b[a-z]{3,9}(?=[- ]\d)", stem)
        ]
    return next((opening[0] for place in places if (opening := opening_date(place)) and opening[0].day), None)
