"""The port for health checks and Prometheus. It asks for no sign-in, and tells only counts and fixed words."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fastapi import FastAPI, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from sqlalchemy import select

from bot.chat.context import Bot
from bot.logs import trace
from bot.monitoring.figures import Figures
from bot.monitoring.settings import MonitorSettings
from bot.web import served
from knowledge.tables.state import State

log = logging.getLogger(__name__)

_OK = "ok"


@contextmanager
def monitored(bot: Bot, *, is_main: bool) -> Iterator[None]:
    """Only the main process reports the database's figures, so that a sum over all processes counts them once."""
    settings = MonitorSettings.load()
    if settings.monitor_port is None:
        yield
        return
    place = (settings.monitor_host, settings.monitor_port)
    remedy = "Give each process its own ASKEDBEFORE_MONITOR_PORT."
    with served(build_app(bot, is_main=is_main), *place, name="Monitoring", remedy=remedy) as port:
        log.info("Health checks and metrics are on port %d.", port)
        yield


def build_app(bot: Bot, *, is_main: bool) -> FastAPI:
    app = FastAPI(openapi_url=None)
    if is_main:
        bot.vitals.registry.register(Figures(bot.community))

    # On the event loop, so that it answers even when every thread waits for the database.
    @app.get("/health")
    async def health() -> Response:
        return JSONResponse({"status": _OK})

    @app.get("/ready")
    def ready() -> Response:
        checks = _readiness(bot)
        return JSONResponse(checks, 200 if set(checks.values()) == {_OK} else 503)

    @app.get("/metrics")
    def metrics() -> Response:
        return Response(generate_latest(bot.vitals.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return app


def _readiness(bot: Bot) -> dict[str, str]:
    """Until the models are loaded, asking Rasa would only wait for them."""
    if not bot.vitals.has_started:
        return {"duties": "starting"}

    def read() -> None:
        with bot.database.read() as session:
            session.execute(select(State.name).limit(1))

    checks = {"database": _tried(read)}
    # The database says which of Rasa's models is in use.
    if checks["database"] == _OK:
        checks["rasa"] = _tried(lambda: bot.community.models.classifier.acts(["Are you there?"]))
    stalled = bot.vitals.stalled()
    return checks | {"duties": f"stalled: {', '.join(stalled)}" if stalled else _OK}


def _tried(check: Callable[[], object]) -> str:
    try:
        check()
    except Exception as error:
        log.debug("A readiness check failed: %s", trace(error))
        return f"failed: {type(error).__name__}"
    return _OK
