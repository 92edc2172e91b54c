"""How close drafts come to reference notes: ROUGE, BERTScore, clinical facts, and the closing parts."""

import re
from collections.abc import Callable, Hashable, Sequence
from statistics import fmean

from grammars.summaries import letter_words
from neural import models
from neural.check.language import language_of
from neural.check.reading import PATIENT, Reading, find, read_sentence
from neural.words import sentences

Texts = Sequence[tuple[str, str]]  # each draft with its reference
_BERT_LAYER = 10  # bert-score's own choice for roberta-base
_CLOSING = re.compile(r"^\W*(?:assessment|impression|imp|diagnosis|plan)\b", re.I | re.M)


class _Words:
    """Unstemmed. The same as rouge-score's own for English, and it keeps other letters too."""

    @staticmethod
    def tokenize(text: str) -> list[str]:
        return re.findall(r"[^\W_]+", text.lower())


def rouge(texts: Texts) -> dict[str, float]:
    from rouge_score.rouge_scorer import RougeScorer

    names = ["rouge1", "rouge2", "rougeL"]
    scorer = RougeScorer(names, tokenizer=_Words())
    scores = [scorer.score(reference, draft) for draft, reference in texts]
    return {name: fmean(score[name].fmeasure for score in scores) for name in names}


def bert_score(texts: Texts, model: str = "scorer") -> float:
    """Mean F1, not rescaled, over each text's first 512 tokens. An empty draft scores 0."""
    models.go_offline()
    folder = str(models.locate(model))
    from bert_score import score
    from transformers import AutoConfig

    filled = [pair for pair in texts if all(text.strip() for text in pair)]
    if not filled:
        return 0
    layers = min(_BERT_LAYER, AutoConfig.from_pretrained(folder).num_hidden_layers)
    drafts, references = map(list, zip(*filled, strict=True))
    return float(score(drafts, references, model_type=folder, num_layers=layers, batch_size=4)[2].sum()) / len(texts)


def _read(text: str) -> list[tuple[str, Reading]]:
    language = language_of(text)
    return [(sentence, read_sentence(sentence, language)) for sentence in sentences(text)]


def clinical_facts(text: str) -> set[Hashable]:
    """Each concept of the lexicon that the text names, with whether it is denied and whether it is the patient's."""
    return {
        (word.concept.name, word.stance == "denied", word.owner == PATIENT)
        for _, reading in _read(text)
        for word in reading.concepts
        if word.concept and "generic" not in word.concept.classes
    }


def _closing(text: str) -> list[tuple[str, Reading]]:
    heading = _CLOSING.search(text)
    return _read(text[heading.start() :] if heading else text)


def _named(text: str, kinds: tuple[str, ...]) -> set[Hashable]:
    words = [word for _, reading in _closing(text) for word in reading.concepts if word.stance != "denied"]
    return {
        w.concept.name for w in words if w.concept and w.concept.kind in kinds and "generic" not in w.concept.classes
    }


def _follow_up(text: str) -> set[Hashable]:
    """The tests that the closing part names, and the intervals in its sentences about coming back."""
    intervals = {
        (words[start - 1].stem, unit)
        for sentence, reading in _closing(text)
        if re.search(letter_words().follow_up, sentence, re.I)
        for words in reading.sentences
        for start, _, unit in find(words, reading.language, "units")
        if unit in ("day", "week", "month", "year") and words[start - 1].text[0].isdigit()
    }
    return _named(text, ("investigation",)) | intervals


FACTS: dict[str, Callable[[str], set[Hashable]]] = {
    "facts": clinical_facts,
    "diagnosis": lambda text: _named(text, ("problem",)),
    "therapy": lambda text: _named(text, ("drug", "intervention")),
    "follow_up": _follow_up,
}


def agreement(texts: Texts) -> dict[str, float | None]:
    """F1 over all the notes' facts together; None where neither side has any."""
    found: dict[str, float | None] = {}
    for name, facts in FACTS.items():
        sets = [(facts(draft), facts(reference)) for draft, reference in texts]
        total = sum(len(ours) + len(theirs) for ours, theirs in sets)
        found[name] = 2 * sum(len(ours & theirs) for ours, theirs in sets) / total if total else None
    return found
