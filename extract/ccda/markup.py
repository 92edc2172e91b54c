"""CDA's XML: safe parsing, its data types, and the narrative that entries point into."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from chronicle.core.errors import UnreadableError
from chronicle.core.text import decode
from extract.fhir.converted import iso, present, system_uri
from extract.fhir.elements import Json

Element = Any  # lxml's, which has no types
# Published fragments use these prefixes without declaring them.
_WRAPPER = '<file xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:sdtc="urn:hl7-org:sdtc">{}</file>'
_BLOCKS = frozenset({"paragraph", "item", "tr", "br", "caption", "list", "table"})


def parse(data: bytes) -> Element:
    """The tree, without namespaces. Nothing is expanded or fetched: a document that declares entities is refused."""
    text = decode(data).lstrip("\ufeff")
    if "<!ENTITY" in text:
        raise UnreadableError("it declares XML entities, which are never expanded; export it without a DOCTYPE")
    text = re.sub(r"<\?xml\s[^>]{0,200}>|<!DOCTYPE[^>]{0,500}>", "", text, count=2).replace("&nbsp;", " ")
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        root = etree.fromstring(_WRAPPER.format(text).encode(), parser)
    except etree.XMLSyntaxError as error:
        fault = "is cut short" if error.lineno > text.rstrip().count("\n") else f"is broken at line {error.lineno}"
        raise UnreadableError(f"its XML {fault}; export or copy it again") from None
    depth = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > 100:
            raise UnreadableError("its XML is nested more than 100 deep, which no record is")
        element.tag = element.tag.rpartition("}")[2]
    return root


def attribute(element: Element, path: str, name: str = "code") -> str:
    found = None if element is None else element.find(path)
    return "" if found is None else str(found.get(name, "")).strip()


def _pieces(element: Element) -> Iterator[str]:
    if element.get("revised") == "delete" or element.tag in ("footnote", "renderMultiMedia"):
        return
    edge = "\n" if element.tag in _BLOCKS else ""
    yield edge + re.sub(r"\s+", " ", element.text or "")
    for child in element:
        yield from _pieces(child)
        yield ("; " if child.tag in ("td", "th") else "") + re.sub(r"\s+", " ", child.tail or "")
    yield edge


def lines(element: Element) -> str:
    """Narrative as plain text, with a line for each paragraph, item and row."""
    if element is None:
        return ""
    if not len(element):  # plain text keeps its own lines
        return "\n".join(" ".join(line.split()) for line in (element.text or "").strip().splitlines())
    whole = re.sub(r"(?: ?; ?){2,}", "; ", "".join(_pieces(element)))
    return "\n".join(filter(None, (" ".join(line.split()).strip("; ") for line in whole.split("\n"))))


def words(element: Element) -> str:
    return " ".join(lines(element).split())


def times(element: Element) -> tuple[str | None, str | None]:
    """The start and end of an entry."""
    for time in element.findall("effectiveTime"):
        start = iso(time.get("value") or attribute(time, "low", "value") or attribute(time, "center", "value"))
        end = iso(attribute(time, "high", "value"))
        if start or end:
            return start, end
    return None, None


class Narrative:
    """The parts of the narrative, by the ids that entries use."""

    def __init__(self, root: Element) -> None:
        self._parts = {part.get("ID"): part for part in root.iterfind(".//*[@ID]")}

    def part(self, holder: Element) -> Element:
        return self._parts.get(attribute(holder, "reference", "value").removeprefix("#"))

    def text(self, holder: Element) -> str:
        """What an originalText or text says, itself or by its reference."""
        return words(holder) or words(self.part(holder))

    def name(self, holder: Element) -> str:
        """As `text`, but of a whole row only its first cell that has letters."""
        part = self.part(holder)
        if words(holder) or part is None:
            return words(holder)
        cells = (lines(cell).partition("\n")[0] for cell in (part if part.tag == "tr" else [part]))
        return next(
            (cell for cell in cells if re.search(r"[^\W\d]{3}", cell) and not re.search(r"\d{4}", cell[:13])), ""
        )

    def row(self, entry: Element) -> list[tuple[str, str]]:
        """The headings and cells of the row that tells of an entry."""
        for holder in entry.iter("text", "originalText"):
            part = self.part(holder)
            row = None if part is None else part if part.tag == "tr" else next(part.iterancestors("tr"), None)
            table = None if row is None else next(row.iterancestors("table"), None)
            if row is not None and table is not None:
                headings = [words(cell) for cell in next(table.iter("tr"))]
                return list(
                    zip(headings if len(headings) == len(row) else [""] * len(row), map(words, row), strict=True)
                )
        return []

    def concept(self, coded: Element) -> Json:
        """A CodeableConcept; empty where the element names nothing."""
        if coded is None:
            return {}
        codings = [
            present(
                {
                    "system": system_uri(part.get("codeSystem", "")),
                    "code": "" if part.get("code") in ("UNK", "NI", "NA", "0") else part.get("code", "").strip(),
                    "display": part.get("displayName", "").strip("? "),
                }
            )
            for part in (coded, *coded.findall("translation"))
        ]
        codings = [coding for coding in codings if "code" in coding or "display" in coding]
        labelled = [coding for coding in codings if "display" in coding]
        # Vendors put billing codes of other meanings among the translations, so only one label is kept.
        for coding in labelled[1:]:
            del coding["display"]
        original = self.name(coded.find(".//originalText")) or ("" if len(coded) else words(coded))
        if original and labelled and len(original) < 80:
            codings.append({"display": original})  # the author's words serve where the lexicon lacks the code's
        return present({"coding": codings, "text": None if labelled else original})
