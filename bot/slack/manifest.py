"""The Slack app's manifest: its scopes, events, commands and shortcuts."""

from dataclasses import dataclass
from typing import Any

from pydantic import HttpUrl

SCOPES = {
    "channels:history": "read public channels that it is in",
    "channels:read": "know who can read a public channel",
    "chat:write": "reply",
    "commands": "offer commands and shortcuts",
    "files:read": "read attached logs",
    "groups:history": "read private channels that it is in",
    "groups:read": "know who can read a private channel",
    "im:history": "read its direct messages",
    "im:read": "recognise a direct message",
    "im:write": "start a direct message",
    "reactions:read": "see which answers helped",
    "users:read": "name authors and recognise guests",
}

# There is no `app_mention`, because each mention also comes as a message.
EVENTS = """
    app_uninstalled channel_deleted channel_id_changed channel_left channel_rename channel_shared channel_unshared
    group_deleted group_left group_rename member_joined_channel member_left_channel message.channels message.groups
    message.im reaction_added reaction_removed tokens_revoked user_change
"""


@dataclass(frozen=True)
class Shortcut:
    """A command in a message's menu, since slash commands do not work in threads."""

    name: str
    description: str
    prompt: str | None = None
    """The label of the dialog's field, for a command that takes text."""
    is_optional: bool = False


ANY_COMMAND = "command"

# Slack allows five, so the last stands for all the others.
SHORTCUTS = {
    "teach": Shortcut("Teach this answer", "Offer it when the question comes again", "The question it answers", True),
    "correct": Shortcut("Correct this answer", "Replace it with the right one", "The right answer"),
    "retract": Shortcut("Retract this answer", "Stop offering it"),
    "forget": Shortcut("Forget this message", "Erase it from what the bot stores"),
    ANY_COMMAND: Shortcut(
        "Other command", "Accept this answer, or mark its author", "accept, staff, moderator or bridge"
    ),
}


def manifest(webhook_url: HttpUrl | None = None) -> dict[str, Any]:
    """With an address, the app posts to it. Without one, it uses Socket Mode."""

    def address(name: str) -> dict[str, str]:
        return {name: str(webhook_url)} if webhook_url else {}

    commands = [
        ("/ask", "Look for an earlier answer", "your question"),
        ("/quiz", "Post a generated quiz question", "a topic"),
        ("/askedbefore", "Privacy, settings and moderation", "help"),
    ]
    return {
        "_metadata": {"major_version": 1, "minor_version": 1},
        "display_information": {"name": "askedbefore", "description": "Answers repeat questions from past answers"},
        "features": {
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
            "bot_user": {"display_name": "askedbefore", "always_online": True},
            "shortcuts": [
                {"type": "message", "callback_id": command, "name": each.name, "description": each.description}
                for command, each in SHORTCUTS.items()
            ],
            "slash_commands": [
                {"command": command, "description": description, "usage_hint": hint, "should_escape": True}
                | address("url")
                for command, description, hint in commands
            ],
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": EVENTS.split()} | address("request_url"),
            "interactivity": {"is_enabled": True} | address("request_url"),
            "socket_mode_enabled": not webhook_url,
            "token_rotation_enabled": False,
        },
    }
