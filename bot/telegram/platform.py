"""Telegram as the core sees it."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from datetime import datetime
from typing import Any

from telegram import Chat, ChatMember, LinkPreviewOptions, ReplyParameters
from telegram.constants import CallbackQueryLimit, PollLimit

from bot.adapter.connection import stay_connected
from bot.adapter.errors import tolerating
from bot.adapter.webhooks import Webhooks
from bot.events import Event, Pressed, Said, Spot
from bot.platform import Accept, CallFailed, ChatInfo, Refused
from bot.reply import Poll, Reply, Span
from bot.telegram.api import TelegramApi, id_of
from bot.telegram.intake import Intake
from bot.telegram.polling import poll
from bot.telegram.posts import message_link
from bot.telegram.rendering import formatted, keyboard
from bot.telegram.settings import TelegramSettings
from bot.telegram.updates import is_present
from bot.telegram.webhook import Webhook, remove_own

SPINNER_SECONDS = 8.0


class TelegramPlatform:
    name = "telegram"
    command_prefix = "/"

    def __init__(
        self, settings: TelegramSettings, menu: Mapping[str, str] | None = None, webhooks: Webhooks | None = None
    ) -> None:
        """`menu` gives each command that Telegram's apps should list, with its description."""
        self._settings = settings
        self._webhooks = webhooks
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
            await asyncio.to_thread(lambda: self._api.me)
            if self._menu:
                with suppress(Refused):
                    await self._api.wait(self._bot.set_my_commands(self._menu))
                self._menu = []
            if webhook:
                await webhook.keep_set()
            else:
                await remove_own(self._api)
                await poll(self._api, intake)

        intake, webhook = Intake(self._api, accept_and_time_presses), None
        async with AsyncExitStack() as stack:
            if self._webhooks and self._settings.webhook_url:
                webhook = Webhook(self._api, intake, self._settings)
                await stack.enter_async_context(self._webhooks.serving(self.name, webhook.handle))
            await stay_connected("Telegram", listen)

    def send(self, spot: Spot, reply: Reply) -> str | None:
        content = _poll_content(reply, reply.poll) if reply.poll else _content(reply)
        post = self._bot.send_poll if reply.poll else self._bot.send_message
        if spot.token:
            is_short = formatted(reply).length <= CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH
            toast = content["text"] if spot.private_to and is_short and not reply.buttons else None
            self._spinning.discard(spot.token)
            if toast:
                self._api.call(self._bot.answer_callback_query(spot.token, toast))
                return None
            self._api.start(self._bot.answer_callback_query(spot.token))
        if spot.private_to and self.direct_chat(spot.private_to) != spot.chat_key:
            self._api.call(post(id_of(spot.private_to), **content))
            return None
        if spot.message_key:
            content["reply_parameters"] = ReplyParameters(id_of(spot.message_key), allow_sending_without_reply=True)
        # The General topic has the id 1, which Telegram refuses.
        if spot.thread_key and spot.thread_key != "1":
            content["message_thread_id"] = id_of(spot.thread_key)
        return str(self._api.call(post(id_of(spot.chat_key), **content)).id)

    def edit(self, chat_key: str, message_key: str, reply: Reply) -> None:
        """A poll cannot be edited. One that should give way to other words is removed."""
        if reply.poll:
            return
        where: dict[str, Any] = {"chat_id": id_of(chat_key), "message_id": id_of(message_key)}
        try:
            with tolerating("is not modified", "to edit not found"):
                self._api.call(self._bot.edit_message_text(**where, **_content(reply)))
        except Refused as refusal:
            # Closing fails unless it is a poll, and works also when it is too old to be deleted.
            try:
                with tolerating("already been closed"):
                    self._api.call(self._bot.stop_poll(**where))
            except Refused:
                raise refusal from None
            self.delete(chat_key, message_key)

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

    def forget(self, person_key: str | None) -> None:
        """Nothing is remembered."""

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


def _poll_content(reply: Reply, poll: Poll) -> dict[str, Any]:
    credit = formatted(Reply(reply.footer), PollLimit.MAX_DESCRIPTION_CHARACTERS)
    explanation = formatted(Reply(((Span(poll.explanation),),)), PollLimit.MAX_EXPLANATION_LENGTH)
    return {
        "type": "quiz",
        "question": poll.question,
        "options": poll.options,
        "correct_option_ids": [poll.right],
        "explanation": explanation.text,
        "description": credit.text,
        "description_entities": credit.entities,
    }


def _is_person(key: str) -> bool:
    return key.removeprefix("telegram:").isdigit()
