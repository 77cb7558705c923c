"""Commands that change how the bot behaves in a chat, and whom it trusts there."""

import re
from datetime import datetime, timedelta
from uuid import uuid4

from bot.chat import outbox
from bot.chat.commands.call import Call
from bot.console.sign_in import make_link
from bot.reply import Reply, Span
from knowledge.roles import Title, appoint
from knowledge.tables.sources import Chat, Mode, SourceKind

_UNITS = {"m": "minutes", "h": "hours", "d": "days"}


def pause(call: Call) -> Reply:
    if not (until := moment_after(call, call.text or "1h")):
        return call.say("pause_usage")
    _set(call, "Paused the bot", paused_until=until)
    return call.say("paused", until=shown_moment(until))


def resume(call: Call) -> Reply:
    _set(call, "Ended a pause", paused_until=None)
    return call.say("resumed")


def mode(call: Call) -> Reply:
    if (name := call.text.lower()) not in list(Mode):
        return call.say("mode_usage", mode=call.chat.mode)
    _set(call, f"Set the mode to {name}", mode=Mode(name))
    return call.say("mode_set", mode=name)


def mark(title: Title, call: Call) -> Reply:
    holds, author = call.text.lower().split()[-1:] != ["off"], call.target and call.target.author
    mentioned = next((key for key in call.mentions if not key.startswith("@")), None)
    if mentioned:
        key, name = mentioned, (call.text if holds else call.text[: -len("off")]).strip("@ ")
    elif author and not call.mentions:
        key, name = author.key, author.name or author.key
    else:
        return call.say("needs_person")
    with call.curator.editing(f"{'Marked' if holds else 'Unmarked'} {key} as {title}") as edit:
        edit.concerning(call.chat.id)
        appoint(edit.session, key, call.chat.id, title, holds=holds, name=name)
    return call.say("appointed" if holds else "dismissed", name=name, title=title)


def console(call: Call) -> Reply | None:
    if not call.curator.source_ids:
        return call.say("only_moderators")
    link = make_link(call.bot.community, call.person.key)
    # A private response can fall back to the group, and a direct message cannot.
    reply = Reply(((Span(call.phrase("console_link")),), (Span(link, link),)))
    with call.bot.database.write() as session:
        outbox.send_direct(session, call.person.key, reply, call.bot.clock(), key=f"console:{uuid4()}")
    return None if call.chat.source.kind is SourceKind.DIRECT else call.say("console_sent")


def moment_after(call: Call, duration: str) -> datetime | None:
    """Read "30m", "2h" or "7d"."""
    match = re.fullmatch(r"([1-9][0-9]{0,3}) ?([mhd])", duration.lower())
    return call.bot.clock() + timedelta(**{_UNITS[match[2]]: int(match[1])}) if match else None


def shown_moment(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"


def _set(call: Call, summary: str, **values: object) -> None:
    with call.curator.editing(summary) as edit:
        edit.concerning(call.chat.id)
        edit.set(edit.get(Chat, call.chat.id), **values)
