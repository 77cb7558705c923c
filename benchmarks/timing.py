"""Time searches and decisions, one question at a time."""

from collections.abc import Iterable, Sequence

import numpy as np

from actions.pipeline import Pipeline
from benchmarks.peer import milliseconds
from benchmarks.stock import unseen_titles
from knowledge.audience import Audience
from knowledge.community import Community
from knowledge.confidence import calibration_of
from knowledge.decision import Question, Similar
from knowledge.decision_log import log_decision
from knowledge.finding import as_similar
from knowledge.index.view import Lookup
from knowledge.retrieval import candidates
from nlu.encoder import Encoder
from nlu.words import word_ids


def long_questions(fewest: int, most: int, count: int) -> list[str]:
    """Unseen titles, joined until they have that many tokens."""
    encoder, found, text = Encoder("english"), [], ""
    for title in unseen_titles():
        text = f"{text} {title}".strip()
        if (size := len(encoder.tokens(text))) >= fewest:
            found, text = [*found, text] if size <= most else found, ""
        if len(found) == count:
            break
    return found


def lookup_for(community: Community, audience: Audience, text: str) -> Lookup:
    [vector] = community.shelf.get("english").encoder.encode([text])
    return Lookup("english", vector, word_ids(text), audience, community.clock())


def search_times(community: Community, audience: Audience, texts: Iterable[str]) -> list[float]:
    """The ten similar questions of a decision, without Rasa and the verifier."""

    def search(text: str) -> Sequence[Similar]:
        lookup = lookup_for(community, audience, text)
        with community.index.view(lookup) as (view, session):
            ranking = calibration_of(session, lookup.encoder).ranking
            answered, others = (
                candidates(view, lookup.words, rows, ranking) for rows in (view.answered, ~view.answered)
            )
            return as_similar(session, answered, others, None)

    return milliseconds(search, list(texts))


def decision_times(community: Community, audience: Audience, texts: Iterable[str]) -> list[float]:
    """Each is written to the log."""
    pipeline = Pipeline(community)

    def decide(text: str) -> None:
        decision = pipeline.decide(question := Question(text, audience))
        with community.database.write() as session:
            log_decision(session, question, decision, community.clock())

    decide("Do I need a visa for India?")
    return milliseconds(decide, list(texts))


def spread(times: Sequence[float]) -> str:
    return "{:.1f} / {:.1f}".format(*np.percentile(times, [50, 95]))
