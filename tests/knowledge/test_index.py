from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.audience import Audience
from knowledge.index.memory import view_of
from knowledge.index.phrasings import Phrasings
from knowledge.index.table import Table
from knowledge.index.view import COMMON, Lookup
from knowledge.lookalikes import lookalikes
from knowledge.passages import nearest_passages
from knowledge.store import save_threads
from knowledge.tables.sources import SourceKind
from nlu.words import word_ids
from tests.knowledge.stocking import add_source, ask, thread

both_databases = pytest.mark.databases("sqlite", "postgresql")


def unit(vectors):
    return (vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)).astype(np.float32)


def table_of(*parts):
    """Each part is vectors and their lists of words. A row's number is its phrasing's, thread's and entry's id."""
    table, first = Table(), 0
    for vectors, words in parts:
        facts = dict.fromkeys(("phrasing", "thread", "entry"), np.arange(first, first := first + len(words)))
        flat, bounds = np.array([w for each in words for w in each], np.uint32), np.cumsum([0, *map(len, words)])
        table.add(Phrasings(facts | {"expires_at": np.full(len(words), np.inf)}, vectors.astype("f2"), flat, bounds))
    return table


def lookup_of(vector, words=()):
    return Lookup("", vector, np.array(words, np.uint32), Audience(frozenset()), datetime.now(UTC))


@given(st.lists(st.lists(st.sets(st.sampled_from([0, 1, 7, 2**31, 2**32 - 1])).map(sorted), max_size=9), min_size=1))
def test_words_stay_with_their_rows_however_they_were_added(parts):
    rows = [words for part in parts for words in part]
    stored = table_of(*((np.ones((len(part), 384)), part) for part in parts)).snapshot()
    for word in (0, 1, 7, 2**31, 2**32 - 1):
        assert stored.holders(word).tolist() == [n for n, words in enumerate(rows) if word in words]
    backwards = stored.phrasings.take(np.arange(len(rows))[::-1])
    assert backwards.words.tolist() == [word for words in rows[::-1] for word in words]


def test_a_large_index_finds_what_an_exact_scan_does_whatever_is_hidden():
    chance = np.random.default_rng(0)
    topics = chance.normal(size=(300, 384))
    vectors = unit(topics[chance.integers(300, size=40_000)] + chance.normal(size=(40_000, 384)))
    shown, hidden = ((part, [[]] * 20_000) for part in np.split(vectors, 2))
    alone, together = table_of(shown).snapshot(), table_of(shown, hidden).snapshot()
    for query in unit(topics[:10] + chance.normal(size=(10, 384))):
        found = alone.nearest(query, alone.alive, 128)
        assert set(np.argsort(-shown[0] @ query)[:10]) <= set(found)
        assert together.nearest(query, np.arange(40_000) < 20_000, 128).tolist() == found.tolist()


def test_a_rare_word_finds_a_far_row_and_a_common_one_weighs_next_to_nothing():
    vectors = unit(np.random.default_rng(0).normal(size=(2 * COMMON, 384)))
    stored = table_of((vectors, [[1, 404]] + [[1]] * (len(vectors) - 1))).snapshot()
    view = view_of(stored, lookup_of(-vectors[0], [1, 404]), stored.alive)
    assert view.phrasings.facts["phrasing"][0] == 0
    assert view.overlap[0] == pytest.approx(1)
    assert view.overlap[1:].max() < 0.001


@both_databases
def test_unanswered_repeats_do_not_crowd_out_the_answered_one(community, monkeypatch):
    monkeypatch.setattr("actions.answer.Lookup", lambda *ours, **more: Lookup(*ours, **more, count=2))
    monkeypatch.setattr("knowledge.index.view.ROWS_BY_WORDS", 1)
    source = add_source(community, "help", SourceKind.CHAT)
    unanswered = [thread("How can I reset my password?", key=str(n)) for n in range(10)]
    save_threads(community, source, [*unanswered, thread("How do I get a new password?", "Use the link.")])
    assert ask(community, "How can I reset my password?").best.text == "Use the link."


@both_databases
def test_passages_and_questions_are_searched_apart(community):
    text = "How do I reset my password?"
    manual, chat = add_source(community, "manual", SourceKind.DOCUMENT), add_source(community, "help", SourceKind.CHAT)
    [passage] = save_threads(community, manual, [replace(thread("Accounts", "Use the link."), other_phrasings=(text,))])
    save_threads(community, chat, [thread("Where do I change my password?", "In Settings.")])
    [vector] = community.models.encoder.encode([text])

    [hit] = nearest_passages(community, vector, word_ids(text), Audience(frozenset([manual, chat])), 5)
    assert (hit.thread_id, hit.cosine, hit.words) == (passage, pytest.approx(1, abs=0.001), pytest.approx(1))
    assert nearest_passages(community, vector, word_ids(text), Audience(frozenset([chat])), 5) == []
    assert [each.question for each in ask(community, text).similar] == ["Where do I change my password?"]


@both_databases
def test_an_import_finds_the_same_lookalikes_as_live_messages(community, monkeypatch):
    monkeypatch.setattr("knowledge.index.phrasings._THREADS_PER_READ", 7)
    things = ["password", "router", "phone", "printer", "watch"]
    texts = [f"{start} reset my {thing}?" for start in ("How do I", "How can I", "How should I") for thing in things]
    ids = []
    for name in ("a", "b"):
        source = add_source(community, name, SourceKind.CHAT)
        ids += save_threads(community, source, [thread(text, "So.") for text in texts])
    together = lookalikes(community, ids)
    assert len(together) >= 35
    assert [pair[:2] for pair in together] == [pair[:2] for each in ids for pair in lookalikes(community, [each])]
