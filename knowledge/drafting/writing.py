"""Write drafts for the texts in line, one text at a time. The line is stored, so any process can carry on with it."""

import logging
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from knowledge.community import Community
from knowledge.drafting.choosing import stop_round
from knowledge.drafting.texts import Text, TextKind, text_of
from knowledge.generating import question_models
from knowledge.tables.delivery import Incoming, Step
from knowledge.tables.drafting import Draft, Original
from nlu.cache import SetupError
from nlu.questions.asking import questions_for, title_for
from nlu.questions.passages import Passage

log = logging.getLogger(__name__)

# An event that has been due for longer waits for something else than a processor, such as for `serve` to be started.
_STUCK = timedelta(minutes=5)


def draft_in_background(community: Community) -> bool:
    """A step for a server. A model that cannot be had ends the round, and the console says why."""
    try:
        return draft_next(community)
    except SetupError as error:
        log.error("Drafting has stopped. %s", error)
        return False


def draft_next(community: Community, source_id: int | None = None) -> bool:
    """Return False if no text is in line, or if members' messages go first."""
    in_line = select(Original).filter_by(digest=None).order_by(Original.id).limit(1)
    if source_id:
        in_line = in_line.filter_by(source_id=source_id)
    with community.database.read() as session:
        if not session.scalar(in_line) or _inbox_has_work(community, session):
            return False
    with community.database.locked("drafting"):
        with community.database.read() as session:
            if (original := session.scalar(in_line)) is None:
                return False
            text = text_of(session, original)
        try:
            questions = _questions(community, text) if text else []
        except SetupError as error:
            with community.database.write() as session:
                stop_round(session, original.source_id, str(error))
            raise
        except Exception as error:
            # One text must not hold up the others. The error's message could quote it.
            log.error("A text of source %d got no drafts: %s", original.source_id, type(error).__name__)
            questions = []
        with community.database.write() as session:
            _keep(session, original.id, text, questions)
    return True


def _inbox_has_work(community: Community, session: Session) -> bool:
    now = community.clock()
    waiting = select(Incoming.id).where(Incoming.step.in_([Step.RESPOND, Step.LEARN, Step.OVERHEAR]))
    return session.scalar(waiting.where(Incoming.due_at.between(now - _STUCK, now)).limit(1)) is not None


def _questions(community: Community, text: Text) -> list[str]:
    models = question_models(community.shelf)
    if text.kind is not TextKind.THREAD:
        return questions_for(models, Passage(text.answer, text.opening))
    title = title_for(models, text.opening, text.answer)
    return [title] if title and title.casefold() != text.opening.casefold() else []


def _keep(session: Session, original_id: int, text: Text | None, questions: list[str]) -> None:
    """Meanwhile the round may have been stopped, or the text deleted or edited. An edited one stays in line."""
    if (original := session.get(Original, original_id)) is None or text_of(session, original) != text:
        return
    if text is None:
        session.delete(original)
        return
    # A question that fits two texts of a source is too vague to be answered with the second as well.
    taken = select(Draft.id).join(Original).where(Original.source_id == original.source_id)
    new = [each for each in questions if not session.scalar(taken.where(func.lower(Draft.question) == each.lower()))]
    original.digest, original.drafts = text.digest, [Draft(question=each, wording=text.wording(each)) for each in new]
