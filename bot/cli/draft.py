"""`askedbefore draft`."""

import time
from typing import Annotated

import typer
from sqlalchemy import func

from bot.cli.opening import open_community
from bot.cli.progress import progress_bar
from bot.cli.sources import SourceName
from bot.cli.terminal import say
from knowledge.community import Community
from knowledge.drafting.choosing import TEXTS_PER_ROUND, Round, round_of, start_round, stop_round
from knowledge.drafting.reviewing import waiting
from knowledge.drafting.writing import draft_next
from knowledge.errors import InputError
from knowledge.sources import find_source
from knowledge.tables.drafting import Original

_GIVE_WAY_SECONDS = 1


def command(
    source: SourceName,
    stop: Annotated[bool, typer.Option("--stop", help="End a round, which otherwise `serve` carries on.")] = False,
) -> None:
    """Write titles and questions for a source's threads, announcements and passages, for moderators to review.

    The first use fetches a model of 1 GB.
    """
    with open_community() as community:
        with community.database.write() as session:
            source_id = find_source(session, source).id
            before = round_of(session, source_id).done
            if stop:
                stop_round(session, source_id)
        if stop:
            say("Stopped. The drafts that were written stay.")
            return
        start_round(community, source_id)
        read = _finish_round(community, source_id).done - before
        with community.database.read() as session:
            drafts = session.scalar(waiting(community.clock(), func.count()).where(Original.source_id == source_id))
    if read <= 0:
        say("No text is left to draft for. It takes English text: a passage, an answered thread with a rambling")
        say("question, or a post by the channel or by someone whom `askedbefore chats appoint` has named.")
    say(f"Texts read: {max(read, 0):,}. Drafts to review: {drafts:,}.", "bold")
    if drafts:
        say("A draft answers nothing until it is accepted, under Review in `askedbefore console`.")
    if read >= TEXTS_PER_ROUND:
        say(f"Run this again for the next {TEXTS_PER_ROUND} texts.")


def _finish_round(community: Community, source_id: int) -> Round:
    """A running `serve` takes turns at the same texts."""
    with progress_bar("Starting") as progress:
        while True:
            with community.database.read() as session:
                now = round_of(session, source_id)
            if now.failure:
                raise InputError(now.failure)
            if not now.left:
                return now
            progress("Writing questions", now.done, now.done + now.left)
            if not draft_next(community, source_id):
                time.sleep(_GIVE_WAY_SECONDS)
