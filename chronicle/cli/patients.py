"""chronicle patients"""

import click
import orjson

from chronicle import Records
from chronicle.cli.options import choice, records_options
from chronicle.cli.output import printable
from chronicle.core.export import patient_json


@click.command("patients")
@records_options
@click.option("--format", type=choice("text", "json"), default="text")
def command(records: Records, patient: str | None, format: str) -> None:
    """List the patients in files or the store."""
    rows = [patient_json(person) for person in ([records.find(patient)] if patient else records.patients())]
    if format == "json":
        click.echo(orjson.dumps(rows, option=orjson.OPT_INDENT_2))
        return
    lines = [[printable(row[field] or "-") for field in ("id", "birth_date", "name")] for row in rows]
    width = max((len(line[0]) for line in lines), default=0)
    for patient_id, born, name in lines:
        click.echo(f"{patient_id:{width}}  {born:10}  {name}")
