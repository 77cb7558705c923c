"""`askedbefore restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.backup import file_at
from bot.cli.opening import storage_explained
from bot.cli.terminal import say
from bot.restoring import restore
from bot.settings import database_url, home_folder
from knowledge.community import ModelShelf
from knowledge.snapshots import KEPT_HOURS, expiring_folder


def command(
    backup: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A file that `backup` wrote.")],
    keep: Annotated[
        str | None, typer.Option(help="A new file or a folder for the present data. By default, beside the backup.")
    ] = None,
    undelete: Annotated[
        bool, typer.Option("--undelete", help="Also bring back messages erased since, but never a forgotten member's.")
    ] = False,
    regrant: Annotated[
        bool, typer.Option("--regrant", help="Also bring back the shares, approvals and roles taken away since.")
    ] = False,
) -> None:
    """Replace the database with a backup, and keep the present data in a file. Stop `serve` and workers first."""
    kept, home = file_at(keep or str(backup.parent), "before-restore"), home_folder()
    with ModelShelf() as shelf, storage_explained():
        restored = restore(backup, kept, home, database_url(), shelf, undelete=undelete, regrant=regrant)
    typer.echo(f"Restored {backup}.")
    if restored.withheld is None:
        typer.echo("Shares, approvals and roles are as they were then: see `askedbefore sources` and `chats`.")
    elif restored.withheld:
        typer.echo("These were no longer granted, and are not now. To have them all, restore again with --regrant.")
        for line in restored.withheld:
            say(f"  {line}")
    if restored.fault:
        typer.echo(f"The database that it replaces {restored.fault}, so messages deleted since are back.")
    if restored.has_kept:
        typer.echo(f"The data from before is in {kept}.")
    if restored.has_kept and kept.parent.samefile(expiring_folder(home)):
        typer.echo(f"Files in that folder are deleted after {KEPT_HOURS} hours. Move it out to keep it longer.")
