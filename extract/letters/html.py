"""Web pages as text. Nothing is fetched or run."""

import re
from collections.abc import Iterator

from lxml import etree

from chronicle.core.errors import UnreadableError
from extract.letters.grids import lines_of_table, spaced

_UNSEEN = frozenset("head script style template noscript nav del s strike svg button select".split())
_BLOCKS = frozenset(
    "p div li dt dd h1 h2 h3 h4 h5 h6 section article header footer address blockquote pre ul ol dl hr caption".split()
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through")
_EDGE = "\x1e"  # between blocks


def text_of_html(markup: str) -> str:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup.replace(_EDGE, " ").encode(), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise UnreadableError("the page is damaged or nested over 256 deep, past the limit; save it as PDF or text")
    return spaced(_paragraphs(root)) if root is not None else ""


def _paragraphs(element: etree._Element, exact: bool = False) -> list[str]:
    blocks = re.sub(f"(?<=[{_EDGE}]- ) *{_EDGE}", "", "".join(_inside(element, exact))).split(_EDGE)
    return [
        re.sub(r" ?\n ?", "\n", block.strip(" ")).replace("\xa0", " ").removesuffix("\n")
        for block in blocks
        if block.strip(" ")
    ]


def _inside(parent: etree._Element, exact: bool) -> Iterator[str]:
    def flowed(text: str | None) -> str:
        return (text or "") if exact else re.sub(r"[ \t\r\n]+", " ", text or "")

    yield flowed(parent.text)
    for element in parent:
        style = element.get("style", "")
        if element.tag == "br":
            yield "\n"
        elif element.tag == "table":
            rows = element.xpath("./tr | ./*/tr")
            cells = [["\n".join(_paragraphs(cell, exact)) for cell in row if cell.tag in ("td", "th")] for row in rows]
            captions = [line for caption in element.findall("caption") for line in _paragraphs(caption)]
            yield _EDGE.join(("", *captions, *lines_of_table(cells), ""))
        elif element.tag not in _UNSEEN and "hidden" not in element.attrib and not _HIDDEN.search(style):
            edge = _EDGE if element.tag in _BLOCKS else ""
            yield edge + (
                "- "
                if element.tag == "li"
                else "^"
                if element.tag == "sup" and (element.text or "") in ("9", "12")
                else ""
            )
            words = "".join(_inside(element, exact or element.tag == "pre" or "pre-" in style or ": pre" in style))
            yield words + edge if words or element.tag != "p" else "\xa0" + edge
        yield flowed(element.tail)
