"""Merge threads that surely repeat an earlier one, and propose the likely ones to moderators."""

from collections.abc import Iterable, Iterator

import numpy as np
from sqlalchemy import Select, select

from knowledge.audience import operator_audience
from knowledge.community import Community
from knowledge.finding import phrasing_texts
from knowledge.index import View
from knowledge.matching import is_word_for_word
from knowledge.merging import record_duplicate
from knowledge.store import batches
from knowledge.tables.threads import DuplicateState, Phrasing, Thread
from nlu.contrast import has_same_numbers
from nlu.focus import focus
from nlu.language import is_english
from nlu.words import split_words

_PROPOSE_COSINE, _MERGE_COSINE = 0.85, 0.9
_PROPOSE_LOG_ODDS, _MERGE_LOG_ODDS = 0.5, 2.8
_UNREAD_COSINE = 0.93
# "Why not?" is the same text in many threads, and the same question in none.
_WORDS_TO_MERGE = 4
_ROWS_AT_ONCE = 128


def group_duplicates(community: Community, thread_ids: Iterable[int]) -> None:
    """Only threads of one source are merged unasked: otherwise a hidden source could change what a chat is told."""
    encoder = community.models.encoder.name
    with community.database.read() as session:
        audience = operator_audience(session)
    with community.index.view(encoder, audience, community.clock()) as (view, _):
        pass
    for batch in batches(_nearest_earlier(view, list(thread_ids)), 50):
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


def _nearest_earlier(view: View, thread_ids: list[int]) -> Iterator[tuple[int, int, float]]:
    """Yield a phrasing's id, that of the nearest one in an earlier entry, and their cosine, where it is high."""
    facts = view.facts
    # Threads are compared by their fullest phrasings: two like titles or sentences may head different questions.
    by_length = np.argsort(np.bincount(view.word_rows, minlength=len(facts)), kind="stable")
    by_length = by_length[view.visible[by_length]][::-1]
    fullest = np.sort(by_length[np.unique(facts["thread"][by_length], return_index=True)[1]])
    whole = np.isin(np.arange(len(facts)), fullest)
    others = whole & (facts["faq"] == 0)
    for rows in batches(fullest[np.isin(facts["thread"][fullest], thread_ids)], _ROWS_AT_ONCE):
        # A FAQ's author has told its entries apart already, so a FAQ alone costs no search.
        rows = [row for row in rows if facts["faq"][row] == 0 or others.any()]
        for row, cosines in zip(rows, view.vectors[rows] @ view.vectors.T, strict=True):
            close = np.flatnonzero((cosines >= _PROPOSE_COSINE) & (others if facts["faq"][row] else whole))
            close = close[
                (facts["thread"][close] < facts["thread"][row]) & (facts["entry"][close] != facts["entry"][row])
            ]
            at_home = facts["source"][close] == facts["source"][row]
            for group in (close[at_home], close[~at_home]):
                if group.size:
                    nearest = group[cosines[group].argmax()]
                    yield int(facts["phrasing"][row]), int(facts["phrasing"][nearest]), float(cosines[nearest])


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
