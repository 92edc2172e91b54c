"""A report as one HTML file, with its timeline and source excerpts. It loads nothing, and may not."""

import base64
import hashlib
from collections.abc import Mapping

from markupsafe import Markup

from chronicle.core.graph import Chronicle
from chronicle.core.report import Report, Request
from nlg.render.sheet.markup import ASSETS, sheet, templates


def style() -> str:
    return (ASSETS / "sheet.css").read_text(encoding="utf-8")


def script() -> str:
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in ("sources.js", "timeline.js", "sheet.js"))


def policy() -> str:
    """A content security policy that admits this file's own style and script, and nothing else."""
    allowed = f"style-src {_digest(style())}; script-src {_digest(_started())}"
    return f"default-src 'none'; {allowed}; base-uri 'none'; form-action 'none'"


def render(report: Report, chronicle: Chronicle, cite: bool, texts: Mapping[str, str]) -> bytes:
    """Sources are always a click away, so `cite` adds nothing."""
    # A referral is sent to others: what its text withholds must not travel in its excerpts.
    body = sheet(report, chronicle, texts, Request(), whole=report.kind != "referral")
    page = templates().get_template("page.html")
    return page.render(
        report=report, sheet=body, policy=policy(), style=Markup(style()), script=Markup(_started())
    ).encode()


def _started() -> str:
    return script() + 'activateSheet(document.querySelector(".sheet"));\n'


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
