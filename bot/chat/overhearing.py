"""Decide on what members said among themselves."""

from collections.abc import Sequence

from bot.chat.answering import Turn
from bot.chat.context import Bot
from bot.events import Said
from knowledge.tables.sources import Chat


def overhear(bot: Bot, chat: Chat, messages: Sequence[Said]) -> None:
    for said in messages:
        Turn(bot, chat, said, said.author_key, overheard=True).take()
