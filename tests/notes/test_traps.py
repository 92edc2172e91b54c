"""Model-written sentences in which [some words] did not happen to the patient, and {others} did."""

import re
from pathlib import Path

import pytest

CASES = [
    line
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for line in path.read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]
MARKED = re.compile(r"\[([^]]+)\]|\{([^}]+)\}")


@pytest.mark.parametrize("case", CASES)
def test_only_what_happened_to_the_patient_is_asserted(read, case):
    marked = case.replace("\\n", "\n")
    text = MARKED.sub(lambda words: words[0][1:-1], marked)
    places = [s.evidence[0] for s in read(text).statements if s.status in ("occurred", "ordered")]
    wanted, found = {}, {}
    for count, words in enumerate(MARKED.finditer(marked)):
        start, end = words.start() - 2 * count, words.end() - 2 * count - 2
        wanted[count, words[0]] = words[0].startswith("{")
        found[count, words[0]] = any(place.start < end and start < place.end for place in places)
    assert wanted
    assert found == wanted
