"""`askedbefore replay`."""

from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from bot.cli.opening import open_community
from bot.cli.terminal import say
from knowledge.sources import find_source
from knowledge.tables.threads import Answer, Thread
from nlu.focus import headline


def command(
    chat: Annotated[str, typer.Argument(metavar="CHAT", help="Its number, key or title.")],
    days: Annotated[int, typer.Option(min=1, max=3650, help="How far to go back from its latest question.")] = 30,
    threshold: Annotated[
        float | None, typer.Option(min=0.5, max=1, help="The confidence needed, in place of the chat's own.")
    ] = None,
) -> None:
    """Show what the bot would have volunteered in a chat, knowing only what came before each question."""
    from actions.pipeline import Pipeline
    from bot.replay import replay

    console = Console(stderr=True)
    with open_community() as community:
        with community.database.read() as session:
            chat_id = find_source(session, chat).id
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Replaying", total=None)
            result = replay(
                community,
                Pipeline(community),
                chat_id,
                lambda done, total: bar.update(task, completed=done, total=total),
                days,
            )
        with community.database.read() as session:
            for remark in reversed(result.at(threshold or result.threshold)):
                thread, answer = session.get(Thread, remark.thread_id), session.get(Answer, remark.answer_id)
                if thread and answer:
                    say(f"{thread.asked_at:%Y-%m-%d}  {remark.confidence:.0%}  {headline(thread.question)}", "bold")
                    say(f"  Matched: {headline(answer.thread.question)}", "dim")
                    say(f"  {answer.text}\n")
    say(f"Questions from {result.since:%Y-%m-%d} to {result.until:%Y-%m-%d}: {result.questions:,}")
    say("Threshold  Answered", "bold")
    for each in result.thresholds:
        say(f"{each:9.0%}  {len(result.at(each)):8,}{'  (as set now)' if each == result.threshold else ''}")
