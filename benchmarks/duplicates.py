"""Find the originals of Travel Stack Exchange's duplicates of 2016 and later, among the titles before that."""

import numpy as np

from actions.pipeline import Pipeline
from benchmarks.asking import ask_all
from benchmarks.data import add_source, scratch_community
from benchmarks.report import print_table
from benchmarks.travel import travel_as_of
from knowledge.community import ModelShelf
from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.store import save_threads
from knowledge.tables.sources import SourceKind


def run() -> None:
    travel = travel_as_of("2016")
    firsts: dict[str, str] = {}
    # A thread's address is the label of its known duplicates, which the search never reads.
    drafts = [
        ThreadDraft(
            str(n),
            title,
            (AnswerDraft("", "See the guide."),),
            url=label,
            duplicate_of=firsts.setdefault(label, str(n)),
        )
        for n, (title, label) in enumerate(travel.stored)
    ]
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        Pipeline(community).group_duplicates(save_threads(community, add_source(community, SourceKind.FORUM), drafts))
        decisions = ask_all(community, [title for title, _ in travel.queries])
    hits = [
        [each.url == label for each in decision.similar]
        for decision, (_, label) in zip(decisions, travel.queries, strict=True)
    ]
    print_table(
        f"Duplicates: {len(hits)} questions among {len(drafts)}",
        ["", "recall@1", "recall@10"],
        [
            ["askedbefore", np.mean([each[0] for each in hits]), np.mean([any(each) for each in hits])],
            ["cosine (known)", 0.275, 0.68],
            ["target", 0.47, 0.82],
        ],
    )
