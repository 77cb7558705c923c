"""Learn from a forum or a Q&A site."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from knowledge.community import Community
from knowledge.learning.authors import learnable
from knowledge.learning.messages import as_message, storable, store_messages
from knowledge.learning.threads import rebuild
from knowledge.posts import Post
from knowledge.store import batches
from knowledge.tables.messages import Message

_TOPICS_AT_ONCE = 200


@dataclass(frozen=True)
class Topic:
    title: str
    opening: Post
    """Its key is the thread's, and its text the question's body."""
    replies: tuple[Post, ...] = ()
    """Only a Q&A site's answers have `votes`."""
    duplicate_of: str | None = None


def learn_topics(
    community: Community, source_id: int, topics: Iterable[Topic], import_id: int | None = None
) -> list[int]:
    """Add or update topics, and return the ids of the threads that changed."""
    changed = []
    for batch in batches(topics, _TOPICS_AT_ONCE):
        with community.database.read() as session:
            screened = iter(learnable(session, source_id, [post for t in batch for post in (t.opening, *t.replies)]))
        messages = []
        for topic in batch:
            opening, *replies = (next(screened) for _ in range(1 + len(topic.replies)))
            if opening:
                messages += as_messages(
                    replace(topic, opening=opening, replies=tuple(filter(None, replies))), source_id
                )
        conversations = store_messages(community, source_id, messages, is_current=True)
        changed += rebuild(community, source_id, conversations, import_id)
    return changed


def as_messages(topic: Topic, source_id: int) -> list[Message]:
    opening = as_message(replace(topic.opening, thread_key=None, reply_to=None), source_id)
    opening.title, opening.duplicate_of = storable(topic.title), topic.duplicate_of
    return [opening, *(as_message(replace(reply, thread_key=opening.key), source_id) for reply in topic.replies)]
