"""Turn guesses into proposed facts, each with its evidence, and put them in place of the earlier ones."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import delete, select

from knowledge.community import Community
from knowledge.facts.known import Triple
from knowledge.facts.naming import digest, name_key
from knowledge.facts.supervision import Guess
from knowledge.facts.texts import Text
from knowledge.learning.messages import paced
from knowledge.tables.facts import Fact, FactVerdict
from nlu.relation_features import Mention
from nlu.sentences import Span

# The model has been told that most of what it looks for is false, so its probabilities run low.
WORTH_A_LOOK = 0.15
_EVIDENCE_PER_SOURCE = 3


@dataclass(frozen=True, slots=True)
class Evidence:
    text: Text
    span: Span
    mention: Mention


Proposal = tuple[Fact, Text]


def proposals(guess: Guess, evidence: Sequence[Evidence], claim: str | None) -> Iterator[Proposal]:
    """Keep the best sentences of each source, since each source has its own readers and moderators."""
    taken: Counter[int] = Counter()
    for score, each in sorted(zip(guess.of_mentions, evidence, strict=True), key=lambda scored: -scored[0]):
        text, mention = each.text, each.mention
        taken[text.source_id] += 1
        if score >= WORTH_A_LOOK and taken[text.source_id] <= _EVIDENCE_PER_SOURCE:
            fact = Triple(mention.subject.text, guess.relation, mention.object.text).as_fact(
                answer_id=text.answer_id,
                message_id=text.message_id,
                span_start=each.span[0],
                span_end=each.span[1],
                claim=claim or digest(guess.pair[0], name_key(guess.relation), guess.pair[1]),
                wording=digest(text.text[slice(*each.span)]),
                score=min(score, guess.probability),
            )
            yield fact, text


def replace_proposals(community: Community, proposed: Iterable[Proposal]) -> None:
    """A proposal that stays keeps its id, which the review queue goes by. What a moderator has judged always stays."""
    wanted: Mapping[tuple[object, ...], Proposal] = {_place(fact): (fact, text) for fact, text in proposed}
    for session, places in paced(community, wanted):
        same = select(Fact).where(Fact.claim.in_({wanted[place][0].claim for place in places}))
        stored = {_place(fact): fact for fact in session.scalars(same)}
        for place in places:
            fact, text = wanted[place]
            if place in stored:
                stored[place].relation, stored[place].score = fact.relation, fact.score
            elif text.is_current(session):
                session.add(fact)
    judged = select(FactVerdict.id).filter_by(claim=Fact.claim, wording=Fact.wording).exists()
    with community.database.read() as session:
        unjudged = session.scalars(select(Fact).where(Fact.wording.is_not(None), ~judged))
        outdated = [fact.id for fact in unjudged if _place(fact) not in wanted]
    for session, ids in paced(community, outdated):
        session.execute(delete(Fact).where(Fact.id.in_(ids), ~judged))


def _place(fact: Fact) -> tuple[object, ...]:
    return fact.claim, fact.answer_id, fact.message_id, fact.span_start
