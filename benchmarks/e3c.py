"""Time expressions found and normalised in E3C's English case reports (Magnini et al., CLiC-it 2020; CC BY-NC).

The rules were tuned on the odd documents, in order of name, and the even ones are held out.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.data import data_folder
from chronicle.core.dates import PartialDate
from extract.times import TimeExpression, find
from extract.times.values import UNIT_DAYS, Offset

Gold = tuple[int, int, str, str]  # start, end, class, value

_LENGTH = re.compile(r"P(T?)([\d.]+)([YMWDH])")
_UNITS = {"Y": "year", "M": "month", "W": "week", "D": "day", "H": "hour"}
_TIMES = ("DATE", "TIME", "DURATION")  # the other classes are frequencies and words such as "postoperative"


def load(path: Path) -> tuple[str, PartialDate | None, list[Gold]]:
    elements = [(element.tag.rpartition("}")[2], element.attrib) for element in ElementTree.parse(path).getroot()]
    text = next(each["sofaString"] for _, each in elements if "sofaString" in each)
    written = next((PartialDate.parse(each.get("docTime")) for tag, each in elements if tag == "METADATA"), None)
    times = (each for tag, each in elements if tag == "TIMEX3")
    return (
        text,
        written,
        [(int(t["begin"]), int(t["end"]), t.get("timex3Class", ""), t.get("value", "")) for t in times],
    )


def has_value(gold: Gold) -> bool:
    return bool(PartialDate.parse(gold[3]) or _LENGTH.fullmatch(gold[3]))


def agrees(found: TimeExpression, day: PartialDate | None, value: str) -> bool:
    if length := _LENGTH.fullmatch(value):
        days = float(length[2]) * UNIT_DAYS[_UNITS[length[3]]]
        offset = found.meaning
        return isinstance(offset, Offset) and abs(offset.most * UNIT_DAYS[offset.unit] - days) <= 0.02 * days
    gold = PartialDate.parse(value)
    return bool(gold and day and (day.iso == gold.iso or (found.type == "relative" and day.overlaps(gold))))


def score(paths: list[Path], show: bool) -> dict[str, Counter[str]]:
    rows: dict[str, Counter[str]] = {name: Counter() for name in ("found", "normalised", "calendar dates")}
    for path in paths:
        text, written, labelled = load(path)
        left, previous = [gold for gold in labelled if gold[2] in _TIMES], written
        for gold in left:
            rows["found"]["gold"] += 1
            rows["normalised"]["gold"] += has_value(gold)
            rows["calendar dates"]["gold"] += _names_a_year(text, gold)
        for found in (each for each in find(text) if each.type != "age"):
            start, end = found.resolve(written, "dmy", previous=previous)
            previous = start if start and found.type != "duration" and found.reference != "event" else previous
            hits = [gold for gold in left if gold[0] < found.end and found.start < gold[1]][: 1 + bool(end)]
            left = [gold for gold in left if gold not in hits]
            for gold, day in zip(hits, (start, end), strict=False):
                right = agrees(found, day, gold[3])
                rows["found"].update(("said", "right"))
                rows["normalised"].update(said=has_value(gold), right=right)
                rows["calendar dates"].update(said=_names_a_year(text, gold), right=right and _names_a_year(text, gold))
                if show and has_value(gold) and not right:
                    print("wrong", repr(text[gold[0] : gold[1]]), gold[3], day and day.iso)
            if not hits:
                for name in ("found", "normalised", *["calendar dates"] * (found.type in ("date", "range"))):
                    rows[name]["said"] += 1
                if show:
                    print("extra", repr(text[max(0, found.start - 20) : found.end + 20]))
        for gold in left if show else ():
            print("missed", repr(text[gold[0] : gold[1]]))
    return rows


def _names_a_year(text: str, gold: Gold) -> bool:
    return bool(PartialDate.parse(gold[3]) and re.search(r"(?:19|20)\d\d|\d/\d\d?/\d", text[gold[0] : gold[1]]))


def main() -> None:
    paths = sorted((data_folder() / "text" / "e3c-en" / "annotation").glob("*.xml"))
    for half, chosen in (("tuning", paths[::2]), ("held out", paths[1::2])):
        for name, counts in score(chosen, "--errors" in sys.argv and half == "tuning").items():
            precision, recall = counts["right"] / counts["said"], counts["right"] / counts["gold"]
            f1 = 2 * precision * recall / (precision + recall)
            print(
                f"{half:9} {name:15} n={counts['gold']:<4} precision {precision:.2f}  recall {recall:.2f}  F1 {f1:.2f}"
            )


if __name__ == "__main__":
    main()
