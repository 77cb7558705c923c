"""What Telegram Desktop's two export formats have in common: message ids, links, topics and bots."""

import re
from dataclasses import replace

from knowledge.importers.spool import Found, Spool, scratch_database
from knowledge.posts import Post

SERVICE = "service messages (joins, pins, renames)"
PERSONAL = "personal chats, which are never imported"
SUPERGROUP_OFFSET = 10**12

_BOT_NAME = re.compile(r"(?:[\s_-][Bb]ot|Bot|BOT)$")


class TelegramChat:
    """Takes one chat's messages in the order of the export, keyed by their ids."""

    def __init__(self, source: Found, chat_key: str | None, spool: Spool, key_prefix: str = "") -> None:
        """`chat_key` is the chat that the message ids belong to, if that is known."""
        self._source, self._spool, self._prefix = source, spool, key_prefix
        chat_id = re.fullmatch(r"telegram:-(\d+)", chat_key or "")
        bare_id = int(chat_id[1]) - SUPERGROUP_OFFSET if chat_id else None
        self._address = f"https://t.me/c/{bare_id}" if bare_id and bare_id > 0 else None
        self._topics = scratch_database("CREATE TABLE topics (message PRIMARY KEY, topic) WITHOUT ROWID")
        self._bots: set[str] = set()

    def start_topic(self, key: str) -> None:
        self._topics.execute("REPLACE INTO topics VALUES (?, ?)", (key, key))

    def add(self, post: Post, *, has_buttons: bool) -> None:
        row = self._topics.execute("SELECT topic FROM topics WHERE message = ?", (post.reply_to,)).fetchone()
        if topic := row and row[0]:
            self._topics.execute("REPLACE INTO topics VALUES (?, ?)", (post.key, topic))
        # An export does not mark bots. But only they can attach buttons, as this one does to its own answers.
        if (author := post.author) and (has_buttons or author.key in self._bots or _BOT_NAME.search(author.name or "")):
            self._bots.add(author.key)
            author = replace(author, is_bot=True)
        # Messages from before the upgrade to a supergroup have negative ids, and no links.
        linked = self._address and int(post.key) > 0
        post = replace(
            post,
            key=self._prefix + post.key,
            author=author,
            topic=topic,
            # A plain message in a topic is exported as a reply to the topic's start.
            reply_to=self._prefix + post.reply_to if post.reply_to and post.reply_to != topic else None,
            url="/".join(filter(None, (self._address, topic, post.key))) if linked else None,
        )
        self._spool.add(self._source, post)

    def close(self) -> None:
        self._topics.close()
