"""`askedbefore ask`."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.lines import Batch, given_texts, print_json
from bot.cli.opening import open_community
from bot.cli.showing import show_decision
from knowledge.audience import operator_audience
from knowledge.community import Community, ModelShelf
from knowledge.decision import Question
from knowledge.decision_log import log_decision


def command(
    text: Annotated[str | None, typer.Argument(help="The question.")] = None,
    batch: Batch = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the decision as JSON.")] = False,
    overheard: Annotated[bool, typer.Option("--overheard", help="Decide as if seen in a chat in auto mode.")] = False,
    document: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Answer from this document alone, without storing it.")
    ] = None,
) -> None:
    """Ask a question, as the operator, who sees every source."""
    texts = given_texts(text, batch)
    with _holding_only(document) if document else open_community() as community:
        # Rasa starts in a process of its own while this one imports the actions.
        community.models.classifier.start()
        from actions.pipeline import Pipeline

        pipeline = Pipeline(community)
        with community.database.read() as session:
            audience = operator_audience(session)
        if not audience.source_ids:
            typer.echo("Nothing has been imported yet. Start with: askedbefore import PATH", err=True)
        for each in texts:
            question = Question(each, audience, overheard)
            decision = pipeline.decide(question)
            if batch is None:
                with community.database.write() as session:
                    log_decision(session, question, decision, community.clock())
            if as_json or batch:
                print_json(decision.as_json())
            else:
                show_decision(decision)


@contextmanager
def _holding_only(document: Path) -> Iterator[Community]:
    with tempfile.TemporaryDirectory() as home, ModelShelf() as shelf, Community(Path(home), shelf) as community:
        community.models.classifier.start()
        from bot.importing import import_paths
        from knowledge.importers.options import ImportOptions

        for note in import_paths(community, [document], ImportOptions(as_document=True)).notes:
            typer.echo(note, err=True)
        yield community
