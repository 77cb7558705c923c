"""Refuse every request that has no sign-in, before its body is read, and set the headers that guard each page."""

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.middleware.base import RequestResponseEndpoint

from bot import action_server
from bot.console.rendering import refusal, render
from bot.console.scope import Scope, scope_of
from bot.console.sign_in import holder
from knowledge.community import Community

COOKIE = "askedbefore_session"
MAX_UPLOAD = 2 * 2**30
_MAX_FORM = 2**20

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


async def gate(request: Request, call_next: RequestResponseEndpoint) -> Response:
    path = request.scope["path"]
    if path == action_server.PATH:
        # It has a token and a limit of its own, and takes no cookie.
        return await call_next(request)
    is_static = path.startswith("/static/")
    if not is_static and path != "/sign-in" and not await run_in_threadpool(_admit, request):
        response: Response = render("sign_in.html", 401, token=None, used_up=False)
    else:
        response = _refuse_form(request, MAX_UPLOAD if path == "/uploads" else _MAX_FORM) or await call_next(request)
    response.headers.update(_HEADERS | {"Cache-Control": "no-cache" if is_static else "no-store"})
    return response


def _admit(request: Request) -> Scope | None:
    """Roles are looked up anew for each request, so a session ends with its role."""
    community: Community = request.app.state.community
    with community.database.read() as session:
        person_key = holder(session, request.cookies.get(COOKIE, ""), community.clock(), is_session=True)
        scope = request.state.scope = scope_of(session, person_key) if person_key else None
    return scope


def _refuse_form(request: Request, limit: int) -> Response | None:
    if request.method != "POST":
        return None
    # This also covers signing in, which has no session yet to tie a form token to.
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return refusal(403, "That form came from another site.")
    if "Transfer-Encoding" in request.headers or int(request.headers.get("Content-Length", 0)) > limit:
        return refusal(413, f"That is too large: the limit is {limit // 2**20:,} MB, with its size stated.")
    return None
