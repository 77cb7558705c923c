"""Sign in and out."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from bot.console import sign_in
from bot.console.gate import COOKIE
from bot.console.rendering import render
from bot.console.visit import Text, Visiting
from knowledge.community import Community

router = APIRouter()


@router.get("/sign-in")
def offer(request: Request, token: str = "") -> Response:
    """Only the button on this page uses the link up, so a chat's preview of it does not."""
    community: Community = request.app.state.community
    with community.database.read() as session:
        is_valid = sign_in.holder(session, token, community.clock(), is_session=False)
    return render("sign_in.html", token=is_valid and token, used_up=bool(token))


@router.post("/sign-in")
def enter(request: Request, token: Text = "") -> Response:
    community: Community = request.app.state.community
    with community.database.write() as session:
        session_token = sign_in.redeem(session, token, community.clock())
        is_secure = sign_in.console_address(session).startswith("https:")
    if session_token is None:
        return render("sign_in.html", 401, token=None, used_up=True)
    response = RedirectResponse("/review", 303)
    life = int(sign_in.SESSION_LIFE.total_seconds())
    response.set_cookie(COOKIE, session_token, max_age=life, httponly=True, secure=is_secure, samesite="lax")
    return response


@router.post("/sign-out")
def leave(visit: Visiting) -> Response:
    with visit.community.database.write() as session:
        sign_in.revoke(session, visit.request.cookies[COOKIE])
    response = RedirectResponse("/sign-in", 303)
    response.delete_cookie(COOKIE)
    return response
