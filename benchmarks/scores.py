"""Precision, recall and F1."""

from dataclasses import dataclass


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


@dataclass
class Score:
    right: int = 0
    said: int = 0
    labelled: int = 0

    def add(self, said: bool, labelled: bool) -> None:
        self.right += said and labelled
        self.said += said
        self.labelled += labelled

    def __str__(self) -> str:
        precision, recall = self.right / max(self.said, 1), self.right / max(self.labelled, 1)
        return f"precision {precision:.3f}, recall {recall:.3f}, F1 {f1(precision, recall):.3f}"
