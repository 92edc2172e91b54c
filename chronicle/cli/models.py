"""chronicle models"""

import click


@click.group("models")
def command() -> None:
    """List and download the neural models."""


@command.command("list")
def list_models() -> None:
    """Show the pinned models, and which are here."""
    from chronicle.api.neural_training import model_list

    for name, repository, purpose, here in model_list():
        click.echo(f"{name:22} {'here' if here else 'absent':7} {repository:40} {purpose}")


@command.command("download")
@click.argument("names", nargs=-1)
def download_models(names: tuple[str, ...]) -> None:
    """Fetch pinned models by name, or any as OWNER/MODEL. Without names: writer, retriever and checker (1.3 GB)."""
    from chronicle.api.neural_training import download

    for name, folder in download(names):
        click.echo(f"{name}: {folder}")
