"""Results and their trends: "fell from 13.1 to 9.4 g/dL"."""

import re
from collections.abc import Mapping, Sequence

from chronicle.core.event import Event
from nlg.plan.trees import Message
from nlg.realise import dates
from nlg.realise.english import listed
from nlg.realise.phrases import measure, result

_REAL_CHANGE = 0.05  # a smaller one is not called a rise or a fall
_REAL_TURN = 0.5
_MOST_TURNS = 6
_SCORE = re.compile(r"\d+(?:\.\d+)?")
_SEVERITIES = {"mild": 1.0, "moderate": 2.0, "severe": 3.0}


def result_message(event: Event) -> Message | None:
    """A test's result or trend; None if it has no result."""
    readings = [o for o in event.occurrences if o.date and result(o.attributes)]
    if readings and "performance status" in event.classes:  # ECOG and Karnofsky run opposite ways
        scale = all(result(o.attributes).startswith("Karnofsky") for o in readings if o.date == readings[-1].date)
        readings = [o for o in readings if result(o.attributes).startswith("Karnofsky") == scale]
    if len(readings) < 2:
        words = result(readings[0].attributes if readings else event.attributes)
        date = readings[0].date if readings else event.start
        if not words or words.lower() in event.name.lower():
            return None
        return Message("happened", (event,), start=date or event.last_confirmed, facts={"result": words})
    first, last = readings[0], readings[-1]
    facts, mark = {"result": result(last.attributes)}, "steady"
    values = [_number(reading.attributes) for reading in readings]
    one_unit = len({reading.attributes.get("unit") for reading in readings}) == 1
    if (measure(first.attributes) or result(first.attributes)) != (measure(last.attributes) or facts["result"]):
        facts["earliest"] = measure(first.attributes, unit=not one_unit) or result(first.attributes)
        mark = "changed"
        if one_unit and values[0] is not None and values[-1] is not None and values[0] != values[-1]:
            mark = "rose" if values[-1] > values[0] else "fell"
            if abs(values[-1] - values[0]) < abs(values[0]) * _REAL_CHANGE:
                mark = "steady"
    numbers = [value for value in values if value is not None]
    if one_unit and len(numbers) == len(values):
        turns = _turns(numbers)
        if 2 < len(turns) <= _MOST_TURNS and "tumour marker" in event.classes:
            # "Fell from 36 to 14" would hide that it is now rising.
            told = (readings[place] for place in turns)
            words = listed(
                f"{measure(o.attributes, unit=o is first)} {dates.at(dates.to_month(o.date))}" for o in told if o.date
            )
            facts = {"result": facts["result"], "readings": words}
            return Message(
                "happened", (event,), (), first.date, last.date, (), facts, frozenset({"up and down", "trend"})
            )
        # The two ends alone would hide a nadir or a peak between them.
        low, high = sorted((numbers[0], numbers[-1]))
        extremes = [
            f"{word} {measure(reading.attributes, unit=False)} {dates.at(dates.to_month(reading.date))}"
            for word, value, beyond in (
                ("lowest", min(numbers), min(numbers) < low - abs(low) * 0.15),
                ("highest", max(numbers), max(numbers) > high + abs(high) * 0.15),
            )
            if beyond and (reading := readings[numbers.index(value)]) and reading.date
        ]
        if extremes:
            facts["extreme"] = f"({', '.join(extremes)})"
    if mark == "steady" and len({result(reading.attributes) for reading in readings}) > 1:
        return Message("happened", (event,), start=last.date, facts=facts, marks=frozenset({"latest"}))
    return Message("happened", (event,), (), first.date, last.date, (), facts, frozenset({mark, "trend"}))


def _turns(values: Sequence[float]) -> list[int]:
    """The places of the first value, of each peak and trough, and of the last."""
    turns, rising = [0], None
    for place, value in enumerate(values):
        before = values[turns[-1]]
        if rising is not None and (value > before) == rising:
            turns[-1] = place
        elif abs(value - before) > min(abs(value), abs(before)) * _REAL_TURN:
            turns.append(place)
            rising = value > before
    return list(dict.fromkeys((*turns, len(values) - 1)))


def latest_result(event: Event) -> str:
    """The last reading of a test or score, on the scale that its trend is told in."""
    message = result_message(event)
    return message.facts["result"] if message else ""


def _number(attributes: Mapping[str, str]) -> float | None:
    try:
        return float(attributes.get("value", "").replace(",", ""))
    except ValueError:
        return None


def is_assessed(event: Event) -> bool:
    """Whether a problem's occurrences are assessments of one episode, not separate episodes."""
    return event.kind == "problem" and any(
        occurrence.attributes.keys() & {"severity", "score", "control"} for occurrence in event.occurrences
    )


def assessment_message(event: Event) -> Message | None:
    """How a symptom stood when it was last assessed."""
    if not is_assessed(event):
        control = event.attributes.get("control") if event.kind == "problem" else None
        if not control:
            return None
        seen = event.last_confirmed or event.start
        marks = frozenset({f"control {control}"})
        return Message(
            "assess", (event,), start=seen and seen.with_basis("by"), facts={"control": control}, marks=marks
        )
    graded = [o for o in event.occurrences if o.attributes.keys() & {"severity", "score", "control"}]
    last = graded[-1]
    scale = "score" if "score" in last.attributes else "severity"
    facts = {"level": last.attributes.get(scale, ""), "control": last.attributes.get("control", "")}
    earliest = next((o.attributes[scale] for o in graded if scale in o.attributes), "")
    before, after = _rank(earliest), _rank(facts["level"])
    if graded[0].date == last.date and "control" not in last.attributes:  # nothing says which came first
        return None
    if before is not None and after is not None and before != after:
        direction = "improved" if after < before else "worse"
        facts |= {"earliest": earliest, "control": direction}
    elif not facts["control"] and facts["level"] == earliest:
        return None
    date = last.date and last.date.with_basis("by")
    return Message("assess", (event,), start=date, facts=facts, marks=frozenset({f"control {facts['control']}"}))


def _rank(level: str) -> float | None:
    number = _SCORE.search(level)
    return float(number[0]) if number else _SEVERITIES.get(level)
