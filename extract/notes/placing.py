"""What a date is to its mention: a start, an end, a day on which it was noted, or a plan."""

import re

from chronicle.core.dates import PartialDate
from extract.notes.model import Mention, Sentence, phrase

ENDING = ("stop", "complete")


def place(
    sentence: Sentence, mention: Mention, at: int, start: PartialDate, end: PartialDate | None, leads: bool
) -> None:
    shape = sentence.shape
    lasting = mention.is_treatment and not mention.has("surgery")
    if lasting and phrase("to_date").starts(shape, at + 1):
        mention.began, mention.action, mention.state = mention.began or start, "start", "active"
    elif end and leads and mention.letter == "P" and any(m.is_treatment for m in sentence.mentions):
        mention.began = mention.began or _sometime(start, end)
    elif end:
        mention.began, mention.ended = mention.began or start, mention.ended or end
    elif phrase("since").ends(shape, at) or (phrase("began_at").ends(shape, at) and not leads):
        if mention.action == "continue" and "cycle" not in mention.attributes:
            mention.action, mention.state = "start", "active"
        if mention.action in ENDING and phrase("since").ends(shape, at) and not re.search(r"from $", shape[:at]):
            mention.ended = mention.ended or start
        else:
            mention.began = mention.began or start
    elif (not leads and phrase("ended_at").ends(shape, at) and (lasting or mention.letter in "PA")) or (
        (mention.action in ENDING or mention.state == "resolved") and not _starts_here(shape, mention, at)
    ):
        mention.ended = mention.ended or start
    elif mention.began is None:
        if mention.action == "continue" and phrase("resumed").within(shape):
            mention.action, mention.state = "start", "active"
        noted = mention.action == "continue" or phrase("as_of").ends(shape, at) or "control" in mention.attributes
        now = mention.kind == "problem" and sentence.anchor is not None and start.earliest == sentence.anchor.earliest
        by = phrase("by").ends(shape, at)
        mention.began = start.with_basis("by") if by else start.with_basis("noted") if noted or now else start
    elif lasting and not leads and mention.began.before(start) and phrase("next_column").ends(shape, at):
        mention.ended = start if mention.implied else mention.ended or start
    elif lasting and not leads and mention.began.before(start) and phrase("last_listed").ends(shape, at):
        more_may_follow = sentence.anchor and start.overlaps(sentence.anchor, 28)
        mention.ended = mention.ended if more_may_follow else start


def plan(mentions: list[Mention]) -> None:
    """What is dated after the day of writing has not happened."""
    for mention in mentions:
        if mention.letter in "DTI" and mention.real:
            if mention.action in ("stop", "complete", "continue", "hold", "reduce", "increase"):
                mention.action, mention.ended, mention.began = "continue", None, None
            elif mention.status == "occurred":
                mention.status, mention.cue = "planned", "future"
        elif mention.letter in "PA":
            mention.began = mention.ended = None


def _sometime(start: PartialDate, end: PartialDate) -> PartialDate:
    within_year = start.earliest.year == end.latest.year and start.precision != "year"
    latest = max(start.latest, end.latest)
    return PartialDate(
        earliest=start.earliest, latest=latest, precision="month" if within_year else "year", basis="relative"
    )


def _starts_here(shape: str, mention: Mention, at: int) -> bool:
    """In "FOLFOX March 2021, completed", the date stands before the word that ends it."""
    return mention.at < at and bool(phrase("ends_later").starts(shape, at + 1))
