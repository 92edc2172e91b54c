"""A plain letter as a hospital's systems would print it, with wrapped lines and page headers and footers."""

import html
import io

import docx
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph, SimpleDocTemplate, Spacer


def as_pdf(text: str, running: str = "", page_height: float = 842) -> bytes:
    def margins(canvas: Canvas, _: object) -> None:
        canvas.drawString(72, page_height - 30, running)
        canvas.drawString(72, 20, f"Confidential    Page {canvas.getPageNumber()}")

    style = getSampleStyleSheet()["Normal"]
    story: list[Flowable] = [
        Paragraph(html.escape(line).replace("  ", "&nbsp;&nbsp;"), style) if line.strip() else Spacer(1, 12)
        for line in text.splitlines()
    ]
    file = io.BytesIO()
    SimpleDocTemplate(file, pagesize=(595, page_height), invariant=True).build(story, margins, margins)
    return file.getvalue()


def as_word(text: str, running: str = "") -> bytes:
    document, file = docx.Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = running
    for line in text.splitlines():
        document.add_paragraph(line)
    document.save(file)
    return file.getvalue()


def as_rtf(text: str, running: str = "") -> bytes:
    def escaped(words: str) -> str:
        return "".join(f"\\u{ord(c)}?" if ord(c) > 127 else f"\\{c}" if c in "\\{}" else c for c in words)

    body = escaped(text).replace("\n", "\\par\n")
    return (
        f"{{\\rtf1\\ansi{{\\fonttbl{{\\f0 Arial;}}}}{{\\header\\pard {escaped(running)}\\par}}\\pard {body}}}".encode()
    )


def as_html(text: str, running: str = "") -> bytes:
    paragraphs = "\n".join(f"<p>{html.escape(line).replace('  ', '&nbsp; ')}</p>" for line in text.splitlines())
    return f"<!DOCTYPE html><html><body><header>{html.escape(running)}</header>{paragraphs}</body></html>".encode()


PRINTERS = {".pdf": as_pdf, ".docx": as_word, ".rtf": as_rtf, ".html": as_html}
