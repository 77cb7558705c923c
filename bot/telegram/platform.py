"""Telegram as the core sees it."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from telegram import Chat, ChatMember, LinkPreviewOptions, ReplyParameters
from telegram.constants import CallbackQueryLimit

from bot.adapter.connection import stay_connected
from bot.adapter.errors import tolerating
from bot.events import Event, Pressed, Said, Spot
from bot.platform import Accept, CallFailed, ChatInfo, Refused
from bot.reply import Reply
from bot.telegram.api import TelegramApi, id_of
from bot.telegram.polling import Poller
from bot.telegram.posts import message_link
from bot.telegram.rendering import formatted, keyboard
from bot.telegram.settings import TelegramSettings
from bot.telegram.updates import is_present

SPINNER_SECONDS = 8.0


class TelegramPlatform:
    name = "telegram"
    command_prefix = "/"

    def __init__(self, settings: TelegramSettings, menu: Mapping[str, str] | None = None) -> None:
        """`menu` gives each command that Telegram's apps should list, with its description."""
        self.send_interval = settings.send_interval
        self._api = TelegramApi(settings)
        self._bot = self._api.bot
        self._menu = list((menu or {}).items())
        self._spinning: set[str] = set()

    async def receive(self, accept: Accept) -> None:
        def accept_and_time_presses(events: Sequence[tuple[str, Event]]) -> None:
            for _, event in events:
                if isinstance(event, Pressed) and event.spot.token:
                    self._spinning.add(event.spot.token)
                    self._api.start(self._stop_spinner(event.spot.token))
            accept(events)

        async def listen() -> None:
            if self._menu:
                with suppress(Refused):
                    await asyncio.wrap_future(self._api.start(self._bot.set_my_commands(self._menu)))
                self._menu = []
            await poller.poll()

        poller = Poller(self._api, accept_and_time_presses)
        await stay_connected("Telegram", listen)

    def send(self, spot: Spot, reply: Reply) -> str | None:
        content = _content(reply)
        if spot.token:
            is_short = formatted(reply).length <= CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH
            toast = content["text"] if spot.private_to and is_short and not reply.buttons else None
            self._spinning.discard(spot.token)
            if toast:
                self._api.call(self._bot.answer_callback_query(spot.token, toast))
                return None
            self._api.start(self._bot.answer_callback_query(spot.token))
        if spot.private_to and self.direct_chat(spot.private_to) != spot.chat_key:
            self._api.call(self._bot.send_message(id_of(spot.private_to), **content))
            return None
        if spot.message_key:
            content["reply_parameters"] = ReplyParameters(id_of(spot.message_key), allow_sending_without_reply=True)
        # The General topic has the id 1, which Telegram refuses.
        if spot.thread_key and spot.thread_key != "1":
            content["message_thread_id"] = id_of(spot.thread_key)
        return str(self._api.call(self._bot.send_message(id_of(spot.chat_key), **content)).id)

    def edit(self, chat_key: str, message_key: str, reply: Reply) -> None:
        with tolerating("is not modified", "to edit not found"):
            where: dict[str, Any] = {"chat_id": id_of(chat_key), "message_id": id_of(message_key)}
            self._api.call(self._bot.edit_message_text(**where, **_content(reply)))

    def delete(self, chat_key: str, message_key: str) -> None:
        with tolerating("to delete not found"):
            self._api.call(self._bot.delete_message(id_of(chat_key), id_of(message_key)))

    def describe(self, chat_key: str) -> ChatInfo:
        chat = self._api.call(self._bot.get_chat(id_of(chat_key)))
        if chat.type == Chat.PRIVATE:
            return ChatInfo(chat_key, is_direct=True)
        # Whoever reads a channel can read the comments in its discussion group.
        return ChatInfo(chat.title or chat_key, anyone_can_join=bool(chat.username or chat.linked_chat_id))

    def is_member(self, chat_key: str, person_key: str) -> bool:
        if _is_person(person_key):
            with tolerating("user not found", "member not found", "participant_id_invalid"):
                return is_present(self._api.call(self._bot.get_chat_member(id_of(chat_key), id_of(person_key))))
        return False

    def direct_chat(self, person_key: str) -> str:
        # An anonymous admin has the group's own key, so writing to it would be writing to everyone.
        if not _is_person(person_key):
            raise Refused("only a person with a Telegram id can get a direct message")
        return person_key

    def link(self, chat_key: str, message_key: str, thread_key: str | None) -> str | None:
        if not message_key.isdigit():
            return None
        chat = self._api.call(self._bot.get_chat(id_of(chat_key)))
        topic = id_of(thread_key) if thread_key and chat.is_forum else None
        return message_link(chat.id, chat.username, int(message_key), topic)

    def still_exists(self, chat_key: str, message_key: str) -> bool:
        """Telegram says "not found" also of messages that are only hidden from the bot.

        So one counts as deleted only where the bot sees all that is said (as a supergroup's admin),
        and its view reaches back to an earlier message.
        """
        try:
            chat, number = id_of(chat_key), id_of(message_key)
            if chat > -(10**12) or number < 1 or self._can_see(chat, number):
                return True
            if self._api.call(self._bot.get_chat_member(chat, self._api.me.id)).status != ChatMember.ADMINISTRATOR:
                return True
            return not any(self._can_see(chat, number - back) for back in (1, 2, 4, 16, 64) if back < number)
        except CallFailed:
            return True

    def history(self, chat_key: str, since: datetime | None) -> Iterator[Said]:
        """The Bot API has no way to read it."""
        return iter(())

    def _can_see(self, chat: int, number: int) -> bool:
        """Take back a reaction that the bot never gave, which shows nothing to anyone."""
        with tolerating("to react not found"):
            with tolerating("reaction_"):
                self._api.call(self._bot.set_message_reaction(chat, number))
            return True
        return False

    async def _stop_spinner(self, query_id: str) -> None:
        await asyncio.sleep(SPINNER_SECONDS)
        if query_id in self._spinning:
            self._spinning.discard(query_id)
            await self._bot.answer_callback_query(query_id)


def _content(reply: Reply) -> dict[str, Any]:
    message = formatted(reply)
    return {
        "text": message.text,
        "entities": message.entities,
        "reply_markup": keyboard(reply),
        "link_preview_options": LinkPreviewOptions(is_disabled=True),
    }


def _is_person(key: str) -> bool:
    return key.removeprefix("telegram:").isdigit()
