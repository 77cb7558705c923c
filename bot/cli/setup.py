"""`askedbefore setup`."""

from typing import Annotated

import typer

from bot.cli.opening import open_community
from bot.settings import AnswerSettings
from knowledge.encoding import choose_encoder
from nlu import classifier
from nlu.cache import cache_folder
from nlu.catalog import ENCODERS, MODELS, MULTILINGUAL, VERIFIER
from nlu.runtime import prepared


def command(
    multilingual: Annotated[bool, typer.Option("--multilingual", help="Fetch the multilingual encoder too.")] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Fetch every model, also for documents and questions.")
    ] = False,
) -> None:
    """Fetch the models and build Rasa's environment now, so that later starts work offline."""
    classifier.prepare()
    with open_community() as community:
        encoder = choose_encoder(community, [], AnswerSettings.load().encoder)
    for model in MODELS if everything else (ENCODERS[encoder], VERIFIER, *([MULTILINGUAL] if multilingual else [])):
        prepared(model)
    print(f"Everything is ready in {cache_folder()}.")
