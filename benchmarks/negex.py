"""Negation on the NegEx/ConText test kit: python -m benchmarks.negex [--part tuning] [--errors]

Each sentence is read as a whole note, in lower case so that the marked condition does not give its place away.
A condition is found when a mention overlaps it. Sentences are split into two parts by a hash of their words.
"""

import argparse
import csv
import zlib
from collections import Counter

from benchmarks.data import data_folder
from benchmarks.scores import Score
from extract.context import Context
from extract.notes.annotation import annotate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=("held-out", "tuning"), default="held-out")
    parser.add_argument("--errors", action="store_true", help="list the faults, for the tuning part only")
    options = parser.parse_args()
    with (data_folder() / "text/negex-context/rsAnnotations-1-120-random.txt").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    found, whole, counts = Score(), Score(), Counter[str]()
    for _, condition, sentence, negation, *_ in rows:
        text, condition = " ".join(sentence.lower().split()), " ".join(condition.lower().split())
        if (zlib.crc32(text.encode()) % 2 == 0) != (options.part == "tuning"):
            continue
        start = " ".join(sentence.split()).find(condition.upper())
        start = start if start >= 0 else text.find(condition)
        mentions = annotate("sentence.txt", text, Context("mdy"))["mentions"]
        over = [m for m in mentions if start >= 0 and m["start"] < start + len(condition) and start < m["end"]]
        said, negated = any(m["status"] in ("absent", "not_done") for m in over), negation == "Negated"
        counts.update(rows=1, found=bool(over))
        whole.add(said, negated)
        if over:
            found.add(said, negated)
        if options.errors and options.part == "tuning" and (said != negated or not over):
            print(f"{'wrong' if over else 'unfound'}\t{negation}\t{condition}\t{text}")
    print(f"{options.part}: {counts['rows']} conditions, {counts['found'] / counts['rows']:.1%} found")
    print(f"negation among those found: {found}")
    print(f"negation, counting one not found as affirmed: {whole}")


if __name__ == "__main__":
    main()
