"""The web application."""

from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from actions.pipeline import Pipeline
from bot.action_server import action_routes
from bot.console.gate import gate
from bot.console.jobs import Jobs
from bot.console.pages import (
    access,
    audit,
    chats,
    dashboard,
    editing,
    entries,
    export,
    log,
    passages,
    replay,
    review,
    sources,
    trial,
    uploads,
)
from bot.console.rendering import refusal
from knowledge.community import Community
from knowledge.errors import InputError

PAGES = (
    access,
    review,
    log,
    entries,
    editing,
    passages,
    dashboard,
    trial,
    replay,
    sources,
    chats,
    uploads,
    export,
    audit,
)


def build_app(community: Community, pipeline: Pipeline) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.community, app.state.pipeline, app.state.jobs = community, pipeline, Jobs()
    app.middleware("http")(gate)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for page in PAGES:
        app.include_router(page.router)
    app.include_router(action_routes(community, pipeline))
    for error in (HTTPException, InputError, RequestValidationError, OverflowError):
        app.add_exception_handler(error, _explain)
    return app


def _explain(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=404):
            return refusal(404, "There is no such page, or it belongs to a chat that you do not moderate.")
        case HTTPException():
            return refusal(error.status_code, error.detail)
        case RequestValidationError():
            problems = (f"“{each['loc'][-1]}”: {each['msg'].lower()}" for each in error.errors())
            return refusal(400, f"Please check {'; '.join(problems)}.")
        case OverflowError():
            return refusal(400, "A number or a date is out of range.")
    return refusal(400, str(error))
