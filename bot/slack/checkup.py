"""Check a Slack set-up. No connection is opened, since it would take events away from `serve`."""

from collections.abc import Iterator, Mapping

from bot.adapter.findings import Finding, problem
from bot.platform import Refused, TokenRevoked
from bot.slack.api import SlackApi, key_of
from bot.slack.manifest import SCOPES

APP_TOKEN_STEPS = "Under Basic Information > App-Level Tokens, generate one with the scope connections:write."


def findings(api: SlackApi, channels: Mapping[str, str]) -> Iterator[Finding]:
    """`channels` gives each approved channel's title by its key."""
    yield Finding(f"The bot token belongs to the workspace {api.me.team_name}.")
    missing = [scope for scope in SCOPES if scope not in api.me.scopes]
    for scope in missing:
        fix = "Add it under OAuth & Permissions > Bot Token Scopes, and reinstall the app."
        yield problem(f"The app lacks the scope {scope}, which it needs to {SCOPES[scope]}.", fix)
    try:
        api.socket_url()
        yield Finding("The app-level token opens Socket Mode.")
    except (TokenRevoked, Refused):
        yield problem("The app-level token is missing or rejected.", f"{APP_TOKEN_STEPS} Then run `askedbefore init`.")
    if not missing:
        listed = api.every("users.conversations", "channels", types="public_channel,private_channel")
        joined = {key_of(channel["id"]) for channel in listed}
        invite = "Type /invite @askedbefore in the channel."
        yield from (
            problem(f"The bot is not in {title}.", invite) for key, title in channels.items() if key not in joined
        )
        if not (joined or channels):
            yield Finding("The bot is in no channel yet.", invite)
