"""One use of a command or a button."""

from dataclasses import dataclass
from functools import cached_property

from bot.chat.context import Bot
from bot.chat.wording import plain
from bot.events import Said
from bot.reply import Reply
from knowledge.curation import Curator
from knowledge.posts import Author, Post
from knowledge.roles import is_owner, moderated_sources
from knowledge.tables.sources import Chat


@dataclass(frozen=True)
class Call:
    bot: Bot
    chat: Chat
    person: Author
    text: str
    """What follows the command's name."""
    said: Said | None = None
    """None for a button."""

    @property
    def target(self) -> Post | None:
        return self.said.target if self.said else None

    @property
    def mentions(self) -> tuple[str, ...]:
        return self.said.post.mentions if self.said else ()

    @cached_property
    def curator(self) -> Curator:
        with self.bot.database.read() as session:
            return Curator(self.bot.community, self.person, moderated_sources(session, self.person.key))

    @property
    def by_moderator(self) -> bool:
        return self.chat.id in self.curator.source_ids

    @property
    def by_owner(self) -> bool:
        with self.bot.database.read() as session:
            return is_owner(session, self.person.key)

    def phrase(self, name: str, /, **values: object) -> str:
        return self.bot.phrases_for(self.person.key)(name, **{"chat": self.chat.source.title} | values)

    def say(self, name: str, /, **values: object) -> Reply:
        return plain(self.phrase(name, **values))
