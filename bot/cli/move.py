"""`askedbefore move`."""

from contextlib import closing
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress
from sqlalchemy.exc import DBAPIError

from bot.chat.presence import SERVE, present
from bot.settings import database_url, home_folder, save_setting, settings_file
from knowledge.database import Database, cause_of
from knowledge.errors import InputError
from knowledge.moving import copy_all

Url = Annotated[
    str | None,
    typer.Argument(help="An empty database: `postgresql://USER:PASSWORD@HOST:5432/DATABASE`. Default: the setting."),
]


def command(url: Url = None) -> None:
    """Copy everything from SQLite to PostgreSQL, and use that from then on. Stop `serve` first."""
    path, configured = home_folder() / "askedbefore.db", database_url()
    if not (url := url or configured):
        raise InputError("Give the URL of an empty PostgreSQL database, or set ASKEDBEFORE_DATABASE_URL.")
    if configured not in (None, url):
        raise InputError("ASKEDBEFORE_DATABASE_URL names another database. Unset it, or leave out the URL.")
    if not path.exists():
        raise InputError(f"There is nothing to move: {path} does not exist.")
    console = Console(stderr=True)
    with (
        closing(Database(path)) as source,
        present(source, SERVE, lambda: None),
        source.locked("import"),
        closing(Database(path, url)) as target,
        Progress(console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        task = bar.add_task("Copying")
        try:
            rows = copy_all(source, target, lambda _, done, total: bar.update(task, completed=done, total=total))
        except DBAPIError as error:
            raise InputError(f"Nothing was moved: {cause_of(error)}") from None
        if not configured:
            save_setting("ASKEDBEFORE_DATABASE_URL", url.strip())
    print(f"Copied {rows:,} rows to {target.name}." + ("" if configured else f" Its URL is in {settings_file()}."))
    print(f"{path} is no longer used. Delete it when you are satisfied: what members erase from now on stays in it.")
