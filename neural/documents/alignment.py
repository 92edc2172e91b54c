"""Training pairs from a document and its abstract: each chunk with the abstract's sentences that it bears out."""

import re
from collections.abc import Iterator

from neural.check.language import language_of, stop_words
from neural.conversation.passages import chunks
from neural.documents.chunking import document_passages
from neural.training.pairs import Pair

INSTRUCTION = "Summarise this part of a document in its own language."
CHUNK_WORDS = 250
LEAST_WORDS = 4
LEAST_RECALL = 0.5
_STEMMERS = {"en": "english", "de": "german", "pl": "polish"}


class Tokenizer:
    """For rouge-score, whose own tokenizer drops every letter outside a to z."""

    def __init__(self, language: str) -> None:
        import snowballstemmer

        self._stop = stop_words(language)
        self._stemmer = snowballstemmer.stemmer(_STEMMERS[language]) if language in _STEMMERS else None

    def tokenize(self, text: str) -> list[str]:
        words = [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in self._stop]
        return list(self._stemmer.stemWords(words)) if self._stemmer else [word[:6] for word in words]


def aligned_pairs(document: str, abstract: str, group: str, words: int = CHUNK_WORDS) -> Iterator[Pair]:
    """A sentence goes to the chunk with the best ROUGE-1 and ROUGE-2 recall, if that holds enough of its words."""
    from rouge_score.rouge_scorer import RougeScorer

    wanted = [passage.text for passage in document_passages("", abstract)]
    # A thesis often holds its own abstract, which would teach the model to copy.
    body = [passage for passage in document_passages("", document) if passage.text not in wanted]
    texts = [" ".join(passage.text for passage in run) for run in chunks(body, words)]
    tokenizer = Tokenizer(language_of(document))
    stemmed = [" ".join(tokenizer.tokenize(text)) for text in texts]
    scorer = RougeScorer(["rouge1", "rouge2"], tokenizer=_Stemmed())
    targets: dict[int, list[str]] = {}
    for sentence in wanted if texts else ():
        own = " ".join(tokenizer.tokenize(sentence))
        scores = [scorer.score(own, text) for text in stemmed]
        best = max(
            range(len(texts)), key=[sum(rouge.recall for rouge in score.values()) for score in scores].__getitem__
        )
        if len(sentence.split()) >= LEAST_WORDS and scores[best]["rouge1"].recall >= LEAST_RECALL:
            targets.setdefault(best, []).append(sentence)
    for place in sorted(targets):
        yield Pair(texts[place], " ".join(targets[place]), INSTRUCTION, group)


class _Stemmed:
    """Each chunk is stemmed once, not once for every sentence of the abstract."""

    tokenize = staticmethod(str.split)
