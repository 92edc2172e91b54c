"""Doses, routes, frequencies, cycles and fractions, and the values of results."""

import re
from collections.abc import Iterator

from extract.notes.model import Mention, Note, Sentence, phrase
from extract.notes.numerals import number
from grammars import units
from grammars.concepts import lexicon

_ROUTES = ("oral", "intravenous", "subcutaneous", "intramuscular", "topical", "inhaled", "intrathecal", "intravesical")
_INTENTS = ("neoadjuvant", "adjuvant", "palliative", "radical", "curative", "definitive", "maintenance", "salvage")
_LINES = ("first", "second", "third", "fourth", "fifth")
_MOST_GRAY = 80  # in a course; "50 Gy x 25" is a total
_CYCLE_KEYS = ("cycle", "cycles", "cycles_planned")


def read_doses(note: Note, sentence: Sentence) -> None:
    radiation = (
        phrase("radiation_dose").pattern.search(note.low, sentence.start, sentence.end)
        if "gy" in note.low[sentence.start : sentence.end]
        else None
    )
    if radiation and not any(m.has("radiotherapy") for m in (*sentence.mentions, *sentence.subject)):
        _unnamed_radiotherapy(sentence, radiation)
    treatments = [mention for mention in sentence.mentions if mention.is_treatment]
    if sentence.subject and not treatments:
        for _, _, attributes in _facts(note.low, sentence.start, sentence.end):
            for mention in sentence.subject:
                mention.attributes = attributes | mention.attributes
    if not treatments:
        return
    low = note.low
    taken = [(m.start, m.end) for m in sentence.mentions] + sentence.blanks
    taken += [(time.start, time.end) for time in sentence.times]
    for start, end, attributes in _facts(low, sentence.start, sentence.end):
        if any(start < right and left < end for left, right in taken):
            continue
        if (
            "#" in low[start:end]
            and "fractions" in attributes
            and not any(m.has("radiotherapy") and (m.start < start or m.left - end <= 4) for m in treatments)
        ):
            continue  # "6# TCH" counts cycles
        taken.append((start, end))
        if attributes.keys() & set(_CYCLE_KEYS) and phrase("other_cycle").ends(low, start):
            continue
        if attributes.keys() & {"dose", "frequency"} and not attributes.get("dose", "").endswith("Gy"):
            step = phrase("dose_step").ends(low, start)
            if (step and step.start() >= sentence.start) or phrase("summed_after").starts(low, end):
                continue
        owner = _owner(low, start, end, attributes, treatments)
        if owner:
            sentence.blanks.append((start, end))
            for key, value in attributes.items():
                if key == "cycle" or (key == "dose" and phrase("new_dose").ends(low, start)):
                    owner.attributes[key] = value
                known = owner.attributes.get(key, value)
                if key == "frequency" and known != value and "as needed" in (known, value):
                    owner.attributes[key] = f"{value if known == 'as needed' else known} as needed"
                owner.attributes.setdefault(key, value)
    for mention in treatments:
        form = (
            phrase("drug_form").pattern.match(low, mention.right + 1, sentence.end) if mention.kind == "drug" else None
        )
        if form and not any(form.start() < right and left < form.end() for left, right in taken):
            sentence.blanks.append(form.span())
        if mention.kind == "drug" and (amount := phrase("tablets_of").ends(low, mention.left)):
            sentence.blanks += [amount.span()] * (amount.start() >= sentence.start)
        words = low[mention.left : mention.start if mention.has("surgery") else mention.end].replace(
            "neo-adj", "neoadj"
        )
        if (intent := next((one for one in _INTENTS if one in words or one in mention.words), None)) and not (
            intent == "radical" and mention.has("surgery")
        ):
            mention.attributes["intent"] = intent


def _unnamed_radiotherapy(sentence: Sentence, dose: re.Match[str]) -> None:
    """A dose in gray is radiotherapy, though the sentence does not say so."""
    if not any(m.left < dose.end() and dose.start() < m.right for m in sentence.mentions):
        concept = lexicon().concepts["radiotherapy"]
        attributes = _radiation(dose)
        sentence.mentions.append(Mention(*dose.span(), concept.kind, concept.name, concept.classes, attributes))
        sentence.mentions.sort(key=lambda mention: mention.start)


def _radiation(match: re.Match[str]) -> dict[str, str]:
    gray = float(match["amount"].replace(",", "")) / (100 if match["unit"].startswith(("c", "rad")) else 1)
    low = match.string
    each = phrase("fractions_of").ends(low, match.start()) or phrase("times_fractions").starts(low, match.end())
    if each and not match["count"] and gray * number(each["count"]) <= _MOST_GRAY:  # "7 Gy x 4" is 28 Gy
        return {"dose": f"{gray * number(each['count']):g} Gy", "fractions": str(number(each["count"]))}
    return {"dose": f"{gray:g} Gy"} | ({"fractions": match["count"]} if match["count"] else {})


def _facts(low: str, start: int, end: int) -> Iterator[tuple[int, int, dict[str, str]]]:
    def matches(name: str) -> Iterator[re.Match[str]]:
        return phrase(name).pattern.finditer(low, start, end)

    for match in matches("radiation_dose"):
        if not phrase("each_fraction").starts(low, match.end()):
            yield *match.span(), _radiation(match)
    for match in matches("fractions"):
        yield *match.span(), {"fractions": str(number(match["count"]))}
    for match in matches("dose"):
        amount = re.sub(r",(?=\d{3})", "", match["amount"] or "").replace(",", ".").replace(" ", "")
        amount = re.sub(r"(?<![\d])\.", "0.", re.sub(r"\.0+\b", "", amount))
        dose = f"AUC {match['auc']}" if match["auc"] else f"{amount} {_unit(match['unit'])}"
        yield *match.span(), {"dose": dose}
    for match in matches("cycle"):
        count, planned = match["count"] or match["ordinal"] or match["short"], match["of"] or match["total"]
        yield *match.span(), {"cycle": str(number(count))} | ({"cycles_planned": planned} if planned else {})
    for match in matches("cycles"):
        attributes = {"cycles": str(number(match["count"] or match["times"] or match["listed"]))}
        yield *match.span(), attributes | ({"cycles_planned": str(number(match["of"]))} if match["of"] else {})
    for match in matches("frequency"):
        name = units.frequency_name(match[0]) or units.frequency_name(match[0].replace(".", ""))
        yield *match.span(), {"frequency": name or match[0]}
    for match in matches("line"):
        yield *match.span(), {"line": f"{_LINES[number(match['ordinal']) - 1]}-line"}
    for match in matches("route"):
        yield *match.span(), {"route": next(name for name in _ROUTES if phrase(name).whole(match[0]))}


def _unit(written: str) -> str:
    mass, _, per = written.replace(" ", "").partition("/")
    mass = {"mcg": "micrograms", "ug": "micrograms", "µg": "micrograms", "μg": "micrograms", "ml": "mL"}.get(mass, mass)
    mass = {"u": "units", "iu": "units", "meq": "mEq", "gm": "g", "mgs": "mg", "milligrams": "mg"}.get(mass, mass)
    return mass + (f"/{re.sub(r'm.?2', 'm²', per)}" if per else "")


def _owner(low: str, start: int, end: int, attributes: dict[str, str], treatments: list[Mention]) -> Mention | None:
    if "fractions" in attributes or attributes.get("dose", "").endswith("Gy"):
        able, reach = [m for m in treatments if m.has("radiotherapy")], 250
    elif any(key in attributes for key in _CYCLE_KEYS):
        able, reach = [m for m in treatments if m.has("anticancer") and not m.has("surgery", "radiotherapy")], 70
        able = [m for m in able if not low.startswith(("-related", "-induced", " related", " induced"), m.end)]
    else:
        able, reach = [m for m in treatments if m.kind == "drug" or (m.has("anticancer") and "line" in attributes)], 50
    before = next((m for m in reversed(able) if m.end <= start), None)
    after = next((m for m in able if m.start >= end), None)
    if before and low.count(")", before.right, start) > low.count("(", before.right, start):
        opened = low.rfind("(", max(0, before.start - 120), before.start)  # "FOLFOX (oxaliplatin, 5-FU) x 12"
        outer = next((m for m in reversed(able) if 0 <= opened - m.right <= 1), None)
        if outer:
            return outer
    touching = before is not None and not low[before.right : start].strip(" (),:-") and "line" not in attributes
    if (
        after
        and (link := phrase("dose_link").whole(low[end : max(end, after.left)].strip())) is not None
        and (link[0] or not touching)
    ):
        return after
    if before and start - before.right <= reach:
        gap = low[before.right : start]
        crossed = any(m.start >= before.end and m.end <= start for m in treatments if m.kind != "drug")
        barred = phrase("cycle_barrier").within(gap) if reach == 70 else crossed or phrase("dose_barrier").within(gap)
        if reach == 250 or not barred:
            return before
    return after if after and reach > 50 and after.left - end <= reach else None


def read_results(note: Note, sentence: Sentence) -> None:
    for index, mention in enumerate(sentence.mentions):
        if mention.kind != "investigation":
            continue
        later = sentence.mentions[index + 1 : index + 2]
        limit = later[0].left if later else sentence.end
        rest = list(note.low[mention.right : max(mention.right, min(limit, mention.right + 90))])
        for time in sentence.times:
            for at in range(max(time.start - mention.right, 0), min(time.end - mention.right, len(rest))):
                rest[at] = "@"
        words = "".join(rest)
        measured = mention.has("lab", "vital", "tumour marker", "function") or mention.guessed
        result = phrase("result").pattern.match(words) if measured else None
        if result and not phrase("no_result").starts(words, result.end("value")):
            mention.attributes["value"] = re.sub(r",(?=\d{3})", "", result["value"]).replace(",", ".")
            if result["comparator"]:
                mention.attributes["comparator"] = "<" if result["comparator"][0] in "<≤lub" else ">"
            if result["unit"]:
                written = note.text[mention.right + result.start("unit") : mention.right + result.end("unit")]
                mention.attributes["unit"] = units.unit_name(written)
            sentence.blanks.append((mention.right + result.start("value"), mention.right + result.end()))
        for reading in ("normal", "high", "low", "abnormal"):
            said = phrase(f"reads_{reading}").pattern.match(words)
            if (said or phrase(reading).whole(note.low[mention.left : mention.start].strip())) and (
                measured or reading in ("normal", "abnormal")
            ):
                mention.attributes["interpretation"] = reading
                break
