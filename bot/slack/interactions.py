"""Turn a slash command, a message shortcut, a dialog or a button press into an event."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from html import escape
from time import time

from bot.events import Event, Pressed, Said, Spot
from bot.platform import CallFailed
from bot.slack.api import Json, SlackApi, id_of, key_of
from bot.slack.directory import Directory
from bot.slack.manifest import ANY_COMMAND, SHORTCUTS, Shortcut
from bot.slack.messages import MessageReader, is_direct
from knowledge.importers.slack_text import slack_post
from knowledge.posts import Author, Post


@dataclass(frozen=True)
class _Origin:
    """Where a command was given. A dialog carries it along."""

    channel: str
    channel_name: str
    response_url: str
    message_ts: str | None = None
    thread_ts: str | None = None


class InteractionReader:
    def __init__(self, api: SlackApi, directory: Directory, messages: MessageReader) -> None:
        self._api = api
        self._directory = directory
        self._messages = messages

    def read(self, body: Json) -> Event | None:
        match body:
            case {"command": command, "text": text}:
                origin = _Origin(body["channel_id"], body["channel_name"], body["response_url"])
                return self._command(body, origin, command if command in ("/ask", "/quiz") else ANY_COMMAND, text, None)
            case {"type": "message_action", "callback_id": command} if command in SHORTCUTS:
                return self._shortcut(body, command)
            case {"type": "view_submission", "view": {"callback_id": command}} if command in SHORTCUTS:
                return self._dialog(body, command)
            case {"type": "block_actions", "actions": [{"value": value}, *_], "channel": {"id": channel}}:
                user, container = body["user"]["id"], body["container"]
                thread = container.get("thread_ts") or body.get("message", {}).get("thread_ts")
                message = None if container.get("is_ephemeral") else container["message_ts"]
                spot = Spot(key_of(channel), message, thread, token=body["response_url"])
                return Pressed(spot.chat_key, Author(key_of(user), self._directory.name(user)), value, spot)
        return None

    def _shortcut(self, body: Json, command: str) -> Said | None:
        channel, message = body["channel"], body["message"]
        origin = _Origin(channel["id"], channel["name"], body["response_url"], message["ts"], message.get("thread_ts"))
        if SHORTCUTS[command].prompt:
            view = _form(SHORTCUTS[command]) | {"callback_id": command, "private_metadata": json.dumps(asdict(origin))}
            self._api.post("views.open", trigger_id=body["trigger_id"], view=view)
            return None
        return self._command(body, origin, command, "", self._messages.post(origin.channel, message))

    def _dialog(self, body: Json, command: str) -> Said:
        origin, target = _Origin(**json.loads(body["view"]["private_metadata"])), None
        # The message is too long to travel with the dialog. Without it, the command says that it needs one.
        with suppress(CallFailed):
            if message := self._messages.fetch(origin.channel, origin.message_ts or "", impatient=True):
                target = self._messages.post(origin.channel, message)
        typed = body["view"]["state"]["values"]["text"]["text"].get("value") or ""
        return self._command(body, origin, command, escape(typed, quote=False), target)

    def _command(self, body: Json, origin: _Origin, command: str, markup: str, target: Post | None) -> Said:
        user = body.get("user_id") or body["user"]["id"]
        if command == ANY_COMMAND:
            command, markup, *_ = [*(markup.split(maxsplit=1) or ["help"]), ""]
        spot = Spot(key_of(origin.channel), origin.message_ts, origin.thread_ts, token=origin.response_url)
        if origin.channel_name == "directmessage" or origin.channel_name.startswith("mpdm-"):
            # It may be a conversation between people, which the bot cannot see or post in.
            own = self._api.get("conversations.open", users=user, impatient=True)["channel"]["id"]
            if own != origin.channel:
                spot, target = Spot(key_of(own), token=origin.response_url), None
        post = slack_post({"ts": str(time()), "user": user, "text": markup}, self._directory.name)
        assert post
        return Said(
            spot.chat_key,
            replace(post, key=f"command:{body['trigger_id']}", reply_to=target.key if target else None),
            spot,
            is_direct=is_direct(id_of(spot.chat_key)),
            command=command.lower().lstrip("/"),
            target=target,
            is_visible=False,
        )


def _form(shortcut: Shortcut) -> dict[str, object]:
    def plain(text: str | None) -> Json:
        return {"type": "plain_text", "text": text}

    element = {"type": "plain_text_input", "action_id": "text", "multiline": True, "focus_on_load": True}
    field = {"type": "input", "block_id": "text", "label": plain(shortcut.prompt), "element": element}
    blocks = [field | {"optional": shortcut.is_optional}]
    return {"type": "modal", "title": plain(shortcut.name), "submit": plain("Send"), "blocks": blocks}
