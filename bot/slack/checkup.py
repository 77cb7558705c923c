"""Check a Slack set-up. No connection is opened, since it would take events away from `serve`."""

import json
from collections.abc import Iterator, Mapping
from time import time
from uuid import uuid4

import httpx
from slack_sdk.signature import SignatureVerifier

from bot.adapter.findings import Finding, problem
from bot.platform import Refused, TokenRevoked
from bot.slack.api import SlackApi, key_of
from bot.slack.manifest import SCOPES
from bot.slack.settings import SlackSettings

APP_TOKEN_STEPS = "Under Basic Information > App-Level Tokens, generate one with the scope connections:write."
SIGNING_SECRET_STEPS = "Under Basic Information > App Credentials, show the Signing Secret."


def findings(api: SlackApi, channels: Mapping[str, str], *, is_serving: bool) -> Iterator[Finding]:
    """`channels` gives each approved channel's title by its key."""
    yield Finding(f"The bot token belongs to the workspace {api.me.team_name}.")
    missing = [scope for scope in SCOPES if scope not in api.me.scopes]
    for scope in missing:
        fix = "Add it under OAuth & Permissions > Bot Token Scopes, and reinstall the app."
        yield problem(f"The app lacks the scope {scope}, which it needs to {SCOPES[scope]}.", fix)
    if api.settings.webhook_url:
        yield _check_http_mode(api.settings, is_serving)
    if api.settings.app_token or not api.settings.webhook_url:
        yield _check_socket_mode(api)
    if not missing:
        listed = api.every("users.conversations", "channels", types="public_channel,private_channel")
        joined = {key_of(channel["id"]) for channel in listed}
        invite = "Type /invite @askedbefore in the channel."
        yield from (
            problem(f"The bot is not in {title}.", invite) for key, title in channels.items() if key not in joined
        )
        if not (joined or channels):
            yield Finding("The bot is in no channel yet.", invite)


def _check_socket_mode(api: SlackApi) -> Finding:
    try:
        api.socket_url()
    except (TokenRevoked, Refused):
        return problem("The app-level token is missing or rejected.", f"{APP_TOKEN_STEPS} Then run `askedbefore init`.")
    return Finding("The app-level token opens Socket Mode.")


def _check_http_mode(settings: SlackSettings, is_serving: bool) -> Finding:
    """Send the public address the challenge that Slack would. Only Slack can tell whether the secret is the app's."""
    url = str(settings.webhook_url)
    if not settings.signing_secret:
        return problem("HTTP mode lacks the signing secret.", f"{SIGNING_SECRET_STEPS} Then run `askedbefore init`.")
    if not is_serving:
        return Finding(f"`askedbefore serve` will receive events at {url}.", "Check again while it runs.")
    challenge, now = uuid4().hex, str(int(time()))
    body = json.dumps({"type": "url_verification", "challenge": challenge})
    signature = SignatureVerifier(settings.signing_secret.get_secret_value()).generate_signature(
        timestamp=now, body=body
    )
    headers = {
        "Content-Type": "application/json",
        "X-Slack-Request-Timestamp": now,
        "X-Slack-Signature": str(signature),
    }
    try:
        response = httpx.post(url, content=body, headers=headers, timeout=settings.timeout)
        if response.status_code == 200 and challenge in response.text:
            return Finding(f"{url} leads to the bot.")
        cause = f"status {response.status_code}"
    except httpx.HTTPError as error:
        cause = str(error) or type(error).__name__
    fix = "Make your proxy pass it on, unchanged, to the webhook port. After a change of settings, restart `serve`."
    return problem(f"{url} does not lead to the bot ({cause}).", fix)
