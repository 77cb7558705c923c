"""Commands for everyone."""

from bot.chat.commands.call import Call
from bot.chat.wording import plain
from bot.reply import Reply
from knowledge.privacy import forget_person
from knowledge.roles import appoint


def help_(call: Call) -> Reply:
    return plain(call.phrase("help"), *([call.phrase("help_moderators")] if call.curator.source_ids else []))


def privacy(call: Call) -> Reply:
    days = call.bot.settings.retention_days
    return plain(
        call.phrase("privacy"), call.phrase("kept_for", days=days) if days else call.phrase("kept_indefinitely")
    )


def forget_me(call: Call) -> Reply:
    # Telegram sends a command that is merely tapped in the help text.
    if call.text.lower() != "confirm":
        return call.say("forgetme_confirm")
    forget_person(call.bot.community, call.person.key)
    return call.say("forgotten")


def expert(call: Call) -> Reply:
    if (choice := call.text.lower()) not in ("on", "off"):
        return call.say("expert_usage")
    with call.bot.database.write() as session:
        appoint(session, call.person.key, call.chat.id, "expert", holds=choice == "on", name=call.person.name)
    return call.say(f"expert_{choice}", count=call.bot.settings.expert_questions_per_day)
