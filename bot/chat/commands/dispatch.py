"""Who may give which command where, and who sees the response."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from bot.chat import manners, outbox
from bot.chat.commands import answers, conduct, members, owners, quiz
from bot.chat.commands.call import Call
from bot.chat.context import Bot
from bot.chat.wording import plain
from bot.events import Said
from bot.platform import CallFailed
from bot.reply import Reply
from knowledge.errors import InputError
from knowledge.posts import Author
from knowledge.tables.delivery import Purpose
from knowledge.tables.sources import Chat, ChatState, SourceKind


@dataclass(frozen=True)
class Command:
    run: Callable[[Call], Reply | None]
    given_by: Literal["anyone", "moderators", "owners"] = "anyone"
    needs_group: bool = False
    is_discreet: bool = True
    """Its response is private, and its message is removed where the bot may do that."""


_moderators = partial(Command, given_by="moderators", needs_group=True)

COMMANDS = {
    "ask": Command(lambda call: call.say("ask_usage"), is_discreet=False),
    "start": Command(members.help_, is_discreet=False),
    "help": Command(members.help_, is_discreet=False),
    "privacy": Command(members.privacy, is_discreet=False),
    "quiz": Command(quiz.request, is_discreet=False),
    "forgetme": Command(members.forget_me),
    "expert": Command(members.expert, needs_group=True),
    "accept": Command(answers.accept, needs_group=True),
    "forget": Command(answers.forget),
    "teach": _moderators(answers.teach),
    "status": _moderators(answers.status),
    "correct": _moderators(answers.correct),
    "retract": _moderators(answers.retract),
    "pause": _moderators(conduct.pause),
    "resume": _moderators(conduct.resume),
    "mode": _moderators(conduct.mode),
    "staff": _moderators(partial(conduct.mark, "staff")),
    "bridge": _moderators(partial(conduct.mark, "bridge")),
    "console": Command(conduct.console),
    "claim": Command(owners.claim),
    "approve": Command(lambda call: owners.approve_chat(call, call.chat.id), "owners", needs_group=True),
    "moderator": Command(partial(conduct.mark, "moderator"), "owners", needs_group=True),
}


def run_command(bot: Bot, chat: Chat | None, said: Said, person: Author) -> None:
    name, key = said.command or "ask", outbox.reply_key(said.chat_key, said.post.key)
    command, say = COMMANDS.get(name), bot.phrases_for(said.chat_key)
    call = Call(bot, chat, person, said.post.text.strip(), said) if chat else None
    with bot.database.read() as session:
        if outbox.is_queued(session, key):
            return
    in_the_open = said.is_visible and not said.is_direct
    if call is None or not _is_heard(call, name):
        reply = None if in_the_open else plain(say("not_approved"))
    elif command is None:
        # In a Telegram group, a command that names no bot may be meant for another one.
        reply = None if in_the_open else call.say("unknown_command")
    elif name in ("ask", "quiz") and manners.silenced(call.chat, bot.clock(), overheard=False):
        reply = None
    elif manners.slows_down(bot, said.spot, person.key):
        return
    else:
        reply = _run(command, call)

    is_discreet = bool(command and command.is_discreet and in_the_open)
    spot = replace(said.spot, private_to=person.key) if is_discreet else said.spot
    if reply:
        with bot.database.write() as session:
            outbox.enqueue(session, key, Purpose.NOTICE, spot, bot.clock(), person_key=person.key, notice=reply)
    if is_discreet and call and call.by_moderator:
        with suppress(CallFailed):
            bot.platform_of(said.chat_key).delete(said.chat_key, said.post.key)


def _is_heard(call: Call, name: str) -> bool:
    """A chat that is not approved is inert, except to an owner."""
    if call.chat.state is ChatState.APPROVED:
        return True
    return (name == "approve" and call.by_owner) or (name == "claim" and owners.is_code(call))


def _run(command: Command, call: Call) -> Reply | None:
    if command.needs_group and call.chat.source.kind is SourceKind.DIRECT:
        return call.say("only_in_group")
    if command.given_by == "owners" and not call.by_owner:
        return call.say("only_owners")
    if command.given_by == "moderators" and not call.by_moderator:
        return call.say("only_moderators")
    try:
        return command.run(call)
    except InputError as error:
        return plain(str(error))
