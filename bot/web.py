"""Serve a web application from a thread of its own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from bot.listening import listen


@contextmanager
def served(app: ASGIApp, host: str, port: int, *, name: str, remedy: str) -> Iterator[int]:
    """Yield the port. Port 0 takes any free one."""
    listener = listen(host, port, name=name, remedy=remedy)
    # An access log would hold tokens and what moderators search for.
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=3,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name=name)
    with listener:
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join()
