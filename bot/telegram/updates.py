"""Turn a Telegram update into an event."""

import asyncio

from telegram import (
    CallbackQuery,
    Chat,
    ChatMember,
    ChatMemberRestricted,
    ChatMemberUpdated,
    Document,
    Message,
    MessageEntity,
    MessageReactionUpdated,
    ReactionTypeEmoji,
    Update,
)

from bot.adapter.attachments import FETCH_SECONDS, excerpt, is_readable
from bot.events import ChatChanged, Event, Joined, Left, Moved, Pressed, Reacted, Said, Spot
from bot.platform import CallFailed
from bot.telegram.api import TelegramApi, key_of
from bot.telegram.posts import author_of, entities_of, parent_of, post_of
from knowledge.posts import Reaction

UPDATE_TYPES = ["message", "edited_message", "message_reaction", "callback_query", "my_chat_member"]


def event_of(update: Update, api: TelegramApi) -> Event | None:
    if message := update.message or update.edited_message:
        return _service(message) or _said(message, api, is_edit=not update.message)
    if update.message_reaction:
        return _reacted(update.message_reaction)
    if update.callback_query:
        return _pressed(update.callback_query)
    if update.my_chat_member and update.my_chat_member.chat.type in (Chat.GROUP, Chat.SUPERGROUP):
        return _membership(update.my_chat_member)
    return None


def redelivery_key(event: Event, update_id: int) -> str:
    """Update ids start anew at random after an idle week, so none is a key by itself."""
    match event:
        case Said(is_edit=False):
            return f"{event.chat_key}:{event.post.key}"
        case Moved():
            return f"{event.chat_key}:moved"
    return f"{event.chat_key}:{event.kind}:{update_id}"


def is_present(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR, ChatMember.MEMBER)


def _service(message: Message) -> Event | None:
    chat_key = key_of(message.chat.id)
    if message.migrate_to_chat_id:
        return Moved(chat_key, key_of(message.migrate_to_chat_id))
    if message.migrate_from_chat_id:
        return Moved(key_of(message.migrate_from_chat_id), chat_key)
    return ChatChanged(chat_key) if message.new_chat_title else None


def _said(message: Message, api: TelegramApi, *, is_edit: bool) -> Said | None:
    me, command, addressing = f"@{api.me.username}".lower(), None, []
    # Forwarding a command or a mention does not give it.
    for entity, text in ({} if message.forward_origin else entities_of(message)).items():
        if entity.type == MessageEntity.BOT_COMMAND and entity.offset == 0:
            command, at, addressee = text[1:].lower().partition("@")
            if at and at + addressee != me:
                return None
            addressing.append(entity)
        elif entity.type == MessageEntity.MENTION and text.lower() == me:
            addressing.append(entity)
    post = post_of(message, without=addressing, file_text=_read(message.document, api) if message.document else None)
    # An album comes as one message for each picture, and only one has the caption, which an edit can remove.
    if not (post.text or addressing or (post.has_attachment and (is_edit or not message.media_group_id))):
        return None
    chat_key, parent = key_of(message.chat.id), parent_of(message)
    return Said(
        chat_key,
        post,
        Spot(chat_key, post.key, post.topic),
        is_direct=message.chat.type == Chat.PRIVATE,
        mentions_bot=any(entity.type == MessageEntity.MENTION for entity in addressing),
        replies_to_bot=bool(parent and parent.from_user and parent.from_user.id == api.me.id),
        command=command,
        target=post_of(parent) if parent else None,
        is_edit=is_edit,
    )


def _read(document: Document, api: TelegramApi) -> str | None:
    async def download() -> bytes:
        async with asyncio.timeout(FETCH_SECONDS):
            address = (await api.bot.get_file(document.file_id)).file_path or ""
            # The SDK would also read a path on this machine, if the server named one.
            return await api.bot.request.retrieve(address) if address.startswith(api.bot.base_file_url) else b""

    if not is_readable(document.file_name, document.mime_type, document.file_size):
        return None
    try:
        return excerpt(api.call(download()))
    except CallFailed:
        return None


def _reacted(change: MessageReactionUpdated) -> Reacted:
    person = change.user or change.actor_chat
    key = key_of(person.id) if person else None
    old, new = (
        [Reaction(each.emoji, key) for each in side if isinstance(each, ReactionTypeEmoji)]
        for side in (change.old_reaction, change.new_reaction)
    )
    return Reacted(
        key_of(change.chat.id),
        str(change.message_id),
        added=tuple(each for each in new if each not in old),
        removed=tuple(each for each in old if each not in new),
    )


def _pressed(query: CallbackQuery) -> Pressed | None:
    if not (query.message and query.data):
        return None
    # An old message is "inaccessible": it has only its chat and its id.
    message, chat_key = query.message, key_of(query.message.chat.id)
    topic = post_of(message).topic if isinstance(message, Message) else None
    spot = Spot(chat_key, str(message.message_id), topic, token=query.id)
    return Pressed(chat_key, author_of(query.from_user), query.data, spot)


def _membership(change: ChatMemberUpdated) -> Event:
    chat_key = key_of(change.chat.id)
    if not is_present(change.new_chat_member):
        return Left(chat_key)
    return ChatChanged(chat_key) if is_present(change.old_chat_member) else Joined(chat_key)
