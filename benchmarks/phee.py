"""Drug caused effect, on PHEE: python -m benchmarks.phee [--part train] [--stated] [--limit N] [--errors]

A labelled pair is one drug and one effect of an adverse event. It is found when a `caused` relation joins mentions
that overlap both, and a relation is right when it finds a pair. Rules were tuned on `train`; `dev` is held out.
"""

import argparse
from typing import Any

import orjson

from benchmarks.data import data_folder
from benchmarks.scores import f1
from extract.context import Context
from extract.notes.annotation import annotate

Spans = list[tuple[int, int]]


def _mentions(argument: dict[str, Any]) -> list[Spans]:
    pieces = zip(argument.get("start", ()), argument.get("text", ()), strict=True)
    return [[(at, at + len(words)) for at, words in zip(starts, texts, strict=True)] for starts, texts in pieces]


def _pairs(row: dict[str, Any]) -> list[tuple[Spans, Spans]]:
    events = [event for annotation in row["annotations"] for event in annotation["events"]]
    return [
        (drug, effect)
        for event in events
        if event["event_type"] == "Adverse_event" and not event.get("Negated", {}).get("value")
        for drug in _mentions(event.get("Treatment", {}).get("Drug", {}))
        for effect in _mentions(event.get("Effect", {}))
    ]


def _overlaps(mention: dict[str, Any], spans: Spans) -> bool:
    return any(mention["start"] < end and start < mention["end"] for start, end in spans)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=("dev", "train"), default="dev")
    parser.add_argument("--stated", action="store_true", help="leave out the inferred relations")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--errors", action="store_true", help="list the faults, for train only")
    options = parser.parse_args()
    lines = (data_folder() / f"text/phee/{options.part}.json").read_bytes().splitlines()[: options.limit]
    said = right = labelled = found = 0
    for row in map(orjson.loads, lines):
        read = annotate("sentence.txt", row["context"], Context("mdy"))
        mentions, pairs = read["mentions"], _pairs(row)
        ends = [
            (mentions[r["from"]], mentions[r["to"]])
            for r in read["relations"]
            if r["type"] == "caused" and (r["basis"] == "stated" or not options.stated)
        ]
        ends = [(cause, effect) for cause, effect in ends if cause["kind"] in ("drug", "intervention")]
        hits = [[_overlaps(cause, drug) and _overlaps(effect, harm) for drug, harm in pairs] for cause, effect in ends]
        good, got = sum(map(any, hits)), sum(map(any, zip(*hits, strict=True)))
        said, right, labelled, found = said + len(ends), right + good, labelled + len(pairs), found + got
        if options.errors and options.part == "train" and (good < len(ends) or got < len(pairs)):
            named = " ".join(f"[{m['kind'][0]}:{m['text']}]" for m in mentions)
            print(f"{good}/{len(ends)} right, {got}/{len(pairs)} found\t{row['context']}\t{named}")
    precision, recall = right / max(said, 1), found / max(labelled, 1)
    print(f"{options.part}: {len(lines)} sentences, {labelled} pairs")
    print(f"precision {precision:.3f}, recall {recall:.3f}, F1 {f1(precision, recall):.3f}")


if __name__ == "__main__":
    main()
