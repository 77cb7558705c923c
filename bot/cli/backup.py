"""`askedbefore backup`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.opening import open_community
from bot.settings import database_url, home_folder
from knowledge.backups import back_up
from knowledge.errors import InputError


def command(path: Annotated[Path, typer.Argument(help="A new file, or a folder for one named by the time.")]) -> None:
    """Copy the database into one private file, also while the bot runs. Settings and tokens are not in it."""
    # Under another user, or from cron, a new and empty data folder would be backed up every night.
    if not (database_url() or (home_folder() / "askedbefore.db").exists()):
        raise InputError(f"There is no database in {home_folder()}. Is ASKEDBEFORE_HOME set as it is for `serve`?")
    destination = path / dated("askedbefore") if path.is_dir() else path
    with open_community() as community:
        back_up(community.database, destination)
    typer.echo(destination)


def dated(name: str) -> str:
    return f"{name}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
