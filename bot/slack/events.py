"""Turn what Slack's Events API sends into an event."""

import logging
from dataclasses import replace

from bot.events import ChatChanged, Deleted, Event, Joined, Left, Moved, PeopleChanged, Reacted
from bot.slack.api import Json, SlackApi, key_of
from bot.slack.directory import Directory
from bot.slack.messages import MessageReader
from knowledge.posts import Reaction

log = logging.getLogger(__name__)

_CHANGES_OF_STATE = ("convert_to_private", "convert_to_public", "_archive", "_unarchive")


class EventReader:
    def __init__(self, api: SlackApi, directory: Directory, messages: MessageReader) -> None:
        self._api = api
        self._directory = directory
        self._messages = messages

    def read(self, event: Json) -> Event | None:
        channel = channel_of(event)
        chat_key, is_about_bot = key_of(channel), event.get("user") == self._api.me.user_id
        match event["type"]:
            case "message":
                return self._message(channel, event)
            case "reaction_added" | "reaction_removed" if event["item"]["type"] == "message" and not is_about_bot:
                reaction = (Reaction(event["reaction"].partition("::")[0], key_of(event["user"])),)
                added, removed = (reaction, ()) if event["type"] == "reaction_added" else ((), reaction)
                return Reacted(chat_key, event["item"]["ts"], added, removed)
            case "member_joined_channel" if is_about_bot:
                return Joined(chat_key)
            case "member_left_channel" if is_about_bot:
                return Left(chat_key)
            case "channel_left" | "group_left" | "channel_deleted" | "group_deleted":
                return Left(chat_key)
            case "member_joined_channel" | "member_left_channel":
                return ChatChanged(chat_key)
            case "channel_rename" | "group_rename" | "channel_shared" | "channel_unshared":
                return ChatChanged(chat_key)
            case "channel_id_changed":
                return Moved(chat_key, key_of(event["new_channel_id"]), keeps_message_keys=True)
            case "user_change":
                self._directory.note_change(event["user"])
                return PeopleChanged(key_of("people"), key_of(event["user"]["id"]))
            case "tokens_revoked" | "app_uninstalled":
                log.error("The Slack app was uninstalled, or a token revoked. Reinstall it and run `askedbefore init`.")
        return None

    def _message(self, channel: str, event: Json) -> Event | None:
        subtype = event.get("subtype") or ""
        if subtype == "message_deleted":
            return Deleted(key_of(channel), event["deleted_ts"])
        if subtype.endswith(_CHANGES_OF_STATE):
            return ChatChanged(key_of(channel))
        if subtype != "message_changed":
            return self._messages.said(channel, event)
        before = event.get("previous_message") or {}
        message = {"ts": before.get("ts"), **event["message"]}
        # A deleted message that has replies leaves a tombstone.
        if message.get("subtype") == "tombstone":
            return Deleted(key_of(channel), message["ts"])
        # Link previews and new replies change a message too.
        said = self._messages.said(channel, message) if _content(message) != _content(before) else None
        return said and replace(said, is_edit=True)


def channel_of(event: Json) -> str:
    channel = event.get("channel") or event.get("item", {}).get("channel") or event.get("old_channel_id") or ""
    return channel if isinstance(channel, str) else str(channel["id"])


def _content(message: Json) -> object:
    return message.get("text"), [(file.get("id"), file.get("mode")) for file in message.get("files", ())]
