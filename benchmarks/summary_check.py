"""How many planted errors the summariser's check stops, how many true sentences it passes, and how it meets people.

True sentences are those of the MTS-Dialog machine summaries that people scored as wholly factual. The check was tuned
on the even-numbered dialogues and the first six ACI-Bench validation visits, and the others are reported.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from statistics import correlation, fmean

from benchmarks.data import data_folder
from neural.check.entailment import Entails, entails
from neural.check.verdicts import Checker, Claim
from neural.conversation.transcript import passages_of
from neural.conversation.visit_pairs import note_lines
from neural.evaluation.planted import planted
from neural.training.pairs import read_rows
from neural.words import numbers, sentences

TUNING_VISITS = 6


class Tally:
    def __init__(self, show: bool) -> None:
        self.right: Counter[str] = Counter()
        self.all: Counter[str] = Counter()
        self._show = show

    def add(self, checker: Checker, true: list[Claim]) -> None:
        """Errors are planted only in sentences that pass, so that the error is what stops them."""
        said = numbers(" ".join(passage.text for passage in checker.passages))
        for claim, verdict in zip(true, checker.check(true), strict=True):
            kind = "true sentences" if len(claim.text.split()) > 2 else "true fragments of one or two words"
            self._count(f"{kind} passed", not verdict.why, checker, claim, verdict.evidence, verdict.why)
            # People scored against the reference summary, so some "true" sentences give ages that nobody said.
            if kind == "true sentences" and numbers(claim.text) <= said:
                self._count("true sentences with no unspoken number passed", not verdict.why, checker, claim, (), "")
            for kind, text in () if verdict.why else planted(claim.text):
                false = Claim(text, heading=claim.heading)
                (found,) = checker.check([false])
                self._count(f"{kind} errors stopped", bool(found.why), checker, false, found.evidence, kind)

    def _count(
        self, name: str, right: bool, checker: Checker, claim: Claim, cited: tuple[int, ...], why: object
    ) -> None:
        self.all[name] += 1
        self.right[name] += right
        if self._show and not right and why and "fragment" not in name:
            print(f"[{why}] {claim.text}\n    {' | '.join(checker.passages[n].text for n in cited)[:420]}")

    def lines(self) -> Iterator[str]:
        errors = [name for name in self.all if "errors" in name]
        rows = [(name, self.right[name], self.all[name]) for name in sorted(self.all)]
        rows.append(("all errors stopped", sum(self.right[n] for n in errors), sum(self.all[n] for n in errors)))
        return (f"  {name}: {right}/{count} = {right / count:.3f}" for name, right, count in rows)


def mts_dialog(tuning: bool, show: bool, entailment: Entails = entails) -> None:
    folder = data_folder() / "text/mts-dialog/correlation-study"
    summaries = read_rows(folder / "MTS-Dialog-Automatic-Summaries-ValidationSet.csv")
    scores = read_rows(folder / "MTS-Dialog-Manual-Scores4CorrelationStudy.csv")
    tally, seen, judged = Tally(show), set(), []
    for row, score in zip(summaries, scores, strict=True):
        claims = [Claim(text) for text in sentences(row["automatic summary"])]
        if (int(row["id"]) % 2 == 0) != tuning or not claims:
            continue
        checker = Checker(passages_of("", row["dialogue"]), entailment)
        precision, invented = float(score["factualprecision"]), float(score["hallucinationrate"])
        judged.append((fmean(not verdict.why for verdict in checker.check(claims)), precision, invented))
        if precision == 1 and not invented:
            tally.add(checker, [claim for claim in claims if (row["dialogue"], claim) not in seen])
            seen |= {(row["dialogue"], claim) for claim in claims}
    passed, precisions, inventions = zip(*judged, strict=True)
    flagged = [share < 1 for share, _, invented in judged if invented]
    print("MTS-Dialog", *tally.lines(), sep="\n")
    print(f"  Pearson r over {len(judged)} summaries, of the share passed with people's scores:")
    print(f"    factual precision {correlation(passed, precisions):.2f}")
    print(f"    hallucination rate {correlation(passed, inventions):.2f}")
    print(f"  summaries with a hallucination in which something is withheld: {sum(flagged)}/{len(flagged)}")


def aci_bench(tuning: bool, show: bool, entailment: Entails = entails) -> None:
    visits = read_rows(data_folder() / "text/aci-bench/valid.csv")
    tally = Tally(show)
    for visit in visits[:TUNING_VISITS] if tuning else visits[TUNING_VISITS:]:
        claims = [Claim(text, heading=heading) for heading, text in note_lines(visit["note"])]
        tally.add(Checker(passages_of("", visit["dialogue"]), entailment), claims)
    print("ACI-Bench reference notes, which also say things that nobody said aloud", *tally.lines(), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the tuning part, and show its mistakes")
    tuning = parser.parse_args().tuning
    mts_dialog(tuning, tuning)
    aci_bench(tuning, tuning)
