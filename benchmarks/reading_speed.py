"""Words a second beside stock medspaCy, growth with length, and memory: python -m benchmarks.reading_speed"""

import argparse
import resource
import time
import warnings
from collections.abc import Callable

from benchmarks.data import data_folder
from chronicle.core.dates import PartialDate
from chronicle.core.source import Document
from extract.context import Context
from extract.notes.reading import read_note
from grammars.concepts import lexicon


def _read(text: str) -> object:
    return read_note(Document(name="note.txt", date=PartialDate.of(2012, 1, 1)), text, Context("mdy"))


def _seconds(read: Callable[[str], object], texts: list[str]) -> float:
    began = time.process_time()
    for text in texts:
        read(text)
    return time.process_time() - began


def _stock() -> Callable[[str], object]:
    """medspaCy's default pipeline and its sectionizer, looking for the names of the same concepts."""
    import medspacy
    from loguru import logger
    from medspacy.ner import TargetRule

    warnings.filterwarnings("ignore", r"\[W036\]")
    logger.disable("PyRuSH")  # it logs the words of the note
    nlp = medspacy.load()
    nlp.add_pipe("medspacy_sectionizer")
    nlp.get_pipe("medspacy_target_matcher").add([TargetRule(c.name, c.kind) for c in lexicon().concepts.values()])
    return nlp  # type: ignore[no-any-return]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=50_000)
    wanted = parser.parse_args().words
    paths = sorted((data_folder() / "text/mtsamples").glob("*/*.txt"))
    notes = [path.read_text(encoding="utf-8") for path in paths]
    warm_up = notes[::20]
    texts: list[str] = []
    words = 0
    for text in (text for text in notes if text not in warm_up):
        if words < wanted:
            texts.append(text)
            words += len(text.split())
    print(f"start-up and first note: {_seconds(_read, warm_up[:1]):.1f} s")
    _seconds(_read, warm_up)
    print(f"Chronicle: {words / _seconds(_read, texts):,.0f} words/s over {len(texts)} notes, {words:,} words")
    tenth = "\n\n".join(texts[: max(1, len(texts) // 10)])
    once, tenfold = _seconds(_read, [tenth]), _seconds(_read, ["\n\n".join([tenth] * 10)])
    print(f"ten times the text in one note: {tenfold / once:.1f} times the time")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB")
    stock = _stock()
    _seconds(stock, warm_up)
    print(f"stock medspaCy: {words / _seconds(stock, texts):,.0f} words/s")


if __name__ == "__main__":
    main()
