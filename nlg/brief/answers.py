"""The ten questions that a clinician asks before meeting a patient with cancer, and their answers."""

from collections.abc import Callable, Iterable, Sequence

from chronicle.core.event import Event
from chronicle.core.report import Sentence
from grammars.concepts import lexicon
from nlg.brief.wording import NOT_RECORDED, dated, names, sentence, treatments
from nlg.features import is_a
from nlg.realise import dates
from nlg.realise.phrases import MODEL_MARK, everyday, listed, noun_phrase, stage
from nlg.select.course import Course
from nlg.select.landmarks import complained, latest_complaints

MOST_COURSES = 8
_ONLY_ORDERED = " (prescribed; delivery is not recorded)"


def _presenting_complaint(course: Course) -> Sentence:
    if complaints := course.presenting():
        return sentence(dated(complaints, by_month=True), complaints)
    if tests := course.screening():
        return sentence(f"No complaint is recorded; found at screening, by {dated(tests, by_month=True)}", tests)
    if symptoms := course.forerunners():
        return sentence(
            f"None is stated; symptoms shortly before the diagnosis: {dated(symptoms, by_month=True)}", symptoms
        )
    return NOT_RECORDED


def _stage(course: Course, cancer: Event) -> tuple[str, list[Event]]:
    attributes, spread = cancer.attributes, course.spread_at_diagnosis(cancer)
    group = stage(cancer) if "stage" in attributes else ""
    tnm = attributes.get("tnm", "")
    words = f"{group} ({tnm})" if group and tnm else group or tnm
    if tnm.startswith("y"):
        words += ", staged after the first treatment"
    if words and "gleason" in attributes:
        words += f"; Gleason {attributes['gleason']}"
    if spread:
        when = "when it was first recorded" if dates.is_bound(cancer.start) else "at diagnosis"
        words = f"{words or 'no stage is recorded'}; {names(spread)} {when}"
    return words, [cancer, *spread] if words else []


def _stage_at_diagnosis(course: Course) -> Sentence:
    staged = [(cancer, *_stage(course, cancer)) for cancer in course.cancers]
    parts = [
        f"{everyday(cancer)}: {words.replace(';', ',')}" if len(staged) > 1 else words
        for cancer, words, _ in staged
        if words
    ]
    return sentence("; ".join(parts), [event for _, _, events in staged for event in events])


def _surgery(course: Course) -> Sentence:
    return sentence(dated(course.operations()), course.operations())


def _chemotherapy_dates(course: Course) -> Sentence:
    return chemotherapy(course, by_month=False)


def chemotherapy(course: Course, by_month: bool) -> Sentence:
    courses = course.chemotherapy()
    parts, told = [], [event for run in courses for event in run]
    for run in courses[:MOST_COURSES]:
        words = treatments(run, course.chronicle, by_month, amounts=True)
        # "Chemoradiotherapy" does not say which drugs, as the name of a regimen does.
        vague = [whole for whole in run if not is_a(whole, "regimen")]
        drugs = course.drugs_of(vague)
        verb = " prescribed" if all(drug.status == "ordered" for drug in drugs) else ""
        ends = [whole.end for whole in run if whole.end]
        is_shorter = any(d.end and d.status == "occurred" and d.end.before(end) for d in drugs for end in ends)
        named = treatments(drugs, course.chronicle, by_month) if is_shorter else f"{names(drugs)}{verb}"
        parts.append(f"{words}, with {named}" if drugs else words)
        told += drugs
    if later := courses[MOST_COURSES:]:
        last = later[-1][0]
        parts.append(f"{len(later)} more, the last {dates.period(last.start, last.end)}")
    return sentence("; ".join(parts), told)


def _first_regimen(course: Course) -> Sentence:
    first = next(iter(course.chemotherapy()), [])
    # Antibodies that began with it are part of the regimen as a clinician names it.
    beside = [
        e for e in course.other_treatments() if e.kind == "drug" and first and e.start and e.start == first[0].start
    ]
    parts = course.drugs_of(first)
    within = {part.id for whole in first for part in course.chronicle.sources(whole, "part_of")}
    beside = [event for event in beside if event.id not in within]
    words = names([*first, *beside])
    if parts and not any(is_a(whole, "regimen") for whole in first):
        return sentence(
            f"{words} with {names(parts)}{_ONLY_ORDERED if all(p.status == 'ordered' for p in parts) else ''}",
            [*first, *beside, *parts],
        )
    if first and all(is_a(event, "generic") for event in first):
        words += "; the regimen is not named"
    elif len(first) == 1 and (concept := lexicon().get(first[0].name)) and concept.parts:
        drugs = [drug for drug in concept.parts if drug not in words]
        words += f" ({listed(drugs)})" if drugs and not beside else ""
    if first and all(event.status == "ordered" for event in first):
        words += _ONLY_ORDERED
    return sentence(words, [*first, *beside, *parts])


def _hormonal_therapy(course: Course) -> Sentence:
    given = course.endocrine()
    return sentence(treatments(given, course.chronicle), given)


def _when(run: Sequence[Event]) -> str:
    starts = [event.start for event in run if event.start]
    first = min(starts, key=lambda start: (start.basis == "by", start.precision == "year", start.middle), default=None)
    mark = f" {MODEL_MARK}" if all(event.derived for event in run) else ""
    if first is None:
        return f"a relapse is recorded, without a date{mark}"
    return dates.span(first) + mark


def _relapse_date(course: Course) -> Sentence:
    runs = course.relapses
    first, *later = [_when(run) for run in runs] or [""]
    again = f"; further relapse or progression: {listed(list(dict.fromkeys(later)))}" if later else ""
    return sentence(first + again, [event for run in runs for event in run])


def _placed(events: Iterable[Event]) -> list[Event]:
    """Those that say where, by their site or by their name ("local recurrence")."""
    placed = [e for e in events if "site" in e.attributes or not (is_a(e, "generic") or _placeless(e.name))]
    sites = {event.attributes.get("site") for event in placed if not is_a(event, "generic")}
    return [event for event in placed if not is_a(event, "generic") or event.attributes["site"] not in sites]


def _placeless(name: str) -> bool:
    concept = lexicon().get(name)
    vague = concept is None or concept.site is None
    return vague and not any(word in name for word in ("local", "biochemical", "regional", "nodal", " metastas"))


def _relapse_site(course: Course) -> Sentence:
    runs = [placed for run in course.relapses if (placed := _placed(run))]
    return sentence("; later, ".join(dict.fromkeys(names(run) for run in runs)), [e for run in runs for e in run])


def _last_complaint(course: Course) -> Sentence:
    complaints = list(latest_complaints(course.chronicle))
    seen = complained(complaints[0]) if complaints else None
    words = listed([noun_phrase(event, article=False, detail=True) for event in complaints])
    return sentence(f"{words}, recorded {dates.at(seen)}" if seen else words, complaints)


def _adverse_effects(course: Course) -> Sentence:
    given = [*course.cytotoxics, *course.drugs_of(course.cytotoxics)]
    irradiated = {e.id for e in course.effects(t for t in course.other_treatments() if is_a(t, "radiotherapy"))}
    drugs = {e.id for e in course.effects(t for t in given if not is_a(t, "radiotherapy"))}
    # Chemoradiotherapy inherits what its radiotherapy caused, which is no effect of its drugs.
    stated = [event for event in course.effects(given) if event.id in drugs or event.id not in irradiated]
    told = {event.name for event in stated}
    alongside = [e for e in course.effects(given, stated=False) if e.name not in told and e.id not in irradiated]
    hedge = f"{'also ' if stated else ''}noted during chemotherapy, with no cause stated: {names(alongside)}"
    return sentence("; ".join(filter(None, (names(stated), hedge if alongside else ""))), [*stated, *alongside])


QUESTIONS: dict[str, tuple[str, Callable[[Course], Sentence]]] = {
    "presenting_complaint": ("Presenting complaint", _presenting_complaint),
    "stage_at_diagnosis": ("Stage at diagnosis", _stage_at_diagnosis),
    "surgery": ("Surgery", _surgery),
    "chemotherapy_dates": ("Chemotherapy dates", _chemotherapy_dates),
    "first_regimen": ("First regimen", _first_regimen),
    "hormonal_therapy": ("Hormonal therapy", _hormonal_therapy),
    "relapse_date": ("Date of relapse", _relapse_date),
    "relapse_site": ("Site of relapse", _relapse_site),
    "last_complaint": ("Last complaint", _last_complaint),
    "chemotherapy_adverse_effects": ("Effects of chemotherapy", _adverse_effects),
}
