import re
import socket
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient

from bot.console.app import PAGES
from bot.console.server import running_console
from bot.console.sign_in import make_link
from knowledge import roles
from knowledge.errors import InputError
from tests.bot.console.world import BEN, MIA, STUDIO

ROUTES = [
    (method, re.sub(r"{\w+}", "1", route.path))
    for page in PAGES
    for route in page.router.routes
    for method in route.methods
    if route.path != "/sign-in"
]


def test_every_route_is_refused_without_a_session(world):
    stranger = TestClient(world.app)
    with_only_a_link = TestClient(world.app, cookies={"askedbefore_session": world.token(MIA)})

    assert len(ROUTES) > 30
    for method, path in [*ROUTES, ("GET", "/docs"), ("GET", "/openapi.json")]:
        assert stranger.request(method, path).status_code == 401, path
        assert with_only_a_link.request(method, path).status_code == 401, path


def test_every_form_needs_its_own_sessions_token(world, mia):
    anothers = world.visitor(BEN).csrf

    for path in [path for method, path in ROUTES if method == "POST"]:
        assert mia.post(path).status_code == 403, path
        assert mia.post(path, data={"csrf": anothers}).status_code == 403, path


def test_a_link_outlasts_its_preview_and_then_works_once(world):
    token, browser = world.token(MIA), TestClient(world.app)

    assert "set-cookie" not in TestClient(world.app).get("/sign-in", params={"token": token}).headers
    assert browser.post("/sign-in", data={"token": token}, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert browser.post("/sign-in", data={"token": token}).url.path == "/review"
    assert TestClient(world.app).post("/sign-in", data={"token": token}).status_code == 401
    assert browser.cookies["askedbefore_session"] not in str(world.dump())


def test_links_and_sessions_expire(world, mia):
    token = world.token(MIA)

    world.now += timedelta(minutes=16)
    assert TestClient(world.app).post("/sign-in", data={"token": token}).status_code == 401
    assert mia.get("/log").status_code == 200
    world.now += timedelta(hours=12)
    assert mia.get("/log").status_code == 401


def test_a_session_ends_with_the_role_or_on_signing_out(world, mia):
    ben = world.visitor(BEN)
    kept_cookie = TestClient(world.app, cookies=dict(ben.cookies))

    with world.database.write() as session:
        roles.appoint(session, MIA, STUDIO, "moderator", holds=False)
    ben.send_form("/sign-out")

    assert (mia.get("/log").status_code, kept_cookie.get("/log").status_code) == (401, 401)


def test_pages_load_nothing_from_elsewhere_and_forms_never_lead_elsewhere(world, mia):
    assert mia.get("/log").headers["Content-Security-Policy"].startswith("default-src 'none'")
    mia.follow_redirects = False
    for back in ("//example.invalid", "/\\example.invalid", "https://example.invalid"):
        assert mia.send_form("/digest", wanted=True, back=back).headers["location"].startswith("/?")


@pytest.mark.parametrize(
    "path", ["/log?since=soon", "/log?until=9999-12-31", f"/entries?item={10**30}", "/dashboard?until=0001-01-01"]
)
def test_a_bad_parameter_is_explained(mia, path):
    assert mia.get(path).status_code == 400


def test_it_listens_on_loopback_and_names_a_port_that_is_taken(world, monkeypatch):
    with running_console(world.community, world.pipeline, port=0) as address:
        assert address.startswith("http://127.0.0.1:")
        assert make_link(world.community).startswith(f"{address}/sign-in?token=")
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="--port"):
        running_console(world.community, world.pipeline, taken.getsockname()[1]).__enter__()

    monkeypatch.setenv("ASKEDBEFORE_CONSOLE_URL", "https://console.example.invalid")
    assert make_link(world.community).startswith("https://console.example.invalid/sign-in")
    response = TestClient(world.app, follow_redirects=False).post("/sign-in", data={"token": world.token()})
    assert "Secure" in response.headers["set-cookie"] and "HttpOnly" in response.headers["set-cookie"]
