"""Show a long job's progress on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as Bars

from bot.cli.terminal import printable
from knowledge.importers.options import Progress


@contextmanager
def progress_bar(first_stage: str) -> Iterator[Progress]:
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Bars(*columns, console=console, transient=True, disable=not console.is_terminal) as bars:
        task = bars.add_task(first_stage, total=None)

        def show(stage: str, done: int, total: int | None) -> None:
            counted = f"{stage} ({done:,})" if done and total is None else stage
            bars.update(task, description=printable(counted), completed=done, total=total)

        yield show
