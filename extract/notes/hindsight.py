"""What later words take back: a diagnosis that the note goes on to rule out, or a treatment that is then refused."""

from extract.notes.model import Mention, Note, Sentence, phrase

_SETTLED = ("history", "treatment", "family", "social")


def read_hindsight(note: Note) -> None:
    _read_exclusions(note)
    _read_refusals(note)


def _read_exclusions(note: Note) -> None:
    earlier: dict[str, list[Mention]] = {}
    previous: Sentence | None = None
    listed: list[Mention] = []  # in the bare lists just above
    for sentence in note.sentences:
        shape = sentence.shape
        problems = [m for m in sentence.mentions if m.kind == "problem"]
        excludes = bool(problems or previous) and bool(phrase("ruled_out").within(shape))
        for mention in problems:
            if (
                mention.real
                and phrase("turned_out").starts(shape, mention.at + 1)
                and not mention.has("symptom", "finding")
            ):
                mention.status, mention.cue = "absent", "verdict"
            elif mention.status == "absent" and excludes and not mention.sites:
                _take_back(earlier.pop(mention.name, []))
            elif _may_be_provisional(sentence, mention):
                earlier.setdefault(mention.name, []).append(mention)
        if verdict := phrase("none_came").within(shape):
            named = [m for m in problems if m.at < verdict.start()]
            _take_back(named or ([m for m in previous.mentions if m.cue] if previous and not verdict.start() else []))
        if previous and previous.paragraph != sentence.paragraph:
            listed = []
        if phrase("all_explained").starts(shape):
            for mention in listed:
                mention.status, mention.cue = "hypothetical", "verdict"
        elif problems and not sentence.section and phrase("bare_list").whole(shape):
            listed += [m for m in problems if m.real and not m.has("cancer")]
        else:
            listed = []
        previous = sentence


def _read_refusals(note: Note) -> None:
    """In "He has declined it", "it" may be several sentences back: the last treatment that the paragraph named."""
    offered: list[Mention] = []
    paragraph = 0
    for sentence in note.sentences:
        if sentence.paragraph != paragraph:
            offered, paragraph = [], sentence.paragraph
        verdict = phrase("declined_it").within(sentence.shape) if offered else None
        if (
            verdict
            and verdict[0].endswith((" it", " this"))
            and not any(m.at < verdict.start() for m in sentence.mentions)
        ):
            for mention in offered:
                if mention.status in ("hypothetical", "planned") and mention.cue not in ("risk", "condition"):
                    mention.status, mention.cue = "declined", "verdict"
        named = [group for group in sentence.groups if group.letter in "DT" and group.members[0].status != "family"]
        offered = named[-1].members if named else offered


def drop_microscopy(note: Note) -> None:
    """Necrosis or fibrosis under the microscope describes a specimen. Only the conclusion makes it an illness."""
    for sentence in note.sentences:
        if sentence.section not in ("conclusion", "diagnosis", "request"):
            for mention in sentence.mentions:
                if mention.kind == "problem" and mention.real and phrase("microscopic").whole(mention.name):
                    mention.dropped = True


def _may_be_provisional(sentence: Sentence, mention: Mention) -> bool:
    """An old illness is not undone when a new bout of it is ruled out, nor a cancer when it is ruled out elsewhere."""
    if not mention.real or mention.past or sentence.section in _SETTLED or mention.has("symptom", "finding", "cancer"):
        return False
    return "@" not in sentence.shape and not mention.sites


def _take_back(mentions: list[Mention]) -> None:
    for mention in mentions:
        if mention.kind == "problem" and mention.status != "family":
            mention.status, mention.cue = "absent", "verdict"
