"""`askedbefore restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.backup import dated
from bot.cli.opening import storage_explained
from bot.restoring import restore
from bot.settings import database_url, home_folder
from knowledge.community import ModelShelf
from knowledge.snapshots import KEPT_HOURS, expiring_folder


def command(
    backup: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A file that `backup` wrote.")],
    keep: Annotated[
        Path | None, typer.Option(help="A new file or a folder for the present data. By default, beside the backup.")
    ] = None,
    undelete: Annotated[
        bool, typer.Option("--undelete", help="Also bring back messages erased since, but never a forgotten member's.")
    ] = False,
) -> None:
    """Replace the database with a backup, and keep the present data in a file. Stop `serve` and workers first."""
    keep, home = keep or backup.parent, home_folder()
    keep = keep / dated("before-restore") if keep.is_dir() else keep
    with ModelShelf() as shelf, storage_explained():
        restored = restore(backup, keep, home, database_url(), shelf, undelete=undelete)
    typer.echo(f"Restored {backup}. Shares and roles are as they were then: see `askedbefore sources` and `chats`.")
    if restored.fault:
        typer.echo(f"The database that it replaces {restored.fault}, so messages deleted since are back.")
    if restored.has_kept:
        typer.echo(f"The data from before is in {keep}.")
    if restored.has_kept and keep.parent.samefile(expiring_folder(home)):
        typer.echo(f"Files in that folder are deleted after {KEPT_HOURS} hours. Move it out to keep it longer.")
