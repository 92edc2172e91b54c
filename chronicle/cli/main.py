"""The `chronicle` program. A command's module is imported only when it is run."""

import gc
import importlib
import os
import sys
from typing import Any

import click

from chronicle.cli.output import warn
from chronicle.core.errors import ChronicleError

COLLECT_AFTER = 500_000  # new objects; most commands end before their first collection
# Each is a module of this package that defines `command`.
COMMANDS = (
    "report",
    "brief",
    "referral",
    "patients",
    "ingest",
    "reindex",
    "retract",
    "forget",
    "export",
    "query",
    "annotate",
    "batch",
    "serve",
    "soap",
    "epicrisis",
    "summarise",
    "models",
    "pairs",
    "train",
    "tokenizers",
    "evaluate",
    "ab",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"chronicle.cli.{cmd_name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ChronicleError as error:
            warn(error)
            ctx.exit(error.exit_code)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(1)
        except OSError as error:
            warn(f"{error.filename or 'output'}: {error.strerror or error}")
            ctx.exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="chronicle-nlg")
def main() -> None:
    """Short, traceable clinical histories from patient records. Reports are drafts for a clinician to check."""


def program() -> None:
    """`main` in a process of its own, where it may spend less on starting and stopping."""
    os.environ.setdefault(
        "PYDANTIC_DISABLE_PLUGINS", "__all__"
    )  # finding them reads every installed package's metadata
    gc.set_threshold(COLLECT_AFTER)
    try:
        main()
    finally:
        gc.freeze()
