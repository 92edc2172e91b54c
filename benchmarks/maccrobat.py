"""Finding mentions in MACCROBAT: a span is right if it overlaps a labelled one of the same kind."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial

from benchmarks.data import data_folder
from extract.context import Context
from extract.notes.annotation import annotate
from extract.notes.tagger import corpus, tag_text
from extract.notes.tagger.features import KINDS

Finder = Callable[[corpus.Report], list[corpus.Span]]


def pipeline(report: corpus.Report, only_told: bool = False) -> list[corpus.Span]:
    mentions = annotate(report.name, report.text, Context())["mentions"]
    mentions = [one for one in mentions if one["kind"] in KINDS and (one["told"] or not only_told)]
    return [(one["start"], one["end"], one["kind"]) for one in mentions]


def tagger(report: corpus.Report) -> list[corpus.Span]:
    return [(start, end, kind) for start, end, kind, _ in tag_text(report.text)]


def show(title: str, finder: Finder, reports: Sequence[corpus.Report]) -> None:
    pairs = [(finder(report), report.spans) for report in reports]
    print(title)
    for name, kinds in (*((kind, (kind,)) for kind in KINDS), ("all", KINDS)):
        found = right = labelled = recalled = 0
        for ours, theirs in pairs:
            ours, theirs = ([span for span in spans if span[2] in kinds] for spans in (ours, theirs))
            found, right = found + len(ours), right + corpus.overlapping(ours, theirs)
            labelled, recalled = labelled + len(theirs), recalled + corpus.overlapping(theirs, ours)
        precision, recall = right / max(found, 1), recalled / max(labelled, 1)
        f1 = 2 * precision * recall / (precision + recall or 1)
        print(f"  {name:<14} precision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}  ({labelled} labelled)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--training", action="store_true", help="score the reports that the tagger learnt from")
    reports = corpus.maccrobat(data_folder() / "text" / "maccrobat", held_out=not parser.parse_args().training)
    show(f"The whole pipeline, on {len(reports)} reports", pipeline, reports)
    show("Only the mentions that become events", partial(pipeline, only_told=True), reports)
    show("The tagger alone", tagger, reports)


if __name__ == "__main__":
    main()
