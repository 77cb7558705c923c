"""Ranking the replies of a forum thread: SemEval-2017 Task 3, subtask A, as shipped and after fitting."""

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from benchmarks.data import scratch_community
from benchmarks.report import print_table
from benchmarks.semeval import TEST_A, TRAINING_A, ForumThread, official_map, read_threads
from knowledge.community import Community, ModelShelf
from knowledge.learning.chat import relearn
from knowledge.learning.fitting import fit_ranker
from knowledge.learning.forum import learn_topics
from knowledge.ranking import ranked
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Thread


def add_source(community: Community, key: str, kind: SourceKind) -> int:
    with community.database.write() as session:
        session.add(source := Source(key=key, kind=kind, title=key))
    return source.id


def _stored_map(community: Community, threads: list[ForumThread]) -> float:
    with community.database.read() as session:
        stored = session.scalars(select(Thread).options(selectinload(Thread.answers)))
        order = {thread.key: [answer.key for answer in ranked(thread.answers)] for thread in stored}
    return official_map([key in each.good for key in order[each.topic.opening.key]] for each in threads)


def run() -> None:
    test = read_threads(TEST_A)
    rows = [("the given order", official_map([r.key in each.good for r in each.topic.replies] for each in test), "")]
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        source_id = add_source(community, "forum", SourceKind.FORUM)
        learn_topics(community, source_id, (each.topic for each in test))
        rows.append(("askedbefore, as shipped", _stored_map(community, test), 86.4))
        fit_ranker(community, [(each.topic, each.good) for name in TRAINING_A for each in read_threads(name)])
        relearn(community, source_id)
        rows.append(("askedbefore, fitted to the training part", _stored_map(community, test), 90.0))
    print_table("SemEval-2017 A", ("", "MAP", "target"), [*rows, ("the task's winner", 88.43, "")])
