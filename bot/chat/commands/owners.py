"""Become the first owner, approve a chat, and give it sources."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import delete

from bot.chat import outbox
from bot.chat.approval import approve, offered_sources
from bot.chat.commands.call import Call
from bot.chat.context import Bot, platform_name
from bot.chat.wording import plain
from bot.reply import Button, Reply
from knowledge.roles import owners, person_of
from knowledge.tables.sources import Chat, Share, Source, SourceKind
from knowledge.tables.state import State

CODE_LIFE = timedelta(hours=1)
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ"
_SOURCES_OFFERED = 5


def issue_code(bot: Bot, platform: str) -> str | None:
    """Return a code that makes the platform's first owner, unless it has one."""
    code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
    with bot.database.write() as session:
        session.execute(delete(State).filter_by(name=f"owner_code:{platform}"))
        if platform in map(platform_name, owners(session)):
            return None
        expires = (bot.clock() + CODE_LIFE).timestamp()
        session.add(State(name=f"owner_code:{platform}", value={"digest": _digest(code), "expires": expires}))
    return code


def is_code(call: Call) -> bool:
    with call.bot.database.read() as session:
        state = session.get(State, f"owner_code:{platform_name(call.person.key)}")
    return bool(
        state and state.value["digest"] == _digest(call.text) and state.value["expires"] > call.bot.clock().timestamp()
    )


def claim(call: Call) -> Reply:
    # All of a Telegram group's anonymous admins write under the group's own key.
    if not is_code(call) or (call.person.key == call.chat.source.key and call.chat.source.kind is SourceKind.CHAT):
        return call.say("claim_refused")
    with call.bot.database.write() as session:
        session.execute(delete(State).filter_by(name=f"owner_code:{platform_name(call.person.key)}"))
        person_of(session, call.person.key, call.person.name).is_owner = True
    return call.say("claimed")


def approve_chat(call: Call, chat_id: int) -> Reply:
    now = call.bot.clock()
    with call.curator.editing("Approved a chat") as edit:
        edit.concerning(chat_id)
        chat = edit.get(Chat, chat_id)
        approve(edit.session, chat, now)
        title, offered = chat.source.title, offered_sources(edit.session, chat)[:_SOURCES_OFFERED]
        if offered:
            # The titles of other sources are for the owner alone, so they go in a direct message.
            warning = [call.phrase("sharing_publishes")] if chat.anyone_can_join else []
            buttons = [
                Button(call.phrase("share", source=each.title), f"share {each.id} {chat_id}") for each in offered
            ]
            offer = plain(call.phrase("offer_sources", chat=title), *warning, buttons=buttons)
            outbox.send_direct(edit.session, call.person.key, offer, now, key=f"offer:{chat_id}:{now.isoformat()}")
    return call.say("approved", chat=title)


def share_source(call: Call, source_id: int, chat_id: int) -> Reply:
    with call.curator.editing("Shared a source") as edit:
        edit.concerning(source_id)
        edit.concerning(chat_id)
        source, chat = edit.get(Source, source_id), edit.get(Chat, chat_id)
        edit.put(Share, {"source_id": source_id, "chat_id": chat_id})
    return call.say("shared", source=source.title, chat=chat.source.title)


def _digest(code: str) -> str:
    return hashlib.sha256(code.upper().encode()).hexdigest()
