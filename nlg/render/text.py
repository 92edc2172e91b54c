"""A report as plain text."""

import re
import textwrap
from collections.abc import Mapping

from chronicle.core.graph import Chronicle
from chronicle.core.report import Paragraph, Report
from nlg.render.citations import Citations

WIDTH = 100
# Control characters would let a record move the cursor, and direction marks reorder what is shown.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def words_of(paragraph: Paragraph, citations: Citations | None) -> str:
    return " ".join(f"{s.text} {citations.of(s)}".rstrip() if citations else s.text for s in paragraph.sentences)


def checks(report: Report, citations: Citations | None) -> list[str]:
    """A line for each conflict."""
    return [
        f"To check: {conflict.text} {citations.to(c.evidence for c in conflict.claims) if citations else ''}".rstrip()
        for conflict in report.conflicts
    ]


def render(report: Report, chronicle: Chronicle, cite: bool, texts: Mapping[str, str]) -> bytes:
    if report.text is not None:
        return "".join(f"{printable(line)}\n" for line in report.text.rstrip().splitlines()).encode()
    citations = Citations(chronicle) if cite else None

    def wrapped(text: str, bullet: str = "") -> str:
        # A referral is pasted into a form, which does its own wrapping.
        text = bullet + printable(text)
        if report.kind == "referral" or len(text) <= WIDTH:
            return text
        indent = " " * len(bullet)
        return textwrap.fill(text, WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)

    blocks = [[wrapped(report.banner), wrapped(report.title)]]
    for section in report.sections:
        bullet = "- " if section.style == "list" else ""
        lines = [wrapped(f"{_lead_in(p.label)}{words_of(p, citations)}", bullet) for p in section.paragraphs]
        remarks = [wrapped(remark) for remark in section.remarks]
        if section.style == "heading":
            blocks[0].append(
                wrapped(" ".join((*(words_of(p, citations) for p in section.paragraphs), *section.remarks)))
            )
            continue
        groups = [lines + remarks] if bullet or not lines else [*([line] for line in lines[:-1]), lines[-1:] + remarks]
        if section.title:
            title = printable(section.title)
            groups[0][:0] = [title, "-" * len(title)] if report.kind == "report" else [title]
        blocks += groups
    blocks.append([wrapped(line) for line in (*checks(report, citations), *report.notices[:-1])])
    if citations:
        blocks.append(["Sources", *map(printable, citations.references())])
    blocks.append([wrapped(line) for line in report.notices[-1:]])
    return ("\n\n".join("\n".join(block) for block in blocks if block) + "\n").encode()


def _lead_in(label: str | None) -> str:
    if not label:
        return ""
    return f"{label} " if label.endswith(("?", ":")) else f"{label}: "
