"""Where the rules read poorly, the summariser's checked sentences are read as well. They only ever add."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence

from chronicle.core.source import Document, Draft
from chronicle.core.statement import Statement
from chronicle.core.terms import Evidence
from chronicle.core.turns import turns
from extract.context import Context
from grammars.concepts import lexicon

Read = Callable[[str], Sequence[Statement]]

_LEAST_TURNS = 4
_LEAST_WORDS = 100  # a shorter text may rightly hold nothing
_WORDS_FOR_A_STATEMENT = 100
# The summariser's headings, as those that the rules know.
_HEADINGS = {
    "Complaint": "Presenting complaint",
    "Past history": "Past medical history",
    "Systems": "Review of systems",
}


def is_conversation(text: str) -> bool:
    """Repeated labels alone may be a form's; in talk, a clinician or a patient speaks, and speakers alternate."""
    found = turns(text)
    speakers = {turn.speaker.lower() for turn in found}
    known = any(turn.role != "other" or turn.speaker.lower().startswith("speaker") for turn in found)
    return len(found) >= max(_LEAST_TURNS, 2 * len(speakers)) and len(speakers) > 1 and known


def _as_note(drafts: Sequence[Draft]) -> tuple[str, list[int]]:
    """The drafts under their headings, and where each begins."""
    text, starts, heading = "", [], None
    for draft in drafts:
        if draft.heading != heading:
            heading = draft.heading
            text += f"{_HEADINGS.get(heading, heading)}:\n" if heading else ""
        starts.append(len(text))
        text += f"{draft.text}\n\n"
    return text, starts


def _original(source: str, text: str, draft: Draft, quote: str) -> tuple[Evidence, ...]:
    """The same words in the original if it has them, or else all that the sentence rests on."""
    words = re.compile(r"\b" + r"\W+".join(map(re.escape, quote.split())) + r"\b", re.I)
    same = [found.span() for span in draft.spans if (found := words.search(text, *span))]
    return tuple(Evidence(source=source, start=a, end=b, quote=text[a:b]) for a, b in same[:1] or draft.spans)


def _known(statement: Statement, statements: Sequence[Statement]) -> bool:
    is_a = lexicon().is_a
    return any(
        is_a(other.name, statement.name) or (other.status == "absent" and is_a(statement.name, other.name))
        for other in statements
    )


def _derived(
    source: str, text: str, drafts: Sequence[Draft], ruled: Sequence[Statement], read: Read
) -> list[Statement]:
    note, starts = _as_note(drafts)
    # A denial is where a small model errs most, and "no chest pain" on its word could hide a finding.
    found = [one for one in read(note) if one.status != "absent" and not _known(one, ruled)]
    ids = {one.id: f"{one.id}~model" for one in found}
    made = []
    for one in found:
        place = one.evidence[0]
        draft = drafts[max(0, bisect_right(starts, place.start or 0) - 1)]
        changes = {
            "id": ids[one.id],
            "derived": True,
            "evidence": _original(source, text, draft, place.quote or one.name),
            "links": tuple(
                link.model_copy(update={"target": ids[link.target]}) for link in one.links if link.target in ids
            ),
            "encounter": ids.get(one.encounter or ""),
        }
        made.append(one.model_copy(update=changes))
    return made


def supplement(
    document: Document, text: str, statements: Sequence[Statement], context: Context, read: Read
) -> tuple[list[Statement], list[str]]:
    """Statements to add to the rules' own, and notices. `read` runs the rules on another text."""
    words = len(text.split())
    talk = is_conversation(text)
    sparse = words >= _LEAST_WORDS and len(statements) * _WORDS_FOR_A_STATEMENT < words / 2
    if not (talk or sparse or context.always_summarise):
        return [], []
    drafts = context.summariser(text) if context.summariser else []
    if drafts:
        return _derived(document.name, text, drafts, statements, read), []
    if not (talk or sparse):
        return [], []
    poorly = "is a conversation, which the rules read only in part" if talk else "gave the rules next to nothing"
    remedy = (
        "the summariser added nothing"
        if context.summariser
        else "the summariser (chronicle models download) was not used"
    )
    return [], [f"{document.name} {poorly}, and {remedy}; read it yourself."]
