"""Feed what happens in a chat to learning."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from bot.chat import outbox
from bot.chat.context import Bot
from bot.events import Event, Reacted, Said
from knowledge.learning.chat import learn_posts, record_reactions
from knowledge.posts import Post
from knowledge.tables.delivery import Purpose
from knowledge.tables.sources import Chat


def learn(bot: Bot, chat: Chat, events: Sequence[Event]) -> None:
    with bot.database.read() as session:
        posts = [_post_of(session, event) for event in events if isinstance(event, Said)]
    changed = learn_posts(bot.community, chat.id, posts)
    for event in events:
        if isinstance(event, Reacted):
            changed += record_reactions(bot.community, chat.id, event.message_key, event.added, event.removed)
    bot.pipeline.group_duplicates(dict.fromkeys(changed))


def _post_of(session: Session, said: Said) -> Post:
    """A reply to the bot's "I don't know" is a reply to the question."""
    own = outbox.posted_as(session, said.chat_key, said.post.reply_to)
    if own and own.purpose is not Purpose.ANSWER and own.decision:
        return replace(said.post, reply_to=own.decision.message_key)
    return said.post
