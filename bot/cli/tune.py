"""`askedbefore tune`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from bot.cli.opening import open_community
from bot.labelled import labelled_cases, read_labels
from knowledge.confidence import calibration_of, shipped_calibration, store_calibration
from knowledge.tuning import judged_cases, tune


def command(
    file: Annotated[Path | None, typer.Argument(help="A table with the columns question and answer.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the shipped model.")] = False,
) -> None:
    """Adapt the ranking and the threshold to this community, from its verdicts or from a labelled file."""
    with open_community() as community:
        encoder = community.models.encoder.name
        if reset:
            with community.database.write() as session:
                store_calibration(session, shipped_calibration(encoder))
            print("The shipped model is in use.")
            return

        with community.database.read() as session:
            old = calibration_of(session, encoder)
            if file:
                labels = read_labels(session, file)
                cases = list(
                    track(labelled_cases(community, labels), "Asking", len(labels), console=Console(stderr=True))
                )
            else:
                cases = judged_cases(session, encoder)
        tuning = tune(old, cases)

        print(f"On {tuning.held_back} questions that were held back:")
        for name, result in (("before", tuning.before), ("after", tuning.after)):
            print(
                f"  {name:6}  {result.right} right, {result.wrong} wrong, mean reciprocal rank {result.reciprocal_rank:.3f}"
            )
        if tuning.calibration == old:
            print("The new model is no better, so the old one stays.")
            return
        with community.database.write() as session:
            store_calibration(session, tuning.calibration)
        print(f"What did better is now in use, with a threshold of {tuning.calibration.threshold:.2f}.")
