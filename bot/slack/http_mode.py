"""Receive Slack's events, commands and interactions as signed requests."""

import json
from contextlib import suppress
from urllib.parse import parse_qsl

from aiohttp import web
from slack_sdk.signature import SignatureVerifier

from bot.adapter.webhooks import NotAuthentic, body_of
from bot.slack.api import Json
from bot.slack.intake import Intake


async def handle(verifier: SignatureVerifier, intake: Intake, request: web.Request) -> web.Response:
    raw = await body_of(request)
    # Slack tests a command's certificate with an unsigned request.
    if b"ssl_check=1" in raw[:200].split(b"&"):
        return web.Response()
    if not _is_signed(verifier, raw, request):
        raise NotAuthentic("its signature is wrong or old. If Slack sent it, check the signing secret and the clock.")
    try:
        body = _payload(raw.decode(), request.content_type)
    except (ValueError, TypeError):
        raise web.HTTPBadRequest from None
    if body.get("type") == "url_verification":
        return web.json_response({"challenge": body.get("challenge")})
    await intake.take(body)
    # Any text here would be shown as the response to a command, or keep a dialog open.
    return web.Response()


def _is_signed(verifier: SignatureVerifier, raw: bytes, request: web.Request) -> bool:
    """A timestamp that is five minutes off is refused. A replay within that time repeats its key in the inbox."""
    with suppress(OverflowError):
        return verifier.is_valid_request(raw, request.headers)
    return False


def _payload(text: str, content_type: str) -> Json:
    """An event is JSON, a command is a form, and an interaction is JSON in a form."""
    if content_type == "application/json":
        return dict(json.loads(text))
    form = dict(parse_qsl(text, keep_blank_values=True))
    return dict(json.loads(form["payload"])) if "payload" in form else form
