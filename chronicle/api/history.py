"""One patient's history: the Chronicle, and everything that can be written from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any, get_args

from chronicle.core.dates import PartialDate
from chronicle.core.errors import UsageError
from chronicle.core.export import ExportFormat, export
from chronicle.core.graph import Chronicle
from chronicle.core.report import Focus, ReferralRequest, Report, Request

if TYPE_CHECKING:
    from chronicle.core.export.sparql import Table

FORMATS = ("text", "markdown", "html", "json", "docx", "pdf", "fhir")
When = str | date | PartialDate | None


def _date(name: str, value: When) -> PartialDate | None:
    if isinstance(value, PartialDate):
        return value
    if not value:
        return None
    if found := PartialDate.parse(str(value)):
        return found
    raise UsageError(f"{name}: '{value}' is no date; write 2021, 2021-03 or 2021-03-15")


def request(
    focus: Focus = "all",
    depth: int = 1,
    select: Sequence[str] = (),
    since: When = None,
    until: When = None,
    everything: bool = False,
) -> Request:
    if focus not in get_args(Focus):
        raise UsageError(f"focus: '{focus}' is unknown; choose from {', '.join(get_args(Focus))}")
    if depth < 0:
        raise UsageError("depth: give 0 or more")
    first, last = _date("since", since), _date("until", until)
    if first and last and last.before(first):
        raise UsageError("the period ends before it starts; swap since and until")
    return Request(focus=focus, depth=depth, select=tuple(select), since=first, until=last, everything=everything)


@dataclass(frozen=True)
class History:
    chronicle: Chronicle
    texts: Mapping[str, str] = field(default_factory=dict, repr=False)  # by the `source` of evidence
    unread: tuple[str, ...] = ()  # sources of this patient that failed when they were read, with the cause

    def report(
        self,
        focus: Focus = "all",
        depth: int = 1,
        select: Sequence[str] = (),
        since: When = None,
        until: When = None,
        everything: bool = False,
    ) -> Report:
        """The longitudinal report, a perspective, or one whose spine is chosen by `select` (KIND:CLASS)."""
        from nlg.reports import report

        return report(self.chronicle, request(focus, depth, select, since, until, everything))

    def explain(self, **view: Any) -> str:
        """The selection and the RST trees behind the report that has these keyword arguments."""
        from nlg.reports import explain

        return explain(self.chronicle, request(**view))

    def brief(self) -> Report:
        """The ten questions, how the patient is now, current drugs and allergies."""
        from nlg.brief import brief

        return brief(self.chronicle)

    def referral(
        self,
        to: str | None = None,
        reason: str | None = None,
        urgency: str | None = None,
        sensitive: bool = False,
        template: str | None = None,
    ) -> Report:
        """Referral text. What the clinician does not give is left as a visible blank."""
        from nlg.referral import referral

        wanted = ReferralRequest(to=to, reason=reason, urgency=urgency, sensitive=sensitive, template=template)
        return referral(self.chronicle, wanted)

    def render(self, report: Report, format: str = "text", cite: bool = False) -> bytes:
        from nlg.render import render

        if format not in FORMATS:
            raise UsageError(f"format: '{format}' is unknown; choose from {', '.join(FORMATS)}")
        return render(report, self.chronicle, format, cite=cite, texts=self.texts)

    def export(self, format: ExportFormat = "json") -> str:
        if format not in get_args(ExportFormat):
            raise UsageError(f"format: '{format}' is unknown; choose from {', '.join(get_args(ExportFormat))}")
        return export(self.chronicle, format)

    def query(self, sparql: str) -> "Table":
        from chronicle.core.export.sparql import query

        return query([self.chronicle], sparql)
