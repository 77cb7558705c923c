"""Whose words are learned, and whose are trusted."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from knowledge.posts import Author, Post
from knowledge.tables.messages import Message
from knowledge.tables.people import Person, Role

_RELAYED = re.compile(
    r"(?:\[\w{1,12}\] ?(?=[*<]))?"
    r"\**(?:<(?P<a>[^<>\n]{1,64})>|\[(?P<b>[^\]\n]{1,64})\]|(?P<c>[^\n:*]{1,64})\**:):?\**\s+"
)
_SETTLED_AFTER = timedelta(days=3)
_SETTLED_MESSAGES = 3


def forgotten_people(session: Session) -> set[str]:
    return set(session.scalars(select(Person.key).where(Person.forgotten_at.is_not(None))))


def learnable(session: Session, source_id: int, posts: Sequence[Post]) -> list[Post | None]:
    """Return each post as its real author wrote it, or None where that is a bot or someone who has been forgotten."""
    bridges = set(session.scalars(select(Role.person_key).where(Role.chat_id == source_id, Role.is_bridge)))
    forgotten = forgotten_people(session)

    def screen(post: Post) -> Post | None:
        if post.author and post.author.key in bridges:
            if not (match := _RELAYED.match(post.text)):
                return None
            name = (match["a"] or match["b"] or match["c"]).strip()
            # Anyone can take any name on the far side, so these keys never equal a member's.
            post = replace(post, author=Author(f"{post.author.key}/{name}", name), text=post.text[match.end() :])
        if post.author and (post.author.is_bot or post.author.key in forgotten):
            return None
        return replace(post, reactions=tuple(each for each in post.reactions if each.author_key not in forgotten))

    return [screen(post) for post in posts]


@dataclass(frozen=True)
class Standing:
    """How far one source's members are trusted."""

    session: Session
    source_id: int

    @cached_property
    def staff(self) -> Collection[str]:
        return set(self.session.scalars(select(Role.person_key).where(Role.chat_id == self.source_id, Role.is_staff)))

    @cached_property
    def _newcomers(self) -> dict[str | None, bool]:
        appointed = select(Role.person_key).where(Role.chat_id == self.source_id, Role.is_staff | Role.is_moderator)
        owners = select(Person.key).where(Person.is_owner)
        return {None: True} | dict.fromkeys(self.session.scalars(appointed.union(owners)), False)

    def is_newcomer(self, key: str | None) -> bool:
        """Whether they have yet to write here on and off for a few days."""
        if key not in self._newcomers:
            activity = select(func.count(), func.min(Message.sent_at), func.max(Message.sent_at))
            count, first, last = self.session.execute(
                activity.where(Message.author_key == key, Message.source_id == self.source_id)
            ).one()
            self._newcomers[key] = not (
                count >= _SETTLED_MESSAGES and first and last and last - first >= _SETTLED_AFTER
            )
        return self._newcomers[key]
