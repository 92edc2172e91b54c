import dataclasses
import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table

from benchmarks.printing import PRINTERS, as_pdf
from chronicle.core.terms import Evidence
from extract import formats
from extract.context import Context
from extract.letters import text_of
from extract.letters.header import header
from extract.letters.transcripts import merged

WHO = "Mrs Ada Quill  MRN 4471902  DOB 23/06/1950"
BODY = (
    "Date: 14 May 2021\n\nDear Dr Marsh,\n\n"
    + "She had a left mastectomy on 20 April 2021 for invasive ductal carcinoma, and there is no sign of any wound "
    "infection, seroma or lymphoedema, although she does have some nausea which began three days ago.\n\n"
    * 6
    + "Medications:\n- anastrozole 1 mg daily\n- ramipril 5 mg daily\n"
)


def facts(source):
    return [(each.name, each.status, each.start, each.attributes) for each in source.statements]


@pytest.mark.parametrize("suffix", PRINTERS)
def test_a_printed_letter_gives_the_events_of_its_plain_text(sources, suffix):
    printed = as_pdf(BODY, WHO, page_height=260) if suffix == ".pdf" else PRINTERS[suffix](BODY, WHO)
    (read, plain), failures = sources({f"a{suffix}": printed, "b.txt": f"{WHO}\n{BODY}"})
    assert facts(read) == facts(plain) != []
    assert (read.person, read.documents[0].date, failures) == (plain.person, plain.documents[0].date, [])


def test_every_casebook_document_comes_back_from_a_pdf_in_whole_lines(examples):
    for path in examples.glob("casebook/uk-breast/records/*letter.txt"):
        lines = [" ".join(line.split()) for line in text_of(as_pdf(path.read_text(), "", 400), "a.pdf").splitlines()]
        assert {" ".join(line.split()) for line in path.read_text().splitlines()} <= set(lines)


DETAILS = [["Patient name", "QUILL, Ada", "MRN", "4471902"], ["Date of birth", "23/06/1950", "Date", "14/05/2021"]]
DRUGS = [["Drug", "Dose", "Frequency"], ["Anastrozole", "1 mg", "daily"], ["Ramipril", "5 mg", "daily"]]


def tabled(suffix, tables):
    file = io.BytesIO()
    if suffix == ".pdf":
        SimpleDocTemplate(file).build([Table(rows, colWidths=110, spaceAfter=30) for rows in tables])
    elif suffix == ".docx":
        document = docx.Document()
        for rows in tables:
            for row, cells in zip(rows, document.add_table(len(rows), len(rows[0])).rows, strict=True):
                for words, cell in zip(row, cells.cells, strict=True):
                    cell.text = words
        document.save(file)
    elif suffix == ".html":
        grids = ("".join(f"<tr><td>{'<td>'.join(row)}" for row in rows) for rows in tables)
        return f"<html><table>{'</table><table>'.join(grids)}</table>".encode()
    else:
        grids = ("".join("\\trowd " + "\\cell ".join(row) + "\\cell\\row " for row in rows) for rows in tables)
        return ("{\\rtf1 " + "\\par ".join(grids) + "}").encode()
    return file.getvalue()


@pytest.mark.parametrize("suffix", PRINTERS)
def test_tables_hold_details_and_lists(suffix):
    text = text_of(tabled(suffix, [DETAILS, DRUGS]), f"a{suffix}")
    found = header(text, "a")
    assert (found.person.name, found.person.id, found.document.date.iso) == ("Ada Quill", "4471902", "2021-05-14")
    assert "Anastrozole 1 mg daily" in [" ".join(line.split()) for line in text.splitlines()]


def test_deleted_struck_and_hidden_words_are_not_read():
    document, file = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("She has ")
    paragraph.add_run("gout ").font.strike = True
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph._p.append(parse_xml(f"<w:del {space}><w:r><w:delText>angina</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {space}><w:r><w:t>asthma</w:t></w:r></w:ins>"))
    document.save(file)
    page = b"<html><script>gout</script><p>She has <del>gout </del><b hidden>angina</b>asthma</p>"
    rich = b"{\\rtf1 She has {\\strike gout }asthma}"
    assert {text_of(data, "a") for data in (file.getvalue(), page, rich)} == {"She has asthma"}


def test_entities_are_never_fetched(tmp_path, zipped):
    secret = tmp_path / "secret.txt"
    secret.write_text("swordfish")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    with zipfile.ZipFile(io.BytesIO(PRINTERS[".docx"]("Seen MARK today"))) as word:
        parts = {name: word.read(name) for name in word.namelist()}
    body = parts["word/document.xml"].decode().replace("MARK", "&e;").replace("?>", f"?>{doctype}", 1)
    for name, data in (
        ("a.docx", zipped(parts | {"word/document.xml": body})),
        ("a.html", f"{doctype}<p>Seen &e;".encode()),
    ):
        assert "Seen" in text_of(data, name) and "swordfish" not in text_of(data, name)


def scan(*typed):
    file = io.BytesIO()
    canvas = Canvas(file)
    for words in typed:
        canvas.drawString(72, 700, words)
        canvas.showPage()
    canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 595, 842)
    canvas.drawString(72, 820, "Fax from Ward 3")
    canvas.save()
    return file.getvalue()


def test_a_scan_is_named_as_unread(sources):
    (partly,), (failure,) = sources({"all.pdf": scan(), "some.pdf": scan(WHO)})
    assert failure.startswith("all.pdf: it is a scanned PDF with no text")
    assert "Page 2 of some.pdf is a scan with no text, and could not be read." in partly.notices


def test_each_patient_in_a_file_has_a_slice_with_only_their_words(sliced):
    text = f"{WHO}\nDate: 14 May 2021\n\nShe was found to have asthma in the clinic.\n\n"
    text += "Mr Bert Vane  MRN 5550123\nDate: 20 June 2021\n\nHe was found to have gout in the clinic.\n"
    (ada, bert), _ = sliced({"both.txt": text})
    assert b"gout" not in ada.content and b"asthma" not in bert.content
    source = formats.read(dataclasses.replace(bert, parsed=None), Context())
    (place,) = next(each for each in source.statements if each.name == "gout").evidence
    assert (source.person.name, source.documents[0].date.iso) == ("Bert Vane", "2021-06-20")
    assert text[place.start : place.end] == source.texts[place.source][place.start : place.end] == "gout"


def test_the_cases_of_a_meeting_share_its_date(sources):
    case = "Case {}: {} / MRN {}\nDiagnosis: {}\nThe scans were reviewed and the case was discussed by the team.\n\n"
    text = "LUNG MDT\nMeeting date: 14 May 2021\n\n" + case.format(1, "Quill, Ada", 4471902, "lung cancer")
    found, _ = sources({"mdt.txt": text + case.format(2, "Vane, Bert", 5550123, "mesothelioma")})
    assert [(each.person.id, each.documents[0].date.iso) for each in found] == [
        ("4471902", "2021-05-14"),
        ("5550123", "2021-05-14"),
    ]


def test_the_files_of_two_speakers_are_one_conversation(sources):
    cue = "\n00:0{0}.000 --> 00:0{0}.900\n{1}\n"
    files = {
        "visit_doctor.vtt": "WEBVTT\n" + cue.format(1, "Any pain?") + cue.format(5, "I see."),
        "visit_patient.vtt": "WEBVTT\n" + cue.format(3, "A headache."),
    }
    (source,), _ = sources(files)
    assert (source.texts, [each.type for each in source.documents]) == (files, ["transcript"] * 2)
    conversation = merged(files)
    assert conversation.text == "Doctor: Any pain?\nPatient: A headache.\nDoctor: I see."
    start = conversation.text.index("headache")
    place = conversation.original(Evidence(source="", start=start, end=start + 8), files)
    assert (place.source, files[place.source][place.start : place.end]) == ("visit_patient.vtt", "headache")
