"""`askedbefore tune`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track
from sqlalchemy import select

from bot.cli.opening import open_community
from bot.labelled import labelled_cases, read_labels
from knowledge.community import Community
from knowledge.confidence import calibration_of, store_calibration
from knowledge.errors import InputError
from knowledge.learning.fitting import fit_ranker
from knowledge.tables.threads import Answer, Review
from knowledge.tuning import Case, judged_cases, tune


def command(
    file: Annotated[Path | None, typer.Argument(help="A table with the columns question and answer.")] = None,
) -> None:
    """Adapt the ranking and the threshold to this community, from its verdicts or from a labelled file."""
    with open_community() as community:
        with community.database.read() as session:
            if file:
                labels = read_labels(session, file)
                asking = labelled_cases(community, labels.right)
                cases = list(track(asking, "Asking", len(labels.right), console=Console(stderr=True)))
                good = labels.good_answer_ids
            else:
                cases = judged_cases(session, community.models.encoder.name)
                good = set(
                    session.scalars(select(Answer.id).where(Answer.review.in_([Review.PICKED, Review.APPROVED])))
                )

        if fit := fit_ranker(community, good):
            print(
                f"Ranking replies, on threads that were held back: MAP {fit.before:.3f} before, {fit.after:.3f} after."
            )
            print("The new ranker is in use." if fit.is_kept else "The new ranker is no better, so the old one stays.")
        try:
            _tune_matching(community, cases)
        except InputError as too_few:
            if not fit:
                raise
            print(too_few)


def _tune_matching(community: Community, cases: Sequence[Case]) -> None:
    with community.database.read() as session:
        old = calibration_of(session, community.models.encoder.name)
    tuning = tune(old, cases)
    print(f"Matching, on {tuning.held_back} questions that were held back:")
    for name, result in (("before", tuning.before), ("after", tuning.after)):
        print(f"  {name:6}  {result.right} right, {result.wrong} wrong, reciprocal rank {result.reciprocal_rank:.3f}")
    if tuning.calibration == old:
        print("The new model is no better, so the old one stays.")
        return
    with community.database.write() as session:
        store_calibration(session, tuning.calibration)
    print(f"What did better is now in use, with a threshold of {tuning.calibration.threshold:.2f}.")
