"""Find the stories that a question may be about: its chat's recent messages, and the nearest document."""

from datetime import timedelta

from sqlalchemy import select

from knowledge.community import Community
from knowledge.decision import Question
from knowledge.documents.storing import document_name, document_of
from knowledge.passages import nearest_passages
from knowledge.ranking import offerable, ranked
from knowledge.statements.story import Statement, statements_in
from knowledge.store import is_live
from knowledge.tables.messages import Message
from knowledge.tables.threads import Answer, Thread
from nlu.memory.scope import is_plain
from nlu.reading import Reading

RECENT = timedelta(days=3)
_MOST_MESSAGES, _MOST_PASSAGES, _MOST_STATEMENTS = 100, 250, 400
_PLAIN_SHARE, _MEAN_WORDS = 0.8, 17


def chat_story(community: Community, question: Question) -> list[Statement]:
    """Only the chat that is asked in counts: what another says of "the key" is about another key."""
    if question.chat_id not in question.audience.source_ids:
        return []
    moment = question.as_of or community.clock()
    recent = (
        select(Message)
        .filter_by(source_id=question.chat_id, is_tombstone=False)
        .where(Message.sent_at > moment - RECENT)
        .order_by(Message.sent_at.desc(), Message.id.desc())
        .limit(_MOST_MESSAGES)
    )
    with community.database.read() as session:
        messages = list(session.scalars(recent.where(Message.sent_at < moment) if question.as_of else recent))
    story = [each for message in reversed(messages) for each in statements_in(message)]
    return [each for each in story if each.sentence.text not in question.text][-_MOST_STATEMENTS:]


def document_story(community: Community, question: Question, reading: Reading) -> list[Statement]:
    """Return all of the nearest narrative document, or only the nearest section if the document is long."""
    hits = nearest_passages(community, reading.vector, reading.words, question.audience, 1)
    if not hits:
        return []
    with community.database.read() as session:
        nearest = session.get(Thread, hits[0].thread_id)
        if not nearest or not _is_narrative([each for answer in nearest.answers for each in statements_in(answer)]):
            return []
        document = select(Thread.id).filter_by(source_id=nearest.source_id).order_by(Thread.position)
        document = document.where(is_live(), document_name() == document_of(nearest.key)).limit(_MOST_PASSAGES + 1)
        for passages in (document, document.filter_by(question=nearest.question)):
            if len(ids := list(session.scalars(passages))) > _MOST_PASSAGES:
                continue
            offered = session.scalars(select(Answer).where(Answer.thread_id.in_(ids), offerable(community.clock())))
            best = {answer.thread_id: answer for answer in reversed(ranked(offered))}
            # With a passage withheld, what is left may be out of date.
            if len(best) == len(ids):
                story = [each for thread_id in ids for each in statements_in(best[thread_id])]
                if len(story) <= _MOST_STATEMENTS:
                    return story
    return []


def _is_narrative(statements: list[Statement]) -> bool:
    sentences = [each.sentence for each in statements]
    is_terse = sum(len(each.words) for each in sentences) <= _MEAN_WORDS * len(sentences)
    return is_terse and sum(map(is_plain, sentences)) >= _PLAIN_SHARE * len(sentences)
