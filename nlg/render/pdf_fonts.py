"""The fonts that a PDF's text needs, all from packages that pip installs."""

import logging
import unicodedata
from pathlib import Path

import noto_cjk_sans_jp_regular
import pymupdf_fonts
from fpdf import FPDF
from fpdf.fonts import TTFFont

FAMILY = "firago"  # Latin, Greek, Cyrillic, Arabic, Hebrew, Devanagari, Georgian and Thai
# Each is loaded only if characters are still wanting: more Latin, mathematics, symbols, then Chinese, Japanese, Korean.
FALLBACKS = ("notos", "math", "symbol1", "symbol2", "cjk")

logging.getLogger("fontTools.subset").setLevel(logging.ERROR)  # it warns of each hinting table that it drops


def add_fonts(pdf: FPDF, folder: str, text: str) -> dict[int, str]:
    """Returns a table that spells out what no font has, since fpdf2 would leave a gap in its place."""
    wanting = {ord(each) for each in text if each != "\n"} - _add(pdf, folder, FAMILY, "", "figo")
    _add(pdf, folder, FAMILY, "B", "figbo")
    used = []
    for name in FALLBACKS:
        if not wanting:
            break
        wanting -= _add(pdf, folder, name, "", name)
        used.append(name)
    pdf.set_fallback_fonts(used, exact_match=False)
    # Shaping joins letters and reverses right-to-left runs. It is slow, so plain text does without it.
    if any(unicodedata.bidirectional(each) in ("R", "AL", "NSM") or "\u0900" <= each <= "\u0e7f" for each in set(text)):
        pdf.set_text_shaping(True, features={"liga": False}, direction="ltr")
    return {each: f"[U+{each:04X}]" for each in wanting}


def _add(pdf: FPDF, folder: str, family: str, style: str, name: str) -> set[int]:
    if name == "cjk":
        path = Path(str(noto_cjk_sans_jp_regular.FONT_PATH))
    else:
        path = Path(folder, f"{name}.ttf")  # fpdf2 takes only files, and this package gives only bytes
        path.write_bytes(pymupdf_fonts.myfont(name))
    pdf.add_font(family, style, path)
    font = pdf.fonts[family + style]
    assert isinstance(font, TTFFont)
    return set(font.cmap)
