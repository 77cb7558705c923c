"""`askedbefore demo`."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from actions.pipeline import Pipeline
from bot.chat.context import Bot
from bot.chat.settings import ChatSettings
from bot.cli.showing import show_decision
from bot.cli.terminal import say
from bot.console.demo_history import make_history
from bot.console.server import running_console
from bot.console.sign_in import make_link
from bot.importing import import_paths
from bot.service import backing_console
from knowledge.audience import operator_audience
from knowledge.community import Community, ModelShelf
from knowledge.decision import Question
from knowledge.decision_log import log_decision
from knowledge.importers.options import ImportOptions

_FAQ, _HANDBOOK = (
    Path(str(files("bot.demo") / f"makers-{name}")) for name in ("faq-invented.yml", "handbook-invented.md")
)
_SCENES = {
    "A repeat question, in new words": "hi all, can't find my door card anywhere. how do I replace it?",
    "A near miss: the FAQ says only how to turn it on": "How do I turn off the dust extractor?",
    "Never asked before, but the handbook says": "what's the longest I can use the laser for in one session?",
    "Small talk": "Morning everyone, lovely weather today!",
}


def command() -> None:
    """Show the bot at work in an invented community. Your own data is not touched."""
    with tempfile.TemporaryDirectory() as home, ModelShelf() as shelf, Community(Path(home), shelf) as community:
        import_paths(community, [_FAQ], ImportOptions(("all",)))
        import_paths(community, [_HANDBOOK])
        pipeline = Pipeline(community)
        say("This is a makers' space for pottery and woodwork. Its people, questions and answers are all invented.")
        for scene, text in _SCENES.items():
            say(f"\n{scene}", "bold underline")
            say(f"> {text}", "bold")
            _ask(community, pipeline, text)
        if not sys.stdin.isatty():
            return

        say("\nPlaying through a month of its chat, for the moderators' console…", "dim")
        make_history(community, pipeline)
        # Shared only now: reading it for each question of the month would take long, and fetch every model.
        import_paths(community, [_HANDBOOK], ImportOptions(("all",)))
        with _console(community, pipeline), suppress(EOFError, KeyboardInterrupt):
            say(f"The console: {make_link(community)}")
            say("Ask about opening hours, guests, parking, clay, lockers or the laser. An empty line ends the demo.")
            while text := input("\n> ").strip():
                _ask(community, pipeline, text)


@contextmanager
def _console(community: Community, pipeline: Pipeline) -> Iterator[None]:
    with running_console(community, pipeline, port=0), backing_console(Bot(community, [], ChatSettings())):
        yield


def _ask(community: Community, pipeline: Pipeline, text: str) -> None:
    with community.database.read() as session:
        question = Question(text, operator_audience(session))
    decision = pipeline.decide(question)
    with community.database.write() as session:
        log_decision(session, question, decision, community.clock())
    show_decision(decision)
