"""Options that several commands share."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

import chronicle
from chronicle.cli.output import warn

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def choice(*values: str) -> "click.Choice[str]":
    return click.Choice(values, case_sensitive=False)


def _use_grammars(_context: click.Context, _option: click.Parameter, folder: Path | None) -> None:
    if folder:
        # Through the environment, so that local workers see it too.
        os.environ["CHRONICLE_GRAMMARS"] = str(folder.resolve())


store_option = click.option(
    "--store", type=click.Path(dir_okay=False, path_type=Path), help="The store; else CHRONICLE_STORE, else yours."
)
patient_option = click.option(
    "--patient", metavar="X", help="An id, an identifier, or a name that only one patient has."
)
grammars_option = click.option(
    "--grammars",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    callback=_use_grammars,
    expose_value=False,
    help="A site's own lexicon and grammar files; else CHRONICLE_GRAMMARS.",
)
reading_options = together(
    click.option("--date-order", type=choice("dmy", "mdy"), help="Needed only when nothing in the record settles it."),
    click.option("--ner-model", metavar="NAME", help="An installed scispaCy or spaCy model, to find more mentions."),
    click.option(
        "--mapping",
        "mappings",
        multiple=True,
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A mapping file for your own tables.",
    ),
    click.option(
        "--neural", type=choice("auto", "off", "always"), default="auto", help="When the summariser reads a text."
    ),
    grammars_option,
)
request_options = together(
    click.option("--focus", type=choice("all", "problems", "investigations", "interventions", "drugs"), default="all"),
    click.option("--depth", type=click.IntRange(min=0), default=1, help="How many relations to follow from the spine."),
    click.option("--select", multiple=True, metavar="KIND:CLASS", help="Your own spine, such as investigation:CT."),
    click.option("--since", metavar="DATE", help="2021, 2021-03 or 2021-03-15."),
    click.option("--until", metavar="DATE"),
    click.option("--everything", is_flag=True, help="Leave nothing out."),
)
output_option = click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to a file.")
format_options = together(
    click.option(
        "--format",
        type=choice("text", "markdown", "html", "json", "docx", "pdf", "fhir"),
        help="By default, what the output file's name suggests, else text.",
    ),
    click.option("--cite", is_flag=True, help="Add each sentence's sources."),
)
cluster_options = together(
    click.option("--workers", type=click.IntRange(min=1), help="How many local Dask workers to start."),
    click.option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster instead."),
)


def records_options(command: Command) -> Command:
    """Give the command `records`, from PATH... or the store, and `patient`. Exit 1 if a file was unreadable."""

    @click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
    @store_option
    @patient_option
    @reading_options
    @wraps(command)
    def opened(paths: tuple[Path, ...], store: Path | None, patient: str | None, **options: Any) -> None:
        reading = {name: options.pop(name) for name in ("date_order", "ner_model", "mappings", "neural")}
        if paths:
            records = chronicle.read(paths, patient=patient, **reading)
        else:
            records = chronicle.open_store(store, create=False, date_order=reading["date_order"])
        with records:
            for failure in records.failures:
                warn(failure)
            if not records.failures or records.patient_ids():
                command(records=records, patient=patient, **options)
        if records.failures:
            raise click.exceptions.Exit(1)

    return opened
