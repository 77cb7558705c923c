"""`askedbefore quiz`."""

import sys
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.cli.opening import open_community
from knowledge.audience import Audience, audience_of, operator_audience
from knowledge.errors import InputError
from knowledge.quiz_export import ANKI_HEADER, anki_row
from knowledge.quizzes import Material
from knowledge.sources import chat_key
from knowledge.tables.sources import Chat, ChatState, Source


def command(
    topic: Annotated[str, typer.Argument(help="Without one, the questions are on anything.")] = "",
    count: Annotated[int, typer.Option("-n", min=1, max=500, help="How many questions.")] = 10,
    chat: Annotated[str | None, typer.Option(help="Use only the sources that this chat may see.")] = None,
) -> None:
    """Print generated quiz questions as CSV that Anki imports."""
    with open_community() as community:
        with community.database.read() as session:
            audience = _audience(session, chat)
            titles = dict(session.execute(select(Source.id, Source.title)).all())
        material = Material.find(community, topic, audience, count)
        if not material.on_topic:
            about = f" on {topic!r}" if topic.strip() else ""
            raise InputError(
                f"There is nothing{about} to make a quiz from. `askedbefore sources` lists what is stored."
            )
        progress = Console(stderr=True)
        made = track(material.questions(community, count), "Writing", count, console=progress, transient=True)
        rows = [anki_row(each, titles[each.grounds[0].thread.source_id]) for each in made]
    if not rows:
        raise InputError("No question passed the checks. Quizzes need English text that states facts.")
    # Anki reads UTF-8 only, whatever the terminal's encoding.
    sys.stdout.buffer.write("".join([ANKI_HEADER, *rows]).encode())
    if len(rows) < count:
        print(f"Only {len(rows)} of {count} questions could be made.", file=sys.stderr)


def _audience(session: Session, chat_name: str | None) -> Audience:
    if chat_name is None:
        return operator_audience(session)
    chat = session.scalar(select(Chat).join(Source).where(Source.key == chat_key(session, chat_name)))
    if chat is None or chat.state is not ChatState.APPROVED:
        raise InputError(f"{chat_name} is not approved, so it may see nothing. `askedbefore chats` lists the chats.")
    return audience_of(session, chat)
