"""chronicle query"""

import click
import orjson

from chronicle import Records
from chronicle.cli.options import choice, records_options
from chronicle.cli.output import printable


@click.command("query")
@records_options
@click.option("--sparql", required=True, help="The query. The prefixes ch, prov, rdf, rdfs and xsd are known.")
@click.option("--format", type=choice("text", "json"), default="text")
def command(records: Records, patient: str | None, sparql: str, format: str) -> None:
    """Run SPARQL over one patient, or over all of them."""
    table = records.query(sparql, patient)
    if format == "json":
        rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
        click.echo(orjson.dumps(rows, option=orjson.OPT_INDENT_2))
    else:
        for row in (table.columns, *table.rows):
            click.echo("\t".join(printable(cell or "") for cell in row))
