"""`askedbefore console`."""

import typer

from bot.cli.opening import open_community
from bot.console.sign_in import LINK_LIFE, make_link


def command() -> None:
    """Print a link that signs the operator in to the console."""
    with open_community() as community:
        typer.echo(make_link(community))
    typer.echo(f"It works once, within {LINK_LIFE.seconds // 60} minutes, while `askedbefore serve` runs.", err=True)
