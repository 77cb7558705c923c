"""`askedbefore classify`."""

from typing import Annotated

import typer

from bot.cli.lines import Batch, given_texts, print_json
from bot.cli.opening import open_community


def command(text: Annotated[str | None, typer.Argument(help="The message.")] = None, batch: Batch = None) -> None:
    """Print a message's act and, for a question, its answer type and form."""
    texts = given_texts(text, batch)
    with open_community() as community:
        for classification in community.models.classifier.classify(texts):
            print_json(classification.as_json())
