"""Each reader's time and memory on an input and on ten times as much, and a table of a million rows.

Every figure is one fresh process that slices and reads its input. The least input shows what starting up costs.
"""

import copy
import gc
import random
import sys
import tempfile
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import click
import openpyxl
import orjson
from lxml import etree

from benchmarks.data import data_folder
from benchmarks.measure import PROGRAM, process
from benchmarks.printing import PRINTERS
from chronicle.cli.main import COLLECT_AFTER
from chronicle.core.source import Failure
from extract import formats, inputs
from extract.context import Context

CASEBOOK = Path(__file__).parent.parent / "examples" / "casebook"
HEADER = ("patient", "date", "kind", "name", "value", "unit")
EVENTS = [
    ("problem", "Hypertension", ""), ("problem", "Left breast cancer", ""), ("intervention", "Mastectomy", ""),
    ("drug", "Docetaxel", "mg"), ("drug", "Ramipril", "mg"), ("result", "Haemoglobin", "g/L"),
    ("result", "Creatinine", "umol/L"), ("result", "Platelets", "10*9/L"), ("investigation", "CT scan", ""),
]  # fmt: skip


def rows(count: int) -> list[tuple[str, ...]]:
    """Two hundred rows a patient, in no order."""
    chance = random.Random(1)
    days = [f"{date(2010, 1, 1) + timedelta(day):%d/%m/%Y}" for day in range(4000)]
    drawn = ((chance.randrange(count // 200 + 1), chance.choice(days), *chance.choice(EVENTS)) for _ in range(count))
    return [
        (f"{who:07}", day, kind, name, unit and str(chance.randrange(50, 200)), unit)
        for who, day, kind, name, unit in drawn
    ]


def write_csv(path: Path, count: int) -> None:
    path.write_text("".join(",".join(row) + "\n" for row in (HEADER, *rows(count))))


def write_workbook(path: Path, count: int) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in (HEADER, *rows(count)):
        sheet.append(row)
    book.save(path)


def write_omop(folder: Path, copies: int) -> None:
    folder.mkdir()
    for table in (data_folder() / "records" / "omop-synthea").glob("*.csv"):
        header, *lines = table.read_text().splitlines()
        if "person_id" in header.split(","):
            at = header.split(",").index("person_id")
            split = [line.split(",") for line in lines]
            lines = [
                ",".join((*row[:at], f"{n}0{row[at]:0>2}", *row[at + 1 :])) for n in range(copies) for row in split
            ]
        (folder / table.name).write_text("\n".join((header, *lines)))


def write_letter(path: Path, copies: int) -> None:
    top, _, body = (CASEBOOK / "uk-breast" / "records" / "06_oncology_new_patient.txt").read_text().partition("Thank")
    text = top + f"Thank{body.partition('Yours')[0]}" * copies
    path.write_bytes(PRINTERS[path.suffix](text) if path.suffix in PRINTERS else text.encode())


def write_bundle(path: Path, copies: int, lines: bool = False) -> None:
    bundle = orjson.loads((data_folder() / "records" / "synthea-bundles" / "T0_patient.json").read_bytes())
    patient, *others = (entry["resource"] for entry in bundle["entry"])
    resources = [
        patient,
        *(each | {"id": f"{each['id']}-{n}" if n else each["id"]} for n in range(copies) for each in others),
    ]
    whole = {"resourceType": "Bundle", "entry": [{"resource": each} for each in resources]}
    path.write_bytes(b"\n".join(map(orjson.dumps, resources)) if lines else orjson.dumps(whole))


def write_ccda(path: Path, copies: int) -> None:
    tree = etree.parse(next((data_folder() / "records" / "ccda" / "nist").iterdir()))
    for entry in list(tree.iter("{*}entry")):
        for _ in range(copies - 1):
            entry.addnext(copy.deepcopy(entry))
    tree.write(path)


def write_hl7(path: Path, copies: int) -> None:
    message = (data_folder() / "records" / "hl7v2" / "LRI_2.0-NG_CBC_Typ_Message.hl7").read_text("utf-8-sig")
    path.write_text("\n".join(message.replace("R-991133", f"R-{n}") for n in range(copies)))


# The file's name, its writer, and the size that counts as once.
READERS: dict[str, tuple[Callable[[Path, int], None], int]] = {
    "bundle.json": (write_bundle, 20),
    "export.ndjson": (partial(write_bundle, lines=True), 20),
    "summary.xml": (write_ccda, 30),
    "results.hl7": (write_hl7, 100),
    **{f"letter{suffix}": (write_letter, 30) for suffix in (".txt", *PRINTERS)},
    "events.csv": (write_csv, 10_000),
    "events.xlsx": (write_workbook, 10_000),
    "omop": (write_omop, 2),
}


def read(path: Path) -> None:
    gc.set_threshold(COLLECT_AFTER)
    for piece in inputs.slices([path], Context()):
        if isinstance(piece, Failure):
            sys.exit(str(piece))
        formats.read(piece, Context())


@click.command()
@click.option("--rows", "count", default=1_000_000, help="Rows in the large table.")
@click.option("--only", multiple=True, type=click.Choice([*READERS, "large"]))
@click.option("--read", "path", type=Path, hidden=True)
@click.option("--write", "size", type=int, hidden=True)
def main(count: int, only: tuple[str, ...], path: Path | None, size: int | None) -> None:
    if path:
        return READERS[path.name][0](path, size) if size else read(path)
    # A child's peak memory starts from its parent's, so inputs are written in processes of their own.
    again = (sys.executable, "-m", "benchmarks.readers", "--read")
    print(f"{'':14} {'least s':>8} {'1x s':>6} {'10x s':>6} {'least MB':>9} {'1x MB':>6} {'10x MB':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for name in (name for name in READERS if name in (only or READERS)):
            costs = []
            for scale in (1, READERS[name][1], 10 * READERS[name][1]):
                (Path(folder) / str(scale)).mkdir(exist_ok=True)
                process(*again, file := Path(folder) / str(scale) / name, "--write", scale)
                costs.append(process(*again, file))
            print(
                f"{name:14}", *(f"{cost.seconds:7.2f}" for cost in costs), *(f"{cost.megabytes:7.0f}" for cost in costs)
            )
        if "large" in only or not only:
            process(*again, file := Path(folder) / "events.csv", "--write", count)
            stored = (PROGRAM, "ingest", file, "--store", Path(folder) / "store.db")
            for way, command in (
                ("read", (*again, file)),
                ("listed", (PROGRAM, "patients", file)),
                ("ingested", stored),
            ):
                cost = process(*command)
                print(f"{count:,} rows {way}: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")
    return None


if __name__ == "__main__":
    main()
