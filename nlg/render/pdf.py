"""A report as a PDF, with the patient's identifiers on every page and its fonts embedded."""

from collections.abc import Mapping
from tempfile import TemporaryDirectory

from fpdf import FPDF

from chronicle.core.graph import Chronicle
from chronicle.core.report import Report
from nlg.render.paged import ACCENT, FOOTER, INK, QUIET, Block, blocks, dated, legible
from nlg.render.pdf_fonts import FAMILY, add_fonts

# For each kind of block: its size in points, its colour, and the space before and after it in millimetres.
STYLES = {
    "title": (12, INK, 0, 2),
    "heading": (9.5, ACCENT, 1.6, 0.2),
    "text": (9.5, INK, 0, 1.6),
    "item": (9.5, INK, 0, 0.4),
    "line": (9.5, INK, 0, 0.4),
    "note": (8.5, QUIET, 1.2, 0),
}
MARGIN = 18
TIGHT = 0.9  # the type's scale, where that keeps a referral to one page
LEADING = 0.47  # millimetres of line for each point of type
UNPRINTABLE = "Some characters could not be printed, and are shown as [U+…]. The Word and HTML forms show them."


class Pages(FPDF):
    banner = ""
    type_scale = 1.0

    def header(self) -> None:
        margin = self.l_margin  # a list item that crosses pages has moved it
        self.set_left_margin(MARGIN)
        self.set_xy(MARGIN, 12)
        self.set_font(FAMILY, "B", 10)
        self.set_text_color(*INK)
        self.multi_cell(0, 5, self.banner, align="L")
        self.set_draw_color(180, 192, 202)
        self.line(MARGIN, self.y + 1, self.w - MARGIN, self.y + 1)
        self.set_left_margin(margin)
        self.ln(5)

    def footer(self) -> None:
        self.set_xy(MARGIN, -13)
        self.set_font(FAMILY, "", 7.5)
        self.set_text_color(*QUIET)
        self.cell(0, 4, FOOTER)
        self.set_x(-MARGIN - 16)
        self.cell(0, 4, f"Page {self.page_no()} of {self.str_alias_nb_pages}")

    def add_block(self, block: Block) -> None:
        points, colour, before, after = STYLES[block.kind]
        size = points * self.type_scale
        line = size * LEADING
        strong = block.kind in ("title", "heading")
        self.ln(before or 0.001)  # zero would mean a whole line
        if strong and self.will_page_break(3 * line):
            self.add_page()
        self.set_text_color(*colour)
        self.set_font(FAMILY, "", size)
        if block.kind == "item":
            self.cell(4, line, "•")
            self.set_left_margin(MARGIN + 4)
        for words, bold in ((block.label and f"{block.label} ", True), (block.text, strong)):
            if words:
                self.set_font(FAMILY, "B" if bold else "", size)
                self.write(line, words)
        self.set_left_margin(MARGIN)
        self.ln(line + after)


def render(report: Report, chronicle: Chronicle, cite: bool, texts: Mapping[str, str]) -> bytes:
    content = blocks(report, chronicle, cite)
    count, data = _typeset(report, chronicle, content, 1)
    if report.kind == "referral" and count == 2:
        count, tight = _typeset(report, chronicle, content, TIGHT)
        return tight if count == 1 else data
    return data


def _typeset(report: Report, chronicle: Chronicle, content: list[Block], type_scale: float) -> tuple[int, bytes]:
    banner = legible(report.banner)
    pages = Pages(format="A4")
    pages.type_scale = type_scale
    pages.alias_nb_pages("\ue000\ue001")  # the default, "{nb}", could stand in a record
    pages.set_margins(MARGIN, MARGIN)
    pages.set_auto_page_break(True, MARGIN)
    pages.c_margin = 0
    pages.set_title(legible(report.title))
    pages.set_creator("Chronicle")
    pages.set_lang("en-GB")
    pages.set_creation_date(dated(chronicle))
    with TemporaryDirectory() as fonts:
        spelt_out = add_fonts(pages, fonts, banner + "".join(block.label + block.text for block in content))
        pages.banner = banner.translate(spelt_out)
        pages.add_page()
        for block in [*content, *([Block("note", UNPRINTABLE)] if spelt_out else [])]:
            pages.add_block(Block(block.kind, block.text.translate(spelt_out), block.label.translate(spelt_out)))
        return pages.pages_count, bytes(pages.output())
