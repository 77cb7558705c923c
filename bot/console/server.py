"""Serve the console from a thread of its own."""

import shutil
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from actions.pipeline import Pipeline
from bot.console.app import build_app
from bot.console.pages.uploads import upload_folder
from bot.console.settings import ConsoleSettings
from knowledge.community import Community
from knowledge.errors import InputError
from knowledge.tables.state import State


@contextmanager
def running_console(community: Community, pipeline: Pipeline, port: int | None = None) -> Iterator[str]:
    """Yield the console's address while it is served. Port 0 takes any free one."""
    settings = ConsoleSettings.load()
    with _listen(settings.console_host, settings.console_port if port is None else port) as listener:
        port = listener.getsockname()[1]
        with community.database.write() as session:
            session.merge(State(name="console", value={"port": port}))
        shutil.rmtree(upload_folder(community), ignore_errors=True)
        # An access log would hold sign-in tokens and what moderators search for.
        config = uvicorn.Config(
            build_app(community, pipeline),
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=3,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), name="console")
        thread.start()
        try:
            yield settings.address(port)
        finally:
            server.should_exit = True
            thread.join()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"The console cannot listen on {host}:{port}: {error}. Choose another with --port.") from None
    # Connections inherit this. Without it, each small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
