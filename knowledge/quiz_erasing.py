"""Keep a quiz from outliving the words that it was made from."""

from collections.abc import Collection

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from knowledge.tables.quizzes import Ground, Quiz
from knowledge.tables.threads import Answer, Thread

_UNCHANGED = (
    select(Answer.id)
    .join(Thread)
    .where(Answer.id == Ground.answer_id, Answer.text == Ground.text, Thread.question == Ground.heading)
    .exists()
)


def drop_stale_quizzes(session: Session, thread_ids: Collection[int]) -> None:
    stale = select(Ground.quiz_id).where(Ground.thread_id.in_(thread_ids), ~_UNCHANGED)
    if quiz_ids := session.scalars(stale).all():
        session.execute(delete(Quiz).where(Quiz.id.in_(quiz_ids)))
