"""A table in a document, as the lines that a typist would have written."""

from extract.letters.fields import role_of

_DETAILS = {"name", "patient", "bare_name", "family", "birth", "number", "nhs", "chi"}


def lines_of_table(rows: list[list[str]]) -> list[str]:
    rows = [cells for row in rows if any(cells := [cell.strip() for cell in row])]
    if len(rows) == 2 and len(rows[0]) == len(rows[1]) > 1:
        roles = [role_of(cell) for cell in rows[0]]
        if all(roles[:2]) and _DETAILS & set(roles):
            return [_labelled([cell for pair in zip(*rows, strict=True) for cell in pair])]
    # Under a row of headings, "Anastrozole | 1 mg | daily" is one phrase.
    headed = len(rows) > 1 and all(_is_label(cell) and ":" not in cell for cell in rows[0])
    headed = headed and (len(rows[0]) > 2 or not role_of(rows[0][0])) and role_of(rows[0][0]) not in _DETAILS
    if headed and len(rows[0]) > 2:
        return [" ".join(rows[0]), *(" ".join(" ".join(row).split()) for row in rows[1:])]
    return [_labelled(row) for row in rows]


def _is_label(cell: str) -> bool:
    return 0 < len(cell.split()) <= 5 and "\n" not in cell and not any(letter.isdigit() for letter in cell)


def _labelled(row: list[str]) -> str:
    if len(row) % 2 == 0 and all(_is_label(cell) and ":" not in cell.rstrip(":") for cell in row[::2]):
        pairs = zip(row[::2], row[1::2], strict=True)
        row = [label.rstrip(": ") + (":\n" if "\n" in value else ": ") + value for label, value in pairs]
    return ("\n" if any("\n" in cell for cell in row) else "    ").join(filter(None, row))


def spaced(paragraphs: list[str]) -> str:
    """Where no empty paragraphs part the text, spacing did: put an empty line after each paragraph of prose."""
    if sum(not paragraph.strip() for paragraph in paragraphs) * 10 > len(paragraphs):
        return "\n".join(paragraphs)
    ends_prose = (len(each) > 80 and each.rstrip().endswith(".") and each[:2] != "- " for each in paragraphs)
    return "\n".join(each + "\n" * prose for each, prose in zip(paragraphs, ends_prose, strict=True))
