"""A report as Markdown, in which a record's words stay text."""

import re
from collections.abc import Mapping

from chronicle.core.graph import Chronicle
from chronicle.core.report import Report
from nlg.render.citations import Citations
from nlg.render.text import checks, printable, words_of

_MARKUP = re.compile(r"[\\`*_\[\]|~$#!]|^[-+=]|(?<=\w):(?=//)|(?<=www)\.|@")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def escaped(text: str) -> str:
    text = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def render(report: Report, chronicle: Chronicle, cite: bool, texts: Mapping[str, str]) -> bytes:
    if report.text is not None:
        return ("  \n".join(map(escaped, report.text.rstrip().splitlines())) + "\n").encode()
    citations = Citations(chronicle) if cite else None
    blocks = [f"# {escaped(report.banner)}", escaped(report.title)]
    for section in report.sections:
        if section.title:
            blocks.append(f"## {escaped(section.title)}")
        lines = [f"{_lead_in(p.label)}{escaped(words_of(p, citations))}" for p in section.paragraphs]
        blocks += ["\n".join(f"- {line}" for line in lines)] if section.style == "list" else lines
        blocks += map(escaped, section.remarks)
    blocks += (f"*{escaped(line)}*" for line in (*checks(report, citations), *report.notices[:-1]))
    if citations:
        blocks += ["## Sources", "\n".join(f"- {escaped(line)}" for line in citations.references())]
    blocks += (f"*{escaped(line)}*" for line in report.notices[-1:])
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _lead_in(label: str | None) -> str:
    if not label:
        return ""
    return f"**{escaped(label)}{'' if label.endswith(('?', ':')) else ':'}** "
