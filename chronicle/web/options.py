"""What a caller may ask of a report, brief or referral, and the response that carries it."""

from typing import Annotated, Any, Literal

from fastapi import Response
from pydantic import BaseModel, ConfigDict, Field

from chronicle.api.history import History, request
from chronicle.core.report import Focus, Report, Request
from chronicle.web.problems import FHIR_JSON
from chronicle.web.site import Site
from nlg.render import html

Format = Literal["json", "text", "markdown", "html", "docx", "pdf", "fhir"]
MEDIA_TYPES: dict[Format, str] = {
    "json": "application/json",
    "text": "text/plain",
    "markdown": "text/markdown",
    "html": "text/html",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "pdf": "application/pdf",
    "fhir": FHIR_JSON,
}
IN_ANY_FORMAT: dict[int | str, dict[str, Any]] = {
    200: {"description": "In the format asked for", "content": {media_type: {} for media_type in MEDIA_TYPES.values()}}
}
Typed = Annotated[str | None, Field(max_length=2000)]


class BriefOptions(BaseModel):
    # A misspelt option would otherwise give a different report without a word.
    model_config = ConfigDict(extra="forbid")

    format: Format = "json"
    cite: bool = Field(default=False, description="Add each sentence's sources")

    def write(self, history: History, site: Site) -> Report:
        return history.brief()

    def request(self) -> Request:
        return Request()

    def respond(self, history: History, site: Site) -> Response:
        report = self.write(history, site)
        headers = {}
        if self.format == "html":
            headers["Content-Security-Policy"] = html.policy()
        elif self.format in ("docx", "pdf"):
            headers["Content-Disposition"] = f'attachment; filename="{report.kind}.{self.format}"'
        return Response(history.render(report, self.format, self.cite), 200, headers, MEDIA_TYPES[self.format])


class ReportOptions(BriefOptions):
    focus: Focus = "all"
    depth: int = Field(default=1, ge=0, description="How many relations to follow from the spine")
    select: list[str] = Field(default=[], max_length=50, description="Your own spine, as KIND:CLASS")
    since: str | None = Field(default=None, description="2021, 2021-03 or 2021-03-15")
    until: str | None = None
    everything: bool = Field(default=False, description="Leave nothing out")

    def write(self, history: History, site: Site) -> Report:
        return history.report(self.focus, self.depth, self.select, self.since, self.until, self.everything)

    def request(self) -> Request:
        return request(since=self.since, until=self.until)


class ReferralOptions(BriefOptions):
    to: Typed = None
    reason: Typed = None
    urgency: Typed = None
    sensitive: bool = Field(default=False, description="Include sensitive social findings, such as abuse")

    def write(self, history: History, site: Site) -> Report:
        return history.referral(self.to, self.reason, self.urgency, self.sensitive, site.referral_template)
