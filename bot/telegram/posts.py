"""Turn a Telegram message into a post."""

from collections.abc import Collection

from telegram import Chat, Message, MessageEntity, MessageOriginUser, User

from bot.telegram.api import key_of
from knowledge.importers.plain_text import code_block, link
from knowledge.posts import Author, Post


def post_of(message: Message, *, without: Collection[MessageEntity] = (), file_text: str | None = None) -> Post:
    """`without` holds the entities to cut from the text."""
    topic = message.message_thread_id if message.is_topic_message else None
    parent = parent_of(message)
    text = _text(message, without)
    mentions = (
        key_of(entity.user.id) if entity.user else name.lower()
        for entity, name in entities_of(message).items()
        if entity.type in (MessageEntity.MENTION, MessageEntity.TEXT_MENTION) and entity not in without
    )
    media = message.photo or message.video or message.document or message.voice or message.audio or message.video_note
    return Post(
        key=str(message.id),
        author=_author(message),
        text=f"{text}\n{code_block(file_text)}".strip() if file_text else text,
        sent_at=message.date,
        reply_to=str(parent.id) if parent else None,
        topic=str(topic) if topic else None,
        url=message_link(message.chat.id, message.chat.username, message.id, topic),
        mentions=tuple(dict.fromkeys(mentions)),
        has_attachment=bool(media) and not file_text,
        edited_at=message.edit_date,
    )


def parent_of(message: Message) -> Message | None:
    """A plain message in a topic comes as a reply to the topic's creation, which it is not."""
    parent = message.reply_to_message
    return None if not parent or parent.forum_topic_created else parent


def entities_of(message: Message) -> dict[MessageEntity, str]:
    return message.parse_entities() if message.text else message.parse_caption_entities()


def author_of(sender: User | Chat) -> Author:
    if isinstance(sender, Chat):
        return Author(key_of(sender.id), sender.effective_name)
    return Author(key_of(sender.id), sender.full_name, sender.is_bot)


def message_link(chat_id: int, username: str | None, message_id: int, topic: int | None) -> str | None:
    """Only supergroups have links, and their ids lie below -10**12."""
    bare_id = -chat_id - 10**12
    if bare_id <= 0 or message_id <= 0:
        return None
    return f"https://t.me/{username or f'c/{bare_id}'}/{f'{topic}/' if topic else ''}{message_id}"


def _author(message: Message) -> Author | None:
    origin = message.forward_origin
    if isinstance(origin, MessageOriginUser) and origin.sender_user.is_bot:
        # A bot's words stay a bot's when a member forwards them.
        return author_of(origin.sender_user)
    # With `sender_chat` set, `from_user` is a stand-in that all anonymous admins and channels share.
    sender = message.sender_chat or message.from_user
    return author_of(sender) if sender else None


def _text(message: Message, without: Collection[MessageEntity]) -> str:
    # Offsets count UTF-16 units.
    units = (message.text or message.caption or "").encode("utf-16-le", "replace")
    parts, position = [], 0
    for entity, text in sorted(entities_of(message).items(), key=lambda each: each[0].offset):
        spelled = "" if entity in without else _spell(entity, text)
        if spelled != text and 2 * entity.offset >= position:
            parts += [units[position : 2 * entity.offset].decode("utf-16-le"), spelled]
            position = 2 * (entity.offset + entity.length)
    text = "".join([*parts, units[position:].decode("utf-16-le")])
    return (text.lstrip(" ,:") if without else text).strip()


def _spell(entity: MessageEntity, text: str) -> str:
    match entity.type:
        case MessageEntity.CODE if "\n" not in text:
            return f"`{text}`"
        case MessageEntity.CODE | MessageEntity.PRE:
            return code_block(text)
        case MessageEntity.TEXT_LINK:
            return link(text, entity.url or "")
        case MessageEntity.TEXT_MENTION:
            return f"@{text}"
    return text
