"""The weekly digest, for the moderators who asked for it."""

from datetime import datetime, timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from bot.chat.outbox import send_direct
from bot.console.figures import By, count_figures
from bot.console.queue import KINDS
from bot.console.queue.kind import MOST
from bot.console.rendering import count
from bot.console.scope import Scope, scope_of
from bot.reply import Reply, Span
from knowledge.community import Community
from knowledge.tables.console import DigestReader

_WEEK = timedelta(days=7)


def send_digests(community: Community) -> None:
    """Queue the digests that are due. Call it at least daily."""
    now = community.clock()
    with community.database.read() as session:
        due = session.execute(
            select(DigestReader.person_key, DigestReader.due_at).where(DigestReader.due_at <= now)
        ).all()
        replies = {key: _digest(session, scope, now) for key, _ in due if (scope := scope_of(session, key))}
    for key, due_at in due:
        following = due_at + _WEEK * ((now - due_at) // _WEEK + 1)
        with community.database.write() as session:
            session.execute(update(DigestReader).where(DigestReader.person_key == key).values(due_at=following))
            if key in replies:
                send_direct(session, key, replies[key], now, key=f"digest:{key}:{due_at:%Y-%m-%d}")


def _digest(session: Session, scope: Scope, now: datetime) -> Reply:
    """It holds figures only: a quoted question could not be taken back when its author deletes it."""
    week = count_figures(session, scope, now.date() - timedelta(days=1), _WEEK.days)
    waiting = {kind.title: len(kind.items(session, scope, now)) for kind in KINDS.values()}
    to_review = ", ".join(f"{title.lower()} {n}{'+' if n == MOST else ''}" for title, n in waiting.items() if n)
    lines = (
        f"{count(week.asked, 'question')}: {week.total(By.BOT)} answered by me, {week.total(By.PEOPLE)} by people, "
        f"{week.total(By.NOBODY)} by nobody.",
        f"My answers: {week.helpful} confirmed helpful, {week.wrong} wrong, {week.unrated} unrated.",
        f"To review: {to_review}." if to_review else "There is nothing to review.",
    )
    return Reply(
        lead=((Span("The past week in your chats", bold=True),), *((Span(line),) for line in lines)),
        footer=((Span("Ask me for a link to the console to see more, or to stop this digest."),),),
    )
