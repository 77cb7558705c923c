"""Run the console."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from actions.pipeline import Pipeline
from bot.console.app import build_app
from bot.console.pages.uploads import upload_folder
from bot.console.settings import ConsoleSettings
from bot.web import served
from knowledge.community import Community
from knowledge.tables.state import State


@contextmanager
def running_console(community: Community, pipeline: Pipeline, port: int | None = None) -> Iterator[str]:
    """Yield the console's address while it is served. Port 0 takes any free one."""
    settings = ConsoleSettings.load()
    place = (settings.console_host, settings.console_port if port is None else port)
    shutil.rmtree(upload_folder(community), ignore_errors=True)
    with served(
        build_app(community, pipeline), *place, name="The console", remedy="Choose another with --port."
    ) as port:
        with community.database.write() as session:
            session.merge(State(name="console", value={"port": port}))
        yield settings.address(port)
