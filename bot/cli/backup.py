"""`askedbefore backup`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.opening import open_community
from bot.settings import database_url, home_folder
from knowledge.backups import back_up
from knowledge.errors import InputError


def command(path: Annotated[str, typer.Argument(help="A new file, or a folder for one named by the time.")]) -> None:
    """Copy the database into one private file, also while the bot runs. Settings and tokens are not in it."""
    # Under another user, or from cron, a new and empty data folder would be backed up every night.
    if not (database_url() or (home_folder() / "askedbefore.db").exists()):
        raise InputError(f"There is no database in {home_folder()}. Is ASKEDBEFORE_HOME set as it is for `serve`?")
    destination = file_at(path, "askedbefore")
    with open_community() as community:
        back_up(community.database, destination)
    typer.echo(destination)


def file_at(given: str, name: str) -> Path:
    """In a folder, it is named by the time. A last slash, which `Path` would drop, asks for a folder to be made."""
    path = Path(given)
    if given.endswith("/"):
        try:
            path.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise InputError(f"The folder {path} could not be made: {error.strerror}.") from None
    return path / f"{name}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db" if path.is_dir() else path
