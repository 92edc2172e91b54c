"""The passages that matter to a note: BM25 and dense embeddings, fused by weighted reciprocal rank."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from neural import models

QUERIES = (
    "symptoms, pain, when it started, how long, what makes it better or worse, injury",
    "past medical history, surgery, medications taken, allergies, family history, smoking, alcohol, work",
    "physical exam findings, vital signs, blood pressure, heart, lungs, tenderness, swelling",
    "results of lab tests, x-ray, imaging",
    "assessment, diagnosis, impression",
    "treatment plan, prescribe, dose, order tests, referral, follow up, advice",
)
SPARSE_WEIGHT, DENSE_WEIGHT = 0.3, 0.7  # speech seldom uses the queries' own words
_DAMPING = 60


def fuse(rankings: Sequence[tuple[float, Sequence[int]]]) -> dict[int, float]:
    """Weighted reciprocal rank: each ranking, best first, comes with its weight."""
    scores: dict[int, float] = {}
    for weight, ranking in rankings:
        for rank, place in enumerate(ranking, 1):
            scores[place] = scores.get(place, 0) + weight / (_DAMPING + rank)
    return scores


@lru_cache(maxsize=1)
def _encoder(folder: Path) -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(str(folder))


def _ranked(scores: Sequence[float]) -> list[int]:
    return sorted((place for place, score in enumerate(scores) if score > 0), key=lambda place: -scores[place])


def relevance(texts: Sequence[str]) -> list[float]:
    """Each text's best fused score over the queries."""
    models.go_offline()
    import bm25s

    encoder = _encoder(models.locate("retriever"))
    vectors = encoder.encode([*QUERIES, *texts], normalize_embeddings=True, show_progress_bar=False)
    dense = vectors[: len(QUERIES)] @ vectors[len(QUERIES) :].T
    words = bm25s.tokenize([*QUERIES, *texts], stopwords="en", return_ids=False, show_progress=False)
    index = bm25s.BM25()
    index.index([passage or [""] for passage in words[len(QUERIES) :]], show_progress=False)
    fused = [
        fuse([(SPARSE_WEIGHT, _ranked(index.get_scores(words[n]))), (DENSE_WEIGHT, _ranked(dense[n] + 1))])
        for n in range(len(QUERIES))
    ]
    return [max(scores.get(place, 0) for scores in fused) for place in range(len(texts))]
