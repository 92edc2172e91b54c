"""Trains the tagger: python -m extract.notes.tagger.training ../shared/data/text/maccrobat"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from extract.notes.tagger import corpus
from extract.notes.tagger.features import KINDS, TERM_KINDS, TOKEN, gazetteer
from extract.notes.tagger.network import REACH, WEIGHTS, Matrix, Tagger, hashed, softmax, windows

Integers = NDArray[np.int64]
# Learning to tell these apart as well sharpens the edges of the four kinds that are wanted.
_OTHER_LABELS = ("Biological_structure", "Lab_value", "Detailed_description", "History")
_WIDTH, _HIDDEN, _BATCH = 32, 48, 256
_RATE, _DROPOUT, _FEATURE_DROPOUT, _TERM_DROPOUT = 0.004, 0.3, 0.35, 0.15


def _labels(report: corpus.Report) -> list[int]:
    numbers = {label: KINDS.index(kind) + 1 for label, kind in corpus.KINDS.items()}
    numbers |= {label: len(KINDS) + 1 + number for number, label in enumerate(_OTHER_LABELS)}
    by_character = np.zeros(len(report.text), dtype=int)
    for start, end, label in sorted(report.labelled, key=lambda span: span[2] in corpus.KINDS):
        by_character[start:end] = numbers.get(label, 0)
    return [by_character[token.start()] for token in TOKEN.finditer(report.text)]


def _unwindowed(gradient: Matrix) -> Matrix:
    parts = np.hsplit(gradient, 2 * REACH + 1)
    padded = np.zeros((len(gradient) + 2 * REACH, parts[0].shape[1]), dtype=np.float32)
    for offset, part in enumerate(parts):
        padded[offset : offset + len(gradient)] += part
    return padded[REACH:-REACH]


def _gradients(
    weights: dict[str, Matrix], rows: Matrix, labels: Integers, random: np.random.Generator
) -> dict[str, Matrix]:
    """Of the cross-entropy, for each dense layer and for the input ("rows")."""

    def dropout(width: int) -> Matrix:
        return ((random.random((len(rows), width)) > _DROPOUT) / (1 - _DROPOUT)).astype(np.float32)

    kept_rows, kept_near = dropout(_WIDTH), dropout(_HIDDEN)
    first = windows(rows * kept_rows)
    near = np.maximum(first @ weights["near"] + weights["near_bias"], 0) * kept_near
    second = windows(near)
    added = np.maximum(second @ weights["far"] + weights["far_bias"], 0)
    error = softmax((near + added) @ weights["out"] + weights["out_bias"])
    error[np.arange(len(labels)), labels] -= 1
    at_far = error @ weights["out"].T
    at_added = at_far * (added > 0)
    at_near = (at_far + _unwindowed(at_added @ weights["far"].T)) * (near > 0) * kept_near
    found = {"rows": _unwindowed(at_near @ weights["near"].T) * kept_rows}
    for name, inputs, at in (("out", near + added, error), ("far", second, at_added), ("near", first, at_near)):
        found[name], found[f"{name}_bias"] = inputs.T @ at, at.sum(axis=0)
    return found


def _initial(features: int, random: np.random.Generator) -> dict[str, Matrix]:
    window, labels = 2 * REACH + 1, 1 + len(KINDS) + len(_OTHER_LABELS)
    weights = {"features": np.zeros((features, _WIDTH)), "terms": random.normal(0, 0.3, (len(TERM_KINDS) + 1, _WIDTH))}
    for name, inputs, outputs in (
        ("near", window * _WIDTH, _HIDDEN),
        ("far", window * _HIDDEN, _HIDDEN),
        ("out", _HIDDEN, labels),
    ):
        weights[name], weights[f"{name}_bias"] = random.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)
    return {name: values.astype(np.float32) for name, values in weights.items()}


def train(reports: Sequence[corpus.Report], passes: int = 12) -> Tagger:
    """RMSProp from a fixed seed. The weights kept are the mean of those after each pass of the second half."""
    random, known = np.random.default_rng(0), gazetteer("")
    words = [word for report in reports for word in TOKEN.findall(report.text)]
    labels = np.array([label for report in reports for label in _labels(report)])
    terms = np.array(known.terms(words))
    of_word = {word: hashed(known.features(word)) for word in set(words)}
    keys = np.unique([key for keys in of_word.values() for key in keys]).astype(np.uint32)
    features = np.full((len(words), max(map(len, of_word.values()))), -1)
    for index, word in enumerate(words):
        features[index, : len(of_word[word])] = np.searchsorted(keys, of_word[word])

    weights = _initial(len(keys), random)
    squares = {name: np.zeros_like(values) for name, values in weights.items()}
    mean = {name: np.zeros_like(values) for name, values in weights.items()}

    def step(name: str, gradient: Matrix, rows: Integers | slice = slice(None)) -> None:
        squares[name][rows] = 0.99 * squares[name][rows] + 0.01 * gradient**2
        weights[name][rows] -= _RATE * gradient / (np.sqrt(squares[name][rows]) + 0.05)

    def step_rows(name: str, chosen: Integers, gradient: Matrix) -> None:
        rows, places = np.unique(chosen, return_inverse=True)
        summed = np.zeros((len(rows), _WIDTH), dtype=np.float32)
        np.add.at(summed, places, gradient)
        step(name, summed, rows)

    for done in range(passes):
        for start in random.permutation(np.arange(-random.integers(_BATCH), len(words), _BATCH)):
            batch = slice(max(0, start), start + _BATCH)
            # Hiding features and terms teaches the network to find what it has never seen.
            shown = (features[batch] >= 0) & (random.random(features[batch].shape) > _FEATURE_DROPOUT)
            in_terms = terms[batch] * (random.random(len(shown)) > _TERM_DROPOUT)
            scale = np.float32(1 / (1 - _FEATURE_DROPOUT))
            rows = (weights["features"][features[batch]] * shown[..., None]).sum(axis=1) * scale + weights["terms"][
                in_terms
            ]
            gradients = _gradients(weights, rows, labels[batch], random)
            at_rows = gradients.pop("rows")
            step_rows("features", features[batch][shown], at_rows[np.nonzero(shown)[0]] * scale)
            step_rows("terms", in_terms, at_rows)
            for name, gradient in gradients.items():
                step(name, gradient)
        if done >= passes // 2:
            for name, values in weights.items():
                mean[name] += values / (passes - passes // 2)
    return Tagger(keys, mean)


if __name__ == "__main__":
    learnt_from = corpus.maccrobat(Path(sys.argv[1]), held_out=False) if len(sys.argv) == 2 else []
    if not learnt_from:
        sys.exit("give the folder of MACCROBAT's .txt and .ann files")
    train(learnt_from).save(WEIGHTS)
