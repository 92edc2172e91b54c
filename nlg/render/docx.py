"""A report as a Word document, with the patient's identifiers on every page."""

import io
import zipfile
from collections.abc import Mapping

import docx
from docx.document import Document
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from chronicle.core.graph import Chronicle
from chronicle.core.report import Report
from nlg.render.paged import ACCENT, FOOTER, INK, QUIET, blocks, dated, legible

# For each kind of block: Word's style, then its size, colour, and the space before and after it in points.
STYLES = {
    "text": ("Normal", 10, INK, 0, 5),
    "title": ("Heading 1", 12, INK, 0, 6),
    "heading": ("Heading 2", 10, ACCENT, 6, 1),
    "item": ("List Bullet", 10, INK, 0, 2),
    "line": ("No Spacing", 10, INK, 0, 1),
    "note": ("Body Text 3", 8.5, QUIET, 3, 0),
    "banner": ("Header", 10.5, INK, 0, 0),
    "footer": ("Footer", 8, QUIET, 0, 0),
}


def render(report: Report, chronicle: Chronicle, cite: bool, texts: Mapping[str, str]) -> bytes:
    document = docx.Document()
    _set_styles(document)
    _set_page(document, report)
    for block in blocks(report, chronicle, cite):
        paragraph = document.add_paragraph()
        # By id: python-docx searches every style for a name, which takes most of a long report's time.
        paragraph._p.style = STYLES[block.kind][0].replace(" ", "")
        if block.label:
            paragraph.add_run(f"{block.label} ").bold = True
        paragraph.add_run(block.text)
    about = document.core_properties
    about.author = about.last_modified_by = "Chronicle"
    about.title, about.comments, about.language = legible(report.title)[:250], "", "en-GB"
    about.created = about.modified = dated(chronicle)
    return _without_clock(document)


def _set_styles(document: Document) -> None:
    for kind, (name, size, colour, before, after) in STYLES.items():
        style = document.styles[name]
        style.element.get_or_add_rPr()._remove_rFonts()  # else a heading keeps its theme's font
        style.font.name, style.font.size, style.font.color.rgb = "Arial", Pt(size), RGBColor(*colour)
        style.font.bold = kind in ("title", "heading", "banner")
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
        spacing.tab_stops.clear_all()
    document.styles["Normal"].element.get_or_add_rPr().append(OxmlElement("w:lang", {qn("w:val"): "en-GB"}))


def _set_page(document: Document, report: Report) -> None:
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.bottom_margin = Mm(18)
    page.top_margin, page.header_distance, page.footer_distance = Mm(22), Mm(12), Mm(10)
    banner = page.header.paragraphs[0]
    banner.add_run(legible(report.banner))
    rule = {"w:val": "single", "w:sz": "4", "w:space": "3", "w:color": "B4C0CA"}
    border = OxmlElement("w:pBdr")
    border.append(OxmlElement("w:bottom", {qn(name): value for name, value in rule.items()}))
    banner._p.get_or_add_pPr().append(border)
    footer = page.footer.paragraphs[0]
    footer.paragraph_format.tab_stops.add_tab_stop(Mm(174), WD_TAB_ALIGNMENT.RIGHT)
    footer.add_run(f"{FOOTER}\tPage ")
    _add_field(footer, "PAGE")
    footer.add_run(" of ")
    _add_field(footer, "NUMPAGES")


def _add_field(paragraph: Paragraph, instruction: str) -> None:
    field = OxmlElement("w:fldSimple", {qn("w:instr"): instruction})
    field.append(paragraph.add_run("1")._r)
    paragraph._p.append(field)


def _without_clock(document: Document) -> bytes:
    """python-docx stamps each part with the time of day, so the same report would never give the same bytes."""
    saved, repacked = io.BytesIO(), io.BytesIO()
    document.save(saved)
    with zipfile.ZipFile(saved) as parts, zipfile.ZipFile(repacked, "w") as archive:
        for name in parts.namelist():
            archive.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED)
    return repacked.getvalue()
