"""Merge threads that surely repeat an earlier one, and propose the likely ones to moderators."""

from collections.abc import Iterable

from sqlalchemy import Select, select

from knowledge.community import Community
from knowledge.finding import phrasing_texts
from knowledge.lookalikes import lookalikes
from knowledge.matching import is_word_for_word
from knowledge.merging import record_duplicate
from knowledge.store import batches
from knowledge.tables.threads import DuplicateState, Phrasing, Thread
from nlu.contrast import has_same_numbers
from nlu.focus import focus
from nlu.language import is_english
from nlu.words import split_words

_MERGE_COSINE = 0.9
_PROPOSE_LOG_ODDS, _MERGE_LOG_ODDS = 0.5, 2.8
_UNREAD_COSINE = 0.93
# "Why not?" is the same text in many threads, and the same question in none.
_WORDS_TO_MERGE = 4


def group_duplicates(community: Community, thread_ids: Iterable[int]) -> None:
    """Only threads of one source are merged unasked: otherwise a hidden source could change what a chat is told."""
    encoder = community.models.encoder.name
    for batch in batches(lookalikes(community, list(thread_ids)), 50):
        with community.database.read() as session:
            stored = phrasing_texts(session, [n for pair in batch for n in pair[:2]])
        texts = {n: focus(text) for n, text in stored.items()}
        judged = [
            (ours, theirs, cosine, state)
            for ours, theirs, cosine in batch
            if ours in texts and theirs in texts
            if (state := _judge(community, texts[ours], texts[theirs], cosine, encoder))
        ]
        if not judged:
            continue
        with community.database.write() as session:
            for ours, theirs, cosine, state in judged:
                thread, original = (session.scalar(_thread_of(n)) for n in (ours, theirs))
                if thread and original:
                    state = state if thread.source_id == original.source_id else DuplicateState.PROPOSED
                    record_duplicate(session, thread, original, cosine, state)


def _thread_of(phrasing_id: int) -> Select[Thread]:
    return select(Thread).join(Phrasing).where(Phrasing.id == phrasing_id)


def _judge(community: Community, ours: str, theirs: str, cosine: float, encoder: str) -> DuplicateState | None:
    if len(split_words(ours)) < _WORDS_TO_MERGE or not has_same_numbers(ours, theirs):
        return None
    if is_word_for_word(ours, theirs):
        return DuplicateState.MERGED
    if not (is_english(ours) and is_english(theirs)):
        return DuplicateState.PROPOSED if encoder == "multilingual" and cosine >= _UNREAD_COSINE else None
    log_odds = min(community.shelf.verifier.log_odds([(ours, theirs), (theirs, ours)]))
    if cosine >= _MERGE_COSINE and log_odds >= _MERGE_LOG_ODDS:
        return DuplicateState.MERGED
    return DuplicateState.PROPOSED if log_odds >= _PROPOSE_LOG_ODDS else None
