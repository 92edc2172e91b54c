"""A request for a report, and the report: sections, paragraphs and sentences that know their events."""

from typing import Literal

from pydantic import Field

from chronicle.core.dates import PartialDate
from chronicle.core.event import Conflict
from chronicle.core.model import Value
from chronicle.core.person import Person

Focus = Literal["all", "problems", "investigations", "interventions", "drugs"]


class Request(Value):
    focus: Focus = "all"
    depth: int = Field(default=1, ge=0)
    select: tuple[str, ...] = ()  # KIND:CLASS
    since: PartialDate | None = None
    until: PartialDate | None = None
    everything: bool = False


class ReferralRequest(Value):
    to: str | None = None
    reason: str | None = None
    urgency: str | None = None
    sensitive: bool = False  # include findings such as abuse
    template: str | None = None  # the text of a site's Jinja2 template


class Sentence(Value):
    text: str
    events: tuple[str, ...] = ()


class Paragraph(Value):
    sentences: tuple[Sentence, ...]
    label: str | None = None  # a short lead-in, such as a question or a year

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


class Section(Value):
    title: str  # empty for untitled text
    paragraphs: tuple[Paragraph, ...] = ()
    style: Literal["heading", "prose", "list"] = "prose"  # the heading section comes first, under the banner
    remarks: tuple[str, ...] = ()  # lines that rest on no event: "None recorded", a referral's recipient


class Report(Value):
    kind: Literal["report", "brief", "referral"] = "report"
    patient: Person
    banner: str  # name, birth date and number, for the top of every page
    title: str  # "Interventions, from 13 documents dated ..."
    spine: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    answers: dict[str, Sentence] = Field(default_factory=dict)  # the brief's ten
    omitted: dict[str, int] = Field(default_factory=dict)
    omitted_events: tuple[str, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    notices: tuple[str, ...] = ()  # whole sentences, the one that counts omissions among them
    text: str | None = None  # the whole text, where a site's template made it
