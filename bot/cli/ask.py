"""`askedbefore ask`."""

from typing import Annotated

import typer

from bot.cli.lines import Batch, given_texts, print_json
from bot.cli.opening import open_community
from bot.cli.showing import show_decision
from knowledge.audience import operator_audience
from knowledge.decision import Question
from knowledge.decision_log import log_decision


def command(
    text: Annotated[str | None, typer.Argument(help="The question.")] = None,
    batch: Batch = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the decision as JSON.")] = False,
    overheard: Annotated[bool, typer.Option("--overheard", help="Decide as if seen in a chat in auto mode.")] = False,
) -> None:
    """Ask a question, as the operator, who sees every source."""
    texts = given_texts(text, batch)
    with open_community() as community:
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
