"""The tagger's network: summed feature vectors, two convolutions over neighbouring words, and a softmax."""

from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from extract.notes.tagger.features import KINDS, TOKEN, gazetteer
from grammars import files

Matrix = NDArray[np.float32]
WEIGHTS = Path(__file__).with_name("weights.npz")
REACH = 2
# Text goes through in pieces, so that memory does not grow with its length.
_PIECE = 4096
# Near where precision and recall met, on a quarter of the training reports kept aside.
_LEAST = 0.45


def hashed(features: list[str]) -> list[int]:
    return [crc32(feature.encode(errors="replace")) for feature in features]


def windows(rows: Matrix) -> Matrix:
    """Each row beside its neighbours."""
    padded = np.pad(rows, ((REACH, REACH), (0, 0)))
    return np.hstack([padded[offset : offset + len(rows)] for offset in range(2 * REACH + 1)])


def softmax(scores: Matrix) -> Matrix:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Matrix = raised / raised.sum(axis=1, keepdims=True)
    return chances


class Tagger:
    def __init__(self, keys: NDArray[np.uint32], weights: dict[str, Matrix]) -> None:
        self.keys, self.weights = keys, weights
        self._rows = {key: row for row, key in enumerate(keys.tolist())}
        self._vector = lru_cache(maxsize=50_000)(self._word_vector)

    @classmethod
    def load(cls, path: Path) -> "Tagger":
        with np.load(path) as saved:
            return cls(saved["keys"], {name: saved[name].astype(np.float32) for name in saved.files if name != "keys"})

    def save(self, path: Path) -> None:
        halved = {name: values.astype(np.float16) for name, values in self.weights.items()}
        np.savez_compressed(path, keys=self.keys, **halved)

    def _word_vector(self, word: str, site_folder: str) -> Matrix:
        keys = hashed(gazetteer(site_folder).features(word))
        vector: Matrix = self.weights["features"][[self._rows[key] for key in keys if key in self._rows]].sum(axis=0)
        return vector

    def chances(self, words: list[str]) -> Matrix:
        """For each word, the chance of no mention and of each kind."""
        site, weights = files.site(), self.weights
        terms, margin, pieces = gazetteer(site).terms(words), 2 * REACH, []
        for start in range(0, len(words), _PIECE):
            first, last = max(0, start - margin), start + _PIECE + margin
            rows = (
                np.array([self._vector(word, site) for word in words[first:last]]) + weights["terms"][terms[first:last]]
            )
            near = np.maximum(windows(rows) @ weights["near"] + weights["near_bias"], 0)
            far = near + np.maximum(windows(near) @ weights["far"] + weights["far_bias"], 0)
            pieces.append(softmax(far @ weights["out"] + weights["out_bias"])[start - first :][:_PIECE])
        return np.vstack(pieces)

    def mentions(self, text: str) -> list[tuple[int, int, str, float]]:
        tokens = list(TOKEN.finditer(text))
        if not tokens:
            return []
        chances = self.chances([token[0] for token in tokens])[:, : len(KINDS) + 1]
        kinds, best = chances[:, 1:].argmax(axis=1), chances[:, 1:].max(axis=1)
        found: list[tuple[int, int, str, float]] = []
        for index in np.flatnonzero(best > _LEAST).tolist():
            token, kind, confidence = tokens[index], KINDS[kinds[index]], round(float(best[index]), 2)
            if not token[0].isalnum():
                continue
            if found and found[-1][2] == kind and text[found[-1][1] : token.start()] in ("", " ", "-", "'", "’"):
                start, _, _, before = found.pop()
                found.append((start, token.end(), kind, max(before, confidence)))
            else:
                found.append((token.start(), token.end(), kind, confidence))
        return found


@cache
def shipped() -> Tagger:
    return Tagger.load(WEIGHTS)
