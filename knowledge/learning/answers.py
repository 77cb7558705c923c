"""Make an exchange's replies into answers: what is quoted, how sure it is, and how long it holds."""

from collections.abc import Iterable
from dataclasses import replace

from knowledge.drafts import AnswerDraft
from knowledge.learning.authors import Standing
from knowledge.learning.exchanges import Exchange
from knowledge.learning.holds import reason_to_hold
from knowledge.learning.ranker import Ranker
from knowledge.learning.reading import Reading
from knowledge.learning.turns import Turn
from knowledge.learning.verdicts import Verdict, verdicts
from knowledge.tables.threads import Reuse
from nlu.reuse import ANSWERING, Move
from nlu.reuse_dates import due_date

_LIKELY = 0.5
_DOUBTFUL = 0.49  # A factor that keeps the order of scores, and puts them all below `_LIKELY`.
_FAILED = 0.2
_ACCEPTED = 0.99
_ODDS_IF_CONFIRMED = 5
_CAPTION_LENGTH = 40
_REUSE: dict[Move | None, Reuse] = {
    Move.VERSION_BOUND: Reuse.VERSION_BOUND,
    Move.PROMISE: Reuse.VERSION_BOUND,
    Move.TEMPORARY: Reuse.TEMPORARY,
    Move.ONE_OFF: Reuse.ONE_OFF,
}


def draft_answers(exchange: Exchange, ranker: Ranker, standing: Standing) -> tuple[AnswerDraft, ...]:
    """Replies that are no answer are kept too, with a low score, so that a moderator can still pick one."""
    if all(reply.first.votes is not None for reply in exchange.replies):
        return tuple(_voted(reply, standing) for reply in exchange.replies)
    scores = dict(zip(exchange.replies, ranker.score(exchange), strict=True))
    scores = {reply: score * _discount(reply, exchange) for reply, score in scores.items()}
    found = verdicts(exchange, scores, standing)
    drafts = []
    quoted: set[Turn] = set()
    for reply in exchange.replies:
        if reply.first.votes is not None:
            drafts.append(_voted(reply, standing))
        elif reply not in quoted:
            parts = [reply, *(turn for turn in _corrections(reply, exchange) if turn not in quoted)]
            quoted.update(parts)
            verdict = next((found[part] for part in reversed(parts) if part in found), None)
            draft = _judged(parts, scores[reply], verdict, standing)
            confirmation = verdict if draft.confirmed else None
            drafts.append(replace(draft, held_for=reason_to_hold(parts, draft, confirmation, exchange, standing)))
    return tuple(drafts)


def _discount(reply: Turn, exchange: Exchange) -> float:
    """Allow for what the ranker has not seen."""
    first = reply.first
    # The bot cannot quote the picture that a caption points at.
    if not reply.is_legible or (first.has_attachment and len(reply.text) < _CAPTION_LENGTH):
        return 0.15
    if reply.speaker == exchange.question.speaker and reply.does(Move.SOLVED) < _LIKELY:
        return _LIKELY
    # An inferred link may be wrong.
    return 1 if first.thread_key or first.reply_to or reply in exchange.addressed else 0.85


def _quoting(reply: Turn, readings: Iterable[Reading], standing: Standing) -> AnswerDraft:
    messages = [reading.message for reading in readings if reading.text]
    return AnswerDraft(
        key=messages[0].key,
        text="\n".join(message.text for message in messages),
        author=reply.author,
        written_at=messages[0].sent_at,
        url=messages[0].url,
        licence=messages[0].licence,
        message_keys=tuple(message.key for message in messages),
        by_staff=reply.speaker in standing.staff,
    )


def _voted(reply: Turn, standing: Standing) -> AnswerDraft:
    """On a Q&A site, whatever has not been voted down is a real answer."""
    votes, accepted = reply.first.votes or 0, reply.first.accepted
    score = _ACCEPTED if accepted else 0.3 / -votes if votes < 0 else 0.98 - 0.38 / (1 + votes / 3)
    return replace(_quoting(reply, reply.readings, standing), score=score, confirmed=accepted)


def _judged(parts: list[Turn], score: float, verdict: Verdict | None, standing: Standing) -> AnswerDraft:
    reply = parts[0]
    draft = _quoting(reply, [reading for part in parts for reading in _substance(part)], standing)
    is_accepted = verdict is not None and verdict.by is None
    reuse = _REUSE.get(reply.kind, Reuse.LASTING) if reply.kind or is_accepted else Reuse.NO_ANSWER
    expires_at = None
    if reply.kind is Move.PROMISE:
        expires_at = draft.written_at and due_date(draft.text, draft.written_at)
        reuse = reuse if expires_at else Reuse.TEMPORARY

    confirmed = verdict is not None and verdict.worked
    if confirmed:
        score = _ACCEPTED if is_accepted else _ODDS_IF_CONFIRMED * score / (_ODDS_IF_CONFIRMED * score + 1 - score)
    elif verdict:
        score *= _FAILED
    elif reuse is Reuse.NO_ANSWER:
        score *= _DOUBTFUL
    return replace(
        draft,
        score=round(score, 4),
        confirmed=confirmed,
        confirmed_at=verdict.at if verdict and confirmed else None,
        reuse=reuse,
        expires_at=expires_at,
    )


def _substance(turn: Turn) -> list[Reading]:
    """Leave out the "hi" before an answer and the "lol" after it."""
    return [
        reading
        for reading in turn.readings
        if reading is turn.gist
        or reading.message.accepted
        or "`" in reading.text
        or sum(reading.moves[move] for move in (Move.CHATTER, Move.STATUS, Move.THANKS, Move.NOTED)) < 0.7
    ]


def _corrections(reply: Turn, exchange: Exchange) -> list[Turn]:
    """Return what its author went on to add or to put right."""
    if exchange.question.first.title is not None or not (reply.kind and reply.is_legible):
        return []
    added, is_unbroken = [], True
    for later in exchange.after(reply):
        if later.speaker != reply.speaker:
            is_unbroken &= later.does(Move.NOTED, Move.CHATTER) > _LIKELY and len(later.text) < 30
        elif later.does(Move.CORRECTION) > _LIKELY or (
            is_unbroken and later.kind is reply.kind is Move.LASTING and later.does(Move.LASTING) > _LIKELY
        ):
            added.append(later)
        elif later.does(*ANSWERING) > _LIKELY:
            break
    return added
